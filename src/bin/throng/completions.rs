//! `throng completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::outcome::Verdict;
use crate::{Cli, Outcome, console};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will load it
    shell: Shell,
}

pub fn run(args: &Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "throng", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Verdict::Done)
}
