//! PIBT for moves that take time. An agent has a turn when its last move ends, so the work follows the moves made.
//!
//! A push appends a move to the plan of the agent in the way, as early as that agent can make it, and the pusher's
//! move follows as early as the rules allow. So one mechanism serves an agent that is still moving, one that has to
//! be off a cell before another may enter, and several that stand in a large one's way. After Zhou, Zhao and Ren,
//! "Loosely Synchronized Rule-Based Planning for Multi-Agent Path Finding with Asynchronous Actions", 2025.

mod attempt;
mod chain;
mod turn;
mod view;

use std::cmp::Reverse;

use crate::planning::board::Board;
use crate::planning::graph::NavGraph;
use crate::planning::motion::{Slot, Tick};
use crate::planning::prefetch::BATCH;
use crate::planning::tuning::{DODGE_STEPS, PASSES_PER_AGENT};
use turn::{Turns, TurnsScratch};

#[derive(Default)]
pub struct Scratch {
    turns: TurnsScratch,
    popped: Vec<Slot>,
    due: Vec<(Reverse<u64>, Slot)>,
}

impl Scratch {
    pub fn repair(&mut self, board: &mut Board, graph: &NavGraph, seed: u64, thaw: Tick) -> Vec<Slot> {
        self.run(board, graph, seed, thaw, board.horizon);
        self.turns.notes.lost.clear();
        let mut repaired = std::mem::take(&mut board.timed.truncated);
        repaired.sort_unstable();
        repaired.dedup();
        repaired
    }

    pub fn extend(&mut self, board: &mut Board, graph: &NavGraph, seed: u64, horizon: Tick) -> Vec<Slot> {
        wake_those_in_the_way_of_obstacles(board, horizon);
        let settled = board.horizon;
        board.horizon = horizon.max(settled);
        board.feed_joint_plans(graph, settled);
        self.run(board, graph, seed, board.now, settled);
        std::mem::take(&mut self.turns.notes.lost)
    }

    /// Plays all turns before the horizon and checks all doubtful moves, in the order of their ticks.
    /// Agents that aren't truncated have plans up to `settled`.
    fn run(&mut self, board: &mut Board, graph: &NavGraph, seed: u64, thaw: Tick, settled: Tick) {
        board.timed.thaw = thaw;
        // The last tick that had turns, and how often it has had them.
        let mut passes = (0, 0);
        loop {
            let turn = board.timed.queue.peek().map(|next| next.0.0).filter(|&tick| tick < board.horizon);
            let doubt = board.timed.doubtful.peek().map(|next| next.0.0);
            // An agent has its turn before the move that would run into it is checked, so it may get away.
            // But two agents can each build on the other's doubtful move for ever, so in the end checks go first.
            let goes_in_circles = |tick| passes.0 == tick && passes.1 > PASSES_PER_AGENT * board.agents.len();
            match (turn, doubt) {
                (Some(tick), _)
                    if doubt.is_none_or(|it| tick < it || tick == it && !goes_in_circles(tick)) =>
                {
                    passes = (tick, if passes.0 == tick { passes.1 + 1 } else { 1 });
                    self.take_due(board, tick, thaw);
                    let mut turns = Turns::new(board, graph, &mut self.turns, seed, tick, settled);
                    for batch in self.due.chunks(BATCH) {
                        turns.board.prefetch_turns(graph, batch.iter().map(|due| due.1), tick);
                        batch.iter().for_each(|&(_, agent)| turns.play(agent));
                    }
                    self.due.clear();
                }
                (_, Some(tick)) => check_doubtful(board, graph, tick),
                (_, None) => return,
            }
        }
    }

    /// Lists the agents whose turns are at `tick`, by rank. Before `thaw` their turns are put off until then.
    fn take_due(&mut self, board: &mut Board, tick: Tick, thaw: Tick) {
        while let Some(&Reverse((_, agent))) = board.timed.queue.peek().filter(|next| next.0.0 == tick) {
            board.timed.queue.pop();
            self.popped.push(agent);
        }
        for batch in self.popped.chunks(BATCH) {
            if board.outgrows_caches() {
                board.prefetch_plans(batch.iter().copied());
            }
            for &agent in batch {
                if board.timed.turns[agent].tick != tick {
                    continue;
                }
                let free = board.timed.table.last(agent).end.max(thaw);
                if tick < free {
                    board.timed.schedule(agent, free);
                } else {
                    self.due.push((Reverse(board.agent(agent).rank(tick)), agent));
                }
            }
        }
        self.popped.clear();
        self.due.sort_unstable();
        self.due.dedup();
    }
}

/// Truncates the plans whose moves at `tick` have become impossible.
fn check_doubtful(board: &mut Board, graph: &NavGraph, tick: Tick) {
    while let Some(&Reverse((_, agent))) = board.timed.doubtful.peek().filter(|next| next.0.0 == tick) {
        board.timed.doubtful.pop();
        let action =
            board.timed.table.plan(agent).iter().skip(1).find(|action| action.begin == tick).copied();
        if action.is_some_and(|action| !board.traveller(graph, agent).is_possible(action)) {
            board.truncate(agent, tick);
        }
    }
}

fn wake_those_in_the_way_of_obstacles(board: &mut Board, horizon: Tick) {
    let latest = horizon + board.lag + DODGE_STEPS * board.census.slowest_pace();
    let threatened = board.timetable.starting_by(latest).filter_map(|(vertex, ticks)| {
        let holder = board.timed.table.last_holder(vertex)?;
        let notice = DODGE_STEPS * Tick::from(board.agent(holder).pace);
        (ticks.start <= horizon + board.lag + notice && ticks.end > board.horizon + board.lag)
            .then_some(holder)
    });
    threatened.collect::<Vec<Slot>>().into_iter().for_each(|agent| board.wake(agent));
}
