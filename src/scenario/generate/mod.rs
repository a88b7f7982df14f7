//! Seeded maps, and starts and goals for any grid. The same arguments give the same result on every platform.
//!
//! An empty map is [`Grid::new`](crate::Grid::new).
//!
//! ```
//! use throng::scenario::generate;
//!
//! let grid = generate::rooms(64, 64, 7, 1)?;
//! for (start, goal) in generate::trips(&grid, 100, 1)? {
//!     assert!(grid.cell(start).unwrap().open && grid.cell(goal).unwrap().open);
//! }
//! # Ok::<(), throng::MapError>(())
//! ```

mod maps;
mod places;
mod region;

pub use maps::{maze, random, rooms, warehouse};
pub use places::{far_ends, tasks, trips};
use region::largest_region;

use rand::SeedableRng;
use rand_pcg::Pcg64;

/// What random numbers are for. Each use has a stream of its own, so that one seed can serve them all.
enum Stream {
    Map,
    Trips,
    Tasks,
}

impl Stream {
    fn seeded(self, seed: u64) -> Pcg64 {
        let mut rng = Pcg64::seed_from_u64(seed);
        rng.advance((self as u128) << 64);
        rng
    }
}
