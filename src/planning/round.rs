//! One round of planning, phase by phase.

use super::Planner;
use super::groups::{Leader, Share, Zone, partition};
use super::guidance::Landmarks;
use super::guide::Guide;
use super::jobs::{Done, Executor, Job, reclaim};
use super::messages::{Brief, Report};
use super::mix::mix;
use super::motion::{Slot, Step, Tick};
use super::tuning::{CASCADE_SHARE, CATCH_UP_STEPS, LANDMARK_SHARE, SETUP_PASSES, URGENT_LEADERS, WAIT};

impl Planner {
    pub fn round(&mut self, mut brief: Brief, executor: &mut dyn Executor) -> Report {
        let last_length = self.board.horizon - self.board.now;
        self.take_in(&mut brief);
        let horizon = self.choose_horizon(&brief, last_length);
        self.mend(brief.now + brief.lead);
        reclaim(&mut self.board).now += brief.lead;
        if brief.thorough {
            self.route_everyone(executor);
        }
        self.route_and_fill(executor, horizon);
        let fresh = self.improve_section(executor, brief.thorough);
        self.push_through(&fresh);
        self.publish(brief)
    }

    fn seed(&self) -> u64 {
        mix(self.options.seed, self.agenda.round)
    }

    /// The tick that this round's plans are to reach.
    ///
    /// Filling a whole window for a large crowd takes as long as several ticks. So plans that are short, or are
    /// nearly all about to be cut, get to their full length over several rounds.
    fn choose_horizon(&mut self, brief: &Brief, mut length: Tick) -> Tick {
        let (board, start) = (reclaim(&mut self.board), brief.now + brief.lead);
        let (awake, cuts, depth) = (self.filler.awake(), self.filler.cuts(), Tick::from(self.options.depth));
        // In real time the host may get to the end of its last plan before this one lands.
        if brief.thorough || brief.real_time {
            return start + depth;
        }
        if cuts * CASCADE_SHARE > awake && cuts * length as usize > CATCH_UP_STEPS {
            (length, board.horizon) = (1, board.horizon.min(start + 1));
        }
        let gain = (CATCH_UP_STEPS / awake.max(1)).max(1) as Tick;
        start + (length + gain).min(depth)
    }

    fn mend(&mut self, frozen_until: Tick) {
        let seed = self.seed();
        self.filler.mend(reclaim(&mut self.board), &self.atlas, seed, frozen_until);
        self.stats.repairs += self.filler.mended.len() as u64;
        self.agenda.urgent.extend(self.filler.mended.drain(..).map(|agent| Leader { agent, fresh: false }));
    }

    /// Routes all who are waiting, in small batches so that each sees the traffic of those before it.
    fn route_everyone(&mut self, executor: &mut dyn Executor) {
        while self.navigator.waiting() > 0 {
            let (navigator, mut scene) = self.scene();
            navigator.settle_traffic(&mut scene);
            let jobs = self.routing_jobs(true);
            let results = executor.run(jobs, &mut || {});
            self.take_routes(results);
        }
        let board = reclaim(&mut self.board);
        for &Leader { agent, .. } in self.agenda.urgent.iter().filter(|leader| leader.fresh) {
            if board.agent(agent).present {
                self.filler.cut(board, agent, board.now + 1);
            }
        }
        self.mend(0);
    }

    /// Routing reads nothing that the filler writes, so the two run side by side.
    fn route_and_fill(&mut self, executor: &mut dyn Executor, horizon: Tick) {
        let (jobs, seed) = (self.routing_jobs(false), self.seed());
        let (board, filler, atlas) = (reclaim(&mut self.board), &mut self.filler, &*self.atlas);
        let results = executor.run(jobs, &mut || filler.extend(board, atlas, seed, horizon));
        self.take_routes(results);
        let (board, atlas) = (&*self.board, &*self.atlas);
        let is_lost = |&agent: &Slot| {
            let (guide, site) = (Guide::new(board, atlas, agent), board.site(agent, board.horizon));
            !guide.covers(site) && !guide.target.rests_at(site)
        };
        self.navigator.note_lost(self.filler.lost.drain(..).filter(is_lost));
    }

