//! Mazes of every kind, with and without a legend.
#![no_main]

use throng::Kind;
use throng::scenario::{Legend, Maze, Source};
use throng::search::{Algorithm, Scratch, Search, SearchMap};
use throng_fuzz::{accepted, seed};

const SEEDS: [&str; 7] = [
    "3 4\n@ . # .\n. # . .\n. . . X\n",
    "My maze\n2,3,\n\"@\",.,#\n.,.,x\n",
    "2;2\n@;.\n#;X",
    "4 4\na # \n\n #\n   b\n",
    "┌──┐\n│ab│\n└──┘\n",
    "[[0, 1],\n [0.0, 0]]\n",
    "~~@$\na@~b",
];
/// A larger maze takes the fuzzer's time and shows nothing more.
const MOST_SEARCHED_CELLS: u32 = 10_000;

fn fuzz(data: &[u8]) -> Option<()> {
    let source = accepted(Source::new("maze", data))?;
    accepted(Maze::read_with(&source, &Legend::new("@", "~ ")));
    let maze = accepted(Maze::read(&source))
        .filter(|maze| maze.grid.width() * maze.grid.height() <= MOST_SEARCHED_CELLS)?;
    let (start, goal) = accepted(maze.ends())?;
    let (map, mut scratch) = (SearchMap::new(&maze.grid, Kind::WALKER).unwrap(), Scratch::new());
    let mut cost = |algorithm| Search::new(algorithm).run(&map, start, goal, &mut scratch).unwrap().cost();
    assert_eq!(cost(Algorithm::AStar), cost(Algorithm::Dijkstra));
    assert_eq!(cost(Algorithm::DepthFirst).is_some(), cost(Algorithm::ThetaStar).is_some());
    Some(())
}

libfuzzer_sys::fuzz_target!(init: seed("maze", SEEDS), |data: &[u8]| {
    fuzz(data);
});
