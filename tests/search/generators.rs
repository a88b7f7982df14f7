use std::collections::BTreeSet;

use throng::scenario::generate;
use throng::{Graph, Grid, Kind, MapData, NodeId};

fn free_cells(grid: &Grid) -> Vec<NodeId> {
    (0..grid.node_count() as u32).map(NodeId).filter(|&node| grid.is_open(node, Kind::WALKER)).collect()
}

#[test]
fn every_kind_of_map_is_connected_at_any_size() {
    for (seed, (width, height)) in (0..).zip([(14, 6), (15, 31), (40, 9), (33, 34)]) {
        let maps = [
            generate::random(width, height, 0.35, seed),
            generate::maze(width, height, 1, seed),
            generate::maze(width, height, 3, seed),
            generate::rooms(width, height, 4, seed),
            generate::warehouse(width, height, 2),
        ];
        for grid in maps.map(Result::unwrap) {
            let free = free_cells(&grid);
            assert_eq!((grid.width(), grid.height()), (width, height));
            assert!(free.len() < grid.node_count());
            assert!(Graph::from_map(&grid).unwrap().reachable(free[0], Kind::WALKER).iter().eq(free));
        }
    }
}

#[test]
fn a_maze_is_a_tree_that_its_seed_decides() {
    let maze = |seed| generate::maze(41, 21, 1, seed).unwrap();
    let (graph, free) = (Graph::from_map(&maze(1)).unwrap(), free_cells(&maze(1)).into_iter().collect());
    assert_eq!(graph.edges_between(&free, &free).len(), 2 * (free.len() - 1));
    assert!(maze(1) == maze(1) && maze(1) != maze(2));
}

#[test]
fn trips_keep_to_the_largest_region_that_can_be_left_and_entered() {
    // The two cells on the left can be left and never entered again; the one on the right is walled off.
    let grid = Grid::from_rows([".>..@.", "@@..@@"]).unwrap();
    let region = BTreeSet::from([2, 3, 8, 9].map(NodeId));
    let (starts, goals): (BTreeSet<_>, BTreeSet<_>) =
        generate::trips(&grid, 4, 7).unwrap().into_iter().unzip();
    assert_eq!((&starts, &goals), (&region, &region));
    assert_eq!(BTreeSet::from_iter(generate::tasks(&grid, 100, 7).unwrap()), region);
    assert_eq!(generate::far_ends(&grid), Ok((NodeId(2), NodeId(9))));
    assert!(generate::trips(&grid, 5, 7).unwrap_err().to_string().contains("has 4, and needs 5"));
}

#[test]
fn impossible_maps_are_refused_with_the_cause() {
    let causes = [
        (generate::random(9, 9, 1.0, 0), "share of walls"),
        (generate::random(9, 9, f64::NAN, 0), "not NaN"),
        (generate::maze(2, 9, 1, 0), "at least 3x3, not 2x9"),
        (generate::maze(9, 9, 0, 0), "corridor must be at least 1"),
        (generate::rooms(9, 9, u32::MAX, 0), "at least 4294967297x"),
        (generate::warehouse(11, 9, 1), "at least 12x4"),
        (generate::rooms(100_000, 9, 3, 0), "each side"),
    ];
    for (result, cause) in causes {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
