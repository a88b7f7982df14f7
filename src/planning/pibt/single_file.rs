//! Long corridors, where a mistake costs more than a window shows.
//!
//! Agents that sweep or are large make way one after another, so pushing a column back would take a step for each of
//! its agents and each vertex. Instead none enters against oncoming agents, and of two columns one turns round as a
//! whole. Nobody can overtake, so a slow agent lets a fast one in first. Agents of any kind visit a dead end one at a time.

use super::candidates::{Candidate, Candidates};
use super::corridor::{Crowd, onward};
use crate::planning::board::Board;
use crate::planning::graph::{Edges, Onward};
use crate::planning::guide::Guide;
use crate::planning::motion::{Slot, Tick, Vertex};
use crate::planning::target::Purpose;
use crate::planning::tuning::{
    HINDRANCE, LONGEST_CORRIDOR, OVERTAKING_GAIN, OVERTAKING_REACH, QUEUE_DISTANCE, SHORTEST_SINGLE_FILE,
    STARVED_AFTER, WAIT,
};
use crate::traversal::Rings;

#[derive(Clone, Copy)]
pub enum Yielding {
    /// It goes anywhere but to this vertex.
    BacksOut(Vertex),
    Waits,
}

impl Yielding {
    /// Orders the candidates of an agent on `from` that gives way.
    pub fn apply(self, edges: Edges<'_>, from: Vertex, ranked: &mut Candidates) {
        let is_ahead = |it: &Candidate| match self {
            Self::BacksOut(best) => it.to == best,
            Self::Waits => it.reduced_cost() < WAIT,
        };
        for candidate in ranked.iter_mut() {
            let cost = match candidate.to {
                to if to == from && matches!(self, Self::Waits) => 0,
                to if to == from => 2 * HINDRANCE,
                // Only a push takes it that way.
                _ if is_ahead(candidate) => 4 * HINDRANCE,
                to => WAIT + if edges.exit_count(to) > 2 { 0 } else { WAIT },
            };
            candidate.reprice(cost);
        }
        ranked.sort_by_key(|it| it.key);
    }
}

/// What lies ahead in a corridor. Agents come with their steps from the walk's start.
#[derive(Default)]
struct Stretch {
    length: usize,
    /// How much of it the agent wants to go through.
    wanted: usize,
    /// The vertex on which it ends, unless that is a dead end.
    junction: Option<Vertex>,
    /// The first agent that comes the other way, and the last before it that doesn't.
    oncoming: Option<(usize, Slot)>,
    leader: Option<(usize, Slot)>,
    has_visitor: bool,
}

/// The corridors as they are before the moves that begin at `tick`.
pub struct SingleFile<'a, C> {
    crowd: &'a C,
    board: &'a Board,
    tick: Tick,
}

impl<'a, C: Crowd> SingleFile<'a, C> {
    pub fn new(crowd: &'a C, tick: Tick) -> Self {
        Self { crowd, board: crowd.board(), tick }
    }

    /// How an agent on `from` has to give way in or before a corridor, if at all.
    pub fn yielding(&self, agent: Slot, from: Vertex) -> Option<Yielding> {
        let (guide, state) = (self.crowd.guide(agent), self.board.agent(agent));
        // Pushes turn a column of small agents round at once, unless they sweep.
        let is_unwieldy = guide.mover.sweeps(None) || guide.mover.reach > 0;
        let is_slow = Tick::from(state.pace) > self.board.census.fastest_pace();
        let queues = is_unwieldy || state.priority.docks;
        if !queues && !is_slow {
            return None;
        }
        let best = Some(guide.best_move(from)).filter(|&best| best != from)?;
        let is_junction = |back, front| matches!(onward(self.crowd, &guide, back, front), Onward::Junction);
        if !is_junction(best, from) {
            let turns =
                is_unwieldy && !is_junction(from, best) && self.column_turns(agent, &guide, from, best);
            return turns.then_some(Yielding::BacksOut(best));
        }

        // Those who waited at the very mouth would shut in the agents that they wait for.
        let hops = std::iter::successors(Some((from, best)), |&(_, at)| {
            Some((at, guide.best_move(at))).filter(|hop| hop.1 != at)
        });
        let reach = if queues { QUEUE_DISTANCE + guide.mover.reach as usize } else { 1 };
        let (steps, (mouth, entry)) =
            hops.take(reach).enumerate().find(|&(_, (back, front))| !is_junction(back, front))?;

        let ahead = self.walk(agent, &guide, mouth, entry);
        let is_taken =
            ahead.oncoming.is_some_and(|(_, other)| self.board.agent(other).class() >= state.class());
        let has_no_room = ahead.junction.is_none() && ahead.has_visitor;
        // A column that never ends would shut out the other side for ever.
        let is_awaited = || ahead.junction.is_some_and(|far| self.has_starved_at(far, agent));
        let lets_by = || {
            steps == 0
                && !state.priority.is_stalled()
                && self.would_hold_up(agent, mouth, entry, ahead.wanted)
        };

        let takes_turns =
            ahead.junction.map_or(queues, |_| is_unwieldy && has_room_to_queue(guide.edges, mouth));
        let yields = ahead.length >= SHORTEST_SINGLE_FILE
            && (takes_turns && (is_taken || has_no_room || is_awaited()) || is_slow && lets_by());
        yields.then_some(if steps <= guide.mover.reach as usize {
            Yielding::BacksOut(best)
        } else {
            Yielding::Waits
        })
    }

