use std::f64::consts::SQRT_2;
use std::panic::{AssertUnwindSafe, catch_unwind};

use throng::search::{
    Algorithm, Heuristic, Outcome, PathCache, Scratch, Search, SearchMap, SearchResult, Ties,
};
use throng::{Cell, Edge, Edit, Graph, Grid, Kind, MapData, MapError, Moves, NodeId, Point};

fn grid(rows: &str, moves: Moves) -> Grid {
    let mut grid = Grid::from_rows(rows.split('/')).unwrap();
    grid.set_moves(moves).unwrap();
    grid
}

fn run(search: Search, map: &impl MapData, start: u32, goal: u32) -> Result<SearchResult, MapError> {
    search.run(&SearchMap::new(map, Kind::WALKER)?, NodeId(start), NodeId(goal), &mut Scratch::new())
}

fn solve(search: Search, grid: &Grid, (x, y): (u32, u32), (to_x, to_y): (u32, u32)) -> SearchResult {
    run(search, grid, grid.node(x, y).unwrap().0, grid.node(to_x, to_y).unwrap().0).unwrap()
}

const THETA: Search = Search::new(Algorithm::ThetaStar);

#[test]
fn astar_takes_the_short_way_that_a_squared_distance_would_miss() {
    let grid = grid(".@@../...../.@.@./...@.", Moves::Four);
    assert_eq!(solve(Search::default(), &grid, (0, 2), (4, 3)).moves(), Some(7));
    for heuristic in [Heuristic::Manhattan, Heuristic::Octile, Heuristic::Euclidean, Heuristic::Chebyshev] {
        assert_eq!(
            solve(Search::default().with_heuristic(heuristic), &grid, (0, 2), (4, 3)).moves(),
            Some(7)
        );
    }
}

#[test]
fn a_path_no_path_already_there_and_out_of_budget_are_four_answers() {
    let (open, walled) = (grid("....", Moves::Four), grid(".@..", Moves::Four));
    let answer = |result: SearchResult| (result.outcome(), result.cost(), result.path().is_some());
    for &algorithm in Algorithm::ALL {
        let search = Search::new(algorithm);
        let found = solve(search, &open, (0, 0), (3, 0));
        assert_eq!(found.moves(), Some(if algorithm == Algorithm::ThetaStar { 1 } else { 3 }));
        assert_eq!(answer(found), (Outcome::Found, Some(3.0), true));
        assert_eq!(answer(solve(search, &walled, (0, 0), (3, 0))), (Outcome::NoPath, None, false));
        assert_eq!(answer(solve(search, &open, (2, 0), (2, 0))), (Outcome::AlreadyThere, Some(0.0), true));
        assert_eq!(solve(search, &open, (2, 0), (2, 0)).moves(), Some(0));

        let cut_short = solve(search.with_budget(2), &open, (0, 0), (3, 0));
        assert_eq!((cut_short.expanded(), answer(cut_short)), (2, (Outcome::OutOfBudget, None, false)));
        assert_eq!(solve(search.with_budget(3), &open, (0, 0), (3, 0)).outcome(), Outcome::Found);
        assert_eq!(solve(search.with_budget(1), &walled, (0, 0), (3, 0)).outcome(), Outcome::NoPath);
    }
}

#[test]
fn depth_first_follows_a_path_of_half_a_million_moves() {
    let result = solve(Search::new(Algorithm::DepthFirst), &Grid::new(800, 800).unwrap(), (0, 0), (799, 400));
    assert!(result.moves().unwrap() > 500_000);
}

#[test]
fn a_short_query_on_the_largest_map_expands_only_its_path() {
    let mut grid = Grid::new(8192, 8192).unwrap();
    grid.set_moves(Moves::Eight).unwrap();
    let result = solve(Search::default(), &grid, (8180, 8188), (8191, 8191));
    assert_eq!((result.expanded(), result.cost()), (11, Some(8.0 + 3.0 * SQRT_2)));
}

#[test]
fn the_tie_rule_and_the_weight_change_the_work() {
    let open = Grid::new(20, 20).unwrap();
    let expanded = |search: Search| solve(search, &open, (0, 0), (19, 19)).expanded();
    let by_rule = [Ties::Newest, Ties::NearGoal, Ties::Oldest, Ties::NearStart];
    assert_eq!(by_rule.map(|ties| expanded(Search::default().with_ties(ties))), [38, 38, 399, 399]);
    assert_eq!(expanded(Search::default().with_ties(Ties::Oldest).with_weight(1.5)), 38);
}

#[test]
fn theta_cuts_across_open_ground_but_not_across_a_swamp() {
    let straight = solve(THETA, &grid("...../...../...../.....", Moves::Four), (0, 0), (4, 3));
    assert_eq!((straight.moves(), straight.cost()), (Some(1), Some(5.0)));
    let around = solve(THETA, &grid(".999./.999./.....", Moves::Four), (0, 0), (4, 0));
    assert_eq!((around.moves(), around.cost()), (Some(3), Some(8.0)));
}

/// A grid that doesn't say it is one.
pub struct Opaque<'a>(pub &'a Grid);

impl MapData for Opaque<'_> {
    fn node_count(&self) -> usize {
        self.0.node_count()
    }

    fn edges(&self, from: NodeId, kind: Kind, visit: &mut dyn FnMut(NodeId, f64)) {
        self.0.edges(from, kind, visit);
    }

    fn is_open(&self, node: NodeId, kind: Kind) -> bool {
        self.0.is_open(node, kind)
    }

    fn position(&self, node: NodeId) -> Option<Point> {
        self.0.position(node)
    }

    fn line_of_sight(&self, from: NodeId, to: NodeId, kind: Kind) -> Option<bool> {
        self.0.line_of_sight(from, to, kind)
    }
}

