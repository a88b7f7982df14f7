//! The reservation table under the classic rules: each agent's step, and each vertex's holder, at every tick.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::pages::Pages;
use crate::planning::motion::{GridIndex, PAGE_VERTICES, Slot, Step, Tick, Vertex};
use crate::planning::plan::StepRings;
use crate::planning::prefetch::{prefetch_all, prefetch_index};

/// Both halves are rings over time, with one vertex's or one agent's ticks side by side.
///
/// Entries are atomic so that jobs can write through a shared reference. Jobs that run at the same time keep to
/// separate zones of the map, so no order among them matters.
#[derive(Default)]
pub struct StepTable {
    ring_bits: u32,
    /// A holder's slot plus 1, or 0.
    holders: Pages<AtomicU32>,
    steps: Vec<AtomicU64>,
}

impl StepTable {
    /// A table for plans of `depth` steps after the present one.
    pub fn new(grid_index: GridIndex, depth: u32) -> Self {
        Self {
            ring_bits: (depth + 1).next_power_of_two().trailing_zeros(),
            holders: Pages::new(grid_index),
            steps: Vec::new(),
        }
    }

    /// Becomes a new table. It keeps its pages if they suit.
    pub fn reset(&mut self, grid_index: GridIndex, depth: u32) {
        if self.steps.is_empty() || self.ring() != Tick::from(depth + 1).next_power_of_two() {
            return *self = Self::new(grid_index, depth);
        }
        for agent in 0..(self.steps.len() >> self.ring_bits) as Slot {
            (0..self.ring()).for_each(|tick| self.erase(agent, tick));
        }
        self.steps.clear();
    }

    /// How many ticks the rings span.
    #[inline]
    pub fn ring(&self) -> Tick {
        1 << self.ring_bits
    }

    pub fn reserve_slots(&mut self, agents: usize) {
        let length = self.steps.len().max(agents << self.ring_bits);
        self.steps.resize_with(length, || AtomicU64::new(Step::NONE.0));
    }

    #[inline]
    fn index(&self, row: u32, tick: Tick) -> usize {
        (row as usize) << self.ring_bits | (tick & (self.ring() - 1)) as usize
    }

    #[inline]
    pub fn step(&self, agent: Slot, tick: Tick) -> Step {
        Step(self.steps[self.index(agent, tick)].load(Relaxed))
    }

    #[inline]
    fn entry(&self, vertex: Vertex, tick: Tick) -> Option<&AtomicU32> {
        let page = self.holders.get(vertex)?;
        Some(&page[self.index(vertex % PAGE_VERTICES as u32, tick)])
    }

    #[inline]
    pub fn holder(&self, vertex: Vertex, tick: Tick) -> Option<Slot> {
        self.entry(vertex, tick)?.load(Relaxed).checked_sub(1)
    }

    /// Whether a step would neither share a vertex nor swap, for an agent that has no step at `tick`.
    #[inline(always)]
    pub fn is_free(&self, from: Vertex, to: Vertex, tick: Tick) -> bool {
        let Some(page) = self.holders.get(to) else { return true };
        let held = |tick| page[self.index(to % PAGE_VERTICES as u32, tick)].load(Relaxed);
        let (ahead, behind) = (held(tick - 1), self.entry(from, tick).map_or(0, |entry| entry.load(Relaxed)));
        (held(tick) == 0) & ((ahead == 0) | (ahead != behind))
    }

    /// Gives an agent that has no step at `tick` this one, and its vertex, whoever held that.
    #[inline(always)]
    pub fn write(&self, agent: Slot, tick: Tick, step: Step) {
        self.steps[self.index(agent, tick)].store(step.0, Relaxed);
        let page = self.holders.get_or_insert_with(step.to(), || self.empty_page());
        page[self.index(step.to() % PAGE_VERTICES as u32, tick)].store(agent + 1, Relaxed);
    }

    /// Takes away an agent's step at `tick`, and frees its vertex if it still holds that.
    #[inline(always)]
    pub fn erase(&self, agent: Slot, tick: Tick) {
        let step = self.step(agent, tick);
        if step == Step::NONE {
            return;
        }
        self.steps[self.index(agent, tick)].store(Step::NONE.0, Relaxed);
        if let Some(entry) = self.entry(step.to(), tick).filter(|entry| entry.load(Relaxed) == agent + 1) {
            entry.store(0, Relaxed);
        }
    }

    #[inline]
    pub fn replace(&self, agent: Slot, tick: Tick, step: Step) {
        self.erase(agent, tick);
        self.write(agent, tick, step);
    }

    #[inline(always)]
    pub fn prefetch_steps(&self, agent: Slot) {
        prefetch_all(&self.steps[self.index(agent, 0)..][..self.ring() as usize]);
    }

    #[inline(always)]
    pub fn prefetch_holders(&self, vertex: Vertex) {
        if let Some(page) = self.holders.get(vertex) {
            prefetch_all(&page[self.index(vertex % PAGE_VERTICES as u32, 0)..][..self.ring() as usize]);
        }
    }

    /// Asks for what it takes to give these agents a rest at `tick`, in place of the steps that they had a ring ago.
    pub fn prefetch_rests(&self, agents: &[Slot], tick: Tick) {
        agents.iter().for_each(|&agent| self.prefetch_steps(agent));
        for step in agents.iter().flat_map(|&agent| [self.step(agent, tick), self.step(agent, tick - 1)]) {
            if step != Step::NONE
                && let Some(page) = self.holders.get(step.to())
            {
                prefetch_index(page, self.index(step.to() % PAGE_VERTICES as u32, tick));
            }
        }
    }

    /// Copies every agent's steps into `steps`, whose memory is used again.
    pub fn to_rings(&self, mut steps: Vec<Step>) -> StepRings {
        steps.clear();
        steps.extend(self.steps.iter().map(|step| Step(step.load(Relaxed))));
        StepRings { ring: self.ring(), steps }
    }

    fn empty_page(&self) -> Box<[AtomicU32]> {
        (0..PAGE_VERTICES << self.ring_bits).map(|_| AtomicU32::new(0)).collect()
    }

    pub fn free_unused_pages(&mut self, agents: usize) {
        self.holders.free_unused(agents, |entry| *entry.get_mut() == 0);
    }

    pub fn memory(&self) -> usize {
        self.holders.memory(PAGE_VERTICES << self.ring_bits) + size_of_val(&self.steps[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::fixture;

    fn table() -> StepTable {
        let mut table = StepTable::new(fixture::graph(&["...."]).grid_index, 3);
        table.reserve_slots(2);
        table.write(0, 4, Step::rest(1));
        table.write(0, 5, Step::new(1, 2));
        table
    }

    #[test]
    fn a_step_may_follow_another_but_neither_meet_it_nor_swap_with_it() {
        assert_eq!(
            [(0, 1), (3, 2), (2, 1)].map(|(from, to)| table().is_free(from, to, 5)),
            [true, false, false]
        );
    }

    #[test]
    fn erasing_a_step_leaves_a_vertex_that_another_has_taken_over() {
        let table = table();
        table.write(1, 5, Step::new(3, 2));
        [4, 5].into_iter().for_each(|tick| table.erase(0, tick));
        assert_eq!((table.holder(1, 4), table.holder(2, 5), table.step(0, 5)), (None, Some(1), Step::NONE));
    }
}
