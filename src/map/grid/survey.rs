//! Bulk answers about a grid, for searches that can't afford to ask move by move.

use super::{Corners, Grid, OPEN, Passed, line};
use crate::map::{Kind, MapData, NodeId};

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

    pub(crate) fn survey(&self, kind: Kind) -> Survey<'_> {
        let is_plain = self.kinds.is_empty() && kind != Kind::BOAT;
        let inland = [self.width, self.height].map(|side| if is_plain { side.saturating_sub(2) } else { 0 });
        Survey { grid: self, kind, flags: &self.flags, width: self.width as usize, is_plain, inland }
    }
}

/// Reads plain floor and walls straight from a grid's flags, and leaves all else to the grid's own rules.
#[derive(Clone, Copy)]
pub(crate) struct Survey<'a> {
    grid: &'a Grid,
    kind: Kind,
    flags: &'a [u8],
    width: usize,
    /// Whether every open cell admits the kind.
    is_plain: bool,
    /// The columns and rows that are not on the border; none unless it is plain.
    inland: [u32; 2],
}

impl Survey<'_> {
    /// A bit for each move out of `node`, which is at (x, y). The grid's moves must be the usual `MOVES`, 4 or 8.
    #[inline(always)]
    pub fn move_mask<const MOVES: usize>(&self, node: NodeId, (x, y): (u32, u32)) -> u32 {
        if x.wrapping_sub(1) >= self.inland[0] || y.wrapping_sub(1) >= self.inland[1] {
            return self.move_mask_by_rule(x, y);
        }
        let row = |middle: usize| {
            let cells = &self.flags[middle - 1..middle + 2];
            [cells[0], cells[1], cells[2]].map(u32::from)
        };
        let at = node.index();
        let ([nw, n, ne], [w, here, e], [sw, s, se]) = (row(at - self.width), row(at), row(at + self.width));
        let corners = if MOVES == 8 { nw | ne | sw | se } else { 0 };
        if here | n | e | s | w | corners > OPEN.into() {
            // A one-way cell is near.
            return self.move_mask_by_rule(x, y);
        }
        let straight = e | w << 1 | s << 2 | n << 3;
        if MOVES == 4 {
            return straight;
        }
        let (sides, other_sides) = (s * 0b1001 + n * 0b0110, e * 0b0101 + w * 0b1010);
        let clear = match self.grid.corners {
            Corners::Avoid => sides & other_sides,
            Corners::Cut => sides | other_sides,
            Corners::Squeeze => 0b1111,
        };
        straight | ((se | nw << 1 | ne << 2 | sw << 3) & clear) << 4
    }

    #[cold]
    fn move_mask_by_rule(&self, x: u32, y: u32) -> u32 {
        let cost = |stride| self.grid.stride_cost(x as i32, y as i32, stride, self.kind);
        self.grid.strides.iter().rev().fold(0, |mask, stride| mask << 1 | u32::from(cost(stride).is_some()))
    }

    /// The grid's [`MapData::line_of_sight`] between two of its nodes, the second (dx, dy) from the first.
    pub fn sees(&self, from: NodeId, to: NodeId, (dx, dy): (i32, i32)) -> bool {
        let by_rule = || self.grid.line_of_sight(from, to, self.kind) == Some(true);
        if !self.is_plain {
            return by_rule();
        }
        // From the far end: a search has seen the way to a neighbour of that, so a wall is likely to be there.
        let (across, down) = (-dx.signum() as isize, -dy.signum() as isize * self.width as isize);
        let is_open = |at: usize, step: isize| self.flags[at.wrapping_add_signed(step)] & OPEN != 0;
        // Below zero the line meets a column's border next, above zero a row's, and at zero a corner.
        let (mut at, mut lean) = (to.index(), dy.abs() - dx.abs());
        loop {
            match self.flags[at] {
                OPEN if at == from.index() => return true,
                OPEN => {}
                flags => return flags & OPEN != 0 && by_rule(),
            }
            if lean == 0 && !self.grid.corners.allows(is_open(at, across), is_open(at, down)) {
                return false;
            }
            let (sideways, upright) = (lean <= 0, lean >= 0);
            at = at.wrapping_add_signed(isize::from(sideways) * across + isize::from(upright) * down);
            lean += 2 * (i32::from(sideways) * dy.abs() - i32::from(upright) * dx.abs());
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_survey_sees_exactly_what_the_grid_does() {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
        for (letters, corners) in
            ["..........@", "..............@@>^", ".........@W"].into_iter().flat_map(|letters| {
                [Corners::Avoid, Corners::Cut, Corners::Squeeze].map(|corners| (letters, corners))
            })
        {
            let mut letter = || char::from(letters.as_bytes()[rng.random_range(0..letters.len())]);
            let mut grid =
                Grid::from_rows([(); 11].map(|()| String::from_iter([(); 13].map(|()| letter())))).unwrap();
            grid.set_corners(corners);
            for (from, to) in (0..143).flat_map(|from| (0..143).map(move |to| (from, to))) {
                let offset = (to % 13 - from % 13, to / 13 - from / 13);
                let [from, to] = [from, to].map(|node| NodeId(node as u32));
                let seen = grid.survey(Kind::WALKER).sees(from, to, offset);
                assert_eq!(Some(seen), grid.line_of_sight(from, to, Kind::WALKER), "{from} to {to}");
            }
        }
    }
}
