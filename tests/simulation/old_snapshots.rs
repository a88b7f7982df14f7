//! Snapshots that were written in the middle of a run, in each format version.
//!
//! The files of a released version never change. [`RENEW`] writes the others afresh.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use throng::{MapData, NodeId, PLANNER_VERSION, Pool, Profile, Settings, Simulation, Snapshot, Status};

use crate::scenes::{busy_graph, busy_grid, busy_speeds, errands};
use crate::support::Arena;

pub const RENEW: &str = "cargo test --test simulation -- --ignored renew";

struct Fixture {
    with_plans: &'static [u8],
    without_plans: &'static [u8],
    /// What [`describe`] said of the simulation that was saved.
    description: &'static str,
    /// The run that was saved.
    scene: fn() -> Arena,
}

const FIXTURES: [Fixture; 2] = [
    Fixture {
        with_plans: include_bytes!("fixtures/busy-grid-planner-1-v1.snapshot"),
        without_plans: include_bytes!("fixtures/busy-grid-v1.snapshot"),
        description: include_str!("fixtures/busy-grid.txt"),
        scene: busy_grid,
    },
    Fixture {
        with_plans: include_bytes!("fixtures/busy-graph-planner-1-v1.snapshot"),
        without_plans: include_bytes!("fixtures/busy-graph-v1.snapshot"),
        description: include_str!("fixtures/busy-graph.txt"),
        scene: busy_graph,
    },
];

fn restore(bytes: &[u8]) -> Simulation {
    Simulation::restore(&Snapshot::from_bytes(bytes).unwrap(), &Pool::new(0).unwrap()).unwrap()
}

/// The clock, reservations, events and agents, field by field so that a new field changes no line.
fn describe(simulation: &Simulation) -> String {
    let mut text = format!("tick {}\n", simulation.now());
    for (node, ticks) in simulation.reservations().obstacles() {
        writeln!(text, "{node} is reserved for {ticks:?}").unwrap();
    }
    for event in simulation.events() {
        writeln!(text, "{event:?}").unwrap();
    }
    for agent in simulation.agents() {
        let (motion, Profile { kind, footprint, ticks_per_step, moves, .. }) =
            (agent.last_move(), agent.profile());
        let state = (agent.status(), agent.priority(), agent.is_pinned(), agent.is_body());
        let motion = (motion.from.0, motion.to.0, motion.ticks_left, motion.ticks);
        let moves = moves.as_ref().map(|moves| {
            moves.to_vec().iter().map(|step| (step.dx, step.dy, u8::from(step.jumps))).collect::<Vec<_>>()
        });
        let goals: Vec<_> = agent.goal().into_iter().chain(agent.queued_goals()).collect();
        writeln!(text, "{}: {state:?}, move {motion:?}, goals {goals:?}", agent.id()).unwrap();
        writeln!(text, "    {kind:?}, {ticks_per_step} ticks, {footprint:?}, {moves:?}").unwrap();
        if let Some(speed) = agent.profile().speed() {
            writeln!(text, "    speed {speed}").unwrap();
        }
    }
    text
}

#[test]
fn they_open_whole_under_any_planner_version() {
    for Fixture { with_plans, without_plans, description, scene } in FIXTURES {
        let scene = scene();
        for (bytes, planner_version) in [(with_plans, Some(1)), (without_plans, None)] {
            assert_eq!(Snapshot::from_bytes(bytes).unwrap().planner_version(), planner_version);
            let opened = restore(bytes);
            assert_eq!(describe(&opened), description);
            assert_eq!((opened.map(), opened.settings()), (scene.map(), scene.settings()));
        }
    }
}

#[test]
fn their_agents_play_on_and_keep_their_holds_and_ids() {
    for bytes in FIXTURES.iter().flat_map(|fixture| [fixture.with_plans, fixture.without_plans]) {
        let mut arena = Arena::around(restore(bytes));
        let held = arena.agents().nth(9).unwrap().id();
        assert_eq!(arena.until(30, |arena| arena.status(held) != Status::Held), 19);
        arena.run(40);
        assert!(arena.moves() > 50, "{}", arena.moves());
        let middle = NodeId(arena.map().node_count() as u32 / 2);
        let free = arena.nearest_free(middle, &Profile::default()).unwrap().unwrap();
        let newcomer = arena.add_agent(free).unwrap();
        assert_eq!((newcomer.index(), newcomer.generation()), (27, 1));
    }
}

#[test]
fn their_plans_go_on_hash_for_hash_under_the_planner_version_that_made_them() {
    let small: (&[u8], fn() -> Arena) = (include_bytes!("fixtures/planner-1-v1.snapshot"), || {
        let mut arena = errands(17, 24, Settings::default(), 0);
        arena.advance_by(10).unwrap();
        arena
    });
    for (bytes, scene) in FIXTURES.iter().map(|fixture| (fixture.with_plans, fixture.scene)).chain([small]) {
        let (snapshot, mut restored, mut whole) =
            (Snapshot::from_bytes(bytes).unwrap(), restore(bytes), scene());
        let world_of = |snapshot: &Snapshot| snapshot.without_plans().to_bytes();
        let is_same_world = world_of(&snapshot) == world_of(&whole.snapshot().unwrap());
        restored.advance_by(40).unwrap();
        whole.advance_by(40).unwrap();
        assert_eq!((restored.now(), restored.agent_count()), (whole.now(), whole.agent_count()));
        if snapshot.planner_version() == Some(PLANNER_VERSION) {
            assert!(is_same_world);
            assert_eq!(restored.state_hash(), whole.state_hash());
        }
    }
}

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/simulation/fixtures").join(name)
}

#[test]
fn speeds_open_in_mid_move_and_play_on() {
    let bytes = std::fs::read(fixture_path("busy-speeds-v2.snapshot")).unwrap();
    let mut arena = Arena::around(restore(&bytes));
    assert_eq!(describe(&arena), std::fs::read_to_string(fixture_path("busy-speeds.txt")).unwrap());
    let is_under_way = |it: &throng::Agent| it.profile().speed().is_some() && it.last_move().ticks_left > 0;
    assert!(arena.agents().filter(is_under_way).count() >= 5);
    let [read, saved] = [Snapshot::from_bytes(&bytes).unwrap(), arena.snapshot().unwrap().without_plans()];
    assert_eq!(read.to_bytes(), saved.to_bytes());
    arena.run(60);
    assert!(arena.moves() > 100, "{}", arena.moves());
}

fn plans_with_speeds() -> PathBuf {
    fixture_path(&format!("busy-speeds-planner-{PLANNER_VERSION}-v2.snapshot"))
}

#[test]
fn plans_with_speeds_go_on_hash_for_hash() {
    let (mut restored, mut whole) = (restore(&std::fs::read(plans_with_speeds()).unwrap()), busy_speeds());
    restored.advance_by(40).unwrap();
    whole.advance_by(40).unwrap();
    assert_eq!(restored.state_hash(), whole.state_hash(), "if that is meant: {RENEW}");
}

/// The file's name holds the planner's version, so a new version leaves the last one's as it is.
#[test]
#[ignore = "it writes a fixture"]
fn renew_the_plans_of_the_latest_planner() {
    let mut arena = busy_speeds();
    let bytes = arena.snapshot().unwrap().to_bytes();
    assert_eq!(describe(&restore(&bytes)), describe(&arena));
    std::fs::write(plans_with_speeds(), bytes).unwrap();
}
