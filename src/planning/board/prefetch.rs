//! Asking for what a batch of agents is about to read, in the order in which its pointers lead there.

use smallvec::SmallVec;

use super::Board;
use crate::planning::graph::NavGraph;
use crate::planning::guide::Guide;
use crate::planning::motion::{Slot, Tick, Vertex};
use crate::planning::prefetch::{BATCH, prefetch, prefetch_all};
use crate::planning::tuning::WAIT;

/// The plans and fields of fewer agents stay in the caches.
const CACHED_AGENTS: usize = 1500;

pub type Places = SmallVec<[(Slot, Vertex); 4 * BATCH]>;

impl Board {
    pub fn outgrows_caches(&self) -> bool {
        self.agents.len() > CACHED_AGENTS
    }

    /// Asks for the agents and their plans.
    #[inline]
    pub fn prefetch_plans(&self, agents: impl Iterator<Item = Slot> + Clone) {
        for agent in agents.clone() {
            // An agent takes several cache lines.
            let state = self.agent(agent);
            prefetch(&state.field);
            prefetch(&state.priority);
            prefetch_all(std::slice::from_ref(state));
            if self.is_classic {
                self.classic.table.prefetch_steps(agent);
            } else {
                prefetch(&self.timed.turns[agent]);
                prefetch(&self.timed.speeds[agent]);
            }
        }
        if !self.is_classic {
            self.timed.table.prefetch_plans(agents);
        }
    }

    /// Asks for what agents will read to choose their moves at `tick`, and for what those in their way will.
    pub fn prefetch_turns(&self, graph: &NavGraph, agents: impl Iterator<Item = Slot> + Clone, tick: Tick) {
        if !self.outgrows_caches() {
            return;
        }
        let origin =
            |agent| if self.is_classic { self.classic.vertex(agent, tick - 1) } else { self.plan_end(agent) };
        self.prefetch_plans(agents.clone());
        let places: Places = agents.map(|agent| (agent, origin(agent))).collect();
        self.prefetch_places(graph, &places);
        if !self.is_classic {
            for &(agent, from) in &places {
                self.prefetch_vertex(self.timed.table.last(agent).from);
                graph.layers[graph.layer_of(self.agent(agent).mover)].passages.prefetch(from);
            }
        }
        let mut ahead = Places::new();
        for &(agent, from) in &places {
            Guide::new(self, graph, agent).links(from, |to, reduced_cost| {
                if reduced_cost < WAIT {
                    self.prefetch_vertex(to);
                    ahead.push((agent, to));
                }
            });
        }
        ahead.retain(|(agent, to)| {
            let holder = if self.is_classic {
                self.classic.table.holder(*to, tick - 1)
            } else {
                self.holder_at_end(*to)
            };
            holder.map(|holder| *agent = holder).is_some()
        });
        self.prefetch_plans(ahead.iter().map(|place| place.0));
        self.prefetch_places(graph, &ahead);
    }

    /// Asks for what it takes to work out the cost of these agents' plans.
    pub fn prefetch_costs(&self, agents: impl Iterator<Item = Slot> + Clone) {
        if !self.outgrows_caches() {
            return;
        }
        self.prefetch_plans(agents.clone());
        let mut places = Places::new();
        for agent in agents {
            if self.is_classic {
                places.extend(
                    (self.now..=self.horizon)
                        .step_by(2)
                        .map(|tick| (agent, self.classic.vertex(agent, tick))),
                );
            } else {
                places.extend(self.timed.table.plan(agent).iter().map(|action| (agent, action.to)));
            }
        }
        self.prefetch_rows(&places);
    }

    fn prefetch_places(&self, graph: &NavGraph, places: &[(Slot, Vertex)]) {
        for &(agent, vertex) in places {
            self.prefetch_vertex(vertex);
            graph.edges(graph.layer_of(self.agent(agent).mover)).prefetch(vertex);
        }
        self.prefetch_rows(places);
    }

    /// Asks for what the agents' fields know of these vertices.
    pub fn prefetch_rows(&self, places: &[(Slot, Vertex)]) {
        let fields =
            || places.iter().filter_map(|&(agent, vertex)| Some((self.agent(agent).field.as_ref()?, vertex)));
        fields().for_each(|(field, vertex)| field.prefetch_page(vertex));
        fields().for_each(|(field, vertex)| field.prefetch_row(vertex));
    }

    #[inline(always)]
    fn prefetch_vertex(&self, vertex: Vertex) {
        if self.is_classic {
            self.classic.table.prefetch_holders(vertex)
        } else {
            self.timed.table.prefetch_stays(vertex)
        }
    }
}
