use throng::scenario::{PathsWriter, Problem, Run, RunOptions, Scenario, Score, Source, check_paths};
use throng::{Moves, Pool};

use crate::support::{Folder, assert_says, map_text, play};

fn shipped(name: &str, agents: usize) -> Problem {
    let source = Source::read(format!("{}/scenarios/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    Problem::read(&source, None, Some(agents)).unwrap()
}

fn one_shot(map: &str, rows: &[&str]) -> Scenario {
    let folder = Folder::new();
    folder.write("m.map", map_text(map));
    let rows: String = rows.iter().map(|row| format!("0 m.map {row} 0\n")).collect();
    Scenario::read(&folder.source("p.scen", rows), None, None).unwrap()
}

#[test]
fn the_reported_score_is_the_one_that_the_paths_give() {
    let mut diagonal = shipped("plaza.scen", 40);
    diagonal.grid.set_moves(Moves::Eight).unwrap();
    for problem in [shipped("plaza.scen", 40), diagonal, shipped("depot.json", 40)] {
        let (scenario, mut options) = (Scenario::from(problem.clone()), RunOptions::default());
        options.ticks = Some(150);
        let mut run = Run::start(&scenario, scenario.settings(), &Pool::new(0).unwrap(), &options).unwrap();
        let (mut writer, mut paths) = (PathsWriter::new(&problem.grid), Vec::new());
        loop {
            writer.write_tick(&mut paths, run.simulation().agents().map(|agent| agent.position())).unwrap();
            if !run.step().unwrap() {
                break;
            }
        }
        assert!(run.reached() >= 40);
        let report = run.finish().unwrap();
        let checked = check_paths(&problem, &Folder::new().write("paths", paths), 0.2).unwrap();
        assert_eq!((checked.foul, checked.ticks, checked.score), (None, report.ticks, report.score));
    }
}

#[test]
fn a_run_ends_with_the_last_arrival_or_at_its_limit() {
    let scenario = one_shot("....", &["0 0 3 0"]);
    let report = play(&scenario, 0, None).unwrap();
    assert_eq!((report.succeeded, report.ticks, report.lower_bound), (true, 3, Some(3)));
    let report = play(&scenario, 0, Some(2)).unwrap();
    assert!(matches!(report.score, Score::OneShot { arrived: 0, sum_of_costs: None, .. }));
    assert_eq!((report.succeeded, report.ticks), (false, 2));
    let report = play(&one_shot("....", &["1 0 1 0"]), 0, None).unwrap();
    assert_eq!((report.succeeded, report.ticks, report.lower_bound), (true, 0, Some(0)));
}

#[test]
fn a_run_that_can_not_succeed_ends_by_itself() {
    let cut_off = one_shot("..@.", &["0 0 3 0"]);
    let face_to_face = one_shot("....", &["0 0 3 0", "3 0 0 0"]);
    let one_goal = one_shot(".../...", &["0 0 2 1", "1 0 2 1"]);
    for (scenario, bound) in [(cut_off, None), (face_to_face, Some(6)), (one_goal, Some(5))] {
        let report = play(&scenario, 0, Some(5000)).unwrap();
        assert!(!report.succeeded && report.ticks < 500 && report.lower_bound == bound, "{report:?}");
    }
}

#[test]
fn a_real_time_run_is_safe_at_any_rate_and_a_senseless_rate_is_refused() {
    let (scenario, pool) = (Scenario::from(shipped("depot.json", 100)), Pool::new(1).unwrap());
    let mut options = RunOptions::default();
    (options.ticks, options.check) = (Some(100), true);
    for rate in [1e3, 1e6] {
        options.rate = Some(rate);
        let mut run = Run::start(&scenario, scenario.settings(), &pool, &options).unwrap();
        while run.step().unwrap() {}
        let report = run.finish().unwrap();
        assert_eq!((report.foul, report.ticks), (None, 100));
    }
    for rate in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        options.rate = Some(rate);
        assert_says(
            Run::start(&scenario, scenario.settings(), &pool, &options).err().unwrap(),
            &["the rate"],
        );
    }
}
