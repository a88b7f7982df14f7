//! Starts and goals. All come from a grid's largest region, so a walker can get from any to any other.

use rand::seq::{IndexedRandom, SliceRandom};

use super::{Stream, largest_region};
use crate::limits::{MAX_AGENTS, MAX_TASKS};
use crate::{Grid, MapError, NodeId};

/// A start and a goal for each of `agents`. No two share a start, and no two share a goal.
pub fn trips(grid: &Grid, agents: usize, seed: u64) -> Result<Vec<(NodeId, NodeId)>, MapError> {
    check_count(agents, MAX_AGENTS, "agents")?;
    let (mut region, mut rng) = (region_for(grid, agents)?, Stream::Trips.seeded(seed));
    let starts = region.partial_shuffle(&mut rng, agents).0.to_vec();
    Ok(starts.into_iter().zip(region.partial_shuffle(&mut rng, agents).0.iter().copied()).collect())
}

/// Goals for a lifelong run, spread evenly over the cells. They may repeat.
pub fn tasks(grid: &Grid, count: usize, seed: u64) -> Result<Vec<NodeId>, MapError> {
    check_count(count, MAX_TASKS, "tasks")?;
    let (region, mut rng) = (region_for(grid, 1)?, Stream::Tasks.seeded(seed));
    Ok((0..count).filter_map(|_| region.choose(&mut rng).copied()).collect())
}

/// A start and a goal for a maze: the first and the last cell of the region, in reading order.
pub fn far_ends(grid: &Grid) -> Result<(NodeId, NodeId), MapError> {
    let region = region_for(grid, 2)?;
    Ok((region[0], region[region.len() - 1]))
}

fn check_count(count: usize, limit: usize, what: &str) -> Result<(), MapError> {
    if count > limit {
        return Err(MapError::Invalid(format!("{count} {what} are refused: the limit is {limit}")));
    }
    Ok(())
}

fn region_for(grid: &Grid, needed: usize) -> Result<Vec<NodeId>, MapError> {
    let region = largest_region(grid);
    if region.len() < needed {
        let has = region.len();
        return Err(MapError::Invalid(format!(
            "too few connected free cells: the map has {has}, and needs {needed}"
        )));
    }
    Ok(region)
}
