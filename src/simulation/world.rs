//! The host's side of the truth: the map, where everyone is, and what the planner has yet to hear.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::edited::EditedPages;
use super::roster::{Dossier, Figure, Roster, Unreported};
use super::{Error, Goal};
use crate::limits::MAX_PROFILES;
use crate::map::{CompiledMap, Edit, MapData, MapError, NodeId, Profile};
use crate::planning::motion::{Frame, Mover, MoverId, Rules, Site, Slot, Step, Tick, Timetable};
use crate::planning::{Aim, Changes, Record, Target, mix};

/// The changes since the last round began.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Log {
    /// How many profiles the planner knows.
    profiles: usize,
    pub edits: Vec<Edit>,
    pub timetable: Vec<(Site, Range<Tick>, bool)>,
    agents: Vec<Slot>,
    /// The serial of the latest aim. One count serves all agents, so a new one never inherits old news.
    pub serial: u32,
}

impl Log {
    /// Whether a log that was read from a snapshot names only what the world has.
    pub fn fits(&self, world: &World) -> bool {
        self.profiles <= world.rules.movers.len()
            && self.agents.iter().all(|&slot| (slot as usize) < world.roster.figures.len())
            && self
                .timetable
                .iter()
                .all(|(site, ticks, _)| world.frame().contains(*site) && !ticks.is_empty())
    }
}

pub struct World {
    pub map: CompiledMap,
    pub rules: Rules,
    pub tick: Tick,
    pub roster: Roster,
    /// For each site, its holder's slot plus 1, or 0.
    holders: Vec<u32>,
    pub timetable: Timetable,
    pub edited: EditedPages,
    /// The agents that follow another, and where that one was when they last took aim.
    pub followers: BTreeMap<Slot, Site>,
    /// A hash of every move and edit so far.
    pub history: u64,
    pub log: Log,
}

impl World {
    pub fn new(map: CompiledMap, radius: f64) -> Self {
        let frame = Frame::new(&map);
        Self {
            map,
            rules: Rules::new(frame, radius),
            tick: 0,
            roster: Roster::default(),
            holders: vec![0; frame.sites()],
            timetable: Timetable::default(),
            edited: EditedPages::none(frame),
            followers: BTreeMap::new(),
            history: 0,
            log: Log::default(),
        }
    }

    #[inline]
    pub fn frame(&self) -> Frame {
        self.rules.frame
    }

    pub fn site(&self, node: NodeId) -> Result<Site, MapError> {
        if node.index() < self.map.node_count() {
            Ok(self.frame().site(node))
        } else {
            Err(MapError::UnknownNode(node))
        }
    }

    #[inline]
    pub fn mover(&self, slot: Slot) -> &Mover {
        self.rules.mover(self.roster.figure(slot).mover)
    }

    /// A profile's mover, and the id that it has or would get.
    pub fn compile(&self, profile: &Profile) -> Result<(MoverId, Option<Mover>), Error> {
        let movers = &self.rules.movers;
        if let Some(known) = movers.iter().position(|mover| mover.profile == *profile) {
            return Ok((known as MoverId, None));
        }
        profile.check(self.frame().is_grid)?;
        if movers.len() == MAX_PROFILES {
            let most = MAX_PROFILES as f64;
            return Err(Error::OutOfRange {
                name: "number of profiles",
                value: most + 1.0,
                least: 0.0,
                most,
            });
        }
        Ok((movers.len() as MoverId, Some(Mover::new(profile.clone(), &self.map))))
    }

    /// The mover for a profile that is to rest on `site`. It is registered only if there is room for it.
    pub fn admit(&mut self, profile: &Profile, site: Site, except: Option<Slot>) -> Result<MoverId, Error> {
        let (id, new) = self.compile(profile)?;
        self.check_room(new.as_ref().unwrap_or_else(|| self.rules.mover(id)), site, except)?;
        if new.is_some() {
            self.rules.add(profile.clone(), &self.map);
        }
        Ok(id)
    }

    /// Refuses a site on which `mover` doesn't fit, or would share a cell with any agent but `except`.
    pub fn check_room(&self, mover: &Mover, site: Site, except: Option<Slot>) -> Result<(), Error> {
        if !mover.fits(&self.map, self.frame(), site) {
            return Err(Error::NoRoom(self.frame().node(site)));
        }
        self.check_free(mover, mover.rest(site), except)
    }

    pub fn check_free(&self, mover: &Mover, step: Step, except: Option<Slot>) -> Result<(), Error> {
        let (frame, mut result) = (self.frame(), Ok(()));
        mover.claims(frame, step, |site| {
            if let Some(holder) = self.holder(site).filter(|&holder| Some(holder) != except) {
                result = Err(Error::Occupied { node: frame.node(site), holder: self.roster.id(holder) });
            }
        });
        result
    }

    #[inline]
    pub fn holder(&self, site: Site) -> Option<Slot> {
        self.holders[site as usize].checked_sub(1)
    }

    /// Has an agent hold the sites of a step, whoever held them.
    #[inline]
    pub fn occupy(&mut self, slot: Slot, step: Step) {
        let mover = self.rules.mover(self.roster.figure(slot).mover);
        mover.claims(self.rules.frame, step, |site| self.holders[site as usize] = slot + 1);
    }

    /// Frees those sites of a step that an agent holds.
    #[inline]
    pub fn vacate(&mut self, slot: Slot, step: Step) {
        self.rules.mover(self.roster.figure(slot).mover).claims(self.rules.frame, step, |site| {
            let holder = &mut self.holders[site as usize];
            *holder = if *holder == slot + 1 { 0 } else { *holder };
        });
    }

