//! Every agent's route, and the traffic that the routes add up to.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::traffic::Unopposed;
use super::{Field, Traffic};
use crate::planning::graph::NavGraph;
use crate::planning::motion::{Slot, Tick, Vertex};
use crate::planning::per_agent::PerAgent;
use crate::planning::prefetch::prefetch_index;
use crate::planning::shared::reclaim;
use crate::planning::tuning::ON_ROUTE_LOOKAHEAD;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Route {
    pub layer: usize,
    /// The part from `passed` on is counted in the traffic.
    pub vertices: Arc<[Vertex]>,
    pub passed: usize,
    /// What the route counts for in the traffic. It is 0 for an empty route, and for a deferred agent's.
    pub load: i32,
    /// The index of the last vertex that the agent's field covers.
    pub field_end: usize,
    /// The agent's share of its field's bytes.
    pub field_bytes: usize,
    /// When the route was last searched for.
    pub found_at: Tick,
    /// The layer's version when the route was last seen to be unharmed by edits.
    pub checked_version: u64,
    /// The count of obstructions when the route was last seen to be clear of new ones.
    pub checked_obstructions: u64,
    /// It leads through standing rivals, since no way led round them.
    pub meets_rivals: bool,
    /// The next passages whose whole width it may use, since nobody came the other way when it was found.
    pub unopposed: Unopposed,
    /// When the goal last moved a little, if the route still leads to where it was.
    pub drifted_at: Option<Tick>,
    /// When and where an edit last broke one of the agent's routes.
    pub broken: Option<(Tick, Vertex)>,
    /// Until this tick the agent keeps the route though it is broken, since it expects the way to open again.
    pub kept_until: Tick,
}

impl Route {
    pub fn remaining(&self) -> &[Vertex] {
        &self.vertices[self.passed..]
    }

    /// Asks for the next vertices, and for the first, beside which the count of the route's owners lies.
    pub fn prefetch(&self) {
        [0, self.passed, self.passed + ON_ROUTE_LOOKAHEAD]
            .into_iter()
            .for_each(|index| prefetch_index(&self.vertices, index));
    }

    /// Counts what remains of the route into the traffic with `sign` 1, or out with -1.
    fn count(&self, traffic: &mut Traffic, sign: i32) {
        traffic.count(
            self.layer,
            &self.vertices,
            self.passed..self.vertices.len(),
            sign.wrapping_mul(self.load),
        );
    }

    /// Counts this route out of the traffic and `new` in. Where the two end alike, that part stays counted.
    fn give_way_to(&self, new: &Self, traffic: &mut Traffic) {
        let kept = if (self.layer, self.load) != (new.layer, new.load) {
            0
        } else if Arc::ptr_eq(&self.vertices, &new.vertices) {
            self.remaining().len().min(new.remaining().len())
        } else {
            let ends = self.remaining().iter().rev().zip(new.remaining().iter().rev());
            ends.take_while(|(one, other)| one == other).count()
        };
        for (route, load) in [(self, -self.load), (new, new.load)] {
            let end = route.vertices.len() - kept.saturating_sub(1);
            traffic.count(route.layer, &route.vertices, route.passed..end, load);
        }
    }

