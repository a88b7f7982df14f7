//! What guides an agent beyond its window: a route through the traffic, and a field of distances along it.

mod field;
mod flood;
mod landmarks;
mod routing;
mod tolls;
mod traffic;

pub use field::{Field, Row};
pub use landmarks::{Landmarks, Survey};
pub use routing::{Leg, Request, Routed, RoutingScratch, route};
pub use traffic::Traffic;