    fn routing_jobs(&mut self, thorough: bool) -> Vec<Job> {
        let options = self.options;
        let (navigator, mut scene) = self.scene();
        let requests = navigator.requests(&mut scene, &options, thorough);
        let shared = || (self.atlas.clone(), self.conditions.clone());
        let mut jobs = Vec::with_capacity(requests.len() + 1);
        for (index, (credit, start)) in self.agenda.survey_credit.iter_mut().enumerate() {
            let layer = &self.atlas.layers[index];
            if *credit >= layer.open_sites() as u64 && layer.stands(*start) {
                *credit = (*credit - layer.open_sites() as u64).min(layer.open_sites() as u64);
                let survey = self.conditions.landmarks[index].next_survey(*start, |site| layer.stands(site));
                let (atlas, conditions) = shared();
                jobs.push(Job::Survey(atlas, conditions, index, survey));
            }
        }
        jobs.extend(requests.into_iter().map(|request| {
            let (atlas, conditions) = shared();
            Job::Route(atlas, conditions, request)
        }));
        jobs
    }

    fn take_routes(&mut self, results: Vec<Done>) {
        let (sites, options) = (self.atlas.frame.sites(), self.options);
        let mut fresh = Vec::new();
        for result in results {
            match result {
                Done::Routed(request, routed) => {
                    self.stats.routes += 1;
                    self.stats.route_expansions += routed.search_work + routed.field_work;
                    // Landmarks are paid for by the searches that they shorten, so a few agents never pay for them.
                    let is_complete = self.conditions.landmarks[request.layer].is_complete();
                    let is_stale = self.options.traffic || self.atlas.layers[request.layer].version > 0;
                    let share = if !is_complete { 100 } else { LANDMARK_SHARE * u64::from(is_stale) };
                    let (credit, start) = &mut self.agenda.survey_credit[request.layer];
                    let earned = routed.search_work * share / 100 * u64::from(Landmarks::suit(sites));
                    // The start of a long search is likely to lie in the part of the map that matters.
                    if earned > *credit / 8 {
                        *start = request.legs[0].start;
                    }
                    *credit += earned;
                    let (navigator, mut scene) = self.scene();
                    navigator.install(&mut scene, &options, &request, routed, &mut fresh);
                }
                Done::Surveyed(layer, survey, entries) => {
                    self.stats.route_expansions += entries.len() as u64;
                    reclaim(&mut self.conditions).landmarks[layer].record(survey, &entries, sites);
                }
                Done::Improved(_) => {}
            }
        }
        fresh.into_iter().rev().for_each(|leader| self.agenda.urgent.push_front(leader));
    }

    /// The agents with new or mended plans, as many as a round has time for, and the rotation's share.
    fn section(&mut self, thorough: bool) -> Vec<Leader> {
        let (agenda, board) = (&mut self.agenda, &*self.board);
        let (agents, size) = (board.agents.len(), self.options.section_size as usize);
        let (urgent, size) =
            if thorough { (usize::MAX, agents) } else { (URGENT_LEADERS + agents / 16, size) };
        let mut leaders: Vec<Leader> = agenda.urgent.drain(..urgent.min(agenda.urgent.len())).collect();
        // The rotation gets to everyone sooner than a longer backlog would.
        agenda.urgent.truncate(agents);
        let rotation = (0..agents).map(|offset| ((agenda.rotation + offset) % agents) as Slot);
        let mut next = agenda.rotation;
        for agent in rotation.filter(|&agent| board.agent(agent).present).take(size) {
            next = agent as usize + 1;
            leaders.extend((!board.agent(agent).asleep).then_some(Leader { agent, fresh: false }));
        }
        agenda.rotation = next;
        leaders.retain(|leader| board.agent(leader.agent).present);
        leaders.sort_by_key(|leader| (leader.agent, !leader.fresh));
        leaders.dedup_by_key(|leader| leader.agent);
        leaders
    }

