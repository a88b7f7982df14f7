//! The scenario layer, through the public interface.

mod movingai;
mod support;
mod text;
