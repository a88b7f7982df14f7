//! A game's units in gates and on narrow roads.

use throng::{AgentId, Grid, Profile, Wait};

use crate::support::{Arena, with_diagonals};

const WIDTH: u32 = 44;
/// A column in the middle of the wall, and the rows of its gate.
const GATE: (u32, [u32; 4]) = (22, [6, 7, 8, 9]);

fn gate() -> Arena {
    let row = |y| format!("{0}{1}{0}", ".".repeat(20), if GATE.1.contains(&y) { "...." } else { "@@@@" });
    Arena::on(&with_diagonals(Grid::from_rows((0..16).map(row)).unwrap()))
}

/// Sends 64 soldiers through the gate, to the rows between those of an army that starts there.
fn army(arena: &mut Arena, eastwards: bool) -> Vec<AgentId> {
    let soldier = Profile::default().with_speed(0.25);
    let mut trip = |n: u32| {
        let (west, y) = (n % 8, n / 8 * 2 + u32::from(eastwards));
        let [from, to] = if eastwards { [west, WIDTH - 8 + west] } else { [WIDTH - 8 + west, west] };
        arena.trip_with((from, y), (to, y), &soldier)
    };
    (0..64).map(&mut trip).collect()
}

/// How many of an army that goes east took the gate's left half.
fn on_the_left(arena: &Arena, army: &[AgentId]) -> usize {
    let is_left = |&(x, y): &(u32, u32)| x == GATE.0 && GATE.1[..2].contains(&y);
    army.iter().filter(|&&id| arena.trail(id).iter().any(is_left)).count()
}

#[test]
fn a_column_that_meets_nobody_keeps_both_lanes_of_a_road() {
    let (mut arena, soldier) = (Arena::open(100, 2), Profile::default().with_speed(0.25));
    for n in 0..60 {
        arena.trip_with((n / 2, n % 2), (70 + n / 2, n % 2), &soldier);
    }
    arena.prepare().unwrap();
    // Each would take 280 ticks alone.
    arena.arrive(320);
}

#[test]
fn an_army_keeps_right_once_another_is_sent_against_it_and_a_snapshot_changes_nothing() {
    let [whole, reloaded] = [false, true].map(|reloads| {
        let mut arena = gate();
        let first = army(&mut arena, true);
        arena.run(12);
        reloads.then(|| arena.reload(0));
        army(&mut arena, false);
        arena.arrive(1200);
        assert!(on_the_left(&arena, &first) <= 12, "{}", on_the_left(&arena, &first));
        arena.state_hash()
    });
    assert_eq!(whole, reloaded);
}

#[test]
fn a_long_column_that_sets_off_one_by_one_is_neither_deferred_nor_taken_for_a_jam() {
    let row = |y| format!("{}{}", if y < 2 { "." } else { "@" }.repeat(70), ".".repeat(30));
    let mut arena = Arena::on(&Grid::from_rows((0..24).map(row)).unwrap());
    let slow = Profile::default().with_ticks_per_step(3);
    for n in 0..120 {
        arena.trip_with((59 - n / 2, n % 2), (98 - n / 12 * 2, n % 12 * 2), &slow);
    }
    for _ in 0..400 {
        arena.step();
        assert!(arena.agents().all(|agent| agent.waiting_for() != Some(Wait::Admission)));
        assert_eq!(arena.stats().escapes, 0, "{}", arena.picture());
    }
    arena.arrive(800);
}