    /// Replans the section in groups, and reviews routes meanwhile. Returns its agents that have new targets.
    fn improve_section(&mut self, executor: &mut dyn Executor, thorough: bool) -> Vec<Slot> {
        let section = self.section(thorough);
        self.stats.section = section.len() as u64;
        let mut troubled = None;
        for pass in 0..if thorough { SETUP_PASSES } else { 1 } {
            let mut leaders = if self.options.effort == 0 { Vec::new() } else { section.clone() };
            // Those that straddle a cut get a second partition, and the few left after that the whole map.
            for attempt in 0..3 {
                let jobs = self.group_jobs(
                    std::mem::take(&mut leaders),
                    mix(self.seed(), (pass * 3 + attempt).into()),
                    attempt == 2,
                );
                let Self { navigator, board, atlas, conditions, options, agenda, .. } = self;
                let traffic = &mut reclaim(conditions).traffic;
                let results = executor.run(jobs, &mut || {
                    troubled.get_or_insert_with(|| {
                        navigator.review(board, atlas, traffic, options, agenda.round)
                    });
                });
                self.take_groups(results, &mut leaders);
            }
        }
        let mut stats = self.stats;
        let (navigator, mut scene) = self.scene();
        navigator.judge(&mut scene, &troubled.unwrap_or_default(), &mut stats);
        self.stats = stats;
        section.iter().filter(|leader| leader.fresh).map(|leader| leader.agent).collect()
    }

    fn group_jobs(&self, leaders: Vec<Leader>, seed: u64, whole_map: bool) -> Vec<Job> {
        let zones = match leaders.len() {
            0 => Vec::new(),
            _ if whole_map => vec![(Zone::EVERYWHERE, leaders)],
            _ => partition(&self.board, &leaders, seed),
        };
        let (group_size, effort) = (self.options.group_size as usize, self.options.effort);
        let share =
            |(index, (zone, leaders))| Share { zone, leaders, group_size, effort, seed: mix(seed, index) };
        (2..)
            .zip(zones)
            .map(|zone| Job::Improve(self.atlas.clone(), self.board.clone(), share(zone)))
            .collect()
    }

    fn take_groups(&mut self, results: Vec<Done>, left_over: &mut Vec<Leader>) {
        let board = reclaim(&mut self.board);
        for result in results {
            let Done::Improved(mut improved) = result else { continue };
            improved.woken.iter().for_each(|&agent| self.filler.wake(board, agent));
            left_over.append(&mut improved.left_over);
            self.stats.groups += improved.groups;
            self.stats.improved += improved.improved;
            self.stats.expansions += improved.expansions;
        }
    }

    /// Makes a new order show at once even where no group could: the filler may push idle agents aside.
    fn push_through(&mut self, fresh: &[Slot]) {
        let board = reclaim(&mut self.board);
        for &agent in fresh {
            let (first, target) = (board.table.step(agent, board.now + 1), &board.agent(agent).target);
            let waits = first != Step::NONE && !first.moves() && !target.rests_at(first.to());
            let guide = Guide::new(board, &self.atlas, agent);
            let mut only_sleepers = waits;
            if waits {
                guide.moves(first.to(), |to, regret| {
                    let holder = board.table.holder(to, board.now + 1);
                    only_sleepers &=
                        regret >= WAIT || holder.is_some_and(|holder| board.agent(holder).asleep);
                });
            }
            // In a jam one cut spreads to all, and those who have waited longest would lose their turn every time.
            let is_jammed = || {
                let site = board.site(agent, board.now);
                let mut passers =
                    (board.now + 1..=board.horizon).filter_map(|tick| board.table.holder(site, tick));
                passers.any(|other| other != agent && board.agent(other).is_stalled())
            };
            if only_sleepers || self.options.effort == 0 && !is_jammed() {
                self.filler.cut(board, agent, board.now + 1);
            }
        }
        self.mend(0);
    }

    fn publish(&mut self, brief: Brief) -> Report {
        let board = reclaim(&mut self.board);
        self.filler.settle(board);
        reclaim(&mut self.conditions).traffic.settle(&self.atlas);
        board.table.free_unused_pages(board.agents.len());
        let plan = board.table.to_plan(board.now, board.horizon, brief.spare);
        self.agenda.round += 1;
        self.stats.routes_waiting = self.navigator.waiting() as u64;
        self.stats.memory_bytes = self.memory() as u64;
        self.stats.field_bytes = self.navigator.field_bytes as u64;
        Report {
            plan,
            news: std::mem::take(&mut self.navigator.news),
            stats: std::mem::take(&mut self.stats),
        }
    }
}
