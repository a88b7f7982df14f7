//! Whose turn it is to be routed, within a round's budget.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::budget::{HeuristicWeight, Prices};
use super::job::{RouteRequest, Routed, SearchLimits};
use crate::planning::graph::NavGraph;
use crate::planning::messages::Options;
use crate::planning::motion::{Slot, Tick};
use crate::planning::per_agent::PerAgent;
use crate::planning::tuning::{
    CUT_OFF_PRICE, FIELD_AHEAD, FIELD_CAP_EIGHTHS, FIELD_SHRINK, LARGE_CROWD, LONGEST_LEG, MAX_FIELD_BREADTH,
    RENEW_MARGIN, REROUTE_AGE, REROUTE_SAVINGS, REROUTE_WORK_PER_AGENT, SETUP_BATCH, SETUP_BATCH_DIVISOR,
    SHARED_SEARCH_DISCOUNT, SHORTEST_FIELD, SHORTEST_LEG,
};

/// The routing that an agent is waiting for. Each need includes those before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Need {
    #[default]
    Nothing,
    /// A new field along the route that it has.
    Field,
    /// A new route to the same target.
    Route,
    /// A new route, and a new plan for it at once: the old way is blocked.
    Detour,
    /// Its target worked out afresh from its order, and a route to that.
    Target,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scheduler {
    needs: PerAgent<Need>,
    /// The agents with a need, longest waiting first.
    waiting: VecDeque<Slot>,
    prices: Prices,
    weight: HeuristicWeight,
    /// The expansions saved up for routing agents again as the traffic changes, and the last agent considered.
    savings: u64,
    rotation: usize,
    /// How many steps of a route the fields cover less than they would without a memory cap.
    shortfall: usize,
}

impl Scheduler {
    pub fn grow(&mut self, slots: usize) {
        self.needs.grow(slots);
    }

    pub fn need(&self, agent: Slot) -> Need {
        self.needs[agent]
    }

    pub fn require(&mut self, agent: Slot, need: Need) {
        if self.needs[agent] == Need::Nothing && need != Need::Nothing {
            self.waiting.push_back(agent);
        }
        self.needs[agent] = self.needs[agent].max(need);
    }

