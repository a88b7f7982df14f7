//! Bulk answers about a grid, for searches that can't afford to ask move by move.

use super::{Corners, Grid, OPEN, Passed, line};
use crate::map::Kind;

impl Grid {
    /// The lowest and the highest cost of a cell. It reads every cell if any has ever cost other than 1.
    pub(crate) fn cost_range(&self) -> (f64, f64) {
        let spans = self.costs.iter().map(|&cost| (cost, cost));
        spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1.0, 1.0))
    }

    /// The highest cost among the cells that the line from (x, y) to another cell enters.
    pub(crate) fn dearest_on_line(&self, x: i32, y: i32, dx: i32, dy: i32) -> f64 {
        let entered = line(dx, dy).filter_map(|passed| match passed {
            Passed::Cell(offset) => Some(offset),
            Passed::Corner(..) => None,
        });
        let cells = entered.chain([(dx, dy)]).filter_map(|(dx, dy)| self.index(x + dx, y + dy));
        cells.map(|index| self.cell_at(index).cost).fold(0.0, f64::max)
    }

    /// A bit for each move that `kind` may make out of (x, y). The grid's moves must be the usual `MOVES`, 4 or 8.
    #[inline(always)]
    pub(crate) fn move_mask<const MOVES: usize>(&self, x: u32, y: u32, kind: Kind) -> u32 {
        let inland = x.wrapping_sub(1) < self.width.saturating_sub(2)
            && y.wrapping_sub(1) < self.height.saturating_sub(2);
        if !inland || !self.kinds.is_empty() || kind == Kind::BOAT {
            return self.move_mask_by_rule(x, y, kind);
        }
        let width = self.width as usize;
        let row = |y: u32| {
            let cells = &self.flags[y as usize * width + x as usize - 1..][..3];
            [cells[0], cells[1], cells[2]].map(u32::from)
        };
        let ([nw, n, ne], [w, here, e], [sw, s, se]) = (row(y - 1), row(y), row(y + 1));
        let corners = if MOVES == 8 { nw | ne | sw | se } else { 0 };
        if here | n | e | s | w | corners > OPEN.into() {
            // A one-way cell is near.
            return self.move_mask_by_rule(x, y, kind);
        }
        let straight = e | w << 1 | s << 2 | n << 3;
        if MOVES == 4 {
            return straight;
        }
        let (sides, other_sides) = (s | n << 1 | n << 2 | s << 3, e | w << 1 | e << 2 | w << 3);
        let clear = match self.corners {
            Corners::Avoid => sides & other_sides,
            Corners::Cut => sides | other_sides,
            Corners::Squeeze => 0b1111,
        };
        straight | ((se | nw << 1 | ne << 2 | sw << 3) & clear) << 4
    }

    #[inline(never)]
    fn move_mask_by_rule(&self, x: u32, y: u32, kind: Kind) -> u32 {
        let allowed = self.strides.iter().map(|stride| self.stride_cost(x as i32, y as i32, stride, kind));
        allowed.rev().fold(0, |mask, cost| mask << 1 | u32::from(cost.is_some()))
    }
}
