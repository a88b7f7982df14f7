//! The agents, as the host's side knows them.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Error, Goal, Status};
use crate::planning::motion::{MoverId, Site, Slot, Step, Tick};
use crate::planning::{Aim, Verdict};

/// Names an agent. An id is never valid again once its agent is removed, though its index is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AgentId {
    pub(super) slot: Slot,
    pub(super) generation: u32,
}

impl AgentId {
    /// A small number, for indexing arrays of your own. A new agent gets the lowest that is free.
    pub fn index(self) -> usize {
        self.slot as usize
    }

    /// How many agents had this index before.
    pub fn generation(self) -> u32 {
        self.generation
    }
}

impl fmt::Display for AgentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation {
            0 => write!(f, "agent {}", self.slot),
            generation => write!(f, "agent {} (generation {generation})", self.slot),
        }
    }
}

/// What every tick reads of an agent, kept apart from the rest so that a tick runs through little memory.
#[derive(Clone, Copy)]
pub struct Figure {
    /// The step that brought it to the present. `Step::NONE` in a vacant slot.
    pub step: Step,
    /// It begins no move that would show at this tick or earlier. `Tick::MAX` while it is pinned.
    pub frozen_until: Tick,
    /// The one site of its goal, or [`Self::NO_SITE`] or [`Self::MANY_SITES`].
    pub goal_site: Site,
    pub mover: MoverId,
    /// How long its latest sweeping move takes. Its speed may have changed since that began.
    pub move_ticks: u8,
    /// The published plan isn't for it as it is now, so it stands until another lands.
    pub astray: bool,
    /// Its status may have changed, even if it goes on as it was.
    pub unsettled: bool,
    pub status: Status,
}

impl Figure {
    pub const NO_SITE: Site = Site::MAX;
    pub const MANY_SITES: Site = Site::MAX - 1;

    pub fn new(step: Step, mover: MoverId) -> Self {
        let (goal_site, status) = (Self::NO_SITE, Status::Idle);
        Self { step, frozen_until: 0, goal_site, mover, move_ticks: 1, astray: true, unsettled: true, status }
    }
}

/// What the planner has yet to hear about an agent.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Unreported {
    pub listed: bool,
    pub is_new: bool,
    /// The host moved, stopped or reshaped it, so no round under way has a plan for it.
    pub displaced: bool,
    pub replan: bool,
}

#[derive(Clone)]
pub struct Dossier {
    pub is_body: bool,
    pub pinned: bool,
    pub priority: u8,
    pub held_until: Tick,
    pub goal: Option<Goal>,
    pub queue: VecDeque<Goal>,
    /// The goal has had its arrival event.
    pub has_arrived: bool,
    /// The goal as sites, or where it idles.
    pub aim: Aim,
    pub verdict: Option<Verdict>,
    pub route: Arc<[Site]>,
    pub unreported: Unreported,
}

/// A generational arena. Which id comes next is a function of the ids in use, so a snapshot needs no free list;
/// the arena crates hand out other ids after being saved and restored.
#[derive(Default)]
pub struct Roster {
    pub figures: Vec<Figure>,
    pub dossiers: Vec<Option<Dossier>>,
    pub generations: Vec<u32>,
    vacant: BTreeSet<Slot>,
}

impl Roster {
    /// A roster of vacant slots that have got to these generations.
    pub fn vacant(generations: Vec<u32>) -> Self {
        let slots = generations.len();
        let figures = vec![Figure::new(Step::NONE, 0); slots];
        Self { figures, dossiers: vec![None; slots], generations, vacant: (0..slots as Slot).collect() }
    }

    pub fn count(&self) -> usize {
        self.figures.len() - self.vacant.len()
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        (0..).zip(&self.figures).filter(|(_, figure)| figure.step != Step::NONE).map(|(slot, _)| slot)
    }

    /// The slot that the next agent gets.
    pub fn next_slot(&self) -> Slot {
        self.vacant.first().copied().unwrap_or(self.figures.len() as Slot)
    }

    /// Fills a vacant slot, or the one after the last.
    pub fn insert(&mut self, slot: Slot, figure: Figure, dossier: Dossier) {
        if self.vacant.remove(&slot) {
            (self.figures[slot as usize], self.dossiers[slot as usize]) = (figure, Some(dossier));
        } else {
            self.figures.push(figure);
            self.dossiers.push(Some(dossier));
            self.generations.push(0);
        }
    }

    pub fn remove(&mut self, slot: Slot) {
        self.figures[slot as usize].step = Step::NONE;
        self.dossiers[slot as usize] = None;
        self.generations[slot as usize] = self.generations[slot as usize].wrapping_add(1);
        self.vacant.insert(slot);
    }

    pub fn id(&self, slot: Slot) -> AgentId {
        AgentId { slot, generation: self.generations[slot as usize] }
    }

    pub fn is_present(&self, slot: Slot) -> bool {
        self.dossiers.get(slot as usize).is_some_and(Option::is_some)
    }

    pub fn slot(&self, id: AgentId) -> Result<Slot, Error> {
        if self.is_present(id.slot) && self.id(id.slot) == id {
            Ok(id.slot)
        } else {
            Err(Error::UnknownAgent(id))
        }
    }

    pub fn figure(&self, slot: Slot) -> &Figure {
        &self.figures[slot as usize]
    }

    pub fn figure_mut(&mut self, slot: Slot) -> &mut Figure {
        &mut self.figures[slot as usize]
    }

    pub fn dossier(&self, slot: Slot) -> &Dossier {
        self.dossiers[slot as usize].as_ref().expect("ids are checked before they become slots")
    }

    pub fn dossier_mut(&mut self, slot: Slot) -> &mut Dossier {
        self.dossiers[slot as usize].as_mut().expect("ids are checked before they become slots")
    }
}
