//! Times two ways of doing the same jobs in turn, so that a change in the machine's load hits both.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// The time that each way takes for a job: the mean over the jobs of the shortest of `rounds` tries.
pub fn compare<Job, A, B>(
    jobs: &[Job],
    rounds: u32,
    mut one: impl FnMut(&Job) -> A,
    mut other: impl FnMut(&Job) -> B,
) -> [Duration; 2] {
    let mut shortest = vec![[Duration::MAX; 2]; jobs.len()];
    for _ in 0..rounds {
        for (job, [first, second]) in jobs.iter().zip(&mut shortest) {
            *first = time(|| one(black_box(job))).min(*first);
            *second = time(|| other(black_box(job))).min(*second);
        }
    }
    [0, 1].map(|way| shortest.iter().map(|times| times[way]).sum::<Duration>() / jobs.len() as u32)
}

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    drop(black_box(work()));
    began.elapsed()
}

/// A line of a table: a name, two times, and how many times the first goes into the second.
pub fn row(name: &str, [first, second]: [Duration; 2]) -> String {
    format!("{name:32}{first:>14.2?}{second:>14.2?}{:>10.2}", second.div_duration_f64(first))
}

/// The heading for such lines.
pub fn heading(name: &str, first: &str, second: &str) -> String {
    format!("\n{name:32}{first:>14}{second:>14}{:>10}", "ratio")
}
