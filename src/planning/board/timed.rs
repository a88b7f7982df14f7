//! The plans of a world whose moves take time, and the events by which they grow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::{Agent, Board};
use crate::planning::graph::NavGraph;
use crate::planning::joint_plan::Line;
use crate::planning::motion::{Action, GridIndex, Mover, Rules, Slot, Tick};
use crate::planning::per_agent::PerAgent;
use crate::planning::plan::{ActionLists, LAST_TICK};
use crate::planning::prefetch::BATCH;
use crate::planning::reservation_table::{FOR_EVER, IntervalTable, Traveller};

/// Room for the plan of an agent that is somewhat faster than the crowd, at the default depth.
const USUAL_ACTIONS: usize = 18;

/// Why an agent does what it does until its next turn. It can be pushed only by one who outranks that reason.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Commitment {
    /// It is content, and anyone may push it.
    #[default]
    None,
    /// It moves or waits for the sake of this agent, which may be itself.
    For(Slot),
    JointPlan,
}

/// When an agent next chooses a move.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Turn {
    /// [`FOR_EVER`] while it is asleep.
    pub tick: Tick,
    pub commitment: Commitment,
}

impl Default for Turn {
    fn default() -> Self {
        Self { tick: FOR_EVER, commitment: Commitment::None }
    }
}

/// Agents by tick, earliest first.
pub type Events = BinaryHeap<Reverse<(Tick, Slot)>>;

#[derive(Default)]
pub struct Timed {
    pub table: IntervalTable,
    pub speeds: PerAgent<Option<f64>>,
    pub turns: PerAgent<Turn>,
    /// An entry is stale unless its agent's turn is still at that tick.
    pub queue: Events,
    /// The moves that may have become impossible, each with the tick at which it begins. None outlasts a round.
    pub doubtful: Events,
    /// In this round, no agent whose plan is repaired begins to move or turn before this tick.
    pub thaw: Tick,
    /// In this round: the plans that were truncated and not yet repaired, those that changed, and the agents
    /// that were content at their turns.
    pub truncated: Vec<Slot>,
    pub revised: Vec<Slot>,
    pub drowsy: Vec<Slot>,
}

impl Timed {
    pub fn new(grid_index: GridIndex) -> Self {
        Self { table: IntervalTable::new(grid_index), ..Self::default() }
    }

    pub fn reserve_slots(&mut self, slots: usize) {
        self.table.reserve_slots(slots);
        self.speeds.grow(slots);
        self.turns.grow(slots);
    }

    /// Gives an agent that anyone may push its next turn at `tick`.
    pub fn schedule(&mut self, agent: Slot, tick: Tick) {
        self.commit(agent, tick, Commitment::None);
    }

    pub fn commit(&mut self, agent: Slot, tick: Tick, commitment: Commitment) {
        if std::mem::replace(&mut self.turns[agent], Turn { tick, commitment }).tick != tick
            && tick != FOR_EVER
        {
            self.queue.push(Reverse((tick, agent)));
        }
    }

    /// Gives an agent no more turns.
    pub fn rest(&mut self, agent: Slot) {
        self.turns[agent] = Turn::default();
    }

    /// Drops an agent's moves from `tick` on, and gives it a turn as soon as it is free then.
    pub(super) fn cut_off(&mut self, rules: &Rules, agent: Slot, state: &Agent, tick: Tick) {
        let (index, last) = self.table.begun_by(agent, tick);
        self.table.truncate(rules, agent, rules.mover(state.mover), index + 1);
        let free = tick.max(last.end);
        self.schedule(agent, free.min(self.turns[agent].tick.max(last.end)));
        self.revised.push(agent);
    }

    pub(super) fn truncate(&mut self, rules: &Rules, agent: Slot, state: &Agent, tick: Tick, now: Tick) {
        self.cut_off(rules, agent, state, tick);
        self.doubt_those_behind(rules, agent, rules.mover(state.mover), self.table.last(agent), now);
        self.truncated.push(agent);
    }

    /// Has the moves checked by which others would meet one of an agent's moves, or come to where that ends.
    pub fn doubt_those_behind(&mut self, rules: &Rules, agent: Slot, mover: &Mover, last: Action, now: Tick) {
        let mut doubt = |vertex| {
            self.table.read(vertex, |stays| {
                let since = now.max(last.begin);
                for stay in stays.iter().filter(|stay| stay.agent != agent && stay.entry.begin >= since) {
                    self.doubtful.push(Reverse((stay.entry.begin, stay.agent)));
                }
            });
        };
        rules.held(mover, &last, now, &mut doubt);
        rules.crossing(mover, &last).filter(|_| last.end > now).into_iter().flatten().for_each(doubt);
    }

