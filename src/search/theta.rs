//! Theta* (Nash, Daniel, Koenig and Felner 2007): A* whose steps may start from a node's parent.

use super::SearchMap;
use super::scratch::Labels;
use super::steps::{Step, Steps};
use crate::map::{MapData, NodeId};

/// Replaces a step with the straight line from the node before it, where that is clear and no dearer.
pub(super) struct Shortcuts<'a, M: ?Sized, S> {
    pub map: &'a SearchMap<'a, M>,
    pub steps: &'a S,
    pub labels: Labels<'a>,
}

/// A line that is dearer than its two legs by this share or less is only so by rounding, and is taken.
const ROUNDING: f64 = 1e-9;

impl<M: MapData + ?Sized, S: Steps> Steps for Shortcuts<'_, M, S> {
    fn each(
        &self,
        from: NodeId,
        cost: f64,
        wanted: impl Fn(NodeId, f64) -> bool,
        mut visit: impl FnMut(Step),
    ) {
        let (parent, SearchMap { data, kind, least_rate, .. }) = (self.labels.parent(from), self.map);
        let parent_cost = self.labels.cost(parent);
        let offer = |step: Step| {
            let length = self.length(parent, step.to);
            // Looking along a line is the dear part, so first ask whether it could help at all.
            if !wanted(step.to, parent_cost + length * least_rate) {
                return;
            }
            let line = (data.line_of_sight(parent, step.to, *kind) == Some(true)).then(|| Step {
                from: parent,
                cost: parent_cost + length * self.rate(parent, step),
                ..step
            });
            let best = line.filter(|line| line.cost <= step.cost * (1.0 + ROUNDING)).unwrap_or(step);
            if wanted(best.to, best.cost) {
                visit(best);
            }
        };
        self.steps.each(from, cost, |to, _| !self.labels.is_closed(to), offer);
    }
}

impl<M: MapData + ?Sized, S> Shortcuts<'_, M, S> {
    /// In cells on a grid, and in world units elsewhere.
    fn length(&self, from: NodeId, to: NodeId) -> f64 {
        let data = self.map.data;
        let length = match data.as_grid() {
            Some(grid) => grid.xy(from).zip(grid.xy(to)).map(|((x, y), (to_x, to_y))| {
                f64::from(x.abs_diff(to_x).pow(2) + y.abs_diff(to_y).pow(2)).sqrt()
            }),
            None => data.position(from).zip(data.position(to)).map(|(here, there)| here.distance(there)),
        };
        length.unwrap_or(0.0)
    }

    /// The cost for a unit of length of the line from `parent` to the end of `step`: on a grid that of the
    /// dearest cell it enters, as for any long move, and elsewhere that of the dearer leg it replaces.
    fn rate(&self, parent: NodeId, step: Step) -> f64 {
        if self.map.uniform {
            return 1.0;
        }
        if let Some(grid) = self.map.data.as_grid()
            && let Some(((x, y), (to_x, to_y))) = grid.xy(parent).zip(grid.xy(step.to))
        {
            return grid.dearest_on_line(x as i32, y as i32, to_x as i32 - x as i32, to_y as i32 - y as i32);
        }
        let bend_cost = self.labels.cost(step.from);
        let first = (bend_cost - self.labels.cost(parent)) / self.length(parent, step.from);
        // `max` passes over the NaN of a first leg without length.
        first.max((step.cost - bend_cost) / self.length(step.from, step.to))
    }
}
