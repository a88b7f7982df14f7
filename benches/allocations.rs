//! What a tick allocates once a crowd is under way. It has a program of its own, since counting slows the allocator.
#![expect(clippy::print_stdout, reason = "the figures are the result")]

mod crowd;

use std::alloc::System;

use crowd::{Crowd, warehouse_for};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use throng::Settings;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const AGENTS: usize = 10_000;
const TICKS: usize = 200;

fn main() {
    let mut crowd = Crowd::new(&warehouse_for(AGENTS), AGENTS, Settings::default(), 2);
    (0..TICKS).for_each(|_| _ = crowd.tick());
    report("on errands", &mut crowd);
    let agents: Vec<_> = crowd.simulation.agents().map(|agent| agent.id()).collect();
    agents.into_iter().for_each(|agent| crowd.simulation.stop(agent).unwrap());
    (0..TICKS).for_each(|_| _ = crowd.tick());
    report("idle", &mut crowd);
}

fn report(state: &str, crowd: &mut Crowd) {
    let (region, mut fields) = (Region::new(ALLOCATOR), 0);
    for _ in 0..TICKS {
        crowd.tick();
        fields += crowd.simulation.stats().routes as usize;
    }
    let change = region.change();
    let [calls, kilobytes, fields] =
        [change.allocations + change.reallocations, change.bytes_allocated / 1024, fields]
            .map(|sum| sum / TICKS);
    println!(
        "10,000 agents {state}: {calls} allocations and {kilobytes} KB a tick, with {fields} new fields"
    );
}
