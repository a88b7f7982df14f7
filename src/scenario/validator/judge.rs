//! The rules of one tick, for paths files and running simulations alike.

use std::f64::consts::FRAC_1_SQRT_2;

use super::gait::{Gait, Offset, Pace, come_closer, is_light};
use super::{Foul, Rule};
use crate::{Grid, MapData, NodeId, Profile};

/// Above this radius, 1 / (2 * sqrt 5), a sweeping move may not follow right behind a gliding one.
const SNUG_RADIUS: f64 = 0.223_606_797_749_979;

/// What an agent did in one tick. With no ticks left it is on `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub from: NodeId,
    pub to: NodeId,
    pub ticks: u32,
    pub ticks_left: u32,
}

impl Step {
    pub fn one_tick(from: NodeId, to: NodeId) -> Self {
        Self { from, to, ticks: 1, ticks_left: 0 }
    }

    /// Whether it is a move of several ticks. It stays one if the agent is given a quicker profile on the way.
    fn is_slow(self) -> bool {
        self.from != self.to && self.ticks > 1
    }
}

/// An agent at one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mover {
    /// Its name in a foul.
    pub index: usize,
    /// From [`Judge::gait`].
    pub gait: usize,
    pub step: Step,
}

/// Which mover holds each node. Clearing it costs only what was put in.
struct Holders {
    /// A place in the list of movers plus 1, or 0.
    places: Vec<u32>,
    held: Vec<NodeId>,
}

impl Holders {
    fn get(&self, node: NodeId) -> Option<usize> {
        (*self.places.get(node.index())? as usize).checked_sub(1)
    }

    /// Takes a node, or returns who else has it.
    fn take(&mut self, node: NodeId, place: usize) -> Option<usize> {
        let other = self.get(node);
        self.places[node.index()] = place as u32 + 1;
        self.held.push(node);
        other.filter(|&other| other != place)
    }

    fn clear(&mut self) {
        for node in self.held.drain(..) {
            self.places[node.index()] = 0;
        }
    }
}

/// Call [`Judge::before`] and [`Judge::after`] around each tick, with the movers in the same order.
pub(super) struct Judge {
    radius: f64,
    gaits: Vec<Gait>,
    /// The movers before the tick. A step with no ticks left stands for being at rest on its end.
    earlier: Vec<Mover>,
    held_earlier: Holders,
    held: Holders,
}

/// The map and the tick that are being judged.
pub(super) struct Scene<'a> {
    map: &'a dyn MapData,
    grid: Option<&'a Grid>,
    tick: u64,
}

impl<'a> Scene<'a> {
    pub fn new(map: &'a dyn MapData, tick: u64) -> Self {
        Self { map, grid: map.as_grid(), tick }
    }

    pub fn name(&self, node: NodeId) -> String {
        self.grid.and_then(|grid| grid.xy(node)).map_or(node.to_string(), |(x, y)| format!("({x},{y})"))
    }

    pub fn foul(&self, rule: Rule, cause: String) -> Result<(), Foul> {
        Err(Foul { tick: self.tick, rule, cause })
    }

    /// A foul in one agent's step.
    pub fn blame(&self, mover: &Mover, rule: Rule, fault: &str) -> Result<(), Foul> {
        let (from, to) = (self.name(mover.step.from), self.name(mover.step.to));
        self.foul(rule, format!("agent {} goes from {from} to {to}, {fault}", mover.index))
    }

    fn xy(&self, node: NodeId) -> Offset {
        self.grid.and_then(|grid| grid.xy(node)).map_or((0, 0), |(x, y)| (x as i32, y as i32))
    }

    fn shift(&self, step: Step) -> Offset {
        let (from, to) = (self.xy(step.from), self.xy(step.to));
        (to.0 - from.0, to.1 - from.1)
    }

    /// The cell at an offset from a node, unless that is off the map.
    fn beside(&self, node: NodeId, (dx, dy): Offset) -> Option<NodeId> {
        if (dx, dy) == (0, 0) {
            return Some(node);
        }
        let (x, y) = self.xy(node);
        self.grid?.node((x + dx) as u32, (y + dy) as u32).ok()
    }
}

impl Judge {
    pub fn new(map: &dyn MapData, radius: f64) -> Self {
        let holders = || Holders { places: vec![0; map.node_count()], held: Vec::new() };
        Self { radius, gaits: Vec::new(), earlier: Vec::new(), held_earlier: holders(), held: holders() }
    }

    /// The number that stands for a profile. `likely` is tried first.
    pub fn gait(&mut self, scene: &Scene, profile: &Profile, likely: usize) -> usize {
        let fits = |gait: &Gait| gait.profile == *profile;
        if self.gaits.get(likely).is_some_and(fits) {
            return likely;
        }
        self.gaits.iter().position(fits).unwrap_or_else(|| {
            self.gaits.push(Gait::new(profile.clone(), scene.grid));
            self.gaits.len() - 1
        })
    }

