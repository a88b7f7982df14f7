//! The board's part of a snapshot or a checkpoint.

use serde::{Deserialize, Serialize};

use super::timed::Turn;
use super::{Agent, Board, Census, Classic, Timed};
use crate::limits::MAX_AGENTS;
use crate::planning::joint_plan::JointPlans;
use crate::planning::motion::{Rules, Slot, Step, Tick, Timetable};
use crate::planning::plan::{ActionLists, Moves, Revision};
use crate::planning::tuning::MAX_AGENT_PACE;

#[derive(Serialize, Deserialize)]
pub struct SavedBoard {
    /// Without their fields.
    pub agents: Vec<Agent>,
    awake: Vec<Slot>,
    timetable: Timetable,
    lag: Tick,
    plans: Revision,
    joint_plans: JointPlans,
    /// Each agent's speed and turn, unless the plans are classic.
    timing: Vec<(Option<f64>, Turn)>,
}

impl Board {
    pub fn save(&self) -> SavedBoard {
        let moves = if self.is_classic {
            Moves::Steps(self.classic.table.to_rings(Vec::new()))
        } else {
            let mut lists = ActionLists::default();
            (0..self.agents.len() as Slot).for_each(|agent| lists.push(agent, &self.timed.table.plan(agent)));
            Moves::Actions(lists)
        };
        SavedBoard {
            agents: self.agents.clone(),
            awake: self.awake.clone(),
            timetable: self.timetable.clone(),
            lag: self.lag,
            plans: Revision { start: self.now, end: self.horizon, moves },
            joint_plans: self.joint_plans.clone(),
            timing: self.timed.speeds.iter().copied().zip(self.timed.turns.iter().copied()).collect(),
        }
    }

    /// `None` if the table can't be built from what was read.
    pub fn restore(rules: Rules, saved: SavedBoard) -> Option<Self> {
        saved.fits(&rules).then_some(())?;
        let mut board = Self::new(rules.clone(), 0);
        board.load(rules, &saved);
        Some(board)
    }

    /// Becomes what was saved on the same map and under the same radius. It keeps its table if it can, and changes
    /// only the moves that differ.
    pub fn load(&mut self, rules: Rules, saved: &SavedBoard) {
        let SavedBoard { agents, awake, timetable, lag, plans, joint_plans, timing } = saved;
        let stays = (!self.is_classic).then(|| {
            for (slot, old) in (0..).zip(&self.agents).filter(|(_, old)| old.present) {
                if !agents.get(slot as usize).is_some_and(|new| new.present && new.mover == old.mover) {
                    self.timed.table.remove(&self.rules, slot, self.mover(slot));
                }
            }
            self.timed.table.keep_slots(agents.len());
            std::mem::take(&mut self.timed).table
        });
        (self.rules, self.agents, self.awake) = (rules, agents.clone(), awake.clone());
        (self.timetable, self.lag, self.now, self.horizon) =
            (timetable.clone(), *lag, plans.start, plans.end);
        self.joint_plans = joint_plans.clone();
        self.census = Census::default();
        agents.iter().filter(|agent| agent.present).for_each(|agent| self.census.add(&self.rules, agent));
        (self.pace, self.is_classic) = (self.census.pace(), matches!(plans.moves, Moves::Steps(_)));
        match &plans.moves {
            Moves::Steps(rings) => {
                self.rebuild_steps(rings.ring as u32 - 1, |agent, tick| rings.step(agent, tick));
            }
            Moves::Actions(plans) => {
                self.classic = Classic::default();
                self.timed = stays.map_or_else(
                    || Timed::new(self.rules.grid_index),
                    |table| Timed { table, ..Timed::default() },
                );
                self.timed.reserve_slots(agents.len());
                for (agent, &(speed, turn)) in (0..).zip(timing) {
                    self.timed.speeds[agent] = speed;
                    self.timed.commit(agent, turn.tick, turn.commitment);
                }
                for (agent, plan) in plans.iter().filter(|(_, plan)| !plan.is_empty()) {
                    self.timed.table.replace(&self.rules, agent, self.mover(agent), plan);
                }
            }
        }
    }
}

impl SavedBoard {
    fn fits(&self, rules: &Rules) -> bool {
        let (Revision { start, end, moves }, slots) = (&self.plans, self.agents.len());
        let is_possible = |agent: &Agent| {
            usize::from(agent.mover) < rules.movers.len() && (1..=MAX_AGENT_PACE).contains(&agent.pace)
        };
        let has_plans = || match moves {
            Moves::Steps(rings) => {
                let is_planned = |slot| (*start..=*end).all(|tick| rings.step(slot, tick) != Step::NONE);
                slots as u64 * rings.ring <= rings.steps.len() as u64
                    && (0..).zip(&self.agents).all(|(slot, agent)| !agent.present || is_planned(slot))
            }
            Moves::Actions(plans) => {
                (plans.iter().count(), self.timing.len()) == (slots, slots)
                    && (0..).zip(&self.agents).zip(plans.iter()).all(|((slot, agent), (owner, plan))| {
                        let is_possible = |action| rules.is_move(rules.mover(agent.mover), action);
                        slot == owner && agent.present != plan.is_empty() && plan.iter().all(is_possible)
                    })
            }
        };
        slots <= MAX_AGENTS
            && self.agents.iter().all(|agent| !agent.present || is_possible(agent))
            && self.plans.fits(rules.grid_index, slots)
            && has_plans()
    }
}
