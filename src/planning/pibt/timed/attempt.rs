//! One agent of a chain of pushes: the moves that it has yet to try, and the one that it is pushing for.

use smallvec::SmallVec;

use crate::planning::board::Board;
use crate::planning::guide::Guide;
use crate::planning::joint_plan::Line;
use crate::planning::mix::mix;
use crate::planning::motion::{Action, Slot, Tick, Vertex};
use crate::planning::pibt::candidates::{Candidate, Candidates, Pusher};
use crate::planning::pibt::corridor::Follower;
use crate::planning::tuning::{DELAY_COST, DIAGONAL_DRAG, STALL_NOISE, TURNING_DELAY_COST};

/// A key has room for no more reduced cost than this from one delay.
const LONGEST_DELAY: Tick = u16::MAX as Tick;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Untried,
    /// Its key includes the time that it would lose before it begins.
    Charged,
    /// It has to wait for this tick, when an agent that the chain can't push chooses.
    Later(Tick),
}

pub struct Attempt {
    pub agent: Slot,
    pub last: Action,
    /// The first tick at which it can begin a move.
    pub free: Tick,
    /// Worst first, so that the one being tried is the last.
    pub candidates: SmallVec<[(Candidate, Stage); 9]>,
    /// Content agents take a free step at most.
    pub pushes: bool,
    /// The agent to lead out of a corridor, by backing out ahead of it, and the vertex to back out to.
    pub follower: Option<(Follower, Vertex)>,
    /// While it pushes for a move: that move, and how many moves the chain had made before.
    pub pushing: Option<(Action, usize)>,
    /// The moves that it may still make to get out of its pusher's way. Only a large agent needs more than one.
    pub moves_left: u32,
}

impl Attempt {
    /// For an agent whose moves and wait are `ranked`. With a `follower`, it tries them in the opposite order.
    pub fn new(
        board: &Board,
        agent: Slot,
        last: Action,
        free: Tick,
        mut ranked: Candidates,
        follower: Option<Follower>,
    ) -> Self {
        if follower.is_some() {
            ranked.reverse();
        }
        ranked.truncate(ranked.iter().position(|it| it.to == last.to).unwrap_or(ranked.len()));
        // An agent that backs out keeps its order of candidates, however long the first takes.
        let stage = if follower.is_some() { Stage::Charged } else { Stage::Untried };
        Self {
            agent,
            last,
            free,
            follower: follower.zip(ranked.first().map(|it| it.to)),
            candidates: ranked.into_iter().rev().map(|candidate| (candidate, stage)).collect(),
            pushes: true,
            pushing: None,
            moves_left: 2 * board.mover(agent).reach as u32 + 1,
        }
    }

    pub fn line(&self) -> Option<Line> {
        self.pushing.map(|(action, _)| (self.agent, action.from, action.to))
    }

    /// It as a pusher, in a chain that begins with `root`.
    pub fn pusher(&self, root: &Self) -> Option<Pusher> {
        let root = root.line()?;
        self.pushing.map(|(action, _)| Pusher { root, agent: self.agent, from: action.from, to: action.to })
    }

    /// If the present candidate is tried for the first time, charges it with the ticks that it would lose.
    /// Returns whether the candidates have to be looked at again.
    pub fn charge(&mut self, board: &Board, ticks: impl FnOnce() -> Tick) -> bool {
        let is_new = self.pushing.is_none() && matches!(*self.candidates, [_, .., (_, Stage::Untried)]);
        let ticks = if is_new { ticks() } else { 0 };
        if ticks > 0 {
            self.requeue(board, ticks, Stage::Charged);
        }
        ticks > 0
    }

    /// Puts the present candidate back behind those that are better than waiting so many ticks for it.
    pub fn requeue(&mut self, board: &Board, ticks: Tick, stage: Stage) {
        let Some((mut candidate, _)) = self.candidates.pop() else { return };
        let mut place = self.candidates.len();
        if self.follower.is_none() {
            let step = if board.mover(self.agent).turns() { TURNING_DELAY_COST } else { DELAY_COST };
            let cost = ticks.saturating_mul(step) / Tick::from(board.agent(self.agent).pace);
            candidate.worsen(cost.min(LONGEST_DELAY) as u32);
            place -= self.candidates.iter().rev().take_while(|(other, _)| other.key < candidate.key).count();
        }
        self.candidates.insert(place, (candidate, stage));
    }
}

/// For an agent that others follow. A diagonal takes longer or needs more room, and would hold up the whole column.
pub fn avoid_diagonals(board: &Board, guide: &Guide<'_>, from: Vertex, ranked: &mut Candidates) {
    let is_diagonal = |to| board.rules.crossing(guide.mover, &Action::unit(from, to, 0)).is_some();
    ranked.iter_mut().filter(|it| is_diagonal(it.to)).for_each(|it| it.worsen(DIAGONAL_DRAG));
    ranked.sort_by_key(|it| it.key);
}

/// Adds what is left of the turn that each move needs, for an agent that has stood for `rested` ticks since `last`.
pub fn add_turns(
    guide: &Guide<'_>,
    last: &Action,
    rested: Tick,
    weight: u32,
    is_content: bool,
    ranked: &mut Candidates,
) {
    let (mut least, mut least_with_turn) = (u32::MAX, u32::MAX);
    for candidate in ranked.iter_mut().filter(|it| it.to != last.to) {
        least = least.min(candidate.reduced_cost());
        let ticks = guide.turn(last.facing, last.to, candidate.to).1;
        candidate.worsen(weight * guide.turn_cost(ticks.saturating_sub(rested)));
        least_with_turn = least_with_turn.min(candidate.reduced_cost());
    }
    // A turn that can't be avoided is no reason to wait.
    for candidate in ranked.iter_mut().filter(|it| it.to != last.to && !is_content) {
        candidate.reprice(candidate.reduced_cost() - (least_with_turn - least));
    }
    ranked.sort_by_key(|it| it.key);
}

/// Blurs the costs of an agent's candidates, the more the longer a stall has lasted.
pub fn blur(stalled_for: u16, seed: u64, ranked: &mut Candidates) {
    let most = (u64::from(stalled_for) * STALL_NOISE).min(LONGEST_DELAY);
    ranked.iter_mut().for_each(|it| it.worsen((mix(seed, it.to.into()) % (most + 1)) as u32));
    ranked.sort_by_key(|it| it.key);
}
