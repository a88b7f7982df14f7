//! Keeping to the right in passages a few cells wide, such as gates, bridges and gaps in a wall.
//!
//! Under the classic rules two streams sort themselves out there. Agents with diagonals, large ones and those whose
//! moves take time jam instead, so they are given a side wherever routes run both ways.

use serde::{Deserialize, Serialize};

use crate::planning::motion::{GridIndex, Vertex};
use crate::planning::sparse::Sparse;
use crate::planning::tuning::{PASSAGE_APPROACH, WIDEST_PASSAGE};

/// For moves along y and along x: the half of a passage that a vertex is in, as -1, 0 or 1. It is doubled inside the
/// passage, and single on the approach to it.
type Halves = [i8; 2];

/// They stay as they are through edits, and are empty off a grid.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Passages(Sparse<Halves>);

impl Passages {
    pub fn new(grid_index: GridIndex, fits: impl Fn(Vertex) -> bool) -> Self {
        if !grid_index.is_grid {
            return Self::default();
        }
        let (mut halves, size) = (Sparse::<Halves>::default(), [grid_index.width, grid_index.height]);
        for across in 0..2 {
            // A cell is known by how far it lies across the passages, and how far along them.
            let cell = |offset: i32, line: i32| {
                if across == 0 { grid_index.at(offset, line) } else { grid_index.at(line, offset) }
            };
            for line in 0..size[1 - across] as i32 {
                let mut start = 0;
                for end in (0..=size[across] as i32).filter(|&end| !cell(end, line).is_some_and(&fits)) {
                    for offset in (start..end).filter(|_| end - start <= WIDEST_PASSAGE) {
                        let half = (2 * offset + 1 - start - end).signum() as i8;
                        for shift in -PASSAGE_APPROACH..=PASSAGE_APPROACH {
                            let Some(vertex) = cell(offset, line + shift) else { continue };
                            let known = &mut halves.get_mut(vertex as usize)[across];
                            if shift == 0 && half != 0 {
                                *known = 2 * half;
                            } else if *known == 0 {
                                *known = half;
                            }
                        }
                    }
                    start = end + 1;
                }
            }
        }
        Self(halves)
    }

    /// For the parts of a move along x and along y: above 0 if it keeps right, below 0 if left, and 0 away from passages.
    /// It is 1 or -1 on the approach to one.
    #[inline(always)]
    pub fn fit(&self, grid_index: GridIndex, from: Vertex, to: Vertex) -> [i32; 2] {
        let ([column, row], (dx, dy)) = (self.0.get(to as usize), grid_index.heading(from, to));
        [dx.signum() * i32::from(row), -dy.signum() * i32::from(column)]
    }

    /// Whether a move goes through a passage on the right, and not only towards one.
    #[inline]
    pub fn is_through(&self, grid_index: GridIndex, from: Vertex, to: Vertex) -> bool {
        let [along_x, along_y] = self.fit(grid_index, from, to);
        along_x / 2 + along_y / 2 > 0
    }

    /// Whether a vertex is in a passage or on the approach to one.
    #[inline]
    pub fn is_near(&self, vertex: Vertex) -> bool {
        self.0.get(vertex as usize) != [0; 2]
    }

    #[inline(always)]
    pub fn prefetch(&self, vertex: Vertex) {
        self.0.prefetch(vertex as usize);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_whole(&self) -> bool {
        self.0.is_whole()
    }

    pub fn memory(&self) -> usize {
        self.0.memory()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::fixture::{at, graph};

    #[test]
    fn each_half_of_a_gap_and_of_its_approach_is_for_one_direction() {
        let row = |y| if (5..9).contains(&y) { ".".repeat(21) } else { format!("{0}@{0}", ".".repeat(10)) };
        let rows: Vec<String> = (0..14).map(row).collect();
        let graph = graph(&rows.iter().map(String::as_str).collect::<Vec<_>>());
        let passages = Passages::new(graph.grid_index, |vertex| graph.layers[0].stands(vertex));
        let eastwards = |x, y| passages.fit(graph.grid_index, at(&graph, (x - 1, y)), at(&graph, (x, y)))[0];
        assert_eq!([5, 6, 7, 8].map(|y| eastwards(10, y)), [-2, -2, 2, 2]);
        assert_eq!([1, 10 - PASSAGE_APPROACH, 11].map(|x| eastwards(x, 8)), [0, 1, 1]);
    }
}
