//! How every file becomes text, and how a fault in one is reported.

mod decode;
mod error;
mod source;

pub use error::{InputError, printable};
pub(crate) use error::{counted, quoted};
pub use source::Source;
