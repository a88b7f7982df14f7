//! One routing job: routes to one goal for one or more agents, and the field that they share.

use std::sync::Arc;

use smallvec::SmallVec;

use super::band::Band;
use super::band_search::BandSearch;
use super::course::CourseSearch;
use super::dijkstra::{Dijkstra, Search};
use super::paths::PathFinder;
use super::poses::PoseSearch;
use super::scheduler::Need;
use super::survey::Survey;
use super::{Field, Landmarks, Traffic, Walls};
use crate::map::Heading;
use crate::planning::graph::{Edges, NavGraph};
use crate::planning::mix::mix;
use crate::planning::motion::{Slot, Vertex};
use crate::planning::target::Target;
use crate::planning::tuning::{FIELD_STAGGER, VAST_FIELD_AHEAD, WALLS_PER_EXPANSION};

pub type Seeds = SmallVec<[Vertex; 1]>;

/// One agent's part of a request.
pub struct RouteQuery {
    pub agent: Slot,
    pub start: Vertex,
    pub facing: Heading,
    /// The vertices of its plan, which the field must cover too.
    pub plan: SmallVec<[Vertex; 16]>,
    /// A route that is still good from this index on, if only the field needs renewing.
    pub kept: Option<(Arc<[Vertex]>, usize)>,
    pub need: Need,
    /// The count of the obstructions that the search knows of.
    pub obstructions: u64,
}

pub struct RouteRequest {
    pub layer: usize,
    pub target: Target,
    pub walls: Walls,
    /// What a quarter turn costs, or 0.
    pub turn_cost: u32,
    pub queries: SmallVec<[RouteQuery; 1]>,
    pub limits: SearchLimits,
}

#[derive(Clone, Copy)]
pub struct SearchLimits {
    /// The steps of a route that the field has to cover, and how many more it does. A shared field covers all of them.
    pub window: usize,
    pub ahead: usize,
    /// The heuristic weight, in parts of [`WEIGHT_ONE`].
    pub weight: u32,
    /// How many times as wide as usual the field is.
    pub breadth: u32,
    /// How many regions one leg of a long route goes through.
    pub leg: usize,
    /// The crowd is so large that fields are to be narrow wherever the traffic is light.
    pub is_frugal: bool,
}

impl SearchLimits {
    /// The limits for one job of a large crowd. To save memory, its fields are shorter if they are broad or the layer is vast.
    ///
    /// On a vast layer, those that are `first_for` their agents differ in length, or else they would all run out in one
    /// tick. Elsewhere that costs a dense crowd up to a twentieth of its flow.
    pub fn trimmed(self, is_vast: bool, first_for: Option<Slot>) -> Self {
        if !self.is_frugal {
            return self;
        }
        let mut ahead = self.ahead / self.breadth as usize;
        if is_vast {
            let percent = first_for.map_or(0, |agent| mix(0, agent.into()) % FIELD_STAGGER) as usize;
            ahead = ahead.min(VAST_FIELD_AHEAD);
            ahead -= ahead * percent / 100;
        }
        Self { ahead, ..self }
    }
}

pub struct Routed {
    pub field: Field,
    /// Each query's route, and the index in it where the field ends. An empty route means none was found.
    pub routes: SmallVec<[(Arc<[Vertex]>, usize); 1]>,
    /// The expansions that finding routes took, those of them that went on courses, and those that the field took.
    pub search_work: u64,
    pub course_work: u64,
    pub field_work: u64,
}

#[derive(Default)]
pub struct RoutingScratch {
    pub dijkstra: Dijkstra,
    square_poses: PoseSearch<4>,
    octile_poses: PoseSearch<8>,
    shared: SharedScratch,
}

/// The scratch that is the same whether agents turn or not.
#[derive(Default)]
struct SharedScratch {
    course: CourseSearch,
    /// The routes of a request, end to end.
    paths: Vec<Vertex>,
    band: Band,
    band_searches: (BandSearch<4>, BandSearch<8>),
}

/// What all the searches of a job go by.
pub struct Terms<'a> {
    pub graph: &'a NavGraph,
    pub traffic: &'a Traffic,
    /// The layer's edges at their costs in the traffic.
    pub edges: Edges<'a>,
    pub request: &'a RouteRequest,
    /// Those of the request's walls that haven't proved to cut off a start.
    pub walls: Walls,
}

impl Terms<'_> {
    /// The goal's vertices on which a route from outside it can end.
    pub fn goals(&self) -> Seeds {
        let (layer, rim) = (
            &self.graph.layers[self.request.layer],
            self.graph.rim(self.request.layer, &self.request.target.cells),
        );
        rim.filter(|&vertex| layer.stands(vertex) && !self.walls.contains(vertex)).collect()
    }

    /// The layer's edges at the map's costs.
    pub fn plain_edges(&self) -> Edges<'_> {
        self.graph.edges(self.request.layer)
    }

    pub fn meets_heavy_edge(&self, mut vertices: impl Iterator<Item = Vertex>) -> bool {
        self.graph.layers[self.request.layer].weights.heavy_edges > 0
            && vertices.any(|it| self.plain_edges().has_heavy_entry(it))
    }

    pub fn begin(&self, search: &mut impl Search, seeds: &[Vertex], key: impl Fn(Vertex) -> u32) {
        search
            .reset(self.graph.grid_index.vertices(), seeds.iter().map(|&seed| key(seed)).min().unwrap_or(0));
        search.bar(self.walls.vertices());
        seeds.iter().for_each(|&seed| search.seed(seed, key(seed)));
    }
}

/// Finds the routes, then measures distances exactly on the band along them, and follows those.
pub fn route(
    graph: &NavGraph,
    traffic: &Traffic,
    landmarks: &Landmarks,
    request: &RouteRequest,
    scratch: &mut RoutingScratch,
) -> Routed {
    let (RoutingScratch { dijkstra, square_poses, octile_poses, shared }, edges) =
        (scratch, traffic.edges(graph, request.layer));
    let terms = Terms { graph, traffic, edges, request, walls: request.walls.clone() };
    if request.turn_cost == 0 {
        route_by(dijkstra, terms, landmarks, shared)
    } else if edges.links.grid_degree() <= 4 {
        square_poses.steer(graph.grid_index, edges, request.turn_cost);
        route_by(square_poses, terms, landmarks, shared)
    } else {
        octile_poses.steer(graph.grid_index, edges, request.turn_cost);
        route_by(octile_poses, terms, landmarks, shared)
    }
}

fn route_by(
    search: &mut impl Search,
    mut terms: Terms<'_>,
    landmarks: &Landmarks,
    scratch: &mut SharedScratch,
) -> Routed {
    let SharedScratch { course, paths, band, band_searches } = scratch;
    let (work, course_work) = PathFinder::new(&mut terms, landmarks, search, course, paths).run();
    let search_work = work + course_work + terms.request.walls.vertices().len() as u64 / WALLS_PER_EXPANSION;
    Routed { search_work, course_work, ..Survey::new(&terms, paths, band).run(search, band_searches) }
}
