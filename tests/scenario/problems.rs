use throng::scenario::{Checked, InputError, Problem, Rule, Scenario, Score, check_paths};

use crate::support::{Folder, assert_says, map_text};

const MANIFEST: &str = r#"{"mapFile": "maps\\m.map", "agentFile": "a", "taskFile": "t",
"teamSize": 2}"#;

fn lifelong(manifest: &str, agents: &str, tasks: &str) -> Result<Problem, InputError> {
    let folder = Folder::new();
    folder.write("maps/m.map", map_text("..@/..."));
    folder.write("a", agents);
    folder.write("t", tasks);
    Problem::read(&folder.source("p.json", manifest), None, None)
}

fn one_shot(rows: &str, agents: Option<usize>) -> Result<Problem, InputError> {
    let folder = Folder::new();
    folder.write("m.map", map_text("..@/..."));
    let rows: String = rows.split('/').map(|row| format!("0 m.map 3 2 {row} 0\n")).collect();
    Problem::read(&folder.source("p.scen", format!("version 1\n{rows}")), None, agents)
}

fn check(problem: &Problem, paths: impl AsRef<[u8]>) -> Result<Checked, InputError> {
    check_paths(problem, &Folder::new().write("paths", paths), 0.2)
}

#[test]
fn a_repeated_start_names_both_lines_unless_it_is_not_taken() {
    let rows = "0 0 1 0/1 1 0 1/0 0 2 1";
    assert_says(one_shot(rows, None).unwrap_err(), &["(0,0)", "line 2 and line 4"]);
    assert_eq!(one_shot(rows, Some(2)).unwrap().starts.len(), 2);
    assert_says(one_shot(rows, Some(4)).unwrap_err(), &["4 agents", "lists 3"]);
    assert_says(one_shot(rows, Some(0)).unwrap_err(), &["not 0"]);
}

#[test]
fn a_bad_lifelong_problem_is_refused_with_its_place_and_cause() {
    for (manifest, agents, tasks, pieces) in [
        (MANIFEST, "2\n0\n2", "1\n1", ["a:3:1: ", "cell (2,0), is in a wall"]),
        (MANIFEST, "2\n0\n0", "1\n1", ["a:3: ", "line 2 and line 3"]),
        (MANIFEST, "2\n0\n1,1", "1\n1", ["a:3: ", "one location"]),
        (MANIFEST, "1\n0", "1\n1", ["p.json:2:", "teamSize is 2"]),
        (MANIFEST, "2\n0\n1", "1\n1,6", ["t:2:3: ", "off the map"]),
        (MANIFEST, "2\n0\n1", "1\n1,,3", ["t:2:3: ", "whole number"]),
        (MANIFEST, "2\n0\n1", "# note\n99999999999\n1", ["t:2: ", "lists 1"]),
        (MANIFEST, "2\n0\n1", "1\n1\n3", ["t:1: ", "lists 2"]),
        (MANIFEST, "2\n0\n1", "0", ["t:1:1: ", "number of tasks"]),
        (&MANIFEST.replace("\"t\"", "\"lost\""), "2\n0\n1", "", ["p.json:1:", "taskFile"]),
        (
            &MANIFEST.replace('2', "\"2\""),
            "2\n0\n1",
            "",
            ["p.json:2:", "teamSize is \"2\"; it must be a number"],
        ),
        (&MANIFEST.replace('2', "2,"), "", "", ["p.json:2:", "not valid JSON: trailing comma"]),
        (&MANIFEST.replace("teamSize", "teamsize"), "", "", ["p.json:2:", "teamSize"]),
    ] {
        assert_says(lifelong(manifest, agents, tasks).unwrap_err(), &pieces);
    }
}

#[test]
fn a_team_size_that_a_program_wrote_with_a_point_is_whole_all_the_same() {
    assert_eq!(lifelong(&MANIFEST.replace('2', "2.0"), "3\n0\n1\n3", "1\n1").unwrap().starts.len(), 2);
}

