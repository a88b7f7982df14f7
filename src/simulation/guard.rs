//! The final check on every move: agents follow the published plan only as far as the world still allows.

use smallvec::SmallVec;

use super::roster::HotState;
use super::world::World;
use crate::planning::motion::{Action, Slot, Tick};
use crate::planning::{Plan, mix};

/// How many agents ahead of their turn their plans are asked for.
const LOOKAHEAD: usize = 16;

#[derive(Default)]
pub struct Guard {
    /// The agents for which the plan may have something in this tick.
    due: Vec<Slot>,
    /// The agents that begin a move in this tick, by rising slot, each with the action that it had before.
    begun: Vec<(Slot, Action)>,
    /// The agents that are off plan in this tick, and have yet to be checked for others moving into them.
    unchecked: Vec<Slot>,
}

impl Guard {
    /// Begins the moves that the plan has at `cursor`, and adds the agents that can't keep to it to `taken_off_plan`.
    ///
    /// The plan is free of collisions, and so is standing still. So the only possible collision is a planned
    /// move into an agent that is off plan.
    pub fn step(&mut self, world: &mut World, plan: &Plan, cursor: Tick, taken_off_plan: &mut Vec<Slot>) {
        let due = (0..).zip(&world.roster.hot).filter(|(_, hot)| hot.next_cue <= cursor);
        self.due.extend(due.map(|(slot, _)| slot));
        for index in 0..self.due.len() {
            self.due.get(index + LOOKAHEAD).into_iter().for_each(|&later| plan.prefetch(later));
            self.follow_plan(world, plan, cursor, self.due[index], taken_off_plan);
        }
        self.due.clear();
        self.begun.iter().for_each(|&(slot, _)| world.occupy(slot));
        while let Some(slot) = self.unchecked.pop() {
            self.stop_those_behind(world, slot, taken_off_plan);
        }
        let moves = self.begun.drain(..).map(|(slot, _)| world.hash_of_action(slot));
        world.history = mix(world.history, moves.fold(0, u64::wrapping_add));
        world.tick += 1;
    }

    #[inline]
    fn follow_plan(
        &mut self,
        world: &mut World,
        plan: &Plan,
        cursor: Tick,
        slot: Slot,
        taken_off_plan: &mut Vec<Slot>,
    ) {
        let (hot, now) = (world.roster.hot(slot), world.tick);
        let cue =
            plan.cue(slot, cursor).filter(|cue| !hot.off_plan && is_where(&cue.current, cursor, world, hot));
        let begins = cue.as_ref().and_then(|cue| cue.begins).map(|action| action.at(now));
        let cue = cue.filter(|_| begins.is_none_or(|action| may_begin(world, hot, &action)));
        let hot = world.roster.hot_mut(slot);
        let Some(cue) = cue else {
            if !std::mem::replace(&mut hot.off_plan, true) {
                taken_off_plan.push(slot);
            }
            return self.unchecked.push(slot);
        };
        hot.next_cue = cue.next;
        if let Some(action) = begins {
            self.begun.push((slot, std::mem::replace(&mut hot.action, action)));
            world.occupancy.prefetch(action.to);
        }
    }

    /// Takes those that are beginning to move into an agent that is off plan off their plans too.
    fn stop_those_behind(&mut self, world: &mut World, slot: Slot, taken_off_plan: &mut Vec<Slot>) {
        let (mover, action) = (world.mover(slot), &world.roster.hot(slot).action);
        let mut colliding = SmallVec::<[Slot; 4]>::new();
        world.conflicts(mover, action, |other| {
            if other != slot {
                colliding.push(other);
            }
        });
        for other in colliding {
            let (hot, index) =
                (world.roster.hot_mut(other), self.begun.binary_search_by_key(&other, |it| it.0));
            if let (Ok(index), false) = (index, hot.off_plan) {
                (hot.action, hot.off_plan, hot.next_cue) = (self.begun[index].1, true, 0);
                self.unchecked.push(other);
                taken_off_plan.push(other);
            }
        }
        world.reclaim(slot);
    }
}

/// Whether an agent has made the move that the plan expects at `cursor`, or is no further from its end.
#[inline]
pub fn is_where(expected: &Action, cursor: Tick, world: &World, hot: &HotState) -> bool {
    let (actual, now) = (&hot.action, world.tick);
    // An agent that has lost its speed keeps its carry in case it gets another, but no plan depends on that.
    expected.to == actual.to
        && (expected.carry == actual.carry || world.rules.mover(hot.mover).profile.speed.is_none())
        && (expected.facing == actual.facing || !world.rules.mover(hot.mover).turns())
        && (actual.end <= now
            || (expected.from, expected.sweeps) == (actual.from, actual.sweeps)
                && actual.end - now + cursor <= expected.end)
}

/// Whether a planned move is still allowed by the agent's hold or pin, the map and the reserved nodes.
#[inline]
fn may_begin(world: &World, hot: &HotState, action: &Action) -> bool {
    let (mover, grid_index, &Action { from, to, .. }) =
        (world.rules.mover(hot.mover), world.grid_index(), action);
    let is_on_map = || {
        mover.cost(&world.map, grid_index, from, to).is_some()
            && mover
                .link(&world.map, grid_index, from, to)
                .is_none_or(|it| action.ticks() == Tick::from(it.ticks))
    };
    if action.turned != 0 {
        return hot.frozen_until <= action.begin;
    }
    hot.frozen_until <= action.begin
        && (mover.extent <= 1 && !world.edited.may_affect(action) || is_on_map())
        && world.timetable.bars(&world.rules, mover, action, 0).is_none()
}
