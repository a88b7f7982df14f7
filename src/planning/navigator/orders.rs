//! Taking in what the host says: agents that come and go, their orders, and edits to the map.

use std::sync::Arc;

use super::retired::is_countable;
use super::{Journey, Navigator, Need, Scene};
use crate::planning::atlas::{Atlas, Change};
use crate::planning::messages::{Aim, Record, Verdict};
use crate::planning::motion::{Site, Slot};
use crate::planning::target::{Purpose, Target};
use crate::planning::tuning::PINNED_TOLL;

/// The openings that are remembered. An agent whose route is older than all of them routes again regardless.
pub const OPENINGS: usize = 64;
/// A goal may move by this fraction of the way still to go before the route has to follow it.
const DRIFT_DIVISOR: f64 = 4.0;

impl Navigator {
    pub fn remove(&mut self, scene: &mut Scene<'_>, agent: Slot, site: Site) {
        self.drop_route(scene, agent);
        self.set_toll(scene.board, scene.atlas, scene.traffic, agent, None);
        self.crews.leave(agent);
        self.journeys[agent as usize] = None;
        self.disturbed.push(site);
    }

    /// Takes in the host's record of an agent that is already on the board. `jumped` if it isn't near its plan.
    pub fn update(&mut self, scene: &mut Scene<'_>, agent: Slot, record: &Record, jumped: bool) {
        let (site, layer, now) = (record.step.to(), scene.atlas.layer_of(record.mover), scene.board.now);
        self.journeys.resize(scene.board.agents.len(), None);
        let is_new = !self.is_present(agent);
        let journey =
            self.journeys[agent as usize].get_or_insert_with(|| Journey::new(record.aim.clone(), layer, now));
        journey.dormant = false;
        let was_pinned = journey.toll.is_some_and(|toll| toll.2 == PINNED_TOLL);
        let pinned = scene.board.agent(agent).is_pinned();
        let new_order = journey.aim.serial != record.aim.serial;
        let starts_over = is_new || jumped || record.replan || journey.layer != layer || was_pinned != pinned;
        if !starts_over && new_order && self.may_drift(scene, agent, &record.aim) {
            let journey = self.journey(agent);
            (journey.aim, journey.drifted_at) = (record.aim.clone(), Some(now));
            self.resend(agent);
        } else if starts_over || new_order {
            self.crews.leave(agent);
            self.forget_way(scene, agent);
            if pinned {
                scene.board.agent_mut(agent).target = Target::home(site);
            }
            let journey = self.journey(agent);
            (journey.aim, journey.layer, journey.escape_width) = (record.aim.clone(), layer, 0);
            self.take_order(scene, agent);
        }
        if starts_over || new_order {
            self.disturbed.push(site);
        }
        let toll = pinned.then_some((site, record.mover, PINNED_TOLL));
        if pinned || was_pinned {
            self.set_toll(scene.board, scene.atlas, scene.traffic, agent, toll);
        }
    }

    /// Tells the host again what it forgot when it gave a new order.
    fn resend(&mut self, agent: Slot) {
        let journey = self.journey(agent);
        let (serial, route) = (journey.aim.serial, journey.route.clone());
        journey.verdict = None;
        self.news.push((agent, serial, super::News::Route(route)));
    }

    /// Sets an agent going on its order, from scratch.
    pub(super) fn take_order(&mut self, scene: &mut Scene<'_>, agent: Slot) {
        self.set_verdict(agent, None);
        let journey = self.journey(agent);
        (journey.resting, journey.drifted_at, journey.dormant) = (false, None, false);
        let (is_idle, target) = (journey.aim.is_idle(), journey.aim.target.clone());
        scene.filler.drop_script_of(agent);
        scene.filler.wake(scene.board, agent);
        let (now, state) = (scene.board.now, scene.board.agent_mut(agent));
        (state.locked_until, state.content_at) = (0, now);
        if is_idle {
            // It needs no field unless it is pushed away, and then the filler asks for one.
            state.target = target;
            self.journey(agent).deferred_at = None;
        } else if !state.is_pinned() {
            // Until its turn to be routed comes, it has no place to keep.
            state.target = Target::anywhere();
            self.require(agent, Need::Target);
        }
    }

