use crate::support::Shell;

const MAZE: &str = "3 4\n@ . # .\n. # . .\n. . . X\n";

#[test]
fn a_race_draws_each_path_and_tabulates_every_algorithm() {
    let shell = Shell::new();
    let pieces = ["│s # │", "│+++g│", "parse time", "total time", "stddev", "% diff", "ratio", "winner: "];
    shell.throng_reading("race - --trials 2", MAZE).assert(0, &pieces);

    let report = shell.throng_reading("race - --trials 2 --json", MAZE).assert(0, &[]).json();
    let results = report["results"].as_array().unwrap();
    assert!(
        results.iter().map(|result| &result["algorithm"]).eq(["dfs", "dijkstra", "astar", "theta"].iter())
    );
    assert!(results.iter().any(|result| result["algorithm"] == report["winner"] && result["ratio"] == 1.0));
    for result in &results[1..3] {
        assert!(result["found"] == true && result["moves"] == 5 && result["cost"] == 5.0, "{result}");
        assert!(["expanded", "mean_us", "stddev_us"].iter().all(|key| result[key].is_number()));
    }
}

#[test]
fn flags_choose_the_ends_and_moves_and_no_path_is_a_result() {
    let shell = Shell::new();
    let race = |flags: &str| {
        shell.throng_reading(&format!("race - --trials 1 --algorithms astar {flags}"), "0 0 1 0\n0 0 1 0")
    };
    let moves = |flags: &str| {
        race(&format!("--json --start 0,0 {flags}")).assert(0, &[]).json()["results"][0]["moves"].as_u64()
    };
    let found = ["--goal 1,1", "--goal 1,1 --moves 8", "--goal 0,0", "--goal 3,0"].map(moves);
    assert_eq!(found, [Some(2), Some(1), Some(0), None]);
    race("--start 0,0").assert(2, &["--goal X,Y"]);
    race("--start 2,0 --goal 0,0").assert(2, &["(2,0) is in a wall"]);
    race("--start 0,3 --goal 0,0").assert(2, &["off the maze", "swapped"]);
}

#[test]
fn a_scen_is_raced_with_8_moves_and_counts_the_lengths_that_match() {
    let shell = Shell::new();
    shell.write("m.map", "type octile\nheight 2\nwidth 3\nmap\n...\n...");
    shell
        .write("q.scen", "version 1\n0 m.map 3 2 0 0 2 1 2.41\n0 m.map 3 2 0 0 2 0 2\n0 m.map 3 2 0 0 1 0 7");
    for (flags, optimal) in [("", 2), (" --moves 4", 1)] {
        let report =
            shell.throng(&format!("race q.scen --trials 1 --algorithms dijkstra --json{flags}")).json();
        assert!(
            report["results"][0]["queries"] == 3 && report["results"][0]["optimal"] == optimal,
            "{report}"
        );
    }
}

#[test]
fn several_files_are_several_races_in_one_picture_and_a_bad_one_costs_no_other() {
    let shell = Shell::new();
    shell.write("a&b.txt", MAZE);
    shell.write("c.CSV", MAZE.replace(' ', ","));
    assert_eq!(
        shell.throng("race a&b.txt c.CSV --trials 1 --json --svg s").assert(0, &[]).json_lines().len(),
        2
    );
    let svg = shell.read("s");
    assert!(svg.matches("<polyline").count() == 8 && svg.contains("a&amp;b.txt"), "{svg}");

    let done = shell.throng("race lost.txt c.CSV --trials 1 --json");
    assert!(done.status == Some(2) && done.stderr.contains("lost.txt") && done.json()["file"] == "c.CSV");
}
