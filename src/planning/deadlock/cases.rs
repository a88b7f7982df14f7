//! Opening a case for a jam, working on it within each round's budget, and acting on what it finds.

use serde::{Deserialize, Serialize};

use super::approaches::{approaches, extent};
use super::area::{Area, Setter};
use super::case::{Case, Finding};
use super::stalls::{Stalls, gets_nowhere, has_settled, queues, walks_freely};
use crate::planning::board::Board;
use crate::planning::graph::NavGraph;
use crate::planning::joint_plan::JointPlan;
use crate::planning::journeys::{Journeys, Phase};
use crate::planning::messages::{RoundStats, Verdict};
use crate::planning::motion::{Rules, Slot, Tick};
use crate::planning::routing::Need;
use crate::planning::target::Purpose;
use crate::planning::tuning::{
    EARLY_MEMBERS, EARLY_TRIES, FIRST_AREA, FULL_SEARCH_TRIES, JAM_RECHECK, MAX_JOINT_SEARCHES, OPEN_CASES,
    OPEN_GROUND, SEARCHES_PER_MOVING_ON, SHUFFLE_REACH, STALLED_AFTER, TELLING_WINDOW, WIDEST,
    WORK_PER_PLACE,
};

/// The cases that earlier rounds had no work left for, oldest first. Their members stand still meanwhile.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cases(Vec<Case>);

impl Cases {
    pub fn fit(&self, rules: &Rules, slots: usize) -> bool {
        self.0.iter().all(|case| case.fits(rules, slots))
    }
}

/// Why an agent's surroundings are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Alarm {
    /// It has run out of patience.
    Overdue,
    /// Its plan gets it nowhere. Waiting is worth little then, if the jam is small and all in it are as badly off.
    Early,
}

pub struct Resolver<'a> {
    pub journeys: &'a mut Journeys,
    pub board: &'a mut Board,
    pub graph: &'a NavGraph,
    pub cases: &'a mut Cases,
    pub stats: &'a mut RoundStats,
    /// The work that this round has done on jams, and the most that it may do.
    pub work: u64,
    pub limit: u64,
}

