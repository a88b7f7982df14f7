//! Which sites are next to which, whoever may pass between them.

use serde::{Deserialize, Serialize};

use crate::map::{CompiledMap, NodeId, Stride};
use crate::planning::motion::{Frame, PAGE_SITES, Site};

/// One of a site's neighbours, with the ids of the edges between them.
///
/// Both directions always have an id, so a search can run either way. A direction that can't be taken costs 0.
/// On a grid's rim `other` may be no site at all, and `outward` past the end of an array.
#[derive(Clone, Copy)]
pub struct Link {
    /// The link's position among the site's links. It never changes.
    pub index: usize,
    pub other: Site,
    pub inward: usize,
    pub outward: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Links {
    /// Implicit: neighbours follow from a site's place in its page. Opposite headings are side by side.
    Grid { headings: Vec<(i32, i32)>, jumps_by_place: Vec<u32> },
    /// Each site's neighbours, with the inward edge. An edge's reverse has the same id but for the lowest bit.
    Graph { neighbours: Vec<Vec<(Site, u32)>>, edges: u32 },
}

impl Links {
    pub fn of_grid(frame: Frame, strides: &[Stride]) -> Self {
        let mut headings = Vec::new();
        for &Stride { dx, dy, .. } in strides {
            if !headings.contains(&(dx, dy)) {
                headings.extend([(dx, dy), (-dx, -dy)]);
            }
        }
        let jumps_by_place = (0..PAGE_SITES as Site)
            .flat_map(|place| {
                let (x, y) = frame.xy(place);
                headings.iter().map(move |&(dx, dy)| frame.tiled(x + dx, y + dy).wrapping_sub(place))
            })
            .collect();
        Self::Grid { headings, jumps_by_place }
    }

    pub fn of_graph(frame: Frame, map: &CompiledMap) -> Self {
        let mut pairs: Vec<(Site, Site)> = (0..frame.width)
            .flat_map(|site| {
                map.stored_edges(NodeId(site))
                    .iter()
                    .map(move |edge| (site.min(edge.to.0), site.max(edge.to.0)))
            })
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut links = Self::Graph { neighbours: vec![Vec::new(); frame.sites()], edges: 0 };
        pairs.into_iter().for_each(|(one, other)| links.join(one, other));
        links
    }

    /// Links two sites of a graph that aren't linked yet.
    pub fn join(&mut self, one: Site, other: Site) {
        if let Self::Graph { neighbours, edges } = self {
            neighbours[one as usize].push((other, *edges));
            neighbours[other as usize].push((one, *edges + 1));
            *edges += 2;
        }
    }

    pub fn same_grid(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Grid { headings: a, .. }, Self::Grid { headings: b, .. }) if a == b)
    }

    /// One more than the highest edge id.
    pub fn edge_count(&self, frame: Frame) -> usize {
        match self {
            Self::Grid { headings, .. } => frame.sites() * headings.len(),
            Self::Graph { edges, .. } => *edges as usize,
        }
    }

    /// The most links that a site has on the page that begins at `first`.
    pub fn page_degree(&self, first: Site) -> usize {
        match self {
            Self::Grid { headings, .. } => headings.len(),
            Self::Graph { neighbours, .. } => {
                neighbours[first as usize..][..PAGE_SITES].iter().map(Vec::len).max().unwrap_or(0)
            }
        }
    }

    #[inline(always)]
    pub fn for_each(&self, site: Site, mut visit: impl FnMut(Link)) {
        match self {
            Self::Grid { headings, jumps_by_place } => {
                let mut visit_all = |degree: usize| {
                    let jumps = &jumps_by_place[site as usize % PAGE_SITES * degree..][..degree];
                    for (index, &jump) in jumps.iter().enumerate() {
                        let other = site.wrapping_add(jump);
                        let outward = (other as usize).wrapping_mul(degree).wrapping_add(index ^ 1);
                        visit(Link { index, other, inward: site as usize * degree + index, outward });
                    }
                };
                visit_all(headings.len());
            }
            Self::Graph { neighbours, .. } => {
                for (index, &(other, edge)) in neighbours[site as usize].iter().enumerate() {
                    visit(Link { index, other, inward: edge as usize, outward: edge as usize ^ 1 });
                }
            }
        }
    }

    #[inline]
    pub fn between(&self, site: Site, other: Site) -> Option<Link> {
        let mut found = None;
        self.for_each(site, |link| {
            if link.other == other {
                found = Some(link);
            }
        });
        found
    }
}
