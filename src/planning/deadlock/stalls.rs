//! Agents that make no progress: saying why, and giving up where no joint plan would help.

use std::cmp::Reverse;

use hashbrown::HashSet;

use crate::planning::board::Board;
use crate::planning::graph::NavGraph;
use crate::planning::guide::Guide;
use crate::planning::journeys::{Journeys, Phase, Progress};
use crate::planning::messages::Verdict;
use crate::planning::motion::{Slot, Tick, Vertex};
use crate::planning::per_agent::PerAgent;
use crate::planning::right_of_way::{grant, is_cut_off, let_out};
use crate::planning::routing::Need;
use crate::planning::target::Purpose;
use crate::planning::tuning::{
    BLOCKER_LOOKAHEAD, HOMING_PATIENCES, LONGEST_CORRIDOR, MERGING_PATIENCE, MILLING_PATIENCES,
    OVERDUE_PATIENCES, PATIENCE, QUEUE_DISTANCE, QUEUING_PATIENCES, REVIEW_PERIOD, STALLED_AFTER,
};

pub struct Stalls<'a> {
    pub journeys: &'a mut Journeys,
    pub board: &'a mut Board,
    pub graph: &'a NavGraph,
}

impl Stalls<'_> {
    /// Looks into the agents that a review found troubled. Returns those that need a joint plan, longest stalled first.
    pub fn overdue(&mut self, troubled: &[Slot]) -> Vec<Slot> {
        let mut deadlocked: Vec<(Reverse<u32>, Slot)> =
            troubled.iter().filter_map(|&agent| Some((Reverse(self.diagnose(agent)?), agent))).collect();
        deadlocked.sort_unstable();
        deadlocked.into_iter().map(|(_, agent)| agent).collect()
    }

    /// Brings an agent's verdict and priority up to date. If it needs a joint search, returns its stall in steps.
    fn diagnose(&mut self, agent: Slot) -> Option<u32> {
        let (board, progress) = (&*self.board, &mut self.journeys.progress[agent]);
        let (state, steps) = (board.agent(agent), progress.stall / board.timer_pace(agent) as u32);
        let (stall, patience) = (if state.asleep { 0 } else { steps }, PATIENCE + board.window() as u32);
        // A plan can promise the goal for ever, if each round puts the arrival off again.
        let content = if stall >= OVERDUE_PATIENCES * patience {
            board.planned_vertices(agent).iter().all(|&vertex| state.target.rests_at(vertex))
        } else {
            has_settled(board, agent)
        };
        // One that gives way at a corridor is in a queue. If that is stuck, so is the agent that it waits for.
        let patiences = if state.priority.yields_until > board.now { QUEUING_PATIENCES } else { 1 };
        let is_due = board.now >= progress.retry_at && stall >= patiences * patience;
        // The next review has to say why the agent rests, if this takes its verdict away.
        progress.dormant = false;
        if steps == 0 {
            progress.searches = 0;
        }
        if self.journeys.orders[agent].phase != Phase::GivenUp {
            let blocker = self.blocker(agent).filter(|_| stall > REVIEW_PERIOD as u32);
            self.journeys.orders.set_verdict(agent, blocker.map(Verdict::Blocked));
        }
        let (stalled_for, end) =
            (if stall >= STALLED_AFTER && !content { stall } else { 0 }, board.plan_end(agent));
        self.board.agent_mut(agent).priority.stalled_for = stalled_for.min(u16::MAX.into()) as u16;
        let_out(self.board, self.graph, agent, end);
        self.let_in(agent);

        let target = &self.board.agent(agent).target;
        let mills_about = stall >= MILLING_PATIENCES * patience && content && !target.contains(end);
        // Where it happened to give up is no place to search for a way back to.
        let has_no_claim = is_due && !content && self.journeys.orders[agent].phase == Phase::GivenUp;
        let is_homeless = target.purpose == Purpose::Home
            && (has_no_claim
                || stall >= HOMING_PATIENCES * patience
                || finds_its_place_taken(self.board, agent, None));
        if mills_about || is_homeless {
            self.give_up(agent, Verdict::Gathered);
            return None;
        }
        let is_deadlocked = is_due
            && !content
            && !walks_freely(self.board, self.graph, agent)
            && !self.board.follows_joint_plan(agent)
            && !self.settle_without_search(agent, stall / patience);
        is_deadlocked.then_some(stall)
    }

    /// Gives an agent the right of way into a stream, if it would stand beside that for its whole plan.
    pub fn let_in(&mut self, agent: Slot) {
        let (state, position) = (self.board.agent(agent), self.board.position(agent));
        let waits = self.board.window() + Tick::from(self.journeys.progress[agent].stall) / self.board.pace;
        if !state.asleep && waits > MERGING_PATIENCE && self.board.plan_end(agent) == position {
            let flows = |other| {
                self.journeys.progress[other].stall == 0 && walks_freely(self.board, self.graph, other)
            };
            if is_cut_off(self.board, self.graph, agent, position, flows) {
                let reach = self.board.mover(agent).reach;
                grant(self.board, agent, 2 * reach as Tick);
            }
        }
    }

    pub fn give_up(&mut self, agent: Slot, verdict: Verdict) {
        let end = self.board.plan_end(agent);
        self.journeys.give_up(self.board, self.graph, agent, end, verdict);
    }

    /// Who is in an agent's way: a pinned agent or a standing rival on its route, or else whoever holds its next vertex.
    fn blocker(&self, agent: Slot) -> Option<Slot> {
        let (board, route) = (&*self.board, self.journeys.routes[agent].remaining());
        let first_on = |vertices: usize, counts: &dyn Fn(Slot) -> bool| {
            let mut found = None;
            for &vertex in route.iter().take(vertices) {
                board.in_the_way_now(agent, vertex, |other| {
                    found = found.or(Some(other).filter(|&it| counts(it)))
                });
            }
            found
        };
        let lookahead = if self.journeys.parking.any_pinned() || board.census.has_teams() {
            BLOCKER_LOOKAHEAD
        } else {
            0
        };
        first_on(lookahead, &|other| board.blocks_for_good(agent, other)).or_else(|| first_on(2, &|_| true))
    }

    /// Deals with a stall that no search would end: behind a pinned agent or a rival, at a full goal or at an obstacle.
    /// Returns whether it is one of those. It has lasted so many times the agent's patience.
    fn settle_without_search(&mut self, agent: Slot, patiences: u32) -> bool {
        let (blocker, board, journeys) = (self.blocker(agent), &*self.board, &mut *self.journeys);
        let verdict = match blocker {
            Some(other) if board.agent(other).is_pinned() => {
                // A route found since the other was pinned would go round, if there were a way round.
                if journeys.routes[agent].found_at < journeys.orders[other].began_at {
                    journeys.scheduler.require(agent, Need::Route);
                    return true;
                }
                Verdict::Blocked(other)
            }
            Some(other) if board.are_rivals(agent, other) => {
                // One that is only held up may move on, and a route that doesn't know of it may go round.
                let (stays, is_known) =
                    (board.blocks_for_good(agent, other), journeys.routes[agent].meets_rivals);
                if !(patiences >= OVERDUE_PATIENCES || stays && is_known) {
                    journeys.scheduler.require(agent, if stays { Need::Detour } else { Need::Nothing });
                    return true;
                }
                Verdict::Blocked(other)
            }
            Some(other) if journeys.goal_groups.are_mates(agent, other) && has_settled(board, other) => {
                match &board.agent(agent).target.region {
                    // A region may have no room to grow.
                    Some(region) if !has_settled(board, agent) && patiences < MILLING_PATIENCES => {
                        journeys.goal_groups.outgrow(agent, region.len());
                        return true;
                    }
                    _ => Verdict::Gathered,
                }
            }
            _ if finds_its_place_taken(board, agent, blocker) => Verdict::Gathered,
            _ => return board.now < journeys.routes[agent].kept_until || self.waits_for_obstacle(agent),
        };
        self.give_up(agent, verdict);
        true
    }

    fn waits_for_obstacle(&self, agent: Slot) -> bool {
        let board = &*self.board;
        let window = board.now + board.lag..board.horizon + board.lag + 1;
        let mut ahead = self.journeys.routes[agent].remaining().iter().take(BLOCKER_LOOKAHEAD);
        ahead.any(|&vertex| board.timetable.takes(vertex, window.clone()))
    }

    /// Whether an agent may be held up by something that a joint plan can't move, or doesn't know its way yet.
    pub fn has_excuse(&self, agent: Slot) -> bool {
        let (board, journeys) = (&*self.board, &*self.journeys);
        let stays_put =
            |other| board.is_fixed_for(agent, other) || journeys.goal_groups.are_mates(agent, other);
        journeys.scheduler.need(agent) != Need::Nothing
            || board.now < journeys.routes[agent].kept_until
            || self.blocker(agent).is_some_and(stays_put)
            || board.agent(agent).target.region.is_some()
            || board.agent(agent).target.purpose == Purpose::Stay && is_taken_for_good(board, agent)
            || self.waits_for_obstacle(agent)
    }
}

