//! The part of a grid in which every trip is possible, by Kosaraju's search for strong components.

use crate::map::Stride;
use crate::{Grid, Kind, MapData, NodeId};

/// The most cells that a walker can go between in any order, with the grid's moves. They are sorted.
pub fn largest_region(grid: &Grid) -> Vec<NodeId> {
    let strides = grid.moves().strides();
    let mut assigned = vec![false; grid.node_count()];
    let (mut largest, mut region) = (Vec::new(), Vec::new());
    for root in finishing_order(grid, &strides).into_iter().rev() {
        let mut claim = |node: &NodeId| !std::mem::replace(&mut assigned[node.index()], true);
        region.clear();
        region.extend(Some(root).filter(&mut claim));
        let mut next = 0;
        while let Some(&node) = region.get(next) {
            region.extend(strides.iter().filter_map(|stride| before(grid, node, stride)).filter(&mut claim));
            next += 1;
        }
        if region.len() > largest.len() {
            std::mem::swap(&mut largest, &mut region);
        }
    }
    largest.sort_unstable();
    largest
}

/// The free cells, in the order in which a depth-first search is done with them.
fn finishing_order(grid: &Grid, strides: &[Stride]) -> Vec<NodeId> {
    // For each cell, how many of its moves were tried; 0 until it is entered.
    let mut tried = vec![0u8; grid.node_count()];
    let (mut order, mut trail) = (Vec::new(), Vec::new());
    for root in (0..grid.node_count() as u32).map(NodeId).filter(|&node| grid.is_open(node, Kind::WALKER)) {
        trail.extend(Some(root).filter(|root| tried[root.index()] == 0));
        while let Some(&node) = trail.last() {
            let Some(stride) = strides.get(usize::from(tried[node.index()])) else {
                order.extend(trail.pop());
                continue;
            };
            tried[node.index()] += 1;
            trail.extend(after(grid, node, stride).filter(|next| tried[next.index()] == 0));
        }
    }
    order
}

/// Where a move out of `node` ends.
fn after(grid: &Grid, node: NodeId, stride: &Stride) -> Option<NodeId> {
    let (x, y) = grid.xy(node)?;
    grid.stride_cost(x as i32, y as i32, stride, Kind::WALKER)?;
    grid.node(x.wrapping_add_signed(stride.dx), y.wrapping_add_signed(stride.dy)).ok()
}

/// The free cell from which a move ends on `node`.
fn before(grid: &Grid, node: NodeId, stride: &Stride) -> Option<NodeId> {
    let (x, y) = grid.xy(node)?;
    let from = grid.node(x.wrapping_add_signed(-stride.dx), y.wrapping_add_signed(-stride.dy)).ok()?;
    after(grid, from, stride).filter(|_| grid.is_open(from, Kind::WALKER)).map(|_| from)
}
