#![doc = include_str!("../README.md")]

pub mod limits;
mod map;
pub mod scenario;
pub mod search;

pub use map::{
    Cell, CompiledMap, Corners, Direction, Edge, Edit, Grid, Kind, Kinds, MapData, MapError, Move, Moves,
    NodeId, Point, Profile,
};
pub use map::{EdgeId, EdgeSet, Graph, GraphBuilder, NodeSet, StateDiagram};
