//! Turning a solution's moves, which come one after another, into rows of moves that are made together.

use hashbrown::HashMap;

use super::puzzle::{Move, Puzzle};
use crate::planning::joint_plan::JointPlan;
use crate::planning::motion::{Rules, Vertex};

#[derive(Clone, Copy)]
struct Entry {
    step: Move,
    /// `None` if the move turned out to be needless.
    row: Option<usize>,
    is_in_ring: bool,
}

/// Each move goes in the earliest row that keeps the order in which agents use each vertex.
#[derive(Clone, Default)]
pub struct Schedule {
    entries: Vec<Entry>,
    /// For each vertex, the entries that claim it, oldest first.
    claims: HashMap<Vertex, Vec<usize>>,
    /// For each player, its entries.
    moves: HashMap<usize, Vec<usize>>,
    /// The most rows that it has had.
    pub rows: usize,
}

impl Schedule {
    pub fn extend(&mut self, puzzle: &Puzzle, rules: &Rules, moves: &[Move]) {
        for together in moves.chunk_by(Move::is_in_ring_with) {
            let claimed: Vec<(Move, Vec<Vertex>)> =
                together.iter().map(|&step| (step, puzzle.claims(rules, step))).collect();
            if let [(step, vertices)] = &claimed[..]
                && self.cancel(*step, vertices)
            {
                continue;
            }
            let row = claimed.iter().map(|(step, vertices)| self.earliest_row(step.player, vertices)).max();
            self.rows = self.rows.max(row.map_or(0, |row| row + 1));
            for (step, vertices) in claimed {
                let index = self.entries.len();
                vertices.into_iter().for_each(|vertex| self.claims.entry(vertex).or_default().push(index));
                self.moves.entry(step.player).or_default().push(index);
                self.entries.push(Entry { step, row, is_in_ring: together.len() > 1 });
            }
        }
    }

    fn earliest_row(&self, player: usize, vertices: &[Vertex]) -> usize {
        let last_row = |entries: &Vec<usize>| self.entries[*entries.last()?].row;
        let after_own = self.moves.get(&player).and_then(last_row).map_or(0, |row| row + 1);
        vertices.iter().filter_map(|vertex| last_row(self.claims.get(vertex)?)).fold(after_own, usize::max)
    }

    /// Strikes out a player's last move, if this one takes it back and nobody has made use of it.
    fn cancel(&mut self, step: Move, vertices: &[Vertex]) -> bool {
        let Some(&last) = self.moves.get(&step.player).and_then(|moves| moves.last()) else { return false };
        let is_latest = |vertex| self.claims.get(vertex).and_then(|claims| claims.last()) == Some(&last);
        let Entry { step: earlier, is_in_ring, .. } = self.entries[last];
        let cancels = earlier.from == step.to && !is_in_ring && vertices.iter().all(is_latest);
        if cancels {
            self.entries[last].row = None;
            self.moves.entry(step.player).or_default().pop();
            vertices.iter().for_each(|&vertex| _ = self.claims.entry(vertex).or_default().pop());
        }
        cancels
    }

    pub fn joint_plan(&self, puzzle: &Puzzle) -> JointPlan {
        let mut rows = Vec::new();
        for &Entry { step: Move { player, from, to }, row, .. } in &self.entries {
            let Some(row) = row else { continue };
            rows.resize(rows.len().max(row + 1), Vec::new());
            rows[row].push((puzzle.players[player].agent, puzzle.vertices[from], puzzle.vertices[to]));
        }
        JointPlan::new(puzzle.players.iter().map(|player| player.agent).collect(), rows)
    }
}
