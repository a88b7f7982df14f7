//! The scenario layer, through the public interface.

mod movingai;
mod problems;
mod support;
mod text;
