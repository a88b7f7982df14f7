//! A profile with its geometry worked out for one map.

use super::{Frame, Site, Step};
use crate::map::{CompiledMap, MapData, Profile, Stride};

/// A mover's index in [`Rules`](super::Rules).
pub type MoverId = u16;

#[derive(Clone, Debug)]
pub struct Mover {
    pub profile: Profile,
    /// Its moves on a grid; none on other maps.
    pub strides: Vec<Stride>,
    /// For each stride, the cells that it sweeps, relative to its origin.
    swept: Vec<Vec<(i32, i32)>>,
    /// One cell and one tick a step, so it can vacate a cell in the tick in which another agent enters.
    pub nimble: bool,
    /// Every step of its is light, and none jumps.
    pub plain: bool,
    /// How far its footprint reaches from its position, along either axis.
    pub reach: i32,
}

impl Mover {
    pub fn new(profile: Profile, map: &CompiledMap) -> Self {
        let strides =
            map.as_grid().map_or(Vec::new(), |grid| profile.moves.as_ref().unwrap_or(grid.moves()).strides());
        let nimble = profile.footprint.len() == 1 && profile.ticks_per_step == 1;
        Self {
            swept: strides.iter().map(|stride| sweep(stride, &profile.footprint)).collect(),
            nimble,
            plain: nimble && strides.iter().all(|stride| !stride.jumps && is_light(stride)),
            reach: profile.footprint.iter().map(|&(x, y)| x.abs().max(y.abs())).max().unwrap_or(0),
            strides,
            profile,
        }
    }

    #[inline]
    pub fn ticks(&self) -> u32 {
        self.profile.ticks_per_step
    }

    /// Whether it is on a grid and moves only along the axes, so that no way beats the Manhattan distance.
    pub fn goes_straight(&self, frame: Frame) -> bool {
        frame.is_grid && self.strides.iter().all(|stride| stride.dx == 0 || stride.dy == 0)
    }

    /// Whether both can go to the same places by the same moves, whatever their speeds.
    pub fn goes_like(&self, other: &Self) -> bool {
        (self.profile.kind, &self.profile.footprint, &self.strides)
            == (other.profile.kind, &other.profile.footprint, &other.strides)
    }

    #[inline]
    pub fn rest(&self, site: Site) -> Step {
        if self.reach == 0 { Step::light(site, site) } else { Step::sweeping(site, site, 0) }
    }

    /// The step that begins a move, or waits.
    #[inline]
    pub fn begin(&self, frame: Frame, from: Site, to: Site) -> Step {
        if self.plain {
            return Step::light(from, to);
        }
        if from == to {
            return self.rest(from);
        }
        let stride = self.stride_index(frame.heading(from, to)).map(|index| &self.strides[index]);
        let step = if self.nimble && stride.is_none_or(is_light) {
            Step::light(from, to)
        } else {
            Step::sweeping(from, to, self.ticks() - 1)
        };
        step.jumping(stride.is_some_and(|stride| stride.jumps))
    }

    /// The step after `last` that begins nothing. It holds no cell that `last` didn't, so it is always safe.
    #[inline]
    pub fn carry_on(&self, last: Step) -> Step {
        last.continuation().unwrap_or_else(|| self.rest(last.to()))
    }

    /// Visits the sites that a step holds.
    #[inline(always)]
    pub fn claims(&self, frame: Frame, step: Step, mut visit: impl FnMut(Site)) {
        if step.sweeps() { self.swept_sites(frame, step, visit) } else { visit(step.to()) }
    }

    /// Kept apart, so that only the common case is inlined into the table's loops.
    fn swept_sites(&self, frame: Frame, step: Step, mut visit: impl FnMut(Site)) {
        if !frame.is_grid {
            visit(step.from());
            return visit(step.to());
        }
        let (x, y) = frame.xy(step.from());
        self.cells(frame, step).iter().filter_map(|&(dx, dy)| frame.at(x + dx, y + dy)).for_each(visit);
    }

    /// Whether a step holds `site`.
    pub fn holds(&self, frame: Frame, step: Step, site: Site) -> bool {
        if !step.sweeps() || !frame.is_grid {
            return site == step.to() || step.sweeps() && site == step.from();
        }
        self.cells(frame, step).contains(&frame.heading(step.from(), site))
    }

    /// The cells that a sweeping step holds on a grid, relative to its origin.
    fn cells(&self, frame: Frame, step: Step) -> &[(i32, i32)] {
        let stride = self.stride_index(frame.heading(step.from(), step.to()));
        stride.map_or(&self.profile.footprint, |index| &self.swept[index])
    }

    #[inline]
    fn stride_index(&self, heading: (i32, i32)) -> Option<usize> {
        self.strides.iter().position(|stride| (stride.dx, stride.dy) == heading)
    }

    /// Whether the map lets it stand on `site`.
    pub fn fits(&self, map: &CompiledMap, frame: Frame, site: Site) -> bool {
        let Profile { kind, ref footprint, .. } = self.profile;
        let (x, y) = frame.xy(site);
        match map.as_grid() {
            Some(grid) => footprint.iter().all(|&(dx, dy)| grid.admits(x + dx, y + dy, kind)),
            None => map.is_open(frame.node(site), kind),
        }
    }

    /// What a move costs it, if the map allows the move. It may leave a site on which it doesn't fit.
    #[inline]
    pub fn cost(&self, map: &CompiledMap, frame: Frame, from: Site, to: Site) -> Option<f64> {
        let Profile { kind, ref footprint, .. } = self.profile;
        let Some(grid) = map.as_grid() else {
            return map.edge_cost(frame.node(from), frame.node(to), kind);
        };
        let stride = &self.strides[self.stride_index(frame.heading(from, to))?];
        let (x, y) = frame.xy(from);
        footprint.iter().try_fold(0.0, |dearest, &(dx, dy)| {
            grid.stride_cost(x + dx, y + dy, stride, kind).map(|cost| cost.max(dearest))
        })
    }

    /// Visits each site that the map lets it move to from `from`.
    pub fn exits(&self, map: &CompiledMap, frame: Frame, from: Site, mut visit: impl FnMut(Site)) {
        if !frame.is_grid {
            return map.edges(frame.node(from), self.profile.kind, &mut |to, _| visit(to.0));
        }
        let (x, y) = frame.xy(from);
        let ends = self.strides.iter().filter_map(|stride| frame.at(x + stride.dx, y + stride.dy));
        ends.filter(|&to| self.cost(map, frame, from, to).is_some()).for_each(visit);
    }
}

fn is_light(stride: &Stride) -> bool {
    stride.jumps || stride.dx.abs().max(stride.dy.abs()) == 1
}

fn sweep(stride: &Stride, footprint: &[(i32, i32)]) -> Vec<(i32, i32)> {
    let ends = [(0, 0), (stride.dx, stride.dy)];
    let line = ends.iter().chain(&stride.through).chain(stride.corners.iter().flatten());
    let mut cells: Vec<_> =
        line.flat_map(|&(x, y)| footprint.iter().map(move |&(dx, dy)| (x + dx, y + dy))).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
