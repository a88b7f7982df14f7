//! What a joint search expects that it still takes to get everyone to their aims.
//!
//! Each player's own distance knows nothing of backing out to let another by. So as far as the work allows, pairs of
//! players are solved exactly, as in a pattern database (Culberson and Schaeffer, "Pattern Databases", 1998).

use std::collections::VecDeque;

use super::puzzle::{Exits, Place, Puzzle};
use crate::planning::motion::Rules;
use crate::planning::tuning::PAIR_STATES_PER_STEP;

/// The distance of a place from which the aim can't be reached.
const FAR: u16 = 1 << 10;

#[derive(Clone)]
pub struct Estimate {
    /// For each player and place, the moves to its aim.
    distances: Vec<Vec<u16>>,
    /// For each of the puzzle's exits, the places that lead to each place.
    entries: Vec<Exits>,
    /// The player that is in every pair: the largest, or else the first.
    hub: usize,
    /// Its partners, each with the moves that both need from each two places.
    pairs: Vec<(usize, Vec<u16>)>,
    /// The partners that have yet to get their tables, and the table of the last as far as it has got.
    pending: Vec<usize>,
    unfinished: Option<BreadthFirst>,
}

impl Estimate {
    /// Its tables will take about so much `work` at most.
    pub fn new(puzzle: &Puzzle, rules: &Rules, work: u64) -> Self {
        let (players, places) = (0..puzzle.players.len(), puzzle.vertices.len());
        let entries: Vec<Exits> = puzzle.exits.iter().map(reversed).collect();
        let size = |player: &usize| rules.mover(puzzle.players[*player].mover).profile.footprint.len();
        let hub = players.clone().rev().max_by_key(size).unwrap_or(0);

        let edges: usize = puzzle.exits_of(hub).iter().map(Vec::len).sum();
        let tables = work as usize / (1 + places * (places + 2 * edges));
        let pending = players.clone().filter(|&player| player != hub).take(tables).collect();
        let distances =
            players.map(|player| distances(puzzle, &entries[puzzle.players[player].exits], player));
        Self { distances: distances.collect(), entries, hub, pairs: Vec::new(), pending, unfinished: None }
    }

    /// Works a little on the next table, and returns whether there was one to build.
    pub fn refine(&mut self, puzzle: &Puzzle, rules: &Rules, work: &mut u64) -> bool {
        let Some(&partner) = self.pending.last() else { return false };
        let (places, [one, other]) =
            (puzzle.vertices.len(), [self.hub, partner].map(|it| &puzzle.players[it]));
        let are_apart = |state: usize| {
            let (here, there) = (puzzle.vertices[state / places], puzzle.vertices[state % places]);
            !rules.mover(one.mover).overlaps(rules.grid_index, here, (rules.mover(other.mover), there))
        };
        let mut search = self.unfinished.take().unwrap_or_else(|| {
            let [own, others] = [self.hub, partner]
                .map(|it| Vec::from_iter((0..places).filter(|&place| self.distance(it, place) == 0)));
            let seeds = own.iter().flat_map(|here| others.iter().map(move |there| here * places + there));
            BreadthFirst::new(places * places, seeds.filter(|&state| are_apart(state)))
        });
        let is_done = search.expand(PAIR_STATES_PER_STEP, are_apart, |state, reach| {
            let (here, there) = (state / places, state % places);
            self.entries[one.exits][here].iter().for_each(|&from| reach(from * places + there));
            self.entries[other.exits][there].iter().for_each(|&from| reach(here * places + from));
            *work +=
                1 + (self.entries[one.exits][here].len() + self.entries[other.exits][there].len()) as u64;
        });
        if !is_done {
            self.unfinished = Some(search);
            return true;
        }
        self.pending.pop();
        // Two that can't both arrive would only make all states look alike.
        if search.steps[one.start * places + other.start] < FAR {
            self.pairs.push((partner, search.steps));
        }
        true
    }

    #[inline]
    pub fn distance(&self, player: usize, place: Place) -> u32 {
        self.distances[player][place].into()
    }

    /// The moves that pairs need beyond their players' own distances.
    #[inline]
    pub fn detours(&self, place_of: impl Fn(usize) -> Place) -> u32 {
        let (here, places) = (place_of(self.hub), self.distances[self.hub].len());
        let detour = |(partner, table): &(usize, Vec<u16>)| {
            let there = place_of(*partner);
            u32::from(table[here * places + there])
                .saturating_sub(self.distance(self.hub, here) + self.distance(*partner, there))
        };

        self.pairs.iter().map(detour).sum()
    }
}

fn reversed(exits: &Exits) -> Exits {
    let mut entries = vec![Vec::new(); exits.len()];
    for (from, exits) in exits.iter().enumerate() {
        exits.iter().for_each(|&to| entries[to].push(from));
    }
    entries
}

/// A player whose aim is cut off may end anywhere, unless it is the first, or the puzzle is whole.
fn distances(puzzle: &Puzzle, entries: &Exits, player: usize) -> Vec<u16> {
    let aims = (0..entries.len()).filter(|&place| puzzle.may_end_on(player, place));
    let mut search = BreadthFirst::new(entries.len(), aims);
    search.expand(usize::MAX, |_| true, |place, reach| entries[place].iter().copied().for_each(reach));
    let mut distances = search.steps;

    if distances[puzzle.players[player].start] == FAR && player > 0 && !puzzle.is_whole {
        distances.fill(0);
    }
    distances
}

/// The steps from the nearest seed to each state. It can be paused, since a pair's table may take several rounds.
#[derive(Clone)]
struct BreadthFirst {
    steps: Vec<u16>,
    frontier: VecDeque<usize>,
}

impl BreadthFirst {
    fn new(states: usize, seeds: impl Iterator<Item = usize>) -> Self {
        let (mut steps, frontier) = (vec![FAR; states], VecDeque::from_iter(seeds));
        frontier.iter().for_each(|&seed| steps[seed] = 0);
        Self { steps, frontier }
    }

    /// Goes on from so many states at `most`, to those that are possible. Returns whether it is done.
    fn expand(
        &mut self,
        most: usize,
        is_possible: impl Fn(usize) -> bool,
        mut onward: impl FnMut(usize, &mut dyn FnMut(usize)),
    ) -> bool {
        let Self { steps, frontier } = self;
        for _ in 0..most {
            let Some(state) = frontier.pop_front() else { break };
            let further = (steps[state] + 1).min(FAR - 1);
            onward(state, &mut |next| {
                if steps[next] == FAR && is_possible(next) {
                    steps[next] = further;
                    frontier.push_back(next);
                }
            });
        }
        frontier.is_empty()
    }
}
