//! Group orders: one place for a selection becomes a spot for each member.
//!
//! `approach.rs` finds which way the group leaves and arrives, `ground.rs` where its members could stand,
//! and `formation.rs` who takes which spot. From then on each member has a goal of its own.

mod approach;
mod formation;
mod ground;

use serde::{Deserialize, Serialize};

use super::Goal;
use super::roster::ColdState;
use super::world::World;
use crate::map::{MapData, NodeId};
use crate::planning::motion::{Slot, Vertex};
use approach::Approach;
use formation::Formation;
use ground::Ground;

/// Where [`move_group`](crate::Simulation::move_group) sends a selection, and how. A [`NodeId`] converts to one.
///
/// ```
/// use throng::{GroupOrder, NodeId};
///
/// let order = GroupOrder::new(NodeId(7)).with_queued(true).with_keep_pace(true);
/// assert_eq!(order.to, NodeId(7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GroupOrder {
    /// The place round which the members get their spots. It may be a wall.
    pub to: NodeId,
    /// The order comes after the members' present goals, and not in their place. Earlier spots become waypoints.
    #[serde(default)]
    pub queued: bool,
    /// Members that have a [speed](crate::Profile::with_speed) go no faster than the slowest member.
    #[serde(default)]
    pub keep_pace: bool,
}

impl GroupOrder {
    /// An order to go to a place now, each member at its own speed.
    pub const fn new(to: NodeId) -> Self {
        Self { to, queued: false, keep_pace: false }
    }

    /// This order, queued or not.
    pub const fn with_queued(self, queued: bool) -> Self {
        Self { queued, ..self }
    }

    /// This order, at the pace of the slowest or not.
    pub const fn with_keep_pace(self, keep_pace: bool) -> Self {
        Self { keep_pace, ..self }
    }
}

impl From<NodeId> for GroupOrder {
    fn from(to: NodeId) -> Self {
        Self::new(to)
    }
}

/// How near its spot at a waypoint a member has to come, in cells. Turning early, it need not fight for one cell.
const PASSING_RANGE: f64 = 3.0;

/// How near its spot a member that others wall out stays where it is, in its own widths. Getting through to the very
/// cell would stir up all who have come to rest.
const SETTLING_RANGE: f64 = 3.0;

struct Member {
    slot: Slot,
    /// Where it sets off from, and about how many ticks from now.
    start: Vertex,
    delay: f64,
    /// In lengths a tick.
    speed: f64,
}

impl World {
    /// The goal of each of these distinct agents under an order for the vertex `to`.
    pub fn spots(&self, slots: &[Slot], to: Vertex, order: GroupOrder) -> Vec<Goal> {
        if slots.is_empty() {
            return Vec::new();
        }
        let slowest = slots.iter().map(|&slot| self.top_speed(slot)).fold(f64::MAX, f64::min);
        let pace = order.keep_pace.then_some(slowest);
        let members: Vec<Member> = slots.iter().map(|&slot| self.member(slot, order.queued, pace)).collect();
        let approach = Approach::new(self, &members, to);
        let ground = Ground::new(self, &members, to, &approach);
        let spots = Formation::new(self, &members, &approach, ground).spots();
        spots.map(|spot| Goal::Spot(self.grid_index().node(spot.unwrap_or(to)), pace)).collect()
    }

    /// Whether an agent's goal is a group's waypoint, and `vertex` is near enough to that.
    pub fn passes_waypoint(&self, slot: Slot, vertex: Vertex) -> bool {
        let (cold, grid_index) = (self.roster.cold(slot), self.grid_index());
        let Some(Goal::Spot(node, _)) = cold.goal else { return false };
        grid_index.is_grid
            && !cold.queue.is_empty()
            && grid_index.length(&self.map, vertex, grid_index.vertex(node)) <= PASSING_RANGE
            && self.sees(slot, vertex, grid_index.vertex(node))
    }

    /// Makes the place where a member is its spot, if another member blocks it near the end of its way.
    ///
    /// That holds too if it had arrived and was pushed off, since the other may have settled on its spot meanwhile.
    pub fn settle_behind(&mut self, slot: Slot, blocker: Slot) {
        let (cold, grid_index, here) =
            (self.roster.cold(slot), self.grid_index(), self.roster.hot(slot).action.to);
        let Some(Goal::Spot(spot, pace)) = cold.goal else { return };
        let (spot, mover) = (grid_index.vertex(spot), self.mover(slot));
        let has_settled = |other: &ColdState| other.has_arrived && matches!(other.goal, Some(Goal::Spot(..)));
        if grid_index.is_grid
            && cold.queue.is_empty()
            && self.roster.is_present(blocker)
            && has_settled(self.roster.cold(blocker))
            && grid_index.length(&self.map, here, spot) <= SETTLING_RANGE * f64::from(1 + mover.reach)
            && self.sees(slot, here, spot)
            && mover.may_stop(&self.map, grid_index, here)
        {
            self.roster.cold_mut(slot).goal = Some(Goal::Spot(grid_index.node(here), pace));
            self.renew_order(slot);
        }
    }

    fn member(&self, slot: Slot, is_queued: bool, pace: Option<f64>) -> Member {
        let (cold, grid_index) = (self.roster.cold(slot), self.grid_index());
        let speed = |pace: Option<f64>| {
            pace.filter(|_| cold.profile.is_some()).unwrap_or(f64::MAX).min(self.top_speed(slot))
        };
        let (mut start, mut delay) = (self.roster.hot(slot).action.to, 0.0);
        for goal in cold.goal.iter().chain(&cold.queue).filter(|_| is_queued) {
            let next = goal.node().map_or(start, |node| grid_index.vertex(node));
            delay += grid_index.length(&self.map, start, next) / speed(goal.pace());
            start = next;
        }
        Member { slot, start, delay, speed: speed(pace) }
    }

    /// An agent's speed, or what its ticks a step come to.
    fn top_speed(&self, slot: Slot) -> f64 {
        let profile = self.profile(slot);
        profile.speed().unwrap_or(1.0 / f64::from(profile.ticks_per_step))
    }

    /// Whether the line between two vertices is open to an agent's kind. It is, on a map that can't tell.
    fn sees(&self, slot: Slot, from: Vertex, to: Vertex) -> bool {
        let [from, to] = [from, to].map(|vertex| self.grid_index().node(vertex));
        self.map.line_of_sight(from, to, self.profile(slot).kind) != Some(false)
    }
}
