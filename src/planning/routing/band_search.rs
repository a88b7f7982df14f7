//! Dijkstra's algorithm within a band of a two-way grid with `N` moves. It is the fast path for fields.
//!
//! Its marks lie side by side, and it notes the way over each link as it goes, so a field needs no second look at the edges.

use std::hint::select_unpredictable;

use super::band::Band;
use super::dijkstra::{Distances, FAR, SETTLED, UNSEEN, by_distance};
use super::field::reduced_cost;
use crate::planning::graph::Edges;
use crate::planning::motion::{PAGE_BITS, PAGE_VERTICES, Vertex};
use crate::planning::queue::Queue;
use crate::planning::sparse::ROW;

/// Scratch for one search at a time, by [`Band::place`].
#[derive(Default)]
pub struct BandSearch<const N: usize> {
    /// As [`Dijkstra`](super::dijkstra::Dijkstra)'s.
    marks: Vec<u32>,
    /// The distance by way of each link, or [`UNSEEN`].
    ways: Vec<[u32; N]>,
    queue: Queue,
    /// The vertices to which one bucket's have found better ways, with their distances.
    better: Vec<(Vertex, u32)>,
}

pub struct Measured<'a, const N: usize> {
    search: &'a BandSearch<N>,
    band: &'a Band,
    pub expansions: u64,
}

impl<const N: usize> BandSearch<N> {
    /// `None` if the links are not such a grid's, or the distances overflow.
    pub fn run<'a>(
        &'a mut self,
        edges: Edges<'_>,
        band: &'a Band,
        seeds: &[Vertex],
        walls: &[Vertex],
    ) -> Option<Measured<'a, N>> {
        let (jumps, Self { marks, ways, queue, better }) = (edges.links.jumps::<N>()?, &mut *self);
        marks.clear();
        for &page in band.pages() {
            edges.prefetch(page << PAGE_BITS);
            (0..N * PAGE_VERTICES)
                .step_by(ROW)
                .for_each(|edge| edges.costs.prefetch((page << PAGE_BITS) as usize * N + edge));
        }
        for mask in band.masks() {
            marks.extend(std::array::from_fn::<_, PAGE_VERTICES, _>(|place| {
                if mask & 1 << place == 0 { SETTLED } else { 0 }
            }));
        }
        ways.clear();
        ways.resize(marks.len(), [UNSEEN; N]);
        walls.iter().for_each(|&wall| marks[band.place(wall)] = SETTLED);
        queue.reset(0);
        for &seed in seeds.iter().filter(|&&seed| band.contains(seed)) {
            marks[band.place(seed)] = UNSEEN;
            queue.push(0, seed);
        }
        better.resize(better.len().max(N * (marks.len() + 1)), (0, 0));
        let (marks, better, mut expansions, mut farthest) = (&mut marks[..], &mut better[..], 0, 0);
        let ways = &mut ways[..marks.len()];
        loop {
            let mut count = 0;
            let popped = queue.pop_lowest(
                #[inline(always)]
                |vertex| {
                    let mark = &mut marks[band.place(vertex)];
                    if *mark & SETTLED != 0 {
                        return;
                    }
                    let distance = UNSEEN - *mark;
                    (*mark, expansions, farthest) = (*mark | SETTLED, expansions + 1, farthest.max(distance));
                    // Whether a way is better is hard to predict, so the better ones are gathered without branching.
                    for (link, cost) in edges.costs_into::<N>(vertex).into_iter().enumerate() {
                        let other = vertex.wrapping_add(jumps[vertex as usize % PAGE_VERTICES][link]);
                        let (place, way) =
                            (band.place(other), select_unpredictable(cost == 0, UNSEEN, distance + cost));
                        let (old, new) = (marks[place], UNSEEN - way);
                        (marks[place], ways[place][link ^ 1], better[count]) =
                            (old.max(new), way, (other, way));
                        count += usize::from(new > old);
                    }
                },
            );
            if farthest >= FAR {
                return None;
            } else if popped.is_none() {
                break;
            }
            better[..count].iter().for_each(|&(other, way)| queue.push(by_distance(other, way), other));
        }
        Some(Measured { search: self, band, expansions })
    }
}

impl<const N: usize> Distances for Measured<'_, N> {
    #[inline(always)]
    fn distance_or_unseen(&self, vertex: Vertex) -> u32 {
        UNSEEN - (self.search.marks[self.band.place(vertex)] & !SETTLED)
    }

    #[inline(always)]
    fn page(&self, first: Vertex) -> [u32; PAGE_VERTICES] {
        self.search.marks.as_chunks().0[self.band.place(first) / PAGE_VERTICES]
            .map(|mark| UNSEEN - (mark & !SETTLED))
    }

    #[inline(always)]
    fn write_row(&self, edges: Edges<'_>, vertex: Vertex, here: u32, row: &mut [u8]) {
        let (ways, exist) = (self.search.ways[self.band.place(vertex)], edges.have_from(vertex as usize * N));
        let byte = |link: usize| {
            reduced_cost(ways[link].saturating_sub(here), exist & 1 << link != 0, ways[link] != UNSEEN, 0)
        };
        row[..N].copy_from_slice(&std::array::from_fn::<_, N, _>(byte));
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::map::{Cell, CompiledMap, Grid, Moves, NodeId, Profile};
    use crate::planning::fixture::at;
    use crate::planning::graph::{Link, NavGraph};
    use crate::planning::motion::Mover;
    use crate::planning::routing::Field;
    use crate::planning::routing::band::Margin;
    use crate::planning::routing::dijkstra::{Dijkstra, Search};

    fn agrees_with_dijkstra<const N: usize>(moves: Moves) {
        let (mut grid, mut random) = (Grid::new(40, 30).unwrap(), rand_pcg::Pcg64Mcg::seed_from_u64(1));
        grid.set_moves(moves).unwrap();
        for cell in [Cell::WALL, Cell::FLOOR.with_cost(2.5)].repeat(150) {
            grid.set_cell(NodeId(random.random_range(80..40 * 30)), cell).unwrap();
        }
        let (mut graph, mut band) = (NavGraph::new(CompiledMap::new(&grid).unwrap()), Band::default());
        graph.add_mover(&Mover::new(Profile::default(), &graph.map));
        let (edges, seed, walls) = (graph.edges(0), at(&graph, (0, 0)), [at(&graph, (2, 1))]);
        band.reset(graph.grid_index);
        (0..30).for_each(|it| band.add(graph.grid_index, edges, at(&graph, (it, it)), Margin::Cells(5)));
        let (mut quick, mut general) = (BandSearch::<N>::default(), Dijkstra::default());
        general.reset(graph.grid_index.vertices(), 0);
        general.bar(&walls);
        general.seed(seed, 0);
        let cost = |link: Link, cost| cost * u32::from(band.contains(link.other));
        let (expansions, quick) = (
            general.spread(edges, cost, by_distance, |_, _| false),
            quick.run(edges, &band, &[seed], &walls).unwrap(),
        );
        assert!(quick.expansions == expansions && expansions > 300);
        let fields = [
            Field::new(&quick, edges, band.pages(), true, 0),
            Field::new(&general, edges, band.pages(), true, 0),
        ];
        assert_eq!(postcard::to_stdvec(&fields[0]), postcard::to_stdvec(&fields[1]));
    }

    #[test]
    fn its_fields_are_those_of_the_general_search() {
        agrees_with_dijkstra::<4>(Moves::Four);
        agrees_with_dijkstra::<8>(Moves::Eight);
    }
}
