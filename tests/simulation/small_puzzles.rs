//! Up to 4 agents on up to 20 cells, against an exhaustive search of their joint positions.

use std::collections::HashSet;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_pcg::Pcg32;
use throng::{Cell, Grid, Kind, MapData, NodeId, Settings, Status};

use crate::support::{Arena, for_seeds};

/// A connected map grown a cell at a time, mostly as corridors, and its free cells.
fn burrow(random: &mut Pcg32) -> (Grid, Vec<NodeId>) {
    let mut grid = Grid::from_rows(vec!["@".repeat(11); 11]).unwrap();
    let (size, loops) = (random.random_range(3..=20), *[0.0, 0.05, 0.5].choose(random).unwrap());
    let (mut cells, winding) = (vec![NodeId(60)], *[0.0, 0.9, 0.99].choose(random).unwrap());
    grid.set_cell(cells[0], Cell::FLOOR).unwrap();
    while cells.len() < size {
        let from = if random.random_bool(winding) { cells.last() } else { cells.choose(random) };
        let next = NodeId(from.unwrap().0.wrapping_add_signed(*[-11, -1, 1, 11].choose(random).unwrap()));
        let touches = exits(&grid, next).len();
        if !cells.contains(&next) && (touches == 1 || touches > 1 && random.random_bool(loops)) {
            grid.set_cell(next, Cell::FLOOR).unwrap();
            cells.push(next);
        }
    }
    (grid, cells)
}

fn exits(grid: &Grid, from: NodeId) -> Vec<NodeId> {
    let mut exits = Vec::new();
    grid.edges(from, Kind::WALKER, &mut |to, _| exits.push(to));
    exits
}

/// Tries every set of simultaneous moves from every position that can be reached.
fn is_solvable(grid: &Grid, starts: &[NodeId], goals: &[NodeId]) -> bool {
    fn extend(
        ways: &[Vec<NodeId>],
        from: &[NodeId],
        to: &mut Vec<NodeId>,
        visit: &mut impl FnMut(&[NodeId]),
    ) {
        let Some(&here) = from.get(to.len()) else { return visit(to) };
        for &next in ways[here.index()].iter().chain([&here]) {
            if to.iter().zip(from).all(|(&end, &start)| end != next && (start, end) != (next, here)) {
                to.push(next);
                extend(ways, from, to, visit);
                to.pop();
            }
        }
    }
    let ways: Vec<_> = (0..grid.node_count() as u32).map(|node| exits(grid, NodeId(node))).collect();
    let key = |nodes: &[NodeId]| nodes.iter().fold(0, |key, node| key << 8 | node.0);
    let (mut seen, mut open) = (HashSet::from([key(starts)]), vec![starts.to_vec()]);
    while let Some(from) = open.pop().filter(|_| !seen.contains(&key(goals))) {
        extend(&ways, &from, &mut Vec::new(), &mut |to| {
            open.extend(seen.insert(key(to)).then(|| to.to_vec()))
        });
    }
    seen.contains(&key(goals))
}

#[test]
fn solvable_puzzles_are_solved_and_the_others_end_stuck() {
    for_seeds(400, |mut random| {
        let (grid, mut cells) = burrow(&mut random);
        let agents = [2, 3, 4, 4, 4].choose(&mut random).copied().unwrap().min(cells.len());
        let [starts, goals] = [(); 2].map(|()| cells.partial_shuffle(&mut random, agents).0.to_vec());
        let mut settings = Settings::default().with_seed(random.random());
        if random.random() {
            settings =
                settings.with_depth(random.random_range(1..=32)).with_effort(random.random_range(0..3));
        }
        let mut arena = Arena::with(&grid, settings, 0);
        for (&start, &goal) in starts.iter().zip(&goals) {
            let id = arena.add_agent(start).unwrap();
            arena.set_goal(id, goal).unwrap();
        }
        // A host may stop as soon as everyone is at rest, so nobody may say so too early.
        arena.until(1500, |arena| arena.agents().all(|agent| agent.status().is_at_rest()));
        let count = |arena: &Arena, status| arena.agents().filter(|agent| agent.status() == status).count();
        if count(&arena, Status::Arrived) < agents {
            assert!(!is_solvable(&grid, &starts, &goals), "{}", arena.picture());
            arena.settle(100, 100);
            assert_eq!(
                count(&arena, Status::Arrived) + count(&arena, Status::Stuck),
                agents,
                "{}",
                arena.picture()
            );
            assert_eq!(arena.run(50), 0, "stuck agents cost nothing");
        }
    });
}
