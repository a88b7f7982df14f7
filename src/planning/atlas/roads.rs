//! Links with a cost on each edge.

use super::Links;
use crate::planning::motion::Site;

/// Where a walk can go on to.
pub enum Onward {
    DeadEnd,
    Corridor(Site),
    Junction,
}

/// A network of links with a cost on each edge, 0 where there is no edge.
#[derive(Clone, Copy)]
pub struct Roads<'a> {
    pub links: &'a Links,
    pub costs: &'a [u16],
}

impl Roads<'_> {
    #[inline]
    pub fn cost(self, edge: usize) -> u32 {
        self.costs.get(edge).map_or(0, |&cost| cost.into())
    }

    /// Visits each site that an edge leads to from `site`, with the edge's cost.
    #[inline]
    pub fn exits(self, site: Site, mut visit: impl FnMut(Site, u32)) {
        self.links.for_each(site, |link| match self.cost(link.outward) {
            0 => {}
            cost => visit(link.other, cost),
        });
    }

    /// Visits each site from which an edge leads to `site`, with the edge's cost.
    #[inline]
    pub fn entries(self, site: Site, mut visit: impl FnMut(Site, u32)) {
        self.links.for_each(site, |link| match self.cost(link.inward) {
            0 => {}
            cost => visit(link.other, cost),
        });
    }

    /// Visits each site joined to `site` by an edge in either direction.
    #[inline]
    pub fn neighbours(self, site: Site, mut visit: impl FnMut(Site)) {
        self.links.for_each(site, |link| {
            if self.cost(link.inward) != 0 || self.cost(link.outward) != 0 {
                visit(link.other);
            }
        });
    }

    /// Where a walk through `site` can go on to, among the sites that it `may_enter`.
    #[inline]
    pub fn onward(self, site: Site, may_enter: impl Fn(Site) -> bool) -> Onward {
        let (mut ways, mut way) = (0, site);
        self.exits(site, |next, _| {
            if may_enter(next) {
                (ways, way) = (ways + 1, next);
            }
        });
        match ways {
            0 => Onward::DeadEnd,
            1 => Onward::Corridor(way),
            _ => Onward::Junction,
        }
    }

    pub fn has_edge(self, from: Site, to: Site) -> bool {
        self.links.between(from, to).is_some_and(|link| self.cost(link.outward) != 0)
    }
}
