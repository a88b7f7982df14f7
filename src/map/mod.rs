//! Worlds and what moves in them: the [`MapData`] trait and its built-in implementations.

mod compiled;
mod data;
mod edit;
mod error;
mod graph;
mod grid;
mod kind;
mod network;
mod profile;
mod range;

pub use compiled::CompiledMap;
pub use data::{MapData, NodeId, Point};
pub use edit::{Edge, Edit};
pub use error::MapError;
pub(crate) use error::check_cost;
pub use graph::{EdgeId, EdgeSet, Graph, GraphBuilder, NodeSet, StateDiagram};
pub(crate) use grid::Stride;
pub(crate) use grid::Survey;
pub use grid::{Cell, Corners, Direction, Grid, Move, Moves};
pub use kind::{Kind, Kinds};
pub use profile::Profile;
pub(crate) use range::within;
