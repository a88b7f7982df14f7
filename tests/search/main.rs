//! Graphs, single-agent searches, mazes, generators and races.

mod generators;
mod graphs;
mod properties;
mod searches;
