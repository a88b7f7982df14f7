//! The plans of a world whose agents all keep the classic rules.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Agent, Board};
use crate::planning::motion::{GridIndex, Slot, Step, Tick, Vertex};
use crate::planning::prefetch::{BATCH, prefetch};
use crate::planning::reservation_table::StepTable;

/// A step is known by the tick at which it ends.
#[derive(Default)]
pub struct Classic {
    pub table: StepTable,
    /// Agents whose plans end early, with the first step that they lack. There are none between rounds.
    pub truncated: BinaryHeap<Reverse<(Tick, Slot)>>,
}

impl Classic {
    pub fn new(grid_index: GridIndex, depth: u32) -> Self {
        Self { table: StepTable::new(grid_index, depth), ..Self::default() }
    }

    #[inline]
    pub fn vertex(&self, agent: Slot, tick: Tick) -> Vertex {
        self.table.step(agent, tick).to()
    }

    /// Visits the other agents whose steps at `tick` meet this one, or swap with it.
    pub fn rivals(&self, agent: Slot, step: Step, tick: Tick, visit: impl FnMut(Slot)) {
        let other = |vertex| self.table.holder(vertex, tick).filter(|&other| other != agent);
        let swaps = |&other: &Slot| self.table.step(other, tick) == Step::new(step.to(), step.from());
        [other(step.to()), other(step.from()).filter(swaps)].into_iter().flatten().for_each(visit);
    }

    #[inline]
    pub fn has_rivals(&self, agent: Slot, step: Step, tick: Tick) -> bool {
        let other = |tick| self.table.holder(step.to(), tick).filter(|&other| other != agent);
        other(tick).is_some()
            || other(tick - 1).is_some_and(|ahead| self.table.holder(step.from(), tick) == Some(ahead))
    }

    pub(super) fn truncate(&mut self, agent: Slot, first: Tick, horizon: Tick) {
        (first..=horizon).for_each(|tick| self.table.erase(agent, tick));
        self.truncated.push(Reverse((first, agent)));
    }

    /// Writes an agent's rest on `vertex` into the whole ring.
    fn lay_to_sleep(&self, agent: Slot, vertex: Vertex) {
        (0..self.table.ring()).for_each(|tick| self.table.replace(agent, tick, Step::rest(vertex)));
    }
}

impl Board {
    /// Whether an obstacle has `vertex` at `tick`.
    #[inline]
    pub fn is_barred(&self, vertex: Vertex, tick: Tick) -> bool {
        !self.timetable.is_empty() && self.timetable.takes(vertex, tick + self.lag..tick + self.lag + 1)
    }

    /// Replaces the step table by one for plans of `depth` steps, in which `step` gives each agent's.
    pub fn rebuild_steps(&mut self, depth: u32, step: impl Fn(Slot, Tick) -> Step) {
        self.classic.table.reset(self.rules.grid_index, depth);
        self.classic.table.reserve_slots(self.agents.len());
        for (slot, agent) in (0..).zip(&self.agents) {
            match agent {
                Agent { present: false, .. } => {}
                Agent { asleep: true, .. } => self.classic.lay_to_sleep(slot, step(slot, self.now).to()),
                _ => (self.now..=self.horizon)
                    .for_each(|tick| self.classic.table.write(slot, tick, step(slot, tick))),
            }
        }
    }

    /// Notes who moved, and lays to sleep those who may.
    pub(super) fn settle_classic(&mut self) {
        let Self { awake, agents, classic, now, horizon, .. } = self;
        for (index, &slot) in awake.iter().enumerate() {
            if let Some(&later) = awake.get(index + BATCH) {
                classic.table.prefetch_steps(later);
                prefetch(&agents[later as usize].moved_at);
                prefetch(&agents[later as usize].asleep);
            }
            let (step, agent) = (classic.table.step(slot, *now), &mut agents[slot as usize]);
            if step.moves() {
                agent.moved_at = *now;
            } else if (*now..=*horizon).rev().all(|tick| classic.table.step(slot, tick) == step)
                && agent.may_sleep(step.to(), *now)
            {
                classic.lay_to_sleep(slot, step.to());
                agent.asleep = true;
            }
        }
        awake.retain(|&slot| !agents[slot as usize].asleep);
        classic.table.free_unused_pages(agents.len());
    }
}