    pub(super) fn take_revised(&mut self, rules: &Rules, agents: &[Agent], now: Tick) -> ActionLists {
        self.revised.sort_unstable();
        self.revised.dedup();
        let (mut lists, mut with_turns) =
            (ActionLists::with_capacity(self.revised.len(), USUAL_ACTIONS), Vec::<Action>::new());
        for batch in self.revised.chunks(BATCH) {
            self.table.prefetch_pasts(batch);
            for &slot in batch {
                let agent = &agents[slot as usize];
                if agent.present {
                    self.table.forget_past(rules, slot, rules.mover(agent.mover), now);
                }
                with_turns.clear();
                for &action in self.table.plan(slot).iter() {
                    if let Some(&last) = with_turns.last().filter(|last| last.facing != action.facing) {
                        with_turns.extend(rules.mover(agent.mover).turns_between(&last, action));
                    }
                    with_turns.push(action);
                }
                lists.push(slot, &with_turns);
            }
        }
        self.revised.clear();
        lists
    }

    pub(super) fn memory(&self, actions: usize) -> usize {
        self.table.memory(actions) + self.turns.memory() + self.speeds.memory()
    }
}

impl Board {
    #[inline]
    pub fn traveller<'a>(&'a self, graph: &'a NavGraph, agent: Slot) -> Traveller<'a> {
        let Self { rules, timetable, lag, timed, .. } = self;
        let (mover, speed) = (self.mover(agent), timed.speeds[agent]);
        let turns_from = self.now.max(timed.thaw).max(self.released_at(agent)).min(LAST_TICK);
        Traveller { turns_from, table: &timed.table, rules, graph, timetable, lag: *lag, agent, mover, speed }
    }

    /// Notes that an agent's plan has changed, and gives it its next turn when the plan ends, or else at `tick`.
    pub fn note_revised(&mut self, agent: Slot, tick: Tick, commitment: Commitment) {
        self.wake(agent);
        self.timed.commit(agent, tick.max(self.timed.table.last(agent).end), commitment);
        self.timed.revised.push(agent);
    }

    /// Appends the moves of a ring of agents, in which each goes to where the next one's plan ends. They all begin
    /// together, at `tick` or later, and end together. Returns whether that was possible.
    pub fn append_ring(&self, graph: &NavGraph, ring: &[Line], tick: Tick) -> bool {
        let table = &self.timed.table;
        let ready = |&(agent, _, to): &Line| {
            let last = table.last(agent);
            self.traveller(graph, agent).action(&last, to, last.end).begin
        };
        let begin = ring.iter().map(ready).fold(tick, Tick::max);
        let own = |&(agent, _, to): &Line| self.traveller(graph, agent).action(&table.last(agent), to, begin);
        let actions: Vec<Action> = ring.iter().map(own).collect();
        let end = actions.iter().map(|action| action.end).fold(begin, Tick::max);
        let members = || ring.iter().map(|line| self.traveller(graph, line.0)).zip(&actions);
        if members().any(|(traveller, action)| action.sweeps || action.end < end && traveller.speed.is_none())
        {
            return false;
        }
        members().for_each(|(traveller, action)| traveller.append(action.stretched(end)));
        let is_possible = members().all(|(traveller, action)| {
            traveller.is_possible(action.stretched(end)) && traveller.deadline(action.to, end) == FOR_EVER
        });
        if !is_possible {
            members().for_each(|(traveller, _)| traveller.pop());
        }
        is_possible
    }

    /// Lays to sleep the content agents that have no move left.
    pub(super) fn settle_timed(&mut self) {
        let mut any = false;
        while let Some(slot) = self.timed.drowsy.pop() {
            if !self.agent(slot).present || self.final_turn(slot).is_some() {
                continue;
            }
            let agent = &mut self.agents[slot as usize];
            let last = self.timed.table.last(slot);
            if !last.acts_at(self.now) && agent.may_sleep(last.to, self.now) {
                (agent.asleep, agent.moved_at, any) = (true, agent.moved_at.max(last.end), true);
                self.timed.table.forget_past(&self.rules, slot, self.rules.mover(agent.mover), self.now);
                self.timed.rest(slot);
            }
        }
        if any {
            self.awake.retain(|&slot| !self.agents[slot as usize].asleep);
        }
        self.timed.table.free_unused_pages(self.agents.len());
    }
}