    /// The movers as [`Judge::before`] last saw them.
    pub fn earlier(&self) -> &[Mover] {
        &self.earlier
    }

    /// Whether the mover at this place in the list held a node before the tick.
    pub fn held_before(&self, node: NodeId, place: usize) -> bool {
        self.held_earlier.get(node) == Some(place)
    }

    /// The place in the list of the mover that holds a node after the tick.
    pub fn holder(&self, node: NodeId) -> Option<usize> {
        self.held.get(node)
    }

    /// Whether a mover's footprint covers a node once its step is over.
    pub fn covers(&self, scene: &Scene, mover: &Mover, node: NodeId) -> bool {
        let footprint = &self.gaits[mover.gait].profile.footprint;
        footprint.iter().any(|&offset| scene.beside(mover.step.to, offset) == Some(node))
    }

    /// Takes the movers with the steps that they last made, and checks that they don't overlap.
    pub fn before(&mut self, scene: &Scene, movers: &[Mover]) -> Result<(), Foul> {
        self.earlier.clear();
        self.earlier.extend_from_slice(movers);
        let settled = movers.iter().map(|mover| match mover.step {
            Step { to, ticks_left: 0, .. } => Mover { step: Step::one_tick(to, to), ..*mover },
            _ => *mover,
        });
        claim(scene, &self.gaits, &mut self.held_earlier, settled, movers)
    }

    /// Checks the steps of one tick.
    pub fn after(&mut self, scene: &Scene, movers: &[Mover]) -> Result<(), Foul> {
        if movers.len() != self.earlier.len() {
            let (now, then) = (movers.len(), self.earlier.len());
            return scene
                .foul(Rule::Continuity, format!("the number of agents changes from {then} to {now}"));
        }
        for (mover, earlier) in movers.iter().zip(&self.earlier) {
            self.check_step(scene, mover, earlier.step)?;
        }
        claim(scene, &self.gaits, &mut self.held, movers.iter().copied(), movers)?;
        for mover in movers.iter().filter(|mover| mover.step.from != mover.step.to) {
            self.check_swap(scene, mover, movers)?;
            if let Some(pace) = self.pace(scene, mover).filter(|pace| pace.glides() && !mover.step.is_slow())
            {
                self.check_clearance(scene, mover, pace.by, movers)?;
                self.check_headway(scene, mover, pace.by, movers)?;
            }
        }
        Ok(())
    }

    fn pace(&self, scene: &Scene, mover: &Mover) -> Option<&Pace> {
        self.gaits[mover.gait].pace(scene.shift(mover.step))
    }

    /// One agent's step, as if it were alone.
    fn check_step(&self, scene: &Scene, mover: &Mover, earlier: Step) -> Result<(), Foul> {
        let (step, profile) = (mover.step, &self.gaits[mover.gait].profile);
        if earlier.ticks_left > 0 {
            if step == (Step { ticks_left: earlier.ticks_left - 1, ..earlier }) {
                return Ok(());
            }
            let fault = format!("and so breaks off or mistimes its move to {}", scene.name(earlier.to));
            return scene.blame(mover, Rule::Timing, &fault);
        }
        if step.from != earlier.to {
            return scene.blame(
                mover,
                Rule::Continuity,
                &format!("but it was on {}", scene.name(earlier.to)),
            );
        }
        if step.from == step.to {
            return Ok(());
        }
        let ticks = profile.ticks_per_step;
        if (step.ticks, step.ticks_left) != (ticks, ticks - 1) {
            return scene.blame(
                mover,
                Rule::Timing,
                &format!("not in the {ticks} ticks that its step takes"),
            );
        }
        if !scene.map.is_open(step.to, profile.kind) {
            return scene.blame(mover, Rule::ClosedCell, "which is closed to it");
        }
        let Some(grid) = scene.grid else {
            let mut is_edge = false;
            scene.map.edges(step.from, profile.kind, &mut |to, _| is_edge |= to == step.to);
            return if is_edge {
                Ok(())
            } else {
                scene.blame(mover, Rule::UnknownMove, "where no edge leads")
            };
        };
        let Some(pace) = self.pace(scene, mover) else {
            return scene.blame(mover, Rule::UnknownMove, "which is not one of its moves");
        };
        let (x, y) = scene.xy(step.from);
        let mut cells = profile.footprint.iter();
        let fault = cells.try_for_each(|&(dx, dy)| pace.check(grid, (x + dx, y + dy), profile.kind));
        fault.or_else(|(rule, (x, y))| {
            let fault = match rule {
                Rule::OneWay => format!("against the one-way cell ({x},{y})"),
                Rule::Corner => format!("cutting the corner of ({x},{y})"),
                _ => format!("through ({x},{y}), which is closed to it"),
            };
            scene.blame(mover, rule, &fault)
        })
    }

