//! Agents in one another's way.

use throng::{Event, Goal, Grid, Settings, Status};

use crate::support::{Arena, grid, in_every_order};

#[test]
fn a_pinned_agent_keeps_its_cell_long_after_its_plan_and_others_go_round() {
    in_every_order(
        || Arena::new("...../....."),
        [((2, 1), Some((2, 0))), ((0, 0), None)],
        |arena, [a, b]| {
            arena.arrive(1);
            arena.set_pinned(a, true).unwrap();
            arena.run(3 * u64::from(arena.settings().depth));
            arena.send(b, (4, 0));
            arena.until(6, |arena| arena.status(b) == Status::Arrived);
            assert_eq!(
                (arena.trail(a), arena.status(a), arena.trail(b).len()),
                (vec![(2, 0)], Status::Pinned, 6)
            );
        },
    );
}

#[test]
fn of_two_that_meet_in_a_corridor_one_uses_the_pocket() {
    let trips = [((0, 0), Some((4, 0))), ((4, 0), Some((0, 0)))];
    in_every_order(
        || Arena::new("...../@@.@@"),
        trips,
        |arena, ids| {
            arena.arrive(30);
            assert_eq!(ids.iter().filter(|&&id| arena.trail(id).contains(&(2, 1))).count(), 1);
        },
    );
}

#[test]
fn an_idle_agent_ducks_aside_and_goes_back() {
    in_every_order(
        || Arena::new("...../@@@.@"),
        [((0, 0), Some((4, 0))), ((2, 0), None)],
        |arena, [_, idle]| {
            arena.arrive(8);
            arena.settle(10, 50);
            assert!(arena.trail(idle).contains(&(3, 1)));
            assert_eq!((arena.at(idle), arena.status(idle)), ((2, 0), Status::Idle));
        },
    );
}

#[test]
fn an_agent_names_the_pinned_one_that_blocks_it_and_goes_on_when_that_is_freed() {
    in_every_order(
        || Arena::new("...../@@@.@"),
        [((0, 0), Some((4, 0))), ((2, 0), None)],
        |arena, [a, idle]| {
            arena.set_pinned(idle, true).unwrap();
            arena.until(16, |arena| arena.status(a) == Status::Blocked(idle));
            arena.run(100);
            assert_eq!(
                (arena.run(100), arena.status(a), arena.trail(idle)),
                (0, Status::Blocked(idle), vec![])
            );
            arena.set_pinned(idle, false).unwrap();
            arena.arrive(10);
        },
    );
}

#[test]
fn only_one_of_two_dodges_in_the_open_even_if_they_are_planned_apart() {
    for section_size in [None, Some(1)] {
        let arena = || {
            Arena::with(&grid("...../...../....."), Settings::default().with_section_size(section_size), 0)
        };
        in_every_order(arena, [((0, 1), Some((4, 1))), ((4, 1), Some((0, 1)))], |arena, ids| {
            arena.arrive(6);
            let mut moves = ids.map(|id| arena.trail(id).len());
            moves.sort_unstable();
            assert_eq!(moves, [4, 6]);
        });
    }
}

#[test]
fn an_agent_follows_another_rather_than_take_a_long_way_round() {
    let trips = [((0, 0), Some((0, 2))), ((0, 1), Some((2, 2)))];
    in_every_order(
        || Arena::new("........./.@@@@@@@./........."),
        trips,
        |arena, [a, b]| {
            arena.arrive(3);
            assert_eq!((arena.trail(a).len(), arena.trail(b).len()), (2, 3));
        },
    );
}

#[test]
fn a_queue_moves_up_and_a_ring_rotates_in_one_tick() {
    let all_move_at_once = |arena: &mut Arena| {
        arena.arrive(1);
        for node in (0..4).map(throng::NodeId) {
            let stands_there = arena.agents().find(|agent| agent.position() == node).map(|agent| agent.id());
            assert_eq!(arena.reservations().holder(node, 1), stands_there);
        }
    };
    let queue = [0, 1, 2].map(|x| ((x, 0), Some((x + 1, 0))));
    in_every_order(|| Arena::new("...."), queue, |arena, _| all_move_at_once(arena));
    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
    let ring = [0, 1, 2, 3].map(|place| (corners[place], Some(corners[(place + 1) % 4])));
    in_every_order(|| Arena::new("../.."), ring, |arena, _| all_move_at_once(arena));
}

#[test]
fn two_that_can_never_pass_are_stuck_and_cost_nothing_until_one_leaves() {
    in_every_order(
        || Arena::new("...."),
        [((0, 0), Some((3, 0))), ((3, 0), Some((0, 0)))],
        |arena, [a, b]| {
            arena.until(100, |arena| arena.status(a) == Status::Stuck);
            arena.run(30);
            let moves = arena.moves();
            assert_eq!((arena.run(200), arena.moves()), (0, moves));
            assert_eq!([arena.status(a), arena.status(b)], [Status::Stuck; 2]);
            arena.remove_agent(b).unwrap();
            arena.arrive(10);
        },
    );
}

