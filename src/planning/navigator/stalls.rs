//! Agents that make no headway: saying why, escaping, giving up, and trying again when things change.

use super::orders::reachable_cells;
use super::{Navigator, Need, Scene};
use crate::planning::board::Board;
use crate::planning::escape::{self, Area, Outcome, WIDEST};
use crate::planning::messages::{RoundStats, Verdict};
use crate::planning::motion::{Slot, Tick};
use crate::planning::target::Purpose;
use crate::planning::tuning::*;

/// How far along its route an agent looks for a pinned agent that explains its stall.
const BLOCKER_LOOKAHEAD: usize = 64;
/// The ticks before a resting agent tries again, so that a busy world doesn't keep it twitching.
const RETRY_AFTER: Tick = 16;
/// The areas that one round looks at for an escape. It runs one search at most.
const AREAS_PER_ROUND: usize = 8;

impl Navigator {
    /// Has an agent idle where it is at `tick`, and says why.
    pub(super) fn give_up(&mut self, scene: &mut Scene<'_>, agent: Slot, tick: Tick, verdict: Verdict) {
        self.give_up_at(scene, agent, scene.board.site(agent, tick), verdict);
    }

    fn give_up_at(&mut self, scene: &mut Scene<'_>, agent: Slot, site: u32, verdict: Verdict) {
        self.park(scene, agent, site);
        scene.filler.wake(scene.board, agent);
        let journey = self.journey(agent);
        if journey.resting || journey.aim.is_idle() {
            return;
        }
        (journey.resting, journey.escape_width, journey.retry_at) =
            (true, 0, scene.board.horizon + RETRY_AFTER);
        journey.watched_version = scene.atlas.layers[journey.layer].version;
        if verdict != Verdict::Gathered {
            self.crews.leave(agent);
        }
        self.set_verdict(agent, Some(verdict));
        self.watching.push(agent);
    }

    /// Sets going again the agents whose reason to rest may have gone.
    pub fn retry(&mut self, scene: &mut Scene<'_>) {
        let (mut watching, disturbed) =
            (std::mem::take(&mut self.watching), std::mem::take(&mut self.disturbed));
        watching.sort_unstable();
        watching.dedup();
        watching.retain(|&agent| {
            self.journeys[agent as usize].as_ref().is_some_and(|it| it.resting || it.aim.or_nearest)
        });
        for &agent in &watching {
            let (board, journey) = (&*scene.board, self.journey(agent));
            let (layer, site) = (&scene.atlas.layers[journey.layer], board.site(agent, board.now));
            let edited = std::mem::replace(&mut journey.watched_version, layer.version) != layer.version;
            let retries = match journey.verdict.filter(|_| journey.resting) {
                Some(Verdict::Stuck | Verdict::Blocked(_) | Verdict::Gathered) => {
                    let near = |&other: &u32| layer.joined(site, other) || !layer.stands(other);
                    journey.hopeful |= edited || disturbed.iter().any(near);
                    let freed =
                        matches!(journey.verdict, Some(Verdict::Blocked(by)) if !board.agent(by).is_pinned());
                    freed || journey.hopeful && board.now >= journey.retry_at
                }
                _ if edited => {
                    let (aim, layer, resting) = (journey.aim.clone(), journey.layer, journey.resting);
                    let cells = self
                        .start_of(scene, agent)
                        .map(|start| reachable_cells(scene.atlas, layer, start, &aim));
                    cells.is_some_and(|cells| {
                        !cells.is_empty() && (resting || cells != board.agent(agent).target.cells)
                    })
                }
                _ => false,
            };
            if retries {
                self.journey(agent).hopeful = false;
                self.take_order(scene, agent);
            }
        }
        self.watching = watching;
    }

    /// Looks into the agents that a review found troubled.
    pub fn judge(&mut self, scene: &mut Scene<'_>, troubled: &[Slot], stats: &mut RoundStats) {
        let mut desperate = Vec::new();
        for &agent in troubled {
            let (board, journey) = (&*scene.board, self.journey(agent));
            let (state, ticks) = (board.agent(agent), board.mover(agent).ticks());
            let frustration = if state.asleep { 0 } else { journey.frustration / ticks };
            let content = state.target.rests_at(board.site(agent, board.horizon));
            let is_due = board.now >= journey.retry_at
                && frustration >= k!(ESCAPE_AFTER) + (board.horizon - board.now) as u32;
            if !journey.resting {
                let blocker = self.blocker(board, agent).filter(|_| frustration > k!(REVIEW_PERIOD) as u32);
                self.set_verdict(agent, blocker.map(Verdict::Blocked));
            }
            scene.board.agent_mut(agent).stalled = frustration >= k!(STALLED_AFTER) && !content;
            if is_due && !content && !scene.filler.is_scripted(agent) && !self.accepts_its_lot(scene, agent) {
                desperate.push((u32::MAX - frustration, agent));
            }
        }
        desperate.sort_unstable();
        for &(_, agent) in desperate.iter().take(AREAS_PER_ROUND) {
            if self.try_escape(scene, agent, stats) {
                return;
            }
        }
    }

