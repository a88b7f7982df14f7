//! The edges' costs with the congestion that follows from the agents' routes, and from those who stand in the way.
//!
//! After Chen, Harabor, Li and Stuckey, "Traffic Flow Optimisation for Lifelong Multi-Agent Path Finding", 2024.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::congestion::{Congestion, is_corridor};
use super::flows::{Flows, Sums};
use super::streams::Axis;
use crate::planning::graph::{EdgeChange, Edges, Layer, Link, NavGraph};
use crate::planning::motion::{Mover, Vertex};
use crate::planning::sparse::Sparse;
use crate::planning::target::Purpose;
use crate::planning::tuning::{
    ERRAND_SLACK, FINAL_SLACK, FULL_LOAD, LONE_RATE, MAX_LOAD, QUIET_RATE, SLOW_LOAD, VAST_VERTICES,
};

/// The first few axes on a route that have passages and aren't two-way.
pub type Unopposed = SmallVec<[Axis; 4]>;

#[derive(Clone)]
struct LayerCosts {
    /// The map's cost of each edge plus its congestion cost.
    costs: Sparse<u16>,
    tolls: Sparse<Toll>,
    /// The sums of the vertices' [`Toll::paid`].
    paid: Sums,
    /// The sums of their [`Toll::standing`].
    standing: Sums,
}

/// What a vertex costs beyond the map's price.
#[derive(Clone, Copy, Default, PartialEq)]
struct Toll {
    /// The cost of passing the agents that are parked in the way there.
    standing: u32,
    /// Over the edges into it, each one's load times its congestion cost. It is 0 only if they have the map's costs.
    paid: u32,
}

/// Once settled, all of it follows from the graph, the agents' remaining routes and who stands where.
#[derive(Clone, Default)]
pub struct Traffic {
    enabled: bool,
    flows: Flows,
    layers: Vec<LayerCosts>,
}

impl Traffic {
    /// No routes and nobody standing.
    pub fn new(graph: &NavGraph, enabled: bool) -> Self {
        let layer = |layer| LayerCosts {
            costs: graph.edges(layer).costs.clone(),
            tolls: Sparse::default(),
            paid: Sums::new(graph),
            standing: Sums::new(graph),
        };
        Self { enabled, flows: Flows::new(graph), layers: (0..graph.layers.len()).map(layer).collect() }
    }

    /// What a route of so many vertices counts for, if its agent takes one like it after another.
    ///
    /// Only what is left of a route is counted, which is half of it on average.
    pub fn load(vertices: usize, purpose: Purpose, mover: &Mover) -> i32 {
        let slack = if purpose == Purpose::Visit || mover.is_slow() { ERRAND_SLACK } else { FINAL_SLACK };
        let factor = if mover.is_slow() { SLOW_LOAD } else { 1 };
        (2 * FULL_LOAD * factor).div_ceil(vertices + slack).min(MAX_LOAD) as i32
    }

    /// A layer's edges at their costs in this traffic.
    #[inline]
    pub fn edges<'a>(&'a self, graph: &'a NavGraph, layer: usize) -> Edges<'a> {
        Edges { costs: &self.layers[layer].costs, ..graph.edges(layer) }
    }

    /// The mean congestion cost of a step, among the routes through a block.
    #[inline]
    pub fn block_toll(&self, graph: &NavGraph, layer: usize, block: usize) -> u32 {
        match self.layers[layer].paid.blocks[block] {
            0 => 0,
            paid => (paid / (self.flows.on(graph, layer).sums.blocks[block] + FULL_LOAD as u64)) as u32,
        }
    }

    /// The same among all routes.
    pub fn mean_toll(&self) -> u32 {
        let paid: u64 = self.layers.iter().map(|layer| layer.paid.total).max().unwrap_or(0);
        paid.div_ceil(self.flows.total() + FULL_LOAD as u64) as u32
    }

    pub fn follow_edits(&mut self, graph: &NavGraph, changes: &[EdgeChange]) {
        // Pricing a vertex goes through all its edges, and a hub's may all have changed.
        let ends: BTreeSet<(usize, Vertex)> =
            changes.iter().map(|change| (change.layer, change.to)).collect();
        ends.into_iter().for_each(|(layer, vertex)| self.price_afresh(graph, layer, vertex));
    }

