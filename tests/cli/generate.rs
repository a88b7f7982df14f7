use crate::support::Shell;

#[test]
fn each_kind_of_map_is_the_same_in_each_format_and_every_goal_is_reached() {
    let shell = Shell::new();
    for kind in ["empty", "random", "maze --corridor 2", "rooms", "warehouse"] {
        let hashes = ["map", "txt", "csv", "drawn", "matrix"].map(|format| {
            shell
                .throng(&format!("gen {kind} --width 25 --height 17 --seed 3 --format {format} -o m"))
                .assert(0, &[]);
            shell.throng("gen scen --map m --agents 5 -o p.scen").assert(0, &[]);
            shell.throng("run p.scen --map m --check --threads 0 --json").assert(0, &[]).json()["state_hash"]
                .clone()
        });
        assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{kind}: {hashes:?}");
    }
}

#[test]
fn a_seed_decides_the_file_and_an_empty_maze_races_as_it_is() {
    let shell = Shell::new();
    let [one, again, other] = [1, 1, 2].map(|seed| shell.throng(&format!("gen maze --seed {seed}")).stdout);
    assert!(one == again && one != other);
    let template = shell.throng("gen empty --width 5 --height 3").stdout;
    let report = shell.throng_reading("race - --algorithms astar --trials 1 --json", template).json();
    assert_eq!(report["results"][0]["moves"], 6);
}

#[test]
fn a_generated_problem_finds_its_map_from_another_folder() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("sub")).unwrap();
    shell.throng("gen lifelong --map plaza.map --agents 20 -o sub/p.json").assert(0, &[]);
    assert!(
        shell.throng("run sub/p.json --ticks 80 --check --json").assert(0, &[]).json()["goals_reached"]
            .as_u64()
            > Some(10)
    );
    shell.throng("gen scen --map plaza.map --agents 20 -o sub/p.scen").assert(0, &[]);
    assert_eq!(
        shell.throng("race sub/p.scen --algorithms dijkstra --trials 1 --json").json()["results"][0]["optimal"],
        20
    );
}

#[test]
fn what_can_not_be_generated_is_refused_with_its_cause() {
    let shell = Shell::new();
    for (arguments, piece) in [
        ("empty --width 100000", "8192"),
        ("random --walls 1", "below 1"),
        ("maze -o m.scen", "gen scen"),
        ("scen --map plaza.map --agents 100000", "too few connected free cells"),
        ("scen --map plaza.map -o plaza.map", "already reads"),
        ("lifelong --map plaza.map", "--output"),
    ] {
        shell.throng(&format!("gen {arguments}")).assert(2, &[piece]);
    }
}
