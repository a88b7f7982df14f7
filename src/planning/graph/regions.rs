//! The coarse graph of a layer. A region is a connected part of one block, and crossings join it to its neighbours.
//!
//! Connectivity is worked out on it, and so is the course of a long route (Sturtevant 2007). All of it follows from
//! the edges as they are now, but for the regions' ids, on which nothing may depend.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Index;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::{Edges, cost};
use crate::planning::motion::{BLOCK_VERTICES, GridIndex, Vertex};

pub type RegionId = u32;

/// No edge counts for more, so that sums over a block can't overflow.
const DEAREST_EDGE: u64 = 1 << 20;

/// The way between the centres of two regions that some edge joins.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub other: RegionId,
    /// Whether an edge leads in from the other region.
    pub is_entry: bool,
    pub cost: u32,
    /// The part of the cost that lies on this side.
    own_cost: u32,
}

#[derive(Clone, Default)]
pub struct Region {
    /// Its vertex that is nearest to the middle of the block.
    pub centre: Vertex,
    /// In the order of the other regions' centres.
    pub crossings: SmallVec<[Crossing; 4]>,
}

/// What is divided into regions.
#[derive(Clone, Copy)]
pub struct Territory<'a> {
    pub edges: Edges<'a>,
    pub open: &'a FixedBitSet,
}

/// An edge out of a block, whose far end may have no region yet.
struct Exit {
    region: RegionId,
    to: Vertex,
    is_entry: bool,
    cost: u32,
}

#[derive(Clone)]
pub struct Regions {
    grid_index: GridIndex,
    /// For each open vertex, which of its block's regions it is in.
    labels: Vec<u8>,
    blocks: Vec<SmallVec<[RegionId; 4]>>,
    regions: Vec<Region>,
    vacant: Vec<RegionId>,
}

/// What [`Regions::redraw`] has changed.
pub struct Redrawn {
    pub new: Vec<RegionId>,
    /// The regions that stayed, and were next to one that went.
    pub bordering: Vec<RegionId>,
}

impl Regions {
    pub fn new(grid_index: GridIndex, territory: Territory<'_>) -> Self {
        let (labels, blocks) = (vec![0; grid_index.vertices()], vec![SmallVec::new(); grid_index.blocks()]);
        let mut regions = Self { grid_index, labels, blocks, regions: Vec::new(), vacant: Vec::new() };
        // A block's exits wait until the last block that they lead to has been surveyed.
        let mut waiting = VecDeque::new();
        for block in 0..grid_index.blocks() {
            let exits = regions.survey(territory, block);
            waiting.push_back((exits.iter().map(|exit| grid_index.block(exit.to)).max(), exits));
            while let Some((_, exits)) = waiting.pop_front_if(|(last, _)| *last <= Some(block)) {
                regions.connect(&exits);
            }
        }
        (0..regions.len() as RegionId).for_each(|region| regions.add_up_costs(region));
        regions
    }

    /// One more than the highest id.
    pub fn len(&self) -> usize {
        self.regions.len()
    }

    /// The region of an open vertex.
    #[inline]
    pub fn of(&self, vertex: Vertex) -> RegionId {
        self.blocks[self.grid_index.block(vertex)][usize::from(self.labels[vertex as usize])]
    }

    /// Finds the regions of these blocks afresh. No edge may have changed that has an end outside them.
    pub fn redraw(&mut self, territory: Territory<'_>, blocks: &BTreeSet<usize>) -> Redrawn {
        let regions_in = |regions: &Self, blocks: &BTreeSet<usize>| {
            Vec::from_iter(blocks.iter().flat_map(|&block| &regions.blocks[block]).copied())
        };
        let block_of = |region: RegionId| self.grid_index.block(self[region].centre);
        let bordering: Vec<RegionId> = (regions_in(self, blocks).into_iter())
            .flat_map(|region| self[region].crossings.iter().map(|crossing| crossing.other))
            .filter(|&other| !blocks.contains(&block_of(other)))
            .collect();
        // The neighbours keep their regions, but their crossings may lead to others now.
        let around = bordering.iter().map(|&region| block_of(region)).chain(blocks.iter().copied()).collect();
        let exits = Vec::from_iter(BTreeSet::iter(&around).map(|&block| self.survey(territory, block)));
        exits.iter().for_each(|exits| self.connect(exits));
        regions_in(self, &around).into_iter().for_each(|region| self.add_up_costs(region));
        Redrawn { new: regions_in(self, blocks), bordering }
    }

