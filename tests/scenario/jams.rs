//! Jams from games and puzzles, each with the time in which it has to clear, played under the validator.

use crate::support::{assert_holds, fixture};

macro_rules! jams {
    ($($name:ident,)*) => {$(
        #[test]
        fn $name() {
            assert_holds(&fixture(&format!("jams/{}", stringify!($name).replace('_', "-"))));
        }
    )*};
}

jams! {
    breakdown_side_road,
    bridge_6v6_slow,
    bridge_tanks_1v1,
    commander_turns_back,
    corridor_after_a_slow_agent,
    crossroads_slow,
    crowded_tree,
    dock_dead_end_large,
    dock_dead_end_slow,
    dock_deep_classic,
    dock_deep_large,
    dock_deep_slow,
    dock_deep_with_speeds,
    doors_alternate,
    exit_only_lane,
    far_bay_15,
    far_bay_40,
    gather_settles_large,
    giants_among_giants,
    huge_cost_is_avoided,
    idle_on_one_way,
    long_costly_way,
    merge_fair,
    one_wide_among_four,
    one_wide_among_four_long,
    pet_dead_end_long,
    rally_in_pass,
    slow_ahead_side_road,
    slow_beside_at_mouth,
    straight_two_columns_8way,
    tank_crosses_stream,
    turns_when_the_door_shuts,
}
