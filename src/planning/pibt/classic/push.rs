//! A chain of pushes within one tick.

use smallvec::SmallVec;

use super::timestep::{Attempt, Timestep};
use crate::planning::motion::{Slot, Step, Vertex};
use crate::planning::pibt::candidates::{Candidates, Pusher, make_way};
use crate::planning::pibt::corridor::{self, Crowd, Follower};
use crate::planning::pibt::single_file::SingleFile;
use crate::planning::prefetch::BATCH;
use crate::planning::target::Purpose;
use crate::planning::tuning::{COLUMN_STEPS, WAIT};

enum Try {
    Moved,
    Stayed,
    Pushes(Slot, Vertex),
}

impl Timestep<'_> {
    /// Lets the agents that are open choose their steps, in this order.
    pub fn choose_all(&mut self, agents: &[Slot]) {
        for batch in agents.chunks(BATCH) {
            let open = batch.iter().copied().filter(|&agent| self.scratch.open[agent as usize]);
            self.board.prefetch_turns(self.graph, open, self.tick);
            for &agent in batch {
                if self.scratch.open[agent as usize] {
                    self.push(agent, None);
                }
            }
        }
    }

    /// Moves an agent if it can, and a chain of others ahead of it.
    pub fn push(&mut self, first: Slot, pusher: Option<Pusher>) {
        let (mut root, mut attempt) = (pusher.map(|it| it.root), self.enter(first, pusher));
        loop {
            match self.try_next(&mut attempt) {
                Try::Pushes(ahead, to) => {
                    let root = *root.get_or_insert((attempt.agent, attempt.from, to));
                    let pushed = self
                        .enter(ahead, Some(Pusher { root, agent: attempt.agent, from: attempt.from, to }));
                    self.scratch.stack.push(std::mem::replace(&mut attempt, pushed));
                }
                Try::Stayed => match self.scratch.stack.pop() {
                    Some(behind) => attempt = behind,
                    None => return,
                },
                // The head of the chain found a free vertex, so everyone behind it moves too.
                Try::Moved => {
                    self.finish(&attempt);
                    while let Some(behind) = self.scratch.stack.pop() {
                        self.finish(&behind);
                    }
                    return;
                }
            }
        }
    }

    #[inline]
    fn enter(&mut self, agent: Slot, pusher: Option<Pusher>) -> Attempt {
        self.close(agent);
        let from = self.origin(agent);
        let (mut candidates, content) = self.candidates(agent, from);
        let yields = !content
            && self.board.agent(agent).priority.docks
            && self.waits_for_turn(agent, from, &mut candidates);
        if let Some(pusher) = pusher {
            make_way(self.board, agent, from, pusher, &self.guide(pusher.agent), &mut candidates);
        }
        let best = candidates.first().filter(|_| !content && !yields);
        let follower = best.and_then(|best| corridor::follower(self, agent, from, best.to));
        if follower.is_some() {
            candidates.reverse();
        }
        let pushes = pusher.is_some() || !content || self.board.is_barred(from, self.tick);
        let root = pusher.map_or(agent, |it| it.root.0);
        Attempt { agent, root, from, candidates, next: 0, pushes, follower }
    }

    /// Has an agent give way before a dead end that another is visiting. Returns whether it does.
    #[cold]
    fn waits_for_turn(&mut self, agent: Slot, from: Vertex, candidates: &mut Candidates) -> bool {
        if self.board.is_barred(from, self.tick) {
            return false;
        }
        let Some(yielding) = SingleFile::new(self, self.tick - 1).yielding(agent, from) else { return false };
        yielding.apply(self.guide(agent).edges, from, candidates);
        self.lock(agent);
        self.board.agent_mut(agent).priority.yields_until = self.tick + 2;
        true
    }

    /// Takes the agent's next possible candidate, in the hope that whoever stands there will move.
    #[inline]
    fn try_next(&mut self, attempt: &mut Attempt) -> Try {
        let (agent, from) = (attempt.agent, attempt.from);
        while let Some(to) = attempt.candidates.get(attempt.next).map(|it| it.to).filter(|&to| to != from) {
            attempt.next += 1;
            let ahead = self.board.classic.table.holder(to, self.tick).filter(|&ahead| ahead != agent);
            if ahead
                .is_none_or(|ahead| attempt.pushes && self.is_open(ahead) && self.may_push(attempt, ahead))
                && !self.is_kept_clear(agent, from, to)
            {
                self.take(agent, Step::new(from, to));
                return ahead.map_or(Try::Moved, |ahead| Try::Pushes(ahead, to));
            }
        }
        self.take(agent, Step::rest(from));
        Try::Stayed
    }

    #[inline]
    fn may_push(&self, attempt: &Attempt, ahead: Slot) -> bool {
        !self.board.are_rivals(attempt.agent, ahead) && !self.board.are_rivals(attempt.root, ahead)
    }

    /// Whether a step comes onto a vertex that a joint plan is waiting for, from one that it isn't.
    #[inline]
    fn is_kept_clear(&self, agent: Slot, from: Vertex, to: Vertex) -> bool {
        let for_another =
            |vertex| self.scratch.kept_clear.get(&vertex).is_some_and(|&keeper| keeper != agent);
        !self.scratch.kept_clear.is_empty() && for_another(to) && !for_another(from)
    }

    #[inline]
    fn finish(&mut self, attempt: &Attempt) {
        if let Some(follower) = attempt.follower {
            self.lead_out(attempt, follower);
        }
        self.note_passing(attempt);
        if attempt.root == attempt.agent
            && self.board.agent(attempt.agent).target.in_goal_region(attempt.from)
        {
            self.wake_gathered_neighbours(attempt.agent, attempt.from);
        }
    }

    /// Lets an agent that gets on in a door or a corridor go before those who queue at its far end. By seniority alone, each of
    /// those would turn the whole column round.
    #[inline]
    fn note_passing(&mut self, &Attempt { agent, from, ref candidates, next, .. }: &Attempt) {
        let (state, taken) = (self.board.agent(agent), candidates[next - 1]);
        if state.target.purpose != Purpose::Home && taken.to != from && taken.reduced_cost() < WAIT {
            let edges = self.graph.edges(self.graph.layer_of(state.mover));
            // A door counts for errands alone. A crowd that thins out does better without.
            if edges.exit_count(taken.to) <= 2
                && (state.target.purpose == Purpose::Visit || edges.exit_count(from) <= 2)
            {
                self.board.agent_mut(agent).priority.passing_until = self.tick + COLUMN_STEPS;
            }
        }
    }

    /// Brings the follower onto the vertex that an agent has backed out of.
    fn lead_out(&mut self, &Attempt { agent, from: vacated, next, .. }: &Attempt, led: Follower) {
        let follower = led.agent;
        let step = Step::new(self.origin(follower), vacated);
        let can_follow = self.guide(follower).reduced_cost(step.from(), vacated).is_some()
            && !self.board.classic.has_rivals(follower, step, self.tick)
            && !self.board.is_barred(vacated, self.tick);
        if next == 1 && self.is_open(follower) && can_follow {
            self.close(follower);
            self.take(follower, step);
        }
        if led.needs_lock(self.board, agent) {
            self.lock(agent);
            self.lock(follower);
        }
    }

    /// Lets the sleepers round a vertex that was left close ranks.
    fn wake_gathered_neighbours(&mut self, agent: Slot, vertex: Vertex) {
        let (table, mut neighbours) = (&self.board.classic.table, SmallVec::<[Slot; 8]>::new());
        self.guide(agent).edges.entries(vertex, |other| neighbours.extend(table.holder(other, self.tick)));
        for neighbour in neighbours {
            if self.board.agent(neighbour).asleep && self.board.agent(neighbour).target.region.is_some() {
                self.wake(neighbour);
            }
        }
    }
}