impl Resolver<'_> {
    /// Looks into the agents that a review found troubled, and into some that were just replanned. Returns the work.
    pub fn run(mut self, troubled: &[Slot], replanned: impl Iterator<Item = Slot> + Clone) -> u64 {
        let overdue = self.stalls().overdue(troubled);
        replanned.clone().for_each(|agent| self.stalls().let_in(agent));
        let mut open = std::mem::take(&mut self.cases.0);
        open.retain(|case| self.board.joint_plans.awaits_rows(case.agent));
        // A new case is often quick, so it doesn't wait behind a long one.
        let early = troubled.iter().copied().chain(replanned).map(|agent| (agent, Alarm::Early));
        for (agent, alarm) in overdue.into_iter().map(|agent| (agent, Alarm::Overdue)).chain(early) {
            let limit = if open.is_empty() { self.limit } else { self.limit / 2 };
            if self.work >= limit || open.len() >= OPEN_CASES {
                break;
            }
            if let Some(case) = self.open(agent, alarm).and_then(|case| self.work_on(case, limit)) {
                self.board.play(self.graph, JointPlan::awaiting_rows(case.members()));
                open.push(case);
            }
        }
        self.cases.0 = open.into_iter().filter_map(|case| self.work_on(case, self.limit)).collect();
        self.work
    }

    fn stalls(&mut self) -> Stalls<'_> {
        Stalls { journeys: self.journeys, board: self.board, graph: self.graph }
    }

    fn open(&mut self, agent: Slot, alarm: Alarm) -> Option<Case> {
        let (board, progress) = (&*self.board, &self.journeys.progress[agent]);
        let (tries, is_idle) = (progress.searches, board.agent(agent).target.purpose == Purpose::Home);
        // Where the whole map fits one search, its plan takes everyone home and undoes no progress.
        let is_tiny = self.graph.layers.iter().all(|layer| layer.open_vertices() <= FIRST_AREA / OPEN_GROUND);
        let is_late = || {
            is_tiny
                && board.census.turning() == 0
                && board.window() >= TELLING_WINDOW
                && board.agent(agent).target.purpose == Purpose::Stay
                && !has_settled(board, agent)
                && !walks_freely(board, self.graph, agent)
        };
        let is_early = || {
            !is_idle
                && tries < EARLY_TRIES
                && board.now >= progress.retry_at
                && (gets_nowhere(board, self.graph, agent) || is_late())
        };
        if alarm == Alarm::Early && (!is_early() || self.stalls().has_excuse(agent)) || !self.is_free(agent) {
            return None;
        }
        let (board, mut met) = (&*self.board, 1);
        let travels =
            |other| board.agent(other).target.purpose != Purpose::Home && !has_settled(board, other);
        let is_amiss = |other| {
            let (state, is_fixed) = (board.agent(other), board.is_fixed_for(agent, other));
            // A smaller agent at rest is only shifted aside, and makes the jam no harder.
            let is_bystander =
                board.mover(other).reach < board.mover(agent).reach && has_settled(board, other);
            met += usize::from(!is_fixed && !is_bystander);
            let may_move = is_tiny && state.target.purpose != Purpose::Visit && self.is_free(other)
                || self.is_jammed(other, alarm);
            // A joint plan knows no priorities, so it is no first resort where they differ.
            let outranks = state.priority.level > board.agent(agent).priority.level;
            // One that has yet to get its route looks settled, but will leave.
            let can_wait =
                met > EARLY_MEMBERS || outranks || self.journeys.orders[other].phase == Phase::AwaitingRoute;
            !is_fixed && (alarm == Alarm::Early && can_wait || !may_move)
        };
        // An idle agent's way home is not worth getting in the way of one that travels.
        let surroundings = extent(board, agent, tries.max(WIDEST));
        let area = Area::around(board, self.graph, agent, extent(board, agent, tries), is_amiss)
            .filter(|_| !is_idle || Area::around(board, self.graph, agent, surroundings, travels).is_some());
        let places = area.as_ref().map_or(met, |area| area.vertices.len());
        self.work += WORK_PER_PLACE * (places + if is_idle { FIRST_AREA } else { 0 }) as u64;

        let progress = &mut self.journeys.progress[agent];
        let Some(area) = area else {
            progress.retry_at = board.now + if alarm == Alarm::Early { 1 } else { JAM_RECHECK } * board.pace;
            return None;
        };
        // Cases that were broken off count too, or an agent could open them for ever.
        if tries >= if progress.moved_on > 0 { SEARCHES_PER_MOVING_ON } else { MAX_JOINT_SEARCHES } {
            self.stalls().give_up(agent, Verdict::Stuck);
            return None;
        }
        (progress.retry_at, progress.searches, self.stats.escapes) =
            (board.now + 1, tries + 1, self.stats.escapes + 1);
        let approaches = approaches(
            &Setter { board, graph: self.graph, routes: &self.journeys.routes, area: &area },
            tries,
        );
        for (_, puzzle) in &approaches {
            let cells = |player: &super::puzzle::Player| board.mover(player.agent).profile.footprint.len();
            let size = puzzle.exits.len()
                * puzzle.vertices.len()
                * puzzle.players.iter().map(cells).max().unwrap_or(1);
            self.work += WORK_PER_PLACE * size as u64;
        }

        Some(Case::new(agent, tries, self.graph.version(), approaches))
    }

    fn is_free(&self, agent: Slot) -> bool {
        self.board.released_at(agent) <= self.board.now && !self.board.follows_joint_plan(agent)
    }

    /// While anyone in an area makes progress its jam may clear by itself, and a case would only get in the way.
    fn is_jammed(&self, agent: Slot, alarm: Alarm) -> bool {
        let (board, progress) = (&*self.board, &self.journeys.progress[agent]);
        let has_stalled = || {
            progress.best == Some(1)
                || board.agent(agent).target.rests_at(board.position(agent))
                || progress.stall >= STALLED_AFTER * board.timer_pace(agent) as u32
                    && !walks_freely(board, self.graph, agent)
                    && !queues(board, self.graph, &self.journeys.progress, agent)
        };
        let is_held_up =
            || if alarm == Alarm::Early { gets_nowhere(board, self.graph, agent) } else { has_stalled() };
        self.is_free(agent) && (has_settled(board, agent) || is_held_up())
    }

    fn note_failure(&mut self, agent: Slot, was_full: bool) {
        if was_full {
            self.journeys.progress[agent].searches += FULL_SEARCH_TRIES - 1;
        }
        // An agent that stood on to the horizon would look jammed again, though its way may be free.
        if self.board.joint_plans.awaits_rows(agent) {
            self.board.agent_mut(agent).locked_until = 0;
            self.board.truncate(agent, self.board.now);
        }
        // A large agent's way round may begin outside any area that can be searched.
        if self.board.mover(agent).reach > 0 {
            self.journeys.scheduler.require(agent, Need::Route);
        }
    }

    /// Returns the case if it is still open.
    fn work_on(&mut self, mut case: Case, limit: u64) -> Option<Case> {
        let (members, is_full) = (case.members(), case.ends_in_full_search());
        let Some(finding) = case.work(&self.board.rules, &mut self.work, limit) else { return Some(case) };
        let Case { agent, tries, .. } = case;
        if matches!(finding, Finding::Nothing) {
            self.note_failure(agent, is_full);
        }
        self.board.joint_plans.drop_that_of(agent);
        match finding {
            Finding::Solved(plan) => self.board.play(self.graph, plan),
            Finding::Impossible(plan, short) if case.map_version == self.graph.version() => {
                for (member, vertex) in short {
                    self.journeys.give_up(self.board, self.graph, member, vertex, Verdict::Stuck);
                }
                self.board.play(self.graph, plan);
            }
            _ if self.board.agent(agent).priority.is_stalled() => {
                shuffle_priorities(self.board, members, tries)
            }
            _ => {}
        }
        None
    }
}

/// Deals out afresh who chooses first. PIBT can go round in circles under one order, and not under another.
///
/// Priorities move further with each failed try. In a dense queue few tries fail in a row, so seniority survives.
fn shuffle_priorities(board: &mut Board, mut agents: Vec<Slot>, tries: u32) {
    let (now, reach) = (board.now, SHUFFLE_REACH * board.pace * Tick::from(tries + 1).pow(2));
    agents.sort_unstable();
    agents.dedup();
    agents.into_iter().for_each(|agent| board.agent_mut(agent).priority.shuffle(now, reach, agent.into()));
}
