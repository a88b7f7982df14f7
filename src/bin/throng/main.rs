//! The command line. Each subcommand is a module with an `Args` and a `run`.

mod completions;
mod console;
mod outcome;
mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use outcome::{Failure, Verdict};

/// Real-time, deterministic, collision-free multi-agent pathfinding.
#[derive(Parser)]
#[command(name = "throng", version, after_help = outcome::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a shell's completion script
    Completions(completions::Args),
}

fn main() -> ExitCode {
    outcome::exit_code(parse().and_then(|command| match command {
        Command::Completions(args) => completions::run(&args),
    }))
}

fn parse() -> Result<Command, Failure> {
    Ok(Cli::try_parse()?.command)
}

/// What a subcommand returns.
type Outcome = Result<Verdict, Failure>;
