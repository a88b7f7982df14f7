//! Paths files: a line a tick, as in `0:(0,1),(4,1),`.

use std::io::{self, Write};
use std::path::Path;

use crate::scenario::InputError;
use crate::scenario::input::{LineStream, quoted};
use crate::{Grid, NodeId};

/// Half of a pair, such as `(12,` or `7),`, padded so that it is copied in one instruction.
#[derive(Clone, Debug)]
struct Half([u8; 8], usize);

impl Half {
    fn new(text: String) -> Self {
        let mut bytes = [0; 8];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self(bytes, text.len())
    }
}

/// Writes a paths file a tick at a time, in the form that Kei18's mapf-visualizer reads.
///
/// ```
/// use throng::{Grid, NodeId, scenario::PathsWriter};
///
/// let (mut writer, mut file) = (PathsWriter::new(&Grid::new(12, 2)?), Vec::new());
/// writer.write_tick(&mut file, [NodeId(0), NodeId(23)])?;
/// assert_eq!(file, b"0:(0,0),(11,1),\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PathsWriter {
    columns: Vec<Half>,
    rows: Vec<Half>,
    line: Vec<u8>,
    tick: u64,
}

impl PathsWriter {
    /// A writer for cells of `grid`, starting at tick 0.
    pub fn new(grid: &Grid) -> Self {
        Self {
            columns: (0..grid.width()).map(|x| Half::new(format!("({x},"))).collect(),
            rows: (0..grid.height()).map(|y| Half::new(format!("{y}),"))).collect(),
            line: Vec::new(),
            tick: 0,
        }
    }

    /// Writes the next tick's line. A node that is off the grid is an error.
    pub fn write_tick(
        &mut self,
        file: &mut (impl Write + ?Sized),
        positions: impl IntoIterator<Item = NodeId>,
    ) -> io::Result<()> {
        self.line.clear();
        write!(self.line, "{}:", self.tick)?;
        let width = self.columns.len() as u32;
        for node in positions {
            let row = self.rows.get((node.0 / width) as usize).ok_or(io::ErrorKind::InvalidInput)?;
            for Half(bytes, length) in [&self.columns[(node.0 % width) as usize], row] {
                let end = self.line.len() + length;
                self.line.extend_from_slice(bytes);
                self.line.truncate(end);
            }
        }
        self.line.push(b'\n');
        self.tick += 1;
        file.write_all(&self.line)
    }
}

/// Reads a paths file a tick at a time.
pub(crate) struct PathsReader {
    lines: LineStream,
    cells: Vec<[i64; 2]>,
    tick: i64,
}

impl PathsReader {
    pub fn open(path: &Path) -> Result<Self, InputError> {
        Ok(Self { lines: LineStream::open(path)?, cells: Vec::new(), tick: 0 })
    }

    /// Each agent's x and y at the next tick. A file without any tick is an error.
    pub fn next_tick(&mut self) -> Result<Option<&[[i64; 2]]>, InputError> {
        while self.lines.advance()? {
            let line = self.lines.line();
            if is_aside(line.trim_ascii_start()) {
                continue;
            }
            let mut cursor = Cursor { line, at: 0 };
            if let Err(expected) = cursor.tick(self.tick, &mut self.cells) {
                let found = match &line[cursor.at..] {
                    [] => "the end of the line".to_owned(),
                    rest => quoted(&String::from_utf8_lossy(&rest[..rest.len().min(20)])),
                };
                let cause = format!("expected {expected}, as in `{}:(x,y),(x,y),`; found {found}", self.tick);
                return Err(self.lines.error(cause).at_column(cursor.at + 1));
            }
            self.tick += 1;
            return Ok(Some(&self.cells));
        }
        if self.tick == 0 {
            Err(self.lines.error("the file has no line like `0:(x,y),(x,y),`"))
        } else {
            Ok(None)
        }
    }
}

/// A blank line, a comment, or another solver's `key=value`.
fn is_aside(line: &[u8]) -> bool {
    line.first().is_none_or(|&first| first == b'#' || (!first.is_ascii_digit() && line.contains(&b'=')))
}

/// A place in a line. Its methods' errors say what was expected there.
struct Cursor<'a> {
    line: &'a [u8],
    at: usize,
}

impl Cursor<'_> {
    fn tick(&mut self, tick: i64, cells: &mut Vec<[i64; 2]>) -> Result<(), &'static str> {
        if self.number() != Ok(tick) {
            self.at = 0;
            return Err("the next tick");
        }
        self.take(b':').then_some(()).ok_or("a colon")?;
        cells.clear();
        while self.take(b'(') {
            let x = self.number()?;
            self.take(b',').then_some(()).ok_or("a comma")?;
            cells.push([x, self.number()?]);
            self.take(b')').then_some(()).ok_or("a closing bracket")?;
            self.take(b',');
        }
        (self.at == self.line.len()).then_some(()).ok_or("an opening bracket")
    }

    /// Passes over any spaces, and over `byte` if that comes next.
    #[inline]
    fn take(&mut self, byte: u8) -> bool {
        while let Some(&next) = self.line.get(self.at) {
            if next != byte && next != b' ' && next != b'\t' {
                break;
            }
            self.at += 1;
            if next == byte {
                return true;
            }
        }
        false
    }

    #[inline]
    fn number(&mut self) -> Result<i64, &'static str> {
        let sign = if self.take(b'-') { -1 } else { 1 };
        let (first, mut value) = (self.at, 0_i64);
        while let Some(digit) = self.line.get(self.at).filter(|byte| byte.is_ascii_digit()) {
            value = value.saturating_mul(10).saturating_add(i64::from(digit - b'0'));
            self.at += 1;
        }
        if self.at > first { Ok(sign * value) } else { Err("a whole number") }
    }
}
