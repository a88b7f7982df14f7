//! Recorded calls as the keys of events.

use std::collections::BTreeSet;
use std::ops::Range;

use super::terms::{self, count, row};
use crate::simulation::recording::Call;
use crate::{AgentId, Edit, Goal, Grid, NodeId, Profile};

pub struct Transcriber<'a> {
    grid: Option<&'a Grid>,
    /// The agents that came during the recording, and not with its snapshot.
    added: BTreeSet<AgentId>,
}

impl<'a> Transcriber<'a> {
    pub fn new(grid: Option<&'a Grid>) -> Self {
        Self { grid, added: BTreeSet::new() }
    }

    /// An event's keys but for its tick, or `None` for a call that had no effect.
    pub fn action(&mut self, call: &Call) -> Option<String> {
        if let Call::Add { id, .. } = call {
            self.added.insert(*id);
        }
        let order = |id: &AgentId, more: String| format!("agent = {}{more}", self.name(*id));
        let (verb, keys) = match call {
            Call::Add { id, node, profile, is_body } => ("spawn", self.spawn(*id, *node, profile, *is_body)),
            Call::Remove(id) => ("remove", order(id, String::new())),
            Call::SetGoal(id, goal) => ("set_goal", order(id, format!(", goal = {}", self.goal(goal)))),
            Call::QueueGoal(id, goal) => ("queue_goal", order(id, format!(", goal = {}", self.goal(goal)))),
            Call::Stop(id) => ("stop", order(id, String::new())),
            Call::SetPinned(id, pinned) => (if *pinned { "pin" } else { "unpin" }, order(id, String::new())),
            Call::SetPriority(id, priority) => {
                ("set_priority", order(id, format!(", priority = {priority}")))
            }
            Call::SetProfile(id, profile) => {
                ("set_profile", order(id, format!(", profile = {}", terms::profile(profile))))
            }
            Call::Hold(id, ticks) => ("hold", order(id, format!(", ticks = {ticks}"))),
            Call::Teleport(id, node) => ("teleport", order(id, format!(", to = {}", self.place(*node)))),
            Call::Replan(ids) if ids.is_empty() => return None,
            Call::Replan(ids) => ("replan", format!("agent = {}", row(ids.iter().map(|&id| self.name(id))))),
            Call::Reserve(node, ticks) => ("reserve", self.booking(*node, ticks)?),
            Call::Release(node, ticks) => ("release", self.booking(*node, ticks)?),
            Call::Edit(edit) => self.edit(edit),
            Call::SetDepth(depth) => ("set", format!("depth = {depth}")),
            Call::SetSectionSize(size) => ("set", format!("section_size = {}", terms::section_size(*size))),
        };
        Some(format!("do = \"{verb}\", {keys}"))
    }

    fn name(&self, id: AgentId) -> String {
        match id.generation() {
            generation @ 1.. if self.added.contains(&id) => format!("\"{}.{generation}\"", id.index()),
            _ => format!("\"{}\"", id.index()),
        }
    }

    fn place(&self, node: NodeId) -> String {
        self.grid.and_then(|grid| grid.xy(node)).map_or(node.0.to_string(), |(x, y)| format!("[{x}, {y}]"))
    }

    fn spawn(&self, id: AgentId, node: NodeId, profile: &Profile, is_body: bool) -> String {
        let mut keys = format!("name = {}, at = {}", self.name(id), self.place(node));
        if *profile != Profile::default() {
            keys += &format!(", profile = {}", terms::profile(profile));
        }
        keys + if is_body { ", body = true" } else { "" }
    }

    fn goal(&self, goal: &Goal) -> String {
        match goal {
            Goal::Cell(node) => self.place(*node),
            Goal::Visit(node) => format!("{{ visit = {} }}", self.place(*node)),
            Goal::AnyOf(nodes) => {
                format!("{{ any_of = {} }}", row(nodes.iter().map(|&node| self.place(node))))
            }
            Goal::Within(node, range) => format!("{{ around = {}, within = {range:?} }}", self.place(*node)),
            Goal::Near(node) => format!("{{ near = {} }}", self.place(*node)),
            Goal::Follow(id, range) => format!("{{ follow = {}, within = {range:?} }}", self.name(*id)),
        }
    }

    fn booking(&self, node: NodeId, ticks: &Range<u64>) -> Option<String> {
        let last = ticks.clone().next_back()?;
        let until = if ticks.end == u64::MAX { String::new() } else { format!(", until = {}", count(last)) };
        Some(format!("at = {}, from = {}{until}", self.place(node), count(ticks.start)))
    }

    fn edit(&self, edit: &Edit) -> (&'static str, String) {
        let at = format!("at = {}", self.place(edit.node()));
        match *edit {
            Edit::Open(_) => ("open", at),
            Edit::Close(_) => ("close", at),
            Edit::Cost(_, cost) => ("set_cost", format!("{at}, cost = {cost:?}")),
            Edit::Admit(_, kinds) => ("admit", format!("{at}, kinds = {}", terms::kinds(kinds))),
            Edit::Cell(_, cell) => ("set_cell", format!("{at}, {}", terms::terrain(cell))),
            Edit::AddEdge(from, edge) => ("add_edge", terms::edge(from, edge)),
            Edit::RemoveEdge(from, to) => {
                ("remove_edge", format!("from = {}, to = {}, one_way = true", from.0, to.0))
            }
        }
    }
}
