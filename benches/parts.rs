//! The planner's parts, each under settings that make it the bulk of the work, and then whole ticks.
#![expect(missing_docs, reason = "criterion's macros make public functions")]

mod crowd;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use crowd::{Crowd, warehouse_for};
use throng::{NodeId, RoundStats, Settings};

const AGENTS: usize = 2000;

fn busy_crowd(settings: Settings) -> Crowd {
    let mut crowd = Crowd::new(&warehouse_for(AGENTS), AGENTS, settings, 0);
    (0..50).for_each(|_| _ = crowd.tick());
    crowd
}

/// Times ticks, and reports the time for one of the units of work that `count` reads from their statistics.
fn time_per(criterion: &mut Criterion, name: &str, settings: Settings, count: fn(RoundStats) -> u64) {
    let mut crowd = busy_crowd(settings);
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|units| {
            let (mut time, mut done) = (Duration::ZERO, 0);
            while done < units {
                time += crowd.tick();
                done += count(crowd.simulation.stats());
            }
            time.mul_f64(units as f64 / done as f64)
        });
    });
}

fn table(criterion: &mut Criterion) {
    let crowd = busy_crowd(Settings::default());
    let (simulation, table) = (&crowd.simulation, crowd.simulation.reservations());
    let agents: Vec<_> = simulation.agents().map(|agent| (agent.id(), agent.position())).collect();
    let mut agents = agents.iter().cycle();
    let mut next = move || *agents.next().unwrap();
    criterion.bench_function("table: who holds a cell", |bencher| {
        bencher.iter(|| table.holder(black_box::<NodeId>(next().1), simulation.now() + 4));
    });
    criterion.bench_function("table: an agent's path", |bencher| bencher.iter(|| table.path(next().0)));
}

fn windowed_search(criterion: &mut Criterion) {
    let settings = Settings::default().with_effort(32).with_route_effort(0);
    time_per(criterion, "windowed search: an expansion", settings, |stats| stats.expansions);
}

fn fields(criterion: &mut Criterion) {
    let settings = Settings::default().with_effort(0).with_route_effort(10_000);
    time_per(criterion, "fields: a route and its field", settings, |stats| stats.routes);
}

fn filler(criterion: &mut Criterion) {
    let settings = Settings::default().with_effort(0).with_route_effort(0);
    time_per(criterion, "filler: an agent's step", settings, |_| AGENTS as u64);
}

fn ticks(criterion: &mut Criterion) {
    time_per(criterion, "tick: default preset", Settings::default(), |_| 1);
    time_per(criterion, "tick: quality preset", Settings::quality(), |_| 1);
}

criterion_group! {
    name = parts;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = table, windowed_search, fields, filler, ticks
}
criterion_main!(parts);
