//! Improving plans: lift a delayed agent and the few in its way, replan them in turn, and keep what is no worse.
//!
//! This is large neighbourhood search (Li, Chen, Harabor, Stuckey and Koenig 2021) inside the window.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::group::{Gain, Group, Member, Spent};
use super::rotation::SeedAgent;
use crate::planning::board::Board;
use crate::planning::cooperative_astar::classic::{self, StepWindow};
use crate::planning::cooperative_astar::timed::{self, TimedWindow};
use crate::planning::cooperative_astar::{Scope, Window};
use crate::planning::graph::NavGraph;
use crate::planning::motion::{Action, Slot, Step, Tick};
use crate::planning::prefetch::BATCH;
use crate::planning::tuning::{NO_DELAY, WAIT};
use crate::planning::zone::Zone;

/// One job: the seed agents of one zone, taken one after another.
pub struct Share {
    pub zone: Zone,
    pub seed_agents: Vec<SeedAgent>,
    pub group_size: usize,
    pub effort: u32,
    pub seed: u64,
    /// The work after which it takes no more seed agents.
    pub allowance: u64,
}

#[derive(Default)]
pub struct Improved {
    /// Seed agents whose plans don't keep to the zone.
    pub left_over: Vec<SeedAgent>,
    /// The agents that have new plans.
    pub replanned: Vec<Slot>,
    pub groups: u64,
    pub improved: u64,
    pub spent: Spent,
    /// Seed agents that it had no work left for.
    pub unfinished: Vec<SeedAgent>,
}

#[derive(Default)]
pub struct GroupScratch {
    classic: (classic::Scratch, Vec<Step>),
    timed: (timed::Scratch, Vec<Action>),
    delays: Vec<Tick>,
}

struct Improver<'a, W: Window<'a>> {
    board: &'a Board,
    graph: &'a NavGraph,
    share: &'a Share,
    scratch: &'a mut W::Scratch,
    random: Pcg64Mcg,
    group: Group<'a, W>,
    /// The ticks from which the seed agent's plan loses time.
    delays: &'a mut Vec<Tick>,
    result: Improved,
}

/// Reads and writes only the part of the table that lies in the share's zone.
pub fn improve(board: &Board, graph: &NavGraph, share: &Share, scratch: &mut GroupScratch) -> Improved {
    if board.is_classic {
        Improver::<StepWindow<'_>>::new(board, graph, share, &mut scratch.classic, &mut scratch.delays).run()
    } else {
        Improver::<TimedWindow<'_>>::new(board, graph, share, &mut scratch.timed, &mut scratch.delays).run()
    }
}

impl<'a, W: Window<'a>> Improver<'a, W> {
    fn new(
        board: &'a Board,
        graph: &'a NavGraph,
        share: &'a Share,
        (scratch, lifted): &'a mut (W::Scratch, Vec<W::Part>),
        delays: &'a mut Vec<Tick>,
    ) -> Self {
        let (random, group) = (Pcg64Mcg::seed_from_u64(share.seed), Group::new(lifted));
        Self { board, graph, share, scratch, random, group, delays, result: Improved::default() }
    }

    fn run(mut self) -> Improved {
        for (index, &seed_agent) in self.share.seed_agents.iter().enumerate() {
            if index % BATCH == 0 && self.result.spent.work < self.share.allowance {
                let agents = self.share.seed_agents[index..].iter().take(BATCH).map(|it| it.agent);
                self.board.prefetch_costs(agents);
            }
            if self.result.spent.work >= self.share.allowance {
                self.result.unfinished.push(seed_agent);
            } else if self.share.zone.holds_plan(self.board, seed_agent.agent) {
                self.improve(seed_agent);
            } else {
                self.result.left_over.push(seed_agent);
            }
        }
        self.result
    }

    fn improve(&mut self, SeedAgent { agent, redirected, .. }: SeedAgent) {
        let (alone, mut known) = (u32::from(redirected && self.share.group_size > 1), None);
        for attempt in 0..self.share.effort + alone {
            if self.result.spent.work >= self.share.allowance {
                return;
            }
            let Some(seed) = known.take().or_else(|| self.delayed(agent)) else { return };
            self.group.members.clear();
            self.group.members.push(seed.clone());
            // Every other try strays from the likeliest way to gain, which gets further than repeating it.
            let is_direct = attempt < alone || (attempt - alone).is_multiple_of(2);
            if attempt >= alone {
                let start = seed.window.scope().start;
                let delay = self.delays.choose(&mut self.random).copied().unwrap_or(start);
                let from = if is_direct { delay } else { self.random.random_range(start..=delay) };
                self.add_blockers(&seed.window, from);
            }
            let gain = self.group.replan(is_direct, &mut self.random, self.scratch, &mut self.result.spent);
            self.result.groups += 1;
            self.result.improved += u64::from(gain == Gain::Better);
            if gain == Gain::None {
                known = Some(seed);
            } else {
                self.result
                    .replanned
                    .extend(self.group.members.iter().map(|member| member.window.scope().agent));
            }
        }
    }

    /// An agent as the seed of a group, if its plan loses time.
    fn delayed(&mut self, agent: Slot) -> Option<Member<W>> {
        self.delays.clear();
        let window = W::new(self.board, self.graph, self.share.zone, agent)?;
        Some(Member::new(window, |tick| self.delays.push(tick)))
            .filter(|seed| seed.cost >= NO_DELAY * W::GRAIN)
    }

    /// Walks the way that the seed agent would like to go from `tick` on, and takes in those it meets.
    fn add_blockers(&mut self, window: &W, mut tick: Tick) {
        let (Scope { board, guide, zone, .. }, mut vertex) = (window.scope(), window.vertex(tick));
        let mut facing = window.facing(tick);
        while tick < board.horizon && self.group.members.len() < self.share.group_size {
            let (mut best, mut noise) = ((u32::MAX, vertex), self.random.random::<u64>());
            let content = guide.moves(vertex, |to, reduced_cost| {
                noise = noise.rotate_right(WAIT.ilog2());
                best = best.min((
                    reduced_cost + guide.turn_cost(guide.turn(facing, vertex, to).1) + (noise as u32) % WAIT,
                    to,
                ));
            });
            let next = if content { vertex } else { best.1 };
            if !zone.contains(board.rules.grid_index, next) {
                return;
            }
            let turn;
            (facing, turn) = guide.turn(facing, vertex, next);
            (tick, vertex) = (window.rivals(vertex, next, tick + turn, |rival| self.add(rival)), next);
            if vertex == guide.visit {
                return;
            }
        }
    }

    fn add(&mut self, agent: Slot) {
        let Self { board, graph, share, group, .. } = self;
        if group.members.len() < share.group_size
            && group
                .members
                .iter()
                .map(|it| it.window.scope().agent)
                .all(|it| it != agent && !board.are_rivals(it, agent))
            && share.zone.holds_plan(board, agent)
            && let Some(window) = W::new(board, graph, share.zone, agent)
            && window.may_join(&group.members[0].window)
        {
            group.members.push(Member::new(window, |_| {}));
        }
    }
}
