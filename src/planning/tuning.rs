//! The planner's constants. Changing one changes moves, and so needs a new [`PLANNER_VERSION`](crate::PLANNER_VERSION).

pub fn knob(name: &str, default: f64) -> f64 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}
macro_rules! k {
    ($n:ident) => {{
        static V: std::sync::LazyLock<f64> =
            std::sync::LazyLock::new(|| crate::planning::tuning::knob(stringify!($n), $n as f64));
        crate::planning::tuning::Cast::cast($n, *V)
    }};
}
pub(crate) use k;
pub trait Cast {
    fn cast(self, v: f64) -> Self;
}
macro_rules! casts { ($($t:ty)*) => { $(impl Cast for $t { #[inline] fn cast(self, v: f64) -> Self { v as $t } })* } }
casts!(u8 u32 u64 usize i32 f32);

/// The regret of losing one step. A regret is a byte, so this leaves room for nearly 16 steps.
pub const WAIT: u32 = 16;

pub const CONTRAFLOW_TOLL: f32 = 12.0;
pub const ALONG: f32 = 32.0;
pub const CROWDING_TOLL: f32 = 3.0;
pub const PARKED_TOLL: i32 = 256;
pub const PINNED_TOLL: i32 = 64_000;
pub const FIELD_AHEAD: usize = 112;
pub const RENEW_MARGIN: usize = 12;
pub const LANDMARK_SHARE: u64 = 20;
pub const URGENT_WORK_FLOOR: u64 = 100_000;
pub const URGENT_WORK_PER_AGENT: u64 = 60;
pub const REROUTE_WORK_PER_AGENT: u64 = 10;
pub const REROUTE_AGE: u64 = 16;
pub const REVIEW_PERIOD: u64 = 4;
pub const LONGEST_REST: u8 = 48;
pub const HINDRANCE: u32 = 32;
pub const NO_DELAY: u32 = 8;
pub const EXPANSIONS_PER_TICK: u32 = 20;
pub const ZONE_LEADERS: usize = 96;
pub const ZONE_SIDE: u32 = 2;
pub const STALLED_AFTER: u32 = 8;
pub const ESCAPE_AFTER: u32 = 24;
pub const SWAP: u32 = 3;
pub const SETUP_PASSES: u32 = 2;
pub const SHORTEST_FIELD: usize = 8;
pub const SHORT_CUT_GAIN: f32 = 1.1;
pub const URGENT_LEADERS: usize = 256;
pub const LEAN: u32 = 2;
pub const MAXW: u32 = 32;
pub const ONWARD: u32 = 1;
pub const DODGE_AGE: u32 = 16;
pub const SWAPLOCK: u32 = 2;
pub const BIAS: f32 = 0.6;
pub const BIASF: f32 = 0.3;
pub const SENIORITY: u32 = 128;
pub const GOAL_WEIGHT: u32 = 8;
pub const CLASS_WEIGHT: u32 = 64;
pub const LEAST_WEIGHT: u32 = 960;
pub const MOST_HASTE: u32 = 448;
pub const SEARCH_WORK_PER_STEP: u32 = 4;
pub const STAY_LOAD: u32 = 1;
pub const CORRIDOR_TOLL: u32 = 1200;
pub const NOTICE: u32 = 30;
pub const NARROWEST_BAND: u32 = 2;
pub const WIDEST_BAND: u32 = 4;
pub const STEPS_PER_MARGIN: u32 = 32;
