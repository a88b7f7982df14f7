//! Random calls on random worlds.

mod calls;
pub mod worlds;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use throng::scenario::{Run, RunOptions, Scenario, Source};
use throng::{Error, Goal, MapData, Mode, NodeId, Pool, Profile, Status};

use crate::support::{Arena, for_seeds};
use calls::Host;
use worlds::pick;

const TICKS: u64 = 80;

/// Plays a host's calls, with `meddle` between any two. Returns all that could be seen at each tick.
fn play(
    random: &Pcg32,
    mode: Mode,
    workers: usize,
    mut meddle: impl FnMut(&mut Arena, &Host),
) -> (Arena, Vec<String>) {
    let (mut host, mut seen) = (Host::new(random.clone()), Vec::new());
    let mut arena = Arena::with(&*host.world.map, host.world.settings.clone().with_mode(mode), workers);
    meddle(&mut arena, &host);
    host.populate(&mut arena);
    let busiest = pick(&mut host.random, &[1, 1, 3, 8]);
    for _ in 0..TICKS {
        for _ in 0..host.random.random_range(0..=busiest) {
            if host.random.random_ratio(1, 4) {
                arena.plan().unwrap();
            }
            meddle(&mut arena, &host);
            let hash = arena.state_hash();
            if let Err(error) = host.call(&mut arena) {
                assert!(!matches!(error, Error::Panicked(_)), "{error}");
                assert_eq!(arena.state_hash(), hash, "{error}");
            }
        }
        meddle(&mut arena, &host);
        host.query(&arena);
        arena.step();
        let work = (arena.stats().expansions, arena.stats().route_expansions);
        seen.push(format!("{} {:?} {work:?}", arena.state_hash(), arena.events()));
    }
    (arena, seen)
}

/// A random world after its random calls.
pub fn played(random: &Pcg32) -> Arena {
    play(random, Mode::Lockstep, 0, |_, _| {}).0
}

fn assert_same(one: &[String], other: &[String]) {
    one.iter().zip(other).zip(1..).for_each(|((one, other), tick)| assert_eq!(one, other, "at tick {tick}"));
}

/// Has the round that is out finish now and then, so that rounds are early, late and very late.
fn waits_now_and_then(random: &Pcg32) -> impl FnMut(&mut Arena, &Host) + use<> {
    let mut random = Pcg32::from_rng(&mut random.clone());
    let rarity = pick(&mut random, &[1, 3, 10]);
    move |arena, _| drop(random.random_ratio(1, rarity).then(|| arena.snapshot().unwrap()))
}

/// Tries another future and rewinds, at one chance in so many.
fn strays_now_and_then(random: &Pcg32, rarity: u32) -> impl FnMut(&mut Arena, &Host) + use<> {
    let mut random = Pcg32::from_rng(&mut random.clone());
    move |arena, host| {
        if random.random_ratio(1, rarity) {
            host.stray(arena, random.random());
        }
    }
}

#[test]
fn a_run_is_the_same_whatever_is_tried_and_rewound_and_in_any_fork() {
    for_seeds(60, |random| {
        let plain = play(&random, Mode::Lockstep, 0, |_, _| {}).1;
        let mut stray = strays_now_and_then(&random, 12);
        let rewound = play(&random, Mode::Lockstep, 1, |arena, host| {
            stray(arena, host);
            if arena.now() % 25 == 24 {
                arena.simulation = arena.fork().unwrap();
            }
        });
        assert_same(&plain, &rewound.1);
    });
}

#[test]
fn random_calls_never_lead_to_a_foul_in_lockstep() {
    for_seeds(300, |random| drop(played(&random)));
}

#[test]
fn any_number_of_workers_gives_the_same_run() {
    for_seeds(12, |random| {
        let [alone, runs @ ..] =
            [0, 1, 2, 8].map(|workers| play(&random, Mode::Lockstep, workers, |_, _| {}).1);
        runs.iter().for_each(|run| assert_same(&alone, run));
    });
}

#[test]
fn a_run_is_the_same_however_often_it_is_saved_and_restored() {
    for_seeds(40, |random| {
        let mut chance = Pcg32::from_rng(&mut random.clone());
        let reload = |arena: &mut Arena, _: &Host| _ = chance.random_ratio(1, 12).then(|| arena.reload(0));
        assert_same(
            &play(&random, Mode::Lockstep, 0, |_, _| {}).1,
            &play(&random, Mode::Lockstep, 0, reload).1,
        );
    });
}

