//! The arguments that say how agents move on a grid.

use throng::{Corners, Grid, MapError, Moves};

use crate::problem_args::{CornerRule, MoveSet};

#[derive(clap::Args)]
pub struct GridRules {
    /// The moves on a grid [default: 4]
    #[arg(long)]
    pub moves: Option<MoveSet>,
    /// When a diagonal may pass a blocked cell [default: avoid]
    #[arg(long)]
    pub corners: Option<CornerRule>,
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
