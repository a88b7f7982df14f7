//! A jam cut out of the world: an area, and the agents in it that may be moved.
//!
//! It owns all that it needs, so that solving it can take several rounds.

use serde::{Deserialize, Serialize};

use crate::planning::motion::{Action, MoverId, Rules, Slot, Vertex};
use crate::planning::target::Target;

/// A vertex's index in the area.
pub type Place = usize;

/// For each place, those that one move leads to.
pub type Exits = Vec<Vec<Place>>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    pub agent: Slot,
    pub mover: MoverId,
    /// Which of the puzzle's exits are its own.
    pub exits: usize,
    pub start: Place,
    /// Where it has to end.
    pub aim: Target,
    /// What its arrival is worth when not everyone can arrive.
    pub weight: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Puzzle {
    pub vertices: Vec<Vertex>,
    pub exits: Vec<Exits>,
    /// The first is the agent whose stall is to be ended.
    pub players: Vec<Player>,
    /// No move and no agent is left out, so what can't be done here can't be done at all.
    pub is_whole: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub player: usize,
    pub from: Place,
    pub to: Place,
}

impl Move {
    /// Moves are made one after another, but for a ring: there each goes to where the next one's player still is.
    pub fn is_in_ring_with(&self, next: &Self) -> bool {
        self.to == next.from && self.player != next.player
    }
}

impl Puzzle {
    pub fn exits_of(&self, player: usize) -> &Exits {
        &self.exits[self.players[player].exits]
    }

    pub fn may_end_on(&self, player: usize, place: Place) -> bool {
        self.players[player].aim.rests_at(self.vertices[place])
    }

    /// How many players come before the first that has one cell.
    pub fn large_players(&self, rules: &Rules) -> usize {
        self.players.iter().take_while(|player| rules.mover(player.mover).reach > 0).count()
    }

    /// A move, as if it took one tick.
    pub fn action(&self, rules: &Rules, Move { player, from, to }: Move) -> Action {
        rules.mover(self.players[player].mover).unit_action(
            rules.grid_index,
            self.vertices[from],
            self.vertices[to],
        )
    }

    /// The vertices that a move needs.
    pub fn claims(&self, rules: &Rules, step: Move) -> Vec<Vertex> {
        let (mover, mut vertices) = (rules.mover(self.players[step.player].mover), Vec::new());
        rules.claims(mover, &self.action(rules, step), |claim| vertices.push(claim.vertex));
        vertices
    }

    /// Whether a ring of moves can be made at once, as far as its own players are concerned.
    pub fn is_legal_ring(&self, rules: &Rules, ring: &[Move]) -> bool {
        let mover = |it: &Move| rules.mover(self.players[it.player].mover);
        // A ring turns as one, and only an agent with a speed can slow down for that.
        let has_speed = |it: &Move| mover(it).profile.speed.is_some();
        let conflict = |one: &Move, other: &Move| {
            rules.conflict(
                (mover(one), &self.action(rules, *one)),
                (mover(other), &self.action(rules, *other)),
                0,
            )
        };
        // Only diagonals can meet any move but the next.
        let reach = |it: &Move| if mover(it).has_diagonals { ring.len() - 1 } else { 1 };
        ring.iter().enumerate().all(|(index, one)| {
            mover(one).can_join_ring()
                && has_speed(one) == has_speed(&ring[0])
                && ring.iter().cycle().skip(index + 1).take(reach(one)).all(|other| !conflict(one, other))
        })
    }

    /// Whether a puzzle that was read from a snapshot names only what exists.
    pub fn fits(&self, rules: &Rules, slots: usize) -> bool {
        let places = self.vertices.len();
        let are_exits =
            |exits: &Exits| exits.len() == places && exits.iter().flatten().all(|&to| to < places);
        let is_player = |it: &Player| {
            (it.agent as usize) < slots
                && usize::from(it.mover) < rules.movers.len()
                && it.exits < self.exits.len()
                && it.start < places
        };
        self.vertices.iter().all(|&vertex| rules.grid_index.contains(vertex))
            && self.exits.iter().all(are_exits)
            && !self.players.is_empty()
            && self.players.iter().all(is_player)
    }
}
