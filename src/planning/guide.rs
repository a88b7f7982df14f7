//! What each of an agent's moves costs it. The filler, the windowed search and the escapes all ask here.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::atlas::{Atlas, Layer, Links, Roads};
use super::board::Board;
use super::guidance::{Field, Row};
use super::motion::{Mover, PAGE_SITES, Site, Slot};
use super::target::{Purpose, Target};
use super::tuning::WAIT;

/// The cost of a step that is impossible or runs into an obstacle. Any plan without one is better.
pub const FORBIDDEN: u32 = 1 << 20;

type Moves = SmallVec<[(Site, u32); 8]>;

/// What a plan has done so far that bears on the cost of its next step.
#[derive(Clone, Copy, Default)]
pub struct Past {
    /// Ticks spent resting on a goal. They are lost on leaving, since only the last arrival counts.
    pub rested: u8,
    /// The site to visit has been touched.
    pub visited: bool,
}

#[derive(Clone)]
pub struct Guide<'a> {
    atlas: &'a Atlas,
    layer: &'a Layer,
    pub roads: Roads<'a>,
    pub mover: &'a Mover,
    pub target: &'a Target,
    field: Option<&'a Field>,
    /// The map has changed since the field was built, so its edges may be gone.
    outdated: bool,
    /// The jumps to a site's four neighbours, if the field's rows can be taken just as they are.
    square: Option<&'a [[u32; 4]; PAGE_SITES]>,
    /// The site to visit, or no site.
    pub visit: Site,
}

impl<'a> Guide<'a> {
    #[inline]
    pub fn new(board: &'a Board, atlas: &'a Atlas, agent: Slot) -> Self {
        let agent = board.agent(agent);
        let (layer, field, target) = (atlas.layer_of(agent.mover), agent.field.as_ref(), &agent.target);
        let (roads, layer, mover) =
            (atlas.roads(layer), &atlas.layers[layer], board.rules.mover(agent.mover));
        let outdated = field.is_some_and(|field| field.version != layer.version);
        let square = match roads.links {
            Links::Square(jumps) if !outdated && mover.ticks() == 1 && layer.is_two_way() => Some(&**jumps),
            _ => None,
        };
        Self { atlas, layer, roads, mover, target, field, outdated, square, visit: target.visit }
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
        self.links(site, |to, regret| {
            if regret < FORBIDDEN {
                visit(to, regret);
            }
        })
    }

    /// Like [`Self::moves`], but it may visit links that can't be taken, as [`FORBIDDEN`]. That spares a branch.
    #[inline(always)]
    pub fn links(&self, site: Site, mut visit: impl FnMut(Site, u32)) -> bool {
        if let Some(jumps) = self.square
            && let Some(Row(&[place, first, second, third, fourth])) =
                self.field.and_then(|field| field.row(site))
        {
            let jumps = jumps[site as usize % PAGE_SITES];
            let price = |regret| select_unpredictable(regret == Row::NO_EDGE, FORBIDDEN, u32::from(regret));
            visit(site.wrapping_add(jumps[0]), price(first));
            visit(site.wrapping_add(jumps[1]), price(second));
            visit(site.wrapping_add(jumps[2]), price(third));
            visit(site.wrapping_add(jumps[3]), price(fourth));
            return Row(&[place]).is_goal() || self.target.has_room_at(site);
        }
        let mut moves = Moves::new();
        let content = self.gather_moves(site, &mut moves);
        moves.iter().for_each(|&(to, regret)| visit(to, regret));
        content
    }

    #[inline(never)]
    fn gather_moves(&self, site: Site, moves: &mut Moves) -> bool {
        let Some(row) = self.row(site) else { return self.moves_without_field(site, moves) };
        self.roads.links.for_each(
            site,
            #[inline(always)]
            |link| {
                let regret = row.regret(link.index);
                let sure = regret < Row::LEAVES && !self.outdated;
                if sure || regret != Row::NO_EDGE && self.is_safe(site, link.other, link.outward) {
                    moves.push((link.other, u32::from(regret) * self.mover.ticks()));
                }
            },
        );
        row.is_goal() || self.target.has_room_at(site)
    }

    /// Whether an edge exists, and leads to where the goal can still be reached.
    #[inline]
    fn is_safe(&self, from: Site, to: Site, edge: usize) -> bool {
        self.roads.cost(edge) != 0 && (self.layer.can_return(from, to) || self.covers(to))
    }

    /// With nothing to go by, a move back to known ground is good, the nearer the better, and any other loses two steps.
    fn moves_without_field(&self, site: Site, moves: &mut Moves) -> bool {
        const UNKNOWN: u32 = u32::MAX;
        let mut offer = |to: Site, can_return: bool| {
            let by_field = || self.field?.distance(to).filter(|_| self.covers(to));
            let distance = if self.target.contains(to) { Some(0) } else { by_field() };
            moves.extend(distance.or(can_return.then_some(UNKNOWN)).map(|distance| (to, distance)));
        };
        if self.layer.stands(site) {
            self.roads.exits(site, |to, _| offer(to, self.layer.can_return(site, to)));
        } else {
            self.mover.exits(&self.atlas.map, self.atlas.frame, site, |to| offer(to, true));
        }
        let (content, nearest) = (self.target.rests_at(site), moves.iter().map(|offer| offer.1).min());
        for (_, distance) in moves {
            let is_astray = content || *distance == UNKNOWN;
            let regret = if is_astray { 2 * WAIT + 1 } else { u32::from(Some(*distance) != nearest) };
            *distance = regret * self.mover.ticks();
        }
        content
    }

    /// Where the agent would go from `site` if it were alone.
    pub fn best_move(&self, site: Site) -> Site {
        let mut best = (FORBIDDEN, site);
        let content = self.links(site, |to, regret| best = best.min((regret, to)));
        if content || best.0 == FORBIDDEN { site } else { best.1 }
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
        let content = self.links(
            site,
            #[inline(always)]
            |to, regret| {
                let cost = if past.visited { (regret & FORBIDDEN) + 1 } else { regret + lost };
                visit(to, cost, Past { rested: 0, visited: past.visited | (to == self.visit) });
            },
        );
        let counts = content && self.target.purpose == Purpose::Stay;
        let rested = if counts { past.rested.saturating_add(1) } else { 0 };
        let visited = past.visited || site == self.visit;
        visit(site, if content || visited { 0 } else { WAIT }, Past { rested, visited });
    }
}