    pub fn cancel(&mut self, agent: Slot) {
        self.needs[agent] = Need::Nothing;
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    fn price(&self, need: Need) -> u64 {
        1 + self.prices.field.mean() + if need > Need::Field { self.prices.search.mean() } else { 0 }
    }

    /// Adds to the savings what so many `shares` earn in a tick. A step's earnings are spread over its `pace` ticks.
    pub fn earn(&mut self, shares: usize, pace: Tick, options: &Options) {
        let income = REROUTE_WORK_PER_AGENT * shares as u64 * u64::from(options.route_effort) / 100;
        self.savings =
            (self.savings + income.div_ceil(pace)).min(REROUTE_SAVINGS * income.max(self.price(Need::Route)));
    }

    /// Readies the prices and the heuristic weight for a new batch.
    pub fn begin_batch(&mut self, graph: &NavGraph) {
        self.weight.steer();
        self.prices.renew(graph.layers.iter().map(|layer| layer.open_vertices()).max().unwrap_or(0));
    }

    /// The allowance of a batch before the first tick. Batches then run until nobody waits, so they are small.
    pub fn setup_allowance(&self) -> u64 {
        let routed = self.needs.len().saturating_sub(self.waiting.len()) as u64;
        (SETUP_BATCH + routed / SETUP_BATCH_DIVISOR) * self.price(Need::Route)
    }

    /// Takes the longest waiting agents that one batch can afford, among those that are `able` to move.
    ///
    /// They have the savings too, since a first route is worth more than a better one.
    /// One that is `cut_off` from its goal gets no search, and isn't charged for one.
    pub fn next_batch(
        &mut self,
        allowance: u64,
        able: impl Fn(Slot) -> bool,
        cut_off: impl Fn(Slot) -> bool,
        share_a_search: impl Fn(Slot, Slot) -> bool,
    ) -> Vec<(Slot, Need)> {
        let (mut budget, mut batch) = (allowance + self.savings, Vec::new());
        // A search is paid for once those who share it have joined, or a dear one would be run for each of them.
        let mut owed = 0;
        while let Some(&agent) = self.waiting.front() {
            let need = self.needs[agent];
            if need != Need::Nothing && able(agent) {
                let shares = batch.last().is_some_and(|&(last, _)| share_a_search(last, agent));
                if budget <= if shares { 0 } else { owed } {
                    break;
                }
                let price = if cut_off(agent) { CUT_OFF_PRICE } else { self.price(need) };
                let due = if shares {
                    price.div_ceil(SHARED_SEARCH_DISCOUNT)
                } else {
                    std::mem::replace(&mut owed, price)
                };
                budget = budget.saturating_sub(due);
                batch.push((agent, need));
            }
            self.needs[agent] = Need::Nothing;
            self.waiting.pop_front();
        }
        self.savings = self.savings.min(budget.saturating_sub(owed));
        batch
    }

    /// Spends the savings on agents whose routes are `old`: first on those in the batch, then on others in rotation.
    pub fn add_reroutes(&mut self, batch: &mut Vec<(Slot, Need)>, pace: Tick, old: impl Fn(Slot) -> bool) {
        let price = self.price(Need::Route);
        let is_due = |agent: Slot| self.needs[agent] == Need::Nothing && old(agent);
        for (_, need) in batch.iter_mut().filter(|(agent, need)| *need == Need::Field && is_due(*agent)) {
            let Some(savings) = self.savings.checked_sub(self.prices.search.mean()) else { return };
            (*need, self.savings) = (Need::Route, savings);
        }
        let urgent = batch.len();
        for _ in 0..self.needs.len().div_ceil((REROUTE_AGE * pace) as usize) {
            let Some(savings) = self.savings.checked_sub(price) else { return };
            self.rotation = (self.rotation + 1) % self.needs.len();
            let agent = self.rotation as Slot;
            if is_due(agent) && batch[..urgent].iter().all(|&(other, _)| other != agent) {
                batch.push((agent, Need::Route));
                self.savings = savings;
            }
        }
    }

    /// The limits for a new batch, when all fields together take `field_bytes`. They shorten near their cap.
    pub fn limits(&mut self, options: &Options, field_bytes: usize) -> SearchLimits {
        // Fields yet to be built for waiting agents count too, or a burst would overshoot the cap.
        let holders = self.needs.len().saturating_sub(self.waiting.len()).max(1);
        let expected = field_bytes as u64 / holders as u64 * self.needs.len() as u64;
        self.shortfall = if expected > options.field_memory / 8 * FIELD_CAP_EIGHTHS {
            (self.shortfall + FIELD_SHRINK).min(FIELD_AHEAD - SHORTEST_FIELD)
        } else {
            self.shortfall.saturating_sub(1)
        };
        let widest = if self.shortfall > 0 { 1 } else { MAX_FIELD_BREADTH };
        SearchLimits {
            window: options.depth as usize + RENEW_MARGIN,
            ahead: FIELD_AHEAD - self.shortfall,
            weight: self.weight.get(),
            breadth: (options.route_effort / 100).isqrt().clamp(1, widest),
            leg: (LONGEST_LEG / self.needs.len().isqrt().max(1)).max(SHORTEST_LEG),
            is_frugal: options.traffic && self.needs.len() >= LARGE_CROWD,
        }
    }

    /// Learns from what a job took. One that served several agents says little about the price of one.
    pub fn note_work(&mut self, request: &RouteRequest, routed: &Routed, options: &Options) {
        let [query] = &request.queries[..] else { return };
        self.prices.field.note(routed.field_work);
        if query.kept.is_none() {
            self.prices.search.note(routed.search_work);
            self.weight.vote(
                routed.search_work - routed.course_work,
                routed.routes[0].0.len(),
                self.needs.len(),
                options.route_effort,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::fixture::graph;

    #[test]
    fn savings_go_to_those_who_wait_before_any_route_is_bettered() {
        let graph = graph(&[".".repeat(20).as_str(); 20]);
        for (waiting, rerouted) in [(10, 0), (1, 4)] {
            let mut scheduler = Scheduler::default();
            scheduler.grow(100);
            scheduler.begin_batch(&graph);
            (0..waiting).for_each(|agent| scheduler.require(agent, Need::Route));
            let price = scheduler.price(Need::Route);
            scheduler.savings = 4 * price;
            let mut batch = scheduler.next_batch(price, |_| true, |_| false, |_, _| false);
            assert_eq!(batch.len(), 5 - rerouted);
            scheduler.add_reroutes(&mut batch, 1, |agent| agent >= waiting);
            assert_eq!(batch.len(), 5);
        }
    }

    #[test]
    fn a_search_that_takes_the_whole_allowance_is_still_shared() {
        let mut scheduler = Scheduler::default();
        scheduler.grow(10);
        scheduler.begin_batch(&graph(&[".".repeat(20).as_str(); 20]));
        (0..10).for_each(|agent| scheduler.require(agent, Need::Route));
        let price = scheduler.price(Need::Route);
        let batch = scheduler.next_batch(price, |_| true, |_| false, |one, other| one / 6 == other / 6);
        assert_eq!((batch.len(), scheduler.waiting()), (6, 4));
    }
}
