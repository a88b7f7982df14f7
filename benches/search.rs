//! A* and Dijkstra beside the `pathfinding` crate on the same queries, and a short query on maps of two sizes.

use std::f64::consts::SQRT_2;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use pathfinding::prelude::{astar, dijkstra};
use throng::scenario::generate;
use throng::search::{Algorithm, Scratch, Search, SearchMap};
use throng::{Grid, Kind, MapData, Moves, NodeId};

const SIDE: u32 = 512;
const QUERIES: usize = 20;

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

fn beside_the_pathfinding_crate(criterion: &mut Criterion) {
    let maps = [
        ("maze", generate::maze(SIDE, SIDE, 1, 1)),
        ("wide maze", generate::maze(SIDE, SIDE, 16, 1)),
        ("rooms", generate::rooms(SIDE, SIDE, 15, 1)),
    ];
    for (name, mut grid) in maps.map(|(name, grid)| (name, grid.unwrap())) {
        let queries = generate::trips(&grid, QUERIES, 1).unwrap();
        for moves in [Moves::Four, Moves::Eight] {
            let mut group = criterion.benchmark_group(format!("{name}, {} moves", moves.to_vec().len()));
            group.sampling_mode(SamplingMode::Flat);
            grid.set_moves(moves).unwrap();
            let (map, peer) = (SearchMap::new(&grid, Kind::WALKER).unwrap(), Peer::new(&grid));
            let mut scratch = Scratch::new();
            for algorithm in [Algorithm::AStar, Algorithm::Dijkstra] {
                let mut cost = |(start, goal)| {
                    black_box(Search::new(algorithm).run(&map, start, goal, &mut scratch))
                        .unwrap()
                        .cost()
                        .unwrap()
                };
                let mut ours = || queries.iter().map(|&query| cost(query)).sum::<f64>();
                let theirs = || queries.iter().map(|&query| peer.cost(algorithm, query)).sum::<f64>();
                assert!((ours() / theirs() - 1.0).abs() < 1e-4, "both must find equally cheap paths");
                group.bench_function(format!("{algorithm}/throng"), |bencher| bencher.iter(&mut ours));
                group.bench_function(format!("{algorithm}/pathfinding"), |bencher| bencher.iter(theirs));
            }
        }
    }
}

fn short_query(criterion: &mut Criterion) {
    for side in [64, 8192] {
        let grid = Grid::new(side, side).unwrap();
        let (start, goal) = (grid.node(20, 20).unwrap(), grid.node(30, 30).unwrap());
        let solve = |scratch: &mut Scratch| {
            Search::default().run(&SearchMap::new(&grid, Kind::WALKER).unwrap(), start, goal, scratch)
        };
        let (mut group, mut scratch) =
            (criterion.benchmark_group(format!("20 moves, side {side}")), Scratch::new());
        group.bench_function("used scratch", |bencher| bencher.iter(|| solve(&mut scratch)));
        group.bench_function("new scratch", |bencher| bencher.iter(|| solve(&mut Scratch::new())));
    }
}

fn main() {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = quick.measurement_time(Duration::from_secs(2)).configure_from_args();
    beside_the_pathfinding_crate(&mut criterion);
    short_query(&mut criterion);
}
