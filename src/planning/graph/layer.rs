//! One way of moving: its edges, and what they connect.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::NavGraph;
use super::components::Components;
use super::ground::Ground;
use super::lanes::Lanes;
use super::passages::Passages;
use super::regions::{Regions, Territory};
use super::shift::Shift;
use super::strong::StrongComponents;
use super::weights::Weights;
use crate::planning::motion::{Mover, Vertex};

/// The map for all the movers that go alike. Edges join only vertices on which they fit.
#[derive(Clone)]
pub struct Layer {
    pub mover: Mover,
    /// Its index in [`NavGraph::links`].
    pub links: usize,
    /// The vertices on which its movers fit, and how many they are.
    pub(super) open: FixedBitSet,
    pub(super) open_count: usize,
    pub weights: Weights,
    pub regions: Regions,
    pub lanes: Lanes,
    pub passages: Passages,
    /// Counts the edits that changed the layer.
    pub version: u64,
    pub shift: Shift,
    /// For each vertex that an edit made dearer or impossible to enter by some edge, the version that did so.
    pub(super) worsened: HashMap<Vertex, u64>,
    pub(super) components: Components,
    /// Present while some link can be taken in one direction only.
    pub(super) strong: Option<StrongComponents>,
}

impl Layer {
    /// Reads from the map every edge that `mover` can take along the graph's links with this index.
    pub(super) fn new(graph: &NavGraph, mover: &Mover, links_index: usize) -> Self {
        let (grid_index, links) = (graph.grid_index, &graph.links[links_index]);
        let (ground, vertices) = (Ground::new(graph, mover), grid_index.vertices());
        let fits = |vertex: Vertex| {
            grid_index.contains(vertex)
                && ground.as_ref().map_or_else(
                    || mover.fits(&graph.map, grid_index, vertex),
                    |it| it.fits(grid_index.xy(vertex)),
                )
        };
        let word = |first| {
            (first..first + usize::BITS).rev().fold(0, |bits, vertex| bits << 1 | usize::from(fits(vertex)))
        };
        let open = FixedBitSet::with_capacity_and_blocks(
            vertices,
            (0..vertices as Vertex).step_by(usize::BITS as usize).map(word),
        );
        let weights = Weights::read(graph, mover, links, ground.as_ref(), &open);
        let (edges, fits) = (weights.edges(links), |vertex: Vertex| open.contains(vertex as usize));
        let regions = Regions::new(grid_index, Territory { edges, open: &open });
        Self {
            mover: mover.clone(),
            links: links_index,
            components: Components::new(&regions),
            strong: (weights.one_way_links > 0).then(|| StrongComponents::new(edges, vertices, fits)),
            lanes: ground
                .map_or_else(Lanes::default, |ground| Lanes::new(grid_index, |x, y| ground.fits((x, y)))),
            passages: if mover.is_textbook() { Passages::default() } else { Passages::new(grid_index, fits) },
            open_count: open.count_ones(..),
            open,
            weights,
            regions,
            version: 0,
            shift: Shift::default(),
            worsened: HashMap::new(),
        }
    }

    /// Whether its movers fit on `vertex`.
    #[inline]
    pub fn stands(&self, vertex: Vertex) -> bool {
        self.open.contains(vertex as usize)
    }

    pub fn open_vertices(&self) -> usize {
        self.open_count
    }

    /// A number that just the open vertices of one component have, until the next edit.
    pub(super) fn component(&self, vertex: Vertex) -> u32 {
        self.components.root(self.regions.of(vertex))
    }

    /// Whether two vertices are joined, if the direction of edges is ignored.
    pub fn joined(&self, one: Vertex, other: Vertex) -> bool {
        self.stands(one) && self.stands(other) && self.component(one) == self.component(other)
    }

    /// Whether every edge has a reverse.
    pub fn is_two_way(&self) -> bool {
        self.strong.is_none()
    }

    /// Whether an agent that takes an edge between the two can find a way back.
    #[inline]
    pub fn can_return(&self, from: Vertex, to: Vertex) -> bool {
        self.strong.as_ref().is_none_or(|strong| strong.same(from, to))
    }

    pub fn memory(&self) -> usize {
        let strong = if self.strong.is_some() { size_of::<u32>() * self.open.len() } else { 0 };
        self.open.len() / 8 + self.weights.memory() + self.regions.memory() + self.passages.memory() + strong
    }

    /// A test of whether a vertex can be reached from `from`.
    pub fn reachable_from(&self, from: Vertex) -> impl Fn(Vertex) -> bool {
        let downstream = self.strong.as_ref().map(|strong| strong.reachable_from(from));
        move |to| self.joined(from, to) && downstream.as_ref().is_none_or(|reaches| reaches(to))
    }
}
