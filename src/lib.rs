#![doc = include_str!("../README.md")]

pub mod limits;
mod map;
mod planning;
pub mod scenario;
pub mod search;
mod simulation;

pub use map::{
    Cell, CompiledMap, Corners, Direction, Edge, Edit, Grid, Kind, Kinds, MapData, MapError, Move, Moves,
    NodeId, Point, Profile,
};
pub use map::{EdgeId, EdgeSet, Graph, GraphBuilder, NodeSet, StateDiagram};
pub use planning::{PLANNER_VERSION, RoundStats};
pub use simulation::{
    Agent, AgentId, Error, Event, Goal, Mode, Motion, Pool, Recording, Reservations, Settings, Simulation,
    Snapshot, Status,
};
