//! Turning the agents' needs into routing jobs, and handing out what those find.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::reach::{is_cut_off, reaches, route_start};
use super::{Journeys, Phase};
use crate::planning::board::Board;
use crate::planning::graph::{Edges, NavGraph};
use crate::planning::messages::{Options, Verdict};
use crate::planning::motion::{Slot, Vertex};
use crate::planning::right_of_way::{depth_behind, let_out};
use crate::planning::routing::{Admission, Need, RouteQuery, RouteRequest, Routed, Traffic, Walls};
use crate::planning::target::Purpose;
use crate::planning::tuning::{REROUTE_AGE, REROUTE_TOLL, STEP_COST, TURNING_REROUTE_FACTOR};
use crate::planning::work::Allowance;

/// What both ends of a batch of routing work on.
pub struct Dispatch<'a> {
    pub journeys: &'a mut Journeys,
    pub board: &'a mut Board,
    pub graph: &'a NavGraph,
    pub options: &'a Options,
}

impl Dispatch<'_> {
    /// The routing of one batch.
    pub fn requests(&mut self, thorough: bool) -> Vec<RouteRequest> {
        let batch = self.choose_batch(thorough);
        let queries = batch.into_iter().filter_map(|(agent, need)| self.query(agent, need)).collect();
        self.assign_goal_regions();
        self.pool(queries, thorough)
    }

    fn choose_batch(&mut self, thorough: bool) -> Vec<(Slot, Need)> {
        let (Journeys { scheduler, orders, routes, .. }, board) = (&mut *self.journeys, &*self.board);
        let order = |agent: Slot| (orders[agent].layer, &orders[agent].order.target);
        let able = |agent| !board.agent(agent).is_pinned();
        let cut_off = |agent| is_cut_off(self.graph, &orders[agent], board.position(agent));
        let share_a_search = |one, other| order(one) == order(other);
        scheduler.begin_batch(self.graph);
        let allowance = if thorough {
            scheduler.setup_allowance()
        } else {
            Allowance::new(self.options, board.agents.len()).routing
        };
        if thorough || !self.options.traffic {
            return scheduler.next_batch(allowance, able, cut_off, share_a_search);
        }
        let shares =
            board.awake.len() + (TURNING_REROUTE_FACTOR - 1) * board.census.turning().min(board.awake.len());
        // Where the tolls are low, a better route has little to gain.
        let shares = shares * routes.traffic().mean_toll().min(REROUTE_TOLL) as usize / REROUTE_TOLL as usize;
        scheduler.earn(shares, board.pace, self.options);
        let mut batch = scheduler.next_batch(allowance, able, cut_off, share_a_search);
        scheduler.add_reroutes(&mut batch, board.pace, |agent| {
            let (route, state) = (&routes[agent], board.agent(agent));
            route.load > 0
                && board.now >= route.found_at + REROUTE_AGE * board.pace
                && route.remaining().len() > self.options.depth as usize
                && state.target.region.is_none()
                && state.locked_until.max(route.kept_until) <= board.now
        });
        batch
    }

    /// What to search for, unless connectivity shows that there is no way.
    fn query(&mut self, agent: Slot, need: Need) -> Option<RouteQuery> {
        let Self { journeys, board, graph, .. } = self;
        let journey = &journeys.orders[agent];
        let start = route_start(graph, journey, board.position(agent));
        let mut need = match need {
            Need::Target if journey.phase == Phase::GivenUp => Need::Route,
            Need::Route | Need::Detour
                if journey.phase != Phase::GivenUp && journeys.routes[agent].drifted_at.is_some() =>
            {
                Need::Target
            }
            need => need,
        };
        let is_cut_off = || !reaches(graph, journey, start, &board.agent(agent).target.cells);
        if journey.phase.is_at_home() {
            if is_cut_off() {
                let end = board.plan_end(agent);
                journeys.move_home(board, graph, agent, end);
                return None;
            }
        } else if need == Need::Target || is_cut_off() {
            need = Need::Target;
            if !journeys.take_target(board, graph, agent, start) {
                return None;
            }
        }
        let route = &journeys.routes[agent];
        let kept = (need == Need::Field && !route.vertices.is_empty())
            .then(|| (route.vertices.clone(), route.passed));
        let (plan, obstructions) = (board.planned_vertices(agent), journeys.parking.obstruction_count);
        Some(RouteQuery {
            agent,
            start: start?,
            facing: board.current(agent).facing,
            plan,
            kept,
            need,
            obstructions,
        })
    }

    fn assign_goal_regions(&mut self) {
        let Self { journeys, board, graph, .. } = self;
        for assignment in journeys.goal_groups.assign_regions(board, graph) {
            let agent = assignment.agent;
            journeys.progress[agent].dormant = false;
            if journeys.orders[agent].phase == Phase::GivenUp {
                journeys.begin(board, agent);
            } else if board.agent(agent).target.cells == assignment.goal {
                board.agent_mut(agent).target.region = assignment.region;
                board.wake(agent);
            }
        }
    }

    /// Makes one request of all the queries that have one target and need a whole route.
    fn pool(&mut self, mut queries: Vec<RouteQuery>, thorough: bool) -> Vec<RouteRequest> {
        let limits = self.journeys.scheduler.limits(self.options, self.journeys.routes.field_bytes());
        let key = |query: &RouteQuery| {
            let agent = self.board.agent(query.agent);
            (
                query.kept.is_some(),
                self.graph.layer_of(agent.mover),
                agent.team,
                turn_cost(self.board, query.agent),
                agent.target.purpose as u8,
                &agent.target.cells,
            )
        };
        queries.sort_by(|one, other| key(one).cmp(&key(other)));
        let mut walls = BTreeMap::new();
        let mut requests: Vec<RouteRequest> = Vec::new();
        for query in queries {
            let (alone, layer, team, turn_cost, ..) = key(&query);
            match requests.last_mut().filter(|last| !alone && key(&last.queries[0]) == key(&query)) {
                Some(request) => request.queries.push(query),
                None => {
                    let target = self.board.agent(query.agent).target.clone();
                    let walls = walls
                        .entry((layer, team))
                        .or_insert_with(|| Walls::of(self.board, self.graph, layer, team))
                        .clone();
                    let limits = limits.trimmed(self.graph.is_vast(layer), thorough.then_some(query.agent));
                    requests.push(RouteRequest {
                        layer,
                        target,
                        walls,
                        turn_cost,
                        queries: smallvec::smallvec![query],
                        limits,
                    });
                }
            }
        }
        requests
    }

    /// Gives the agents of a request their routes and field. Those whose plans no longer suit join `redirected`.
    pub fn install(&mut self, request: &RouteRequest, routed: Routed, redirected: &mut Vec<Slot>) {
        self.journeys.scheduler.note_work(request, &routed, self.options);
        let field_bytes = routed.field.memory() / request.queries.len();
        for (query, (vertices, field_end)) in request.queries.iter().zip(routed.routes) {
            let (agent, new_target) = (query.agent, query.need == Need::Target);
            if vertices.is_empty() {
                self.note_failure(query);
                continue;
            }
            if query.need >= Need::Detour || self.journeys.orders[agent].phase == Phase::Idle {
                redirected.push(agent);
            }
            if new_target && !self.admit(agent, &vertices) {
                continue;
            }
            let Self { journeys, board, graph, .. } = self;
            let (old, length) = (&journeys.routes[agent], vertices.len());
            let (checked, purpose) =
                ((old.checked_version, old.kept_until), journeys.orders[agent].order.target.purpose);
            let load = if new_target || old.load == 0 {
                Traffic::load(length, purpose, board.mover(agent))
            } else {
                old.load
            };
            let unopposed =
                journeys.routes.traffic().unopposed(graph, request.layer, &vertices[..=field_end]);
            journeys.set_route(graph, agent, vertices, load, field_bytes);
            board.agent_mut(agent).field = Some(routed.field.clone());
            board.wake(agent);
            let route = &mut journeys.routes[agent];
            (route.field_end, route.unopposed) = (field_end, unopposed);
            route.meets_rivals = request.walls.lie_on(&route.vertices);
            match query.kept {
                // The part of the route beyond the field hasn't been looked at.
                Some(_) => (route.checked_version, route.kept_until) = checked,
                None => (route.found_at, route.checked_obstructions) = (board.now, query.obstructions),
            }
            board.agent_mut(agent).priority.docks = request.target.purpose == Purpose::Visit
                && ends_in_dead_end(graph.edges(request.layer), &route.vertices);
            journeys.note_obstruction(board, graph, agent);
            if new_target {
                board.agent_mut(agent).priority.trip = length.min(u16::MAX.into()) as u16;
                let position = board.position(agent);
                let_out(board, graph, agent, position);
            }
        }
    }

    fn note_failure(&mut self, query: &RouteQuery) {
        if query.kept.is_some() {
            self.journeys.scheduler.require(query.agent, Need::Route);
        } else {
            let end = self.board.plan_end(query.agent);
            self.journeys.give_up(self.board, self.graph, query.agent, end, Verdict::Unreachable);
        }
    }

    /// Returns whether an agent may set off on the route to its new target. If not, it is deferred.
    fn admit(&mut self, agent: Slot, route: &Arc<[Vertex]>) -> bool {
        let Self { journeys, board, graph, options } = self;
        let purpose = board.agent(agent).target.purpose;
        let must_ask = options.admission
            && Admission::applies(purpose, board.mover(agent))
            && journeys.routes[agent].load == 0;
        let edges = graph.edges(journeys.orders[agent].layer);
        let is_in_dead_end =
            || matches!(**route, [here, next, ..] if depth_behind(edges, here, next).is_some());
        let admitted = !must_ask
            || is_in_dead_end()
            || journeys.admission.admits(board, graph, journeys.routes.traffic(), agent, purpose, route);
        if !admitted {
            journeys.defer(board, graph, agent, route.clone());
        } else if let Some(since) = journeys.admission.release(agent) {
            // The wait for admission counts towards the agent's seniority.
            board.agent_mut(agent).priority.waiting_since = since;
        }
        admitted
    }

    /// Asks for a new field, or a first route, for an agent whose plan has run off its field.
    pub fn note_lost(&mut self, agent: Slot) {
        if self.journeys.orders.get(agent).is_some() {
            let need =
                if self.journeys.routes[agent].vertices.is_empty() { Need::Route } else { Need::Field };
            self.journeys.scheduler.require(agent, need);
        }
    }
}

fn ends_in_dead_end(edges: Edges<'_>, route: &[Vertex]) -> bool {
    matches!(*route, [.., before, end] if depth_behind(edges, end, before).is_some())
}

/// What a quarter turn costs an agent's route.
fn turn_cost(board: &Board, agent: Slot) -> u32 {
    let mover = board.mover(agent);
    (mover.profile.ticks_per_turn * STEP_COST).div_ceil(mover.turning_pace(board.agent(agent).pace))
}
