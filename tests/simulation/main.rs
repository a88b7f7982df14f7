//! The simulation as a game uses it. Every tick that these tests play goes through the validator.

mod geometry;
mod goals;
mod maps;
mod pools;
mod queries;
mod random;
mod small_puzzles;
mod support;