    /// Adds an idle agent, whose step has been checked.
    pub fn spawn(&mut self, slot: Slot, mover: MoverId, step: Step, is_body: bool) {
        self.log.serial = self.log.serial.wrapping_add(1);
        let dossier = Dossier {
            is_body,
            pinned: false,
            priority: 0,
            held_until: 0,
            goal: None,
            queue: VecDeque::new(),
            has_arrived: false,
            aim: Aim { serial: self.log.serial, target: Target::home(step.to()), or_nearest: false },
            verdict: None,
            route: Arc::default(),
            unreported: Unreported { is_new: true, ..Unreported::default() },
        };
        self.roster.insert(slot, Figure::new(step, mover), dossier);
        self.occupy(slot, step);
        self.displace(slot);
    }

    pub fn despawn(&mut self, slot: Slot) {
        self.vacate(slot, self.roster.figure(slot).step);
        self.touch(slot);
        self.followers.remove(&slot);
        self.roster.remove(slot);
    }

    /// Puts an agent at rest on a site that has been checked.
    pub fn place(&mut self, slot: Slot, mover: MoverId, site: Site) {
        self.vacate(slot, self.roster.figure(slot).step);
        let (step, figure) = (self.rules.mover(mover).rest(site), self.roster.figure_mut(slot));
        (figure.mover, figure.step) = (mover, step);
        self.occupy(slot, step);
        self.displace(slot);
    }

    /// Notes that the planner has to hear of an agent.
    pub fn touch(&mut self, slot: Slot) {
        self.roster.figure_mut(slot).unsettled = true;
        if !std::mem::replace(&mut self.roster.dossier_mut(slot).unreported.listed, true) {
            self.log.agents.push(slot);
        }
    }

    /// Takes an agent off its plan at once. It stands until a round that knows of this has landed.
    pub fn displace(&mut self, slot: Slot) {
        self.touch(slot);
        let dossier = self.roster.dossier_mut(slot);
        dossier.unreported.displaced = true;
        let frozen_until = if dossier.pinned || dossier.is_body { Tick::MAX } else { dossier.held_until };
        let figure = self.roster.figure_mut(slot);
        (figure.astray, figure.frozen_until) = (true, frozen_until);
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), MapError> {
        self.map.apply(&edit)?;
        self.edited.mark(self.frame(), self.frame().site(edit.node()));
        self.history = fold(self.history, &edit);
        self.log.edits.push(edit);
        Ok(())
    }

    /// Everything that the planner hasn't heard. `strays` are the agents that the guard took off their plans.
    pub fn take_changes(&mut self, strays: &[Slot]) -> Changes {
        let mut slots = std::mem::take(&mut self.log.agents);
        slots.extend(strays);
        slots.sort_unstable();
        slots.dedup();
        let agents = slots.drain(..).map(|slot| (slot, self.take_record(slot))).collect();
        self.log.agents = slots;
        let known = std::mem::replace(&mut self.log.profiles, self.rules.movers.len());
        Changes {
            profiles: self.rules.movers[known..].iter().map(|mover| mover.profile.clone()).collect(),
            edits: std::mem::take(&mut self.log.edits),
            timetable: std::mem::take(&mut self.log.timetable),
            agents,
        }
    }

    fn take_record(&mut self, slot: Slot) -> Option<Record> {
        let Figure { step, frozen_until, mover, astray, .. } = *self.roster.figure(slot);
        let dossier = self.roster.dossiers[slot as usize].as_mut()?;
        let Unreported { is_new, replan, .. } = std::mem::take(&mut dossier.unreported);
        let (priority, aim) = (dossier.priority, dossier.aim.clone());
        Some(Record { is_new, step, astray, replan, mover, priority, held_until: frozen_until, aim })
    }

    /// Makes the log tell a new planner, which has the map as it is now, about everything else.
    pub fn log_everything(&mut self) {
        let timetable = self.timetable.iter().map(|(site, ticks)| (site, ticks, true)).collect();
        self.log = Log { timetable, serial: self.log.serial, ..Log::default() };
        for slot in self.roster.slots().collect::<Vec<_>>() {
            let dossier = self.roster.dossier_mut(slot);
            (dossier.unreported, dossier.verdict) =
                (Unreported { is_new: true, ..Unreported::default() }, None);
            self.displace(slot);
        }
    }

    /// The history, and all that has been said about the agents and obstacles.
    pub fn hash(&self) -> u64 {
        let mut hash = fold(mix(self.history, self.tick), &self.timetable);
        for slot in self.roster.slots() {
            let (figure, dossier) = (self.roster.figure(slot), self.roster.dossier(slot));
            let orders: (&Option<Goal>, _) = (&dossier.goal, &dossier.queue);
            let state = (self.roster.id(slot), figure.step, figure.frozen_until, dossier.priority);
            hash = fold(hash, &(state, orders, &self.mover(slot).profile));
        }
        hash
    }
}

/// Folds a value into a hash by way of its serialised form, which is the same on every platform.
fn fold(hash: u64, value: &impl Serialize) -> u64 {
    struct Hasher(u64);

    impl Extend<u8> for Hasher {
        fn extend<I: IntoIterator<Item = u8>>(&mut self, bytes: I) {
            // A step of FNV-1a. `mix` spreads the result.
            bytes
                .into_iter()
                .for_each(|byte| self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
        }
    }

    postcard::to_extend(value, Hasher(hash)).map_or(hash, |hasher| mix(hash, hasher.0))
}
