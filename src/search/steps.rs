//! The ways out of a node: on any map, and faster on a uniform grid.

use std::f64::consts::SQRT_2;

use super::SearchMap;
use crate::map::{Grid, Kind, MapData, NodeId};

/// √2 cut to 30 binary places. Sums of it are exact, so paths of equal length tie instead of differing by noise.
pub(super) const DIAGONAL: f64 = (SQRT_2 * (1 << 30) as f64).round() / (1 << 30) as f64;

/// The last step of a path.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: NodeId,
    pub to: NodeId,
    /// Of the whole path.
    pub cost: f64,
}

pub(super) trait Steps {
    /// Visits the steps out of `from`, reached at `cost`, whose far end and total cost are `wanted`.
    ///
    /// `wanted` may be asked about steps and nodes that don't exist, and must refuse such nodes.
    fn each(&self, from: NodeId, cost: f64, wanted: impl Fn(NodeId, f64) -> bool, visit: impl FnMut(Step));
}

/// The edges that a map reports.
pub(super) struct MapSteps<'a, M: ?Sized>(pub &'a SearchMap<'a, M>);

impl<M: MapData + ?Sized> Steps for MapSteps<'_, M> {
    fn each(
        &self,
        from: NodeId,
        cost: f64,
        wanted: impl Fn(NodeId, f64) -> bool,
        mut visit: impl FnMut(Step),
    ) {
        let SearchMap { data, kind, .. } = *self.0;
        data.edges(from, kind, &mut |to, edge_cost| {
            if edge_cost > 0.0 && wanted(to, cost + edge_cost) && data.is_open(to, kind) {
                visit(Step { from, to, cost: cost + edge_cost });
            }
        });
    }
}

/// Turns a grid's nodes into x and y by multiplying, which is faster than dividing.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    width: u32,
    /// 2^40 / width, rounded up: exact while nodes times width stay under 2^40, as the limit on sides ensures.
    reciprocal: u64,
}

impl Cells {
    pub fn of(grid: &Grid) -> Self {
        Self { width: grid.width(), reciprocal: (1u64 << 40).div_ceil(grid.width().into()) }
    }

    #[inline(always)]
    pub fn xy(self, node: NodeId) -> (u32, u32) {
        let y = ((u64::from(node.0) * self.reciprocal) >> 40) as u32;
        (node.0 - y * self.width, y)
    }

    /// Gives the columns and rows between any node and `goal`.
    #[inline(always)]
    pub fn offset_to(self, goal: NodeId) -> impl Fn(NodeId) -> (u32, u32) + Copy {
        let (goal_x, goal_y) = self.xy(goal);
        move |node| {
            let (x, y) = self.xy(node);
            (x.abs_diff(goal_x), y.abs_diff(goal_y))
        }
    }

    /// The length of a path of straight and diagonal steps, with the true √2.
    pub fn exact_length(self, path: &[NodeId]) -> f64 {
        let diagonals = path.windows(2).filter(|step| self.offset_to(step[0])(step[1]) == (1, 1)).count();
        (path.len().saturating_sub(1) - diagonals) as f64 + diagonals as f64 * SQRT_2
    }
}

/// The 4 or 8 moves of a grid whose cells all cost 1.
pub(super) struct UniformSteps<'a, const MOVES: usize> {
    grid: &'a Grid,
    kind: Kind,
    cells: Cells,
    /// What each move adds to a node's number, and its cost.
    moves: [(i32, f64); MOVES],
}

impl<'a, const MOVES: usize> UniformSteps<'a, MOVES> {
    pub fn new(map: &SearchMap<'a, Grid>) -> Self {
        let (grid, mut moves) = (map.data, [(0, 0.0); MOVES]);
        for (slot, step) in moves.iter_mut().zip(grid.moves().to_vec()) {
            *slot = (
                step.dy * grid.width() as i32 + step.dx,
                if step.dx * step.dy == 0 { 1.0 } else { DIAGONAL },
            );
        }
        Self { grid, kind: map.kind, cells: Cells::of(grid), moves }
    }
}

impl<const MOVES: usize> Steps for UniformSteps<'_, MOVES> {
    #[inline(always)]
    fn each(
        &self,
        from: NodeId,
        cost: f64,
        wanted: impl Fn(NodeId, f64) -> bool,
        mut visit: impl FnMut(Step),
    ) {
        let to = |index: usize| NodeId(from.0.wrapping_add_signed(self.moves[index].0));
        // Asking about every move, allowed or not, is faster than a branch for each that can't be predicted.
        let mut mask = 0;
        for index in 0..MOVES {
            mask |= u32::from(wanted(to(index), cost + if index < 4 { 1.0 } else { DIAGONAL })) << index;
        }
        let (x, y) = self.cells.xy(from);
        mask &= self.grid.move_mask::<MOVES>(x, y, self.kind);
        while mask != 0 {
            let index = mask.trailing_zeros() as usize % MOVES;
            mask &= mask - 1;
            visit(Step { from, to: to(index), cost: cost + self.moves[index].1 });
        }
    }
}