#[test]
fn theta_needs_lines_of_sight_and_costs_in_the_maps_own_units() {
    let mut open = Grid::new(5, 4).unwrap();
    open.set_frame(Point::new(7.0, 7.0), 32.0).unwrap();
    assert!((run(THETA, &Opaque(&open), 0, 19).unwrap().cost().unwrap() - 5.0).abs() < 1e-9);
    assert_eq!(run(THETA, &open, 0, 19).unwrap().cost(), Some(5.0));
    let blind = run(THETA, &Graph::from_map(&open).unwrap(), 0, 19);
    assert!(blind.unwrap_err().to_string().contains("lines of sight"));
}

#[test]
fn astar_finds_a_teleporter_that_starts_the_wrong_way() {
    let mut graph = Graph::from_positions([0.0, 50.0, -10.0].map(|x| Point::new(x, 0.0))).unwrap();
    for (from, to, cost) in [(0, 1, 50.0), (0, 2, 10.0), (2, 1, 1.0)] {
        graph.add_edge(NodeId(from), Edge::new(NodeId(to), cost)).unwrap();
    }
    assert_eq!(run(Search::default(), &graph, 0, 1).unwrap().cost(), Some(11.0));
    assert_eq!(run(Search::default(), &graph, 1, 0).unwrap().outcome(), Outcome::NoPath);
}

#[test]
fn a_closed_start_can_be_left_and_a_closed_goal_costs_no_search() {
    let mut grid = Grid::new(3, 3).unwrap();
    grid.set_cell(NodeId(4), Cell::WALL).unwrap();
    assert_eq!(solve(Search::default(), &grid, (1, 1), (0, 0)).moves(), Some(2));
    let into_the_wall = solve(Search::default(), &grid, (0, 0), (1, 1));
    assert_eq!((into_the_wall.outcome(), into_the_wall.expanded()), (Outcome::NoPath, 0));
}

/// Three nodes whose edges are whatever the function says.
struct Scripted<F>(F);

impl<F: Fn(u32) -> (u32, f64)> MapData for Scripted<F> {
    fn node_count(&self) -> usize {
        3
    }

    fn edges(&self, from: NodeId, _: Kind, visit: &mut dyn FnMut(NodeId, f64)) {
        let (to, cost) = self.0(from.0);
        visit(NodeId(to), cost);
    }
}

#[test]
fn bad_nodes_weights_and_maps_are_refused_by_name() {
    let (search, open) = (Search::default(), Grid::new(2, 2).unwrap());
    assert_eq!(run(search, &open, 0, 4), Err(MapError::UnknownNode(NodeId(4))));
    for weight in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(run(search.with_weight(weight), &open, 0, 1).unwrap_err().to_string().contains("weight"));
    }
    assert_eq!(run(search.with_weight(f64::MAX), &open, 0, 3).unwrap().moves(), Some(2));
    assert_eq!(
        run(search, &Scripted(|_| (9, 1.0)), 0, 1),
        Err(MapError::EdgeToNowhere(NodeId(0), NodeId(9)))
    );
    assert_eq!(run(search, &Scripted(|_| (1, -2.0)), 0, 1), Err(MapError::Cost(NodeId(0), -2.0)));
    assert!("bfs".parse::<Algorithm>().unwrap_err().to_string().contains("dfs, dijkstra, astar, theta"));
}

#[test]
fn a_scratch_survives_a_map_that_panics() {
    let (armed, mut scratch) = (std::cell::Cell::new(false), Scratch::new());
    let ring =
        Scripted(
            |from| {
                if from == 1 && armed.get() { panic!("the game's own bug") } else { ((from + 1) % 3, 1.0) }
            },
        );
    let map = SearchMap::new(&ring, Kind::WALKER).unwrap();
    let mut solve = || Search::default().run(&map, NodeId(0), NodeId(2), &mut scratch).unwrap().moves();
    armed.set(true);
    assert!(catch_unwind(AssertUnwindSafe(&mut solve)).is_err());
    armed.set(false);
    assert_eq!(solve(), Some(2));
}

#[test]
fn the_path_cache_is_bounded_and_forgets_on_any_edit_or_other_graph() {
    let mut graph = Graph::complete([0.0, 1.0, 3.0].map(|x| Point::new(x, 0.0))).unwrap();
    let (original, mut cache) = (graph.clone(), PathCache::new(2));
    let mut ask = |graph: &Graph, goal: u32| {
        let cost = cache.shortest_path(graph, NodeId(0), NodeId(goal), Kind::WALKER).unwrap().cost();
        (cost, cache.misses(), cache.len())
    };
    assert_eq!([1, 2, 1, 0, 1, 2].map(|goal| ask(&graph, goal).1), [1, 2, 2, 3, 3, 4]);
    assert_eq!(ask(&graph, 2), (Some(3.0), 4, 2));
    graph.connect(NodeId(1), NodeId(2), 0.25).unwrap();
    assert_eq!(ask(&graph, 2), (Some(1.25), 5, 1));
    graph.edit(Edit::Close(NodeId(2))).unwrap();
    assert_eq!(ask(&graph, 2).0, None);
    assert_eq!(ask(&original, 2).0, Some(3.0));
}
