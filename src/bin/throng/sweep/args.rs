//! The arguments of `throng sweep`.

use std::path::PathBuf;

use clap::ValueEnum;
use throng::limits::MAX_SWEEP_RUNS;
use throng::scenario::{Scenario, Solver, Sweep};

use crate::problem_args::ProblemArgs;
use crate::settings_args::{SectionSize, SettingsArgs, section_size};

/// Swept beside the scenario's own depth, unless others are asked for.
const USUAL_DEPTHS: [u32; 5] = [2, 4, 8, 16, 32];
/// How often each run is timed when a budget chooses by the times. A stall seldom hits one tick three times.
const BUDGET_REPEATS: u32 = 3;

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("The first seed")))]
pub struct Args {
    #[command(flatten)]
    pub problem: ProblemArgs<AgentCounts>,
    /// The length of a lifelong run [default: 1000]; a limit for others [default: 100000]
    #[arg(long, value_name = "T")]
    ticks: Option<u64>,
    /// Agents start facing east, move only forwards, and take a tick for a quarter turn, as in the League of Robot Runners
    #[arg(long)]
    pub turning: bool,
    /// What moves the agents, split by commas
    #[arg(long, value_name = "NAME,..", value_delimiter = ',', default_value = "throng")]
    solver: Vec<SolverName>,
    /// Play each run this often, and count each tick at its shortest [default: 1, and 3 with --budget-ms]
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    /// Name the best setting whose 99th-percentile tick takes at most this long
    #[arg(long, value_name = "MS", value_parser = budget, help_heading = "Output")]
    pub budget_ms: Option<f64>,
    /// Write CSV, a row as each run finishes
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub csv: Option<PathBuf>,
    /// Write those rows as JSON, an object a line; without a file, in place of the table
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-", help_heading = "Output")]
    pub json: Option<PathBuf>,
    /// Draw quality and time or work, against depth or agents
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub svg: Option<PathBuf>,
    /// What --svg draws against
    #[arg(long, value_name = "AXIS", default_value = "depth", requires = "svg", help_heading = "Output")]
    pub x_axis: XAxis,
    /// What --svg draws beside the quality
    #[arg(long, value_name = "AXIS", default_value = "time", requires = "svg", help_heading = "Output")]
    pub y_axis: YAxis,
    #[command(flatten)]
    pub settings: SettingsArgs<Shapes>,
}

#[derive(clap::Args)]
pub struct AgentCounts {
    /// How many of the first agents to take, split by commas [default: all]
    #[arg(long, value_name = "N,..", value_delimiter = ',', value_parser = trimmed::<usize>)]
    pub agents: Vec<usize>,
}

#[derive(clap::Args)]
pub struct Shapes {
    /// The depths, split by commas [default: 2,4,8,16,32 and the scenario's own]
    #[arg(long, value_name = "D,..", value_delimiter = ',', value_parser = trimmed::<u32>)]
    depth: Vec<u32>,
    /// The section sizes; `auto` shrinks as the depth grows, and a number holds it fixed
    #[arg(long, value_name = "S,..", value_delimiter = ',', value_parser = section_size)]
    section_size: Vec<SectionSize>,
    /// The group sizes
    #[arg(long, value_name = "G,..", value_delimiter = ',', value_parser = trimmed::<u32>)]
    group_size: Vec<u32>,
    /// The efforts
    #[arg(long, value_name = "E,..", value_delimiter = ',', value_parser = trimmed::<u32>)]
    effort: Vec<u32>,
    /// How many seeds to play each setting with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=MAX_SWEEP_RUNS as u64))]
    seeds: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum SolverName {
    /// Our planner
    Throng,
    /// Silver's windowed cooperative A*, with the depth as its window
    Whca,
    /// Priority inheritance with backtracking
    Pibt,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum XAxis {
    Depth,
    Agents,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum YAxis {
    /// The mean and the 99th percentile of a tick's time
    Time,
    /// The expansions of all searches, which are the same on any machine
    Work,
}

fn trimmed<T: std::str::FromStr>(text: &str) -> Result<T, &'static str> {
    text.trim().parse().map_err(|_| "expected whole numbers split by commas, such as 2,4,8")
}

fn budget(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ms: &f64| ms.is_finite() && *ms > 0.0).ok_or("expected milliseconds above 0")
}

fn ascending<T: Copy + Ord>(values: &[T]) -> Vec<T> {
    std::collections::BTreeSet::from_iter(values).into_iter().copied().collect()
}

impl Args {
    pub fn sweep(&self, scenario: &Scenario) -> Sweep {
        let (mut settings, shapes) = (self.settings.unshaped_over(scenario.settings()), &self.settings.shape);
        settings.radius = self.problem.radius.unwrap_or(settings.radius);
        let (first_seed, usual_depths) = (settings.seed, [&USUAL_DEPTHS[..], &[settings.depth]].concat());
        let mut sweep = Sweep::new(settings)
            .with_agents(ascending(&self.problem.team.agents))
            .with_solvers(ascending(&self.solver).into_iter().map(|name| match name {
                SolverName::Throng => Solver::Throng,
                SolverName::Whca => Solver::Whca,
                SolverName::Pibt => Solver::Pibt,
            }))
            .with_turning(self.turning)
            .with_repeats(self.repeats.unwrap_or(if self.budget_ms.is_some() { BUDGET_REPEATS } else { 1 }))
            .with_section_sizes(ascending(&shapes.section_size))
            .with_group_sizes(ascending(&shapes.group_size))
            .with_efforts(ascending(&shapes.effort))
            .with_depths(ascending(if shapes.depth.is_empty() { &usual_depths } else { &shapes.depth }))
            .with_seeds((0..shapes.seeds).map(|offset| first_seed.wrapping_add(offset)));
        sweep.ticks = self.ticks;
        sweep
    }
}
