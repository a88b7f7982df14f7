//! Solving a jam of large agents in a crowd. A search of everyone's joint positions would drown in the crowd's moves.
//!
//! So the large players are solved as if they were alone, and the others are shifted out of each move's way.

use hashbrown::HashMap;

use super::joint_search::End;
use super::puzzle::{Move, Place, Puzzle};
use super::schedule::Schedule;
use super::two_way_search::TwoWaySearch;
use super::yard::Yard;
use crate::planning::motion::{Rules, Vertex};
use crate::planning::tuning::WORK_PER_STATE;

#[derive(Clone)]
pub struct LargeFirst {
    /// The puzzle's first players, on their own.
    large: Puzzle,
    search: Option<TwoWaySearch>,
    /// The rest of its players.
    yard: Yard,
    places: HashMap<Vertex, Place>,
    /// The large players' moves that are still to be made, the next last, and how many of them need each place.
    moves: Vec<Move>,
    needs: Vec<u32>,
    pub schedule: Schedule,
}

impl LargeFirst {
    /// For a puzzle that has large players and then others, and a search that may take so much work at `most`.
    pub fn new(puzzle: &Puzzle, rules: &Rules, most: u64, work: &mut u64) -> Self {
        let (large, small) = puzzle.players.split_at(puzzle.large_players(rules));
        let [large, small] =
            [large, small].map(|it| Puzzle { players: it.to_vec(), is_whole: false, ..puzzle.clone() });
        let mut solver = Self {
            search: Some(TwoWaySearch::new(&large, rules, most, work)),
            yard: Yard::new(&small, rules),
            places: puzzle.vertices.iter().copied().zip(0..).collect(),
            moves: Vec::new(),
            needs: vec![0; puzzle.vertices.len()],
            schedule: Schedule::default(),
            large,
        };
        (0..solver.large.players.len())
            .for_each(|it| solver.cover(rules, it, puzzle.players[it].start, true));
        solver
    }

    /// Expands one state, or makes one move. Once it is over, returns whether it has solved the puzzle.
    pub fn step(&mut self, puzzle: &Puzzle, rules: &Rules, work: &mut u64) -> Option<bool> {
        if let Some(search) = &mut self.search {
            if search.step(&self.large, rules, work)? != End::Solved {
                return Some(false);
            }
            (self.moves, self.search) = (search.moves().into_iter().rev().collect(), None);
            let claimed: Vec<Place> = self.moves.iter().flat_map(|&step| self.claimed(rules, step)).collect();
            claimed.into_iter().for_each(|place| self.needs[place] += 1);
        }
        let Some(step) = self.moves.pop() else { return Some(true) };
        let claimed = self.claimed(rules, step);
        // Whoever can get off the whole way has to move only once.
        let is_clear = claimed.iter().all(|&place| {
            let off_the_way = self.yard.vacate(place, &[], |it| self.needs[it] > 0);
            off_the_way.or_else(|| self.yard.vacate(place, &[], |it| claimed.contains(&it))).is_some()
        });
        *work += std::mem::take(&mut self.yard.work) + 2 * WORK_PER_STATE * (1 + self.yard.log.len()) as u64;
        let shifts =
            self.yard.log.drain(..).map(|it| Move { player: it.player + self.large.players.len(), ..it });
        shifts.chain([step]).for_each(|step| self.schedule.extend(puzzle, rules, &[step]));

        claimed.into_iter().for_each(|place| self.needs[place] -= 1);
        self.cover(rules, step.player, step.from, false);
        self.cover(rules, step.player, step.to, true);
        (!is_clear).then_some(false)
    }

    /// The places that a large player's move needs.
    fn claimed(&self, rules: &Rules, step: Move) -> Vec<Place> {
        self.large.claims(rules, step).iter().filter_map(|vertex| self.places.get(vertex).copied()).collect()
    }

    /// Keeps the others off the places under a large player, or lets them on again.
    fn cover(&mut self, rules: &Rules, player: usize, place: Place, is_covered: bool) {
        rules.mover(self.large.players[player].mover).cells(
            rules.grid_index,
            self.large.vertices[place],
            |cell| {
                self.places.get(&cell).into_iter().for_each(|&place| self.yard.fixed[place] = is_covered);
            },
        );
    }
}
