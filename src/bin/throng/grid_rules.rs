//! The arguments that say how agents move on a grid.

use clap::ValueEnum;
use throng::{Corners, Grid, MapError, Moves};

#[derive(clap::Args)]
pub struct GridRules {
    /// The moves on a grid [default: 4]
    #[arg(long)]
    pub moves: Option<MoveSet>,
    /// When a diagonal may pass a blocked cell [default: avoid]
    #[arg(long)]
    pub corners: Option<CornerRule>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MoveSet {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
    #[value(name = "16")]
    Sixteen,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CornerRule {
    /// Both side cells must be open
    Avoid,
    /// One may be blocked
    Cut,
    /// Both may be blocked
    Squeeze,
}

impl GridRules {
    /// Changes the rules that were given, and leaves the others.
    pub fn apply(&self, grid: &mut Grid) -> Result<(), MapError> {
        grid.set_corners(self.corners.map_or(grid.corners(), |corners| match corners {
            CornerRule::Avoid => Corners::Avoid,
            CornerRule::Cut => Corners::Cut,
            CornerRule::Squeeze => Corners::Squeeze,
        }));
        self.moves.map_or(Ok(()), |moves| {
            grid.set_moves(match moves {
                MoveSet::Four => Moves::Four,
                MoveSet::Eight => Moves::Eight,
                MoveSet::Sixteen => Moves::Sixteen,
            })
        })
    }
}
