//! Keeping up with where agents are: their progress, their share of the traffic, and routes that won't do any more.
//!
//! A review reads the table only at the present tick, so it can run while groups rewrite the plans.

use std::ops::Range;

use super::{Journeys, Phase};
use crate::planning::board::{Board, Places};
use crate::planning::graph::NavGraph;
use crate::planning::messages::{Options, Verdict};
use crate::planning::motion::{Action, Slot, Tick, Vertex};
use crate::planning::prefetch::BATCH;
use crate::planning::routing::{Need, Parked, Traffic};
use crate::planning::target::Purpose;
use crate::planning::tuning::{
    DRIFT_SETTLES, FIELD_AHEAD, RENEW_MARGIN, REROUTE_AGE, RETIRED_STEPS_FLOOR, RETIRED_STEPS_PER_AGENT,
    REVIEW_PERIOD,
};

pub struct Review<'a> {
    pub journeys: &'a mut Journeys,
    pub board: &'a Board,
    pub graph: &'a NavGraph,
    pub options: &'a Options,
}

impl Review<'_> {
    /// Reviews this round's share of the agents, and returns those that may have stalled.
    pub fn run(mut self, round: u64) -> Vec<Slot> {
        let slots = self.journeys.orders.slots();
        self.journeys.routes.release_retired(RETIRED_STEPS_FLOOR + RETIRED_STEPS_PER_AGENT * slots);
        let period = REVIEW_PERIOD * self.board.pace;
        let share = slots.div_ceil(period as usize);
        let first = (round % period) as usize * share;
        let (end, mut troubled) = ((first + share).min(slots), Vec::new());
        for start in (first..end).step_by(BATCH) {
            let agents = start as Slot..end.min(start + BATCH) as Slot;
            self.prefetch(agents.clone());
            troubled.extend(agents.filter(|&agent| self.review(agent)));
        }
        self.journeys.routes.traffic_mut().settle(self.graph);
        troubled
    }

    fn prefetch(&self, agents: Range<Slot>) {
        let Self { journeys, board, .. } = self;
        if board.outgrows_caches() {
            let agents = agents.filter(|&agent| !board.agent(agent).asleep && board.agent(agent).present);
            agents.clone().for_each(|agent| journeys.routes[agent].prefetch());
            board.prefetch_plans(agents.clone());
            let mut places = Places::new();
            for agent in agents {
                let near = journeys.routes[agent].remaining().iter().skip(1).step_by(2).take(2).copied();
                places.extend(near.chain([board.position(agent)]).map(|vertex| (agent, vertex)));
            }
            board.prefetch_rows(&places);
        }
    }

    /// Returns whether the agent may have stalled.
    fn review(&mut self, agent: Slot) -> bool {
        let (journeys, board, state) = (&mut *self.journeys, self.board, self.board.agent(agent));
        let Some(journey) = journeys.orders.get(agent) else { return false };
        let progress = &mut journeys.progress[agent];
        let elapsed = (board.now - std::mem::replace(&mut progress.reviewed_at, board.now)) as u32;
        if matches!(journey.phase, Phase::AwaitingRoute | Phase::Deferred) {
            self.offer_admission(agent);
            return false;
        }
        // With a short window an agent can be pushed aside and fall asleep again between two reviews.
        let has_slept = state.asleep && state.moved_at + Tick::from(elapsed) < board.now;
        if progress.dormant && has_slept || state.is_pinned() {
            return false;
        }
        let Action { to: position, begin, end, .. } = board.current(agent);
        journeys.routes.follow(agent, position, state.field.as_ref());
        let route = &journeys.routes[agent];
        let is_on_one_move = begin + Tick::from(elapsed) < board.now && board.now <= end;
        let could_move = board.released_at(agent) <= board.now
            && !is_on_one_move
            && journeys.scheduler.need(agent) != Need::Target;
        progress.note(route.remaining().len(), elapsed, state.asleep, could_move);
        progress.dormant = state.asleep && progress.stall == 0 && route.drifted_at.is_none();
        let is_troubled = progress.stall > (REVIEW_PERIOD * board.timer_pace(agent)) as u32 && !state.asleep
            || state.priority.is_stalled()
            || matches!(journey.verdict(), Some(Verdict::Blocked(_)));
        let need = self.staleness(agent);
        self.journeys.scheduler.require(agent, need);
        self.note_rest(agent, position);
        is_troubled
    }

    /// Has a deferred agent routed again, if its way has room now.
    fn offer_admission(&mut self, agent: Slot) {
        let Journeys { orders, routes, scheduler, admission, .. } = self.journeys;
        let purpose = orders[agent].order.target.purpose;
        if scheduler.need(agent) == Need::Nothing
            && admission.admits(
                self.board,
                self.graph,
                routes.traffic(),
                agent,
                purpose,
                &routes[agent].vertices,
            )
        {
            let load = Traffic::load(routes[agent].vertices.len(), purpose, self.board.mover(agent));
            routes.book(self.graph, agent, load);
            scheduler.require(agent, Need::Target);
        }
    }

    /// What an agent needs, if its field has run short or the world has changed under its route.
    fn staleness(&mut self, agent: Slot) -> Need {
        let (now, pace, route) = (self.board.now, self.board.pace, &mut self.journeys.routes[agent]);
        // An agent that is faster than the crowd gets further within the window.
        let usual = self.options.depth as usize + RENEW_MARGIN;
        let own = usual * pace as usize / self.board.agent(agent).pace as usize;
        let (steps, lookahead) = (route.remaining().len(), own.clamp(usual, usual + FIELD_AHEAD / 2));
        if route.drifted_at.is_some_and(|tick| now >= tick + DRIFT_SETTLES * pace || steps <= lookahead) {
            return Need::Target;
        }
        if steps < 2 {
            return Need::Nothing;
        }
        let is_old = now >= route.found_at + REROUTE_AGE * pace;
        let runs_short =
            route.field_end + 1 < route.vertices.len() && route.passed + lookahead > route.field_end;
        let need = self.journeys.check_route(self.board, self.graph, agent, is_old);
        if need != Need::Nothing {
            need
        } else if (is_old || !self.journeys.routes[agent].meets_rivals) && self.meets_rival(agent, lookahead)
        {
            Need::Detour
        } else if is_old && self.meets_parked(agent, lookahead) || self.journeys.routes.meets_stream(agent) {
            Need::Route
        } else if runs_short {
            Need::Field
        } else {
            Need::Nothing
        }
    }

    /// Whether a rival stands on the next steps of a route.
    fn meets_rival(&self, agent: Slot, lookahead: usize) -> bool {
        let (board, mut found) = (self.board, false);
        let steps = if board.census.has_teams() { lookahead } else { 0 };
        for &vertex in self.journeys.routes[agent].remaining().iter().take(steps) {
            board.in_the_way_now(agent, vertex, |other| {
                found |= board.is_wall_to(board.agent(agent).team, other)
            });
        }
        found
    }

    /// Whether an agent has parked on the next steps of a route since that was found.
    fn meets_parked(&self, agent: Slot, lookahead: usize) -> bool {
        let (Journeys { routes, parking, .. }, route) = (&*self.journeys, &self.journeys.routes[agent]);
        let mut ahead = route.remaining().iter().take(lookahead.min(route.remaining().len() - 1));

        parking.changed_at > route.found_at
            && route.kept_until <= self.board.now
            && ahead.any(|&vertex| routes.traffic().has_parked(self.graph, route.layer, vertex))
    }

    /// Tells the traffic of an agent that has come to rest, and the host if that is short of its goal.
    fn note_rest(&mut self, agent: Slot, position: Vertex) {
        let (journeys, state) = (&mut *self.journeys, self.board.agent(agent));
        // One that is only pushed aside will be back. Routes would otherwise flip from one such gap to the next.
        let returns = !state.asleep && state.target.purpose == Purpose::Home;
        let (route, was) = (&journeys.routes[agent], journeys.parking.get(agent));
        let parked = || {
            was.filter(|_| returns && !journeys.parking.obstructs(agent))
                .or_else(|| Parked::of(self.graph, state, route, position))
        };
        let obstruction = Parked::obstruction(self.board, self.graph, agent, route);
        journeys.set_parked(
            self.board,
            self.graph,
            agent,
            obstruction.or_else(|| self.options.traffic.then(parked)?),
        );
        // What it costs to wait for an obstruction falls as time passes.
        journeys.progress[agent].dormant &= obstruction.is_none();

        let journey = &journeys.orders[agent];
        if journey.phase == Phase::GivenUp || matches!(journey.verdict(), Some(Verdict::Blocked(_))) {
            return;
        }
        let is_short =
            state.asleep && state.target.purpose == Purpose::Stay && !journey.order.target.contains(position);
        let is_final =
            journeys.routes[agent].drifted_at.is_none() && journeys.scheduler.need(agent) == Need::Nothing;
        let verdict = if state.target.contains(position) { Verdict::Nearest } else { Verdict::Gathered };
        journeys.orders.set_verdict(agent, (is_short && is_final).then_some(verdict));
    }
}
