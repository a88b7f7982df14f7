//! Every agent goes to one goal and stays.

use super::lower_bound::lower_bound;
use super::stage::{Director, Stage};
use crate::scenario::{Problem, Score};
use crate::{Error, Goal, NodeId, Simulation};

pub(super) struct OneShot<'a> {
    problem: &'a Problem,
    goals: &'a [NodeId],
    /// The tick since which each agent is on its goal.
    since: Vec<Option<u64>>,
    arrived: usize,
    all_at_rest: bool,
}

pub(super) fn start<'a>(
    problem: &'a Problem,
    goals: &'a [NodeId],
    stage: &mut Stage,
) -> Result<OneShot<'a>, Error> {
    let simulation = &mut stage.simulation;
    for (&start, &goal) in problem.starts.iter().zip(goals) {
        let agent = simulation.add_agent(start)?;
        simulation.set_goal(agent, Goal::Cell(goal))?;
    }
    simulation.prepare()?;
    let since = vec![None; simulation.agent_count()];
    let mut director = OneShot { problem, goals, since, arrived: 0, all_at_rest: false };
    director.watch(simulation);
    Ok(director)
}

impl Director for OneShot<'_> {
    fn watch(&mut self, simulation: &Simulation) {
        (self.arrived, self.all_at_rest) = (0, true);
        for ((agent, &goal), since) in simulation.agents().zip(self.goals).zip(&mut self.since) {
            if agent.position() == goal {
                since.get_or_insert(simulation.now());
                self.arrived += 1;
            } else {
                *since = None;
                // A status is that of the last tick, so it says nothing before the first.
                self.all_at_rest = self.all_at_rest && simulation.now() > 0 && agent.status().is_at_rest();
            }
        }
    }

    fn is_over(&self, _: &Simulation) -> bool {
        self.all_at_rest
    }

    fn reached(&self) -> u64 {
        self.arrived as u64
    }

    fn arrivals_due(&self) -> Option<u64> {
        Some(self.since.len() as u64)
    }

    fn score(&self, _: u64) -> Score {
        Score::one_shot(self.since.iter().copied())
    }

    fn lower_bound(&self, threads: usize) -> Option<u64> {
        lower_bound(&self.problem.grid, &self.problem.starts, self.goals, threads)
    }
}
