//! Checks a paths file against its problem, and recounts its score.

use std::path::Path;

use serde::Serialize;

use super::judge::{Judge, Mover, Scene, Step};
use super::{Foul, Rule};
use crate::scenario::formats::{PathsReader, cell_node};
use crate::scenario::input::counted;
use crate::scenario::problem::Goals;
use crate::scenario::{InputError, Orders, Problem, Score};
use crate::{NodeId, Profile};

/// What [`check_paths`] found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The problem's agents.
    pub agents: usize,
    /// The ticks that were found legal, not counting tick 0.
    pub ticks: u64,
    /// The score of those ticks.
    #[serde(flatten)]
    pub score: Score,
    /// The first foul, at which the check stopped.
    pub foul: Option<Foul>,
}

/// Checks a paths file (`-` is standard input) for agents of this radius, reading it a line at a time.
///
/// A line that can't be read is an error; a move that breaks a rule is a [`Foul`] in the result.
pub fn check_paths(problem: &Problem, paths: &Path, radius: f64) -> Result<Checked, InputError> {
    let mut reader = PathsReader::open(paths)?;
    let mut replay = Replay::new(problem, radius);
    let mut foul = None;
    while foul.is_none()
        && let Some(cells) = reader.next_tick()?
    {
        foul = replay.take(cells).err();
    }
    let ticks = replay.tick.saturating_sub(1);
    let score = match &problem.orders {
        Orders::Lifelong(_) => Score::lifelong(replay.goals_reached, ticks),
        Orders::OneShot(goals) => {
            let ends = replay.positions.iter().zip(goals).zip(&replay.last_moved);
            Score::one_shot(ends.map(|((position, goal), &tick)| (position == goal).then_some(tick)))
        }
    };
    Ok(Checked { agents: problem.starts.len(), ticks, score, foul })
}

struct Replay<'a> {
    problem: &'a Problem,
    judge: Judge,
    /// The tick that comes next.
    tick: u64,
    movers: Vec<Mover>,
    /// Where the last legal tick left each agent.
    positions: Vec<NodeId>,
    last_moved: Vec<u64>,
    /// Empty for a one-shot problem.
    goals: Vec<Goals<'a>>,
    goals_reached: u64,
}

impl<'a> Replay<'a> {
    fn new(problem: &'a Problem, radius: f64) -> Self {
        let (mut judge, agents) = (Judge::new(&problem.grid, radius), problem.starts.len());
        let gait = judge.gait(&Scene::new(&problem.grid, 0), &Profile::default(), 0);
        let mover =
            |(index, &start): (usize, &NodeId)| Mover { index, gait, step: Step::one_tick(start, start) };
        let goals = match &problem.orders {
            Orders::Lifelong(tasks) => (0..agents).map(|agent| tasks.goals(agent, agents)).collect(),
            Orders::OneShot(_) => Vec::new(),
        };
        let (movers, positions) =
            (problem.starts.iter().enumerate().map(mover).collect(), problem.starts.clone());
        Self {
            problem,
            judge,
            tick: 0,
            movers,
            positions,
            last_moved: vec![0; agents],
            goals,
            goals_reached: 0,
        }
    }

    fn take(&mut self, cells: &[[i64; 2]]) -> Result<(), Foul> {
        let (grid, tick) = (&self.problem.grid, self.tick);
        let scene = Scene::new(grid, tick);
        if cells.len() != self.movers.len() {
            let (found, expected) = (counted(cells.len(), "agent"), self.movers.len());
            let is_prefix = tick == 0 && (1..expected).contains(&cells.len());
            let hint = if is_prefix {
                format!("; for its first ones, give --agents {}", cells.len())
            } else {
                String::new()
            };
            return scene
                .foul(Rule::Continuity, format!("the line has {found}, and the problem {expected}{hint}"));
        }
        for &start in self.problem.starts.iter().filter(|_| tick == 0) {
            if grid.xy(start).is_none() {
                return scene.foul(Rule::ClosedCell, format!("the problem's start {start} is off the map"));
            }
        }
        self.judge.before(&scene, &self.movers)?;
        for (mover, &[x, y]) in self.movers.iter_mut().zip(cells) {
            let (agent, from) = (mover.index, mover.step.to);
            match cell_node(grid, x, y) {
                Ok(to) if tick > 0 || to == from => mover.step = Step::one_tick(from, to),
                Ok(_) => {
                    let cause =
                        format!("agent {agent} is on ({x},{y}), not on its start {}", scene.name(from));
                    return scene.foul(Rule::Continuity, cause);
                }
                Err(fault) => {
                    return scene.foul(Rule::ClosedCell, format!("agent {agent} on ({x},{y}) {fault}"));
                }
            }
        }
        self.judge.after(&scene, &self.movers)?;
        self.count();
        self.tick += 1;
        Ok(())
    }

    fn count(&mut self) {
        for mover in self.movers.iter().filter(|mover| mover.step.from != mover.step.to) {
            self.positions[mover.index] = mover.step.to;
            self.last_moved[mover.index] = self.tick;
        }
        for (goals, &position) in self.goals.iter_mut().zip(&self.positions).filter(|_| self.tick > 0) {
            if goals.current() == position {
                goals.move_on();
                self.goals_reached += 1;
            }
        }
    }
}
