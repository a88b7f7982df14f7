use std::collections::BTreeSet;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use throng::{Edge, Edit, Graph, Grid, Kind, Kinds, MapData, MapError, NodeId, NodeSet, Point, StateDiagram};

fn edges(map: &impl MapData, from: u32, kind: Kind) -> Vec<(u32, f64)> {
    let mut found = Vec::new();
    map.edges(NodeId(from), kind, &mut |to, cost| found.push((to.0, cost)));
    found.sort_by_key(|edge| edge.0);
    found
}

fn ids(set: &NodeSet) -> Vec<u32> {
    set.iter().map(|node| node.0).collect()
}

fn line(count: u32) -> Graph {
    Graph::from_edges(count as usize, (1..count).map(|to| (NodeId(to - 1), NodeId(to), 1.0))).unwrap()
}

#[test]
fn a_bad_cost_or_an_unknown_node_is_named_and_changes_nothing() {
    let mut graph = line(2);
    for cost in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let message = graph.connect(NodeId(0), NodeId(1), cost).unwrap_err().to_string();
        assert!(message.starts_with(&format!("the cost {cost} at node 0")), "{message}");
    }
    assert_eq!(graph.connect(NodeId(0), NodeId(7), 1.0), Err(MapError::EdgeToNowhere(NodeId(0), NodeId(7))));
    assert_eq!(graph.connect(NodeId(7), NodeId(0), 1.0), Err(MapError::UnknownNode(NodeId(7))));
    assert_eq!(edges(&graph, 0, Kind::WALKER), [(1, 1.0)]);
    assert_eq!(Graph::from_edges(usize::MAX, []).unwrap_err(), MapError::TooManyNodes(usize::MAX));
}

#[test]
fn positions_are_finite_unique_and_given_to_all_nodes_or_none() {
    let mut graph = Graph::from_positions([Point::new(0.0, 1.0)]).unwrap();
    let taken = graph.add_node(Point::new(-0.0, 1.0)).unwrap_err();
    assert_eq!(taken.to_string(), "the position (-0, 1, 0) of node 1 is already that of node 0");
    assert!(graph.add_node(Point::new(f64::NAN, 1.0)).unwrap_err().to_string().contains("(NaN, 1, 0)"));
    assert!(matches!(graph.add_node(None), Err(MapError::Contradiction(NodeId(1), _))));
    assert_eq!(graph.add_node(Point::new_3d(0.0, 1.0, 3.0)), Ok(NodeId(1)));
    assert_eq!(graph.node_at(Point::new_3d(0.0, 1.0, 3.0)), Some(NodeId(1)));
}

#[test]
fn a_complete_graph_joins_every_pair_at_its_distance() {
    let graph = Graph::complete([(0.0, 0.0), (3.0, 0.0), (0.0, 4.0)].map(|(x, y)| Point::new(x, y))).unwrap();
    assert_eq!(edges(&graph, 1, Kind::WALKER), [(0, 3.0), (2, 5.0)]);
    assert_eq!(graph.all_edges().len(), 6);
    let too_many = Graph::complete((0..5000).map(|x| Point::new(x.into(), 0.0)));
    assert!(too_many.unwrap_err().to_string().contains("more than"));
}

#[test]
fn the_builder_styles_only_the_next_edge_and_reports_its_first_mistake() {
    let boats = Kinds::only(Kind::BOAT);
    let start = Graph::builder().add_node(None);
    let graph = start.clone().one_way().cost(4.0).chain(None).return_to(NodeId(0)).kinds(boats).chain(None);
    let graph = graph.chain_to(NodeId(1)).build().unwrap();
    assert_eq!(edges(&graph, 0, Kind::WALKER), [(1, 4.0)]);
    assert_eq!(edges(&graph, 0, Kind::BOAT), [(1, 4.0), (2, 1.0)]);
    assert_eq!(edges(&graph, 1, Kind::WALKER), [(2, 1.0)]);

    let mistaken = start.return_to(NodeId(5)).cost(-1.0).chain(None).build();
    assert_eq!(mistaken.unwrap_err(), MapError::UnknownNode(NodeId(5)));
    assert!(Graph::builder().chain(None).build().unwrap_err().to_string().contains("add a node first"));
}

