//! A* and Dijkstra beside the `pathfinding` crate on the same queries, and a short query on maps of two sizes.
#![expect(clippy::print_stdout, reason = "the table is the result")]

mod side_by_side;

use std::f64::consts::SQRT_2;
use std::hint::black_box;

use pathfinding::prelude::{astar, dijkstra};
use side_by_side::{compare, heading, row};
use throng::scenario::generate;
use throng::search::{Algorithm, Scratch, Search, SearchMap};
use throng::{Grid, Kind, MapData, Moves, NodeId};

const SIDE: u32 = 512;
const QUERIES: usize = 16;
const ROUNDS: u32 = 7;
const SHORT_ROUNDS: u32 = 1000;

/// The map as that crate is fastest with it: numbered nodes, whole costs, and neighbours listed beforehand.
struct Peer {
    neighbours: Vec<(u32, u32)>,
    first_neighbour: Vec<u32>,
    diagonal: u32,
}

impl Peer {
    /// The cost of a straight move.
    const UNIT: f64 = 10_000.0;

    fn new(grid: &Grid) -> Self {
        let whole = |cost: f64| (cost * Self::UNIT).round() as u32;
        let (mut neighbours, mut first_neighbour) = (Vec::new(), vec![0]);
        for node in (0..SIDE * SIDE).map(NodeId) {
            grid.edges(node, Kind::WALKER, &mut |to, cost| neighbours.push((to.0, whole(cost))));
            first_neighbour.push(neighbours.len() as u32);
        }
        let diagonal = whole(if *grid.moves() == Moves::Eight { SQRT_2 } else { 2.0 });
        Self { neighbours, first_neighbour, diagonal }
    }

    fn cost(&self, algorithm: Algorithm, (NodeId(start), NodeId(goal)): (NodeId, NodeId)) -> f64 {
        let successors = |&node: &u32| {
            let [first, end] = [node, node + 1].map(|node| self.first_neighbour[node as usize] as usize);
            self.neighbours[first..end].iter().copied()
        };
        let estimate = |&node: &u32| {
            let (x, y) = ((node % SIDE).abs_diff(goal % SIDE), (node / SIDE).abs_diff(goal / SIDE));
            x.min(y) * self.diagonal + x.abs_diff(y) * Self::UNIT as u32
        };
        let found = match algorithm {
            Algorithm::AStar => astar(&start, successors, estimate, |&node| node == goal),
            _ => dijkstra(&start, successors, |&node| node == goal),
        };
        f64::from(black_box(found).unwrap().1) / Self::UNIT
    }
}

fn beside_the_pathfinding_crate() {
    println!("{}", heading("a query on 512x512 cells", "throng", "pathfinding"));
    let maps = [
        ("maze", generate::maze(SIDE, SIDE, 1, 1)),
        ("wide maze", generate::maze(SIDE, SIDE, 16, 1)),
        ("rooms", generate::rooms(SIDE, SIDE, 15, 1)),
    ];
    for (name, mut grid) in maps.map(|(name, grid)| (name, grid.unwrap())) {
        let queries = generate::trips(&grid, QUERIES, 1).unwrap();
        for (count, moves) in [(4, Moves::Four), (8, Moves::Eight)] {
            grid.set_moves(moves).unwrap();
            let (map, peer) = (SearchMap::new(&grid, Kind::WALKER).unwrap(), Peer::new(&grid));
            let mut scratch = Scratch::new();
            for algorithm in [Algorithm::AStar, Algorithm::Dijkstra] {
                let mut ours = |&(start, goal): &(NodeId, NodeId)| {
                    Search::new(algorithm).run(&map, start, goal, &mut scratch).unwrap().cost().unwrap()
                };
                let theirs = |&query: &(NodeId, NodeId)| peer.cost(algorithm, query);
                let agree = queries.iter().all(|query| (ours(query) / theirs(query) - 1.0).abs() < 1e-4);
                assert!(agree, "both must find equally cheap paths");
                let times = compare(&queries, ROUNDS, ours, theirs);
                println!("{}", row(&format!("{name}, {count} moves, {algorithm}"), times));
            }
        }
    }
}

fn short_query() {
    println!("{}", heading("a query of 20 moves", "64x64", "8192x8192"));
    let [small, huge] = [64, 8192].map(|side| Grid::new(side, side).unwrap());
    let solve = |grid: &Grid, scratch: &mut Scratch| {
        let (start, goal) = (grid.node(20, 20).unwrap(), grid.node(30, 30).unwrap());
        Search::default().run(&SearchMap::new(grid, Kind::WALKER).unwrap(), start, goal, scratch).unwrap()
    };
    let (mut one, mut other) = (Scratch::new(), Scratch::new());
    let times = compare(&[()], SHORT_ROUNDS, |()| solve(&small, &mut one), |()| solve(&huge, &mut other));
    println!("{}", row("with a used scratch", times));
    let first = |grid| solve(grid, &mut Scratch::new());
    println!(
        "{}",
        row("with a new scratch", compare(&[()], SHORT_ROUNDS, |()| first(&small), |()| first(&huge)))
    );
}

fn main() {
    beside_the_pathfinding_crate();
    short_query();
}
