//! Which edges a layer has and what they cost. Plain floor takes a bit an edge.

use fixedbitset::FixedBitSet;

use super::ground::Ground;
use super::{Edges, Link, Links, NavGraph, cost};
use crate::planning::motion::{Mover, Vertex};
use crate::planning::sparse::{ROW, Sparse};

#[derive(Clone)]
pub struct Weights {
    exist: FixedBitSet,
    costs: Sparse<u16>,
    /// How many edges have a heavy cost.
    pub heavy_edges: usize,
    /// How many links can be taken in one direction only.
    pub one_way_links: usize,
    /// No edge has ever cost less for its length. It keeps straight-line estimates low enough.
    pub cheapest: f64,
}

impl Weights {
    /// Reads from the map every edge that `mover` can take between `open` vertices.
    pub(super) fn read(
        graph: &NavGraph,
        mover: &Mover,
        links: &Links,
        ground: Option<&Ground>,
        open: &FixedBitSet,
    ) -> Self {
        let (exist, row) = (
            FixedBitSet::with_capacity(links.edge_count(graph.grid_index)),
            ground.map_or([0; ROW], Ground::usual_row),
        );
        let mut weights =
            Self { exist, costs: Sparse::new(row), heavy_edges: 0, one_way_links: 0, cheapest: f64::MAX };
        let usual = Vec::from_iter((0..links.grid_degree()).map(|link| ground?.usual_edge(link)));
        // Unless a row holds whole vertices, its usual costs are not those of its edges.
        let (ground, mut any_usual) = (ground.filter(|_| ROW.is_multiple_of(usual.len())), false);
        for vertex in open.ones().map(|vertex| vertex as Vertex) {
            let (bits, unknown) =
                ground.map_or((0, u64::MAX), |it| it.links_into(graph.grid_index.xy(vertex)));
            if bits != 0 {
                let (first, width) = (vertex as usize * usual.len(), usize::BITS as usize);
                weights.exist.as_mut_slice()[first / width] |= (bits as usize) << (first % width);
                any_usual = true;
            }
            links.for_each(
                vertex,
                #[inline(always)]
                |link| {
                    if unknown >> link.index.min(ROW) & 1 == 1 && open.contains(link.other as usize) {
                        let cost = graph.measure(mover, link.other, vertex, &mut weights.cheapest);
                        weights.set(link, cost);
                    }
                },
            );
        }
        let rates =
            usual.iter().flatten().filter(|_| any_usual).map(|&(cost, length)| f64::from(cost) / length);
        Self { cheapest: rates.fold(weights.cheapest, f64::min), ..weights }
    }

    #[inline]
    pub fn edges<'a>(&'a self, links: &'a Links) -> Edges<'a> {
        Edges { links, exist: &self.exist, costs: &self.costs, is_two_way: self.one_way_links == 0 }
    }

    /// Gives the edge that leads in by a link this cost, or with 0 takes it away.
    pub(super) fn set(&mut self, link: Link, cost: u16) {
        let existed = self.exist.contains(link.inward);
        self.heavy_edges -= usize::from(existed && cost::is_heavy(self.costs.get(link.inward).into()));
        self.heavy_edges += usize::from(cost::is_heavy(cost.into()));
        if existed != (cost != 0) {
            let was_one_way = existed != self.exist.contains(link.outward);
            self.one_way_links = if was_one_way { self.one_way_links - 1 } else { self.one_way_links + 1 };
            self.exist.grow(link.inward + 1);
            self.exist.toggle(link.inward);
        }
        if cost != 0 {
            self.costs.set(link.inward, cost);
        }
    }

    pub fn memory(&self) -> usize {
        self.exist.len() / 8 + self.costs.memory()
    }
}
