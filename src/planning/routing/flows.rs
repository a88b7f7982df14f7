//! The load of the agents' remaining routes on each edge, and which vertices have to be priced again because of it.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::streams::{Axis, Streams};
use crate::planning::graph::NavGraph;
use crate::planning::motion::{PAGE_BITS, PAGE_VERTICES, Vertex};
use crate::planning::prefetch::{BATCH, prefetch_index};
use crate::planning::sparse::{ROW, Sparse};
use crate::planning::tuning::{EXACT_LOAD_VERTICES, LOAD_GRAIN};

/// A quantity summed over each block, and over the map.
#[derive(Clone)]
pub struct Sums {
    pub blocks: Vec<u64>,
    pub total: u64,
}

impl Sums {
    pub fn new(graph: &NavGraph) -> Self {
        Self { blocks: vec![0; graph.grid_index.blocks()], total: 0 }
    }

    #[inline]
    pub fn add(&mut self, graph: &NavGraph, vertex: Vertex, change: i64) {
        let block = &mut self.blocks[graph.grid_index.block(vertex)];
        (*block, self.total) = (block.wrapping_add_signed(change), self.total.wrapping_add_signed(change));
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.blocks[..])
    }
}

/// The load of the routes that use one set of links.
#[derive(Clone)]
pub struct Loads {
    edges: Sparse<u32>,
    /// By the block that an edge leads into.
    pub sums: Sums,
    /// The power of two that loads are rounded to.
    grain: u32,
}

impl Loads {
    /// The load that an edge is priced at.
    #[inline(always)]
    pub fn rounded(&self, edge: usize) -> u32 {
        rounded(self.edges.get(edge), self.grain)
    }

    #[inline(always)]
    pub fn prefetch(&self, edge: usize) {
        self.edges.prefetch(edge);
    }
}

#[derive(Clone)]
struct Count {
    layer: usize,
    route: Arc<[Vertex]>,
    vertices: Range<usize>,
    change: i32,
}

/// A change to the load of one edge.
struct Hop {
    links: usize,
    edge: usize,
    ends: [Vertex; 2],
    change: i32,
}

#[derive(Clone, Default)]
pub struct Flows {
    /// One for each set of links.
    loads: Vec<Loads>,
    streams: Option<Streams>,
    pending: Vec<Count>,
    /// For each page, a bit for each vertex whose rounded loads have changed; and the pages that have any.
    stale_vertices: Vec<u32>,
    stale_pages: Vec<u32>,
}

