//! Orders, and the statuses and events that answer them.

use throng::{Edit, Error, Event, Goal, NodeId, Profile, Status};

use crate::support::Arena;

#[test]
fn each_queued_goal_has_its_arrival_even_a_repeated_one() {
    let mut arena = Arena::new("...");
    let a = arena.add((0, 0));
    [(2, 0), (2, 0), (0, 0)].into_iter().for_each(|goal| arena.queue(a, goal));
    arena.settle(5, 50);
    assert_eq!((arena.arrivals(a), arena.status(a)), (vec![2, 3, 5], Status::Arrived));
    assert_eq!(arena.agent(a).unwrap().queued_goals().count(), 0);
}

#[test]
fn waypoints_are_passed_in_order_without_a_pause() {
    let mut arena = Arena::open(30, 30);
    let a = arena.add((0, 0));
    [(29, 0), (29, 29), (20, 29), (20, 28)].into_iter().for_each(|goal| arena.queue(a, goal));
    arena.arrive(68);
    assert_eq!(arena.arrivals(a), [29, 58, 67, 68]);
}

#[test]
fn a_visit_ends_in_idling_there() {
    let mut arena = Arena::open(9, 3);
    let a = arena.add((0, 0));
    arena.order(a, (5, 1), Goal::Visit);
    arena.settle(7, 30);
    assert_eq!(
        (arena.arrivals(a), arena.at(a), arena.status(a), arena.moves()),
        (vec![6], (5, 1), Status::Idle, 6)
    );
}

#[test]
fn any_of_several_cells_means_the_nearest_by_road_and_agents_share_them_out() {
    let mut arena = Arena::new(".@....../.@....../........");
    let goal = Goal::AnyOf([(2, 0), (3, 2), (1, 0)].map(|cell| arena.node(cell)).to_vec());
    let a = arena.add((0, 0));
    arena.set_goal(a, goal.clone()).unwrap();
    arena.arrive(5);
    assert_eq!(arena.at(a), (3, 2));
    let b = arena.add((7, 2));
    arena.set_goal(b, goal).unwrap();
    arena.arrive(20);
}

#[test]
fn a_range_is_reached_at_its_rim() {
    let mut arena = Arena::open(20, 1);
    let a = arena.add((0, 0));
    arena.order(a, (19, 0), |node| Goal::Within(node, 4.5));
    arena.settle(16, 30);
    assert_eq!((arena.at(a), arena.arrivals(a)), ((15, 0), vec![15]));
}

#[test]
fn a_follower_keeps_up_catches_up_and_idles_once_its_leader_is_gone() {
    let mut arena = Arena::open(60, 5);
    let (leader, follower) = (arena.trip((3, 2), (59, 2)), arena.add((0, 2)));
    arena.set_goal(follower, Goal::Follow(leader, 2.0)).unwrap();
    for _ in 0..56 {
        arena.step();
        assert!(arena.at(leader).0 - arena.at(follower).0 <= 5, "{}", arena.picture());
    }
    arena.arrive(4);
    arena.remove_agent(leader).unwrap();
    arena.step();
    assert_eq!((arena.status(follower), arena.agent(follower).unwrap().goal()), (Status::Idle, None));
}

#[test]
fn a_chaser_catches_a_body_that_the_host_moves_at_half_its_speed() {
    let mut arena = Arena::open(120, 40);
    let (start, chaser) = (arena.node((40, 30)), arena.add((0, 0)));
    let player = arena.add_body(start, &Profile::default()).unwrap();
    arena.set_goal(chaser, Goal::Follow(player, 1.0)).unwrap();
    while arena.arrivals(chaser).is_empty() {
        assert!(arena.now() < 150, "{}", arena.picture());
        let next = arena.node((40 + arena.now() as u32 / 2, 30));
        arena.teleport(player, next).unwrap();
        arena.step();
    }
}

#[test]
fn near_a_walled_in_cell_is_beside_the_wall_until_that_opens() {
    let mut arena = Arena::new("...../.@@@./.@.@./.@@@./.....");
    let a = arena.add((4, 3));
    arena.order(a, (2, 2), Goal::Near);
    arena.settle(8, 50);
    assert_eq!((arena.trail(a), arena.status(a), arena.arrivals(a)), (vec![(4, 2)], Status::Nearest, vec![]));
    arena.change((1, 2), Edit::Open);
    arena.arrive(10);
}

#[test]
fn an_unreachable_goal_is_known_at_once_without_a_search_and_reached_when_a_way_opens() {
    let mut arena = Arena::new("..@.");
    let a = arena.trip((0, 0), (3, 0));
    assert_eq!((arena.run(1), arena.status(a)), (0, Status::Unreachable));
    assert_eq!((arena.run(49), arena.moves()), (0, 0));
    arena.change((2, 0), Edit::Open);
    arena.arrive(3);
}

