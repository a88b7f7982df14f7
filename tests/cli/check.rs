use crate::support::Shell;

#[test]
fn check_recounts_what_run_reported() {
    let shell = Shell::new();
    for (problem, keys) in [
        ("plaza.scen --agents 30 --moves 8", ["ticks", "sum_of_costs", "makespan"]),
        ("depot.json --agents 30", ["ticks", "goals_reached", "throughput"]),
        ("passing-place.toml", ["ticks", "sum_of_costs", "arrived"]),
    ] {
        let ran = shell.throng(&format!("run {problem} --ticks 120 --json --paths p")).assert(0, &[]).json();
        let checked =
            shell.throng_reading(&format!("check {problem} - --json"), shell.read("p")).assert(0, &[]).json();
        assert!(keys.iter().all(|key| ran[key].is_number() && ran[key] == checked[key]), "{ran} {checked}");
    }
}

#[test]
fn a_foul_or_a_missed_goal_is_status_1_and_an_unreadable_line_status_2() {
    let shell = Shell::new();
    let check =
        |paths: &str, flags: &str| shell.throng_reading(&format!("check head-on.toml -{flags}"), paths);
    check("0:(0,1),(4,1),\n1:(1,2),(3,1),", "").assert(1, &["foul: tick 1: agent 0", "not one of its moves"]);
    check("0:(0,1),(4,1),\n1:(1,2),(3,1),", " --moves 8").assert(1, &["no fouls", "0 of 2"]);
    check("0:(0,1),", "").assert(1, &["--agents 1"]);
    assert_eq!(check("0:(1,1),(4,1),", " --json").assert(1, &[]).json()["foul"]["rule"], "continuity");
    check("0:(0,1),(4,1),\n1:(1;2)", "").assert(2, &["standard input:2:5"]);
    shell.throng("check door-shuts.toml p").assert(2, &["door-shuts.toml:", "--check"]);
}