    /// Goes over from one graph to another that is laid out like it.
    pub fn change_graph(&mut self, old: &NavGraph, new: &NavGraph) {
        for layer in (0..self.layers.len()).filter(|_| !std::ptr::eq(old, new)) {
            let (before, after) = (old.edges(layer), new.edges(layer));
            for vertex in 0..new.grid_index.vertices() as Vertex {
                let mut differs = false;
                after
                    .links
                    .for_each(vertex, |link| differs |= before.cost(link.inward) != after.cost(link.inward));
                if differs {
                    self.price_afresh(new, layer, vertex);
                }
            }
        }
    }

    /// Adds `change` to the load of each hop between some of a route's vertices, at the next [`Self::settle`].
    pub fn count(&mut self, layer: usize, route: &Arc<[Vertex]>, vertices: Range<usize>, change: i32) {
        if self.enabled {
            self.flows.count(layer, route, vertices, change);
        }
    }

    /// Makes the pending counts show in the costs. It is most of the traffic's work, and runs beside the groups.
    pub fn settle(&mut self, graph: &NavGraph) {
        self.flows.add_pending(graph);
        let mut batch = SmallVec::new();
        while self.flows.take_stale(&mut batch) {
            for layer in 0..self.layers.len() {
                batch.iter().for_each(|&vertex| self.prefetch_price(graph, layer, vertex));
                batch.iter().for_each(|&vertex| self.price(graph, layer, vertex));
            }
        }
    }

    #[inline(always)]
    fn prefetch_price(&self, graph: &NavGraph, layer: usize, vertex: Vertex) {
        let edges = self.edges(graph, layer);
        let first = vertex as usize * edges.links.grid_degree();
        edges.prefetch(vertex);
        edges.costs.prefetch(first);
        self.flows.on(graph, layer).prefetch(first);
        self.layers[layer].tolls.prefetch(vertex as usize);
    }

    /// Adds `cost`, which may be negative, wherever an agent would run into `mover` standing on `vertex`.
    pub fn stand(&mut self, graph: &NavGraph, mover: &Mover, vertex: Vertex, cost: i32) {
        for layer in 0..self.layers.len() {
            for origin in graph.layers[layer].mover.meeting(graph.grid_index, mover, vertex) {
                let standing = &mut self.layers[layer].tolls.get_mut(origin as usize).standing;
                *standing = standing.wrapping_add_signed(cost);
                self.layers[layer].standing.add(graph, origin, cost.into());
                self.price(graph, layer, origin);
            }
        }
    }

    /// How many agents a tick the routes through a vertex come to.
    #[inline]
    pub fn rate(&self, graph: &NavGraph, layer: usize, vertex: Vertex) -> f32 {
        rate_of(self.flows.arrivals(graph, layer, vertex))
    }

    #[inline]
    pub fn has_parked(&self, graph: &NavGraph, layer: usize, vertex: Vertex) -> bool {
        let LayerCosts { standing, tolls, .. } = &self.layers[layer];
        standing.blocks[graph.grid_index.block(vertex)] != 0 && tolls.get(vertex as usize).standing != 0
    }

    #[inline]
    pub fn is_two_way(&self, axis: Axis) -> bool {
        self.flows.is_two_way(axis)
    }

    /// Whether routes run both ways round a vertex. Off a grid there is no telling.
    pub fn may_be_two_way(&self, graph: &NavGraph, vertex: Vertex) -> bool {
        !graph.grid_index.is_grid
            || Axis::both(graph.grid_index, vertex).into_iter().any(|axis| self.is_two_way(axis))
    }

    /// The next passages on a way in which nobody has to keep to a side, as things are.
    pub fn unopposed(&self, graph: &NavGraph, layer: usize, way: &[Vertex]) -> Unopposed {
        let (passages, mut axes) = (&graph.layers[layer].passages, Unopposed::new());
        if !self.enabled || passages.is_empty() {
            return axes;
        }
        for hop in way.windows(2).filter(|hop| passages.is_near(hop[1])) {
            let fits = passages.fit(graph.grid_index, hop[0], hop[1]);
            for (axis, fit) in Axis::both(graph.grid_index, hop[1]).into_iter().zip(fits) {
                if fit != 0
                    && axes.len() < axes.inline_size()
                    && !self.is_two_way(axis)
                    && !axes.contains(&axis)
                {
                    axes.push(axis);
                }
            }
        }
        axes
    }

