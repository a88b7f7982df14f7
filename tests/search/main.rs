//! Graphs, single-agent searches, mazes, generators and races.

mod generators;
mod graphs;
mod mazes;
mod properties;
mod races;
mod searches;
