//! Improving plans: lift a delayed agent and the few in its way, replan them in turn, and keep what is no worse.
//!
//! This is large neighbourhood search (Li, Chen, Harabor, Stuckey and Koenig 2021) inside the window.

mod window;
mod zones;

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use smallvec::SmallVec;

use super::atlas::Atlas;
use super::board::Board;
use super::guide::Guide;
use super::motion::{Site, Slot, Step, Tick};
use super::target::Purpose;
use super::tuning::*;
use window::{Window, WindowScratch};
pub use zones::{Zone, partition};

/// An agent whose plan is to be looked at.
#[derive(Clone, Copy)]
pub struct Leader {
    pub agent: Slot,
    /// Its plan was made for another goal or none, so it first tries on its own.
    pub fresh: bool,
}

/// One job: the leaders of one zone, taken one after another.
pub struct Share {
    pub zone: Zone,
    pub leaders: Vec<Leader>,
    pub group_size: usize,
    pub effort: u32,
    pub seed: u64,
}

#[derive(Default)]
pub struct Improved {
    /// Leaders whose plans don't keep to the zone.
    pub left_over: Vec<Leader>,
    /// Sleepers that now have plans to move.
    pub woken: Vec<Slot>,
    pub groups: u64,
    pub improved: u64,
    pub expansions: u64,
}

#[derive(Default)]
pub struct GroupScratch {
    window: WindowScratch,
    /// The group's plans as they were, end to end.
    lifted: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Member {
    agent: Slot,
    /// The first tick at which it is free to choose.
    start: Tick,
    cost: u32,
    weight: u32,
}

type Group = SmallVec<[Member; 8]>;

struct Improver<'a> {
    board: &'a Board,
    atlas: &'a Atlas,
    share: &'a Share,
    scratch: &'a mut GroupScratch,
    random: Pcg64Mcg,
    result: Improved,
}

/// Reads and writes only the part of the table that lies in the share's zone.
pub fn improve(board: &Board, atlas: &Atlas, share: &Share, scratch: &mut GroupScratch) -> Improved {
    let random = Pcg64Mcg::seed_from_u64(share.seed);
    let mut improver = Improver { board, atlas, share, scratch, random, result: Improved::default() };
    for &leader in &share.leaders {
        if improver.keeps_to_zone(leader.agent) {
            improver.lead(leader);
        } else {
            improver.result.left_over.push(leader);
        }
    }
    improver.result
}

