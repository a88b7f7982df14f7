//! Changing places in a corridor: where pushing would only corner the other agent, back out ahead of it.
//!
//! This is the swap of Okumura, "Improving LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding", 2023.

use super::candidates::is_contested;
use crate::planning::board::Board;
use crate::planning::graph::{NavGraph, Onward};
use crate::planning::guide::Guide;
use crate::planning::motion::{Slot, Tick, Vertex};
use crate::planning::target::Purpose;
use crate::planning::tuning::LONGEST_CORRIDOR;

/// The agents as they stand before their next moves.
pub trait Crowd {
    fn board(&self) -> &Board;
    fn graph(&self) -> &NavGraph;
    /// The agent that covers a vertex.
    fn holder(&self, vertex: Vertex) -> Option<Slot>;
    fn origin(&self, agent: Slot) -> Vertex;
    /// Whether an agent can still be made to move.
    fn is_open(&self, agent: Slot) -> bool;

    #[inline]
    fn guide(&self, agent: Slot) -> Guide<'_> {
        Guide::new(self.board(), self.graph(), agent)
    }
}

/// An agent that another leads out of a corridor, by backing out ahead of it.
#[derive(Clone, Copy)]
pub struct Follower {
    pub agent: Slot,
    /// How many steps ahead one would corner the other.
    corner: usize,
}

impl Follower {
    /// Whether groups must leave the two alone. One may find a better way, unless it can't see the trouble or has
    /// had its chance.
    pub fn needs_lock(self, board: &Board, leader: Slot) -> bool {
        self.corner as Tick >= board.window()
            || [leader, self.agent].into_iter().any(|it| board.agent(it).priority.is_stalled())
    }
}

/// If an agent on `from` has to back out rather than go to `best`, the agent that is to follow it.
#[inline]
pub fn follower(crowd: &impl Crowd, agent: Slot, from: Vertex, best: Vertex) -> Option<Follower> {
    // A quick test spares most walks: agents that only pass through can't corner each other unless they meet head on.
    let stays = |agent| crowd.board().agent(agent).target.purpose != Purpose::Visit;
    let opposes =
        |other| crowd.is_open(other) && (stays(other) || crowd.guide(other).best_move(best) == from);
    if best == from || !(stays(agent) || crowd.holder(best).is_some_and(opposes)) {
        return None;
    }
    let guide = crowd.guide(agent);
    if matches!(onward(crowd, &guide, from, best), Onward::Junction) {
        return None;
    }
    // Two agents share a corridor only if they have one shape.
    let peer_on = |vertex| {
        let other = crowd.holder(vertex).filter(|&other| other != agent && crowd.origin(other) == vertex)?;
        let board = crowd.board();
        (board.mover(other).reach + guide.mover.reach == 0 && !board.are_rivals(agent, other))
            .then_some(other)
    };
    let ahead = peer_on(best)
        .filter(|&ahead| crowd.is_open(ahead) && !is_contested(crowd.board(), (ahead, best), (agent, best)));
    let mut follower = ahead
        .and_then(|ahead| Some(Follower { agent: ahead, corner: corner(crowd, agent, ahead, from, best)? }));
    // At the mouth of a corridor, a neighbour that must go deeper has to go in first.
    guide.edges.entries(from, |vertex| {
        if follower.is_none() && vertex != best {
            follower = peer_on(vertex).and_then(|behind| {
                Some(Follower { agent: behind, corner: corner(crowd, behind, agent, from, best)? })
            });
        }
    });
    follower.filter(|_| has_junction_behind(crowd, &guide, best, from))
}

/// Where a walk from `behind` through `vertex` can go on to.
#[inline]
pub(super) fn onward(crowd: &impl Crowd, guide: &Guide<'_>, behind: Vertex, vertex: Vertex) -> Onward {
    // A vertex is no use for stepping aside if a pinned agent has it, or it is a niche where one has arrived.
    let is_taken_for_good = |vertex| {
        let (board, is_niche) = (crowd.board(), guide.edges.exit_count(vertex) == 1);
        let keeps_it = |holder| {
            board.agent(holder).is_pinned() || is_niche && board.agent(holder).target.contains(vertex)
        };
        (is_niche || board.census.has_pinned()) && crowd.holder(vertex).is_some_and(keeps_it)
    };
    guide.edges.onward(vertex, |next| next != behind && !is_taken_for_good(next))
}

/// After how many steps `pusher`, at `back`, would drive the agent at `front` to where that one has to get past it
/// again, or can't go on.
fn corner(
    crowd: &impl Crowd,
    pusher: Slot,
    pushed: Slot,
    mut back: Vertex,
    mut front: Vertex,
) -> Option<usize> {
    let (pushing, pushed) = (crowd.guide(pusher), crowd.guide(pushed));

    for steps in 0..LONGEST_CORRIDOR {
        if !pushing.wants(back, front) {
            let has_arrived = pushing.visit == Vertex::MAX && pushing.target.contains(back);
            return (has_arrived && pushed.wants(front, back)).then_some(steps);
        }
        match onward(crowd, &pushing, back, front) {
            Onward::Junction => return None,
            Onward::DeadEnd => return pushed.wants(front, back).then_some(steps),
            Onward::Corridor(next)
                if pushed.is_one_way(front, next)
                    && pushing.wants(front, next)
                    && pushed.reduced_cost(front, next).is_none() =>
            {
                return Some(steps);
            }
            Onward::Corridor(next) => (back, front) = (front, next),
        }
    }
    None
}

fn has_junction_behind(crowd: &impl Crowd, guide: &Guide<'_>, mut front: Vertex, mut back: Vertex) -> bool {
    for _ in 0..LONGEST_CORRIDOR {
        match onward(crowd, guide, front, back) {
            Onward::Junction => return true,
            Onward::DeadEnd => return false,
            Onward::Corridor(next) => (front, back) = (back, next),
        }
    }
    false
}
