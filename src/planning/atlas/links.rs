//! Which sites are next to which, whoever may pass between them.

use std::hint::select_unpredictable;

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

impl Link {
    #[inline(always)]
    fn on_grid(site: Site, jump: u32, index: usize, degree: usize) -> Self {
        let other = site.wrapping_add(jump);
        let outward = (other as usize).wrapping_mul(degree).wrapping_add(index ^ 1);
        Self { index, other, inward: site as usize * degree + index, outward }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Links {
    /// A grid with the four straight moves. It is the commonest, so its loops are unrolled.
    Square(Box<[[u32; 4]; PAGE_SITES]>),
    /// Implicit: neighbours follow from a site's place in its page. Opposite headings are side by side.
    Grid { degree: usize, jumps_by_place: Vec<u32> },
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
        let jumps_by_place: Vec<u32> = (0..PAGE_SITES as Site)
            .flat_map(|place| {
                let (x, y) = frame.xy(place);
                headings.iter().map(move |&(dx, dy)| frame.tiled(x + dx, y + dy).wrapping_sub(place))
            })
            .collect();
        match <[[u32; 4]; PAGE_SITES]>::try_from(jumps_by_place.as_chunks().0) {
            Ok(jumps) if headings.len() == 4 => Self::Square(Box::new(jumps)),
            _ => Self::Grid { degree: headings.len(), jumps_by_place },
        }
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

    /// One more than the highest edge id.
    pub fn edge_count(&self, frame: Frame) -> usize {
        match self {
            Self::Square(_) => frame.sites() * 4,
            Self::Grid { degree, .. } => frame.sites() * degree,
            Self::Graph { edges, .. } => *edges as usize,
        }
    }

    /// The most links that a site has on the page that begins at `first`.
    pub fn page_degree(&self, first: Site) -> usize {
        match self {
            Self::Square(_) => 4,
            Self::Grid { degree, .. } => *degree,
            Self::Graph { neighbours, .. } => {
                neighbours[first as usize..][..PAGE_SITES].iter().map(Vec::len).max().unwrap_or(0)
            }
        }
    }

    #[inline(always)]
    pub fn for_each(&self, site: Site, mut visit: impl FnMut(Link)) {
        let place = site as usize % PAGE_SITES;
        match self {
            Self::Square(jumps) => {
                let [first, second, third, fourth] = jumps[place];
                visit(Link::on_grid(site, first, 0, 4));
                visit(Link::on_grid(site, second, 1, 4));
                visit(Link::on_grid(site, third, 2, 4));
                visit(Link::on_grid(site, fourth, 3, 4));
            }
            &Self::Grid { degree, ref jumps_by_place } => {
                for (index, &jump) in jumps_by_place[place * degree..][..degree].iter().enumerate() {
                    visit(Link::on_grid(site, jump, index, degree));
                }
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
        self.for_each(
            site,
            #[inline(always)]
            |link| found = select_unpredictable(link.other == other, Some(link), found),
        );
        found
    }
}
