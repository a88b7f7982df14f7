//! Keeping a simulation's calls, so that a run can be played again elsewhere.

use std::ops::Range;

use super::{AgentId, Error, Goal, Settings, Simulation, Snapshot};
use crate::map::{CompiledMap, Edit, NodeId, Profile};

/// An accepted call that changed something.
#[derive(Clone, Debug)]
pub(crate) enum Call {
    Add { id: AgentId, node: NodeId, profile: Profile, is_body: bool },
    Remove(AgentId),
    SetGoal(AgentId, Goal),
    QueueGoal(AgentId, Goal),
    Stop(AgentId),
    SetPinned(AgentId, bool),
    SetPriority(AgentId, u8),
    SetProfile(AgentId, Profile),
    Hold(AgentId, u32),
    Teleport(AgentId, NodeId),
    Replan(Vec<AgentId>),
    Reserve(NodeId, Range<u64>),
    Release(NodeId, Range<u64>),
    Edit(Edit),
    SetDepth(u32),
    SetSectionSize(Option<u32>),
}

#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Call(Call),
    Prepare,
    /// A round began. A `plan` that did nothing isn't recorded; one that `advance` made is.
    Plan,
    /// `landed` tells whether the round that was out had finished. In lockstep it always has.
    Advance {
        landed: bool,
    },
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a recording has only one")]
pub(crate) enum Start {
    Fresh { map: CompiledMap, settings: Settings },
    Snapshot(Snapshot),
}

/// A stretch of a run: where it began, and every call since. Written as a scenario, it replays to the same hash.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(crate) start: Start,
    pub(crate) entries: Vec<Entry>,
    pub(crate) end_tick: u64,
    pub(crate) end_hash: u64,
}

impl Simulation {
    /// Records every call from now on, in place of any earlier recording.
    ///
    /// If anything has been called yet, the recording begins with a [`snapshot`](Self::snapshot).
    pub fn start_recording(&mut self) -> Result<(), Error> {
        // A scenario's list of nodes has no place for hidden state.
        let start = match self.is_fresh && !self.world.map.has_hidden_state() {
            true => Start::Fresh { map: self.world.map.clone(), settings: self.settings.clone() },
            false => Start::Snapshot(self.snapshot()?),
        };
        self.tape = Some((start, Vec::new()));
        Ok(())
    }

    /// The recording so far, if one was started.
    pub fn recording(&self) -> Option<Recording> {
        let (start, entries) = self.tape.clone()?;
        Some(Recording { start, entries, end_tick: self.now(), end_hash: self.state_hash() })
    }

    /// Ends the recording, and returns it.
    pub fn stop_recording(&mut self) -> Option<Recording> {
        let (start, entries) = self.tape.take()?;
        Some(Recording { start, entries, end_tick: self.now(), end_hash: self.state_hash() })
    }

    pub(super) fn record(&mut self, entry: impl FnOnce() -> Entry) {
        self.is_fresh = false;
        if let Some((_, entries)) = &mut self.tape {
            entries.push(entry());
        }
    }

    pub(super) fn record_call(&mut self, call: impl FnOnce() -> Call) {
        self.record(|| Entry::Call(call()));
    }
}
