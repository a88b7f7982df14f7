//! Where routes run both ways. Only there is it worth keeping to one side of a passage.

use serde::{Deserialize, Serialize};

use crate::planning::graph::NavGraph;
use crate::planning::motion::{GridIndex, Vertex};
use crate::planning::sparse::Sparse;
use crate::planning::tuning::{LEAST_ONCOMING_LOAD, ONCOMING_DIVISOR};

/// The moves along x, or those along y, in one block.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Axis(u32);

impl Axis {
    #[inline(always)]
    pub fn both(grid_index: GridIndex, vertex: Vertex) -> [Self; 2] {
        let first = 2 * grid_index.block(vertex) as u32;
        [Self(first), Self(first + 1)]
    }
}

#[derive(Clone, Default)]
pub struct Streams {
    /// For each axis, the load of the hops backwards and of those forwards.
    loads: Sparse<[u32; 2]>,
    /// The blocks in which an axis has begun or ceased to be two-way.
    changed: Vec<u32>,
}

impl Streams {
    /// `None` where nobody would keep to a side.
    pub fn new(graph: &NavGraph) -> Option<Self> {
        graph.layers.iter().any(|layer| !layer.passages.is_empty()).then(Self::default)
    }

    #[inline(always)]
    pub fn is_two_way(&self, axis: Axis) -> bool {
        is_two_way(self.loads.get(axis.0 as usize))
    }

    #[inline(always)]
    pub fn add(&mut self, grid_index: GridIndex, [from, to]: [Vertex; 2], change: i32) {
        let (dx, dy) = grid_index.heading(from, to);
        for (axis, way) in Axis::both(grid_index, to).into_iter().zip([dx, dy]).filter(|it| it.1 != 0) {
            let loads = self.loads.get_mut(axis.0 as usize);
            let was_two_way = is_two_way(*loads);
            loads[usize::from(way > 0)] = loads[usize::from(way > 0)].wrapping_add_signed(change);
            if is_two_way(*loads) != was_two_way {
                self.changed.push(axis.0 / 2);
            }
        }
    }

    /// The blocks whose passages have to be priced again.
    pub fn take_changed(&mut self) -> Vec<u32> {
        self.changed.sort_unstable();
        self.changed.dedup();
        std::mem::take(&mut self.changed)
    }

    pub fn memory(&self) -> usize {
        self.loads.memory()
    }
}

/// A few who were pushed past their goals and come back are no stream.
#[inline(always)]
fn is_two_way([backwards, forwards]: [u32; 2]) -> bool {
    backwards.min(forwards) >= LEAST_ONCOMING_LOAD.max(backwards.max(forwards) / ONCOMING_DIVISOR)
}
