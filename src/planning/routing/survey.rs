//! The second half of a routing job: the field along the next stretch of the paths, and the routes down it.

use std::sync::Arc;

use super::band::{Band, Margin};
use super::band_search::BandSearch;
use super::dijkstra::{Distances, Search, by_distance};
use super::exact::Exact;
use super::job::{RouteQuery, Seeds, Terms};
use super::{Field, Routed};
use crate::planning::graph::Link;
use crate::planning::motion::{BLOCK_SIDE, Vertex};
use crate::planning::tuning::{
    EMPTY_MARGIN, FIELD_MARGIN, KEPT_LOSS_DIVISOR, QUIET_MARGIN, QUIET_TOLL, STEPS_PER_MARGIN,
};

pub struct Survey<'a> {
    terms: &'a Terms<'a>,
    paths: &'a [Vertex],
    /// How many vertices of the paths the field covers. Unless that is all, it is measured from the last of them.
    covered: usize,
    band: &'a Band,
}

impl<'a> Survey<'a> {
    /// Chooses the band: near the agents' plans, the paths and the goal.
    pub fn new(terms: &'a Terms<'a>, paths: &'a [Vertex], band: &'a mut Band) -> Self {
        let Terms { graph, traffic, edges, request, .. } = *terms;
        let (grid_index, target, limits) = (graph.grid_index, &request.target, request.limits);
        let covered = if request.queries.len() == 1 {
            paths.len().min(limits.window + limits.ahead + 1)
        } else {
            paths.len()
        };

        // A wide goal has room wherever a route meets it, and an agent that is on it needs no field.
        let region = target.region.as_ref().unwrap_or(&target.cells);
        let covers_region = covered == paths.len() && !(region.is_wide() && *region == target.cells);
        let ends = covers_region.then(|| region.iter()).into_iter().flatten();
        // A long route has many ways that are as good, and a wide field lets the agent change among them for free.
        let cells =
            (paths.len() / request.queries.len() / STEPS_PER_MARGIN).clamp(FIELD_MARGIN.0, FIELD_MARGIN.1);
        let wide = Margin::Pages((cells as u32 * limits.breadth) as i32);
        let margin = |vertex| match traffic.block_toll(graph, request.layer, grid_index.block(vertex)) {
            0 if limits.is_frugal && graph.is_vast(request.layer) => Margin::Cells(EMPTY_MARGIN),
            toll if limits.is_frugal && toll < QUIET_TOLL => Margin::Cells(QUIET_MARGIN),
            _ => wide,
        };
        band.reset(grid_index);
        let plans =
            request.queries.iter().flat_map(|query| [&query.plan[..], std::slice::from_ref(&query.start)]);
        for stretch in plans.chain([&paths[..covered]]).flat_map(|way| way.chunks(BLOCK_SIDE as usize / 2)) {
            let margin = margin(stretch[0]);
            stretch.iter().for_each(|&vertex| band.add(grid_index, edges, vertex, margin));
        }
        ends.for_each(|vertex| band.add(grid_index, edges, vertex, wide));
        Self { terms, paths, covered, band }
    }

    /// Measures the band by the quickest search that suits it.
    pub fn run(
        &self,
        search: &mut impl Search,
        (square, octile): &mut (BandSearch<4>, BandSearch<8>),
    ) -> Routed {
        let (&Self { terms, band, .. }, seeds) = (self, self.seeds());
        let (&Terms { edges, request, .. }, walls) = (terms, terms.walls.vertices());
        if !terms.meets_heavy_edge(band.vertices()) {
            if request.turn_cost == 0 && terms.graph.layers[request.layer].is_two_way() {
                if let Some(measured) = square.run(edges, band, &seeds, walls) {
                    return self.follow(&measured, measured.expansions);
                } else if let Some(measured) = octile.run(edges, band, &seeds, walls) {
                    return self.follow(&measured, measured.expansions);
                }
            }
            terms.begin(search, &seeds, |_| 0);
            let cost = |link: Link, cost| cost * u32::from(band.contains(link.other));
            let work = search.spread(edges, cost, by_distance, |_, _| false);
            if !request.queries.iter().any(|query| search.overflows_at(query.start)) {
                return self.follow(search, work);
            }
        }
        let may_enter = |vertex| band.contains(vertex) && !terms.walls.contains(vertex);
        let exact = Exact::search(terms.plain_edges(), edges, &seeds, may_enter, |_| false);
        self.follow(&exact, exact.expansions())
    }

    fn reaches_goal(&self) -> bool {
        self.covered == self.paths.len()
    }

    /// Where the field is measured from.
    fn seeds(&self) -> Seeds {
        let Terms { graph, request, walls, .. } = self.terms;
        let is_goal = |&it: &Vertex| {
            graph.layers[request.layer].stands(it) && request.target.contains(it) && !walls.contains(it)
        };
        if !self.reaches_goal() {
            [self.paths[self.covered - 1]].into()
        } else if request.target.cells.is_wide() {
            self.band.vertices().filter(is_goal).collect()
        } else {
            self.terms.goals()
        }
    }

    /// Makes the field and the routes of what a search of the band has found.
    fn follow(&self, distances: &impl Distances, field_work: u64) -> Routed {
        let Terms { graph, edges, request, .. } = *self.terms;
        let field = Field::new(
            distances,
            edges,
            self.band.pages(),
            self.reaches_goal(),
            graph.layers[request.layer].version,
        );
        let mut stretch = Vec::with_capacity(request.limits.window + request.limits.ahead + 1);
        let routes = request.queries.iter().map(|query| {
            if self.keeps_route(query, distances) {
                return (self.paths.into(), self.covered - 1);
            }
            stretch.clear();
            distances.descend(edges, query.start, query.facing, &mut stretch);
            let beyond = if stretch.is_empty() { &[] } else { &self.paths[self.covered..] };
            (Arc::from_iter(stretch.iter().chain(beyond).copied()), stretch.len().saturating_sub(1))
        });
        Routed { field, routes: routes.collect(), search_work: 0, course_work: 0, field_work }
    }

    /// In a large crowd, counting a route out of the traffic and another in costs more than a slightly better one gains.
    fn keeps_route(&self, query: &RouteQuery, distances: &impl Distances) -> bool {
        let cost = || self.terms.edges.path_cost(&self.paths[..self.covered]);
        let is_good =
            |best: u32| cost().is_some_and(|cost| cost <= u64::from(best + best / KEPT_LOSS_DIVISOR));
        self.terms.request.limits.is_frugal
            && query.kept.is_some()
            && distances.distance(query.start).is_some()
            && self.paths.first().and_then(|&first| distances.distance(first)).is_some_and(is_good)
    }
}
