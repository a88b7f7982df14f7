//! Playing out an escape. It may outlast the window, so it is kept beside the table and fed in a tick at a time.

use serde::{Deserialize, Serialize};

use super::turn::Turn;
use crate::planning::motion::{Site, Slot};

/// How many ticks a script waits for other agents to get out of its way.
const PATIENCE: u32 = 16;

/// One agent's move from one site to another.
pub type Line = (Slot, Site, Site);

#[derive(Serialize, Deserialize)]
pub struct Script {
    members: Vec<Slot>,
    /// The moves that begin together, last first. No two of a row clash.
    rows: Vec<Vec<Line>>,
    waited: u32,
}

impl Script {
    pub fn new(members: Vec<Slot>, mut rows: Vec<Vec<Line>>) -> Self {
        rows.reverse();
        Self { members, rows, waited: 0 }
    }

    pub fn length(&self) -> u64 {
        self.rows.len() as u64
    }

    pub fn members(&self) -> &[Slot] {
        &self.members
    }
}

impl Turn<'_> {
    /// Gives the scripts their turn before everyone else, and drops those that are over or spoilt.
    pub fn play(&mut self, scripts: &mut Vec<Script>) {
        let ready: Vec<bool> =
            scripts.iter().map(|script| script.members.iter().all(|&agent| self.is_open(agent))).collect();
        for &agent in scripts.iter().flat_map(|script| &script.members) {
            self.close(agent);
            self.lock(agent);
        }
        let mut ready = ready.into_iter();
        scripts.retain_mut(|script| ready.next() == Some(false) || self.play_row(script));
    }

    fn play_row(&mut self, script: &mut Script) -> bool {
        let Some(row) = script.rows.last() else { return false };
        let (map, frame) = (&self.atlas.map, self.atlas.frame);
        let possible = |&(agent, from, to): &Line| {
            self.origin(agent) == from && self.board.mover(agent).cost(map, frame, from, to).is_some()
        };
        if !row.iter().all(possible) {
            return false;
        }
        let steps: Vec<_> =
            row.iter().map(|&(agent, from, to)| (agent, self.begin(agent, from, to))).collect();
        steps.iter().for_each(|&(agent, step)| self.clear_way(agent, step, 0));
        let mut clear = true;
        for &(agent, step) in &steps {
            clear &= !self.board.is_barred(self.board.mover(agent), step, self.tick);
            self.board
                .rivals(agent, step, self.tick, |rival| clear &= steps.iter().any(|other| other.0 == rival));
        }
        if !clear {
            script.waited += 1;
            return script.waited <= PATIENCE;
        }
        steps.into_iter().for_each(|(agent, step)| self.take(agent, step));
        script.rows.pop();
        script.waited = 0;
        !script.rows.is_empty()
    }
}
