//! The arguments that choose a problem and its rules, which several subcommands share.

use std::path::PathBuf;

use clap::ValueEnum;
use throng::scenario::{Problem, Source};
use throng::{Corners, Grid, Moves};

use crate::console;
use crate::outcome::Failure;

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// The scenario: .toml, MovingAI .scen or lifelong .json; - reads standard input
    pub file: PathBuf,
    /// Use this map or maze in place of the one that the file names
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// Take only the first N agents
    #[arg(long, value_name = "N")]
    pub agents: Option<usize>,
    /// The moves on a grid [default: 4]
    #[arg(long)]
    pub moves: Option<MoveSet>,
    /// When a diagonal may pass a blocked cell [default: avoid]
    #[arg(long)]
    pub corners: Option<CornerRule>,
    /// The agents' radius, as a share of a cell up to 0.5 [default: 0.2]
    #[arg(long, value_name = "R", value_parser = radius)]
    pub radius: Option<f64>,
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

fn radius(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|radius| (0.0..=0.5).contains(radius)).ok_or("expected a number from 0 to 0.5")
}

impl ProblemArgs {
    pub fn read_problem(&self) -> Result<Problem, Failure> {
        let mut problem = Problem::read(&Source::read(&self.file)?, self.map.as_deref(), self.agents)?;
        self.set_rules(&mut problem.grid)?;
        warn_of(&problem.unsimulated);
        Ok(problem)
    }

    fn set_rules(&self, grid: &mut Grid) -> Result<(), Failure> {
        if let Some(moves) = self.moves {
            grid.set_moves(match moves {
                MoveSet::Four => Moves::Four,
                MoveSet::Eight => Moves::Eight,
                MoveSet::Sixteen => Moves::Sixteen,
            })?;
        }
        if let Some(corners) = self.corners {
            grid.set_corners(match corners {
                CornerRule::Avoid => Corners::Avoid,
                CornerRule::Cut => Corners::Cut,
                CornerRule::Squeeze => Corners::Squeeze,
            });
        }
        Ok(())
    }
}

fn warn_of(unsimulated: &[String]) {
    if !unsimulated.is_empty() {
        let list = unsimulated.join(", ");
        let message =
            format!("not simulated: turning, {list}; so throughput doesn't compare with League scores");
        console::tell("warning", message);
    }
}