    /// Who is in an agent's way: a pinned agent on its route, or else whoever holds its next site.
    fn blocker(&mut self, board: &Board, agent: Slot) -> Option<Slot> {
        let lookahead = if self.pinned > 0 { BLOCKER_LOOKAHEAD } else { 2 };
        let (route, mover, mut found) = (self.journey(agent).remaining(), board.mover(agent), None);
        for (steps, &site) in route.iter().enumerate().take(lookahead) {
            board.rivals(agent, mover.rest(site), board.now, |rival| match board.agent(rival).is_pinned() {
                true => found = found.filter(|&first| board.agent(first).is_pinned()).or(Some(rival)),
                false => found = found.or((steps <= 1).then_some(rival)),
            });
        }
        found
    }

    /// Gives up for an agent that nothing but a change in the world can help. Returns whether it is dealt with.
    fn accepts_its_lot(&mut self, scene: &mut Scene<'_>, agent: Slot) -> bool {
        let board = &*scene.board;
        let (now, horizon, blocker) = (board.now, board.horizon, self.blocker(board, agent));
        let target = &board.agent(agent).target;
        let is_settled = |other: Slot| board.agent(other).target.rests_at(board.site(other, horizon));
        let is_taken = |&site: &u32| {
            let keeps = |holder| {
                holder != agent && is_settled(holder) && board.agent(holder).target.purpose != Purpose::Visit
            };
            board.table.holder(site, horizon).is_some_and(keeps)
        };
        let has_mate_ahead =
            blocker.is_some_and(|other| self.crews.are_mates(agent, other) && is_settled(other));
        let has_no_place = target.purpose != Purpose::Visit && target.cells.iter().all(is_taken);
        let journey = self.journey(agent);
        let waits_for_obstacle =
            |&site: &u32| board.timetable.takes(site, now + board.lag..horizon + board.lag + 1);
        let verdict = match blocker.filter(|&other| board.agent(other).is_pinned()) {
            // A fresh route would go round, if there were a way round.
            Some(pinned) if journey.routed_at < board.agent(pinned).content_at => {
                self.require(agent, Need::Route);
                return true;
            }
            Some(pinned) => Verdict::Blocked(pinned),
            None if has_mate_ahead
                || has_no_place
                    && target.room.is_none()
                    && (target.purpose == Purpose::Home
                        || blocker.is_some_and(|other| {
                            board.agent(other).target.purpose == Purpose::Stay
                                && target.contains(board.site(other, horizon))
                        })) =>
            {
                Verdict::Gathered
            }
            None => return journey.remaining().iter().take(BLOCKER_LOOKAHEAD).any(waits_for_obstacle),
        };
        self.give_up(scene, agent, horizon, verdict);
        true
    }

    /// Returns whether a search was run.
    fn try_escape(&mut self, scene: &mut Scene<'_>, agent: Slot, stats: &mut RoundStats) -> bool {
        let board = &*scene.board;
        let width = self.journey(agent).escape_width;
        let area = Area::around(board, scene.atlas, agent, width);
        // While anyone here makes headway the jam may clear by itself, and a search would only get in the way.
        let is_stalled = |&other: &Slot| {
            let (state, step) = (board.agent(other), board.table.step(other, board.horizon));
            let frustration = self.journeys[other as usize].as_ref().map_or(0, |journey| journey.frustration);
            let is_ready = step.ticks_left() == 0
                && board.is_mobile(other, board.now + 1)
                && !scene.filler.is_scripted(other);
            state.is_pinned()
                || is_ready && (frustration >= k!(STALLED_AFTER) || state.target.rests_at(step.to()))
        };
        let is_jammed = area.agents.len() > 1 && area.agents.iter().all(is_stalled);
        let journey = self.journey(agent);
        journey.retry_at =
            board.now + if is_jammed { board.horizon - board.now } else { 2 * k!(REVIEW_PERIOD) + 1 };
        if !is_jammed {
            return false;
        }
        stats.escapes += 1;
        journey.escape_width = (width + 1).min(WIDEST);
        match escape::search(board, scene.atlas, &area, journey.remaining(), width, &mut stats.expansions) {
            Outcome::Found(script) => {
                journey.retry_at += script.length();
                scene.filler.play(scene.board, script);
            }
            Outcome::Impossible(script, short) => {
                scene.filler.play(scene.board, script);
                short
                    .into_iter()
                    .for_each(|(member, site)| self.give_up_at(scene, member, site, Verdict::Stuck));
            }
            Outcome::NotFound if width == WIDEST => {
                self.give_up(scene, agent, scene.board.horizon, Verdict::Stuck)
            }
            Outcome::NotFound => {}
        }
        true
    }
}