/// Whether an agent's plan, which has time for several steps, leaves it waiting and hardly nearer to its goal.
pub fn gets_nowhere(board: &Board, graph: &NavGraph, agent: Slot) -> bool {
    let (state, pace) = (board.agent(agent), board.timer_pace(agent));
    // A locked agent is backing out, which is the way to get somewhere.
    if state.asleep || state.locked_until > board.now || board.horizon - board.now < REVIEW_PERIOD * pace {
        return false;
    }
    let (guide, way) = (Guide::new(board, graph, agent), board.planned_vertices(agent));
    let distance = |vertex| state.field.as_ref().and_then(|field| field.distance(vertex));
    let is_nearer = distance(way[way.len() - 1]).zip(distance(way[0])).is_none_or(|(end, start)| end < start);
    !is_nearer && !way.contains(&guide.visit) && !has_settled(board, agent)
}

/// Whether an agent goes the right way all through its plan. After a long push back, that is no progress yet.
pub fn walks_freely(board: &Board, graph: &NavGraph, agent: Slot) -> bool {
    let guide = Guide::new(board, graph, agent);
    let (actions, pace) = (board.planned_actions(agent), board.timer_pace(agent));
    let mut facing = board.current(agent).facing;
    let lands = actions.iter().try_fold(board.current(agent).end.max(board.now), |free, action| {
        let turn = guide.mover.turn_ticks(std::mem::replace(&mut facing, action.facing), action.facing);
        let is_best = |cost| cost <= guide.turn_cost(2 * Tick::from(guide.mover.profile.ticks_per_turn));
        (action.begin < free + turn + pace && guide.reduced_cost(action.from, action.to).is_some_and(is_best))
            .then_some(action.end)
    });
    board.horizon - board.now >= REVIEW_PERIOD * pace && lands.is_some_and(|tick| tick >= board.horizon)
}

