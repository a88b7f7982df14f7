//! Routes that an edit or an obstruction has blocked.

use super::Journeys;
use crate::planning::board::Board;
use crate::planning::graph::NavGraph;
use crate::planning::motion::{Slot, Tick};
use crate::planning::routing::{Need, Parked};
use crate::planning::tuning::{FIELD_AHEAD, PROMPT_CHECK_STEPS};

impl Journeys {
    /// Checks as many routes as a round has time for, if anything has changed. Each step on a blocked way has to be
    /// taken back, so waiting for the agent's review costs twice as long as it takes.
    pub fn check_routes(&mut self, board: &Board, graph: &NavGraph) {
        let changes = graph.version() + self.parking.obstruction_count;
        if std::mem::replace(&mut self.checked_changes, changes) == changes {
            return;
        }

        let mut steps = 0;
        for &agent in &board.awake {
            if steps < PROMPT_CHECK_STEPS && self.orders.get(agent).is_some() {
                steps += 1 + self.routes[agent].remaining().len();
                let need = self.check_route(board, graph, agent, false);
                self.scheduler.require(agent, need);
            }
        }
    }

    /// Has all routes found again that later ones have come against. Reviews would get to them in the first ticks.
    pub fn check_streams(&mut self, board: &Board, graph: &NavGraph) {
        self.routes.traffic_mut().settle(graph);
        for &agent in board.awake.iter().filter(|&&agent| self.routes.meets_stream(agent)) {
            self.scheduler.require(agent, Need::Route);
        }
    }

    /// What an agent needs after the edits and obstructions so far. Only a route that `is_old` yields to a short cut.
    pub(super) fn check_route(&mut self, board: &Board, graph: &NavGraph, agent: Slot, is_old: bool) -> Need {
        let (route, parking) = (&mut self.routes[agent], &self.parking);
        if route.remaining().len() < 2 || self.scheduler.need(agent) >= Need::Detour {
            return Need::Nothing;
        }

        let seen = std::mem::replace(&mut route.checked_obstructions, parking.obstruction_count);
        let is_obstructed = |&vertex: &_| {
            let mut found = false;
            board.in_the_way_now(agent, vertex, |other| found |= parking.obstructs_since(other, seen));
            found
        };
        if seen < parking.obstruction_count && route.remaining().iter().take(FIELD_AHEAD).any(is_obstructed) {
            return Need::Detour;
        }
        self.openings.outdate(graph, route, board.now, Tick::from(board.agent(agent).pace), is_old)
    }

    /// Tells the traffic at once, if an agent has begun or ceased to obstruct others.
    pub(super) fn note_obstruction(&mut self, board: &Board, graph: &NavGraph, agent: Slot) {
        let state = board.agent(agent);
        let obstruction = match state.is_pinned() {
            true => Some(Parked::pinned(board.position(agent), state.mover)),
            false => Parked::obstruction(board, graph, agent, &self.routes[agent]),
        };

        if obstruction.is_some() || self.parking.obstructs(agent) {
            self.set_parked(board, graph, agent, obstruction);
        }
    }
}
