//! A world that changes under the agents: edits, bodies, obstacles, teleports and spawns.

use throng::{Cell, Edit, Error, Event, Grid, NodeId, Profile, Settings, Status};

use crate::support::{Arena, grid};

/// One tick into a trip along the north side, with the next round running, that side closes.
fn north_side_closes(workers: usize) -> Arena {
    let mut arena = Arena::with(&grid("...../.@@@./....."), Settings::default(), workers);
    arena.trip((0, 0), (4, 0));
    arena.step();
    arena.plan().unwrap();
    arena.change((3, 0), Edit::Close);
    arena
}

#[test]
fn a_cell_that_closes_while_a_round_is_running_is_never_entered() {
    for workers in [0, 2] {
        let mut arena = north_side_closes(workers);
        arena.arrive(16);
        let trail = arena.trail(arena.agents().next().unwrap().id());
        assert!(!trail.contains(&(3, 0)) && trail.contains(&(2, 2)), "{trail:?}");
    }
}

#[test]
fn a_run_that_is_saved_just_after_an_edit_goes_on_as_if_it_had_not_been() {
    let (mut whole, mut saved) = (north_side_closes(1), north_side_closes(1));
    for tick in 2..20 {
        whole.step();
        saved.step();
        assert_eq!((saved.state_hash(), saved.events()), (whole.state_hash(), whole.events()));
        (tick == 2).then(|| saved.reload(2));
    }
}

