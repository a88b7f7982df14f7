//! The filler: the cheap one-step planner that mends cut plans and extends every plan to the horizon.
//!
//! A tick begins with every unplanned agent standing still, which is always safe. Agents then improve on that one
//! at a time, so the filler can't fail.

mod corridor;
mod inherit;
mod script;
mod turn;
mod yielding;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::atlas::Atlas;
use super::board::Board;
use super::motion::{Slot, Step, Tick};
use super::target::Purpose;
pub use script::Script;
use turn::{Turn, TurnScratch};

#[derive(Default, Serialize, Deserialize)]
pub struct Filler {
    /// In the order in which they last chose, so that sorting them again is quick.
    awake: Vec<Slot>,
    scripts: Vec<Script>,
    /// Agents whose plans end early, with the first tick that they lack.
    #[serde(skip)]
    cuts: BinaryHeap<Reverse<(Tick, Slot)>>,
    /// The agents whose plans were mended, for the round to take.
    #[serde(skip)]
    pub mended: Vec<Slot>,
    /// The agents whose plans ran off their fields, for the round to take.
    #[serde(skip)]
    pub lost: Vec<Slot>,
    #[serde(skip)]
    scratch: TurnScratch,
    #[serde(skip)]
    ranks: Vec<(u64, Slot)>,
}

impl Filler {
    pub fn wake(&mut self, board: &mut Board, agent: Slot) {
        if std::mem::take(&mut board.agent_mut(agent).asleep) {
            self.awake.push(agent);
        }
    }

    pub fn awake(&self) -> usize {
        self.awake.len()
    }

    /// How many plans have been cut since the last mending.
    pub fn cuts(&self) -> usize {
        self.cuts.len()
    }

    /// Drops an agent's plan from `tick` on. The table is whole again after [`Self::mend`].
    pub fn cut(&mut self, board: &mut Board, agent: Slot, tick: Tick) {
        self.wake(board, agent);
        (tick..=board.horizon).for_each(|tick| board.table.erase(agent, board.mover(agent), tick));
        self.cuts.push(Reverse((tick, agent)));
        self.drop_script_of(agent);
    }

    /// Forgets the agents that have left.
    pub fn forget_absent(&mut self, board: &mut Board) {
        self.awake.retain(|&agent| {
            let agent = board.agent_mut(agent);
            agent.asleep = !agent.present;
            agent.present
        });
    }

    pub fn play(&mut self, board: &mut Board, script: Script) {
        for &agent in script.members() {
            self.wake(board, agent);
            board.agent_mut(agent).locked_until = board.horizon + 1;
        }
        self.scripts.push(script);
    }

    pub fn is_scripted(&self, agent: Slot) -> bool {
        self.scripts.iter().any(|script| script.members().contains(&agent))
    }

    pub fn drop_script_of(&mut self, agent: Slot) {
        self.scripts.retain(|script| !script.members().contains(&agent));
    }

    /// Gives the cut agents steps up to the horizon, cutting as few others as it can.
    /// Up to `frozen_until` they begin no move: the host holds them just so until this round lands.
    pub fn mend(&mut self, board: &mut Board, atlas: &Atlas, seed: u64, frozen_until: Tick) {
        let Some(&Reverse((first, _))) = self.cuts.peek() else { return };
        let mut loose = Vec::new();
        for tick in first..=board.horizon {
            while let Some(&Reverse((_, agent))) = self.cuts.peek().filter(|cut| cut.0.0 <= tick) {
                self.cuts.pop();
                loose.extend(board.agent(agent).present.then_some(agent));
            }
            self.sort_by_rank(board, &mut loose, tick);
            loose.dedup();
            let mut turn = Turn::new(board, atlas, &mut self.scratch, seed, tick);
            turn.stand_among_plans(&mut loose, tick <= frozen_until);
            if tick > frozen_until {
                turn.choose_all(&loose);
            }
            self.take_woken(&mut loose, true);
        }
        self.cuts.clear();
        self.scratch.lost.clear();
        loose.iter().for_each(|&agent| self.drop_script_of(agent));
        self.mended.append(&mut loose);
    }

    /// Extends every plan to `horizon`.
    pub fn extend(&mut self, board: &mut Board, atlas: &Atlas, seed: u64, horizon: Tick) {
        while board.horizon < horizon {
            board.horizon += 1;
            let tick = board.horizon;
            self.wake_those_in_the_way_of_obstacles(board, tick);
            let mut awake = std::mem::take(&mut self.awake);
            self.sort_by_rank(board, &mut awake, tick);
            let mut turn = Turn::new(board, atlas, &mut self.scratch, seed, tick);
            turn.stand(&awake);
            turn.play(&mut self.scripts);
            turn.choose_all(&awake);
            self.take_woken(&mut awake, false);
            self.awake = awake;
            self.lost.append(&mut self.scratch.lost);
        }
    }

    fn take_woken(&mut self, deciding: &mut Vec<Slot>, also_awake: bool) {
        if also_awake {
            self.awake.extend(&self.scratch.woken);
        }
        deciding.append(&mut self.scratch.woken);
    }

    fn wake_those_in_the_way_of_obstacles(&mut self, board: &mut Board, tick: Tick) {
        let taken = board.timetable.iter().filter(|(_, ticks)| ticks.contains(&(tick + board.lag)));
        let holders: Vec<Slot> = taken.filter_map(|(site, _)| board.table.holder(site, tick - 1)).collect();
        holders.into_iter().for_each(|agent| self.wake(board, agent));
    }

    /// Higher classes choose first, then agents that are leaving a dead end, then those that have waited longest.
    fn sort_by_rank(&mut self, board: &Board, agents: &mut Vec<Slot>, tick: Tick) {
        const LONGEST: Tick = (1 << 32) - 1;
        self.ranks.extend(agents.drain(..).map(|slot| {
            let agent = board.agent(slot);
            let age = if tick < agent.leaving_until {
                LONGEST
            } else {
                tick.saturating_sub(agent.content_at).min(LONGEST)
            };
            (!(u64::from(agent.class()) << 48 | age << 16 | u64::from(agent.trip)), slot)
        }));
        self.ranks.sort();
        agents.extend(self.ranks.drain(..).map(|rank| rank.1));
    }

    /// Notes who moved, and lets the agents that rest contentedly through their whole plans fall asleep.
    pub fn settle(&mut self, board: &mut Board) {
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|&slot| {
            let step = board.table.step(slot, board.now);
            if step.moves() {
                board.agent_mut(slot).moved_at = board.now;
                return true;
            }
            let sleeps = self.may_sleep(board, slot, step);
            if sleeps {
                board.lay_to_sleep(slot, step.to());
            }
            !sleeps
        });
        self.awake = awake;
    }

    fn may_sleep(&self, board: &Board, slot: Slot, rest: Step) -> bool {
        let agent = board.agent(slot);
        let content = || agent.target.purpose != Purpose::Visit && agent.target.rests_at(rest.to());
        (board.now..=board.horizon).rev().all(|tick| board.table.step(slot, tick) == rest)
            && (agent.is_pinned() || content() && agent.locked_until <= board.now)
    }
}
