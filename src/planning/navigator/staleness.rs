//! When a route or a field will no longer do.

use std::cell::LazyCell;
use std::collections::VecDeque;

use super::orders::OPENINGS;
use super::{Journey, Navigator, Need};
use crate::planning::atlas::Atlas;
use crate::planning::board::Board;
use crate::planning::guidance::Traffic;
use crate::planning::messages::Options;
use crate::planning::motion::{Site, Slot, Tick};
use crate::planning::tuning::{RENEW_MARGIN, REROUTE_AGE, SHORT_CUT_GAIN};

/// How long an order that moved a little must hold still before the route is made for it.
const DRIFT_SETTLES: Tick = 4;

impl Navigator {
    /// What an agent's route or field needs, if it has run short or the world has changed under it.
    pub(super) fn staleness(
        &mut self,
        board: &Board,
        atlas: &Atlas,
        traffic: &Traffic,
        options: &Options,
        agent: Slot,
    ) -> Need {
        let (now, Some(journey)) = (board.now, &mut self.journeys[agent as usize]) else {
            return Need::Nothing;
        };
        let (steps, lookahead) = (journey.remaining().len(), options.depth as usize + RENEW_MARGIN);
        if journey.drifted_at.is_some_and(|tick| now >= tick + DRIFT_SETTLES || steps <= lookahead) {
            return Need::Target;
        }
        if steps < 2 {
            return Need::Nothing;
        }
        if journey.is_outdated_by_edits(atlas, &self.openings, now) {
            return Need::Route;
        }
        let ahead = || journey.remaining().iter().take(lookahead);
        let newly_pinned = |&site: &Site| {
            let holder = board.table.holder(site, now).map(|holder| board.agent(holder));
            holder.is_some_and(|holder| holder.is_pinned() && holder.content_at > journey.routed_at)
        };
        let meets_parked = self.tolled_at > journey.routed_at
            && now >= journey.routed_at + REROUTE_AGE
            && ahead().take(steps - 1).any(|&site| traffic.is_tolled(journey.layer, site));
        if meets_parked || self.pinned > 0 && ahead().any(newly_pinned) {
            Need::Route
        } else if journey.field_end + 1 < journey.route.len()
            && journey.passed + lookahead > journey.field_end
        {
            Need::Field
        } else {
            Need::Nothing
        }
    }
}

impl Journey {
    /// Whether an edit has broken the route, or may have opened a better one.
    fn is_outdated_by_edits(&mut self, atlas: &Atlas, openings: &VecDeque<(Tick, Site)>, now: Tick) -> bool {
        let (layer, route) = (&atlas.layers[self.layer], self.remaining());
        let (&[here, .., end], true) = (route, self.checked_version != layer.version) else { return false };
        let cost = LazyCell::new(|| journey_cost(atlas, self.layer, route));
        let goes_straight = layer.mover.goes_straight(atlas.frame);
        let span = |one, other| {
            let (dx, dy) = atlas.frame.heading(one, other);
            if goes_straight { f64::from(dx.abs() + dy.abs()) } else { atlas.span(one, other) }
        };
        let is_short_cut = |&(tick, site): &(Tick, Site)| {
            let least = || (span(here, site) + span(site, end)) * layer.cheapest;
            tick > self.routed_at && least() * SHORT_CUT_GAIN <= *cost
        };
        let missed_some = openings.len() == OPENINGS && openings[0].0 > self.routed_at;
        let may_improve = now >= self.routed_at + REROUTE_AGE;
        if atlas.has_worsened(self.layer, route, self.checked_version)
            || may_improve && (missed_some || openings.iter().any(is_short_cut))
        {
            return true;
        }
        if may_improve || openings.back().is_none_or(|opening| opening.0 <= self.routed_at) {
            self.checked_version = layer.version;
        }
        false
    }
}

fn journey_cost(atlas: &Atlas, layer: usize, route: &[Site]) -> f64 {
    let roads = atlas.roads(layer);
    let cost = |hop: &[Site]| {
        roads.links.between(hop[1], hop[0]).map_or(0, |link| u64::from(roads.cost(link.inward)))
    };
    route.windows(2).map(cost).sum::<u64>() as f64
}
