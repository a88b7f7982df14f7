//! The long view: each agent's order, from the host's call to its arrival.
//!
//! Each part of [`Journeys`] owns its state. This file has the changes of [`Phase`], which touch several parts.

mod detours;
pub mod dispatch;
mod goal_groups;
mod no_stopping;
mod orders;
mod progress;
mod reach;
mod retries;
pub mod review;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::graph::NavGraph;
use super::messages::{AgentRecord, Order, Verdict};
use super::motion::{Slot, Vertex};
use super::per_agent::PerAgent;
use super::routing::{Admission, Need, Openings, Parked, Parking, Route, Routes, Scheduler};
use super::target::{Purpose, Target};
use super::tuning::{DRIFT_DIVISOR, DRIFT_WINDOWS, RETRY_AFTER};
use goal_groups::GoalGroups;
pub use orders::Phase;
use orders::{Journey, Orders};
pub use progress::Progress;
use retries::Retries;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Journeys {
    pub orders: Orders,
    pub routes: Routes,
    pub scheduler: Scheduler,
    pub admission: Admission,
    pub parking: Parking,
    pub openings: Openings,
    pub goal_groups: GoalGroups,
    pub progress: PerAgent<Progress>,
    retries: Retries,
    /// The count of edits and obstructions when routes were last checked for them.
    checked_changes: u64,
}

impl Journeys {
    fn add(&mut self, board: &Board, agent: Slot, journey: Journey) {
        let slots = board.agents.len();
        self.orders.grow(slots);
        self.routes.grow(slots);
        self.scheduler.grow(slots);
        self.admission.grow(slots);
        self.parking.grow(slots);
        self.progress.grow(slots);
        self.retries.grow(slots);
        self.orders.set(agent, Some(journey));
        self.routes[agent] = Route { found_at: board.now, ..Route::default() };
        self.progress[agent] = Progress { reviewed_at: board.now, ..Progress::default() };
    }

    /// Forgets an agent that has left `vertex`.
    pub fn remove(&mut self, board: &Board, graph: &NavGraph, agent: Slot, vertex: Vertex) {
        self.drop_route(graph, agent);
        self.set_parked(board, graph, agent, None);
        self.scheduler.cancel(agent);
        self.admission.release(agent);
        self.goal_groups.leave(agent);
        self.retries.forget(agent);
        self.retries.disturb(vertex);
        self.orders.set(agent, None);
    }

    /// Takes in the host's record of an agent that is on the board. It has `jumped` if it isn't near its plan.
    pub fn update(
        &mut self,
        board: &mut Board,
        graph: &NavGraph,
        agent: Slot,
        record: &AgentRecord,
        jumped: bool,
    ) {
        let (vertex, layer) = (record.action.to, graph.layer_of(record.mover));
        let is_new = self.orders.get(agent).is_none();
        if is_new {
            self.add(board, agent, Journey::new(record.order.clone(), layer));
        }
        self.progress[agent].dormant = false;
        let (was_pinned, pinned) = (self.parking.is_pinned(agent), board.agent(agent).is_pinned());
        let new_order = self.orders[agent].order.serial != record.order.serial;
        let starts_over =
            is_new || jumped || record.replan || self.orders[agent].layer != layer || was_pinned != pinned;
        if starts_over || new_order {
            self.retries.disturb(vertex);
            if !starts_over && self.may_drift(board, graph, agent, &record.order) {
                self.orders.amend(agent, record.order.clone());
                self.orders.report_route(agent, self.routes[agent].vertices.clone());
                self.routes[agent].drifted_at = Some(board.now);
            } else {
                self.goal_groups.leave(agent);
                self.forget_way(board, graph, agent);
                if pinned {
                    board.agent_mut(agent).target = Target::home(vertex);
                }
                (self.orders[agent].order, self.orders[agent].layer) = (record.order.clone(), layer);
                (self.progress[agent].searches, self.routes[agent].broken) = (0, None);
                self.begin(board, agent);
            }
        }
        self.note_obstruction(board, graph, agent);
    }

    /// Whether the route that an agent has leads near enough to its new order's goal to do for now.
    fn may_drift(&self, board: &Board, graph: &NavGraph, agent: Slot, order: &Order) -> bool {
        let (journey, route, target) =
            (&self.orders[agent], self.routes[agent].remaining(), &board.agent(agent).target);
        let &[here, .., end] = route else { return false };
        let Some(goal) = order.target.cells.representative(end) else { return false };
        let is_near = match graph.span(here, end) {
            0.0 => end == goal || graph.edges(journey.layer).has_edge(end, goal),
            span => graph.span(end, goal) * DRIFT_DIVISOR < span,
        };
        let is_long = route.len() > DRIFT_WINDOWS * board.window() as usize;
        (target.purpose, target.facing) == (order.target.purpose, order.target.facing)
            && !journey.phase.is_at_home()
            && !order.is_idle()
            && (order.target.cells == target.cells || is_near && is_long)
            && graph.layers[journey.layer].joined(here, goal)
    }

    /// Sets an agent going on its order, from scratch.
    fn begin(&mut self, board: &mut Board, agent: Slot) {
        self.orders.set_verdict(agent, None);
        self.progress[agent].moved_on = 0;
        (self.routes[agent].drifted_at, self.progress[agent].dormant) = (None, false);
        board.joint_plans.drop_that_of(agent);
        board.wake(agent);
        let (journey, now, state) = (&mut self.orders[agent], board.now, board.agent_mut(agent));
        (journey.began_at, state.locked_until, state.priority.waiting_since) = (now, 0, now);
        if journey.order.is_idle() {
            // An idle agent needs no field unless it is pushed away, and then PIBT asks for one.
            (journey.phase, state.target) = (Phase::Idle, journey.order.target.clone());
            self.admission.release(agent);
        } else if state.is_pinned() {
            journey.phase = Phase::Pinned;
        } else {
            (journey.phase, state.target) = (Phase::AwaitingRoute, Target::anywhere());
            self.scheduler.require(agent, Need::Target);
        }
    }

