//! One round of planning. [`Planner::round`] lists its phases, as `docs/how-it-works.md` does.

use super::deadlock::Resolver;
use super::guide::Guide;
use super::jobs::{Done, Executor, Job};
use super::journeys::dispatch::Dispatch;
use super::journeys::review::Review;
use super::messages::{Report, Request};
use super::mix::mix;
use super::motion::{Slot, Tick};
use super::sections::{SeedAgent, Share, partition};
use super::shared::reclaim;
use super::tuning::{EARLY_LOOKS, PARTITIONS, SETUP_PASSES, WORK_PER_STATE};
use super::work::Allowance;
use super::zone::Zone;
use super::{Planner, pibt};

impl Planner {
    pub fn round(&mut self, mut request: Request, executor: &mut dyn Executor) -> Report {
        let thorough = request.thorough;
        let horizon = self.take_in(&mut request);
        self.repair_up_to_lead(request.lead);
        if thorough {
            self.route_everyone(executor);
        }
        self.journeys.check_routes(&self.board, &self.graph);
        self.route_and_extend(executor, horizon);
        let section = self.next_section(thorough);
        let troubled = self.improve_and_review(executor, &section, thorough);
        self.start_new_orders(&section);
        self.resolve_deadlocks(&troubled, &section, thorough);
        self.clear_doorways();
        self.publish(request)
    }

    fn allowance(&self, thorough: bool) -> Allowance {
        if thorough { Allowance::THOROUGH } else { Allowance::new(&self.options, self.board.agents.len()) }
    }

    fn seed(&self) -> u64 {
        mix(self.options.seed, self.rounds)
    }

    /// Repairs the plans that the host broke, and goes on by the `lead` ticks that it plays before this round lands.
    fn repair_up_to_lead(&mut self, lead: Tick) {
        self.repair(self.board.now + lead);
        if lead > 0 {
            reclaim(&mut self.board).now += lead;
            self.board.note_begun_turns();
        }
    }

    fn repair(&mut self, thaw: Tick) {
        let seed = self.seed();
        let repaired = self.pibt.repair(reclaim(&mut self.board), &self.graph, seed, thaw);
        self.stats.repairs += repaired.len() as u64;
        self.rotation.add_repaired(repaired.into_iter());
    }

    /// Routes all who are waiting, in small batches so that each sees the traffic of those before it.
    fn route_all_waiting(&mut self, executor: &mut dyn Executor) {
        while self.journeys.scheduler.waiting() > 0 {
            self.journeys.routes.release_retired(usize::MAX);
            self.journeys.routes.traffic_mut().settle(&self.graph);
            let jobs = self.routing_jobs(true);
            let results = executor.run(jobs, &mut || {});
            self.take_routes(results);
            self.journeys.check_routes(&self.board, &self.graph);
        }
    }

    /// Gives everyone a route that will do, and starts them on it.
    fn route_everyone(&mut self, executor: &mut dyn Executor) {
        self.route_all_waiting(executor);
        self.journeys.check_streams(&self.board, &self.graph);
        self.route_all_waiting(executor);
        let board = reclaim(&mut self.board);
        for agent in self.rotation.redirected() {
            if board.agent(agent).present {
                board.truncate(agent, board.now);
            }
        }
        self.repair(self.board.now);
    }

    /// Routing reads nothing that PIBT writes, so the two run side by side.
    fn route_and_extend(&mut self, executor: &mut dyn Executor, horizon: Tick) {
        let (jobs, seed) = (self.routing_jobs(false), self.seed());
        let (board, mut lost) = (reclaim(&mut self.board), Vec::new());
        let results = executor.run(jobs, &mut || lost = self.pibt.extend(board, &self.graph, seed, horizon));
        self.take_routes(results);
        let mut dispatch = self.dispatch();
        for agent in lost {
            let (guide, end) =
                (Guide::new(dispatch.board, dispatch.graph, agent), dispatch.board.plan_end(agent));
            if !guide.covers(end) && !guide.target.rests_at(end) {
                dispatch.note_lost(agent);
            }
        }
    }