#[test]
fn the_last_order_wins() {
    let mut arena = Arena::open(9, 1);
    let a = arena.trip((4, 0), (8, 0));
    arena.queue(a, (7, 0));
    arena.stop(a).unwrap();
    arena.send(a, (6, 0));
    arena.send(a, (1, 0));
    arena.settle(4, 30);
    assert_eq!((arena.trail(a), arena.arrivals(a)), (vec![(3, 0), (2, 0), (1, 0)], vec![3]));
}

#[test]
fn an_order_shows_in_the_next_step_or_in_the_one_after_if_the_round_has_begun() {
    for (has_begun, effort) in [(false, 2), (true, 2), (false, 0), (true, 0)] {
        let settings = throng::Settings::default().with_effort(effort);
        let mut arena = Arena::with(&throng::Grid::new(40, 1).unwrap(), settings, 1);
        let a = arena.trip((10, 0), (39, 0));
        arena.run(5);
        has_begun.then(|| arena.plan().unwrap());
        arena.send(a, (0, 0));
        arena.run(2);
        assert_eq!(arena.trail(a)[5..], if has_begun { [(16, 0), (15, 0)] } else { [(14, 0), (13, 0)] });
    }
}

#[test]
fn a_stop_shows_at_once_even_if_the_round_has_begun() {
    let mut arena = Arena::open(40, 1);
    let a = arena.trip((0, 0), (39, 0));
    arena.run(5);
    arena.plan().unwrap();
    arena.stop(a).unwrap();
    arena.run(40);
    assert_eq!((arena.moves(), arena.status(a)), (5, Status::Idle));
}

#[test]
fn events_report_every_change_of_status_and_nothing_else() {
    let mut arena = Arena::new("....@.");
    let a = arena.trip((0, 0), (3, 0));
    arena.run(1);
    arena.stun(a, 2);
    arena.run(9);
    arena.send(a, (5, 0));
    arena.run(5);
    arena.stop(a).unwrap();
    arena.run(5);
    let changes = arena.log.iter().filter_map(|&(tick, event)| match event {
        Event::StatusChanged { status, .. } => Some((tick, status)),
        _ => None,
    });
    use Status::*;
    assert_eq!(
        changes.collect::<Vec<_>>(),
        [(1, Moving), (2, Held), (4, Moving), (5, Arrived), (11, Unreachable), (16, Idle)]
    );
    assert_eq!((arena.arrivals(a), arena.log.len()), (vec![5], 7));
}

#[test]
fn advancing_by_several_ticks_keeps_the_events_of_them_all() {
    let mut arena = Arena::open(9, 2);
    let ids = [arena.trip((0, 0), (2, 0)), arena.trip((0, 1), (7, 1))];
    arena.advance_by(10).unwrap();
    let arrivals = arena.events().iter().filter_map(|event| match *event {
        Event::Arrived { agent, .. } => Some(agent),
        _ => None,
    });
    assert_eq!((arena.now(), arrivals.collect()), (10, ids.to_vec()));
}

#[test]
fn the_id_of_a_removed_agent_is_an_error_and_leaves_its_successor_alone() {
    let mut arena = Arena::open(5, 1);
    let first = arena.add((0, 0));
    arena.remove_agent(first).unwrap();
    let second = arena.trip((0, 0), (2, 0));
    let refusals = [
        arena.set_goal(first, NodeId(4)),
        arena.teleport(first, NodeId(4)),
        arena.hold(first, 9),
        arena.replan(&[second, first]),
        arena.set_goal(second, Goal::Follow(first, 1.0)),
        arena.remove_agent(first),
    ];
    assert!(refusals.iter().all(|refusal| *refusal == Err(Error::UnknownAgent(first))));
    arena.arrive(2);
    assert_eq!((second.index(), arena.at(second)), (first.index(), (2, 0)));
}

#[test]
fn a_senseless_goal_is_refused_with_its_cause() {
    let mut arena = Arena::open(5, 1);
    let (a, body) = (arena.add((0, 0)), arena.add_body(NodeId(4), &Profile::default()).unwrap());
    for (id, goal, cause) in [
        (a, Goal::Cell(NodeId(5)), "node 5 is not on the map"),
        (a, Goal::AnyOf(vec![]), "lists no nodes"),
        (a, Goal::Within(NodeId(1), f64::NAN), "range"),
        (a, Goal::Follow(a, 1.0), "follow itself"),
        (body, Goal::Cell(NodeId(1)), "takes no goal"),
    ] {
        let errors = [arena.set_goal(id, goal.clone()), arena.queue_goal(id, goal)];
        assert!(
            errors.iter().all(|error| error.clone().unwrap_err().to_string().contains(cause)),
            "{errors:?}"
        );
    }
}