    /// Works out an agent's target from its order, for a route from `start`. Returns whether it has one.
    fn take_target(
        &mut self,
        board: &mut Board,
        graph: &NavGraph,
        agent: Slot,
        start: Option<Vertex>,
    ) -> bool {
        // The cost of passing where the agent meant to stop would steer its own new route.
        self.set_parked(board, graph, agent, None);
        let cells = reach::reachable_cells(graph, &self.orders[agent], start);
        if cells.is_empty() {
            let position = board.position(agent);
            self.give_up(board, graph, agent, position, Verdict::Unreachable);
            return false;
        }
        let journey = &mut self.orders[agent];
        self.goal_groups.leave(agent);
        if journey.order.target.purpose == Purpose::Stay {
            self.goal_groups.join(agent, journey.layer, &cells);
        }
        if journey.order.or_nearest {
            self.retries.watch(agent);
        }
        journey.phase = Phase::UnderWay;
        board.agent_mut(agent).target = Target {
            facing: journey.order.target.facing,
            ..Target::new(journey.order.target.purpose, cells)
        };
        (self.routes[agent].drifted_at, self.progress[agent].best) = (None, None);
        true
    }

    /// Has an agent wait where it is for admission to `route`.
    fn defer(&mut self, board: &mut Board, graph: &NavGraph, agent: Slot, route: Arc<[Vertex]>) {
        self.admission.defer(agent, board.now);
        let state = board.agent_mut(agent);
        (state.target, state.field, state.priority.stalled_for) = (Target::anywhere(), None, 0);
        self.orders[agent].phase = Phase::Deferred;
        self.set_route(graph, agent, route, 0, 0);
    }

    /// Has an agent idle on `vertex`, and tells the host why.
    pub fn give_up(
        &mut self,
        board: &mut Board,
        graph: &NavGraph,
        agent: Slot,
        vertex: Vertex,
        verdict: Verdict,
    ) {
        self.move_home(board, graph, agent, vertex);
        board.wake(agent);
        let journey = &mut self.orders[agent];
        if journey.phase.is_at_home() {
            return;
        }
        journey.phase = Phase::GivenUp;
        self.retries.watch_from(board, agent, &journey.order, graph.layers[journey.layer].version, verdict);
        (self.progress[agent].searches, self.progress[agent].retry_at) =
            (0, board.horizon + RETRY_AFTER * board.pace);
        if verdict != Verdict::Gathered {
            self.goal_groups.leave(agent);
        }
        self.orders.set_verdict(agent, Some(verdict));
    }

    /// Sets going again the agents whose reason to give up may have gone.
    pub fn retry(&mut self, board: &mut Board, graph: &NavGraph) {
        for agent in self.retries.due(board, graph, &self.orders, |agent| self.progress[agent].retry_at) {
            self.begin(board, agent);
        }
    }

    /// Has an agent idle on `vertex`, with no route and no field.
    fn move_home(&mut self, board: &mut Board, graph: &NavGraph, agent: Slot, vertex: Vertex) {
        self.forget_way(board, graph, agent);
        board.agent_mut(agent).target = Target::home(vertex);
    }

    /// Drops an agent's route, its field and the record of its progress.
    fn forget_way(&mut self, board: &mut Board, graph: &NavGraph, agent: Slot) {
        self.drop_route(graph, agent);
        let (state, progress) = (board.agent_mut(agent), &mut self.progress[agent]);
        (state.field, state.priority.stalled_for, state.priority.docks) = (None, 0, false);
        (progress.best, progress.stall) = (None, 0);
    }

    fn drop_route(&mut self, graph: &NavGraph, agent: Slot) {
        self.routes.retire(agent);
        self.set_route(graph, agent, Arc::default(), 0, 0);
    }

    fn set_route(
        &mut self,
        graph: &NavGraph,
        agent: Slot,
        vertices: Arc<[Vertex]>,
        load: i32,
        field_bytes: usize,
    ) {
        let (layer, old) = (self.orders[agent].layer, &self.routes[agent]);
        if !(vertices.is_empty() && old.vertices.is_empty()) {
            self.orders.report_route(agent, vertices.clone());
        }
        let checked_version = graph.layers[layer].version;
        let route = Route {
            layer,
            vertices,
            load,
            field_bytes,
            checked_version,
            passed: 0,
            field_end: 0,
            kept_until: 0,
            unopposed: Default::default(),
            ..*old
        };
        self.routes.replace(agent, route);
        self.progress[agent].dormant = false;
    }

    fn set_parked(&mut self, board: &Board, graph: &NavGraph, agent: Slot, parked: Option<Parked>) {
        if self.parking.get(agent) != parked {
            self.parking.set(board, graph, self.routes.traffic_mut(), agent, parked);
        }
    }

    /// Works the traffic out afresh, for all the layers that the graph has.
    pub fn recount_traffic(&mut self, board: &Board, graph: &NavGraph, enabled: bool) {
        self.routes.recount(graph, enabled);
        self.parking.count_all(board, graph, self.routes.traffic_mut());
    }

    pub fn memory(&self) -> usize {
        self.orders.memory() + self.routes.memory() + self.progress.memory()
    }
}
