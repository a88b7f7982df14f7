//! Who holds each vertex now.

use std::collections::BTreeMap;

use super::world::World;
use crate::planning::motion::{Action, GridIndex, Mover, Role, Slot, Vertex};
use crate::planning::prefetch::prefetch_index;

/// For each vertex, the last agent to come onto it and the last to take time over leaving it, as slots plus 1.
///
/// Entries are never cleared. One counts only while its agent's action says that the agent is still there.
#[derive(Clone, Default)]
pub struct Occupancy {
    comers: Vec<u32>,
    leavers: Vec<u32>,
}

impl Occupancy {
    pub fn new(grid_index: GridIndex) -> Self {
        Self { comers: vec![0; grid_index.vertices()], leavers: vec![0; grid_index.vertices()] }
    }

    #[inline]
    pub fn prefetch(&self, vertex: Vertex) {
        prefetch_index(&self.comers, vertex as usize);
    }

    /// Follows agents from their old slots to their new ones.
    pub fn renumber(&mut self, moves: &BTreeMap<Slot, Slot>) {
        for entry in self.comers.iter_mut().chain(&mut self.leavers).filter(|entry| **entry != 0) {
            *entry = moves.get(&(*entry - 1)).map_or(0, |slot| slot + 1);
        }
    }
}

impl World {
    /// The agents that may hold a vertex.
    fn suspects(&self, vertex: Vertex) -> impl Iterator<Item = Slot> {
        let entries = [self.occupancy.comers[vertex as usize], self.occupancy.leavers[vertex as usize]];
        entries
            .into_iter()
            .filter_map(|entry| entry.checked_sub(1))
            .filter(|&slot| self.roster.is_present(slot))
    }

    /// Who holds a vertex. While one agent follows another through it, the follower comes first.
    pub fn holders(&self, vertex: Vertex) -> impl Iterator<Item = Slot> {
        self.suspects(vertex).filter(move |&slot| self.holds(slot, vertex))
    }

    fn holds(&self, slot: Slot, vertex: Vertex) -> bool {
        self.rules.holds(self.mover(slot), &self.roster.hot(slot).action, self.tick, vertex)
    }

    /// Visits the agents whose actions conflict with this one from now on, some more than once.
    pub fn conflicts(&self, mover: &Mover, action: &Action, mut visit: impl FnMut(Slot)) {
        let mut check = |vertex| {
            let conflicts = |&other: &Slot| {
                self.rules.conflict(
                    (mover, action),
                    (self.mover(other), &self.roster.hot(other).action),
                    self.tick,
                )
            };
            self.suspects(vertex).filter(conflicts).for_each(&mut visit);
        };
        self.rules.held(mover, action, self.tick, &mut check);
        self.rules.crossing(mover, action).into_iter().flatten().for_each(check);
    }

    /// Enters an agent on the vertices of the action that it has just begun, or of its rest.
    #[inline]
    pub fn occupy(&mut self, slot: Slot) {
        let (hot, occupancy) = (self.roster.hot(slot), &mut self.occupancy);
        let lingers = hot.action.ticks() > 1 || hot.action.sweeps;
        self.rules.claims(self.rules.mover(hot.mover), &hot.action, |claim| match claim.role {
            Role::Leaves if lingers => occupancy.leavers[claim.vertex as usize] = slot + 1,
            Role::Leaves => {}
            _ => occupancy.comers[claim.vertex as usize] = slot + 1,
        });
    }

    /// Enters an agent on all that it holds now, wherever it is in its move.
    pub fn enter(&mut self, slot: Slot) {
        let action = self.roster.hot(slot).action;
        if action.moves_at(self.tick) && action.sweeps { self.occupy(slot) } else { self.reclaim(slot) }
    }

    /// Enters an agent again on the vertices that it will still have after this tick.
    pub fn reclaim(&mut self, slot: Slot) {
        let (hot, comers) = (self.roster.hot(slot), &mut self.occupancy.comers);
        if hot.action.end > self.tick {
            return self.occupy(slot);
        }
        self.rules
            .mover(hot.mover)
            .cells(self.rules.grid_index, hot.action.to, |vertex| comers[vertex as usize] = slot + 1);
    }
}
