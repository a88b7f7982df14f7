//! The planner: given what the host did, it publishes a collision-free plan for every agent.
//!
//! Nothing here knows of threads, clocks or files. `round.rs` is the place to start reading.

mod board;
mod cells;
mod checkpoint;
mod cooperative_astar;
mod deadlock;
#[cfg(test)]
mod fixture;
mod graph;
mod guide;
mod intake;
mod jobs;
mod joint_plan;
mod journeys;
mod messages;
mod mix;
pub mod motion;
mod per_agent;
mod pibt;
mod plan;
pub mod prefetch;
mod priority;
mod queue;
mod reservation_table;
mod right_of_way;
mod round;
mod routing;
mod saved;
mod sections;
mod shared;
mod sparse;
mod target;
mod teams;
mod tuning;
mod work;
mod zone;

use std::sync::Arc;

use crate::map::CompiledMap;
use board::Board;
pub use cells::{Cells, Disc, interned};
pub use checkpoint::PlannerCheckpoint;
use deadlock::Cases;
use graph::NavGraph;
pub use jobs::{Done, Executor, Job, Scratch};
use journeys::Journeys;
pub use messages::{AgentRecord, Changes, Options, Order, Report, Request, RoundStats, Update, Verdict};
pub use mix::mix;
use motion::Rules;
use pibt::Pibt;
pub use plan::{LAST_TICK, Plan};
use routing::LandmarkUpkeep;
use sections::Rotation;
use shared::reclaim;
pub use target::{Purpose, Target};
pub use teams::{Alliances, Team};
pub use tuning::WIDE_RANGE;

/// Equal inputs give equal runs, and equal hashes, only under one planner version.
///
/// Store it beside any hash that you keep.
pub const PLANNER_VERSION: u32 = 2;

/// The parts in an `Arc` are lent to jobs for the length of a batch, and the board is the planner's alone in between.
/// Checkpoints share the graph, so changing that may copy it.
pub struct Planner {
    options: Options,
    graph: Arc<NavGraph>,
    board: Arc<Board>,
    journeys: Journeys,
    /// One for each layer of the graph.
    landmarks: Vec<LandmarkUpkeep>,
    rotation: Rotation,
    cases: Cases,
    /// The rounds that are over.
    rounds: u64,
    pibt: Pibt,
    stats: RoundStats,
}

impl Planner {
    /// Whether the plans are on the fast path.
    #[cfg(test)]
    pub fn is_classic(&self) -> bool {
        self.board.is_classic
    }

    pub fn new(map: CompiledMap, options: Options) -> Self {
        let graph = NavGraph::new(map);
        let rules = Rules::new(graph.grid_index, options.radius);
        Self::on(Arc::new(graph), rules, options)
    }

    /// A planner that knows of no agents, but keeps the map, the profiles and the timetable.
    pub fn without_agents(mut self) -> Self {
        let mut empty = Self::on(self.graph, self.board.rules.clone(), self.options);
        reclaim(&mut empty.board).timetable = std::mem::take(&mut reclaim(&mut self.board).timetable);
        empty.landmarks = self.landmarks;
        empty.journeys.recount_traffic(&empty.board, &empty.graph, self.options.traffic);
        empty
    }

    fn on(graph: Arc<NavGraph>, rules: Rules, options: Options) -> Self {
        Self {
            options,
            graph,
            board: Arc::new(Board::new(rules, options.depth)),
            journeys: Journeys::default(),
            landmarks: Vec::new(),
            rotation: Rotation::default(),
            cases: Cases::default(),
            rounds: 0,
            pibt: Pibt::default(),
            stats: RoundStats::default(),
        }
    }

    fn memory(&self) -> usize {
        let landmarks: usize = self.landmarks.iter().map(|upkeep| upkeep.landmarks.memory()).sum();

        self.graph.memory() + landmarks + self.board.memory() + self.journeys.memory()
    }
}
