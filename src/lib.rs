#![doc = include_str!("../README.md")]

pub mod limits;
mod map;

pub use map::{
    Cell, CompiledMap, Corners, Direction, Edge, Edit, Grid, Kind, Kinds, MapData, MapError, Move, Moves,
    NodeId, Point, Profile,
};