impl Flows {
    pub fn new(graph: &NavGraph) -> Self {
        let grain = if graph.grid_index.vertices() > EXACT_LOAD_VERTICES { LOAD_GRAIN } else { 1 };
        Self {
            loads: vec![Loads { edges: Sparse::default(), sums: Sums::new(graph), grain }; graph.links.len()],
            streams: Streams::new(graph),
            stale_vertices: vec![0; graph.grid_index.pages()],
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn on(&self, graph: &NavGraph, layer: usize) -> &Loads {
        &self.loads[graph.layers[layer].links]
    }

    /// The exact load of all the edges into a vertex.
    #[inline]
    pub fn arrivals(&self, graph: &NavGraph, layer: usize, vertex: Vertex) -> u32 {
        let (links, edges) = (graph.edges(layer).links, &self.on(graph, layer).edges);
        if let Some((first, count)) = links.run_into(vertex) {
            return edges.row(first)[first % ROW..][..count].iter().sum();
        }
        let mut arrivals = 0;
        links.for_each(vertex, |link| arrivals += edges.get(link.inward));
        arrivals
    }

    #[inline(always)]
    pub fn is_two_way(&self, axis: Axis) -> bool {
        self.streams.as_ref().is_some_and(|streams| streams.is_two_way(axis))
    }

    pub fn total(&self) -> u64 {
        self.loads.iter().map(|loads| loads.sums.total).sum()
    }

    /// Adds `change` to the load of each hop between some of a route's vertices, at the next [`Self::add_pending`].
    pub fn count(&mut self, layer: usize, route: &Arc<[Vertex]>, vertices: Range<usize>, change: i32) {
        if vertices.len() > 1 && change != 0 {
            self.pending.push(Count { layer, route: route.clone(), vertices, change });
        }
    }

    pub fn add_pending(&mut self, graph: &NavGraph) {
        let (mut pending, mut hops) =
            (std::mem::take(&mut self.pending), SmallVec::<[Hop; 4 * BATCH]>::new());
        for batch in pending.chunks(BATCH) {
            batch.iter().for_each(|count| prefetch_index(&count.route, count.vertices.start));
            for &Count { layer, ref route, ref vertices, change } in batch {
                let links = graph.layers[layer].links;
                for hop in route[vertices.clone()].windows(2) {
                    if let Some(link) = graph.links[links].between(hop[1], hop[0]) {
                        self.loads[links].prefetch(link.inward);
                        hops.push(Hop { links, edge: link.inward, ends: [hop[0], hop[1]], change });
                    }
                    if hops.len() == hops.inline_size() {
                        hops.drain(..).for_each(|hop| self.add(graph, hop));
                    }
                }
            }
        }
        hops.drain(..).for_each(|hop| self.add(graph, hop));
        pending.clear();
        self.pending = pending;
        for block in self.streams.as_mut().map(Streams::take_changed).unwrap_or_default() {
            let has_sides =
                |&vertex: &Vertex| graph.layers.iter().any(|layer| layer.passages.is_near(vertex));
            graph
                .grid_index
                .block_vertices(block as usize)
                .filter(has_sides)
                .for_each(|it| self.mark_stale(it));
        }
        self.stale_pages.sort_unstable();
    }

    #[inline(always)]
    fn add(&mut self, graph: &NavGraph, Hop { links, edge, ends, change }: Hop) {
        let Loads { edges, sums, grain } = &mut self.loads[links];
        let load = edges.get_mut(edge);
        let old = std::mem::replace(load, load.wrapping_add_signed(change));
        sums.add(graph, ends[1], change.into());
        if rounded(old, *grain) != rounded(*load, *grain) {
            ends.into_iter().for_each(|vertex| self.mark_stale(vertex));
        }
        if let Some(streams) = &mut self.streams {
            streams.add(graph.grid_index, ends, change);
        }
    }

    #[inline(always)]
    fn mark_stale(&mut self, vertex: Vertex) {
        let page = &mut self.stale_vertices[(vertex >> PAGE_BITS) as usize];
        if *page == 0 {
            self.stale_pages.push(vertex >> PAGE_BITS);
        }
        *page |= 1 << (vertex % PAGE_VERTICES as Vertex);
    }

    /// Fills `batch` with the next vertices that have to be priced again. Returns whether there were any.
    pub fn take_stale(&mut self, batch: &mut SmallVec<[Vertex; BATCH + PAGE_VERTICES]>) -> bool {
        batch.clear();
        while batch.len() < BATCH
            && let Some(page) = self.stale_pages.pop()
        {
            let mut stale = std::mem::take(&mut self.stale_vertices[page as usize]);
            while stale != 0 {
                batch.push(page << PAGE_BITS | stale.trailing_zeros());
                stale &= stale - 1;
            }
        }
        !batch.is_empty()
    }

    pub fn memory(&self) -> usize {
        let loads = self.loads.iter().map(|loads| loads.edges.memory() + loads.sums.memory());
        loads.chain(self.streams.as_ref().map(Streams::memory)).sum()
    }
}

/// Most changes leave the rounded load as it is, and then need no pricing.
#[inline(always)]
fn rounded(load: u32, grain: u32) -> u32 {
    load.wrapping_add(grain / 2) & !(grain - 1)
}
