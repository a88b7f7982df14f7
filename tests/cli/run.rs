use serde_json::json;

use crate::support::Shell;

#[test]
fn the_json_of_each_kind_of_run_has_its_keys() {
    let shell = Shell::new();
    let common = ["agents", "ticks", "setup_ms", "wall_ms", "late_rounds"];
    let one_shot = shell.throng("run plaza.scen --agents 10 --json").assert(0, &[]).json();
    let lifelong = shell.throng("run depot.json --agents 10 --json").assert(0, &[]).json();
    for (report, keys) in [
        (&one_shot, &["arrived", "sum_of_costs", "makespan", "lower_bound"][..]),
        (&lifelong, &["goals_reached", "throughput"]),
    ] {
        assert!(common.iter().chain(keys).all(|key| report[key].is_number()), "{report}");
        assert!(
            ["mean", "p50", "p99", "max"].iter().all(|key| report["tick_ms"][key].is_number()),
            "{report}"
        );
        assert_eq!(report["state_hash"].as_str().unwrap().len(), 16);
    }
    assert_eq!((&one_shot["arrived"], &lifelong["ticks"]), (&json!(10), &json!(1000)));
}

#[test]
fn every_setting_reaches_the_report() {
    let flags = "--preset quality --depth 6 --section-size 9 --group-size 2 --effort 3 --traffic off --seed 5 \
                 --moves 8 --corners cut --radius 0.3 --field-memory 16M --route-effort 50 --threads 1 --ticks 4 \
                 --work-limit 90000";
    let report = Shell::new().throng(&format!("run depot.json --agents 20 --json --check {flags}")).json();
    let expected = json!({
        "preset": "quality", "depth": 6, "section_size": 9, "group_size": 2, "effort": 3, "traffic": false, "seed": 5,
        "moves": 8, "corners": "cut", "radius": 0.3, "field_memory": 16 << 20, "route_effort": 50, "threads": 1,
        "work_limit": 90000, "ticks": 4, "agents": 20, "file": "depot.json",
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&report["settings"][key], value, "{key}");
    }
}

#[test]
fn the_hash_ignores_threads_and_observers_but_not_the_run() {
    let shell = Shell::new();
    let hash = |flags: &str| {
        shell.throng(&format!("run depot.json --agents 60 --json {flags}")).json()["state_hash"].clone()
    };
    let first = hash("--ticks 30 --threads 0");
    assert_eq!(first, hash("--ticks 30 --threads 3 --check --paths p --stats s"));
    assert_ne!(first, hash("--ticks 31 --threads 0"));
}

#[test]
fn falling_short_is_status_1_with_the_result_still_printed() {
    let shell = Shell::new();
    shell.throng("run plaza.scen --agents 3 --ticks 2").assert(1, &["0 of 3", "limit of 2 ticks"]);
    shell.write("wrong.toml", shell.read("head-on.toml").replace("max_moves = 10", "max_moves = 3"));
    shell.throng("run wrong.toml").assert(1, &["1 of 2 held", "max_moves = 3"]);
    shell.throng("run deadlock.toml --check").assert(0, &["2 of 2 held", "no fouls"]);
}

#[test]
fn bad_arguments_are_status_2_with_their_cause() {
    let shell = Shell::new();
    for (arguments, piece) in [
        ("run lost.scen", "lost.scen: there is no such file"),
        ("run .", "folder"),
        ("run plaza.map", "no agents"),
        ("run plaza.scen --agents 241", "lists 240"),
        ("run plaza.scen --map depot.map", "plaza.scen:2"),
        ("run plaza.scen --depth 0", "depth"),
        ("run plaza.scen --depth 99999", "256"),
        ("run plaza.scen --threads 99999", "256"),
        ("run plaza.scen --moves 5", "--moves"),
        ("run plaza.scen --radius 0.6", "0.5"),
        ("run plaza.scen --rate 0", "rate"),
        ("run plaza.scen --field-memory 64", "unit"),
        ("run two-floors.toml --moves 8", "graph"),
        ("run reinforcements.toml --paths p", "come and go"),
    ] {
        shell.throng(arguments).assert(2, &[piece]);
    }
}

#[test]
fn a_section_size_of_auto_overrides_the_scenarios_number() {
    let shell = Shell::new();
    shell.write(
        "fixed.toml",
        "version = 1\n[settings]\nsection_size = 3\n[map]\nrows = \"...\"\n[[agents]]\nat = [0, 0]\n",
    );
    let size =
        |flags| shell.throng(&format!("run fixed.toml {flags}")).json()["settings"]["section_size"].take();
    assert_eq!((size("--json"), size("--json --section-size auto")), (json!(3), json!(null)));
}

#[test]
fn warnings_come_once_and_on_standard_error() {
    let shell = Shell::new();
    shell.write("league.json", shell.read("depot.json").replace('{', "{ \"delayConfig\": {},"));
    let done = shell.throng("run league.json --ticks 5 --section-size 1 --json");
    assert_eq!(done.json()["ticks"], 5);
    let warnings: Vec<&str> = done.stderr.lines().collect();
    assert!(
        matches!(warnings[..], [a, b] if a.contains("delayConfig") && b.contains("too small")),
        "{warnings:?}"
    );
    assert_eq!(shell.throng("run depot.json --ticks 5").stderr, "");
}

#[test]
fn any_scenario_can_come_from_standard_input() {
    let shell = Shell::new();
    for name in ["plaza.scen", "depot.json", "head-on.toml"] {
        let hash = |done: crate::support::Done| done.json()["state_hash"].clone();
        let piped = shell.throng_reading("run - --agents 2 --ticks 5 --json", shell.read(name));
        assert_eq!(hash(piped), hash(shell.throng(&format!("run {name} --agents 2 --ticks 5 --json"))));
    }
}

#[test]
fn a_users_text_can_not_steer_the_terminal() {
    let shell = Shell::new();
    let text = "version = 1\nname = \"\\u001b[2J\\u009b\"\nmap.rows = \"..\"\n\
                agents = [{ name = \"\\u001b]0;\\u009b\", at = [0, 0] }]\nexpect = [{ at = [1, 0] }]";
    shell.write("s.toml", text);
    for arguments in ["run s.toml", "run s.toml --json", "run \u{1b}[2J", "run s.toml --depth \u{9b}2J"] {
        let done = shell.throng(arguments);
        assert!(!(done.stdout + &done.stderr).contains(['\u{1b}', '\u{9b}']), "{arguments:?}");
    }
}

#[test]
fn a_recording_from_another_planner_plays_to_its_end_with_one_warning_of_its_adjustments() {
    let shell = Shell::new();
    let text = include_str!("../scenario/fixtures/match-lockstep-v1.toml");
    shell.write("old.toml", text.replace("planner_version = 1", "planner_version = 0"));
    let done = shell.throng("run old.toml --depth 2 --check --json");
    let report = done.assert(0, &[]).json();
    let warning = format!("{} calls were adjusted, and the run differs", report["adjusted_calls"]);
    assert_eq!((&report["ticks"], done.stderr.matches(&warning).count()), (&json!(40), 1), "{done:?}");
    let sweep = shell.throng("sweep old.toml --depth 2,3");
    assert_eq!(sweep.assert(0, &[]).stderr.matches("adjusted").count(), 1, "{sweep:?}");

    shell.write("by-hand.toml", text.replace("prepare = false\n", ""));
    shell.throng("run by-hand.toml --depth 2").assert(2, &["by-hand.toml:", "at tick"]);
}
