//! The planner: given what the host did, it publishes a collision-free plan for every agent.
//!
//! Nothing here knows of threads, clocks or files. `round.rs` is the place to start reading.

mod atlas;
mod board;
mod escape;
mod filler;
mod groups;
mod guidance;
mod guide;
mod intake;
mod jobs;
mod messages;
mod mix;
pub mod motion;
mod navigator;
mod queue;
mod round;
mod saved;
mod table;
mod target;
mod tuning;

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::map::CompiledMap;
use atlas::Atlas;
use board::Board;
use filler::Filler;
use groups::Leader;
use guidance::Traffic;
use jobs::{Conditions, reclaim};
pub use jobs::{Done, Executor, Job, Scratch};
pub use messages::{Aim, Brief, Changes, News, Options, Plan, Record, Report, RoundStats, Verdict};
pub use mix::mix;
use motion::{Rules, Timetable};
use navigator::{Navigator, Scene};
use table::Table;
pub use target::{Purpose, Target};

/// Equal inputs give equal runs, and equal hashes, only under one planner version.
///
/// Store it beside any hash that you keep.
pub const PLANNER_VERSION: u32 = 1;

/// Where the rounds have got to.
#[derive(Default, Serialize, Deserialize)]
struct Agenda {
    round: u64,
    /// The next agent of the rotation.
    rotation: usize,
    /// The agents whose plans are new or mended and want improving soon.
    urgent: VecDeque<Leader>,
    /// For each layer, the expansions saved up for measuring landmarks, and a site that routes begin on.
    survey_credit: Vec<(u64, motion::Site)>,
}

/// The parts in an `Arc` are lent to jobs for the length of a batch, and are the planner's alone in between.
pub struct Planner {
    options: Options,
    atlas: Arc<Atlas>,
    conditions: Arc<Conditions>,
    board: Arc<Board>,
    filler: Filler,
    navigator: Navigator,
    agenda: Agenda,
    stats: RoundStats,
}

impl Planner {
    pub fn new(map: CompiledMap, options: Options) -> Self {
        let atlas = Atlas::new(map);
        let board = Board {
            rules: Rules::new(atlas.frame, options.radius),
            table: Table::new(atlas.frame, options.depth),
            agents: Vec::new(),
            timetable: Timetable::default(),
            lag: 0,
            now: 0,
            horizon: 0,
        };
        Self {
            options,
            conditions: Arc::new(Conditions {
                traffic: Traffic::new(&atlas, options.traffic),
                landmarks: Vec::new(),
            }),
            atlas: Arc::new(atlas),
            board: Arc::new(board),
            filler: Filler::default(),
            navigator: Navigator::default(),
            agenda: Agenda::default(),
            stats: RoundStats::default(),
        }
    }

    fn scene(&mut self) -> (&mut Navigator, Scene<'_>) {
        let (board, traffic) = (reclaim(&mut self.board), &mut reclaim(&mut self.conditions).traffic);
        (&mut self.navigator, Scene { board, atlas: &self.atlas, traffic, filler: &mut self.filler })
    }

    fn memory(&self) -> usize {
        let landmarks: usize = self.conditions.landmarks.iter().map(guidance::Landmarks::memory).sum();
        let agents = size_of_val(&self.board.agents[..]) + self.navigator.memory();
        self.atlas.memory()
            + self.conditions.traffic.memory()
            + landmarks
            + self.board.table.memory()
            + agents
    }
}