    fn check_swap(&self, scene: &Scene, mover: &Mover, movers: &[Mover]) -> Result<(), Foul> {
        let Step { from, to, .. } = mover.step;
        match self.held_earlier.get(to).map(|place| &movers[place]) {
            Some(other) if (other.step.from, other.step.to) == (to, from) => {
                scene.blame(mover, Rule::Swap, &format!("swapping places with agent {}", other.index))
            }
            _ => Ok(()),
        }
    }

    /// A gliding move against the gliding moves and waits around it.
    fn check_clearance(
        &self,
        scene: &Scene,
        mover: &Mover,
        (dx, dy): Offset,
        movers: &[Mover],
    ) -> Result<(), Foul> {
        // Straight moves that don't swap stay this far apart; a pair with a diagonal is checked from that side.
        if dx * dy == 0 && 2.0 * self.radius < FRAC_1_SQRT_2 {
            return Ok(());
        }
        for gap in (-2..=2).flat_map(|y| (-2..=2).map(move |x| (x, y))).filter(|&gap| gap != (0, 0)) {
            let place = scene.beside(mover.step.from, gap).and_then(|node| self.held_earlier.get(node));
            let Some(other) = place.map(|place| &movers[place]) else { continue };
            let gait = &self.gaits[other.gait];
            let by = scene.shift(other.step);
            let glides = gait.pace(by).is_none_or(Pace::glides) && !other.step.is_slow();
            let later_gap = (gap.0 + by.0 - dx, gap.1 + by.1 - dy);
            if is_light(&gait.profile) && glides && come_closer(gap, later_gap, 2.0 * self.radius) {
                let crosses = come_closer(gap, later_gap, 0.0);
                let how = if crosses { "crossing the diagonal of" } else { "closer than two radii to" };
                return scene.blame(mover, Rule::Clearance, &format!("{how} agent {}", other.index));
            }
        }
        Ok(())
    }

    /// A gliding move against the large or slow agents that hold the cell it leaves, or one that it brushes.
    fn check_headway(
        &self,
        scene: &Scene,
        mover: &Mover,
        (dx, dy): Offset,
        movers: &[Mover],
    ) -> Result<(), Foul> {
        if self.radius <= SNUG_RADIUS {
            return Ok(());
        }
        let brushes = dx * dy != 0 && 2.0 * self.radius > FRAC_1_SQRT_2;
        let cells = [(0, 0), (dx, 0), (0, dy)].into_iter().take(if brushes { 3 } else { 1 });
        for place in cells.filter_map(|cell| self.held.get(scene.beside(mover.step.from, cell)?)) {
            let other = &movers[place];
            let sweeps = self.pace(scene, other).is_some_and(|pace| pace.sweep.is_some());
            if sweeps || other.step.is_slow() || !is_light(&self.gaits[other.gait].profile) {
                return scene.blame(
                    mover,
                    Rule::Clearance,
                    &format!("closer than two radii to agent {}", other.index),
                );
            }
        }
        Ok(())
    }
}

/// Fills `holders` with all that the steps hold, unless two hold one cell.
fn claim(
    scene: &Scene,
    gaits: &[Gait],
    holders: &mut Holders,
    steps: impl Iterator<Item = Mover>,
    movers: &[Mover],
) -> Result<(), Foul> {
    holders.clear();
    for (place, Mover { index, gait, step }) in steps.enumerate() {
        let mut take = |node: NodeId| {
            let Some(other) = holders.take(node, place) else { return Ok(()) };
            let cause = format!("agents {} and {index} both hold {}", movers[other].index, scene.name(node));
            scene.foul(Rule::SharedCell, cause)
        };
        let gait = &gaits[gait];
        if step.from == step.to {
            for &offset in &gait.profile.footprint {
                let off_map = || scene.foul(Rule::ClosedCell, format!("agent {index} reaches off the map"));
                scene.beside(step.to, offset).map_or_else(off_map, &mut take)?;
            }
        } else if let Some(sweep) = gait.pace(scene.shift(step)).and_then(|pace| pace.sweep.as_ref()) {
            sweep.iter().filter_map(|&offset| scene.beside(step.from, offset)).try_for_each(take)?;
        } else if is_light(&gait.profile) && step.ticks == 1 {
            take(step.to)?;
        } else {
            take(step.from).and_then(|()| take(step.to))?;
        }
    }
    Ok(())
}
