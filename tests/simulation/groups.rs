//! One order for a selection.

#[path = "../../benches/march/mod.rs"]
mod march;

use std::collections::BTreeSet;

use march::{Order, march};
use throng::{AgentId, Error, Goal, GroupOrder, NodeId, Profile, Status};

use crate::support::{Arena, Xy, chain, every_mover};

fn block(arena: &mut Arena, (left, top): Xy, (columns, rows): Xy, profile: &Profile) -> Vec<AgentId> {
    let side = profile.footprint.len().isqrt() as u32;
    let cells = (0..columns * rows).map(|n| (left + n % columns * side, top + n / columns * side));
    cells.map(|at| arena.add_with(at, profile)).collect()
}

fn send(arena: &mut Arena, ids: &[AgentId], to: Xy, order: impl FnOnce(GroupOrder) -> GroupOrder) {
    let order = order(arena.node(to).into());
    arena.move_group(ids, order).unwrap();
}

#[test]
fn a_hundred_mixed_units_arrive_about_as_soon_as_their_slowest_and_then_stand() {
    for waypoint in [false, true] {
        let figures = march(&march::mixed(), Order::Group, waypoint, 1);
        assert!(figures.over_slowest <= 1.25 && figures.moves_after_rest <= 0.5, "{figures:?}");
        assert!(figures.reversals <= 3.0, "{figures:?}");
    }
    assert!(march(&march::uniform(), Order::Group, false, 1).moves_after_rest < 0.1);
}

#[test]
fn a_member_that_is_walled_out_near_its_spot_stays_where_it_is() {
    for (spot, settles) in [(6, true), (9, false)] {
        let mut arena = Arena::open(10, 1);
        let [late, early] = [(0, 0), (5, 0)].map(|at| arena.add(at));
        arena.order(early, (5, 0), |node| Goal::Spot(node, None));
        arena.set_pinned(early, true).unwrap();
        arena.order(late, (spot, 0), |node| Goal::Spot(node, None));
        arena.run(60);
        assert_eq!((arena.at(late), arena.status(late) == Status::Arrived), ((4, 0), settles));
    }
}

#[test]
fn a_member_whose_spot_is_taken_after_it_arrived_settles_beside_it() {
    let (mut arena, tank) = (Arena::open(12, 9), Profile::default().with_square(2).with_speed(0.5));
    let ids = [(5, 3), (5, 6)].map(|at| arena.add_with(at, &tank));
    arena.order(ids[0], (5, 3), |node| Goal::Spot(node, None));
    arena.run(5);
    arena.set_priority(ids[1], 100).unwrap();
    arena.order(ids[1], (5, 4), |node| Goal::Spot(node, None));
    arena.run(400);
    let moves = arena.moves();
    arena.run(400);
    assert_eq!(arena.at(ids[1]), (5, 4));
    assert_eq!((ids.map(|id| arena.status(id)), arena.moves()), ([Status::Arrived; 2], moves));
}

#[test]
fn a_block_of_any_mover_keeps_its_shape() {
    for profile in every_mover() {
        let mut arena = Arena::open(40, 20);
        let ids = block(&mut arena, (1, 3), (3, 3), &profile);
        let starts: Vec<Xy> = ids.iter().map(|&id| arena.at(id)).collect();
        send(&mut arena, &ids, (30, 12), |order| order);
        arena.arrive(400);
        for (&id, (x, y)) in ids.iter().zip(&starts) {
            assert_eq!(arena.at(id), (x + 30 - starts[4].0, y + 12 - starts[4].1), "{profile:?}");
        }
    }
}

#[test]
fn spots_fit_their_members_and_keep_to_the_room_of_the_place() {
    let row =
        |y| format!("{}{}{}", ".".repeat(12), if (5..7).contains(&y) { '.' } else { '@' }, ".".repeat(9));
    let mut arena = Arena::new(&(0..12).map(row).collect::<Vec<_>>().join("/"));
    let mut ids = block(&mut arena, (0, 0), (4, 4), &Profile::default().with_speed(0.5));
    ids.extend(block(&mut arena, (0, 8), (2, 1), &Profile::default().with_speed(0.25).with_square(2)));
    send(&mut arena, &ids, (14, 5), |order| order);
    arena.arrive(600);
    assert!(ids.iter().all(|&id| arena.at(id).0 > 12), "{}", arena.picture());
}

