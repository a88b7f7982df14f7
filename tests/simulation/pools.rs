//! Sharing workers, and moving simulations between threads.

use throng::{Grid, NodeId, Pool, Settings, Simulation};

fn a_match(pool: &Pool, seed: u64) -> Simulation {
    let mut simulation =
        Simulation::with_pool(&Grid::new(8, 8).unwrap(), Settings::default().with_seed(seed), pool).unwrap();
    for node in 0..8 {
        let id = simulation.add_agent(NodeId(node)).unwrap();
        simulation.set_goal(id, NodeId(63 - node)).unwrap();
    }
    simulation
}

#[test]
fn two_hundred_matches_on_one_pool_each_run_as_they_would_alone() {
    let pool = Pool::new(2).unwrap();
    let mut matches: Vec<Simulation> = (0..200).map(|seed| a_match(&pool, seed)).collect();
    drop(pool);
    // Half of them are ticked from another thread, and all have a round out at once.
    std::thread::scope(|scope| {
        for half in matches.chunks_mut(100) {
            scope.spawn(|| (0..10).for_each(|_| half.iter_mut().for_each(|it| it.tick().unwrap())));
        }
    });
    for (seed, shared) in (0..).zip(&matches) {
        let mut alone = a_match(&Pool::new(0).unwrap(), seed);
        alone.advance_by(10).unwrap();
        assert_eq!(shared.state_hash(), alone.state_hash());
    }
}

#[test]
fn a_simulation_can_be_shared_for_reading_and_dropped_with_a_round_out() {
    let mut simulation = a_match(&Pool::new(1).unwrap(), 0);
    simulation.tick().unwrap();
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| simulation.now()).join().unwrap()), 1);
    std::thread::spawn(move || drop(simulation)).join().unwrap();
}

#[test]
fn too_many_workers_are_refused() {
    assert!(Pool::new(257).unwrap_err().to_string().contains("from 0 to 256"));
}
