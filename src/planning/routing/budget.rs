//! The accounts of routing: what it has cost in expansions, and the heuristic weight that keeps that in bounds.

use serde::{Deserialize, Serialize};

use crate::planning::tuning::{
    COST_MEMORY, FIRST_FIELD_PRICE, FIRST_SEARCH_DIVISOR, LEAST_HEURISTIC_WEIGHT, LONE_SEARCH_WORK,
    MAX_EXTRA_WEIGHT, MAX_WEIGHT_FALL, MAX_WEIGHT_RISE, SEARCH_GRACE, SEARCH_WORK_PER_STEP, WEIGHT_VOTES,
};

/// The expansions that one route and one field are expected to take.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Prices {
    pub search: RunningMean,
    pub field: RunningMean,
}

impl Prices {
    /// Readies the prices for a new batch. Until some are known, it guesses them from the size of the map.
    pub fn renew(&mut self, open_vertices: usize) {
        if self.search.count == 0 && open_vertices > 0 {
            let search = open_vertices as u64 / FIRST_SEARCH_DIVISOR;
            self.search.note(search);
            self.field.note(search.min(FIRST_FIELD_PRICE));
        }
        self.search.fade();
        self.field.fade();
    }
}

/// All the jobs of a batch count alike. They are sorted by kind, so the last few say little about the next batch.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RunningMean {
    sum: u64,
    count: u64,
}

impl RunningMean {
    pub fn mean(&self) -> u64 {
        self.sum / self.count.max(1)
    }

    pub fn note(&mut self, value: u64) {
        (self.sum, self.count) = (self.sum + value, self.count + 1);
    }

    fn fade(&mut self) {
        if self.count > COST_MEMORY {
            *self = Self { sum: self.mean() * COST_MEMORY, count: COST_MEMORY };
        }
    }
}

/// What searches multiply their estimates by. More trades good routes for quick ones.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HeuristicWeight {
    extra: u32,
    /// The sum of the changes that the last batch's searches asked for, and how many asked.
    vote_sum: i64,
    votes: i64,
}

impl HeuristicWeight {
    /// In parts of [`WEIGHT_ONE`](crate::planning::tuning::WEIGHT_ONE).
    pub fn get(&self) -> u32 {
        LEAST_HEURISTIC_WEIGHT + self.extra
    }

    /// Asks for more weight if a route of so many steps took more work than it is allowed, and else for less.
    pub fn vote(&mut self, work: u64, steps: usize, agents: usize, route_effort: u32) {
        let usual =
            ((steps as u64 + SEARCH_GRACE) * SEARCH_WORK_PER_STEP).max(LONE_SEARCH_WORK / agents as u64);
        let allowed = usual * u64::from(route_effort.max(100)) / 100;
        let share = (MAX_WEIGHT_FALL * work + allowed / 2) / allowed;
        self.vote_sum += share.min(MAX_WEIGHT_FALL + MAX_WEIGHT_RISE) as i64 - MAX_WEIGHT_FALL as i64;
        self.votes += 1;
    }

    /// Sets the weight for a new batch. The last batch's searches all had one weight, so their sum would overshoot.
    pub fn steer(&mut self) {
        let change = self.vote_sum * WEIGHT_VOTES / self.votes.max(WEIGHT_VOTES);
        let extra = (i64::from(self.extra) + change).clamp(0, MAX_EXTRA_WEIGHT.into()) as u32;
        *self = Self { extra, ..Self::default() };
    }
}
