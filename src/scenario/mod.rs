//! Problems and scenarios in files: reading them, playing them headlessly, and checking the result.

mod formats;
pub mod generate;
mod input;

pub use formats::{Query, Scen, read_map};
pub use input::{InputError, Source, printable};