    /// Divides a block into regions, which take over the ids that it had. Returns the edges out of it.
    fn survey(&mut self, territory: Territory<'_>, block: usize) -> Vec<Exit> {
        let (mut distances, mut count) = ([u32::MAX; BLOCK_VERTICES], 0);
        let (mut exits, mut frontier) =
            (Vec::with_capacity(BLOCK_VERTICES / 2), Vec::with_capacity(BLOCK_VERTICES));
        let (grid_index, Territory { edges, open }) = (self.grid_index, territory);
        for centre in grid_index.block_vertices(block) {
            let place = grid_index.place_in_block(centre);
            if (distances[place] != u32::MAX) | !open.contains(centre as usize) {
                continue;
            }
            let (region, mut next) = (self.take_id(block, count), 0);
            self.regions[region as usize] = Region { centre, crossings: SmallVec::new() };
            distances[place] = 0;
            frontier.clear();
            frontier.push((centre, 0));
            // Breadth first, and a vertex goes again if a cheaper way to it turns up.
            while let Some(&(vertex, distance)) = frontier.get(next) {
                (self.labels[vertex as usize], next) = (count as u8, next + 1);
                edges.links_in(
                    vertex,
                    #[inline(always)]
                    |link, inward| {
                        let code =
                            if edges.is_two_way { inward } else { inward.max(edges.cost(link.outward)) };
                        let (cost, known) = (
                            cost::decode(code).min(DEAREST_EDGE) as u32,
                            &mut distances[grid_index.place_in_block(link.other)],
                        );
                        if !grid_index.share_a_block(vertex, link.other) {
                            if cost != 0 {
                                exits.push(Exit {
                                    region,
                                    to: link.other,
                                    is_entry: inward != 0,
                                    cost: distance + cost / 2,
                                });
                            }
                        } else if (cost != 0) & (distance + cost < *known) {
                            *known = distance + cost;
                            frontier.push((link.other, distance + cost));
                        }
                    },
                );
            }
            count += 1;
        }
        for region in self.blocks[block].drain(count..) {
            self.regions[region as usize] = Region::default();
            self.vacant.push(region);
        }
        exits
    }

    /// The id for a block's region with this label.
    fn take_id(&mut self, block: usize, label: usize) -> RegionId {
        if label == self.blocks[block].len() {
            self.blocks[block].push(self.vacant.pop().unwrap_or_else(|| {
                self.regions.push(Region::default());
                self.regions.len() as RegionId - 1
            }));
        }
        self.blocks[block][label]
    }

    /// Makes one crossing of all of a block's exits that join the same two regions.
    fn connect(&mut self, exits: &[Exit]) {
        let ends = |exit: &Exit| (exit.region, self[self.of(exit.to)].centre, exit.cost, exit.is_entry);
        let mut exits = Vec::from_iter(exits.iter().map(ends));
        exits.sort_unstable_by_key(|exit| u64::from(exit.0) << 32 | u64::from(exit.1));
        for same in exits.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
            let (own_cost, is_entry) =
                same.iter().fold((u32::MAX, false), |(least, any), exit| (least.min(exit.2), any | exit.3));
            let crossing = Crossing { other: self.of(same[0].1), is_entry, cost: 0, own_cost };
            self.regions[same[0].0 as usize].crossings.push(crossing);
        }
    }

    /// Gives a region's crossings, and those back, the sum of the costs on their two sides.
    fn add_up_costs(&mut self, region: RegionId) {
        for index in 0..self[region].crossings.len() {
            let Crossing { other, own_cost, .. } = self[region].crossings[index];
            let back =
                self[other].crossings.partition_point(|it| self[it.other].centre < self[region].centre);
            let cost = (own_cost + self[other].crossings[back].own_cost).max(1);
            self.regions[region as usize].crossings[index].cost = cost;
            self.regions[other as usize].crossings[back].cost = cost;
        }
    }

    pub fn memory(&self) -> usize {
        self.labels.len() + size_of_val(&self.blocks[..]) + size_of_val(&self.regions[..])
    }
}

impl Index<RegionId> for Regions {
    type Output = Region;

    #[inline]
    fn index(&self, region: RegionId) -> &Region {
        &self.regions[region as usize]
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::map::{Cell, Direction, Edit, NodeId};
    use crate::planning::fixture::{at, graph};
    use crate::planning::graph::NavGraph;
    use crate::planning::tuning::STEP_COST;

    type Way = (Vertex, bool, u32);

    /// Each open vertex's centre, with the centres next to that and the ways from there.
    fn drawing(graph: &NavGraph) -> Vec<(Vertex, Vec<Way>)> {
        let regions = &graph.layers[0].regions;
        let crossings = |region: &Region| {
            region.crossings.iter().map(|it| (regions[it.other].centre, it.is_entry, it.cost)).collect()
        };
        let open =
            (0..graph.grid_index.vertices() as Vertex).filter(|&vertex| graph.layers[0].stands(vertex));
        open.map(|vertex| &regions[regions.of(vertex)])
            .map(|region| (region.centre, crossings(region)))
            .collect()
    }

    #[test]
    fn on_open_ground_a_crossing_costs_the_steps_between_two_centres() {
        let graph = graph(&[".".repeat(32).as_str(); 16]);
        let (west, east) = (at(&graph, (8, 8)), at(&graph, (24, 8)));
        assert_eq!(drawing(&graph)[0], (west, vec![(east, true, 16 * STEP_COST)]));
    }

    #[test]
    fn after_any_edits_the_regions_are_those_of_a_graph_built_afresh() {
        let (mut edited, mut random) =
            (graph(&[".".repeat(50).as_str(); 35]), rand_pcg::Pcg64Mcg::seed_from_u64(1));
        let cells = [
            Cell::WALL,
            Cell::WALL,
            Cell::FLOOR,
            Cell::FLOOR.with_cost(3.0),
            Cell::FLOOR.with_one_way(Direction::East),
        ];
        for round in 0..200 {
            let edit = |_| {
                Edit::Cell(
                    NodeId(random.random_range(0..50 * 35)),
                    cells[random.random_range(0..cells.len())],
                )
            };
            edited.edit(&Vec::from_iter((0..1 + round % 3 * 20).map(edit)));
            let mut fresh = NavGraph::new(edited.map.clone());
            fresh.add_mover(&edited.layers[0].mover);
            assert_eq!(drawing(&edited), drawing(&fresh));
        }
    }
}