    /// Whether the route that an agent has leads near enough to its new goal to do for now.
    fn may_drift(&mut self, scene: &Scene<'_>, agent: Slot, aim: &Aim) -> bool {
        let (atlas, journey) = (scene.atlas, self.journey(agent));
        let (&[here, .., end], Some(&goal)) = (journey.remaining(), aim.target.cells.first()) else {
            return false;
        };
        let state = scene.board.agent(agent);
        let lookahead = 2 * (scene.board.horizon - scene.board.now) as usize;
        let near = match atlas.span(here, end) {
            0.0 => end == goal || atlas.roads(journey.layer).has_edge(end, goal),
            span => atlas.span(end, goal) * DRIFT_DIVISOR < span,
        };
        let same = aim.target.cells == state.target.cells;
        state.target.purpose == aim.target.purpose
            && !journey.resting
            && !aim.is_idle()
            && (same || near && journey.remaining().len() > lookahead)
            && atlas.layers[journey.layer].joined(here, goal)
    }

    /// Whether the traffic can be counted from journeys that were read from a snapshot.
    pub fn fits(&self, atlas: &Atlas, movers: usize) -> bool {
        self.retired.fits(atlas)
            && self.journeys.iter().flatten().all(|journey| {
                is_countable(atlas, journey.layer, &journey.route, journey.passed)
                    && journey.toll.is_none_or(|(site, mover, _)| {
                        atlas.frame.contains(site) && usize::from(mover) < movers
                    })
            })
    }

    /// Notes where edits made a way better. Routes that they broke are found out at their next review.
    pub fn note_edits(&mut self, changes: &[Change], now: u64) {
        for change in
            changes.iter().filter(|change| change.new != 0 && (change.old == 0 || change.new < change.old))
        {
            let page = |site: Site| site >> crate::planning::motion::PAGE_BITS;
            self.openings.retain(|opening| page(opening.1) != page(change.to));
            self.openings.push_back((now, change.to));
        }
        self.openings.drain(..self.openings.len().saturating_sub(OPENINGS));
    }

    /// Works out which sites an order comes to, from connectivity alone. Returns whether there are any.
    pub(super) fn resolve(&mut self, scene: &mut Scene<'_>, agent: Slot, start: Option<Site>) -> bool {
        // The toll on where it meant to stop would steer its own new route.
        self.set_toll(scene.board, scene.atlas, scene.traffic, agent, None);
        let journey = self.journey(agent);
        let (aim, layer) = (journey.aim.clone(), journey.layer);
        let cells = start.map_or_else(Arc::default, |start| reachable_cells(scene.atlas, layer, start, &aim));
        if cells.is_empty() {
            self.give_up(scene, agent, scene.board.now, Verdict::Unreachable);
            return false;
        }
        self.crews.leave(agent);
        if aim.target.purpose == Purpose::Stay {
            self.crews.join(agent, layer, &cells);
        }
        if aim.or_nearest {
            self.watching.push(agent);
        }
        scene.board.agent_mut(agent).target = Target::new(aim.target.purpose, cells);
        let journey = self.journey(agent);
        (journey.drifted_at, journey.best) = (None, None);
        true
    }
}

/// The aim's cells if any can be reached, or else those that the aim would make do with.
pub fn reachable_cells(atlas: &Atlas, layer: usize, start: Site, aim: &Aim) -> Arc<[Site]> {
    let reaches = atlas.layers[layer].reachable_from(start);
    match *aim.target.cells {
        ref cells if cells.iter().any(|&site| reaches(site)) => aim.target.cells.clone(),
        [goal] if aim.or_nearest => atlas.nearest(goal, reaches).into(),
        _ => Arc::default(),
    }
}
