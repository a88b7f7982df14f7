//! One try at a jam: some approaches, taken in turn until one succeeds. It can be paused after any step.

use serde::{Deserialize, Serialize};

use super::joint_search::{End, MAX_PLACES, MAX_PLAYERS};
use super::large_first::LargeFirst;
use super::push_and_rotate::PushAndRotate;
use super::puzzle::Puzzle;
use super::schedule::Schedule;
use super::two_way_search::TwoWaySearch;
use crate::planning::joint_plan::JointPlan;
use crate::planning::motion::{Rules, Slot, Vertex};
use crate::planning::tuning::{FULL_SEARCH, MAX_JOINT_SEARCHES};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Method {
    /// A joint search that may take so much work.
    Search(u64),
    /// Push and Rotate, for a plan of so many rows at most.
    PushAndRotate(u32),
    /// A joint search of the large players alone, out of whose way the others are shifted.
    LargeFirst(u64),
}

pub enum Finding {
    /// Playing this gets the agent past its trouble.
    Solved(JointPlan),
    /// There is no solution. The joint plan comes closest; it leaves these agents short, on these vertices.
    Impossible(JointPlan, Vec<(Slot, Vertex)>),
    /// A wider area might still have a solution.
    Nothing,
}

#[derive(Clone)]
enum Solver {
    Search(Box<TwoWaySearch>),
    PushAndRotate(Box<PushAndRotate>, u32),
    LargeFirst(Box<LargeFirst>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Case {
    pub agent: Slot,
    /// The cases that have not ended this stall before.
    pub tries: u32,
    /// The graph's version when the puzzles were made.
    pub map_version: u64,
    /// The present one is the last.
    approaches: Vec<(Method, Puzzle)>,
    /// The work that the present approach has had.
    spent: u64,
    /// A snapshot leaves it out, since that work brings it back.
    #[serde(skip)]
    solver: Option<Solver>,
}

impl Case {
    pub fn new(agent: Slot, tries: u32, map_version: u64, mut approaches: Vec<(Method, Puzzle)>) -> Self {
        approaches.reverse();
        Self { agent, tries, map_version, approaches, spent: 0, solver: None }
    }

    /// All who have to stay where they are until the case is closed.
    pub fn members(&self) -> Vec<Slot> {
        self.approaches.iter().flat_map(|(_, puzzle)| &puzzle.players).map(|player| player.agent).collect()
    }

    /// Whether its last resort is the longest search of all there is.
    pub fn ends_in_full_search(&self) -> bool {
        matches!(self.approaches.first(), Some((Method::Search(FULL_SEARCH), _)))
    }

    /// Goes on until there is a finding, or `work` has reached `limit`.
    pub fn work(&mut self, rules: &Rules, work: &mut u64, limit: u64) -> Option<Finding> {
        while *work < limit {
            let Some(&(method, ref puzzle)) = self.approaches.last() else { return Some(Finding::Nothing) };
            let (before, mut spent) = (self.spent, if self.solver.is_some() { self.spent } else { 0 });
            let solver = self.solver.get_or_insert_with(|| Solver::new(method, puzzle, rules, &mut spent));
            let finding = loop {
                match solver.step(puzzle, rules, &mut spent) {
                    None if matches!(method, Method::Search(most) | Method::LargeFirst(most) if spent >= most) =>
                    {
                        break Some(Finding::Nothing);
                    }
                    None if spent <= before => {}
                    finding => break finding,
                }
            };
            (*work, self.spent) = (*work + spent.saturating_sub(before), spent);

            match finding {
                Some(Finding::Nothing) => (_, self.spent, self.solver) = (self.approaches.pop(), 0, None),
                Some(finding) => return Some(finding),
                None => {}
            }
        }
        None
    }

    /// Whether a case that was read from a snapshot can be worked on.
    pub fn fits(&self, rules: &Rules, slots: usize) -> bool {
        let fits = |(method, puzzle): &(Method, Puzzle)| {
            let is_searchable =
                |players| puzzle.vertices.len() <= MAX_PLACES && (1..=MAX_PLAYERS).contains(&players);
            let players = puzzle.players.len();
            puzzle.fits(rules, slots)
                && match method {
                    Method::Search(_) => is_searchable(players),
                    Method::PushAndRotate(_) => true,
                    Method::LargeFirst(_) => {
                        is_searchable(puzzle.large_players(rules)) && puzzle.large_players(rules) < players
                    }
                }
        };
        (self.agent as usize) < slots && self.tries < MAX_JOINT_SEARCHES && self.approaches.iter().all(fits)
    }
}

impl Solver {
    fn new(method: Method, puzzle: &Puzzle, rules: &Rules, work: &mut u64) -> Self {
        match method {
            Method::Search(most) => Self::Search(Box::new(TwoWaySearch::new(puzzle, rules, most, work))),
            Method::PushAndRotate(rows) => {
                Self::PushAndRotate(Box::new(PushAndRotate::new(puzzle, rules)), rows)
            }
            Method::LargeFirst(most) => {
                Self::LargeFirst(Box::new(LargeFirst::new(puzzle, rules, most, work)))
            }
        }
    }

    fn step(&mut self, puzzle: &Puzzle, rules: &Rules, work: &mut u64) -> Option<Finding> {
        Some(match self {
            Self::PushAndRotate(solver, rows) if solver.schedule.rows > *rows as usize => Finding::Nothing,
            Self::PushAndRotate(solver, _) => match solver.step(puzzle, rules, work)? {
                true => Finding::Solved(solver.schedule.joint_plan(puzzle)),
                false => Finding::Nothing,
            },
            Self::LargeFirst(solver) => match solver.step(puzzle, rules, work)? {
                true => Finding::Solved(solver.schedule.joint_plan(puzzle).without_bystanders()),
                false => Finding::Nothing,
            },
            Self::Search(search) => {
                let end = search.step(puzzle, rules, work)?;
                let joint_plan = || {
                    let mut schedule = Schedule::default();
                    schedule.extend(puzzle, rules, &search.moves());
                    schedule.joint_plan(puzzle)
                };
                let short = search
                    .forward
                    .short()
                    .map(|(player, place)| (puzzle.players[player].agent, puzzle.vertices[place]));
                match end {
                    End::Solved => Finding::Solved(joint_plan()),
                    End::Exhausted => Finding::Impossible(joint_plan(), short.collect()),
                    End::GaveUp => Finding::Nothing,
                }
            }
        })
    }
}