    /// Whether a route that was read from a snapshot keeps to the graph.
    fn fits(&self, graph: &NavGraph) -> bool {
        (self.layer < graph.layers.len() || self.vertices.is_empty())
            && self.passed <= self.vertices.len()
            && self.vertices.iter().all(|&vertex| graph.grid_index.contains(vertex))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Routes {
    routes: PerAgent<Route>,
    /// Dropped routes that still count, oldest first. Counting thousands out at once would make a long tick.
    retired: VecDeque<Route>,
    field_bytes: usize,
    route_bytes: usize,
    /// Shared with routing jobs while they run. A snapshot leaves it out, since it follows from the routes.
    #[serde(skip)]
    traffic: Arc<Traffic>,
}

impl Routes {
    pub fn grow(&mut self, slots: usize) {
        self.routes.grow(slots);
    }

    pub fn traffic(&self) -> &Arc<Traffic> {
        &self.traffic
    }

    pub fn traffic_mut(&mut self) -> &mut Traffic {
        reclaim(&mut self.traffic)
    }

    pub fn swap_traffic(&mut self, traffic: Arc<Traffic>) -> Arc<Traffic> {
        std::mem::replace(&mut self.traffic, traffic)
    }

    /// Takes the traffic, made that of `other` routes at a cost that follows how those differ.
    pub fn take_traffic_for(&mut self, other: &Self, graph: &NavGraph) -> Arc<Traffic> {
        let (traffic, none) = (reclaim(&mut self.traffic), Route::default());
        for agent in 0..self.routes.len().max(other.routes.len()) {
            let [old, new] = [&self.routes, &other.routes].map(|routes| routes.get(agent).unwrap_or(&none));
            old.give_way_to(new, traffic);
        }
        self.retired.iter().for_each(|route| route.count(traffic, -1));
        other.retired.iter().for_each(|route| route.count(traffic, 1));
        traffic.settle(graph);
        self.swap_traffic(Arc::default())
    }

    /// Gives an agent other vertices to follow, in the traffic too.
    pub fn replace(&mut self, agent: Slot, new: Route) {
        let old = &mut self.routes[agent];
        old.give_way_to(&new, reclaim(&mut self.traffic));
        self.field_bytes = self.field_bytes + new.field_bytes - old.field_bytes;
        self.route_bytes = self.route_bytes + size_of_val(&*new.vertices) - size_of_val(&*old.vertices);
        *old = new;
    }

    /// Takes an agent's route off its hands. It goes on counting until [`Self::release_retired`] gets to it.
    pub fn retire(&mut self, agent: Slot) {
        let route = &mut self.routes[agent];
        if route.load != 0 && route.remaining().len() > 1 {
            self.retired.push_back(route.clone());
        }
        route.load = 0;
    }

    /// Counts retired routes out of the traffic, until they come to so many `steps`.
    pub fn release_retired(&mut self, mut steps: usize) {
        while steps > 0
            && let Some(route) = self.retired.pop_front()
        {
            route.count(self.traffic_mut(), -1);
            steps = steps.saturating_sub(route.remaining().len());
        }
    }

    /// Has a deferred agent's route count from now on, so that the next to ask for admission sees it.
    pub fn book(&mut self, graph: &NavGraph, agent: Slot, load: i32) {
        self.routes[agent].load = load;
        let traffic = reclaim(&mut self.traffic);
        self.routes[agent].count(traffic, 1);
        traffic.settle(graph);
    }

    /// Whether routes have begun to come against an agent's in a passage, since that was found.
    pub fn meets_stream(&self, agent: Slot) -> bool {
        self.routes[agent].unopposed.iter().any(|&axis| self.traffic.is_two_way(axis))
    }

    /// Drops from the route, and from the traffic, what lies behind an agent on `vertex`.
    pub fn follow(&mut self, agent: Slot, vertex: Vertex, field: Option<&Field>) {
        let route = &mut self.routes[agent];
        let ahead = route.vertices.get(route.passed..=route.field_end).unwrap_or(&[]);
        let on_route = ahead.iter().take(ON_ROUTE_LOOKAHEAD).position(|&other| other == vertex);
        let beside_route = || {
            let (field, here) = (field?, field?.distance(vertex)?);
            Some(ahead.iter().skip(1).take_while(|&&other| field.distance(other) >= Some(here)).count())
        };
        let steps = on_route.or_else(beside_route).unwrap_or(0);
        if steps > 0 {
            let behind = route.passed..route.passed + steps + 1;
            reclaim(&mut self.traffic).count(route.layer, &route.vertices, behind, -route.load);
            route.passed += steps;
        }
    }

    /// Starts the traffic afresh from the routes, for all the layers that the graph has.
    pub fn recount(&mut self, graph: &NavGraph, enabled: bool) {
        let mut traffic = Traffic::new(graph, enabled);
        self.routes.iter().chain(&self.retired).for_each(|route| route.count(&mut traffic, 1));
        traffic.settle(graph);
        self.traffic = Arc::new(traffic);
    }

    /// Whether the traffic can be counted from routes that were read from a snapshot.
    pub fn fits(&self, graph: &NavGraph) -> bool {
        self.routes.iter().chain(&self.retired).all(|route| route.fits(graph))
    }

    pub fn field_bytes(&self) -> usize {
        self.field_bytes
    }

    pub fn memory(&self) -> usize {
        self.field_bytes + self.route_bytes + self.routes.memory() + self.traffic.memory()
    }
}

impl Index<Slot> for Routes {
    type Output = Route;

    fn index(&self, agent: Slot) -> &Route {
        &self.routes[agent]
    }
}

impl IndexMut<Slot> for Routes {
    fn index_mut(&mut self, agent: Slot) -> &mut Route {
        &mut self.routes[agent]
    }
}
