//! Dijkstra and A* for the usual case: default options, on a grid with 4 or 8 moves whose cells all cost 1.
//!
//! Costs are whole numbers, a cell has one word of memory that is never cleaned, and buckets stand in for the heap.

mod ring;

use std::f64::consts::SQRT_2;

use ring::{Buckets, Ring};

use super::scratch::Query;
use super::steps::{Cells, DIAGONAL};
use super::{Outcome, SearchMap, SearchResult};
use crate::map::{Grid, NodeId, Survey};

/// A way to a cell: its cost, with the number of its last move in the bits of `MOVE`.
type Way = u64;

/// A bit for each move that leads on from a cell.
type Exits = u32;

const MOVE: Way = 0b1111;
/// The way to the start: no cost, and a number that no move has.
const NO_MOVE: Way = 8;
/// The costs of a straight move and of a diagonal. A diagonal for each cell of any grid stays under 2^61.
const STRAIGHT: Way = 1 << 34;
const SLANTED: Way = (DIAGONAL * STRAIGHT as f64) as Way;
/// One move raises a total by at most 2√2, which must fit in the ring.
const BUCKET_WIDTH: Way = STRAIGHT / 16;
/// From this floor on, one more search might overflow a mark.
const HIGHEST_FLOOR: u64 = 1 << 62;
/// By a way's last move, a bit for each move but the one straight back. A grid lists opposite moves in pairs.
const ONWARD: [u8; 16] = [!2, !1, !8, !4, !32, !16, !128, !64, !0, !0, !0, !0, !0, !0, !0, !0];

/// What these searches keep between queries.
#[derive(Default)]
pub(super) struct Memory {
    /// For each cell, `floor` plus the best way known to it. A mark below the floor is an earlier search's.
    marks: Vec<u64>,
    floor: u64,
    buckets: Buckets<(Entry, Exits)>,
}

#[derive(Clone, Copy)]
struct Entry {
    way: Way,
    node: NodeId,
    x: u16,
    y: u16,
}

/// What a move adds to each field of an entry.
#[derive(Clone, Copy)]
struct Stride {
    way: Way,
    node: i32,
    x: i16,
    y: i16,
}

impl Memory {
    /// Runs A* if it is `GUIDED`, and else Dijkstra. The start is not the goal.
    #[inline(never)]
    pub fn search<const MOVES: usize, const GUIDED: bool>(
        &mut self,
        map: &SearchMap<'_, Grid>,
        query: Query,
        expanded: &mut Vec<NodeId>,
    ) -> SearchResult {
        if self.marks.len() < map.node_count || self.floor >= HIGHEST_FLOOR {
            // Fresh zeroes, not `resize`: the system hands out such pages only as they are touched.
            (self.marks, self.floor) = (vec![0; map.node_count.next_power_of_two()], MOVE + 1);
        }
        let (cells, moves) = (Cells::of(map.data), map.data.moves().to_vec());
        let mut wave = Wave::<MOVES, GUIDED> {
            survey: map.data.survey(map.kind),
            strides: std::array::from_fn(|number| {
                let (dx, dy) = (moves[number].dx, moves[number].dy);
                let way = number as Way + if dx * dy == 0 { STRAIGHT } else { SLANTED };
                Stride { way, node: dy * map.data.width() as i32 + dx, x: dx as i16, y: dy as i16 }
            }),
            goal: cells.xy(query.goal),
            marks: &mut self.marks[..map.node_count],
            floor: self.floor,
            ring: Ring::new(&mut self.buckets),
        };
        let (x, y) = cells.xy(query.start);
        wave.reach(Entry { way: NO_MOVE, node: query.start, x: x as u16, y: y as u16 });
        let outcome = wave.spread(query, expanded);
        let (path, cost) = if outcome == Outcome::Found { wave.trace(query) } else { (Vec::new(), 0.0) };
        self.floor += (expanded.len().min(map.node_count) as u64 + 1) * SLANTED;
        SearchResult { outcome, path, cost, expanded: expanded.len() as u64 }
    }
}

/// One search.
struct Wave<'a, const MOVES: usize, const GUIDED: bool> {
    survey: Survey<'a>,
    strides: [Stride; MOVES],
    goal: (u32, u32),
    marks: &'a mut [u64],
    floor: u64,
    ring: Ring<'a, (Entry, Exits)>,
}