#[test]
fn only_settings_that_would_change_the_run_are_called_unsimulated() {
    let with = |more: &str| {
        Scenario::from(lifelong(&MANIFEST.replace('}', more), "2\n0\n1", "1\n1").unwrap()).caveat()
    };
    assert!(with(r#", "numTasksReveal": 1, "taskAssignmentStrategy": "roundrobin"}"#).is_none());
    assert_says(
        with(r#", "numTasksReveal": 1.5, "delayConfig": {}}"#).unwrap(),
        &["delayConfig, numTasksReveal;"],
    );
}

#[test]
fn tasks_are_dealt_in_turn_and_score_one_stop_a_tick() {
    // Agent 0 has tasks 0, 2, 1: cells 0, 0, 1, then 0, then 5. Agent 1 has task 1, then task 0.
    let problem = lifelong(MANIFEST, "# comment\n2\n0\n4", "3\n0,0,1\n5,,\n0").unwrap();
    let ticks = ["(0,0),(1,1)", "(0,0),(2,1)", "(0,0),(2,1)", "(1,0),(2,1)", "(0,0),(2,1)", "(0,0),(2,1)"];
    let paths: String = ticks.iter().enumerate().map(|(tick, cells)| format!("{tick}:{cells},\n")).collect();
    let checked = check(&problem, paths).unwrap();
    assert!(
        matches!(checked.score, Score::Lifelong { goals_reached: 5, throughput: 1.0, .. }),
        "{checked:?}"
    );
}

#[test]
fn an_agent_that_leaves_its_goal_pays_until_it_is_back() {
    let problem = one_shot("0 0 1 0/1 1 1 1", None).unwrap();
    let clean = "0:(0,0),(1,1),\n1:(1,0),(1,1),\n2:(1,0),(2,1),\n3:(1,0),(1,1),\n4:(1,0),(1,1),\n";
    let checked = check(&problem, clean).unwrap();
    assert!(matches!(
        checked.score,
        Score::OneShot { arrived: 2, sum_of_costs: Some(4), makespan: Some(3), .. }
    ));

    let untidy = format!("\u{feff}agents=2\nstarts=(0,0),\nsolution=\n\n{clean}");
    let untidy = untidy.replace("),\n", ") \r\n").replace(',', ", ");
    let wide: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(check(&problem, wide).unwrap(), checked);
    assert_eq!(check(&problem, clean.replace('\n', "\r")).unwrap(), checked);
    assert!(!check(&problem, "0:(0,0),(1,1),").unwrap().score.is_complete());
}

#[test]
fn a_broken_rule_is_a_foul_and_a_broken_line_an_error() {
    let problem = one_shot("0 0 1 0/1 0 0 0", None).unwrap();
    let after_start = |line: &str| check(&problem, format!("0:(0,0),(1,0),\n{line}"));
    for (line, rule) in [
        ("1:(1,0),(0,0),", Rule::Swap),
        ("1:(0,0),(2,0),", Rule::ClosedCell),
        ("1:(-1,0),(1,0),", Rule::ClosedCell),
        ("1:(99999999999999999999999,0),(1,0),", Rule::ClosedCell),
        ("1:(0,0),", Rule::Continuity),
    ] {
        let foul = after_start(line).unwrap().foul.unwrap();
        assert_eq!((foul.tick, foul.rule), (1, rule), "{line}");
    }
    assert_says(check(&problem, "0:(0,1),(1,0),").unwrap().foul.unwrap(), &["tick 0", "its start (0,0)"]);
    assert_says(after_start("2:(0,0),(1,0),").unwrap_err(), &["paths:2:1: ", "next tick"]);
    assert_says(after_start("1:(0,0),(1,").unwrap_err(), &["paths:2:12: ", "end of the line"]);
    assert_says(check(&problem, "solved=0\n").unwrap_err(), &["no line like"]);
}
