//! Links with a cost on each edge.

use fixedbitset::FixedBitSet;

use super::{Link, Links, cost};
use crate::planning::motion::Vertex;
use crate::planning::prefetch::prefetch_index;
use crate::planning::sparse::{ROW, Sparse};

/// Where a walk can go on to.
pub enum Onward {
    DeadEnd,
    Corridor(Vertex),
    Junction,
}

/// A network of links with a cost on each edge, 0 where there is no edge.
#[derive(Clone, Copy)]
pub struct Edges<'a> {
    pub links: &'a Links,
    pub exist: &'a FixedBitSet,
    /// They mean nothing for edges that don't exist.
    pub costs: &'a Sparse<u16>,
    /// Every edge has a reverse.
    pub is_two_way: bool,
}

impl Edges<'_> {
    #[inline(always)]
    pub fn has(self, edge: usize) -> bool {
        self.exist.contains(edge)
    }

    #[inline(always)]
    pub fn cost(self, edge: usize) -> u32 {
        u32::from(self.costs.get(edge)) * u32::from(self.has(edge))
    }

    /// Whether an edge leads out by a link. The edges into a vertex lie side by side, so those are quicker to read.
    #[inline(always)]
    fn has_exit(self, link: Link) -> bool {
        self.has(if self.is_two_way { link.inward } else { link.outward })
    }

    /// Asks for which edges lead into a vertex of a grid.
    #[inline(always)]
    pub fn prefetch(self, vertex: Vertex) {
        prefetch_index(
            self.exist.as_slice(),
            vertex as usize * self.links.grid_degree() / usize::BITS as usize,
        );
    }

    /// A bit for each edge from this one on, to the end of its row at least.
    #[inline(always)]
    pub fn have_from(self, edge: usize) -> u32 {
        let width = usize::BITS as usize;
        self.exist.as_slice().get(edge / width).map_or(0, |word| (word >> (edge % width)) as u32)
    }

    /// The costs of the edges into a vertex of a grid with `N` links, where `N` divides a row.
    #[inline(always)]
    pub fn costs_into<const N: usize>(self, vertex: Vertex) -> [u32; N] {
        let first = vertex as usize * N;
        let (row, exist) = (self.costs.row(first), self.have_from(first));
        std::array::from_fn(|link| u32::from(row[first % ROW + link]) * (exist >> link & 1))
    }

    /// Visits each link of `vertex`, with the cost of the edge that leads in by it.
    #[inline(always)]
    pub fn links_in(self, vertex: Vertex, mut visit: impl FnMut(Link, u32)) {
        if let Links::Square(_) = self.links {
            let costs = self.costs_into::<4>(vertex);
            self.links.for_each(
                vertex,
                #[inline(always)]
                |link| visit(link, costs[link.index]),
            );
        } else {
            self.links.for_each(
                vertex,
                #[inline(always)]
                |link| visit(link, self.cost(link.inward)),
            );
        }
    }

    /// Visits each vertex that an edge leads to from `vertex`.
    #[inline]
    pub fn exits(self, vertex: Vertex, mut visit: impl FnMut(Vertex)) {
        self.links.for_each(
            vertex,
            #[inline(always)]
            |link| {
                if self.has_exit(link) {
                    visit(link.other)
                }
            },
        );
    }

    /// Visits each vertex from which an edge leads to `vertex`.
    #[inline]
    pub fn entries(self, vertex: Vertex, mut visit: impl FnMut(Vertex)) {
        self.links.for_each(
            vertex,
            #[inline(always)]
            |link| {
                if self.has(link.inward) {
                    visit(link.other)
                }
            },
        );
    }

    /// Visits each vertex joined to `vertex` by an edge in either direction.
    #[inline]
    pub fn neighbours(self, vertex: Vertex, mut visit: impl FnMut(Vertex)) {
        self.links.for_each(vertex, |link| {
            if self.has(link.inward) || self.has(link.outward) {
                visit(link.other);
            }
        });
    }

    /// Where a walk through `vertex` can go on to, among the vertices that it `may_enter`.
    #[inline]
    pub fn onward(self, vertex: Vertex, may_enter: impl Fn(Vertex) -> bool) -> Onward {
        let (mut ways, mut way) = (0, vertex);
        self.exits(vertex, |next| {
            if ways < 2 && may_enter(next) {
                (ways, way) = (ways + 1, next);
            }
        });
        match ways {
            0 => Onward::DeadEnd,
            1 => Onward::Corridor(way),
            _ => Onward::Junction,
        }
    }

    #[inline]
    pub fn exit_count(self, vertex: Vertex) -> usize {
        if let Some((first, count)) = self.links.run_into(vertex).filter(|_| self.is_two_way) {
            return (self.have_from(first) & !(u32::MAX << count)).count_ones() as usize;
        }
        let mut count = 0;
        self.links.for_each(vertex, |link| count += usize::from(self.has_exit(link)));
        count
    }

    /// The sum of the costs of the edges that a path takes, if they all exist.
    pub fn path_cost(self, path: &[Vertex]) -> Option<u64> {
        path.windows(2).try_fold(0, |sum: u64, hop| {
            let link = self.links.between(hop[1], hop[0]).filter(|link| self.has(link.inward))?;
            Some(sum.saturating_add(cost::decode(self.cost(link.inward))))
        })
    }

    /// Whether a heavy edge leads to `vertex`, at the map's costs.
    pub fn has_heavy_entry(self, vertex: Vertex) -> bool {
        let mut found = false;
        self.links_in(vertex, |_, code| found |= cost::is_heavy(code));
        found
    }

    pub fn has_edge(self, from: Vertex, to: Vertex) -> bool {
        self.links.between(from, to).is_some_and(|link| self.has(link.outward))
    }
}
