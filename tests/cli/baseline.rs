use serde_json::json;

use crate::support::Shell;

/// Two agents that meet head on in a corridor of this length.
fn corridor(length: usize) -> Shell {
    let (shell, row, end) = (Shell::new(), ".".repeat(length), length - 1);
    let agents = format!("[{{ at = [0, 0], goal = [{end}, 0] }}, {{ at = [{end}, 0], goal = [0, 0] }}]");
    shell.write("corridor.toml", format!("version = 1\nmap.rows = \"{row}\"\nagents = {agents}"));
    shell
}

#[test]
fn blind_agents_walk_through_each_other_and_that_is_counted() {
    for search in ["astar", "dijkstra", "dfs"] {
        let command = format!("run corridor.toml --baseline {search} --json");
        let figures = |length| {
            let report = corridor(length).throng(&command).assert(0, &[]).json();
            assert_eq!(report["settings"]["baseline"], search);
            json!(["collisions", "shared_cells", "swaps", "sum_of_costs"].map(|key| report[key].clone()))
        };
        assert_eq!(figures(5), json!([1, 1, 0, 8]));
        assert_eq!(figures(4), json!([1, 0, 1, 6]));
    }
}

#[test]
fn the_baseline_has_a_summary_and_paths_that_the_validator_refuses() {
    let shell = corridor(5);
    let done = shell.throng("run corridor.toml --baseline astar --paths blind.paths");
    done.assert(0, &["sum of costs  8", "collisions    1 (1 on one cell", "2 of 2 agents"]);
    assert_eq!(shell.read("blind.paths").lines().nth(2), Some("2:(2,0),(2,0),"));
    shell.throng("check corridor.toml blind.paths").assert(1, &[]);
}

#[test]
fn the_cost_of_the_shortest_baseline_is_the_lower_bound() {
    let shell = Shell::new();
    let blind = shell.throng("run plaza.scen --agents 40 --baseline astar --json").json();
    let cooperative = shell.throng("run plaza.scen --agents 40 --json").json();
    assert_eq!(blind["sum_of_costs"].as_u64().unwrap(), cooperative["lower_bound"]);
    assert!(blind["collisions"].as_u64().unwrap() > 0);
}

#[test]
fn a_baseline_keeps_to_its_ticks() {
    let shell = Shell::new();
    let report = shell.throng("run depot.json --agents 20 --baseline astar --json").assert(0, &[]).json();
    assert!(report["ticks"] == 1000 && report["throughput"].as_f64().unwrap() > 0.0, "{report}");
    shell.throng("run plaza.scen --baseline dfs --ticks 3").assert(1, &["at the limit of 3 ticks"]);
}

#[test]
fn what_a_baseline_cannot_do_is_refused() {
    let shell = Shell::new();
    shell.throng("run door-shuts.toml --baseline astar").assert(2, &["door-shuts.toml:", "without events"]);
    shell.throng("run plaza.scen --baseline theta").assert(2, &["astar, dijkstra, dfs"]);
    shell.throng("run plaza.scen --baseline astar --check").assert(2, &["cannot be used with"]);
    shell.throng("run plaza.scen --baseline astar --paths plaza.map").assert(2, &["already reads"]);
}
