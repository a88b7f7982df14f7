//! The accounts of routing.

use serde::{Deserialize, Serialize};

use super::Need;
use crate::planning::messages::Options;
use crate::planning::tuning::{HASTE_VOTES, LEAST_WEIGHT, MOST_HASTE, SEARCH_GRACE, SEARCH_WORK_PER_STEP};

/// What routing has cost, in expansions, and what may still be spent.
#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// Running means, for one route and for one field.
    pub search_work: u64,
    pub field_work: u64,
    /// Saved up for routing agents again as the traffic changes.
    pub spare: u64,
    /// The next agent to consider for that.
    pub rotation: usize,
    /// How many steps of a route the fields cover less than they would without a memory cap.
    pub shortfall: usize,
    /// What is added to the weight of the searches' estimates, which trades good routes for quick ones.
    haste: u32,
    /// The changes to the haste that the last batch's searches asked for: their sum, and how many there were.
    votes: (i64, i64),
}

impl Ledger {
    pub fn price(&self, need: Need) -> u64 {
        1 + self.field_work + if need > Need::Field { self.search_work } else { 0 }
    }

    /// What searches multiply their estimates by, in 1024ths.
    pub fn weight(&self) -> u32 {
        LEAST_WEIGHT + self.haste
    }

    /// Has the haste steered so that searches take about the work that routes of their length are allowed.
    pub fn pace(&mut self, work: u64, steps: usize, options: &Options) {
        let allowed =
            (steps as u64 + SEARCH_GRACE) * SEARCH_WORK_PER_STEP * u64::from(options.route_effort.max(100))
                / 100;
        // Up by 8 at most, or down by 4, and level when the work is just what is allowed.
        let change = ((4 * work + allowed / 2) / allowed).min(12) as i64 - 4;
        self.votes = (self.votes.0 + change, self.votes.1 + 1);
    }

    /// Sets the haste for a new batch. The last one's searches all had one haste, so together they would overshoot.
    pub fn steer(&mut self) {
        let (sum, count) = std::mem::take(&mut self.votes);
        let change = sum * HASTE_VOTES / count.max(HASTE_VOTES);
        self.haste = (i64::from(self.haste) + change).clamp(0, MOST_HASTE.into()) as u32;
    }

    pub fn record(mean: &mut u64, work: u64) {
        *mean = if *mean == 0 { work } else { (*mean * 15 + work) / 16 };
    }
}