    /// Works out the cost of each edge into `vertex`.
    #[inline]
    fn price(&mut self, graph: &NavGraph, layer: usize, vertex: Vertex) {
        let (edges, loads) = (graph.edges(layer), self.flows.on(graph, layer));
        let LayerCosts { costs, tolls, paid: sums, .. } = &mut self.layers[layer];
        let (mut arrivals, mut ways, mut paid) = (0, 0, 0u32);
        edges.links.for_each(
            vertex,
            #[inline(always)]
            |link| {
                arrivals += loads.rounded(link.inward);
                ways |= u32::from(edges.has(link.inward)) << link.index.min(31);
            },
        );
        let (rate, old) = (rate_of(arrivals), tolls.get(vertex as usize));
        let Layer { mover, lanes, passages, .. } = &graph.layers[layer];
        let is_narrow = || is_corridor(ways) || rate > LONE_RATE && passages.is_near(vertex);
        let quiet = if graph.grid_index.vertices() > VAST_VERTICES { QUIET_RATE } else { LONE_RATE };
        if rate < quiet && old.standing == 0 && !is_narrow() {
            // Most of a large map is like this. So small a toll isn't worth its time and memory.
            if old.paid == 0 {
                return;
            }
            waive_tolls(edges, costs, vertex);
        } else {
            // A fixed lane costs a vehicle more turns than it spares it meetings.
            let congestion = Congestion::new(rate, ways, mover.is_textbook() && !mover.turns());
            let congestion = if mover.turns() { congestion.for_turning() } else { congestion };
            let has_sides = passages.is_near(vertex);
            let two_way = if has_sides {
                Axis::both(graph.grid_index, vertex).map(|axis| self.flows.is_two_way(axis))
            } else {
                [false; 2]
            };
            edges.links.for_each(
                vertex,
                #[inline(always)]
                |Link { inward, outward, other, .. }| {
                    let sides =
                        if has_sides { passages.fit(graph.grid_index, other, vertex) } else { [0; 2] };
                    let side = (sides[0] + sides[1]).signum();
                    let fit = if side == 0 { lanes.fit(graph.grid_index, other, vertex) } else { side };
                    let wrong_side = if side < 0 { congestion.of_wrong_side(sides, two_way) } else { 0 };
                    let along = loads.rounded(inward);
                    let extra = (congestion.of_edge(rate_of(along), rate_of(loads.rounded(outward)), fit)
                        + wrong_side)
                        .saturating_add(old.standing);
                    *costs.get_mut(inward) =
                        extra.saturating_add(edges.costs.get(inward).into()).min(u16::MAX.into()) as u16;
                    paid = paid.saturating_add(along.saturating_mul(extra)).max(1);
                },
            );
        }
        sums.add(graph, vertex, i64::from(paid) - i64::from(old.paid));
        tolls.get_mut(vertex as usize).paid = paid;
    }

    /// The same after the map's costs have changed.
    fn price_afresh(&mut self, graph: &NavGraph, layer: usize, vertex: Vertex) {
        waive_tolls(graph.edges(layer), &mut self.layers[layer].costs, vertex);
        self.price(graph, layer, vertex);
    }

    pub fn memory(&self) -> usize {
        let of_layer =
            |it: &LayerCosts| it.costs.memory() + it.tolls.memory() + it.paid.memory() + it.standing.memory();
        self.layers.iter().map(of_layer).sum::<usize>() + self.flows.memory()
    }
}

/// Gives the edges into a vertex the map's costs.
fn waive_tolls(plain: Edges<'_>, costs: &mut Sparse<u16>, vertex: Vertex) {
    plain.links.for_each(vertex, |link| costs.set(link.inward, plain.costs.get(link.inward)));
}

#[inline(always)]
fn rate_of(load: u32) -> f32 {
    load as f32 / FULL_LOAD as f32
}