    /// Whether an agent's column has to turn round for an oncoming one. It is the one with the shorter way back,
    /// which only gets shorter, so the choice holds.
    fn column_turns(&self, agent: Slot, guide: &Guide<'_>, from: Vertex, best: Vertex) -> bool {
        let ahead = self.walk(agent, guide, from, best);
        let Some((met, other)) = ahead.oncoming else { return false };
        let (behind, (led, leader)) =
            (self.walk(agent, guide, best, from), ahead.leader.unwrap_or((0, agent)));
        let claim = |agent: Slot, way_back: usize| (self.board.agent(agent).class(), way_back, agent);

        behind.junction.is_some_and(|mouth| has_room_to_queue(guide.edges, mouth))
            && ahead.length + behind.length >= SHORTEST_SINGLE_FILE
            && (ahead.junction.is_none()
                || claim(leader, behind.length + led) < claim(other, ahead.length + 1 - met))
    }

    /// Walks from `back` through `front` to the end of the corridor.
    fn walk(&self, agent: Slot, guide: &Guide<'_>, mut back: Vertex, mut front: Vertex) -> Stretch {
        let mut stretch = Stretch::default();

        while stretch.length < LONGEST_CORRIDOR {
            let next = onward(self.crowd, guide, back, front);
            if matches!(next, Onward::Junction) {
                break;
            }
            stretch.wanted += usize::from(stretch.wanted == stretch.length && guide.wants(back, front));
            stretch.length += 1;

            if stretch.wanted == stretch.length && stretch.oncoming.is_none() {
                self.meet(&mut stretch, agent, back, front);
            }
            let Onward::Corridor(next) = next else {
                // The last vertex counts as a wall while an agent is on its goal there, but a visitor will come back.
                guide.edges.exits(front, |last| {
                    if last != back && stretch.wanted == stretch.length && guide.wants(front, last) {
                        self.meet(&mut stretch, agent, front, last);
                    }
                });
                return stretch;
            };
            (back, front) = (front, next);
        }
        Stretch { junction: Some(front), ..stretch }
    }

    /// Notes who travels on `front`, which a walk has come to from `back`.
    fn meet(&self, stretch: &mut Stretch, agent: Slot, back: Vertex, front: Vertex) {
        let Some(other) =
            self.crowd.holder(front).filter(|&other| other != agent && !self.board.are_rivals(agent, other))
        else {
            return;
        };
        let (purpose, origin) = (self.board.agent(other).target.purpose, self.crowd.origin(other));
        if origin != front || purpose == Purpose::Home || self.board.released_at(other) > self.tick {
            return;
        }
        stretch.has_visitor |= purpose == Purpose::Visit;
        match self.crowd.guide(other).best_move(front) {
            best if best == back => stretch.oncoming = Some((stretch.length, other)),
            best if best != front => stretch.leader = Some((stretch.length, other)),
            _ => {}
        }
    }

    /// Whether an agent has starved in the queue at a junction, and has waited longer than this one.
    fn has_starved_at(&self, junction: Vertex, agent: Slot) -> bool {
        let least = STARVED_AFTER.max(self.board.agent(agent).priority.stalled_for);
        let counts =
            |it| self.board.agent(it).priority.stalled_for > least && !self.board.are_rivals(agent, it);
        let has_starved = |vertex| self.crowd.holder(vertex).is_some_and(counts);
        let (edges, mut rings) = (self.crowd.guide(agent).edges, Rings::new([junction]));

        for _ in 0..QUEUE_DISTANCE {
            rings.grow(|vertex, reach| edges.entries(vertex, reach));
        }
        rings.all().iter().copied().any(has_starved)
    }

    /// Whether a faster agent is coming that would lose far more behind this one, over so many steps, than this one
    /// loses by waiting for it.
    fn would_hold_up(&self, agent: Slot, mouth: Vertex, entry: Vertex, steps: usize) -> bool {
        let (board, edges, mut rings) = (self.board, self.crowd.guide(agent).edges, Rings::new([mouth]));
        let (pace, class) = (Tick::from(board.agent(agent).pace), board.agent(agent).class());
        let most_lost = steps as Tick * (pace - board.census.fastest_pace());

        (1..=OVERTAKING_REACH).take_while(|_| most_lost > OVERTAKING_GAIN * 2 * pace).any(|distance| {
            rings.grow(|vertex, reach| {
                edges.entries(vertex, |other| {
                    if other != entry {
                        reach(other)
                    }
                })
            });
            rings.outermost().iter().filter_map(|&vertex| self.crowd.holder(vertex)).any(|other| {
                let (state, guide) = (board.agent(other), self.crowd.guide(other));
                let (lost, wait) = (
                    steps as Tick * pace.saturating_sub(state.pace.into()),
                    distance * Tick::from(state.pace) + 2 * pace,
                );
                let way = std::iter::successors(Some(self.crowd.origin(other)), |&vertex| {
                    Some(guide.best_move(vertex))
                });

                lost > OVERTAKING_GAIN * wait
                    && state.class() >= class
                    && !board.are_rivals(agent, other)
                    && board.released_at(other) <= self.tick
                    && way.take(distance as usize + 3).any(|vertex| vertex == entry)
            })
        })
    }
}

/// Whether a corridor's mouth is on open ground. Where only corridors meet, those who waited would block the others.
fn has_room_to_queue(edges: Edges<'_>, mouth: Vertex) -> bool {
    let mut has_room = false;
    edges.exits(mouth, |other| has_room |= edges.exit_count(other) > 2);
    has_room
}
