use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use throng::search::{Algorithm, Heuristic, Outcome, Scratch, Search, SearchMap, Ties};
use throng::{Cell, Corners, Edge, Graph, Grid, Kind, MapData, Moves, NodeId, Point};

use crate::searches::Opaque;

/// Grids of these letters, with any rule for corners.
fn grids(letters: &'static str, moves: Vec<Moves>) -> impl Strategy<Value = Grid> {
    let letter = prop::sample::select(letters.chars().collect::<Vec<_>>());
    let rows = (1..22usize).prop_flat_map(move |width| {
        prop::collection::vec(prop::collection::vec(letter.clone(), width).prop_map(String::from_iter), 1..22)
    });
    let corners = prop::sample::select(&[Corners::Avoid, Corners::Cut, Corners::Squeeze]);
    (rows, prop::sample::select(moves), corners).prop_map(|(rows, moves, corners)| {
        let mut grid = Grid::from_rows(rows).unwrap();
        grid.set_moves(moves).unwrap();
        grid.set_corners(corners);
        grid
    })
}

fn any_grid() -> impl Strategy<Value = Grid> {
    let usual = || vec![Moves::Four, Moves::Eight, Moves::Eight];
    let cheap_corner = |mut grid: Grid| {
        grid.set_cell(NodeId(0), Cell::FLOOR.with_cost(0.1)).unwrap();
        grid
    };
    prop_oneof![
        3 => grids(".....@", usual()),
        1 => grids("............@@<>^v", usual()),
        1 => grids("......@W", usual()),
        1 => grids("......@39>", vec![Moves::Four, Moves::Eight, Moves::Sixteen, Moves::knight()]).prop_map(cheap_corner),
    ]
}

fn edge_cost(map: &impl MapData, from: NodeId, to: NodeId) -> Option<f64> {
    let mut found = None;
    map.edges(from, Kind::WALKER, &mut |end, cost| found = found.or((end == to).then_some(cost)));
    found
}

/// The cheapest costs by Bellman and Ford's method, which shares nothing with the searches.
fn cheapest_costs(map: &impl MapData, start: NodeId) -> Vec<f64> {
    let (mut costs, mut changed) = (vec![f64::INFINITY; map.node_count()], true);
    costs[start.index()] = 0.0;
    while std::mem::take(&mut changed) {
        for from in 0..costs.len() {
            map.edges(NodeId(from as u32), Kind::WALKER, &mut |to, cost| {
                changed |= costs[from] + cost < costs[to.index()];
                costs[to.index()] = costs[to.index()].min(costs[from] + cost);
            });
        }
    }
    costs
}

/// Every search from one start to several goals, all on one scratch, between searches that are cut short.
fn check_searches(map: &impl MapData, start: u32, scratch: &mut Scratch) {
    let (count, astar) = (map.node_count() as u32, Search::default());
    let (start, ready) = (NodeId(start % count), SearchMap::new(map, Kind::WALKER).unwrap());
    let cheapest = cheapest_costs(map, start);
    let searches_and_bounds = [
        (Search::new(Algorithm::Dijkstra), 1.0),
        (Search::new(Algorithm::Dijkstra).with_ties(Ties::Oldest), 1.0),
        (astar, 1.0),
        (astar.with_ties(Ties::NearGoal), 1.0),
        (astar.with_heuristic(Heuristic::Euclidean).with_ties(Ties::NearStart), 1.0),
        (astar.with_heuristic(Heuristic::Chebyshev), 1.0),
        (astar.with_weight(1.5), 1.5),
        (Search::new(Algorithm::DepthFirst), f64::MAX),
    ];
    for goal in (0..count).step_by(count as usize / 8 + 1).map(NodeId) {
        for (search, bound) in searches_and_bounds {
            assert!(search.with_budget(5).run(&ready, goal, start, scratch).unwrap().expanded() <= 5);
            let (result, least) = (search.run(&ready, start, goal, scratch).unwrap(), cheapest[goal.index()]);
            let (Some(path), Some(cost)) = (result.path(), result.cost()) else {
                assert_eq!((result.outcome(), least), (Outcome::NoPath, f64::INFINITY), "{search:?}");
                continue;
            };
            assert_eq!((path[0], path[path.len() - 1]), (start, goal));
            let walked: f64 = path.windows(2).map(|step| edge_cost(map, step[0], step[1]).unwrap()).sum();
            assert!((walked - cost).abs() < 1e-9, "{search:?} says {cost} for a path of {walked}");
            assert!(cost <= least * bound + 1e-9, "{search:?} pays {cost}, not {least}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn astar_and_dijkstra_find_the_cheapest_path_on_any_grid(grid in any_grid(), start: u32) {
        let mut scratch = Scratch::new();
        check_searches(&grid, start, &mut scratch);
        check_searches(&Opaque(&grid), start, &mut scratch);
    }

    #[test]
    fn astar_and_dijkstra_find_the_cheapest_path_on_any_graph(
        points in prop::collection::btree_set((0..9u8, 0..9u8, 0..3u8), 2..30),
        edges in prop::collection::vec((any::<u32>(), any::<u32>(), 0.1..20.0), 0..90),
        start: u32,
    ) {
        let count = points.len() as u32;
        let points = points.into_iter().map(|(x, y, z)| Point::new_3d(x.into(), y.into(), z.into()));
        let mut graph = Graph::from_positions(points).unwrap();
        for (from, to, cost) in edges.into_iter().filter(|edge| edge.0 % count != edge.1 % count) {
            graph.add_edge(NodeId(from % count), Edge::new(NodeId(to % count), cost)).unwrap();
        }
        check_searches(&graph, start, &mut Scratch::new());
    }

    #[test]
    fn the_lines_of_theta_are_clear_of_walls_and_no_longer_than_the_grid_path(
        grid in grids("......@", vec![Moves::Four, Moves::Eight]), start: u32, goal: u32,
    ) {
        let [start, goal] = [start, goal].map(|node| NodeId(node % grid.node_count() as u32));
        prop_assume!(grid.is_open(start, Kind::WALKER));
        let map = SearchMap::new(&grid, Kind::WALKER).unwrap();
        let result = Search::new(Algorithm::ThetaStar).run(&map, start, goal, &mut Scratch::new()).unwrap();
        let on_the_grid = cheapest_costs(&grid, start)[goal.index()];
        prop_assert_eq!(result.path().is_some(), on_the_grid.is_finite());

        let mut length = 0.0;
        for line in result.path().unwrap_or_default().windows(2) {
            let [from, to] = [line[0], line[1]].map(|node| grid.position(node).unwrap());
            length += from.distance(to);
            // An odd number of parts puts no sample on a corner, which a line may touch.
            for point in (0..=997).map(|part| from.lerp(to, f64::from(part) / 997.0)) {
                prop_assert!(grid.is_open(grid.node_at(point).unwrap(), Kind::WALKER), "{point:?} is in a wall");
            }
        }
        prop_assert!((length - result.cost().unwrap_or(0.0)).abs() < 1e-6 && length <= on_the_grid + 1e-6);
    }
}
