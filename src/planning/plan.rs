//! The plans of all agents, as the planner publishes them and the host follows them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::motion::{Action, GridIndex, Slot, Step, Tick};
use super::prefetch::{BATCH, prefetch_all};
use crate::limits::MAX_DEPTH;
use crate::planning::tuning::MAX_PACE;

/// No run reaches this tick, and below it no sum of ticks overflows.
pub const LAST_TICK: Tick = 1 << 60;

/// Every agent's steps under the classic rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StepRings {
    /// Each slot has a ring of this many steps, a power of two.
    pub ring: Tick,
    pub steps: Vec<Step>,
}

impl StepRings {
    #[inline]
    pub fn step(&self, agent: Slot, tick: Tick) -> Step {
        let index = Tick::from(agent) * self.ring + (tick & self.ring.wrapping_sub(1));
        self.steps.get(index as usize).copied().unwrap_or(Step::NONE)
    }
}

/// The plans of some agents, end to end.
///
/// Memory that one thread takes and another frees is slow, so the host makes its own copies.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ActionLists {
    /// Each with the length of its plan.
    agents: Vec<(Slot, u32)>,
    actions: Vec<Action>,
}

impl ActionLists {
    pub fn with_capacity(agents: usize, actions_each: usize) -> Self {
        Self { agents: Vec::with_capacity(agents), actions: Vec::with_capacity(agents * actions_each) }
    }

    pub fn push(&mut self, agent: Slot, actions: &[Action]) {
        self.agents.push((agent, actions.len() as u32));
        self.actions.extend_from_slice(actions);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Slot, &[Action])> {
        let mut rest = &self.actions[..];
        self.agents
            .iter()
            .map_while(move |&(agent, length)| Some((agent, rest.split_off(..length as usize)?)))
    }
}

/// What a round has to say about the plans.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Moves {
    /// All of them.
    Steps(StepRings),
    /// Those that changed, each from the action that its agent has begun. So a quiet round publishes nothing.
    Actions(ActionLists),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Revision {
    pub start: Tick,
    pub end: Tick,
    pub moves: Moves,
}

/// The moves that begin from `start` until `end`, which are free of collisions. One of its two forms is empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub start: Tick,
    pub end: Tick,
    rings: StepRings,
    /// Checkpoints share the plans that have not changed between them.
    actions: Vec<Arc<[Action]>>,
}

/// What a plan has for one agent at one tick.
pub struct Cue {
    /// The last action that it has begun.
    pub current: Action,
    /// The action that it begins at this tick.
    pub begins: Option<Action>,
    /// The next tick at which it may begin one.
    pub next: Tick,
}

impl Plan {
    /// Takes in a round's revision, calls `revised` for each agent that it singles out, and returns spare memory.
    pub fn revise(&mut self, revision: Revision, mut revised: impl FnMut(Slot)) -> Vec<Step> {
        (self.start, self.end) = (revision.start, revision.end);
        match revision.moves {
            Moves::Steps(rings) => {
                (0..std::mem::take(&mut self.actions).len() as Slot).for_each(revised);
                std::mem::replace(&mut self.rings, rings).steps
            }
            Moves::Actions(plans) => {
                for (index, (agent, actions)) in plans.iter().enumerate() {
                    if let Some(&(later, _)) = plans.agents.get(index + BATCH / 4)
                        && let Some(old) = self.actions.get(later as usize)
                    {
                        prefetch_all(old);
                    }
                    self.actions.resize_with(self.actions.len().max(agent as usize + 1), Arc::default);
                    match Arc::get_mut(&mut self.actions[agent as usize]) {
                        Some(old) if old.len() == actions.len() => old.copy_from_slice(actions),
                        _ => self.actions[agent as usize] = actions.into(),
                    }
                    revised(agent);
                }
                self.rings = StepRings::default();
                Vec::new()
            }
        }
    }

    #[inline]
    pub fn prefetch(&self, agent: Slot) {
        if let Some(actions) = self.actions.get(agent as usize) {
            prefetch_all(&actions[..actions.len().min(3)]);
        }
    }

    /// `None` if the plan doesn't know of the agent.
    #[inline]
    pub fn cue(&self, agent: Slot, tick: Tick) -> Option<Cue> {
        if let Some(actions) = self.actions.get(agent as usize) {
            let index = actions.get(1..)?.iter().take_while(|action| action.begin < tick).count();
            let mut ahead = actions[index + 1..].iter().peekable();
            let begins = ahead.next_if(|action| action.begin == tick && tick < self.end).copied();
            return Some(Cue {
                current: actions[index],
                begins,
                next: ahead.next().map_or(Tick::MAX, |it| it.begin),
            });
        }
        let last = self.rings.step(agent, tick);
        if last == Step::NONE || tick < self.start || tick > self.end {
            return None;
        }
        let next = self.rings.step(agent, tick + 1);
        let begins = (tick < self.end && next.moves()).then(|| Action::unit(next.from(), next.to(), tick));
        // The host waits at the end of a plan, so the next plan may have a move at that very tick.
        Some(Cue { current: Action::rest(last.to(), 0), begins, next: self.end.min(tick + 1) })
    }

    /// The actions that an agent begins from `tick` to the end of the plan.
    pub fn actions(&self, agent: Slot, mut tick: Tick) -> impl Iterator<Item = Action> {
        let cues = std::iter::from_fn(move || {
            let cue = self.cue(agent, tick).filter(|_| tick < self.end)?;
            tick = cue.next;
            Some(cue)
        });
        cues.filter_map(|cue| cue.begins)
    }

    /// Whether a plan that was read from a snapshot has a possible length, and keeps to the map.
    pub fn fits(&self, grid_index: GridIndex) -> bool {
        window_fits(self.start, self.end)
            && self.rings.fits(grid_index)
            && self.actions.iter().all(|actions| actions_fit(actions, grid_index))
    }
}

impl Revision {
    /// Whether a revision that was read from a snapshot has a possible length, and keeps to the map and the slots.
    pub fn fits(&self, grid_index: GridIndex, slots: usize) -> bool {
        window_fits(self.start, self.end)
            && match &self.moves {
                Moves::Steps(rings) => rings.fits(grid_index) && self.end - self.start < rings.ring,
                Moves::Actions(plans) => plans
                    .iter()
                    .all(|(agent, actions)| (agent as usize) < slots && actions_fit(actions, grid_index)),
            }
    }
}

impl StepRings {
    fn fits(&self, grid_index: GridIndex) -> bool {
        let is_on_map = |step: &Step| {
            *step == Step::NONE || grid_index.contains(step.from()) && grid_index.contains(step.to())
        };
        (self.ring.is_power_of_two() || self.steps.is_empty())
            && self.ring <= 2 * Tick::from(MAX_DEPTH)
            && self.steps.iter().all(is_on_map)
    }
}

fn window_fits(start: Tick, end: Tick) -> bool {
    end < LAST_TICK
        && end.checked_sub(start).is_some_and(|length| length <= 2 * Tick::from(MAX_DEPTH) * MAX_PACE)
}

fn actions_fit(actions: &[Action], grid_index: GridIndex) -> bool {
    let fits = |it: &Action| {
        grid_index.contains(it.from) && grid_index.contains(it.to) && it.begin <= it.end && it.end < LAST_TICK
    };
    let follows_on = |pair: &[Action]| pair[0].end <= pair[1].begin && pair[1].ticks() > 0;
    actions.iter().all(fits) && actions.windows(2).all(follows_on)
}