#[test]
fn the_first_into_a_dead_end_goes_furthest_whichever_way_it_faces() {
    let mut arena = Arena::new("............/@@@@@@@@@@@./............");
    let ids = block(&mut arena, (0, 0), (5, 1), &Profile::default());
    send(&mut arena, &ids, (1, 2), |order| order);
    arena.arrive(40);
    assert_eq!(arena.moves(), 5 * 20);
    assert!(ids.iter().map(|&id| arena.at(id).0).is_sorted_by(|one, next| one > next), "{}", arena.picture());
}

#[test]
fn on_a_graph_without_positions_each_gets_a_node_in_the_order_of_the_column() {
    let mut arena = Arena::on(&chain(20));
    let ids = [2, 0, 1].map(|node| arena.add_agent(NodeId(node)).unwrap());
    arena.move_group(&ids, NodeId(12)).unwrap();
    assert_eq!(arena.arrive(20), 11);
    assert_eq!(ids.map(|id| arena.agent(id).unwrap().position().0), [13, 11, 12]);
}

#[test]
fn a_group_leaves_others_their_places_and_takes_a_wall_for_its_near_side() {
    let mut arena = Arena::new(&["..........@...."; 7].join("/"));
    let (ids, sentry) = (block(&mut arena, (0, 2), (2, 3), &Profile::default()), arena.add((9, 3)));
    send(&mut arena, &ids, (10, 3), |order| order);
    arena.arrive(40);
    assert_eq!(arena.at(sentry), (9, 3));
    assert!(ids.iter().all(|&id| (6..10).contains(&arena.at(id).0)), "{}", arena.picture());
}

#[test]
fn a_group_keeps_the_pace_of_its_slowest_until_its_next_order() {
    let mut arena = Arena::open(60, 9);
    let ids = [(3, 0.125), (5, 0.5)]
        .map(|(y, speed)| arena.add_with((0, y), &Profile::default().with_speed(speed)));
    send(&mut arena, &ids, (50, 4), |order| order.with_keep_pace(true));
    arena.run(80);
    arena.reload(0);
    arena.run(80);
    assert!(ids.iter().all(|&id| arena.trail(id).len() == 20), "{}", arena.picture());
    arena.send(ids[1], (59, 5));
    arena.run(20);
    assert_eq!(arena.trail(ids[1]).len(), 30);
}

#[test]
fn every_mover_passes_near_each_waypoint_in_turn() {
    for profile in every_mover() {
        let mut arena = Arena::open(40, 40);
        let ids = block(&mut arena, (1, 1), (2, 2), &profile);
        for place in [(30, 5), (30, 30), (5, 30)] {
            send(&mut arena, &ids, place, |order| order.with_queued(true));
        }
        arena.arrive(900);
        for id in ids {
            let passes = |(x, y): Xy| {
                arena.trail(id).iter().position(|at| at.0.abs_diff(x).max(at.1.abs_diff(y)) <= 4)
            };
            assert!([None, passes((30, 5)), passes((30, 30)), passes((5, 30))].is_sorted_by(|a, b| a < b));
            assert_eq!(arena.arrivals(id).len(), 3);
        }
    }
}

#[test]
fn members_that_cannot_get_there_go_as_near_as_they_can() {
    let mut arena = Arena::new(&["......@......"; 5].join("/"));
    let ids = block(&mut arena, (0, 1), (1, 3), &Profile::default());
    send(&mut arena, &ids, (10, 2), |order| order);
    arena.settle(40, 10);
    assert!(ids.iter().all(|&id| arena.status(id) == Status::Nearest && arena.at(id).0 == 5));
}

#[test]
fn a_selection_may_be_empty_or_repeat_an_id_and_is_refused_whole() {
    let mut arena = Arena::open(9, 9);
    let ids = block(&mut arena, (0, 0), (2, 1), &Profile::default());
    let (body, hash) = (arena.add_body(NodeId(8), &Profile::default()).unwrap(), arena.state_hash());
    assert!(matches!(arena.move_group(&[ids[0], body], NodeId(40)), Err(Error::Unsuitable(..))));
    assert!(matches!(arena.move_group(&ids, NodeId(81)), Err(Error::Map(_))));
    assert_eq!((arena.move_group(&[], NodeId(40)), arena.state_hash()), (Ok(()), hash));
    arena.move_group(&[ids[1], ids[0], ids[1]], NodeId(40)).unwrap();
    let spot = |&id: &AgentId| {
        if let Some(Goal::Spot(node, None)) = arena.agent(id).unwrap().goal() { Some(*node) } else { None }
    };
    assert_eq!(BTreeSet::from_iter(ids.iter().filter_map(spot)).len(), 2);
}
