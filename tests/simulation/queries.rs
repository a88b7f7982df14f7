//! Reading plans, routes and places.

use throng::{Grid, MapData, NodeId, Point, Profile};

use crate::support::Arena;

#[test]
fn the_table_and_the_planned_paths_agree_and_never_share_a_cell() {
    let mut arena = Arena::open(20, 4);
    let ids: Vec<_> = (0..8).map(|n| arena.trip((n / 4 * 19, n % 4), (19 - n / 4 * 19, n % 4))).collect();
    arena.run(5);
    let (table, now) = (arena.reservations(), arena.now());
    assert_eq!(table.horizon(), now + u64::from(arena.settings().depth) - 1);
    for &id in &ids {
        let path = table.path(id).unwrap();
        assert_eq!(path.len() as u64, table.horizon() - now + 1);
        assert!((now..).zip(path).all(|(tick, node)| table.holder(node, tick) == Some(id)));
    }
    let held = |tick| (0..81).filter_map(|node| table.holder(NodeId(node), tick)).count();
    assert_eq!([now - 1, now, table.horizon(), table.horizon() + 1].map(held), [0, 8, 8, 0]);
}

#[test]
fn a_lone_agent_keeps_to_the_route_and_the_time_that_it_gave() {
    let row = ".".repeat(100);
    for ticks in [1, 3] {
        let mut arena = Arena::new(&format!("{row}/{}./{row}", "@".repeat(99)));
        let a = arena.trip_with((0, 0), (0, 2), &Profile::default().with_ticks_per_step(ticks));
        assert_eq!((arena.agent(a).unwrap().route(), arena.agent(a).unwrap().eta()), (vec![], None));
        arena.prepare().unwrap();
        let route: Vec<_> = arena.agent(a).unwrap().route().into_iter().map(|node| arena.xy(node)).collect();
        for _ in 0..200 * ticks {
            assert_eq!(
                arena.agent(a).unwrap().eta(),
                Some(200 * u64::from(ticks)),
                "at tick {}",
                arena.now()
            );
            arena.step();
        }
        assert_eq!((arena.arrivals(a), &arena.trail(a)[..]), (vec![200 * u64::from(ticks)], &route[1..]));
    }
}

#[test]
fn an_area_holds_each_agent_that_reaches_into_it() {
    let mut arena = Arena::open(10, 10);
    let large = arena.add_with((2, 4), &Profile::default().with_square(2));
    let [middle, rim, _corner] = [(5, 5), (5, 7), (7, 7)].map(|cell| arena.add(cell));
    assert_eq!(arena.agents_within(arena.node((5, 5)), 2.0).unwrap(), [large, middle, rim]);
    assert!(arena.agents_within(NodeId(100), 2.0).is_err() && arena.agents_within(NodeId(0), -1.0).is_err());
}

#[test]
fn cells_and_world_points_convert_both_ways_and_motion_is_even_between_ticks() {
    let mut grid = Grid::new(4, 2).unwrap();
    grid.set_frame(Point::new(-10.0, 100.0), 8.0).unwrap();
    assert_eq!(grid.position(NodeId(5)), Some(Point::new(2.0, 112.0)));
    let nodes = [(-2.0, 108.0), (-10.1, 100.0), (22.0, 100.0), (f64::NAN, 100.0)]
        .map(|(x, y)| grid.node_at(Point::new(x, y)));
    assert_eq!(nodes, [Some(NodeId(5)), None, None, None]);

    let mut arena = Arena::on(&grid);
    let slow = arena.trip_with((0, 0), (1, 0), &Profile::default().with_ticks_per_step(2));
    let xs = [(); 3].map(|()| {
        arena.step();
        [0.0, 0.5, 1.0].map(|fraction| arena.agent(slow).unwrap().world_position(fraction).unwrap().x)
    });
    assert_eq!(xs, [[-6.0, -4.0, -2.0], [-2.0, 0.0, 2.0], [2.0; 3]]);
}