impl<'a> Improver<'a> {
    fn window(&self, agent: Slot) -> Window<'a> {
        let guide = Guide::new(self.board, self.atlas, agent);
        Window {
            board: self.board,
            agent,
            zone: self.share.zone.for_mover(&self.board.rules, guide.mover),
            guide,
            lean: k!(LEAN),
        }
    }

    fn keeps_to_zone(&self, agent: Slot) -> bool {
        let (board, frame) = (self.board, self.board.rules.frame);
        let zone = self.share.zone.for_mover(&board.rules, board.mover(agent));
        zone.contains(frame, board.table.step(agent, board.now).from())
            && (board.now..=board.horizon).all(|tick| zone.contains(frame, board.site(agent, tick)))
    }

    /// The agent as a member of a group, if it may be one, and the ticks at which its plan loses time.
    fn member(&self, agent: Slot) -> Option<(Member, SmallVec<[Tick; 8]>)> {
        let (board, state) = (self.board, self.board.agent(agent));
        let under_way = board.now + Tick::from(board.table.step(agent, board.now).ticks_left());
        let start = under_way.max(state.held_until.saturating_sub(board.lag));
        // Closing ranks round a shared goal is left to the filler: to a group, any place in the room is as good.
        let gathers = || state.target.has_room_at(board.site(agent, board.horizon));
        if start >= board.horizon || state.locked_until > board.now || gathers() {
            return None;
        }
        let mut delays = SmallVec::new();
        let cost = self.window(agent).cost(start, |tick| delays.push(tick));
        Some((Member { agent, start, cost, weight: 1 }, delays))
    }

    fn lead(&mut self, Leader { agent, fresh }: Leader) {
        let mut failures = 0;
        let alone = fresh && self.share.group_size > 1;
        for attempt in 0..self.share.effort + u32::from(alone) {
            let Some((leader, delays)) = self.member(agent).filter(|found| found.0.cost >= k!(NO_DELAY))
            else {
                return;
            };
            let mut group = Group::from_slice(&[leader]);
            if !(alone && attempt == 0) {
                let delay = delays.get(self.random.random_range(0..delays.len().max(1) as u32) as usize);
                self.add_blockers(&mut group, delay.copied().unwrap_or(leader.start));
            }
            let before = self.result.improved;
            self.replan(&mut group);
            failures += u32::from(self.result.improved == before);
            if failures >= k!(GIVEUP) {
                return;
            }
        }
    }

    /// Walks the way that the leader would like to go from `tick` on, and takes in those it meets.
    fn add_blockers(&mut self, group: &mut Group, mut tick: Tick) {
        let (board, leader) = (self.board, group[0].agent);
        let Window { guide, zone, .. } = self.window(leader);
        let mut site = board.site(leader, tick);
        while tick < board.horizon && group.len() < self.share.group_size {
            let (mut best, mut noise) = ((u32::MAX, site), self.random.random::<u64>());
            let content = guide.moves(site, |to, regret| {
                noise = noise.rotate_right(4);
                best = best.min((regret + (noise as u32) % k!(NOISE), to));
            });
            let next = if content { site } else { best.1 };
            if !zone.contains(board.rules.frame, next) {
                return;
            }
            let step = guide.mover.begin(board.rules.frame, site, next);
            for _ in 0..=Tick::from(step.ticks_left()).min(board.horizon - tick - 1) {
                tick += 1;
                board.rivals(leader, step, tick, |rival| {
                    let is_new = group.len() < self.share.group_size
                        && group.iter().all(|member| member.agent != rival);
                    if is_new && self.keeps_to_zone(rival) {
                        group.extend(self.member(rival).map(|found| found.0));
                    }
                });
            }
            site = next;
            if site == guide.visit {
                return;
            }
        }
    }

    fn replan(&mut self, group: &mut Group) {
        let board = self.board;
        self.order(group);
        let before: u64 = group.iter().map(|member| u64::from(member.cost) * u64::from(member.weight)).sum();
        let standoffs = self.standoffs(group);
        self.scratch.lifted.clear();
        for member in group.iter() {
            self.scratch
                .lifted
                .extend((member.start + 1..=board.horizon).map(|t| board.table.step(member.agent, t)));
            self.lift(member);
        }
        self.result.groups += 1;
        let mut allowance = before;
        for (index, member) in group.iter().enumerate() {
            let bound = (allowance / u64::from(member.weight)).min(u64::from(u32::MAX / 2)) as u32;
            let window = self.window(member.agent);
            match window.replan(member.start, bound, &mut self.scratch.window, &mut self.result.expansions) {
                Some(cost) => allowance -= u64::from(cost) * u64::from(member.weight),
                None => return self.put_back(group, index),
            }
        }
        if self.standoffs(group) > standoffs {
            return self.put_back(group, group.len());
        }
        self.result.improved += u64::from(allowance > 0);
        self.result
            .woken
            .extend(group.iter().map(|member| member.agent).filter(|&agent| board.agent(agent).asleep));
    }

    /// How many members end the window waiting for another who will never make way unasked.
    ///
    /// Inside one window that is cheaper than backing out of a corridor, but it only puts the cost off.
    fn standoffs(&self, group: &Group) -> usize {
        if k!(STANDOFF) == 0 {
            return 0;
        }
        let board = self.board;
        // The site that each waiting member is on, and the one that it wants.
        let waiting = group.iter().filter_map(|&Member { agent, .. }| {
            let last = board.table.step(agent, board.horizon);
            (!last.moves()).then(|| (last.to(), Guide::new(board, self.atlas, agent).best_move(last.to())))
        });
        let waiting: SmallVec<[(Site, Site); 8]> = waiting.collect();
        let is_standoff = |&&(site, wanted): &&(Site, Site)| {
            wanted != site
                && (waiting.contains(&(wanted, wanted))
                    || k!(STANDOFF) == 2 && waiting.contains(&(wanted, site)))
        };
        waiting.iter().filter(is_standoff).count()
    }

    /// Shuffles the group, then puts higher classes first and makes their time count for more.
    fn order(&mut self, group: &mut Group) {
        /// A class outweighs the one below it by more than a window's delay.
        const CLASS_WEIGHT_BITS: u32 = 6;
        let keep = usize::from(self.random.random_range(0..100) < k!(LEADER_FIRST));
        group[keep..].shuffle(&mut self.random);
        let state = |member: &Member| self.board.agent(member.agent);
        let class = |member: &Member| (state(member).priority, state(member).target.purpose != Purpose::Home);
        group.sort_by_key(|member| Reverse(class(member)));
        let latest = group.iter().map(|member| state(member).content_at).max().unwrap_or(0);
        let mut scale = 1;
        for index in (0..group.len()).rev() {
            let (this, next) = (class(&group[index]), class(group.get(index + 1).unwrap_or(&group[index])));
            let bits = if this.0 > next.0 { CLASS_WEIGHT_BITS } else { 3 * u32::from(this > next) };
            scale = (scale << bits).min(1 << 24);
            let seniority = (latest - state(&group[index]).content_at) / u64::from(k!(SENIORITY));
            group[index].weight = scale * (8 + seniority.min(k!(MAXW).into()) as u32);
        }
    }

    fn lift(&self, member: &Member) {
        let (board, mover) = (self.board, self.board.mover(member.agent));
        (member.start + 1..=board.horizon).for_each(|tick| board.table.erase(member.agent, mover, tick));
    }

    fn put_back(&self, group: &Group, replanned: usize) {
        let board = self.board;
        group[..replanned].iter().for_each(|member| self.lift(member));
        let mut steps = self.scratch.lifted.iter();
        for &Member { agent, start, .. } in group {
            let mover = board.mover(agent);
            (start + 1..=board.horizon)
                .zip(&mut steps)
                .for_each(|(t, &step)| board.table.write(agent, mover, t, step));
        }
    }
}
