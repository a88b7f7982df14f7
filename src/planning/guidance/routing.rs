//! One routing job: routes to one goal for one or more agents, and the field that they share.

use std::sync::Arc;

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::flood::{Flood, by_distance};
use super::{Field, Landmarks};
use crate::planning::atlas::{Atlas, Link, Roads, STEP_COST};
use crate::planning::motion::{PAGE_BITS, Site, Slot};
use crate::planning::target::Target;
use crate::planning::tuning::{FIELD_MARGIN, STEPS_PER_MARGIN};

/// One agent's part of a request.
pub struct Leg {
    pub agent: Slot,
    pub start: Site,
    /// The sites of its plan, which the field must cover too.
    pub plan: SmallVec<[Site; 16]>,
    /// A route that is still good from this index on, if only the field needs renewing.
    pub kept: Option<(Arc<[Site]>, usize)>,
    /// Its plan was made for another target.
    pub fresh: bool,
}

pub struct Request {
    pub layer: usize,
    pub target: Target,
    pub legs: SmallVec<[Leg; 1]>,
    /// How many steps of a route the field covers. A shared field covers all of them.
    pub ahead: usize,
    /// What the search multiplies its estimates by, in 1024ths.
    pub weight: u32,
    /// How many times as wide as usual the field is.
    pub breadth: u32,
}

pub struct Routed {
    pub field: Field,
    /// Each leg's route, and the index in it where the field ends. An empty route means none was found.
    pub routes: SmallVec<[(Arc<[Site]>, usize); 1]>,
    /// The expansions that finding routes took, and those that the field took.
    pub search_work: u64,
    pub field_work: u64,
}

#[derive(Default)]
pub struct RoutingScratch {
    pub flood: Flood,
    in_band: Vec<bool>,
    band: Vec<u32>,
    /// The routes of a request, end to end.
    paths: Vec<Site>,
    route: Vec<Site>,
}

struct Router<'a> {
    atlas: &'a Atlas,
    roads: Roads<'a>,
    landmarks: &'a Landmarks,
    request: &'a Request,
    scratch: &'a mut RoutingScratch,
}

/// Finds the routes, then measures distances exactly on the pages along them, and follows those.
pub fn route(
    atlas: &Atlas,
    roads: Roads<'_>,
    landmarks: &Landmarks,
    request: &Request,
    scratch: &mut RoutingScratch,
) -> Routed {
    let mut router = Router { atlas, roads, landmarks, request, scratch };
    let search_work = router.find_paths();
    let cut = router.scratch.paths.len() > request.ahead + 1 && request.legs.len() == 1;
    let covered = if cut { request.ahead + 1 } else { router.scratch.paths.len() };
    router.mark_band(covered, !cut);
    let field_work = router.measure_band(cut.then(|| router.scratch.paths[request.ahead]));
    let RoutingScratch { flood, band, paths, route, .. } = router.scratch;
    let field = Field::new(flood, roads, band, !cut, atlas.layers[request.layer].version);
    let routes = request.legs.iter().map(|leg| {
        route.clear();
        flood.descend(roads, leg.start, route);
        let field_end = route.len().saturating_sub(1);
        if !route.is_empty() {
            route.extend(&paths[covered..]);
        }
        (Arc::from(&route[..]), field_end)
    });
    Routed { field, routes: routes.collect(), search_work, field_work }
}

