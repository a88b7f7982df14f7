//! What each of an agent's moves costs it. The filler, the windowed search and the escapes all ask here.

use super::atlas::{Atlas, Layer, Roads};
use super::board::Board;
use super::guidance::{Field, Row};
use super::motion::{Mover, Site, Slot};
use super::target::{Purpose, Target};
use super::tuning::*;

/// What a plan has done so far that bears on the cost of its next step.
#[derive(Clone, Copy, Default)]
pub struct Past {
    /// Ticks spent resting on a goal. They are lost on leaving, since only the last arrival counts.
    pub rested: u8,
    /// The site to visit has been touched.
    pub visited: bool,
}

pub struct Guide<'a> {
    atlas: &'a Atlas,
    layer: &'a Layer,
    pub roads: Roads<'a>,
    pub mover: &'a Mover,
    pub target: &'a Target,
    field: Option<&'a Field>,
    /// The map has changed since the field was built, so its edges may be gone.
    outdated: bool,
    /// The site to visit, or no site.
    pub visit: Site,
}

impl<'a> Guide<'a> {
    #[inline]
    pub fn new(board: &'a Board, atlas: &'a Atlas, agent: Slot) -> Self {
        let agent = board.agent(agent);
        let (layer, field, target) = (atlas.layer_of(agent.mover), agent.field.as_deref(), &agent.target);
        Self {
            atlas,
            layer: &atlas.layers[layer],
            roads: atlas.roads(layer),
            mover: board.rules.mover(agent.mover),
            target,
            field,
            outdated: field.is_some_and(|field| field.version != atlas.layers[layer].version),
            visit: if target.purpose == Purpose::Visit { target.cells[0] } else { Site::MAX },
        }
    }

    #[inline(always)]
    fn row(&self, site: Site) -> Option<Row<'a>> {
        self.field?.row(site).filter(|_| !self.outdated || self.layer.stands(site))
    }

    pub fn covers(&self, site: Site) -> bool {
        self.row(site).is_some()
    }

    /// Visits each move out of `site` with its regret, and returns whether the agent is content to stay.
    #[inline(always)]
    pub fn moves(&self, site: Site, mut visit: impl FnMut(Site, u32)) -> bool {
        let Some(row) = self.row(site) else {
            return self.moves_without_field(site, &mut visit);
        };
        self.roads.links.for_each(site, |link| {
            let regret = row.regret(link.index);
            let sure = regret < Row::LEAVES && !self.outdated;
            if sure || regret != Row::NO_EDGE && self.is_safe(site, link.other, link.outward) {
                visit(link.other, u32::from(regret) * self.mover.ticks());
            }
        });
        row.is_goal() || self.target.has_room_at(site)
    }

    /// Whether an edge exists, and leads to where the goal can still be reached.
    #[inline(never)]
    fn is_safe(&self, from: Site, to: Site, edge: usize) -> bool {
        self.roads.cost(edge) != 0 && (self.layer.can_return(from, to) || self.covers(to))
    }

    /// With nothing to go by, a move back to known ground is good, and any other loses two steps.
    #[inline(never)]
    fn moves_without_field(&self, site: Site, visit: &mut dyn FnMut(Site, u32)) -> bool {
        let content = self.target.rests_at(site);
        let mut offer = |to: Site, can_return: bool| {
            let known = self.target.contains(to) || self.covers(to);
            if known || can_return {
                visit(to, if known && !content { 0 } else { 2 * WAIT * self.mover.ticks() });
            }
        };
        if self.layer.stands(site) {
            self.roads.exits(site, |to, _| offer(to, self.layer.can_return(site, to)));
        } else {
            self.mover.exits(&self.atlas.map, self.atlas.frame, site, |to| offer(to, true));
        }
        content
    }

    /// The regret of one move, if the agent may make it.
    #[inline]
    pub fn regret(&self, from: Site, to: Site) -> Option<u32> {
        let mut found = None;
        self.moves(from, |other, regret| found = if other == to { Some(regret) } else { found });
        found
    }

    /// Visits each choice at `site`, waiting included, with its cost to a plan and the past that it makes.
    #[inline(always)]
    pub fn choices(&self, site: Site, past: Past, mut visit: impl FnMut(Site, u32, Past)) {
        let lost = u32::from(past.rested) * WAIT;
        let content = self.moves(site, |to, regret| {
            let cost = if past.visited { 1 } else { regret + lost };
            visit(to, cost, Past { rested: 0, visited: past.visited || to == self.visit });
        });
        let counts = content && self.target.purpose == Purpose::Stay;
        let rested = if counts { past.rested.saturating_add(1) } else { 0 };
        let visited = past.visited || site == self.visit;
        visit(site, if content || visited { 0 } else { WAIT }, Past { rested, visited });
    }
}
