//! Priority inheritance with backtracking (PIBT; Okumura, Machida, Défago and Tamura 2022).

use super::turn::{Turn, Wish, Wishes};
use crate::planning::motion::{Site, Slot, Step};
use crate::planning::target::Purpose;
use crate::planning::tuning::{HINDRANCE, WAIT};

/// Who wants an agent out of the way, and with what step.
#[derive(Clone, Copy)]
pub struct Pusher {
    pub agent: Slot,
    pub step: Step,
}

/// One agent of a chain of pushes.
pub struct Frame {
    agent: Slot,
    from: Site,
    wishes: Wishes,
    next: usize,
    pusher: Option<Pusher>,
    /// Content agents take a free step at most.
    pushes: bool,
    /// The agent to lead out of a corridor, by backing out ahead of it.
    follower: Option<Slot>,
    /// The best move that is held up by an agent that can't be pushed within the tick.
    held_up: Option<Step>,
}

enum Try {
    Moved,
    Stayed,
    Pushes(Slot, Step),
}

impl Turn<'_> {
    /// Lets an open agent choose its step.
    #[inline]
    pub fn choose(&mut self, agent: Slot) {
        self.inherit(agent, None, 0);
    }

    /// Moves an agent, and a chain of nimble ones ahead of it. `nesting` counts the requests to yield under way.
    pub fn inherit(&mut self, root: Slot, pusher: Option<Pusher>, nesting: u32) {
        let floor = self.scratch.stack.len();
        let mut frame = self.enter(root, pusher);
        loop {
            let moved = match self.try_next(&mut frame, nesting) {
                Try::Pushes(ahead, step) => {
                    let pusher = Some(Pusher { agent: frame.agent, step });
                    let pushed = self.enter(ahead, pusher);
                    self.scratch.stack.push(std::mem::replace(&mut frame, pushed));
                    continue;
                }
                Try::Moved => true,
                Try::Stayed => false,
            };
            if moved {
                return self.finish_chain(&frame, floor);
            }
            match (self.scratch.stack.len() > floor).then(|| self.scratch.stack.pop()).flatten() {
                Some(behind) => frame = behind,
                None => return,
            }
        }
    }

    #[inline]
    fn enter(&mut self, agent: Slot, pusher: Option<Pusher>) -> Frame {
        self.close(agent);
        let from = self.origin(agent);
        let (mut wishes, content) = self.wishes(agent, from);
        if let Some(pusher) = pusher {
            self.make_way(agent, from, pusher, &mut wishes);
        }
        let follower = if content || !self.may_be_cornered(agent, from, &wishes) {
            None
        } else {
            self.back_out(agent, from, &mut wishes)
        };
        let pushes = pusher.is_some()
            || !content
            || !self.board.timetable.is_empty() && wishes.last().is_some_and(|wish| wish.to == from);
        Frame { agent, from, wishes, next: 0, pusher, pushes, follower, held_up: None }
    }

    /// A quick test that spares most walks down corridors: agents that are only passing through can't corner
    /// each other unless they meet head on.
    #[inline]
    fn may_be_cornered(&self, agent: Slot, from: Site, wishes: &Wishes) -> bool {
        let stays = |agent| self.board.agent(agent).target.purpose != Purpose::Visit;
        let opposes = |best: Site, other| stays(other) || self.guide(other).best_move(best) == from;
        stays(agent)
            || wishes.first().is_some_and(|&Wish { to, .. }| {
                self.board
                    .table
                    .holder(to, self.tick)
                    .is_some_and(|other| self.is_open(other) && opposes(to, other))
            })
    }

    /// Adapts the wishes of an agent that is in `pusher`'s way.
    fn make_way(&self, agent: Slot, from: Site, pusher: Pusher, wishes: &mut Wishes) {
        let wanted = pusher.step.to();
        wishes.retain(|wish| wish.to != from && wish.to != pusher.step.from());
        if self.is_contested(wanted, agent, pusher.agent) {
            wishes.retain(|wish| self.board.agent(agent).target.rests_at(wish.to));
        }
        let (frame, mover) = (self.board.rules.frame, self.board.mover(agent));
        let behind = self.guide(pusher.agent);
        // Going on ahead of the pusher only puts the meeting off, unless that is the agent's way too.
        behind.moves(wanted, |onward, regret| {
            for wish in wishes.iter_mut().filter(|_| regret < WAIT) {
                if mover.holds(frame, mover.rest(wish.to), onward) {
                    wish.worsen(if wish.regret() < WAIT { 1 } else { HINDRANCE * mover.ticks() });
                }
            }
        });
        if !self.board.rules.simple {
            for wish in wishes.iter_mut() {
                let after =
                    if mover.nimble { mover.begin(frame, from, wish.to) } else { mover.rest(wish.to) };
                if self.board.rules.clash((mover, after), (behind.mover, pusher.step)) {
                    wish.worsen(u32::from(u8::MAX) * mover.ticks());
                }
            }
        }
        wishes.sort_by_key(|wish| wish.key);
    }

    /// Takes the agent's next possible wish, in the hope that whoever stands there will move.
    #[inline]
    fn try_next(&mut self, frame: &mut Frame, nesting: u32) -> Try {
        let (agent, from) = (frame.agent, frame.from);
        while let Some(wish) = frame.wishes.get(frame.next).filter(|wish| wish.to != from) {
            frame.next += 1;
            let step = self.begin(agent, from, wish.to);
            let ahead = self.board.table.holder(wish.to, self.tick).filter(|&ahead| ahead != agent);
            let open_ahead = ahead.filter(|&ahead| frame.pushes && self.is_open(ahead));
            if !self.board.rules.simple {
                if self.is_kept_clear(agent, step) {
                    continue;
                }
                let nimble = |other| self.board.mover(other).nimble;
                let pushable =
                    open_ahead.filter(|&ahead| nimble(ahead) && !step.sweeps() && !self.board.rules.wide);
                let (mut others, mut only_nimble) = (false, !step.sweeps() && !self.board.rules.wide);
                self.board.rivals(agent, step, self.tick, |rival| {
                    others |= Some(rival) != pushable;
                    only_nimble &= nimble(rival);
                });
                if others {
                    frame.held_up = frame.held_up.or((frame.pushes && !only_nimble).then_some(step));
                    continue;
                }
            } else if ahead != open_ahead || self.is_kept_clear(agent, step) {
                continue;
            }
            self.take(agent, step);
            return ahead.map_or(Try::Moved, |ahead| Try::Pushes(ahead, step));
        }
        self.take(agent, self.board.mover(agent).rest(from));
        // Inside a chain the steps behind this agent are only hopes, so nobody else may be moved for it yet.
        let settled =
            frame.pusher.is_none_or(|pusher| self.board.table.step(pusher.agent, self.tick) != pusher.step);
        match frame.held_up {
            Some(step) if settled && self.ask_for_way(agent, step, nesting) => Try::Moved,
            _ => Try::Stayed,
        }
    }

    /// The head of the chain found a free site, so everyone behind it moves too.
    fn finish_chain(&mut self, head: &Frame, floor: usize) {
        self.finish(head);
        while self.scratch.stack.len() > floor {
            if let Some(frame) = self.scratch.stack.pop() {
                self.finish(&frame);
            }
        }
    }

    #[inline]
    fn finish(&mut self, frame: &Frame) {
        if let Some(follower) = frame.follower {
            self.lead_out(frame.agent, frame.from, follower, frame.next == 1);
        }
        if frame.pusher.is_none() && self.board.agent(frame.agent).target.has_room_at(frame.from) {
            self.wake_gathered_neighbours(frame.agent, frame.from);
        }
    }
}