impl Router<'_> {
    fn goals(&self) -> impl Iterator<Item = Site> {
        let layer = &self.atlas.layers[self.request.layer];
        self.request.target.cells.iter().copied().filter(|&site| layer.stands(site))
    }

    fn find_paths(&mut self) -> u64 {
        self.scratch.paths.clear();
        let open_sites = self.atlas.layers[self.request.layer].open_sites() as u64;
        let mut work = 0;
        for (done, leg) in self.request.legs.iter().enumerate() {
            if let Some((route, passed)) = &leg.kept {
                self.scratch.paths.extend(&route[*passed..]);
                continue;
            }
            // An earlier agent's search may have passed this start on its way.
            if done == 0 || self.scratch.flood.distance(leg.start).is_none() {
                let rest = &self.request.legs[done..];
                let flood_is_cheaper = done > 0 && work / done as u64 * rest.len() as u64 > open_sites / 2;
                work += if flood_is_cheaper { self.flood_to(rest) } else { self.search_to(leg.start) };
            }
            self.scratch.flood.descend(self.roads, leg.start, &mut self.scratch.paths);
        }
        work
    }

    /// Weighted A* from the goal back to `start`.
    fn search_to(&mut self, start: Site) -> u64 {
        let (atlas, layer) = (self.atlas, &self.atlas.layers[self.request.layer]);
        let by_landmarks = self.landmarks.estimate_from(start);
        let weight = u64::from(self.request.weight);
        let weigh = |estimate: u32| (u64::from(estimate) * weight / 1024).min(1 << 30) as u32;
        if layer.mover.goes_straight(atlas.frame) {
            let ((x, y), rate) = (atlas.frame.xy(start), layer.cheapest.min(u16::MAX.into()) as u32);
            self.search_with(start, |site| {
                let (other_x, other_y) = atlas.frame.xy(site);
                weigh(by_landmarks(site).max((x.abs_diff(other_x) + y.abs_diff(other_y)) * rate))
            })
        } else {
            let by_line = |site| (atlas.span(start, site) * layer.cheapest) as u32;
            self.search_with(start, |site| weigh(by_landmarks(site).max(by_line(site))))
        }
    }

    fn search_with(&mut self, start: Site, estimate: impl Fn(Site) -> u32) -> u64 {
        /// Keys an eighth of a step apart count as equal, which favours the newest and so the deepest.
        const GRAIN: u32 = STEP_COST / 8;
        let goals: SmallVec<[(Site, u32); 1]> =
            self.goals().map(|goal| (goal, estimate(goal) / GRAIN)).collect();
        let (roads, flood) = (self.roads, &mut self.scratch.flood);
        flood.reset(self.atlas.frame.sites(), goals.iter().map(|goal| goal.1).min().unwrap_or(0));
        goals.into_iter().for_each(|(goal, key)| flood.seed(goal, key));
        let key = |site, distance| (distance + estimate(site)) / GRAIN;
        flood.spread(roads, |link| roads.cost(link.inward), key, |site, _| site == start)
    }

    /// Dijkstra from the goal until it has reached every start.
    fn flood_to(&mut self, legs: &[Leg]) -> u64 {
        self.start_flood(None);
        let (roads, mut starts) = (self.roads, legs.iter().map(|leg| leg.start).collect::<HashSet<_>>());
        let is_last = |site, _| starts.remove(&site) && starts.is_empty();
        self.scratch.flood.spread(roads, |link| roads.cost(link.inward), by_distance, is_last)
    }

    fn start_flood(&mut self, waypoint: Option<Site>) {
        let seeds: SmallVec<[Site; 1]> =
            waypoint.map_or_else(|| self.goals().collect(), |site| [site].into());
        self.scratch.flood.reset(self.atlas.frame.sites(), 0);
        seeds.into_iter().for_each(|site| self.scratch.flood.seed(site, 0));
    }

    /// Chooses the pages near the agents' plans and the first `covered` sites of the paths.
    fn mark_band(&mut self, covered: usize, reaches_goal: bool) {
        let (frame, roads, target) = (self.atlas.frame, self.roads, &self.request.target);
        let RoutingScratch { in_band, band, paths, .. } = self.scratch;
        band.drain(..).for_each(|page| in_band[page as usize] = false);
        in_band.resize(in_band.len().max(frame.pages()), false);
        let mut mark = |site: Site| {
            if !std::mem::replace(&mut in_band[(site >> PAGE_BITS) as usize], true) {
                band.push(site >> PAGE_BITS);
            }
        };
        let plans = self.request.legs.iter().flat_map(|leg| leg.plan.iter().chain([&leg.start]));
        let ends = if reaches_goal { target.room.as_ref().unwrap_or(&target.cells) } else { &[][..] };
        // A long route has many ways that are as good, and a wide field lets the agent change among them for free.
        let margin =
            (paths.len() / self.request.legs.len() / STEPS_PER_MARGIN).clamp(FIELD_MARGIN.0, FIELD_MARGIN.1);
        let margin = (margin as u32 * self.request.breadth) as i32;
        let mut marked = [0; 4];
        for &site in paths[..covered].iter().chain(plans).chain(ends) {
            mark(site);
            if frame.is_grid {
                let (x, y) = frame.xy(site);
                let [left, right] = [x - margin, x + margin].map(|x| x.clamp(0, frame.width as i32 - 1) & !7);
                let [top, bottom] =
                    [y - margin, y + margin].map(|y| y.clamp(0, frame.height as i32 - 1) & !3);
                if std::mem::replace(&mut marked, [left, right, top, bottom]) != marked {
                    for y in (top..=bottom).step_by(4) {
                        (left..=right).step_by(8).for_each(|x| mark(frame.tiled(x, y)));
                    }
                }
            } else {
                roads.exits(site, |next, _| {
                    roads.exits(next, |after, _| [next, after].into_iter().for_each(&mut mark))
                });
            }
        }
    }

    /// Dijkstra within the band, from `waypoint` or else from the goal.
    fn measure_band(&mut self, waypoint: Option<Site>) -> u64 {
        self.start_flood(waypoint);
        let RoutingScratch { flood, in_band, .. } = self.scratch;
        let (roads, in_band) = (self.roads, &in_band[..]);
        let cost = |link: Link| {
            let inside = in_band.get((link.other >> PAGE_BITS) as usize).is_some_and(|&inside| inside);
            roads.cost(link.inward) * u32::from(inside)
        };
        flood.spread(roads, cost, by_distance, |_, _| false)
    }
}