#[test]
fn an_edge_keeps_its_id_through_removal_and_return() {
    let (mut graph, [a, b, c]) = (line(3), [0, 1, 2].map(NodeId));
    let (id, before) = (graph.edge_id(b, c).unwrap(), graph.all_edges());
    graph.remove_edge(b, c).unwrap();
    assert_eq!(graph.edge_id(b, c), None);
    assert!((&before - graph.all_edges()).iter().eq([id]));
    assert_eq!(
        (ids(&graph.reachable(a, Kind::WALKER)), graph.reachable(c, Kind::WALKER).len()),
        (vec![0, 1], 3)
    );

    graph.disconnect(b, c).unwrap();
    assert_eq!(graph.disconnect(b, c), Err(MapError::NoSuchEdge(b, c)));
    graph.add_edge(b, Edge::new(c, 2.0)).unwrap();
    assert_eq!((graph.edge_id(b, c), graph.edge_ends(id)), (Some(id), Some((b, c))));
    assert_eq!(graph.edges_along(&[a, b, c]).len(), 2);
    graph.edit(Edit::Close(b)).unwrap();
    assert_eq!(ids(&graph.reachable(a, Kind::WALKER)), [0]);
}

#[test]
fn nearest_and_within_agree_with_a_scan_of_every_node() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut point = || {
        let mut axis = |side: i32| f64::from(rng.random_range(-side..=side));
        Point::new_3d(axis(12), axis(12), axis(1))
    };
    let mut graph = Graph::new();
    assert_eq!(graph.nearest_node(point()), None);
    for _ in 0..300 {
        graph.add_node(point()).ok();
        let query = point();
        let away = |node: NodeId| graph.position(node).unwrap().distance(query);
        let all = graph.all_nodes();
        assert_eq!(graph.nearest_node(query), all.iter().min_by(|&a, &b| away(a).total_cmp(&away(b))));
        assert_eq!(graph.nodes_within(query, 5.0), all.iter().filter(|&node| away(node) <= 5.0).collect());
    }
    assert_eq!(graph.nearest_node(Point::new(f64::NAN, 0.0)), None);
}

#[test]
fn a_visibility_graph_shares_its_ids_with_the_grid_it_was_copied_from() {
    let grid = Grid::from_rows(["..@.", "...."]).unwrap();
    let cells = Graph::from_map(&grid).unwrap();
    assert_eq!(edges(&cells, 1, Kind::WALKER), edges(&grid, 1, Kind::WALKER));
    let sight = cells.visibility(&grid, Kind::WALKER, f64::INFINITY).unwrap();
    assert_eq!(ids(&sight.neighbours(NodeId(0))), [1, 4, 5, 6]);
    assert!(sight.neighbours(NodeId(2)).is_empty());
    assert_eq!(ids(&cells.visibility(&grid, Kind::WALKER, 1.5).unwrap().neighbours(NodeId(0))), [1, 4, 5]);

    let outside = Graph::from_positions([Point::new(9.0, 0.0)]).unwrap().visibility(&grid, Kind::WALKER, 1.0);
    assert_eq!(outside.unwrap_err().to_string(), "node 0 lies off the grid");
}

#[test]
fn set_operators_agree_with_the_standard_sets_whatever_their_sizes() {
    let mut rng = Pcg64::seed_from_u64(2);
    let mut random = || {
        let top = rng.random_range(1..600);
        (0..rng.random_range(0..80)).map(|_| NodeId(rng.random_range(0..top))).collect::<BTreeSet<_>>()
    };
    let set = |ids: &BTreeSet<NodeId>| ids.iter().copied().collect::<NodeSet>();
    for _ in 0..200 {
        let (a, b) = (random(), random());
        assert_eq!(set(&a) + set(&b), set(&(&a | &b)));
        assert_eq!(set(&a) - &set(&b), set(&(&a - &b)));
        assert_eq!(&set(&a) * &set(&b), set(&(&a & &b)));
        assert!((set(&a) ^ set(&b)).iter().eq(&a ^ &b));
        assert_eq!(set(&a) == set(&b), a == b);
    }
    let mut one = NodeSet::new();
    assert!(one.insert(NodeId(70)) && !one.insert(NodeId(70)) && !one.remove(NodeId(900)));
    assert!(one.remove(NodeId(70)) && one == NodeSet::new());
}

#[test]
fn an_event_moves_each_token_one_edge_at_most() {
    let mut lights = StateDiagram::new();
    lights.add_transition('r', "go", 'y');
    lights.add_transition('y', "go", 'g');
    for (token, state) in [(1, 'r'), (2, 'y'), (3, 'g')] {
        lights.place(token, state);
    }
    assert_eq!(lights.fire_all("go"), [1, 2]);
    assert_eq!((lights.state(1), lights.tokens('g').collect()), (Some('y'), vec![2, 3]));
    assert_eq!((lights.fire(3, "go"), lights.fire(9, "go"), lights.state(3)), (None, None, Some('g')));
}
