use crate::support::{Done, Shell};

#[test]
fn stats_have_a_row_a_tick_and_paths_one_more() {
    let shell = Shell::new();
    let report = shell.throng("run depot.json --agents 50 --ticks 40 --stats s --paths p --json").json();
    let stats = shell.read("s");
    let rows: Vec<Vec<&str>> = stats.lines().map(|row| row.split(',').collect()).collect();
    assert!(rows.len() == 41 && rows.iter().all(|row| row.len() == rows[0].len()));
    let last = |name: &str| rows[40][rows[0].iter().position(|&column| column == name).unwrap()];
    assert_eq!((last("tick"), last("reached")), ("40", report["goals_reached"].to_string().as_str()));
    assert_eq!(shell.read("p").lines().count(), 41);
}

#[test]
fn a_failed_run_leaves_the_folder_as_it_was() {
    let shell = Shell::new();
    shell.write("old", "precious");
    let refused = "[[events]]\ntick = 2\ndo = \"remove_edge\"\nfrom = [0, 0]\nto = [1, 0]";
    shell.write("s.toml", shell.read("head-on.toml") + refused);
    let count = || shell.path("").read_dir().unwrap().count();
    let before = count();
    shell.throng("run s.toml --paths old --stats new").assert(2, &["at tick 2"]);
    shell.throng("run head-on.toml --paths old --stats lost/s").assert(2, &["lost/s: can't be written"]);
    assert_eq!((shell.read("old").as_str(), count()), ("precious", before));
    shell.throng("run head-on.toml --paths old").assert(0, &[]);
    assert!(shell.read("old").starts_with("0:(0,1),(4,1),\n") && count() == before);
}

#[test]
fn an_output_never_overwrites_an_input_or_another_output() {
    let shell = Shell::new();
    for flags in ["--paths depot.map", "--stats ./depot.tasks", "--paths same --stats ./same"] {
        shell.throng(&format!("run depot.json {flags}")).assert(2, &["already reads or writes"]);
    }
}

#[test]
fn a_closed_pipe_is_no_crash_and_keeps_the_status() {
    let shell = Shell::new();
    for (arguments, status) in [
        ("run head-on.toml", 0),
        ("run plaza.scen --ticks 1 --json", 1),
        ("run depot.json --paths -", 0),
        ("completions bash", 0),
        ("--help", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = Done::from(shell.command(arguments).stdout(writer).output().unwrap());
        assert_eq!((done.status, done.stderr.as_str()), (Some(status), ""), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn devices_and_links_are_written_through_and_not_replaced() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let shell = Shell::new();
    shell.throng("run head-on.toml --paths /dev/stdout").assert(0, &["0:(0,1),(4,1),\n", "state hash"]);
    let redirected = std::fs::File::create(shell.path("out")).unwrap();
    shell.command("run head-on.toml --paths /dev/stdout").stdout(redirected).output().unwrap();
    assert!(shell.read("out").starts_with("0:(0,1)") && shell.read("out").contains("state hash"));
    shell.throng("run head-on.toml --paths /dev/null --stats /dev/null").assert(0, &[]);
    shell.throng("run head-on.toml --paths /dev/full").assert(2, &["/dev/full: can't be written"]);

    std::fs::set_permissions(shell.path("out"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("out", shell.path("link")).unwrap();
    shell.throng("run head-on.toml --stats link").assert(0, &[]);
    assert!(shell.path("link").is_symlink() && shell.read("out").starts_with("tick,"));
    assert_eq!(shell.path("out").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
