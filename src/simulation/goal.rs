//! What agents are told to do, and what they report.

use serde::{Deserialize, Serialize};

use super::AgentId;
use crate::map::NodeId;

/// Where an agent is to go. A [`NodeId`] converts to [`Goal::Cell`].
///
/// A range is in cells on a grid, between positions on another map that has them, and in edges on one that hasn't.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// Go there and stay. Many agents with the same goal gather round it.
    Cell(NodeId),
    /// Touch the node, then idle. Use it where another goal follows: others needn't plan round a stay.
    ///
    /// With a priority of 0, the agent waits to set off while its way is overloaded.
    Visit(NodeId),
    /// Go to the nearest of these and stay.
    AnyOf(Vec<NodeId>),
    /// Go to within this range of the node and stay.
    Within(NodeId, f64),
    /// Go there, or as near as possible if it can't be reached.
    Near(NodeId),
    /// Keep within this range of another agent, or next to it. The goal ends when that agent is removed.
    Follow(AgentId, f64),
}

impl From<NodeId> for Goal {
    fn from(node: NodeId) -> Self {
        Self::Cell(node)
    }
}

/// What an agent did in the last tick, and why it isn't moving if it isn't.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// It has no goal. It steps aside for others, and goes back.
    Idle,
    /// It moved towards its goal, or out of another's way.
    Moving,
    /// It is letting others pass, or waiting for its route or for room on an overloaded way.
    Waiting,
    /// It has waited for a while behind this agent.
    Blocked(AgentId),
    /// It is held for some ticks.
    Held,
    /// It is pinned, or is a body.
    Pinned,
    /// It is on its goal.
    Arrived,
    /// Others have its goal, and it waits beside them.
    Gathered,
    /// Its goal can't be reached, and it is as near as it can get.
    Nearest,
    /// No way leads to its goal. It sets off when an edit opens one.
    Unreachable,
    /// A way exists, but it can't get past the other agents. It tries again when something changes.
    Stuck,
}

impl Status {
    /// Whether the agent will stay as it is until it gets an order, is pushed aside or the world changes.
    pub fn is_at_rest(self) -> bool {
        !matches!(self, Self::Moving | Self::Waiting | Self::Blocked(_) | Self::Held)
    }
}

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// An agent reached a goal. It reaches one a tick at most.
    Arrived {
        /// Who.
        agent: AgentId,
        /// Where it stands.
        node: NodeId,
    },
    /// An agent's status changed.
    StatusChanged {
        /// Who.
        agent: AgentId,
        /// Its new status.
        status: Status,
    },
    /// An agent holds a node at a tick for which it was reserved: it could not dodge the obstacle.
    Struck {
        /// Who.
        agent: AgentId,
        /// The reserved node.
        node: NodeId,
    },
    /// The section size that was set no longer keeps `agents / section size <= depth / 2`.
    /// Agents still never collide, but more of their steps are the filler's.
    SectionTooSmall {
        /// The size that was set.
        section_size: u32,
        /// The least that keeps the rule.
        needed: u32,
    },
}