    fn dispatch(&mut self) -> Dispatch<'_> {
        let Self { journeys, board, graph, options, .. } = self;
        Dispatch { journeys, board: reclaim(board), graph, options }
    }

    fn routing_jobs(&mut self, thorough: bool) -> Vec<Job> {
        let requests = self.dispatch().requests(thorough);
        let (graph, traffic) = (&self.graph, self.journeys.routes.traffic());
        let mut jobs = Vec::with_capacity(requests.len() + 1);
        for (layer, upkeep) in self.landmarks.iter_mut().enumerate() {
            if let Some(refresh) = upkeep.take_refresh(&graph.layers[layer]) {
                jobs.push(Job::RefreshLandmark(graph.clone(), traffic.clone(), layer, refresh));
            }
        }
        jobs.extend(requests.into_iter().map(|request| {
            Job::Route(
                graph.clone(),
                traffic.clone(),
                self.landmarks[request.layer].landmarks.clone(),
                request,
            )
        }));
        jobs
    }

    fn take_routes(&mut self, results: Vec<Done>) {
        let mut redirected = Vec::new();
        for result in results {
            match result {
                Done::Routed(request, routed) => {
                    self.stats.routes += 1;
                    self.stats.route_expansions += routed.search_work + routed.field_work;
                    let costs_change = self.options.traffic || self.graph.layers[request.layer].version > 0;
                    let start = request.queries[0].start;
                    if !self.graph.is_vast(request.layer) {
                        self.landmarks[request.layer].earn(routed.search_work, start, costs_change);
                    }
                    self.dispatch().install(&request, routed, &mut redirected);
                }
                Done::LandmarkRefreshed(layer, refresh, entries) => {
                    self.stats.route_expansions += entries.len() as u64;
                    self.landmarks[layer].record(&self.graph, refresh, &entries);
                }
                Done::Improved(_) => {}
            }
        }
        self.rotation.add_redirected(&redirected);
    }

    fn next_section(&mut self, thorough: bool) -> Vec<SeedAgent> {
        let section = self.rotation.next_section(&self.board, self.options.section_size as usize, thorough);
        self.stats.section = section.len() as u64;
        section
    }

    /// Replans the section in groups, and reviews other agents meanwhile. Returns those that may have stalled.
    fn improve_and_review(
        &mut self,
        executor: &mut dyn Executor,
        section: &[SeedAgent],
        thorough: bool,
    ) -> Vec<Slot> {
        let (mut troubled, mut allowance) = (None, self.allowance(thorough).groups);
        for pass in 0..if thorough { SETUP_PASSES } else { 1 } {
            let mut left = if self.options.effort == 0 { Vec::new() } else { section.to_vec() };
            for attempt in 0..=PARTITIONS {
                let seed = mix(self.seed(), (pass * (PARTITIONS + 1) + attempt).into());
                let jobs = self.group_jobs(std::mem::take(&mut left), seed, attempt == PARTITIONS, allowance);
                let Self { journeys, board, graph, options, rounds, .. } = self;
                let results = executor.run(jobs, &mut || {
                    troubled.get_or_insert_with(|| Review { journeys, board, graph, options }.run(*rounds));
                });
                allowance = allowance.saturating_sub(self.take_groups(results, &mut left));
            }
        }
        troubled.unwrap_or_default()
    }

    fn group_jobs(
        &self,
        seed_agents: Vec<SeedAgent>,
        seed: u64,
        whole_map: bool,
        allowance: u64,
    ) -> Vec<Job> {
        let each = allowance / seed_agents.len().max(1) as u64;
        let zones = match seed_agents.len() {
            0 => Vec::new(),
            _ if whole_map => vec![(Zone::EVERYWHERE, seed_agents)],
            _ => partition(&self.board, &seed_agents, seed),
        };
        let (group_size, effort) = (self.options.group_size as usize, self.options.effort);
        // The partition has salted the seed with 0 and 1.
        let jobs = (2..).zip(zones).map(|(salt, (zone, seed_agents))| {
            let allowance = (each * seed_agents.len() as u64).max(allowance.min(1));
            let share = Share { zone, seed_agents, allowance, group_size, effort, seed: mix(seed, salt) };
            Job::Improve(self.graph.clone(), self.board.clone(), share)
        });
        jobs.collect()
    }

    /// Returns the work that the groups took.
    fn take_groups(&mut self, results: Vec<Done>, left_over: &mut Vec<SeedAgent>) -> u64 {
        let (board, mut work) = (reclaim(&mut self.board), 0);
        for result in results {
            let Done::Improved(mut improved) = result else { continue };
            improved.replanned.iter().for_each(|&agent| board.note_replanned(agent));
            left_over.append(&mut improved.left_over);
            self.stats.groups += improved.groups;
            self.stats.improved += improved.improved;
            self.stats.expansions += improved.spent.expansions;
            self.rotation.add_unfinished(&improved.unfinished);
            work += improved.spent.work;
        }
        self.stats.work += work;
        work
    }

    fn resolve_deadlocks(&mut self, troubled: &[Slot], section: &[SeedAgent], thorough: bool) {
        let limit = self.allowance(thorough).jams;
        let Self { journeys, board, graph, cases, stats, .. } = self;
        let replanned = section.iter().map(|seed| seed.agent).take(EARLY_LOOKS);
        let resolver = Resolver { journeys, board: reclaim(board), graph, cases, stats, work: 0, limit };
        let work = resolver.run(troubled, replanned);
        self.stats.expansions += work / WORK_PER_STATE;
        self.stats.work += work;
        self.repair(self.board.now);
    }

    /// Makes a new order show at once even where no group could, by letting PIBT redo the agent's whole plan.
    fn start_new_orders(&mut self, section: &[SeedAgent]) {
        let board = reclaim(&mut self.board);
        for seed in section.iter().filter(|seed| seed.redirected) {
            if pibt::can_start_sooner(board, &self.graph, seed.agent, self.options.effort > 0) {
                board.truncate(seed.agent, board.now);
            }
        }
        self.repair(self.board.now);
    }

    /// Sends on those who would rest where nobody stops. It comes last, so that none of them falls asleep there.
    fn clear_doorways(&mut self) {
        let moved = self.journeys.move_on(reclaim(&mut self.board), &self.graph);
        self.rotation.add_redirected(&moved);
    }

    fn publish(&mut self, request: Request) -> Report {
        let revision = reclaim(&mut self.board).publish(request.spare);
        self.journeys.routes.traffic_mut().settle(&self.graph);
        self.rounds += 1;
        self.stats.work += self.stats.route_expansions;
        self.stats.routes_waiting = self.journeys.scheduler.waiting() as u64;
        self.stats.memory_bytes = self.memory() as u64;
        self.stats.field_bytes = self.journeys.routes.field_bytes() as u64;
        Report {
            revision,
            updates: self.journeys.orders.take_updates(),
            stats: std::mem::take(&mut self.stats),
        }
    }
}
