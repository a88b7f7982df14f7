//! What guides an agent beyond its window: a route through the traffic, and a field of reduced costs along it.
//!
//! `job.rs` finds a route, `scheduler.rs` decides whose turn it is, and `routes.rs` keeps them.

mod admission;
mod band;
mod band_search;
mod beeline;
mod budget;
mod congestion;
mod course;
mod dijkstra;
mod exact;
mod field;
mod flows;
mod job;
mod landmark_upkeep;
mod landmarks;
mod openings;
mod parking;
mod paths;
mod poses;
mod routes;
mod scheduler;
mod streams;
mod survey;
mod traffic;
mod walls;

pub use admission::Admission;
pub use field::{Field, Row};
pub use job::{RouteQuery, RouteRequest, Routed, RoutingScratch, route};
pub use landmark_upkeep::LandmarkUpkeep;
pub use landmarks::{LandmarkRefresh, Landmarks};
pub use openings::Openings;
pub use parking::{Parked, Parking};
pub use routes::{Route, Routes};
pub use scheduler::{Need, Scheduler};
pub use traffic::Traffic;
pub use walls::Walls;
