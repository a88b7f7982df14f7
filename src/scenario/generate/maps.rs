//! The kinds of map. Each has 4 moves, and all its free cells are connected.

use std::ops::Range;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{Stream, largest_region};
use crate::{Cell, Grid, MapData, MapError, NodeId};

/// The chance of a door in a wall that doesn't need one. Rooms then have several ways round, as in buildings.
const SPARE_DOOR_CHANCE: f64 = 0.7;
/// The length and depth of a warehouse's shelves, as in the MovingAI warehouses.
const SHELF: (u32, u32) = (10, 2);

/// Walls scattered over a share of the cells, from 0 to below 1. Pockets that they cut off are filled in too.
pub fn random(width: u32, height: u32, wall_share: f64, seed: u64) -> Result<Grid, MapError> {
    if !(0.0..1.0).contains(&wall_share) {
        return Err(MapError::Invalid(format!(
            "the share of walls must be from 0 to below 1, not {wall_share}"
        )));
    }
    let mut scattered = Grid::new(width, height)?;
    let mut nodes: Vec<NodeId> = (0..scattered.node_count() as u32).map(NodeId).collect();
    let walls = (nodes.len() as f64 * wall_share) as usize;
    for &node in nodes.partial_shuffle(&mut Stream::Map.seeded(seed), walls).0.iter() {
        scattered.set_cell(node, Cell::WALL)?;
    }
    let mut grid = solid(width, height)?;
    for node in largest_region(&scattered) {
        grid.set_cell(node, Cell::FLOOR)?;
    }
    Ok(grid)
}

/// A perfect maze: exactly one way joins any two places. Its corridors are `corridor` cells wide.
pub fn maze(width: u32, height: u32, corridor: u32, seed: u64) -> Result<Grid, MapError> {
    let mut plan = FloorPlan::new(width, height, corridor, "corridor")?;
    for wall in plan.spanning_walls(&mut Stream::Map.seeded(seed)) {
        plan.open(wall, 0..corridor)?;
    }
    Ok(plan.grid)
}

/// Square rooms of `room` cells a side, joined by doors one cell wide.
pub fn rooms(width: u32, height: u32, room: u32, seed: u64) -> Result<Grid, MapError> {
    let (mut plan, mut rng) = (FloorPlan::new(width, height, room, "room")?, Stream::Map.seeded(seed));
    let mut needed = plan.spanning_walls(&mut rng);
    needed.sort_unstable();
    for wall in plan.walls() {
        if needed.binary_search(&wall).is_ok() || rng.random_bool(SPARE_DOOR_CHANCE) {
            let door = rng.random_range(0..room);
            plan.open(wall, door..door + 1)?;
        }
    }
    Ok(plan.grid)
}

/// Rows of shelves with aisles `aisle` cells wide between and around them. Nothing in it is left to chance.
pub fn warehouse(width: u32, height: u32, aisle: u32) -> Result<Grid, MapError> {
    let mut grid = Grid::new(width, height)?;
    check_fit(
        &grid,
        "aisle",
        aisle,
        [SHELF.0, SHELF.1].map(|shelf| u64::from(shelf) + 2 * u64::from(aisle)),
    )?;
    let shelves = |side: u32, shelf: u32| {
        let (count, spare) = ((side - aisle) / (shelf + aisle), (side - aisle) % (shelf + aisle));
        (0..count).map(move |index| aisle + spare / 2 + index * (shelf + aisle)).map(move |at| at..at + shelf)
    };
    for rows in shelves(height, SHELF.1) {
        for columns in shelves(width, SHELF.0) {
            fill(&mut grid, columns, rows.clone(), Cell::WALL)?;
        }
    }
    Ok(grid)
}

fn solid(width: u32, height: u32) -> Result<Grid, MapError> {
    let mut grid = Grid::new(width, height)?;
    fill(&mut grid, 0..width, 0..height, Cell::WALL)?;
    Ok(grid)
}

