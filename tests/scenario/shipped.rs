//! Plays everything in `scenarios/`.

use std::path::{Path, PathBuf};

use throng::scenario::{Scenario, Score, Source, Verdict};

use crate::support::play;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")
}

fn read(path: &Path) -> Scenario {
    Scenario::read(&Source::read(path).unwrap(), None, None).unwrap()
}

#[test]
fn every_situation_meets_its_expectations_without_a_foul() {
    let files = folder().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|end| end == "toml")).collect();
    assert!(files.len() >= 15);
    let mut faults = Vec::new();
    for path in &files {
        let report = play(&read(path), 2, Some(1000)).unwrap();
        assert!(!report.expectations.is_empty(), "{} expects nothing", path.display());
        let unmet = report.expectations.iter().filter(|finding| finding.verdict != Verdict::Held);
        faults.extend(unmet.map(|finding| format!("{}:{}: {}", path.display(), finding.line, finding.text)));
        faults.extend(report.foul.map(|foul| format!("{}: {foul}", path.display())));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn two_crowds_cross_the_plaza_within_half_again_of_the_bound() {
    let report = play(&read(&folder().join("plaza.scen")), 2, Some(1000)).unwrap();
    let Score::OneShot { arrived: 240, sum_of_costs: Some(cost), .. } = report.score else {
        panic!("{report:?}")
    };
    let bound = report.lower_bound.unwrap();
    assert!(report.succeeded && (bound..bound * 3 / 2).contains(&cost), "{report:?}");
}

#[test]
fn the_depot_keeps_flowing() {
    let report = play(&read(&folder().join("depot.json")), 2, Some(300)).unwrap();
    let Score::Lifelong { throughput, .. } = report.score else { panic!("{report:?}") };
    assert!(report.succeeded && report.ticks == 300 && throughput > 3.0, "{report:?}");
}