#[test]
fn eight_agents_reverse_their_order_in_a_long_dead_end() {
    let (room, wall) = (".....", "@".repeat(25));
    for seed in 0..4 {
        let map =
            grid(&format!("{room}{wall}/{room}{wall}/{room}{}/{room}{wall}/{room}{wall}", ".".repeat(25)));
        let mut arena = Arena::with(&map, Settings::default().with_seed(seed), 0);
        (0..8).for_each(|place| _ = arena.trip((15 + 2 * place, 2), (29 - 2 * place, 2)));
        arena.arrive(600);
    }
}

#[test]
fn five_agents_gather_round_one_goal_and_then_stand_still() {
    in_every_order(
        || Arena::open(5, 5),
        [0, 1, 2, 3, 4].map(|x| ((x, 0), Some((2, 2)))),
        |arena, ids| {
            arena.settle(30, 100);
            let mut ends =
                ids.map(|id| (arena.at(id).0.abs_diff(2) + arena.at(id).1.abs_diff(2), arena.status(id)));
            ends.sort_unstable_by_key(|end| end.0);
            assert_eq!(ends[0], (0, Status::Arrived));
            assert_eq!(ends[1..], [(1, Status::Gathered); 4]);
        },
    );
}

#[test]
fn five_hundred_gather_closely_and_then_cost_nothing() {
    let mut arena = Arena::open(80, 80);
    let ids: Vec<_> = (0..500).map(|n| arena.trip((n % 50, n / 50), (50, 50))).collect();
    arena.settle(250, 20);
    let moves = arena.moves();
    assert_eq!((arena.run(100), arena.moves()), (0, moves));
    let count = |status| ids.iter().filter(|&&id| arena.status(id) == status).count();
    assert_eq!((count(Status::Arrived), count(Status::Gathered)), (1, 499));
    // The 545 cells within 16 steps would just hold them.
    let farthest = ids.iter().map(|&id| arena.at(id).0.abs_diff(50) + arena.at(id).1.abs_diff(50)).max();
    assert!(farthest <= Some(20), "{farthest:?}");
}

#[test]
fn the_agent_on_the_only_slot_keeps_it_and_the_other_says_that_it_waits() {
    in_every_order(
        || Arena::new("@@../@.../@@.."),
        [((1, 1), None), ((3, 1), None)],
        |arena, [a, b]| {
            [a, b].into_iter().for_each(|id| arena.order(id, (0, 1), |node| Goal::Within(node, 1.0)));
            arena.settle(20, 100);
            assert_eq!((arena.trail(a), arena.status(a)), (vec![], Status::Arrived));
            assert_eq!((arena.at(b), arena.status(b)), ((2, 1), Status::Gathered));
            arena.remove_agent(a).unwrap();
            arena.arrive(3);
        },
    );
}

#[test]
fn the_lower_class_yields() {
    let trips = [((0, 1), Some((8, 1))), ((8, 1), Some((0, 1)))];
    for rows in ["........./........./.........", "@@@@@@@@@/........./@@.@@@.@@"] {
        for higher in [0, 1] {
            in_every_order(
                || Arena::new(rows),
                trips,
                |arena, ids| {
                    arena.set_priority(ids[higher], 3).unwrap();
                    arena.arrive(20);
                    assert_eq!(arena.arrivals(ids[higher]), [8], "on {rows}");
                },
            );
        }
    }
}

#[test]
fn an_idle_agent_makes_way_whatever_its_class() {
    in_every_order(
        || Arena::new("...../@@@.@"),
        [((0, 0), Some((4, 0))), ((2, 0), None)],
        |arena, [_, idle]| {
            arena.set_priority(idle, 9).unwrap();
            arena.arrive(8);
        },
    );
}

#[test]
fn agents_that_go_idle_on_one_cell_soon_stop_contesting_it() {
    let mut arena = Arena::open(12, 12);
    for x in 0..12 {
        let id = arena.add((x, 0));
        arena.order(id, (6, 6), Goal::Visit);
    }
    arena.settle(60, 50);
    assert!(arena.agents().all(|agent| arena.arrivals(agent.id()).len() == 1));
}

#[test]
fn depth_and_section_size_can_change_in_a_run_and_too_small_a_section_is_reported_once() {
    let mut arena = Arena::on(&Grid::new(40, 12).unwrap());
    (0..24).for_each(|n| _ = arena.trip((n / 12 * 39, n % 12), (39 - n / 12 * 39, n % 12)));
    for (depth, section_size, horizon) in [(4, 12, 3), (32, 2, 31), (2, 24, 27)] {
        arena.set_depth(depth).unwrap();
        arena.run(4);
        assert_eq!(
            (arena.section_size(), arena.reservations().horizon() - arena.now()),
            (section_size, horizon)
        );
    }
    arena.set_section_size(Some(3)).unwrap();
    arena.arrive(100);
    let warnings = arena.log.iter().filter(|entry| matches!(entry.1, Event::SectionTooSmall { .. }));
    assert!(matches!(
        warnings.collect::<Vec<_>>()[..],
        [(13, Event::SectionTooSmall { section_size: 3, needed: 24, .. })]
    ));
}
