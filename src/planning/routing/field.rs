//! A compact field: for the pages along a route, what each move loses against the best one.

use std::hint::select_unpredictable;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dijkstra::{Distances, UNSEEN};
use crate::planning::graph::Edges;
use crate::planning::motion::{PAGE_BITS, PAGE_VERTICES, Vertex};
use crate::planning::prefetch::prefetch_index;
use crate::planning::tuning::{DETOUR_DISCOUNT, STEP_COST, WAIT};

/// A row's first byte on a goal. Other distances are scaled to the bytes between this and `UNREACHED`.
const GOAL: u8 = 0;
const UNREACHED: u8 = 255;
/// The number of a vacant entry, whose bytes are all `UNREACHED`.
const NO_PAGE: u32 = u32::MAX;

/// The most bytes of a row. Its length takes 24 bits of an entry.
const LONGEST_ROW: u32 = (1 << 24) - 1;

/// A page as it is stored.
type Entry = [u8; 16];

#[derive(Clone, Copy)]
struct Page {
    number: u32,
    /// Where its rows begin.
    offset: u32,
    /// The distance that byte 1 stands for; each byte above adds `1 << scale`.
    nearest: u32,
    row_length: u32,
    scale: u8,
}

impl Page {
    fn to_entry(self) -> Entry {
        let shape = self.row_length | u32::from(self.scale) << 24;
        let words = [shape, self.nearest, self.offset, self.number];
        words.into_iter().fold(0, |bits, word| bits << 32 | u128::from(word)).to_le_bytes()
    }

    #[inline(always)]
    fn from_entry(entry: Entry) -> Self {
        let word = |index: u32| (u128::from_le_bytes(entry) >> (32 * index)) as u32;
        let (row_length, scale) = (word(3) & LONGEST_ROW, (word(3) >> 24) as u8);
        Self { number: word(0), offset: word(1), nearest: word(2), row_length, scale }
    }
}

/// What a field knows about one vertex.
#[derive(Clone, Copy)]
pub struct Row<'a>(pub &'a [u8]);

impl Row<'_> {
    /// The reduced cost of a link that has no edge.
    pub const NO_EDGE: u8 = 255;
    /// The reduced cost of an edge to a vertex that the field doesn't cover.
    pub const LEAVES: u8 = 254;

    #[inline]
    pub fn is_goal(self) -> bool {
        self.0[0] == GOAL
    }

    /// How much longer the way gets by taking a link, where [`WAIT`] is one step. The best link has none.
    #[inline]
    pub fn reduced_cost(self, link: usize) -> u8 {
        self.0.get(1 + link).copied().unwrap_or(Self::NO_EDGE)
    }
}

/// Storing reduced costs, not distances, lets the windowed search expand a vertex from one cache line.
/// They also freeze the traffic as it was, so following the best move always ends at the goal.
#[derive(Clone, Serialize, Deserialize)]
pub struct Field {
    /// An open-addressing table of pages, then their rows. Clones share them, and one block spares a cache miss.
    bytes: Arc<[u8]>,
    /// The table's length.
    entries: u32,
    /// The version of the layer that it was built on.
    pub version: u64,
}

impl Field {
    /// Keeps what a finished search found on `pages`. With `reaches_goal`, it began at the goal.
    pub fn new(
        dijkstra: &impl Distances,
        edges: Edges<'_>,
        pages: &[u32],
        reaches_goal: bool,
        version: u64,
    ) -> Self {
        let entries = 2 * pages.len() + 1;
        let first_vertex = |page: u32| page << PAGE_BITS;
        let row_length = |page| (1 + edges.links.page_degree(first_vertex(page))).min(LONGEST_ROW as usize);
        let mut offset = entries * size_of::<Entry>();
        let size = offset + pages.iter().map(|&page| row_length(page) * PAGE_VERTICES).sum::<usize>();
        let mut shared: Arc<[u8]> = std::iter::repeat_n(UNREACHED, size).collect();
        let bytes = Arc::make_mut(&mut shared);
        for &number in pages {
            let distances = dijkstra.page(first_vertex(number));
            let nearest = distances.into_iter().fold(UNSEEN, u32::min);
            let farthest = distances.into_iter().fold(0, |most, distance| most.max(distance % UNSEEN));
            let steps = farthest.saturating_sub(nearest) / u32::from(UNREACHED - 2);
            let scale = (u32::BITS - steps.leading_zeros()) as u8;
            let length = row_length(number);
            let rows = bytes[offset..].chunks_exact_mut(length);
            for ((vertex, here), row) in (first_vertex(number)..).zip(distances).zip(rows) {
                if here != UNSEEN {
                    row[0] =
                        if here == 0 && reaches_goal { GOAL } else { 1 + ((here - nearest) >> scale) as u8 };
                    dijkstra.write_row(edges, vertex, here, &mut row[1..]);
                }
            }
            let page = Page { number, offset: offset as u32, nearest, row_length: length as u32, scale };
            let table = &mut bytes.as_chunks_mut().0[..entries];
            table[probe(table, number)] = page.to_entry();
            offset += length * PAGE_VERTICES;
        }
        Self { bytes: shared, entries: entries as u32, version }
    }

