//! PIBT under the classic rules, one tick at a time.
//!
//! A timestep begins with every unplanned agent standing still. Agents then improve on that one at a time.

mod joint_plan;
mod push;
mod repair;
mod timestep;

use std::cmp::Reverse;

use crate::planning::board::Board;
use crate::planning::graph::NavGraph;
use crate::planning::motion::{Slot, Tick};
use crate::planning::prefetch::{BATCH, prefetch};
use timestep::{Timestep, TimestepScratch};

#[derive(Default)]
pub struct Scratch {
    timestep: TimestepScratch,
    ranks: Vec<(Reverse<u64>, Slot)>,
}

impl Scratch {
    pub fn repair(&mut self, board: &mut Board, graph: &NavGraph, seed: u64, thaw: Tick) -> Vec<Slot> {
        let (mut truncated, mut unplanned) = (std::mem::take(&mut board.classic.truncated), Vec::new());
        let Some(&Reverse((first, _))) = truncated.peek() else { return unplanned };
        for tick in first..=board.horizon {
            while let Some(&Reverse((_, agent))) = truncated.peek().filter(|next| next.0.0 <= tick) {
                truncated.pop();
                if board.agent(agent).present {
                    unplanned.push(agent);
                }
            }
            self.sort_by_rank(board, &mut unplanned, tick);
            unplanned.dedup();
            let mut timestep = Timestep::new(board, graph, &mut self.timestep, seed, tick);
            timestep.stand_among_plans(&mut unplanned, tick <= thaw);
            if tick > thaw {
                timestep.play_joint_plans();
                timestep.choose_all(&unplanned);
            }
            board.awake.extend(&self.timestep.woken);
            unplanned.append(&mut self.timestep.woken);
        }
        self.timestep.lost.clear();

        unplanned
    }

    pub fn extend(&mut self, board: &mut Board, graph: &NavGraph, seed: u64, horizon: Tick) -> Vec<Slot> {
        while board.horizon < horizon {
            board.horizon += 1;
            let tick = board.horizon;
            wake_those_in_the_way_of_obstacles(board, tick);
            let mut awake = std::mem::take(&mut board.awake);
            self.sort_by_rank(board, &mut awake, tick);
            let mut timestep = Timestep::new(board, graph, &mut self.timestep, seed, tick);
            for batch in awake.chunks(BATCH) {
                if timestep.board.outgrows_caches() {
                    batch.iter().for_each(|&agent| prefetch(&timestep.board.agent(agent).held_until));
                    timestep.board.classic.table.prefetch_rests(batch, tick);
                }
                batch.iter().for_each(|&agent| timestep.stand(agent, false));
            }
            timestep.play_joint_plans();
            timestep.choose_all(&awake);
            awake.append(&mut self.timestep.woken);
            board.awake = awake;
        }
        std::mem::take(&mut self.timestep.lost)
    }

    fn sort_by_rank(&mut self, board: &Board, agents: &mut Vec<Slot>, tick: Tick) {
        self.ranks.extend(agents.drain(..).map(|agent| (Reverse(board.agent(agent).rank(tick)), agent)));
        self.ranks.sort();
        agents.extend(self.ranks.drain(..).map(|rank| rank.1));
    }
}

fn wake_those_in_the_way_of_obstacles(board: &mut Board, tick: Tick) {
    let taken =
        board.timetable.starting_by(tick + board.lag).filter(|(_, ticks)| ticks.end > tick + board.lag);
    let holders: Vec<Slot> =
        taken.filter_map(|(vertex, _)| board.classic.table.holder(vertex, tick - 1)).collect();
    holders.into_iter().for_each(|agent| board.wake(agent));
}
