//! One tick of PIBT: who may still choose, and what each would like.

use hashbrown::HashMap;

use crate::planning::board::Board;
use crate::planning::graph::NavGraph;
use crate::planning::mix::mix;
use crate::planning::motion::{Slot, Step, Tick, Vertex};
use crate::planning::pibt::candidates::{self, Candidates, Situation};
use crate::planning::pibt::corridor::{Crowd, Follower};

/// One agent of a chain of pushes.
pub struct Attempt {
    pub agent: Slot,
    /// The first of the chain, for whose sake it moves.
    pub root: Slot,
    pub from: Vertex,
    pub candidates: Candidates,
    pub next: usize,

    /// Content agents take a free step at most.
    pub pushes: bool,
    /// The agent to lead out of a corridor, by backing out ahead of it.
    pub follower: Option<Follower>,
}

#[derive(Default)]
pub struct TimestepScratch {
    /// Whether each agent stands still only for want of a choice.
    pub open: Vec<bool>,
    /// The vertices that members of joint plans are waiting for, which others must not enter.
    pub kept_clear: HashMap<Vertex, Slot>,
    pub stack: Vec<Attempt>,
    /// The agents that were asleep, and now have plans that end at this tick.
    pub woken: Vec<Slot>,
    pub lost: Vec<Slot>,
}

pub struct Timestep<'a> {
    pub board: &'a mut Board,
    pub graph: &'a NavGraph,
    pub scratch: &'a mut TimestepScratch,
    /// The tick at which the steps being chosen end.
    pub tick: Tick,
    seed: u64,
}

impl Crowd for Timestep<'_> {
    fn board(&self) -> &Board {
        self.board
    }

    fn graph(&self) -> &NavGraph {
        self.graph
    }

    #[inline]
    fn holder(&self, vertex: Vertex) -> Option<Slot> {
        self.board.classic.table.holder(vertex, self.tick - 1)
    }

    #[inline]
    fn origin(&self, agent: Slot) -> Vertex {
        self.board.classic.vertex(agent, self.tick - 1)
    }

    #[inline]
    fn is_open(&self, agent: Slot) -> bool {
        self.scratch.open[agent as usize] || self.board.agent(agent).asleep && self.is_mobile(agent)
    }
}

impl<'a> Timestep<'a> {
    pub fn new(
        board: &'a mut Board,
        graph: &'a NavGraph,
        scratch: &'a mut TimestepScratch,
        seed: u64,
        tick: Tick,
    ) -> Self {
        scratch.open.resize(board.agents.len(), false);
        scratch.kept_clear.clear();
        Self { board, graph, scratch, tick, seed: mix(seed, tick) }
    }

    #[inline]
    pub fn is_mobile(&self, agent: Slot) -> bool {
        self.board.released_at(agent) < self.tick
    }

    #[inline]
    pub fn take(&self, agent: Slot, step: Step) {
        self.board.classic.table.replace(agent, self.tick, step);
    }

    /// Keeps groups from undoing what an agent does in this tick.
    pub fn lock(&mut self, agent: Slot) {
        let locked_until = &mut self.board.agent_mut(agent).locked_until;
        *locked_until = self.tick.max(*locked_until);
    }

    /// Marks an agent as having had its choice.
    #[inline]
    pub fn close(&mut self, agent: Slot) {
        self.scratch.open[agent as usize] = false;
        if self.board.agent(agent).asleep {
            self.wake(agent);
        }
    }

    pub fn wake(&mut self, agent: Slot) {
        self.drop_plan(agent, self.tick + 1);
        let woken = self.board.agent_mut(agent);
        (woken.asleep, woken.priority.waiting_since) = (false, self.tick);
        self.scratch.woken.push(agent);
    }

    pub fn drop_plan(&self, agent: Slot, from: Tick) {
        (from..=self.board.horizon).for_each(|tick| self.board.classic.table.erase(agent, tick));
    }

    /// Has an agent stand still until it chooses, which it may unless it is `frozen`.
    #[inline]
    pub fn stand(&mut self, agent: Slot, frozen: bool) {
        self.take(agent, Step::rest(self.origin(agent)));
        self.scratch.open[agent as usize] = !frozen && self.is_mobile(agent);
    }

    /// An agent's choices, best first, and whether it is content where it is.
    #[inline]
    pub fn candidates(&mut self, agent: Slot, from: Vertex) -> (Candidates, bool) {
        let (board, tick, guide) = (&*self.board, self.tick, self.guide(agent));
        let grid_index = board.rules.grid_index;
        let is_visit = |tick| board.classic.vertex(agent, tick) == guide.visit;
        // Reading the plan is slow, and an agent that is far from the place can't have been there since.
        let is_near = || {
            let (dx, dy) = grid_index.heading(from, guide.visit);
            Tick::from(dx.unsigned_abs().max(dy.unsigned_abs())) < tick - board.now
        };
        let situation = Situation {
            from,
            heading: None,
            visited: guide.visit != Vertex::MAX
                && (!grid_index.is_grid || is_near())
                && (board.now + 1..tick).any(is_visit),
            must_leave: board.is_barred(from, tick),
            random: mix(self.seed, agent.into()),
        };
        let (mut candidates, content) = candidates::rank(&guide, grid_index, situation);
        if !board.timetable.is_empty() {
            candidates.retain(|candidate| candidate.to == from || !board.is_barred(candidate.to, tick));
        }
        if content {
            self.board.agent_mut(agent).priority.waiting_since = tick;
        } else if !guide.covers(from) {
            self.scratch.lost.push(agent);
        }
        (candidates, content)
    }
}
