//! Problems and scenarios in files: reading them, playing them headlessly, and checking the result.

mod formats;
pub mod generate;
mod input;
mod problem;
mod score;
mod validator;

pub use formats::{PathsWriter, Query, Scen, read_map};
pub use input::{InputError, Source, printable};
pub use problem::{Orders, Problem, Tasks};
pub use score::Score;
pub use validator::{Checked, Foul, Rule, check_paths};
