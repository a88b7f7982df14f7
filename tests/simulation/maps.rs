//! Maps that are no grids, one-way roads, and connectivity as edits change it.

use std::collections::HashSet;

use rand::Rng;
use throng::{
    Edge, Edit, Goal, Graph, Kind, MapData, NodeId, Point, Pool, Profile, Settings, Simulation, Status,
};

use crate::random::worlds::World;
use crate::support::{Arena, for_seeds};

/// A rhombus of hexes in axial coordinates.
struct Hexes(i32);

impl MapData for Hexes {
    fn node_count(&self) -> usize {
        (self.0 * self.0) as usize
    }

    fn edges(&self, NodeId(from): NodeId, _: Kind, visit: &mut dyn FnMut(NodeId, f64)) {
        for (dq, dr) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)] {
            let (q, r) = (from as i32 % self.0 + dq, from as i32 / self.0 + dr);
            if (0..self.0).contains(&q) && (0..self.0).contains(&r) {
                visit(NodeId((r * self.0 + q) as u32), 1.0);
            }
        }
    }
}

fn trip(arena: &mut Arena, from: u32, to: u32) -> throng::AgentId {
    let id = arena.add_agent(NodeId(from)).unwrap();
    arena.set_goal(id, NodeId(to)).unwrap();
    id
}

#[test]
fn a_map_of_hexes_from_outside_the_crate_works_unchanged() {
    let mut arena = Arena::on(&Hexes(12));
    let alone = trip(&mut arena, 11, 132);
    assert_eq!(arena.arrive(11), 11);
    arena.set_goal(alone, Goal::Within(NodeId(11), 4.0)).unwrap();
    assert_eq!(arena.arrive(7), 7);
    arena.remove_agent(alone).unwrap();
    (0..24).chain(120..144).for_each(|node| _ = trip(&mut arena, node, 143 - node));
    arena.arrive(80);
}

#[test]
fn edges_can_come_and_go_in_a_run() {
    let line = Graph::from_edges(9, (0..8).map(|node| (NodeId(node), NodeId(node + 1), 1.0))).unwrap();
    let mut arena = Arena::on(&line);
    let a = trip(&mut arena, 0, 8);
    arena.run(2);
    arena.plan().unwrap();
    arena.edit(Edit::RemoveEdge(NodeId(2), NodeId(3))).unwrap();
    arena.until(6, |arena| arena.status(a) == Status::Unreachable);
    arena.edit(Edit::AddEdge(NodeId(0), Edge::new(NodeId(7), 1.0))).unwrap();
    arena.arrive(4);
}

#[test]
fn a_node_that_was_closed_in_the_graph_has_its_edges_when_it_opens() {
    let mut line = Graph::from_edges(3, [0, 1].map(|node| (NodeId(node), NodeId(node + 1), 1.0))).unwrap();
    line.edit(Edit::Close(NodeId(1))).unwrap();
    let (mut edited, mut read_again) = (Arena::on(&line), Arena::on(Arena::on(&line).map()));
    for edit in [Edit::Open(NodeId(1)), Edit::Cost(NodeId(1), 3.0)] {
        line.edit(edit.clone()).unwrap();
        edited.edit(edit).unwrap();
    }
    read_again.update_map(&line, &[NodeId(1)]).unwrap();
    assert_eq!(edited.map(), read_again.map());
    trip(&mut edited, 0, 2);
    edited.arrive(2);
}

#[test]
fn nobody_is_pushed_down_a_way_with_no_return() {
    // Stepping south would be the easy way to make room.
    for goal in [None, Some((3, 0)), Some((0, 0))] {
        let mut arena = Arena::new("......../@vvvv@.@/@....@@@");
        let (passing, other) = (arena.trip((0, 0), (7, 0)), arena.add((3, 0)));
        goal.into_iter().for_each(|goal| arena.send(other, goal));
        arena.settle(200, 30);
        assert_eq!((arena.status(passing), arena.at(other)), (Status::Arrived, goal.unwrap_or((3, 0))));
    }
}

#[test]
fn an_agent_on_a_one_way_ring_is_pushed_all_the_way_round() {
    let mut ring = Graph::from_edges(8, []).unwrap();
    (0..8).for_each(|node| ring.add_edge(NodeId(node), Edge::new(NodeId((node + 1) % 8), 1.0)).unwrap());
    let mut arena = Arena::on(&ring);
    let (a, idle) = (trip(&mut arena, 0, 4), arena.add_agent(NodeId(2)).unwrap());
    arena.settle(30, 30);
    assert_eq!((arena.status(a), arena.agent(idle).unwrap().position()), (Status::Arrived, NodeId(2)));
}

