//! What the fuzz targets share. Run one with `cargo +nightly fuzz run --sanitizer none TARGET`.
//!
//! Each target first seeds its corpus from `scenarios/`, so none is kept in the repository.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use throng::Pool;
use throng::scenario::{InputError, Run, RunError, RunOptions, Scenario, Source};

/// A small map with every kind of cell that a start can be refused for.
pub const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\n.W..\n....\n";
/// Enough for most scenarios' events, and few enough for hundreds of runs a second.
const TICKS: u64 = 20;
/// Longer seeds slow every mutation and reach nothing new.
const LONGEST_SEED: usize = 8 << 10;

/// Writes a file into this process's own folder.
pub fn scratch_file(name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let parent = Path::new(env!("CARGO_MANIFEST_DIR")).join("artifacts");
        fs::create_dir_all(&parent).unwrap();
        tempfile::tempdir_in(parent).unwrap().keep()
    });
    let path = FOLDER.join(name);
    // Overwriting makes some file systems wait for the disk.
    let _ = fs::remove_file(&path);
    fs::write(&path, content).unwrap();
    path
}

/// The input as a file of the scratch folder, unless it might name a file outside that.
pub fn confined(name: &str, content: &[u8]) -> Option<Source> {
    static BESIDE: LazyLock<PathBuf> = LazyLock::new(|| scratch_file("m.map", MAP));
    accepted(Source::new(BESIDE.with_file_name(name), content))
        .filter(|source| !source.text().contains(['/', '\\']))
}

/// What was read, if anything. An error must be one line that can't steer a terminal.
pub fn accepted<T>(result: Result<T, InputError>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().contains(char::is_control), "{error:?}")).ok()
}

/// Plays the first ticks. A call may be refused, but nothing that was accepted may foul or break the planner.
pub fn play(scenario: &Scenario) {
    let options = RunOptions::default().with_ticks(TICKS).with_check(true).with_bound_threads(1);
    let report =
        Run::start(scenario, scenario.settings(), &Pool::new(0).unwrap(), &options).and_then(|mut run| {
            while run.step()? {}
            run.finish()
        });
    match report {
        Ok(report) => assert_eq!(report.foul, None),
        Err(error) => assert!(matches!(error, RunError::Input(_)), "{error}"),
    }
}

/// The project's own files with this extension.
pub fn own_files(extension: &str) -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folders =
        ["scenarios", "tests/scenario/fixtures"].map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    files.filter(move |path| path.extension().is_some_and(|own| own == extension))
}

/// The text of those files.
pub fn own_texts(extension: &str) -> impl Iterator<Item = String> {
    own_files(extension).map(|path| fs::read_to_string(path).unwrap())
}

/// Adds inputs to a target's corpus.
pub fn seed(target: &str, inputs: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for input in inputs.into_iter().filter(|input| input.as_ref().len() <= LONGEST_SEED) {
        fs::write(folder.join(format!("seed-{:08x}", crc32fast::hash(input.as_ref()))), input).unwrap();
    }
}