impl<const MOVES: usize, const GUIDED: bool> Wave<'_, MOVES, GUIDED> {
    #[inline(always)]
    fn spread(&mut self, Query { goal, budget, .. }: Query, expanded: &mut Vec<NodeId>) -> Outcome {
        // A bucket is in no order, so the rest of the goal's may still lead to it more cheaply.
        let mut arrival = None;
        loop {
            while let Some((entry, moves)) = self.ring.pop() {
                let is_outdone = self.marks[entry.node.index()] != self.floor + entry.way;
                if is_outdone || arrival.is_some_and(|cost| self.total(entry) >= cost) {
                    continue;
                }
                if entry.node == goal {
                    arrival = Some(entry.way & !MOVE);
                } else if expanded.len() < budget {
                    expanded.push(entry.node);
                    self.expand(entry, moves);
                } else {
                    return Outcome::OutOfBudget;
                }
            }
            if arrival.is_some() || !self.ring.turn() {
                return if arrival.is_some() { Outcome::Found } else { Outcome::NoPath };
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, entry: Entry, mut moves: Exits) {
        if moves & moves.wrapping_sub(1) == 0 {
            // A corridor or a dead end.
            let next = self.after(entry, moves.trailing_zeros());
            if moves != 0 && self.improves(next) {
                self.reach(next);
            }
            return;
        }
        // Asking about every move, allowed or not, is faster than a branch for each that can't be predicted.
        let is_better = |number: u32| u32::from(self.improves(self.after(entry, number))) << number;
        moves &= (0..MOVES as u32).fold(0, |bits, number| bits | is_better(number));
        while moves != 0 {
            self.reach(self.after(entry, moves.trailing_zeros()));
            moves &= moves - 1;
        }
    }

    #[inline(always)]
    fn after(&self, entry: Entry, number: u32) -> Entry {
        let stride = self.strides[number as usize % MOVES];
        Entry {
            way: (entry.way & !MOVE) + stride.way,
            node: NodeId(entry.node.0.wrapping_add_signed(stride.node)),
            x: entry.x.wrapping_add_signed(stride.x),
            y: entry.y.wrapping_add_signed(stride.y),
        }
    }

    /// Whether the cell exists and has no way as cheap. An earlier search's mark wraps round to a dear one.
    #[inline(always)]
    fn improves(&self, entry: Entry) -> bool {
        self.marks
            .get(entry.node.index())
            .is_some_and(|mark| entry.way | MOVE < mark.wrapping_sub(self.floor))
    }

    #[inline(always)]
    fn reach(&mut self, entry: Entry) {
        self.marks[entry.node.index()] = self.floor + entry.way;
        // Worked out now, these are ready by the time the cell is expanded.
        let exits = self.survey.move_mask::<MOVES>(entry.node, (entry.x.into(), entry.y.into()));
        let moves = exits & u32::from(ONWARD[(entry.way & MOVE) as usize]);
        self.ring.push((entry, moves), self.total(entry) / BUCKET_WIDTH);
    }

    /// The way so far, plus the Manhattan or octile distance that is left.
    #[inline(always)]
    fn total(&self, entry: Entry) -> Way {
        let apart = |here: u16, goal: u32| (i64::from(here) - i64::from(goal)).unsigned_abs();
        let (x, y) = (apart(entry.x, self.goal.0), apart(entry.y, self.goal.1));
        let saved = if MOVES == 8 { x.min(y) * (2 * STRAIGHT - SLANTED) } else { 0 };
        entry.way + if GUIDED { (x + y) * STRAIGHT - saved } else { 0 }
    }

    /// The path to the goal, and its length with the true √2.
    fn trace(&self, Query { start, goal, .. }: Query) -> (Vec<NodeId>, f64) {
        let most_moves = (self.marks[goal.index()] - self.floor) / STRAIGHT;
        let (mut path, mut node, mut diagonals) = (Vec::with_capacity(most_moves as usize + 1), goal, 0);
        while node != start {
            path.push(node);
            // The floor is a whole cost, and so leaves the move's bits alone.
            let stride = self.strides[self.marks[node.index()] as usize % MOVES];
            diagonals += usize::from(stride.way >= SLANTED);
            node.0 = node.0.wrapping_add_signed(-stride.node);
        }
        let cost = (path.len() - diagonals) as f64 + diagonals as f64 * SQRT_2;
        path.push(start);
        path.reverse();
        (path, cost)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Kind;

    #[test]
    fn searches_go_on_unchanged_when_the_marks_run_out() {
        let grid = Grid::from_rows([".@.", "..."]).unwrap();
        let map = SearchMap::new(&grid, Kind::WALKER).unwrap();
        let query = Query { start: NodeId(0), goal: NodeId(2), budget: usize::MAX };
        let mut memory = Memory::default();
        let first = memory.search::<4, true>(&map, query, &mut Vec::new());
        memory.floor = HIGHEST_FLOOR - STRAIGHT;
        for _ in 0..3 {
            assert_eq!(memory.search::<4, true>(&map, query, &mut Vec::new()), first);
        }
        assert!(first.moves() == Some(4) && memory.floor < HIGHEST_FLOOR / 2);
    }
}
