//! Who yields to whom. PIBT reads a priority as a rank, and a group reads it as a weight.

use serde::{Deserialize, Serialize};

use super::mix::mix;
use super::motion::Tick;
use super::target::Purpose;
use super::tuning::{
    BASE_WEIGHT, CLASS_FACTOR, COLUMN_BONUS, GOAL_FACTOR, MAX_CLASS_FACTOR, MAX_SENIORITY_BONUS,
    MAX_STARVATION_BONUS, PASSING_BONUS, RIGHT_OF_WAY_BONUS, SENIORITY_SPAN, STARVED_AFTER,
};

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Priority {
    /// What the host set.
    pub level: u8,
    /// Its goal goes along with another agent, so it loses little by stepping aside, and mustn't hold that one up.
    pub follows: bool,
    /// The tick from which the agent counts as waiting for its goal. The earlier, the more senior it is.
    pub waiting_since: Tick,
    /// The steps of its first route to its goal. Of two equally senior agents, the one with more goes first.
    pub trip: u16,
    /// Its errand is in a dead end, where it has to wait for its turn.
    pub docks: bool,
    /// Until this tick it is leaving a dead end or getting into a stream, and goes before the rest of its class.
    pub right_of_way_until: Tick,
    /// Until this tick it is going through a passage, or clearing its far end. It goes before those who queue.
    pub passing_until: Tick,
    /// Until this tick it lets others through a corridor, and goes after the rest of its class.
    pub yields_until: Tick,
    /// The steps that it has gone without progress, once they are enough to count as a stall.
    pub stalled_for: u16,
}

/// Where two agents meet, the lower class yields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class(u16);

impl Class {
    /// An agent with nowhere to go is lowest, whatever its level.
    const IDLE: Self = Self(0);

    /// Each level has two classes: its followers, and above them its other agents.
    fn level(self) -> u16 {
        self.0.saturating_sub(1) / 2
    }

    /// What this class's time counts for in a group, where that of the next `lower` class counts for `below`.
    pub fn factor_above(self, lower: Self, below: u32) -> u32 {
        let factor = if self.level() == lower.level() { GOAL_FACTOR } else { CLASS_FACTOR };
        (below * factor).min(MAX_CLASS_FACTOR)
    }
}

impl Priority {
    pub fn class(&self, purpose: Purpose) -> Class {
        let yields = self.follows && !self.is_stalled();
        if purpose == Purpose::Home {
            Class::IDLE
        } else {
            Class(2 * u16::from(self.level) + 2 - u16::from(yields))
        }
    }

    /// PIBT's order at `tick`, highest first: by class, then agents with the right of way, then those in a passage, and
    /// by seniority.
    #[inline]
    pub fn rank(&self, purpose: Purpose, tick: Tick) -> u64 {
        let longest = Tick::from(u32::MAX);
        let waited = tick.saturating_sub(self.waiting_since).min(longest / 2);
        let seniority = if tick < self.yields_until {
            0
        } else if tick < self.right_of_way_until {
            longest
        } else if tick < self.passing_until {
            longest / 2 + waited
        } else {
            waited
        };
        u64::from(self.class(purpose).0) << 48 | seniority << 16 | u64::from(self.trip)
    }

    /// What the agent's time counts for within its class, if it has waited `seniority` steps longer than the most
    /// junior of its group.
    pub fn weight(&self, purpose: Purpose, now: Tick, seniority: Tick, is_classic: bool) -> u64 {
        let seniority = (seniority / SENIORITY_SPAN).min(MAX_SENIORITY_BONUS);
        let urgency = if now < self.right_of_way_until {
            RIGHT_OF_WAY_BONUS
        } else if purpose == Purpose::Visit {
            u64::from(self.stalled_for.saturating_sub(STARVED_AFTER)).min(MAX_STARVATION_BONUS)
        } else {
            0
        };
        let passing = if is_classic { COLUMN_BONUS } else { PASSING_BONUS };
        BASE_WEIGHT + seniority + urgency + if now < self.passing_until { passing } else { 0 }
    }

    /// Moves the agent's seniority at random, by up to `reach` ticks either way.
    pub fn shuffle(&mut self, now: Tick, reach: Tick, salt: u64) {
        let latest = now.min(self.waiting_since + reach);
        self.waiting_since = latest - mix(now, salt) % (latest.min(2 * reach) + 1);
    }

    pub fn is_stalled(&self) -> bool {
        self.stalled_for > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_go_by_class_then_right_of_way_then_seniority() {
        let junior = Priority { waiting_since: 90, ..Priority::default() };
        let best_first = [
            (Priority { level: 1, ..junior }, Purpose::Stay),
            (Priority { right_of_way_until: 101, ..junior }, Purpose::Visit),
            (Priority { waiting_since: 10, ..junior }, Purpose::Stay),
            (Priority { trip: 5, ..junior }, Purpose::Stay),
            (junior, Purpose::Stay),
            (Priority { follows: true, waiting_since: 0, ..junior }, Purpose::Stay),
            (Priority { level: 255, waiting_since: 0, ..junior }, Purpose::Home),
        ];
        let ranks = best_first.map(|(priority, purpose)| priority.rank(purpose, 100));
        assert!(ranks.is_sorted_by(|one, next| one > next));
    }

    #[test]
    fn seniority_and_starvation_add_weight() {
        let weight =
            |priority: Priority| priority.weight(Purpose::Visit, 100, 100 - priority.waiting_since, true);
        let junior = Priority { waiting_since: 100, ..Priority::default() };
        assert_eq!(weight(junior), BASE_WEIGHT);
        assert_eq!(weight(Priority { waiting_since: 100 - SENIORITY_SPAN, ..junior }), BASE_WEIGHT + 1);
        assert_eq!(weight(Priority { stalled_for: STARVED_AFTER + 3, ..junior }), BASE_WEIGHT + 3);
    }
}
