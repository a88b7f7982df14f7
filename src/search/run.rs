//! Checks a query, and picks the loop that answers it.

use super::best_first::best_first;
use super::depth_first::depth_first;
use super::scratch::Query;
use super::steps::{Cells, MapSteps, Steps, UniformSteps};
use super::theta::Shortcuts;
use super::{Algorithm, Heuristic, Outcome, Scratch, Search, SearchMap, SearchResult, Ties};
use crate::map::{Grid, MapData, MapError, Moves, NodeId};

impl Search {
    /// Looks for a path from `start` to `goal`. It may leave a closed start, and never enters a closed goal.
    ///
    /// Refuses a node that is not on the map, a weight out of range, and Theta* without lines of sight.
    pub fn run<M: MapData + ?Sized>(
        &self,
        map: &SearchMap<'_, M>,
        start: NodeId,
        goal: NodeId,
        scratch: &mut Scratch,
    ) -> Result<SearchResult, MapError> {
        self.check(map, start, goal)?;
        let mut query = scratch.begin(map.node_count, start, goal, self.budget);
        let outcome = if start == goal {
            Outcome::AlreadyThere
        } else if !map.data.is_open(goal, map.kind) {
            Outcome::NoPath
        } else if let Some(grid) = map.data.as_grid() {
            self.on_grid(&map.of(grid), &mut query)
        } else {
            let (metric, scale) = (self.heuristic.unwrap_or(Heuristic::Euclidean), self.scale(map));
            let target = map.data.position(goal).filter(|_| scale > 0.0);
            let estimate = |node| {
                let distance =
                    target.and_then(|target| Some(metric.between(map.data.position(node)?, target)));
                distance.map(|distance| distance * scale).filter(|cost| cost.is_finite()).unwrap_or(0.0)
            };
            self.explore(map, &MapSteps(map), estimate, &mut query)
        };
        let mut result = query.finish(outcome);
        if let Some(grid) =
            map.data.as_grid().filter(|_| map.uniform && self.algorithm != Algorithm::ThetaStar)
        {
            result.cost = Cells::of(grid).exact_length(&result.path);
        }
        Ok(result)
    }

    fn check<M: MapData + ?Sized>(
        &self,
        map: &SearchMap<'_, M>,
        start: NodeId,
        goal: NodeId,
    ) -> Result<(), MapError> {
        if let Some(node) = [start, goal].into_iter().find(|node| node.index() >= map.node_count) {
            return Err(MapError::UnknownNode(node));
        }
        let weight = self.weight;
        if !weight.is_finite() || weight < 0.0 {
            return Err(MapError::Invalid(format!(
                "the weight {weight} is refused: it must be finite, and 0 or more"
            )));
        }
        let has_sight =
            || map.data.position(start).and(map.data.line_of_sight(start, start, map.kind)).is_some();
        if self.algorithm == Algorithm::ThetaStar && !has_sight() {
            return Err(MapError::Invalid("Theta* needs a map with positions and lines of sight".to_owned()));
        }
        Ok(())
    }

    /// What turns a distance to the goal into an estimated cost.
    fn scale<M: ?Sized>(&self, map: &SearchMap<'_, M>) -> f64 {
        if self.algorithm == Algorithm::Dijkstra { 0.0 } else { self.weight * map.least_rate }
    }

    /// Picks the fastest loop that suits the grid and the options.
    fn on_grid(&self, map: &SearchMap<'_, Grid>, query: &mut Query<'_>) -> Outcome {
        let grid = map.data;
        let tightest = match (self.algorithm, grid.moves()) {
            (Algorithm::ThetaStar, _) => Heuristic::Euclidean,
            (_, Moves::Four) => Heuristic::Manhattan,
            (_, Moves::Eight) => Heuristic::Octile,
            _ => Heuristic::Euclidean,
        };
        let (metric, scale) = (self.heuristic.unwrap_or(tightest), self.scale(map));
        let offset = Cells::of(grid).offset_to(query.tree.goal);
        let estimate = |node| metric.across(offset(node)) * scale;
        let usual = metric == tightest && self.weight == 1.0;
        match grid.moves() {
            _ if !map.uniform => self.explore(map, &MapSteps(map), estimate, query),
            Moves::Four => {
                let manhattan = usual.then_some(|node| Heuristic::Manhattan.across(offset(node)));
                self.on_uniform_grid(map, &UniformSteps::<4>::new(map), estimate, manhattan, query)
            }
            _ => {
                let octile = usual.then_some(|node| Heuristic::Octile.across(offset(node)));
                self.on_uniform_grid(map, &UniformSteps::<8>::new(map), estimate, octile, query)
            }
        }
    }

    /// Buckets can stand in for the heap when the estimate is none or the tightest, and the newest wins ties.
    fn on_uniform_grid(
        &self,
        map: &SearchMap<'_, Grid>,
        steps: &impl Steps,
        estimate: impl Fn(NodeId) -> f64,
        tightest: Option<impl Fn(NodeId) -> f64>,
        query: &mut Query<'_>,
    ) -> Outcome {
        let Query { buckets, tree, .. } = query;
        match (self.algorithm, self.ties, tightest) {
            (Algorithm::Dijkstra, Ties::Newest, _) => best_first(steps, |_| 0.0, *buckets, tree),
            (Algorithm::AStar, Ties::Newest, Some(tightest)) => best_first(steps, tightest, *buckets, tree),
            _ => self.explore(map, steps, estimate, query),
        }
    }

    fn explore<M: MapData + ?Sized>(
        &self,
        map: &SearchMap<'_, M>,
        steps: &impl Steps,
        estimate: impl Fn(NodeId) -> f64,
        query: &mut Query<'_>,
    ) -> Outcome {
        let Query { heap, stack, tree, .. } = query;
        match self.algorithm {
            Algorithm::DepthFirst => depth_first(steps, stack, tree),
            Algorithm::Dijkstra | Algorithm::AStar => {
                best_first(steps, estimate, heap.breaking(self.ties), tree)
            }
            Algorithm::ThetaStar => {
                best_first(&Shortcuts::new(map, steps, tree.labels), estimate, heap.breaking(self.ties), tree)
            }
        }
    }
}
