//! The command line. Each subcommand is a module with an `Args` and a `run`.

mod check;
mod completions;
mod console;
mod outcome;
mod output;
mod problem_args;
mod summary;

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
    /// Validate a paths file, ours or another solver's, and recount its score
    Check(check::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

fn main() -> ExitCode {
    outcome::exit_code(parse().and_then(|command| match command {
        Command::Check(args) => check::run(&args),
        Command::Completions(args) => completions::run(&args),
    }))
}

fn parse() -> Result<Command, Failure> {
    Ok(Cli::try_parse()?.command)
}

/// What a subcommand returns.
type Outcome = Result<Verdict, Failure>;