#[test]
fn a_refused_call_changes_no_byte_of_a_snapshot() {
    for_seeds(15, |random| {
        let mut host = Host::new(random);
        let mut arena = Arena::with(&*host.world.map, host.world.settings.clone(), 0);
        host.populate(&mut arena);
        for _ in 0..TICKS {
            let before = arena.snapshot().unwrap().to_bytes();
            if let Err(error) = host.call(&mut arena) {
                assert!(arena.snapshot().unwrap().to_bytes() == before, "{error}");
            }
            arena.step();
        }
    });
}

#[test]
fn a_recording_in_either_mode_replays_to_the_same_hash() {
    for_seeds(40, |random| {
        for mode in [Mode::Lockstep, Mode::RealTime] {
            let (mut start, mut wait) =
                (Some(pick(&mut random.clone(), &[0, 30])), waits_now_and_then(&random));
            let mut rewind = strays_now_and_then(&random, 40);
            let (mut arena, _) = play(&random, mode, 1, |arena, host| {
                wait(arena, host);
                rewind(arena, host);
                if start.take_if(|&mut tick| tick == arena.now()).is_some() {
                    arena.start_recording().unwrap();
                }
            });
            let text = arena.stop_recording().unwrap().to_scenario().unwrap();
            let scenario = Scenario::read(&Source::new("recorded.toml", &text).unwrap(), None, None).unwrap();
            let pool = Pool::new(0).unwrap();
            let mut run = Run::start(&scenario, scenario.settings(), &pool, &RunOptions::default()).unwrap();
            while run.step().unwrap() {}
            assert_eq!(run.finish().unwrap().state_hash, arena.state_hash());
        }
    });
}

#[test]
fn random_calls_never_lead_to_a_foul_in_real_time() {
    for_seeds(100, |random| drop(play(&random, Mode::RealTime, 1, waits_now_and_then(&random))));
}

#[test]
fn once_the_calls_end_everyone_comes_to_rest() {
    for_seeds(50, comes_to_rest);
}

#[test]
fn a_hopeless_jam_among_rivals_is_searched_only_a_few_times() {
    comes_to_rest(Pcg32::seed_from_u64(79));
}

#[test]
fn a_large_agent_that_is_wedged_where_nobody_stops_soon_gives_up() {
    comes_to_rest(Pcg32::seed_from_u64(480));
}

#[test]
fn an_agent_stops_pressing_on_a_shared_goal_that_has_no_room_round_it() {
    comes_to_rest(Pcg32::seed_from_u64(667));
}

#[test]
fn an_idle_agent_that_cannot_get_home_stops_trying() {
    comes_to_rest(Pcg32::seed_from_u64(1444));
}

#[test]
fn an_order_that_comes_while_an_idle_agent_is_being_moved_on_is_obeyed() {
    comes_to_rest(Pcg32::seed_from_u64(1576));
}

fn comes_to_rest(random: Pcg32) {
    let mut arena = played(&random);
    // Agents that follow or flee from one another may go round for ever, and a body asks for its way as long.
    let follows =
        |goal: &Goal| matches!(goal, Goal::Follow(..) | Goal::FollowWithinWalk(..) | Goal::Flee(..));
    let followers = arena
        .agents()
        .filter(|it| it.is_body() || it.goal().into_iter().chain(it.queued_goals()).any(follows));
    for id in followers.map(|agent| agent.id()).collect::<Vec<_>>() {
        arena.stop(id).unwrap();
    }
    for node in (0..arena.map().node_count() as u32).map(NodeId) {
        arena.release(node, 0..u64::MAX).unwrap();
        arena.validator.note_release(node, 0..u64::MAX);
    }
    let pace = |profile: &Profile| profile.speed().map_or(profile.ticks_per_step, |it| (2.0 / it) as u32);
    let slowest = arena.agents().map(|agent| pace(agent.profile())).max().unwrap_or(1);
    arena.settle(3000 * u64::from(slowest), 100);
    for agent in arena.agents() {
        if let (Some(&Goal::Cell(goal)), Status::Arrived) = (agent.goal(), agent.status()) {
            assert_eq!(agent.position(), goal);
        }
    }
}
