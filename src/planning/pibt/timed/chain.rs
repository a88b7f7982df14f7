//! One agent's move, and the pushes that clear its way.
//!
//! A push has three answers: the other agent has moved, it can't, or it is worth asking again later.

use super::attempt::{Attempt, Stage, add_turns, avoid_diagonals, blur};
use super::view::{Mark, View};
use crate::planning::board::Commitment;
use crate::planning::guide::Guide;
use crate::planning::joint_plan::Line;
use crate::planning::mix::mix;
use crate::planning::motion::{Action, Slot, Tick, Vertex};
use crate::planning::pibt::candidates::{self, Candidate, Pusher, Situation, make_way};
use crate::planning::pibt::corridor::{self, Crowd};
use crate::planning::pibt::single_file::SingleFile;
use crate::planning::reservation_table::Hindrance;
use crate::planning::tuning::{DODGE_STEPS, MAX_PUSHES, PUSHED_TURN_FACTOR};

pub enum Choice {
    Moves,
    Content,
    /// The agent can't move. Something in its way changes at this tick.
    Waits {
        until: Tick,
    },
}

enum Try {
    Moved,
    Pushes(Slot),
    /// The whole chain has moved, round a ring.
    Rotated,
    Failed,
    Later(Tick),
}

/// What a chain leaves for its turn to take in.
#[derive(Default)]
pub struct Notes {
    /// An agent for each move that was appended.
    pub moved: Vec<Slot>,
    /// The agents whose moves groups must leave alone.
    pub locked: Vec<Slot>,
    pub yielding: Vec<Slot>,
    pub content: Vec<Slot>,
    /// The agents that have run off their fields.
    pub lost: Vec<Slot>,
}

pub struct Chain<'a> {
    pub view: View<'a>,
    /// The agents behind the one that is being asked, the root first.
    pub stack: &'a mut Vec<Attempt>,
    pub notes: &'a mut Notes,
    pub seed: u64,
    /// A move may go ahead of those that are planned to begin before this tick. Only a repair finds any.
    pub settled: Tick,
    /// The next tick at which something that was in the chain's way changes.
    pub next_change: Tick,
}