/// Whether an agent waits for one who waits for another, and so on up to one who gets on.
///
/// Agents that sweep set off one after another, so the end of a long queue stands for longer than its patience.
pub fn queues(board: &Board, graph: &NavGraph, progress: &PerAgent<Progress>, agent: Slot) -> bool {
    if !board.mover(agent).sweeps(None) {
        return false;
    }
    let waits_for = |&agent: &Slot| {
        let (guide, mut ahead) = (Guide::new(board, graph, agent), None);
        // Gaps run back through such a queue as it moves up.
        let way = std::iter::successors(Some(board.position(agent)), |&it| Some(guide.best_move(it)));
        way.skip(1)
            .take(QUEUE_DISTANCE)
            .for_each(|it| board.in_the_way_now(agent, it, |other| ahead = ahead.or(Some(other))));
        ahead.filter(|&other| {
            board.mover(other).sweeps(None) && !has_settled(board, other) && !board.is_fixed_for(agent, other)
        })
    };
    let mut met = HashSet::<Slot>::from([agent]);
    let queue = std::iter::successors(waits_for(&agent), waits_for).take(LONGEST_CORRIDOR);
    queue
        .take_while(|&other| met.insert(other))
        .any(|other| progress[other].stall == 0 || walks_freely(board, graph, other))
}

/// Whether an agent's plan ends where it is content to stay.
pub fn has_settled(board: &Board, agent: Slot) -> bool {
    board.agent(agent).target.rests_at(board.plan_end(agent))
}

/// Whether an agent's place is taken for good, and it has come as near as it needs to.
fn finds_its_place_taken(board: &Board, agent: Slot, blocker: Option<Slot>) -> bool {
    let (target, purpose) = (&board.agent(agent).target, |other| board.agent(other).target.purpose);
    let has_its_goal =
        |other: Slot| purpose(other) == Purpose::Stay && target.contains(board.plan_end(other));
    let is_near_enough = match target.purpose {
        Purpose::Home => true,
        Purpose::Stay => target.region.is_none() && blocker.is_some_and(has_its_goal),
        Purpose::Visit => false,
    };
    is_near_enough && is_taken_for_good(board, agent)
}

/// Whether others have settled on all the vertices that an agent wants.
fn is_taken_for_good(board: &Board, agent: Slot) -> bool {
    let keeps_it = |other: Slot| {
        other != agent && board.agent(other).target.purpose != Purpose::Visit && has_settled(board, other)
    };
    board
        .agent(agent)
        .target
        .cells
        .iter()
        .all(|vertex: Vertex| board.holder_at_end(vertex).is_some_and(keeps_it))
}
