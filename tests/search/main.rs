//! Graphs, single-agent searches, mazes, generators and races.

mod graphs;