    /// A vertex's page and its row, which may say that it wasn't reached.
    #[inline(always)]
    fn locate(&self, vertex: Vertex) -> Option<(Page, &[u8])> {
        let table = self.bytes.as_chunks().0.get(..self.entries as usize)?;
        let page = Page::from_entry(table[probe(table, vertex >> PAGE_BITS)]);
        if page.number == NO_PAGE {
            return None;
        }
        let length = page.row_length as usize;
        let start = page.offset as usize + vertex as usize % PAGE_VERTICES * length;
        Some((page, self.bytes.get(start..start + length)?))
    }

    #[inline(always)]
    fn find(&self, vertex: Vertex) -> Option<(Page, Row<'_>)> {
        let (page, row) = self.locate(vertex)?;
        (*row.first()? != UNREACHED).then_some((page, Row(row)))
    }

    #[inline(always)]
    pub fn prefetch_page(&self, vertex: Vertex) {
        prefetch_index(&self.bytes, home(self.entries as usize, vertex >> PAGE_BITS) * size_of::<Entry>());
    }

    #[inline(always)]
    pub fn prefetch_row(&self, vertex: Vertex) {
        if let Some((_, row)) = self.locate(vertex) {
            prefetch_index(row, 1);
        }
    }

    #[inline(always)]
    pub fn row(&self, vertex: Vertex) -> Option<Row<'_>> {
        self.find(vertex).map(|found| found.1)
    }

    /// The distance from `vertex` to where the field ends, to within a 250th of its range on the page.
    pub fn distance(&self, vertex: Vertex) -> Option<u32> {
        let (page, row) = self.find(vertex)?;
        Some(if row.is_goal() { 0 } else { 1 + page.nearest + (u32::from(row.0[0] - 1) << page.scale) })
    }

    /// Fields shorten near their cap, so this must be the same on every platform.
    pub fn memory(&self) -> usize {
        self.bytes.len()
    }

    /// Equal for a field and its clones.
    pub fn address(&self) -> *const u8 {
        self.bytes.as_ptr()
    }
}

/// The byte for a link that loses so much, if it has an edge and that leads to a vertex that `is_seen`.
#[inline(always)]
pub fn reduced_cost(loss: u32, has_edge: bool, is_seen: bool, half_turn: u32) -> u8 {
    let lost = loss.div_ceil(STEP_COST / WAIT);
    // Congestion costs in a jam dwarf a wait. At full weight, nobody there would ever step aside.
    let exact = 2 * WAIT + half_turn / (STEP_COST / WAIT);
    let lost = lost.min(exact) + lost.saturating_sub(exact) / DETOUR_DISCOUNT;
    // A step back and one forward lose as much as two waits. One more keeps a blocked agent from pacing about.
    let lost = (lost + u32::from(lost > WAIT)).min(u32::from(Row::LEAVES - 1)) as u8;
    select_unpredictable(has_edge, select_unpredictable(is_seen, lost, Row::LEAVES), Row::NO_EDGE)
}

/// Where a page would be in an empty table of so many entries.
#[inline(always)]
fn home(entries: usize, number: u32) -> usize {
    (((u64::from(number).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) * entries as u64) >> 32) as usize
}

/// Where a page is in the table, or would go.
#[inline(always)]
fn probe(table: &[Entry], number: u32) -> usize {
    let mut index = home(table.len(), number);
    while ![number, NO_PAGE].contains(&Page::from_entry(table[index]).number) {
        index = if index + 1 < table.len() { index + 1 } else { 0 };
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::fixture::{at, graph};
    use crate::planning::graph::NavGraph;
    use crate::planning::routing::dijkstra::{Dijkstra, Search, by_distance};
    use crate::planning::tuning::STEP_BACK;

    /// The field to (0, 0) on the first so many pages.
    fn field(graph: &NavGraph, pages: u32) -> Field {
        let (edges, mut dijkstra) = (graph.edges(0), Dijkstra::default());
        dijkstra.reset(graph.grid_index.vertices(), 0);
        dijkstra.seed(0, 0);
        let cost =
            |link: crate::planning::graph::Link, cost| cost * u32::from(link.other >> PAGE_BITS < pages);
        dijkstra.spread(edges, cost, by_distance, |_, _| false);
        Field::new(&dijkstra, edges, &Vec::from_iter(0..pages), true, 0)
    }

    /// The reduced costs of going east, west, south and north.
    fn costs(graph: &NavGraph, field: &Field, cell: (i32, i32)) -> [u8; 4] {
        [0, 1, 2, 3].map(|link| field.row(at(graph, cell)).unwrap().reduced_cost(link))
    }

    #[test]
    fn the_best_move_loses_nothing_and_a_step_back_more_than_two_waits() {
        let graph = graph(&["....", ".@..", "...."]);
        let (field, back) = (field(&graph, 1), STEP_BACK as u8);
        assert_eq!(costs(&graph, &field, (2, 1)), [back, Row::NO_EDGE, back, 0]);
        assert_eq!(costs(&graph, &field, (3, 2)), [Row::NO_EDGE, 0, Row::NO_EDGE, 0]);
        assert!(field.row(0).unwrap().is_goal() && field.row(at(&graph, (1, 1))).is_none());
    }

    #[test]
    fn a_field_covers_its_pages_and_knows_which_moves_leave_them() {
        let graph = graph(&[&".".repeat(30)]);
        let field = field(&graph, 2);
        assert_eq!(costs(&graph, &field, (15, 0))[..2], [Row::LEAVES, 0]);
        let distances: Vec<_> = (0..30).map_while(|x| field.distance(at(&graph, (x, 0)))).collect();
        assert!(distances.len() == 16 && distances.is_sorted_by(|nearer, farther| nearer < farther));
    }
}
