//! Files for a test to read.

use std::path::PathBuf;

use throng::scenario::Source;

/// A folder that goes away with the test.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn source(&self, name: &str, content: impl AsRef<[u8]>) -> Source {
        Source::read(self.write(name, content)).unwrap()
    }
}

/// A MovingAI map of rows that are split by `/`.
pub fn map_text(rows: &str) -> String {
    let rows: Vec<&str> = rows.split('/').collect();
    format!("type octile\nheight {}\nwidth {}\nmap\n{}\n", rows.len(), rows[0].len(), rows.join("\n"))
}

/// Asserts that a message holds each of the pieces.
#[track_caller]
pub fn assert_says(message: impl ToString, pieces: &[&str]) {
    let message = message.to_string();
    for piece in pieces {
        assert!(message.contains(piece), "{message:?} lacks {piece:?}");
    }
}
