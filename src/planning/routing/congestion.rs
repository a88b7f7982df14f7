//! What traffic adds to the cost of an edge. Meeting others costs and following them doesn't, so streams form.
//!
//! All of it is exactly rounded arithmetic, which is the same on every platform.

use std::hint::select_unpredictable;

use crate::planning::tuning::{
    BUSY_RATE, CONTRAFLOW_COST, CONTRAFLOW_FLOOR, CROSSING_COST, CROWDING, LANE_BIAS, LANES_FADE, LONE_RATE,
    OVERLOAD_COST, SIDES_RATE, TURNING_CONGESTION, UNOPPOSED_PERCENT, WRONG_SIDE_COST, WRONG_WAY_COST,
};

/// Whether a vertex is entered by just two opposite links, given a bit for each link by which it can be. Elsewhere
/// there is room to pass, so oncoming agents only count as crossing.
#[inline(always)]
pub fn is_corridor(ways: u32) -> bool {
    // Opposite links are side by side.
    let first = ways & ways.wrapping_neg();
    (ways == first.wrapping_mul(3)) & (first & 0x5555_5555 != 0)
}

/// The part that is the same for all the edges into one vertex.
pub struct Congestion {
    rate: f32,
    crowding: f32,
    overload: f32,
    contraflow: f32,
    wrong_way: f32,
}

impl Congestion {
    /// `ways` has a bit for each of the vertex's links by which it can be entered. Movers that don't keep to lanes
    /// on open ground still do in corridors.
    #[inline(always)]
    pub fn new(rate: f32, ways: u32, keeps_lanes: bool) -> Self {
        Self {
            rate,
            crowding: 1.0 + CROWDING * rate,
            overload: OVERLOAD_COST * (rate - BUSY_RATE).max(0.0),
            contraflow: select_unpredictable(is_corridor(ways), CONTRAFLOW_COST, 0.0),
            wrong_way: select_unpredictable(keeps_lanes, WRONG_WAY_COST, 0.0)
                * rate
                * (1.0 - rate / LANES_FADE).max(0.0),
        }
    }

    /// The same for agents that turn.
    #[inline(always)]
    pub fn for_turning(self) -> Self {
        Self { crowding: TURNING_CONGESTION * self.crowding, ..self }
    }

    /// What it costs to keep to the left, for a move with these fits to a passage's sides along x and along y.
    #[inline]
    pub fn of_wrong_side(&self, sides: [i32; 2], two_way: [bool; 2]) -> u32 {
        let percent = |axis: usize| match sides[axis] {
            ..0 if two_way[axis] => 100,
            -1 => UNOPPOSED_PERCENT,
            _ => 0,
        };
        let full = WRONG_SIDE_COST * ((self.rate - LONE_RATE) / SIDES_RATE).clamp(0.0, 1.0);
        full as u32 * percent(0).max(percent(1)) / 100
    }

    /// The congestion cost of an edge with these rates along it and against it, and this fit to its lane.
    #[inline(always)]
    pub fn of_edge(&self, along: f32, against: f32, fit: i32) -> u32 {
        let crossing = CROSSING_COST * (self.rate - along);
        let oncoming = ((along + CONTRAFLOW_FLOOR) * against).sqrt() * (1.0 - LANE_BIAS * fit as f32);
        // On open ground, a stream that meets nobody may fill all lanes.
        let keeps_lane = (self.contraflow > 0.0) | (against > 0.0) | (along < self.rate);
        let wrong_way = select_unpredictable(keeps_lane, self.wrong_way * (1 - fit) as f32 / 2.0, 0.0);
        (self.crowding * (crossing + self.contraflow * oncoming + wrong_way) + self.overload)
            .min(u16::MAX.into()) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::Congestion;

    const CORRIDOR: u32 = 0b0011;
    const OPEN: u32 = 0b1111;

    #[test]
    fn following_a_stream_is_free_until_the_vertex_is_overloaded() {
        assert_eq!(Congestion::new(0.5, OPEN, true).of_edge(0.5, 0.0, 1), 0);
        assert!(Congestion::new(0.5, OPEN, true).of_edge(0.0, 0.0, 1) > 0);
        assert!(Congestion::new(1.0, OPEN, true).of_edge(1.0, 0.0, 1) > 0);
    }

    #[test]
    fn going_against_a_stream_costs_most_in_a_corridor_and_against_its_lane() {
        let cost = |ways, fit| Congestion::new(0.3, ways, true).of_edge(0.0, 0.3, fit);
        assert!(cost(OPEN, 1) < cost(CORRIDOR, 1) && cost(CORRIDOR, 1) < cost(CORRIDOR, -1));
    }
}
