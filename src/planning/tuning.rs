//! The planner's constants. Changing one changes moves, and so needs a new [`PLANNER_VERSION`](crate::PLANNER_VERSION).
//!
//! Those with no other reason given did best in random trials over warehouses, rooms, mazes and game maps.

use super::motion::Tick;

// Traffic. A plain step costs 64.

/// What the route of an errand counts for in the traffic. Errands are renewed, so their flow lasts.
pub const ERRAND_LOAD: i32 = 24;
/// What a route counts for that ends its journey. Such a crowd thins out, so detours round it seldom pay.
pub const FINAL_LOAD: i32 = 1;
/// An edge costs this much for each errand, of the geometric mean of those along it and those against it.
pub const CONTRAFLOW_TOLL: f32 = 22.0;
/// Added to the errands along an edge, so that the first to go against a stream pays too.
pub const CONTRAFLOW_FLOOR: f32 = 4.0;
/// An edge costs this much for each errand that enters its cell. It spreads streams over parallel ways.
pub const CROWDING_TOLL: f32 = 3.0;
/// The shares by which those two tolls are lower in a lane's direction, and higher against it.
pub const LANE_BIAS: (f32, f32) = (0.6, 0.3);
/// Passing a parked agent is worth a detour of four steps.
pub const PARKED_TOLL: i32 = 256;
/// In a corridor it would have to back all the way out, and come in again.
pub const CORRIDOR_TOLL: i32 = 1200;
/// The steps before its arrival from which an agent's place in a corridor is tolled.
pub const PARKING_NOTICE: usize = 16;
/// As much as an edge can cost: a route goes through a pinned agent only if it has no other way.
pub const PINNED_TOLL: i32 = 64_000;

// Routes and fields. Work is counted in expansions.

/// A search's estimates are multiplied by at least this, in 1024ths. Stale landmarks overestimate, so it is below 1.
pub const LEAST_WEIGHT: u32 = 960;
/// The most that is added to that while searches take too long. More saves little, and makes routes herd.
pub const MOST_HASTE: u32 = 448;
/// The work that a search may take for each step of its route, and for [`SEARCH_GRACE`] more.
pub const SEARCH_WORK_PER_STEP: u64 = 4;
/// Short routes get more for each step: they are cheap, and a poor one loses a larger share.
pub const SEARCH_GRACE: u64 = 100;
/// The percentage of the searches' work that goes on refreshing landmarks.
pub const LANDMARK_SHARE: u64 = 20;
/// What a round may spend on agents that wait for a route, whatever their number: a few milliseconds.
pub const URGENT_WORK_FLOOR: u64 = 100_000;
/// And for each agent: about three times what a busy crowd needs, so that a burst is soon worked off.
pub const URGENT_WORK_PER_AGENT: u64 = 60;
/// What a round earns for each agent that is awake, to route agents again as the traffic changes.
pub const REROUTE_WORK_PER_AGENT: u64 = 10;
/// A younger route is kept unless it is broken, so that agents don't dither between two.
pub const REROUTE_AGE: Tick = 16;
/// An opening is worth a search if a straight line through it is shorter than the route by this factor.
pub const SHORT_CUT_GAIN: f64 = 1.1;
/// The steps of a route that a new field covers beyond the window. It bounds a field's size on any map.
pub const FIELD_AHEAD: usize = 112;
/// What that may shrink to under a memory cap.
pub const SHORTEST_FIELD: usize = 8;
/// A field is renewed this many steps before the window would leave it, which allows for a review and a queue.
pub const RENEW_MARGIN: usize = 12;
/// A field reaches a cell to each side of its route for every so many steps of the route.
pub const STEPS_PER_MARGIN: usize = 32;
/// The bounds on that margin.
pub const FIELD_MARGIN: (usize, usize) = (2, 4);

// The filler and the groups. Costs are regrets.

/// The regret of losing one step. A regret is a byte, so this leaves room for nearly 16 steps.
pub const WAIT: u32 = 16;
/// What a pushed agent adds to a move that stays in its pusher's way.
pub const HINDRANCE: u32 = 2 * WAIT;
/// A plan that loses less than this isn't worth a search.
pub const NO_DELAY: u32 = WAIT / 2;
/// The most ticks of rest on its goal that an agent counts as lost by leaving it.
pub const LONGEST_REST: u8 = 48;
/// A windowed search gives up after this many expansions for each tick of the window.
pub const EXPANSIONS_PER_TICK: u32 = 20;
/// What the windowed search expects each tick that is left to cost. Above 0, deeper states go first among equals.
pub const LEAN: u32 = 2;
/// An agent with a goal outweighs an idle one, which loses little by stepping aside.
pub const GOAL_WEIGHT: u32 = 8;
/// A priority class outweighs the one below it by more than a window's delay.
pub const CLASS_WEIGHT: u32 = 64;
/// In a group, an agent's time counts an eighth more for each such span that it has waited longer than another.
/// It costs some throughput, and keeps an agent from being passed over for ever.
pub const SENIORITY: Tick = 128;
/// The most eighths that come of that.
pub const MOST_SENIORITY: Tick = 32;
/// The agents with new or mended plans that a round improves, besides a sixteenth of all agents.
pub const URGENT_LEADERS: usize = 256;
/// The passes over all agents before the first tick.
pub const SETUP_PASSES: u32 = 2;
/// A zone with fewer leaders isn't split: its job would take about as long as waking a worker.
pub const ZONE_LEADERS: usize = 64;
/// Nor is one whose halves would be narrower than this many windows, since most plans would cross the cut.
pub const ZONE_SIDE: u32 = 2;

// Stalls. Times are in steps without headway.

/// Each agent is reviewed once in this many rounds.
pub const REVIEW_PERIOD: Tick = 4;
/// From here on, groups can't undo what the filler does to get an agent out of a corridor.
pub const STALLED_AFTER: u32 = 8;
/// This long after the window, a joint search is tried. Most jams clear by themselves before then.
pub const ESCAPE_AFTER: u32 = 24;
