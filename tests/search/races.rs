use throng::scenario::{Baseline, BaselineReport, Maze, Problem, Race, Score, Source};
use throng::search::{Algorithm, Search, SearchMap};
use throng::{Grid, Kind, Moves, NodeId};

#[test]
fn a_race_knows_the_shortest_path_even_when_no_racer_finds_it() {
    let maze: Maze = "   \na b\n   ".parse().unwrap();
    let map = SearchMap::new(&maze.grid, Kind::WALKER).unwrap();
    let queries = [maze.ends().unwrap(), (NodeId(3), NodeId(0))];
    let mut done = 0;
    let race = Race::new([Search::new(Algorithm::DepthFirst)]).with_trials(3);
    let result = race.run(&map, &queries, || done += 1).unwrap();
    let answers: Vec<_> =
        result.racers[0].answers.iter().map(|answer| (answer.moves, answer.is_shortest)).collect();
    assert_eq!((answers, done, result.trials), (vec![(Some(6), false), (Some(1), true)], 2, 3));

    assert!(race.clone().with_trials(0).run(&map, &queries, || ()).is_err());
    assert!(race.run(&map, &[], || ()).is_err() && Race::new([]).run(&map, &queries, || ()).is_err());
}

/// Plays files in a folder of their own for at most ten ticks. The first is the problem.
fn play(rows: &str, moves: Moves, files: &[(&str, &str)]) -> BaselineReport {
    let (folder, grid) = (tempfile::tempdir().unwrap(), Grid::from_rows(rows.split('/')).unwrap());
    let map = format!("height {}\nwidth {}\nmap\n{}", grid.height(), grid.width(), rows.replace('/', "\n"));
    for (name, text) in files.iter().chain([&("a.map", map.as_str())]) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut problem =
        Problem::read(&Source::read(folder.path().join(files[0].0)).unwrap(), None, None).unwrap();
    problem.grid.set_moves(moves).unwrap();
    let mut baseline = Baseline::start(&problem, Search::default()).unwrap();
    while baseline.report().ticks < 10 && baseline.step().unwrap() {}
    baseline.report()
}

fn one_shot(rows: &str, moves: Moves, trips: &[&str]) -> BaselineReport {
    let scen: String = trips.iter().map(|trip| format!("0 a.map {trip} 0\n")).collect();
    play(rows, moves, &[("a.scen", &scen)])
}

#[test]
fn blind_agents_meet_swap_and_cross_but_following_is_no_collision() {
    let cases = [
        ("...", Moves::Four, &["0 0 2 0", "2 0 0 0"][..], [1, 0, 0], 2),
        ("....", Moves::Four, &["0 0 3 0", "3 0 0 0"], [0, 1, 0], 2),
        ("../..", Moves::Eight, &["0 0 1 1", "1 0 0 1"], [0, 0, 1], 2),
        ("....", Moves::Four, &["0 0 2 0", "1 0 3 0"], [0, 0, 0], 0),
        (".../@.@", Moves::Four, &["0 0 1 0", "2 0 1 0", "1 1 1 0"], [3, 0, 0], 3),
        ("....", Moves::Four, &["0 0 2 0", "1 0 1 0", "3 0 3 0"], [1, 0, 0], 2),
    ];
    for (rows, moves, trips, kinds, agents) in cases {
        let found = one_shot(rows, moves, trips).collisions;
        assert_eq!([found.shared_cells, found.swaps, found.crossings], kinds, "{trips:?}");
        assert_eq!((found.total, found.agents_in_collisions), (kinds.iter().sum(), agents), "{trips:?}");
    }
}

#[test]
fn a_baseline_is_scored_as_a_cooperative_run_is() {
    let score = one_shot("....", Moves::Four, &["0 0 3 0", "3 0 2 0"]).score;
    assert!(matches!(score, Score::OneShot { arrived: 2, sum_of_costs: Some(4), makespan: Some(3), .. }));
    let score = one_shot("..@.", Moves::Four, &["0 0 3 0", "1 0 0 0"]).score;
    assert!(matches!(score, Score::OneShot { arrived: 1, sum_of_costs: None, .. }));

    // Goals at ticks 2, 3 (the same cell again), 5, 7, 8 and 10.
    let manifest = r#"{"mapFile": "a.map", "agentFile": "a", "taskFile": "t", "teamSize": 1}"#;
    let report = play("...", Moves::Four, &[("a.json", manifest), ("a", "1\n0"), ("t", "3\n2\n2\n0")]);
    assert!(matches!(report.score, Score::Lifelong { goals_reached: 6, .. }), "{report:?}");
}
