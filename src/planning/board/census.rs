//! Who is there now: it decides which table is used, and how many ticks count as one step.

use std::collections::BTreeMap;

use super::Agent;
use crate::planning::motion::{Rules, Tick};
use crate::planning::tuning::{MAX_PACE, WINDOW_STRETCH};

/// One step a tick, in the fixed point in which rates are summed.
const FULL_RATE: u64 = 1 << 32;

#[derive(Default)]
pub struct Census {
    /// The agents that don't keep the classic rules.
    timed: usize,
    /// The agents of other teams than 0.
    teamed: usize,
    turning: usize,
    pinned: usize,
    /// Of the agents that can move: how many have each pace, how many there are, and their steps a tick in all.
    paces: BTreeMap<u32, u64>,
    mobile: u64,
    rate: u64,
}

impl Census {
    pub fn add(&mut self, rules: &Rules, agent: &Agent) {
        self.pinned += usize::from(agent.is_pinned());
        self.teamed += usize::from(agent.team != 0);
        self.turning += usize::from(rules.mover(agent.mover).turns());
        self.timed += usize::from(!rules.is_classic(rules.mover(agent.mover)));
        if !agent.is_pinned() {
            *self.paces.entry(agent.pace).or_default() += 1;
            (self.mobile, self.rate) = (self.mobile + 1, self.rate + FULL_RATE / u64::from(agent.pace));
        }
    }

    pub fn remove(&mut self, rules: &Rules, agent: &Agent) {
        self.pinned -= usize::from(agent.is_pinned());
        self.teamed -= usize::from(agent.team != 0);
        self.turning -= usize::from(rules.mover(agent.mover).turns());
        self.timed -= usize::from(!rules.is_classic(rules.mover(agent.mover)));
        if !agent.is_pinned() {
            let count = self.paces.entry(agent.pace).or_default();
            *count -= 1;
            if *count == 0 {
                self.paces.remove(&agent.pace);
            }
            (self.mobile, self.rate) = (self.mobile - 1, self.rate - FULL_RATE / u64::from(agent.pace));
        }
    }

    pub fn has_teams(&self) -> bool {
        self.teamed > 0
    }

    pub fn has_pinned(&self) -> bool {
        self.pinned > 0
    }

    /// How many agents turn before they move.
    pub fn turning(&self) -> usize {
        self.turning
    }

    pub fn all_are_classic(&self) -> bool {
        self.timed == 0
    }

    /// The fewest ticks that an agent that can move takes for a step.
    pub fn fastest_pace(&self) -> Tick {
        self.paces.first_key_value().map_or(1, |(&pace, _)| pace.into())
    }

    /// The most ticks that an agent that can move takes for a step.
    pub fn slowest_pace(&self) -> Tick {
        self.paces.last_key_value().map_or(1, |(&pace, _)| pace.into())
    }

    /// The ticks in which the agents make one move each, on average. It is held down for the sake of the fastest.
    pub fn pace(&self) -> Tick {
        let Some((&fastest, _)) = self.paces.first_key_value() else { return 1 };
        let mean = (self.mobile * FULL_RATE + self.rate / 2) / self.rate;
        mean.min(WINDOW_STRETCH * Tick::from(fastest)).clamp(1, MAX_PACE)
    }
}