#[test]
fn queries_and_workers_leave_every_hash_as_it_is() {
    let [plain, others @ ..] = [(0, false), (0, true), (1, true), (4, true)].map(|(workers, asks)| {
        let mut arena = Arena::with(&Grid::new(4, 4).unwrap(), Settings::default(), workers);
        let a = arena.trip((0, 0), (3, 3));
        arena.trip((3, 0), (0, 3));
        let hash_of = |tick| {
            (tick == 1).then(|| arena.change((1, 1), Edit::Close));
            arena.plan().unwrap();
            if asks {
                let _ = (arena.agent(a).unwrap().route(), arena.reservations().path(a), arena.snapshot());
                arena.plan().unwrap();
            }
            arena.step();
            arena.state_hash()
        };
        (0..12).map(hash_of).collect::<Vec<_>>()
    });
    assert!(others.iter().all(|hashes| *hashes == plain));
    assert!(plain.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn an_agent_on_a_cell_that_closes_may_stay_or_leave_and_nobody_enters() {
    let mut arena = Arena::open(5, 2);
    let a = arena.add((2, 0));
    arena.step();
    arena.change((2, 0), Edit::Close);
    arena.run(30);
    assert_eq!((arena.at(a), arena.status(a)), ((2, 0), Status::Idle));
    arena.send(a, (4, 0));
    arena.arrive(2);
    arena.send(a, (2, 0));
    arena.step();
    assert_eq!(arena.status(a), Status::Unreachable);
}

#[test]
fn routes_follow_costs_and_doors_as_they_change() {
    let row = ".".repeat(40);
    let ring = format!("{row}/.{}./{row}", "@".repeat(38));
    let dear = |node| Edit::Cost(node, 200.0);
    let mut arena = Arena::new(&ring);
    let a = arena.trip((0, 0), (39, 0));
    arena.step();
    arena.change((30, 0), dear);
    arena.arrive(60);
    assert!(!arena.trail(a).contains(&(30, 0)));

    let mut arena = Arena::new(&ring);
    arena.change((2, 0), Edit::Close);
    arena.trip((1, 0), (3, 0));
    arena.step();
    arena.change((2, 0), Edit::Open);
    arena.arrive(45);
}

#[test]
fn a_changed_map_can_be_read_again() {
    let mut map = grid("..@..");
    let mut arena = Arena::on(&map);
    arena.trip((0, 0), (4, 0));
    arena.run(3);
    map.set_cell(NodeId(2), Cell::FLOOR).unwrap();
    arena.update_map(&map, &[NodeId(2)]).unwrap();
    arena.arrive(4);
    assert!(arena.update_map(&grid("...."), &[NodeId(2)]).is_err());
}

#[test]
fn agents_go_round_a_body_that_steps_into_their_plans() {
    let mut arena = Arena::open(12, 3);
    let a = arena.trip((0, 1), (11, 1));
    let player = arena.add_body(NodeId(0), &Profile::default()).unwrap();
    arena.run(3);
    arena.plan().unwrap();
    let (ahead, taken) = (arena.node((4, 1)), arena.node((3, 1)));
    assert_eq!(arena.teleport(player, taken), Err(Error::Occupied { node: taken, holder: a }));
    arena.teleport(player, ahead).unwrap();
    arena.step();
    assert_eq!(arena.at(a), (3, 1));
    arena.arrive(10);
    assert_eq!((arena.at(player), arena.status(player)), ((4, 1), Status::Pinned));
}

fn strikes(arena: &Arena) -> Vec<u64> {
    arena.log.iter().filter(|entry| matches!(entry.1, Event::Struck { .. })).map(|entry| entry.0).collect()
}

#[test]
fn an_agent_waits_for_an_obstacle_however_long_and_goes_on_when_it_is_released() {
    let mut arena = Arena::open(6, 1);
    let a = arena.trip((0, 0), (5, 0));
    arena.book((3, 0), 2..200);
    assert_eq!(arena.arrive(202), 202);
    arena.send(a, (0, 0));
    arena.book((3, 0), 0..u64::MAX);
    arena.run(100);
    arena.release(NodeId(3), 0..u64::MAX).unwrap();
    arena.validator.note_release(NodeId(3), 0..u64::MAX);
    arena.arrive(6);
    assert!(strikes(&arena).is_empty());
}

#[test]
fn idle_agents_clear_the_track_for_a_train_and_go_back() {
    for profile in
        [Profile::default(), Profile::default().with_ticks_per_step(3), Profile::default().with_square(2)]
    {
        let mut arena = Arena::open(12, 7);
        let ids = [1, 3, 5, 9].map(|x| arena.add_with((x, 3), &profile));
        arena.run(20);
        (0..12).for_each(|x| arena.book((x, 3), 30 + u64::from(x)..36 + u64::from(x)));
        arena.run(60);
        assert_eq!(
            (strikes(&arena), ids.map(|id| arena.at(id))),
            (vec![], [1, 3, 5, 9].map(|x| (x, 3))),
            "{profile:?}"
        );
    }
}

#[test]
fn an_agent_that_cannot_dodge_an_obstacle_is_reported_at_each_tick() {
    let mut arena = Arena::new(".@..");
    let (walled_in, pinned) = (arena.add((0, 0)), arena.add((2, 0)));
    arena.set_pinned(pinned, true).unwrap();
    arena.book((0, 0), 3..5);
    arena.book((2, 0), 7..8);
    arena.run(10);
    assert_eq!(strikes(&arena), [3, 4, 7]);
    let names_it =
        |event| matches!(event, Event::Struck { agent, node: NodeId(0), .. } if agent == walled_in);
    assert!(arena.log.iter().any(|entry| names_it(entry.1)));
}

#[test]
fn a_teleported_agent_keeps_its_goal_and_an_idle_one_its_new_place() {
    let mut arena = Arena::open(200, 40);
    let (a, idle) = (arena.trip((0, 0), (190, 0)), arena.add((5, 5)));
    arena.run(3);
    arena.plan().unwrap();
    let (near_goal, elsewhere) = (arena.node((190, 30)), arena.node((50, 20)));
    arena.teleport(a, near_goal).unwrap();
    arena.teleport(idle, elsewhere).unwrap();
    arena.arrive(31);
    assert_eq!((arena.at(idle), arena.trail(idle)), ((50, 20), vec![]));
}

#[test]
fn an_agent_that_is_teleported_to_where_its_goal_can_be_reached_sets_off() {
    let mut arena = Arena::new("..@...");
    let a = arena.trip((0, 0), (5, 0));
    arena.run(3);
    arena.teleport(a, NodeId(3)).unwrap();
    arena.arrive(2);
    arena.teleport(a, NodeId(1)).unwrap();
    arena.run(8);
    assert_eq!(arena.status(a), Status::Unreachable);
}

#[test]
fn a_hold_lasts_exactly_its_ticks_and_holds_up_those_behind() {
    let mut arena = Arena::open(10, 1);
    let (front, back) = (arena.trip((1, 0), (9, 0)), arena.trip((0, 0), (8, 0)));
    arena.run(2);
    arena.plan().unwrap();
    arena.stun(front, 70);
    arena.run(70);
    assert_eq!((arena.at(front), arena.at(back)), ((3, 0), (2, 0)));
    assert_eq!((arena.status(front), arena.status(back)), (Status::Held, Status::Blocked(front)));
    arena.arrive(6);
}

#[test]
fn a_spawn_on_a_taken_cell_names_the_holder_and_the_nearest_free_cell_is_on_offer() {
    let mut arena = Arena::new("..@.../..@.../......");
    let (plain, large) = (Profile::default(), Profile::default().with_square(2));
    let [holder, ..] = [(1, 0), (0, 0), (1, 1)].map(|cell| arena.add(cell));
    assert_eq!(arena.add_agent(NodeId(1)), Err(Error::Occupied { node: NodeId(1), holder }));
    assert_eq!(arena.add_agent(NodeId(2)), Err(Error::NoRoom(NodeId(2))));
    let nearest =
        |node, profile| arena.nearest_free(NodeId(node), profile).unwrap().map(|node| arena.xy(node));
    assert!(matches!(nearest(1, &plain), Some((0, 1) | (1, 2))));
    assert_eq!([nearest(2, &plain), nearest(1, &large)], [Some((3, 0)), Some((3, 1))]);
    assert_eq!(nearest(1, &plain.clone().with_square(4)), None);
}