fn fill(grid: &mut Grid, columns: Range<u32>, rows: Range<u32>, cell: Cell) -> Result<(), MapError> {
    rows.flat_map(|y| columns.clone().map(move |x| (x, y)))
        .try_for_each(|(x, y)| grid.set_cell(grid.node(x, y)?, cell))
}

/// Refuses a `part` of no size, or one that needs a larger map.
fn check_fit(grid: &Grid, part: &str, size: u32, [width, height]: [u64; 2]) -> Result<(), MapError> {
    let (actual_width, actual_height) = (grid.width(), grid.height());
    if size == 0 {
        Err(MapError::Invalid(format!("the {part} must be at least 1 cell wide")))
    } else if width > actual_width.into() || height > actual_height.into() {
        let needs = format!("needs a map of at least {width}x{height}, not {actual_width}x{actual_height}");
        Err(MapError::Invalid(format!("the {part} of {size} {needs}")))
    } else {
        Ok(())
    }
}

/// The wall between two rooms that are side by side, as the lower and the higher room's number.
type Wall = (u32, u32);

/// Square rooms in rows, with a wall one cell thick around each. What is left at the right and bottom is wall.
struct FloorPlan {
    grid: Grid,
    side: u32,
    columns: u32,
    count: u32,
}

impl FloorPlan {
    fn new(width: u32, height: u32, side: u32, part: &str) -> Result<Self, MapError> {
        let grid = solid(width, height)?;
        check_fit(&grid, part, side, [u64::from(side) + 2; 2])?;
        let (columns, rows) = ((width - 1) / (side + 1), (height - 1) / (side + 1));
        let mut plan = Self { grid, side, columns, count: columns * rows };
        for room in 0..plan.count {
            let (x, y) = plan.corner(room);
            fill(&mut plan.grid, x..x + side, y..y + side, Cell::FLOOR)?;
        }
        Ok(plan)
    }

    /// The top left cell of a room.
    fn corner(&self, room: u32) -> (u32, u32) {
        (1 + room % self.columns * (self.side + 1), 1 + room / self.columns * (self.side + 1))
    }

    fn neighbours(&self, room: u32) -> impl Iterator<Item = u32> + use<> {
        let (column, below) = (room % self.columns, room + self.columns);
        let (left, right) = ((column > 0).then(|| room - 1), (column + 1 < self.columns).then_some(room + 1));
        [room.checked_sub(self.columns), left, right, (below < self.count).then_some(below)]
            .into_iter()
            .flatten()
    }

    fn walls(&self) -> Vec<Wall> {
        let after =
            |room| self.neighbours(room).filter(move |&other| other > room).map(move |other| (room, other));
        (0..self.count).flat_map(after).collect()
    }

    /// Just enough walls to join all rooms if opened: those crossed by a random depth-first walk.
    fn spanning_walls(&self, rng: &mut impl Rng) -> Vec<Wall> {
        let (mut walls, mut trail, mut choices) = (Vec::new(), vec![0], Vec::new());
        let mut visited = vec![false; self.count as usize];
        while let Some(&room) = trail.last() {
            visited[room as usize] = true;
            choices.clear();
            choices.extend(self.neighbours(room).filter(|&other| !visited[other as usize]));
            match choices.choose(rng) {
                Some(&next) => {
                    walls.push((room.min(next), room.max(next)));
                    trail.push(next);
                }
                None => drop(trail.pop()),
            }
        }
        walls
    }

    /// Opens the cells of a wall that lie so far along it.
    fn open(&mut self, (room, other): Wall, along: Range<u32>) -> Result<(), MapError> {
        let ((x, y), (other_x, other_y)) = (self.corner(room), self.corner(other));
        if y == other_y {
            fill(&mut self.grid, other_x - 1..other_x, y + along.start..y + along.end, Cell::FLOOR)
        } else {
            fill(&mut self.grid, x + along.start..x + along.end, other_y - 1..other_y, Cell::FLOOR)
        }
    }
}
