//! What one planner version promises. A change that fails these needs a new `PLANNER_VERSION`, and new values here.

use throng::scenario::generate;
use throng::{Goal, PLANNER_VERSION, Pool, Settings, Simulation, Snapshot};

const VERSION: u32 = 1;

/// Rooms with a crowd on errands that end in a goal to stay on.
fn crowd(side: u32, agents: usize, settings: Settings, workers: usize) -> Simulation {
    let grid = generate::rooms(side, side, 7, 1).unwrap();
    let mut simulation = Simulation::with_pool(&grid, settings, &Pool::new(workers).unwrap()).unwrap();
    let errands = generate::tasks(&grid, agents, 2).unwrap();
    for ((start, goal), errand) in generate::trips(&grid, agents, 1).unwrap().into_iter().zip(errands) {
        let agent = simulation.add_agent(start).unwrap();
        simulation.set_goal(agent, Goal::Visit(errand)).unwrap();
        simulation.queue_goal(agent, goal).unwrap();
    }
    simulation
}

#[test]
fn a_crowd_that_fills_several_zones_has_one_hash_on_any_workers_and_any_machine() {
    assert_eq!(PLANNER_VERSION, VERSION);
    for workers in [0, 1, 2, 8] {
        let mut simulation = crowd(113, 1200, Settings::default(), workers);
        simulation.advance_by(80).unwrap();
        assert_eq!(simulation.state_hash(), 0x5AB1_BB64_04A7_C1EE, "{workers} workers");
    }
}

#[test]
fn fields_near_their_cap_count_the_same_bytes_on_any_machine() {
    let mut simulation = crowd(113, 1200, Settings::default().with_field_memory(4_500_000), 0);
    simulation.advance_by(80).unwrap();
    assert_eq!((simulation.stats().field_bytes, simulation.state_hash()), (4_115_520, 0xA88B_ED20_CA58_6F17));
}

#[test]
fn a_stored_snapshot_with_plans_opens_and_goes_on_as_its_run_did() {
    let snapshot = Snapshot::from_bytes(include_bytes!("fixtures/planner-1-v1.snapshot")).unwrap();
    assert_eq!((snapshot.planner_version(), snapshot.tick()), (Some(1), 10));
    let (mut restored, mut whole) = (
        Simulation::restore(&snapshot, &Pool::new(0).unwrap()).unwrap(),
        crowd(17, 24, Settings::default(), 0),
    );
    restored.advance_by(40).unwrap();
    whole.advance_by(50).unwrap();
    assert_eq!(restored.state_hash(), whole.state_hash());
}