fn flood(map: &dyn MapData, start: NodeId) -> HashSet<NodeId> {
    let (mut seen, mut open) = (HashSet::from([start]), vec![start]);
    while let Some(node) = open.pop() {
        map.edges(node, Kind::WALKER, &mut |next, _| open.extend(seen.insert(next).then_some(next)));
    }
    seen
}

#[test]
fn after_any_edits_a_goal_is_unreachable_exactly_if_a_flood_misses_it() {
    for_seeds(60, |mut random| {
        let World { map, settings, .. } = World::new(&mut random);
        let (mut arena, count) = (Arena::with(&*map, settings, 0), map.node_count() as u32);
        for _ in 0..150 {
            for _ in 0..random.random_range(0..4) {
                let [node, other] = [(); 2].map(|()| NodeId(random.random_range(0..count)));
                let mut neighbour = other;
                arena.map().edges(node, Kind::WALKER, &mut |next, _| neighbour = next);
                let edge = Edit::AddEdge(node, Edge::new(other, 1.0));
                let edits = [
                    Edit::Open(node),
                    Edit::Open(other),
                    Edit::Close(node),
                    Edit::RemoveEdge(node, neighbour),
                    edge,
                ];
                let _ = arena.edit(edits[random.random_range(0..5)].clone());
            }
            let [start, goal] = [(); 2].map(|()| NodeId(random.random_range(0..count)));
            let Ok(id) = arena.add_agent(start) else { continue };
            arena.set_goal(id, goal).unwrap();
            let work = arena.run(1);
            let is_cut_off = !flood(arena.map(), start).contains(&goal);
            assert_eq!(arena.status(id) == Status::Unreachable, is_cut_off, "{}", arena.picture());
            assert!(!is_cut_off || arena.stats().routes == 0, "{work} expansions");
            arena.remove_agent(id).unwrap();
        }
    });
}

/// Two nodes, with whatever a function says of the edges out of the first.
struct Pair<F>(F, Option<Point>);

impl<F: Fn(&mut dyn FnMut(NodeId, f64))> MapData for Pair<F> {
    fn node_count(&self) -> usize {
        2
    }

    fn edges(&self, from: NodeId, _: Kind, visit: &mut dyn FnMut(NodeId, f64)) {
        (from.0 == 0).then(|| self.0(visit));
    }

    fn position(&self, node: NodeId) -> Option<Point> {
        self.1.filter(|_| node.0 == 0)
    }
}

#[test]
fn a_bad_map_is_refused_with_its_node_and_cause() {
    let refusal = |map: &dyn MapData| {
        Simulation::with_pool(map, Settings::default(), &Pool::new(0).unwrap()).unwrap_err().to_string()
    };
    for (edges, position, cause) in [
        (vec![(1, 0.0)], None, "the cost 0 at node 0"),
        (vec![(1, -2.0)], None, "the cost -2 at node 0"),
        (vec![(1, f64::NAN)], None, "the cost NaN at node 0"),
        (vec![(2, 1.0)], None, "from node 0 to node 2, which is not on the map"),
        (vec![(0, 1.0)], None, "node 0 has an edge to itself"),
        (vec![(1, 1.0), (1, 2.0)], None, "at node 0: it gives one edge two costs"),
        (vec![], Some(Point::new(0.0, 0.0)), "at node 1: some nodes have a position"),
        (vec![], Some(Point::new(f64::NAN, 0.0)), "the position of node 0 is not finite"),
    ] {
        let list =
            |visit: &mut dyn FnMut(NodeId, f64)| edges.iter().for_each(|&(to, cost)| visit(NodeId(to), cost));
        let error = refusal(&Pair(list, position));
        assert!(error.contains(cause), "{error}");
    }
    let asked = std::cell::Cell::new(0.0);
    let fickle =
        |visit: &mut dyn FnMut(NodeId, f64)| visit(NodeId(1), asked.replace(asked.get() + 1.0) + 1.0);
    assert!(refusal(&Pair(fickle, None)).contains("when asked again"));
}

#[test]
fn a_map_without_nodes_plays_and_a_shape_needs_a_grid() {
    Arena::on(&Graph::new()).run(3);
    let error = Arena::on(&Hexes(4)).add_agent_with(NodeId(0), &Profile::default().with_square(2));
    assert!(error.unwrap_err().to_string().contains("needs a grid"));
}
