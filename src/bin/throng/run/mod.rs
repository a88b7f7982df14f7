//! `throng run`.

mod baseline;
mod files;
mod progress;
mod replay;
mod results;
mod watch;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use throng::Pool;
use throng::scenario::{Run, RunOptions, Scenario};

use crate::outcome::{Failure, Verdict};
use crate::problem_args::ProblemArgs;
use crate::settings_args::SettingsArgs;
use crate::{Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The length of a lifelong run [default: 1000]; a limit for others [default: 100000]
    #[arg(long, value_name = "T")]
    ticks: Option<u64>,
    /// Play in real time at this many ticks a second, never waiting for the planner
    #[arg(long, value_name = "HZ")]
    rate: Option<f64>,
    /// Put every tick through the validator, and stop at a foul
    #[arg(long)]
    check: bool,
    /// Let each agent follow its own path blindly, and count the collisions
    #[arg(long, value_name = "SEARCH", conflicts_with_all = ["rate", "check", "stats", "html", "watch"])]
    baseline: Option<baseline::Blind>,
    /// Print the result as one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Write every agent's cell, a line a tick
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    paths: Option<PathBuf>,
    /// Write the planner's figures as CSV, a row a tick
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    stats: Option<PathBuf>,
    #[command(flatten)]
    replay: replay::ReplayArgs,
    #[command(flatten)]
    watch: watch::WatchArgs,
    #[command(flatten)]
    settings: SettingsArgs,
}

impl Args {
    /// What to call the scenario.
    fn title(&self, scenario: &Scenario) -> String {
        scenario.title().map_or_else(|| self.problem.file.display().to_string(), str::to_owned)
    }

    fn check_outputs(&self, scenario: &Scenario) -> Result<(), Failure> {
        let inputs: Vec<&Path> = scenario.files().iter().map(PathBuf::as_path).collect();
        let outputs: Vec<&Path> =
            [&self.paths, &self.stats, &self.replay.html].into_iter().filter_map(Option::as_deref).collect();
        output::check_distinct(&inputs, &outputs)
    }
}

/// Something that follows a run. Its time is not counted in the run's ticks.
trait Observer {
    /// Sees the run after set-up, and after each tick.
    fn see(&mut self, run: &Run) -> Result<(), Failure>;

    /// Called once the last tick has been seen.
    fn finish(self: Box<Self>) -> Result<(), Failure>;
}

pub fn run(args: &Args) -> Outcome {
    let scenario = args.problem.read()?;
    args.check_outputs(&scenario)?;
    if let Some(search) = args.baseline {
        return baseline::run(args, &scenario, search);
    }
    let mut settings = args.settings.over(scenario.settings());
    settings.radius = args.problem.radius.unwrap_or(settings.radius);
    let threads = args.settings.threads();
    let mut options = RunOptions::default();
    (options.ticks, options.rate, options.check) = (args.ticks, args.rate, args.check);
    options.bound_threads = threads.max(1);

    let pool = Pool::new(threads)?;
    let mut observers = observers(args, &scenario)?;
    let create = |path| replay::Replay::create(path, &args.replay, &scenario);
    let mut replay = args.replay.html.as_deref().map(create).transpose()?;
    let mut run = Run::start(&scenario, settings.clone(), &pool, &options)?;
    let setup = results::Setup::new(args, settings, &run);
    let showing = play(args, &scenario, &mut run, &mut observers, replay.as_mut())?;
    let mut report = run.finish()?;
    // At a set rate, showing a tick takes the place of waiting for the next.
    if args.rate.is_none() {
        report.wall_ms -= showing.as_secs_f64() * 1e3;
    }
    observers.into_iter().try_for_each(Observer::finish)?;
    replay.map_or(Ok(()), |replay| replay.finish(&results::to_json(&setup, &report)))?;
    results::print(args, &scenario, &setup, &report)?;
    Ok(if report.succeeded { Verdict::Done } else { Verdict::FellShort })
}

/// Plays the run to its end. Returns the time that went into the replay and the animation.
fn play(
    args: &Args,
    scenario: &Scenario,
    run: &mut Run,
    observers: &mut [Box<dyn Observer>],
    mut replay: Option<&mut replay::Replay>,
) -> Result<Duration, Failure> {
    let start_watch = || watch::Watch::new(&args.watch, scenario, &args.title(scenario), args.rate.is_some());
    let (mut watch, mut showing) = (args.watch.watch.then(start_watch), Duration::ZERO);
    loop {
        observers.iter_mut().try_for_each(|observer| observer.see(run))?;
        let began = Instant::now();
        replay.iter_mut().try_for_each(|replay| replay.see(run))?;
        watch.iter_mut().try_for_each(|watch| watch.see(run))?;
        showing += began.elapsed();
        if !run.step()? {
            break;
        }
    }
    let began = Instant::now();
    replay.map_or(Ok(()), |replay| replay.see_end(run))?;
    Ok(showing + began.elapsed())
}

/// Opens the outputs ahead of the run, so that a bad path costs no time.
fn observers(args: &Args, scenario: &Scenario) -> Result<Vec<Box<dyn Observer>>, Failure> {
    let mut observers: Vec<Box<dyn Observer>> = Vec::new();
    if let Some(path) = &args.paths {
        observers.push(Box::new(files::Paths::create(path, scenario)?));
    }
    if let Some(path) = &args.stats {
        observers.push(Box::new(files::Stats::create(path)?));
    }
    observers.push(Box::new(progress::Progress::new(args.watch.watch)));
    Ok(observers)
}
