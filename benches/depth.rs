//! Cooperation depth against flow and tick time, in a warehouse and in rooms.
#![expect(clippy::print_stdout, reason = "the table is the result")]

use std::error::Error;

use throng::scenario::{Problem, Scenario, Sweep, SweepSummary, generate};
use throng::{Grid, Pool, Settings};

const DEPTHS: [u32; 6] = [2, 4, 8, 12, 16, 32];
const SEEDS: u64 = 2;
const TICKS: u64 = 300;
const WORKERS: usize = 2;

fn lifelong(grid: Grid, agents: usize) -> Result<Scenario, Box<dyn Error>> {
    let starts: Vec<_> = generate::trips(&grid, agents, 1)?.into_iter().map(|(start, _)| start).collect();
    let tasks = generate::tasks(&grid, 100 * agents, 1)?;
    Ok(Problem::lifelong(grid, &starts, &tasks)?.into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let pool = Pool::new(WORKERS)?;
    let sweep = Sweep::new(Settings::default()).with_depths(DEPTHS).with_seeds(0..SEEDS).with_ticks(TICKS);
    for (name, grid, agents) in [
        ("warehouse", generate::warehouse(122, 62, 2)?, 1000),
        ("rooms", generate::rooms(65, 65, 7, 1)?, 500),
    ] {
        println!("\n{name}, {agents} agents, {TICKS} ticks, {WORKERS} workers, means of {SEEDS} seeds");
        println!("depth  section  goals a tick  tick ms   p99 ms  expansions a tick");
        let rows = sweep.start(&lifelong(grid, agents)?, &pool)?.collect::<Result<Vec<_>, _>>()?;
        for summary in SweepSummary::of(&rows) {
            println!(
                "{:5}  {:7}  {:12.2}  {:7.3}  {:7.3}  {:17.0}",
                summary.settings.depth,
                summary.section_size,
                summary.throughput.unwrap_or_default().mean,
                summary.tick_mean_ms.mean,
                summary.tick_p99_ms.mean,
                summary.expansions.mean / TICKS as f64,
            );
        }
    }
    Ok(())
}
