//! `throng convert`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use throng::scenario::{Orders, Problem};
use throng::{Cell, Grid, Kind, MapData, Moves, NodeId};

use crate::console;
use crate::exit::{CommandResult, Ending, Failure};
use crate::output::{self, OutputFile};
use crate::problem_args::{ProblemArgs, warn_of_caveat};

#[derive(clap::Args)]
#[command(mut_args(|arg| {
    let is_a_rule = ["moves", "corners", "radius"].contains(&arg.get_id().as_str());
    arg.hide(is_a_rule)
}))]
#[command(mut_arg("file", |arg| {
    arg.help("A one-shot problem: .toml, MovingAI .scen or libMultiRobotPlanning .yaml; - reads standard input")
}))]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Write the problem for libMultiRobotPlanning; - is standard output
    #[arg(long, value_name = "FILE")]
    yaml: PathBuf,
}

pub fn run(args: &Args) -> CommandResult {
    let scenario = args.problem.read()?;
    warn_of_caveat(&scenario, false);
    let problem = scenario.to_problem()?;
    let refuse = |cause: &str| Err(Failure::new(format!("{}: {cause}", args.problem.file.display())));
    let (grid, Orders::OneShot(goals)) = (&problem.grid, &problem.orders) else {
        return refuse("a YAML problem has one goal an agent, and no endless tasks");
    };
    if !problem.starts.iter().all(|&start| grid.is_open(start, Kind::WALKER)) {
        return refuse("a YAML problem has no boats");
    }
    let is_special = |cell: Cell| cell.open && (cell.cost != 1.0 || cell.one_way.is_some());
    if *grid.moves() != Moves::Four || nodes(grid).filter_map(|node| grid.cell(node)).any(is_special) {
        console::tell(
            "warning",
            "a YAML problem has 4 moves, and no costs or one-way cells; those are left out",
        );
    }
    let inputs: Vec<&Path> = problem.files.iter().map(PathBuf::as_path).collect();
    output::check_distinct(&inputs, &[&args.yaml])?;
    let mut file = OutputFile::create(&args.yaml)?;
    file.append(|file| write_yaml(file, &problem, goals))?;
    file.finish()?;
    Ok(Ending::Done)
}

fn nodes(grid: &Grid) -> impl Iterator<Item = NodeId> {
    (0..grid.node_count() as u32).map(NodeId)
}

fn write_yaml(file: &mut dyn Write, problem: &Problem, goals: &[NodeId]) -> io::Result<()> {
    let grid = &problem.grid;
    let place = |node| grid.xy(node).map(|(x, y)| format!("[{x}, {y}]")).unwrap_or_default();
    let mut obstacles = nodes(grid).filter(|&node| !grid.is_open(node, Kind::WALKER)).peekable();
    writeln!(file, "map:\n  dimensions: [{}, {}]", grid.width(), grid.height())?;
    writeln!(file, "  obstacles:{}", if obstacles.peek().is_none() { " []" } else { "" })?;
    obstacles.try_for_each(|node| writeln!(file, "    - {}", place(node)))?;
    writeln!(file, "agents:")?;
    for (agent, (&start, &goal)) in problem.starts.iter().zip(goals).enumerate() {
        writeln!(file, "  - name: agent{agent}\n    start: {}\n    goal: {}", place(start), place(goal))?;
    }
    Ok(())
}
