//! Admission control: deferring errands whose way is overloaded, as a signal does on a motorway's ramp.
//!
//! A queue that packs round a door blocks those who come out of it, and the door then passes fewer the longer the
//! queue gets. So the queue is kept where its agents are, spread over the map, and they step aside for everyone.

use serde::{Deserialize, Serialize};

use super::Traffic;
use crate::planning::board::Board;
use crate::planning::graph::{Layer, NavGraph};
use crate::planning::motion::{Mover, PAGE_VERTICES, Slot, Tick, Vertex};
use crate::planning::per_agent::PerAgent;
use crate::planning::target::Purpose;
use crate::planning::tuning::{ADMITTED_RATE, CROWDED_FAVOUR, WAITING_FAVOUR};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Admission {
    /// A wait carries over from one errand to the next, so that new orders can't keep an agent at the back.
    deferred_since: PerAgent<Option<Tick>>,
}

impl Admission {
    pub fn grow(&mut self, slots: usize) {
        self.deferred_since.grow(slots);
    }

    /// Whether an agent has to ask for admission. A crowd that is to stay at its goals thins out by itself, unless
    /// it is of slow agents: two queues of those can't get through each other.
    pub fn applies(purpose: Purpose, mover: &Mover) -> bool {
        purpose == Purpose::Visit || purpose == Purpose::Stay && mover.is_slow()
    }

    /// Whether the traffic along `route` is light enough for an agent to set off, or it may not wait where it is.
    pub fn admits(
        &self,
        board: &Board,
        graph: &NavGraph,
        traffic: &Traffic,
        agent: Slot,
        purpose: Purpose,
        route: &[Vertex],
    ) -> bool {
        let state = board.agent(agent);
        let layer = graph.layer_of(state.mover);
        if state.priority.level > 0 || !graph.may_stop(layer, board.position(agent)) {
            return true;
        }
        let crowding = fullness(board, &graph.layers[layer], board.position(agent));
        let waited = self.deferred_since[agent].map_or(0, |tick| board.now.saturating_sub(tick) / board.pace);
        let limit = ADMITTED_RATE * (1.0 + CROWDED_FAVOUR * crowding + WAITING_FAVOUR * waited as f32);
        // A crowd that thins out and meets nobody only queues. Those who waited in its way would block it.
        let may_jam = |vertex| purpose == Purpose::Visit || traffic.may_be_two_way(graph, vertex);
        route.iter().all(|&vertex| traffic.rate(graph, layer, vertex) < limit || !may_jam(vertex))
    }

    pub fn defer(&mut self, agent: Slot, now: Tick) {
        self.deferred_since[agent].get_or_insert(now);
    }

    /// Ends an agent's wait, and returns when that began.
    pub fn release(&mut self, agent: Slot) -> Option<Tick> {
        self.deferred_since[agent].take()
    }
}

/// The share of the open vertices on a vertex's page that agents hold.
fn fullness(board: &Board, layer: &Layer, vertex: Vertex) -> f32 {
    let first = vertex - vertex % PAGE_VERTICES as Vertex;
    let open = || (first..first + PAGE_VERTICES as Vertex).filter(|&vertex| layer.stands(vertex));
    open().filter(|&vertex| board.holder_now(vertex).is_some()).count() as f32 / open().count().max(1) as f32
}
