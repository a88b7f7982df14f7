//! Priority inheritance with backtracking (PIBT; Okumura, Machida, Défago and Tamura 2022): the cheap planner that
//! extends every plan to the horizon, and repairs those that were truncated.
//!
//! Agents choose their next moves in the order of their ranks, and push those in their way. Standing still is always
//! safe, so PIBT can't fail. `timed/` does this for every kind of mover, and `classic/` is the fast path.

mod candidates;
mod classic;
mod corridor;
mod single_file;
mod timed;

use super::board::Board;
use super::graph::NavGraph;
use super::guide::Guide;
use super::motion::{Slot, Tick};
use super::tuning::WAIT;

/// PIBT's working memory. No result depends on what was left in it.
#[derive(Default)]
pub struct Pibt {
    classic: classic::Scratch,
    timed: timed::Scratch,
}

impl Pibt {
    /// Gives the truncated agents plans up to the horizon, truncating as few others as it can. Returns them all.
    ///
    /// They begin no move before the tick `thaw`: the host holds them just so until the round lands.
    pub fn repair(&mut self, board: &mut Board, graph: &NavGraph, seed: u64, thaw: Tick) -> Vec<Slot> {
        if board.is_classic {
            self.classic.repair(board, graph, seed, thaw)
        } else {
            self.timed.repair(board, graph, seed, thaw)
        }
    }

    /// Extends every plan to `horizon`. Returns the agents whose plans ran off their fields.
    pub fn extend(&mut self, board: &mut Board, graph: &NavGraph, seed: u64, horizon: Tick) -> Vec<Slot> {
        if board.is_classic {
            self.classic.extend(board, graph, seed, horizon)
        } else {
            self.timed.extend(board, graph, seed, horizon)
        }
    }
}

/// Whether an agent with a new order would set off sooner if PIBT redid its plan: only sleepers hold it up, or
/// there are no groups to do that.
pub fn can_start_sooner(board: &Board, graph: &NavGraph, agent: Slot, has_groups: bool) -> bool {
    // A new route is no reason to break off a joint plan. A new order has unlocked the agent.
    if board.agent(agent).locked_until > board.now && board.follows_joint_plan(agent) {
        return false;
    }
    let (current, guide) = (board.current(agent), Guide::new(board, graph, agent));
    let free = current.end.max(board.now);
    let sets_off = board.planned_actions(agent).first().is_some_and(|first| first.begin == free);
    let mut only_sleepers = !sets_off && !guide.target.rests_at(current.to);
    if only_sleepers {
        guide.moves(current.to, |to, reduced_cost| {
            let (mut sleepers, mut others) = (false, false);
            board.in_the_way_now(agent, to, |other| {
                sleepers |= board.agent(other).asleep;
                others |= !board.agent(other).asleep;
            });
            only_sleepers &= reduced_cost >= WAIT || sleepers && !others;
        });
    }
    // In a jam one truncation spreads to all, and those who have waited longest would lose their turn every time.
    let is_jammed = || {
        let mut stalled = false;
        board.passers(current.to, |other| {
            stalled |= other != agent && board.agent(other).priority.is_stalled()
        });
        stalled
    };
    // A group sees no gain in a move that ends past the horizon.
    let outlasts_window = Tick::from(board.agent(agent).pace) > board.horizon - board.now;
    only_sleepers || (!has_groups || outlasts_window) && !is_jammed()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::board::Agent;
    use crate::planning::fixture;
    use crate::planning::motion::{Action, Vertex};
    use crate::planning::target::{Purpose, Target};

    /// Where three agents in a row stand after a tick, if the first wants the vertex of the second.
    fn after_a_push(row: &str, last_held_until: Tick) -> [Vertex; 3] {
        let graph = fixture::graph(&[row]);
        let mut board = Board::new(fixture::rules(&graph), 4);
        board.reserve_slots(3);
        for slot in 0..3 {
            *board.agent_mut(slot) = Agent { present: true, target: Target::anywhere(), ..Agent::absent() };
            board.place(slot, Action::rest(slot, 0));
            board.wake(slot);
        }
        board.agent_mut(0).target = Target::new(Purpose::Stay, [1].into());
        board.agent_mut(2).held_until = last_held_until;
        Pibt::default().extend(&mut board, &graph, 0, 1);
        [0, 1, 2].map(|slot| board.plan_end(slot))
    }

    #[test]
    fn a_push_passes_down_a_row_of_idle_agents() {
        assert_eq!(after_a_push("....", 0), [1, 2, 3]);
    }

    #[test]
    fn a_push_that_ends_at_a_wall_or_a_pinned_agent_is_taken_back() {
        assert_eq!(after_a_push("...", 0), [0, 1, 2]);
        assert_eq!(after_a_push("....", Tick::MAX), [0, 1, 2]);
    }
}