impl Chain<'_> {
    pub fn run(mut self) -> Choice {
        let (root, mark) = (self.view.root, self.view.marks.agents[self.view.root as usize]);
        let attempt = self.enter(root, None);
        let pushes = attempt.pushes;
        let result = self.resolve(attempt);
        self.notes.moved.iter().for_each(|&agent| self.view.marks.agents[agent as usize] = Mark::Unasked);
        self.view.marks.agents[root as usize] = mark;
        match result {
            Try::Moved | Try::Rotated => Choice::Moves,
            _ if !pushes => Choice::Content,
            Try::Later(until) => Choice::Waits { until },
            _ => Choice::Waits { until: self.next_change },
        }
    }

    /// Backtracks through the pushes until the first agent has moved, or has no candidate left.
    fn resolve(&mut self, mut attempt: Attempt) -> Try {
        let mut pushes_left = MAX_PUSHES;
        loop {
            let result = match self.try_next(&mut attempt) {
                Try::Pushes(_) if pushes_left == 0 => Try::Failed,
                Try::Pushes(ahead) => {
                    let cells = self.view.board.mover(ahead).profile.footprint.len();
                    pushes_left = pushes_left.saturating_sub(cells as u32);
                    let pushed = self.enter(ahead, attempt.pusher(self.stack.first().unwrap_or(&attempt)));
                    self.stack.push(std::mem::replace(&mut attempt, pushed));
                    continue;
                }
                Try::Moved if self.view.is_still_in_the_way(attempt.agent) => {
                    let (moves_left, left) = (attempt.moves_left - 1, attempt.last.to);
                    let pusher = self.pushers().next_back();
                    attempt = self.enter(attempt.agent, pusher);
                    attempt.moves_left = moves_left;
                    attempt.candidates.retain(|(candidate, _)| moves_left > 0 && candidate.to != left);
                    continue;
                }
                result => result,
            };
            self.leave(&mut attempt, &result);
            while let Some(mut behind) = self.stack.pop_if(|_| matches!(result, Try::Rotated)) {
                self.leave(&mut behind, &result);
            }
            let Some(behind) = self.stack.pop() else { return result };
            attempt = behind;
            match result {
                Try::Failed => self.abandon(&mut attempt),
                Try::Later(tick) => self.put_off(&mut attempt, tick),
                _ => {}
            }
        }
    }

    /// The agents behind the one that is being asked, the root first.
    fn pushers(&self) -> impl DoubleEndedIterator<Item = Pusher> {
        self.stack.iter().filter_map(|attempt| attempt.pusher(&self.stack[0]))
    }

    fn enter(&mut self, agent: Slot, pusher: Option<Pusher>) -> Attempt {
        self.view.marks.agents[agent as usize] = Mark::InChain;
        let (view, board) = (&self.view, self.view.board);
        let (guide, last) = (Guide::new(board, view.graph, agent), board.timed.table.last(agent));
        let (grid_index, from, free) = (board.rules.grid_index, last.to, last.end.max(view.tick));
        let is_visit = |action: &Action| action.to == guide.visit && action.end > board.now;
        let notice = DODGE_STEPS * Tick::from(board.agent(agent).pace);
        let must_leave = board.traveller(view.graph, agent).strike(from, free) <= free + notice;
        let situation = Situation {
            from,
            heading: guide.mover.has_diagonals.then(|| grid_index.heading(last.from, from)),
            visited: guide.visit != Vertex::MAX && board.timed.table.plan(agent).iter().any(is_visit),
            must_leave,
            random: mix(self.seed, agent.into()),
        };
        let (mut ranked, content) = candidates::rank(&guide, grid_index, situation);
        if guide.mover.turns() {
            let rested = free.saturating_sub(last.end.max(board.traveller(view.graph, agent).turns_from));
            let weight = if pusher.is_some() { PUSHED_TURN_FACTOR } else { 1 };
            add_turns(&guide, &last, rested, weight, content, &mut ranked);
        }
        let is_followed = || pusher.is_some() || view.holder(last.from).is_some_and(|it| it != agent);
        if guide.mover.has_diagonals && !guide.mover.is_unit && is_followed() {
            avoid_diagonals(board, &guide, from, &mut ranked);
        }
        let yielding =
            if content || must_leave { None } else { SingleFile::new(view, view.tick).yielding(agent, from) };
        if let Some(yielding) = yielding {
            yielding.apply(guide.edges, from, &mut ranked);
            self.notes.locked.push(agent);
            self.notes.yielding.push(agent);
        }
        if let Some(pusher) = pusher {
            make_way(board, agent, from, pusher, &view.guide(pusher.agent), &mut ranked);
            if guide.mover.reach > 0 {
                let stalls = [agent, pusher.agent].map(|it| board.agent(it).priority.stalled_for);
                blur(stalls[0].max(stalls[1]), self.seed, &mut ranked);
            }
        }
        if content {
            self.notes.content.push(agent);
        } else if !guide.covers(from) {
            self.notes.lost.push(agent);
        }
        let follower = ranked
            .first()
            .filter(|_| !content && yielding.is_none())
            .and_then(|best| corridor::follower(view, agent, from, best.to));
        let pushes = pusher.is_some() || !content || must_leave;
        Attempt { pushes, ..Attempt::new(board, agent, last, free, ranked, follower) }
    }

    /// Makes the agent's best possible move, or names an agent that has to make way for it first.
    fn try_next(&mut self, attempt: &mut Attempt) -> Try {
        let board = self.view.board;
        let traveller = board.traveller(self.view.graph, attempt.agent);
        while let Some(&(Candidate { to, .. }, stage)) = attempt.candidates.last() {
            if let Stage::Later(tick) = stage {
                return Try::Later(tick);
            }
            let own = traveller.action(&attempt.last, to, attempt.free);
            if attempt.pushing.is_none() && self.obstructs(attempt.agent, &own) {
                attempt.candidates.pop();
                continue;
            }
            // An idle agent books no vertex in advance, which one with a goal may need by then.
            let may_book = !(self.stack.is_empty() && self.view.is_for_idler())
                || attempt.pushing.is_some()
                || attempt.follower.is_some();
            match traveller.earliest(own, self.limit(attempt.agent, &own)).map(|opening| opening.action) {
                Ok(action) if attempt.charge(board, || action.end - own.end) => {}
                Ok(action) if action.begin > self.view.tick && !may_book => {
                    self.put_off(attempt, action.begin)
                }
                Ok(action) => {
                    traveller.append(action);
                    self.notes.moved.push(attempt.agent);
                    self.release(attempt);
                    self.lead_out(attempt, to);
                    return Try::Moved;
                }
                Err(Hindrance::Agent(ahead)) if attempt.pushes => {
                    if let Some(result) = self.meet(attempt, own, ahead) {
                        return result;
                    }
                }
                Err(Hindrance::Agent(_)) => self.abandon(attempt),
                Err(Hindrance::Obstacle(until)) => {
                    self.next_change = self.next_change.min(until);
                    self.abandon(attempt);
                }
            }
        }
        Try::Failed
    }

    /// The tick before which planned moves have to let this one go first. Those of a joint plan or a rival never do.
    fn limit(&self, agent: Slot, action: &Action) -> Tick {
        let (board, mut is_booked) = (self.view.board, false);
        if self.view.tick < self.settled {
            let mut note = |other| {
                is_booked |= board.timed.turns[other].commitment == Commitment::JointPlan
                    || board.are_rivals(self.view.root, other);
            };
            self.view.new_cells(agent, action, |vertex| board.passers(vertex, &mut note));
        }
        if is_booked { 0 } else { self.settled }
    }

    /// Deals with an agent whose plan ends in the way of a move. `None` if the attempt has to look further.
    fn meet(&mut self, attempt: &mut Attempt, own: Action, ahead: Slot) -> Option<Try> {
        let (board, agent) = (self.view.board, attempt.agent);
        match (self.view.marks.agents[ahead as usize], self.view.busy_until(ahead)) {
            (Mark::InChain, _) if self.rotate(attempt, own.to, ahead) => return Some(Try::Rotated),
            (Mark::InChain | Mark::Asked, _) => self.abandon(attempt),
            (Mark::Unasked, Some(until)) => {
                self.next_change = self.next_change.min(until);
                // One that is about to land may well move on, and then this move is worth the wait.
                if board.timed.table.last(ahead).end == until {
                    self.put_off(attempt, until)
                } else {
                    self.abandon(attempt)
                }
            }
            (Mark::Unasked, None) if self.view.spares(ahead) || board.are_rivals(agent, ahead) => {
                self.abandon(attempt)
            }
            (Mark::Unasked, None) => {
                let usual = own.begin + Tick::from(board.agent(agent).pace);
                if !attempt.charge(board, || self.view.landing(agent, &own, ahead).saturating_sub(usual)) {
                    attempt.pushing.get_or_insert((own, self.notes.moved.len()));
                    self.view.set_wanted(agent, &own, true);
                    return Some(Try::Pushes(ahead));
                }
            }
        }
        None
    }

    /// Has the whole chain move round a ring, if its last agent wants the place of its first.
    fn rotate(&mut self, head: &Attempt, to: Vertex, ahead: Slot) -> bool {
        if self.stack.len() < 2 || ahead != self.view.root || !self.notes.moved.is_empty() {
            return false;
        }
        let behind = self.pushers().map(|it| (it.agent, it.from, it.to));
        let ring: Vec<Line> = behind.chain([(head.agent, head.last.to, to)]).collect();
        let rotates = self.view.board.append_ring(self.view.graph, &ring, self.view.tick);
        if rotates {
            self.notes.moved.extend(ring.iter().map(|line| line.0));
        }
        rotates
    }

    /// Brings the follower onto the vertex that an agent has backed out of, by going to `to`.
    fn lead_out(&mut self, attempt: &Attempt, to: Vertex) {
        let Some((led, way_out)) = attempt.follower else { return };
        let follower = led.agent;
        let (board, vacated) = (self.view.board, attempt.last.to);
        let (traveller, last) =
            (board.traveller(self.view.graph, follower), board.timed.table.last(follower));
        if to == way_out
            && self.view.is_open(follower)
            && self.view.guide(follower).reduced_cost(last.to, vacated).is_some()
        {
            let own = traveller.action(&last, vacated, last.end.max(self.view.tick));
            if !self.obstructs(follower, &own)
                && let Ok(opening) = traveller.earliest(own, self.limit(follower, &own))
            {
                traveller.append(opening.action);
                self.notes.moved.push(follower);
                self.view.marks.agents[follower as usize] = Mark::Asked;
            }
        }
        if led.needs_lock(board, attempt.agent) {
            self.notes.locked.extend([attempt.agent, follower]);
        }
    }

    /// Whether a move would take a vertex that the chain is pushing for, or cross one of its diagonals.
    fn obstructs(&self, agent: Slot, action: &Action) -> bool {
        let (board, wanted) = (self.view.board, &self.view.marks.wanted);
        if wanted.is_empty() {
            return false;
        }
        let mut found = board.rules.crossing(board.mover(agent), action).is_some_and(|[one, other]| {
            let crosses = |it: Pusher| [it.from, it.to] == [one, other] || [it.to, it.from] == [one, other];
            (wanted.contains(&one) || wanted.contains(&other)) && self.pushers().any(crosses)
        });
        self.view.new_cells(agent, action, |vertex| found |= wanted.contains(&vertex));
        found
    }

    /// Gives up the claim on the vertices that an agent was pushing for. Returns the chain's moves before that.
    fn release(&mut self, attempt: &mut Attempt) -> Option<usize> {
        let (action, moves) = attempt.pushing.take()?;
        self.view.set_wanted(attempt.agent, &action, false);
        Some(moves)
    }

    /// Takes back the moves that were made for an agent's present candidate.
    fn undo(&mut self, attempt: &mut Attempt) {
        let Some(moves) = self.release(attempt) else { return };
        for agent in self.notes.moved.drain(moves..).rev() {
            self.view.board.traveller(self.view.graph, agent).pop();
            self.view.marks.agents[agent as usize] = Mark::Unasked;
        }
    }

    fn abandon(&mut self, attempt: &mut Attempt) {
        self.undo(attempt);
        attempt.candidates.pop();
    }

    /// Has an agent wait for its present candidate until `tick`, unless another is worth more than that wait.
    fn put_off(&mut self, attempt: &mut Attempt, tick: Tick) {
        self.undo(attempt);
        attempt.requeue(self.view.board, tick.saturating_sub(attempt.free), Stage::Later(tick));
    }

    /// Takes an agent off the chain.
    fn leave(&mut self, attempt: &mut Attempt, result: &Try) {
        if matches!(result, Try::Moved | Try::Rotated) {
            self.release(attempt);
        } else {
            self.undo(attempt);
            self.view.marks.failed.push(attempt.agent);
        }
        self.view.marks.agents[attempt.agent as usize] = Mark::Asked;
    }
}
