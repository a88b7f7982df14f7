//! The last word on every step: agents follow the published plan only as far as the world still allows.

use super::roster::Figure;
use super::world::World;
use crate::planning::motion::{Slot, Step, Tick};
use crate::planning::{Plan, mix};

#[derive(Default)]
pub struct Guard {
    /// The agents that are taking another step than their last, and that last step.
    changed: Vec<(Slot, Step)>,
    /// Each slot's last step, valid for the agents in `changed`.
    last: Vec<Step>,
    /// The agents that stand where the plan doesn't expect them.
    obstacles: Vec<Slot>,
    rivals: Vec<Slot>,
}

impl Guard {
    /// Moves everyone on by the plan's step after `cursor`. Agents newly off their plans are added to `strays`.
    ///
    /// The plan is free of collisions, and so is standing still. So only a planned step into a stray can collide.
    pub fn step(&mut self, world: &mut World, plan: &Plan, cursor: Tick, strays: &mut Vec<Slot>) {
        world.tick += 1;
        self.choose_steps(world, plan, cursor, strays);
        self.changed.iter().for_each(|&(slot, last)| world.vacate(slot, last));
        for &(slot, _) in &self.changed {
            if let Figure { astray: false, step, .. } = *world.roster.figure(slot) {
                world.occupy(slot, step);
            }
        }
        while let Some(obstacle) = self.obstacles.pop() {
            self.stop_those_behind(world, obstacle, strays);
        }
        let moves = self.changed.drain(..).map(|(slot, _)| (slot, world.roster.figure(slot).step));
        let sum =
            moves.fold(0, |sum: u64, (slot, step)| sum.wrapping_add(mix(step.0, u64::from(slot) << 32)));
        world.history = mix(world.history, sum);
    }

    fn choose_steps(&mut self, world: &mut World, plan: &Plan, cursor: Tick, strays: &mut Vec<Slot>) {
        self.last.resize(world.roster.figures.len(), Step::NONE);
        for slot in 0..world.roster.figures.len() as Slot {
            let figure = *world.roster.figure(slot);
            let (last, planned) = (figure.step, plan.step(slot, cursor + 1));
            if last == Step::NONE
                || planned == last && !figure.astray && !last.moves() && plan.step(slot, cursor) == last
            {
                continue;
            }
            let expected = plan.step(slot, cursor);
            let on_plan = !figure.astray && is_where(expected, last);
            let follows = on_plan
                && planned != Step::NONE
                && (last.ticks_left() > 0 || may_begin(world, &figure, planned));
            let next = if follows { planned } else { world.mover(slot).carry_on(last) };
            // With the plan used up everyone stands, and that strays from nothing.
            let astray = !(follows || on_plan && planned == Step::NONE && last.ticks_left() == 0);
            if astray {
                self.obstacles.push(slot);
                strays.extend((!figure.astray).then_some(slot));
            }
            if next != last {
                self.changed.push((slot, last));
            }
            self.last[slot as usize] = last;
            let move_ticks =
                if last.ticks_left() == 0 { next.ticks_left() as u8 + 1 } else { figure.move_ticks };
            *world.roster.figure_mut(slot) = Figure { step: next, move_ticks, astray, ..figure };
        }
    }

    /// Puts a stray on its sites, and makes strays of the agents that were moving into it.
    fn stop_those_behind(&mut self, world: &mut World, stray: Slot, strays: &mut Vec<Slot>) {
        let standing = (world.mover(stray), world.roster.figure(stray).step);
        world.rules.near(standing.0, standing.1, |site| {
            let clashes = |&other: &Slot| {
                let Figure { step, astray, .. } = *world.roster.figure(other);
                !astray && step.moves() && world.rules.clash(standing, (world.mover(other), step))
            };
            self.rivals.extend(world.holder(site).filter(clashes));
        });
        let step = standing.1;
        for rival in self.rivals.drain(..) {
            if !world.roster.figure(rival).astray {
                world.vacate(rival, world.roster.figure(rival).step);
                let step = world.mover(rival).carry_on(self.last[rival as usize]);
                let figure = world.roster.figure_mut(rival);
                (figure.step, figure.astray) = (step, true);
                self.obstacles.push(rival);
                strays.push(rival);
            }
        }
        world.occupy(stray, step);
    }
}

/// Whether an agent that took `actual` is where, and as far into a move as, the plan has it.
#[inline]
pub fn is_where(expected: Step, actual: Step) -> bool {
    expected == actual
        || expected.ticks_left() == 0 && actual.ticks_left() == 0 && expected.to() == actual.to()
}

#[inline]
fn may_begin(world: &World, figure: &Figure, step: Step) -> bool {
    let (mover, frame) = (world.rules.mover(figure.mover), world.frame());
    !step.moves()
        || figure.frozen_until < world.tick
            && (mover.plain && !world.edited.touch(step)
                || mover.cost(&world.map, frame, step.from(), step.to()).is_some())
            && !world.timetable.bars(frame, mover, step, world.tick)
}
