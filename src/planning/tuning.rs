//! Every number that decides a move. Changing one needs a new [`PLANNER_VERSION`](crate::PLANNER_VERSION).
//!
//! Those with no other reason given did best in random trials over warehouses, rooms, mazes and game maps.

use super::motion::Tick;

// Congestion. Costs are in parts of `STEP_COST`. A rate is the agents a step that the routes over an edge or a
// vertex come to.

/// What a plain step costs in the planner's integers. Fine enough for √2 and for light traffic.
pub const STEP_COST: u32 = 64;
/// The load that comes to a rate of 1. Fine enough for a route across the largest grid to count.
pub const FULL_LOAD: usize = 1 << 15;
/// Prices follow the load of an edge in steps of this, a power of two. Each moves a toll by about one unit.
pub const LOAD_GRAIN: u32 = 256;
/// Up to this size of map they follow it exactly. A short route weighs more than a grain, so rounding would save nothing.
pub const EXACT_LOAD_VERTICES: usize = 1 << 15;
/// Steps added to an errand when its share of a rate is worked out, so that a short errand doesn't swamp the rest.
pub const ERRAND_SLACK: usize = 12;
/// Steps added likewise to a route that ends a journey. Such a crowd thins out, so detours round it seldom pay.
pub const FINAL_SLACK: usize = 150;
/// Cost for each unit of the rate that enters an edge's vertex by other edges. Following is free, so streams form.
pub const CROSSING_COST: f32 = 50.0;
/// Cost in a corridor for each unit of the geometric mean of the rates along an edge and against it.
pub const CONTRAFLOW_COST: f32 = 130.0;
/// Rate added to that along an edge in this mean, so that the first agent to go against a stream pays too.
pub const CONTRAFLOW_FLOOR: f32 = 0.15;
/// The share by which contraflow costs less in a lane's direction, and more against it.
pub const LANE_BIAS: f32 = 0.85;
/// Cost for each unit of the rate of a vertex that is entered against its lane.
pub const WRONG_WAY_COST: f32 = 30.0;
/// The rate at which the wrong-way cost has faded to nothing. In a neck, a fixed lane may force streams to cross.
pub const LANES_FADE: f32 = 0.5;
/// How many rows or columns to each side a line is compared with, to see whether it is an aisle.
pub const AISLE_NEIGHBOURS: usize = 2;
/// An aisle has at least this many thirds of the moves of each of those lines. A row of shelves has far fewer.
pub const AISLE_THIRDS: u32 = 2;
/// The most cells across a passage in which agents keep to the right. A wider one is open ground.
pub const WIDEST_PASSAGE: i32 = 8;
/// The cells before and after a passage on which agents keep to the right too, so that queues leave its exit free.
pub const PASSAGE_APPROACH: i32 = 3;
/// Cost of a step on the left of a busy passage. Above a step's, so that waiting on the right is better.
pub const WRONG_SIDE_COST: f32 = 100.0;
/// The percentage of that cost on the approach to a passage through which nobody comes the other way. The stream then
/// fills the passage, but still lies to the right of an oncoming one that is routed later.
pub const UNOPPOSED_PERCENT: u32 = 20;
/// A block is two-way along an axis once the hops in each direction have this load in all.
pub const LEAST_ONCOMING_LOAD: u32 = 8192;
/// The lesser direction must also have one in this many parts of the other's load.
pub const ONCOMING_DIVISOR: u32 = 16;
/// Below this rate a vertex outside a corridor has no toll, so an agent on its own takes the shortest way.
pub const LONE_RATE: f32 = 0.02;
/// The same for open ground on the largest maps. On small ones it would lose a part in 100 of the flow.
pub const QUIET_RATE: f32 = 0.1;
/// The further rate over which the cost of the wrong side grows to its full size.
pub const SIDES_RATE: f32 = 0.04;
/// How many times as much a slow agent's route counts: it holds two cells, and is slow to get out of the way.
pub const SLOW_LOAD: usize = 5;
/// The most that one route counts for. More, and an agent would swerve to avoid its own last route.
pub const MAX_LOAD: usize = FULL_LOAD / 5;
/// Crossing, contraflow and wrong-way costs grow by this factor of a vertex's rate, as room to dodge runs out.
pub const CROWDING: f32 = 11.0;
/// How many times as much meeting others costs agents that turn, since each step aside takes them two turns or more.
pub const TURNING_CONGESTION: f32 = 2.0;
/// The rate from which a queue is likely to form before a vertex, which passes one agent a step at best.
pub const BUSY_RATE: f32 = 0.7;
/// Cost for each unit of rate above the busy rate. It is steep, to make a long way round a jam worth taking.
pub const OVERLOAD_COST: f32 = 300.0;
/// Cost of passing a parked agent: a detour of ten steps.
pub const PARKED_COST: i32 = 640;
/// Cost of passing an agent that is parked in a corridor, which would have to back all the way out.
pub const PARKED_IN_CORRIDOR_COST: i32 = 1200;
/// Steps before an agent's arrival from which its goal in a corridor counts as parked on.
pub const PARKING_NOTICE: usize = 4;
/// Cost of passing a pinned agent. It is about the most that an edge can cost, so any other way is preferred.
pub const PINNED_COST: i32 = 64_000;
/// The fewest steps for which a held or slow agent has to hold others up, to count as an obstruction.
pub const LEAST_OBSTRUCTION: Tick = 8;

// Admission control.

/// An errand is deferred while a vertex on its way has this rate. Above 1, so that a short queue keeps a door busy.
/// At 1.5 the queue before a neck grows until it packs solid.
pub const ADMITTED_RATE: f32 = 1.1;
/// The share added to the admitted rate for an agent on a full page: a room has to empty before others can come in.
pub const CROWDED_FAVOUR: f32 = 1.3;
/// The share added to the admitted rate for each step that an agent has waited, so that none waits for ever.
pub const WAITING_FAVOUR: f32 = 0.0002;

// The route search. Work is counted in expansions.

/// The heuristic weight that leaves an estimate as it is.
pub const WEIGHT_ONE: u32 = 1024;
/// The least heuristic weight. Stale landmarks overestimate, so it is below [`WEIGHT_ONE`].
pub const LEAST_HEURISTIC_WEIGHT: u32 = 960;
/// The most that is added to the heuristic weight while searches take too long. Only the largest crowds come near.
pub const MAX_EXTRA_WEIGHT: u32 = 1024;
/// The most that one quick search lowers the heuristic weight by.
pub const MAX_WEIGHT_FALL: u64 = 4;
/// The most that one slow search raises the heuristic weight by. Overspending is the worse fault.
pub const MAX_WEIGHT_RISE: u64 = 8;
/// A batch moves the heuristic weight no further than this many searches would.
pub const WEIGHT_VOTES: i64 = 4;
/// The expansions that a search may take for each step of its route, and for [`SEARCH_GRACE`] steps more.
pub const SEARCH_WORK_PER_STEP: u64 = 3;
/// Steps added to every route's allowance: short routes are cheap, and a poor one loses a larger share.
pub const SEARCH_GRACE: u64 = 100;
/// The expansions that a lone agent's search may take, however short its route. Several agents share them.
pub const LONE_SEARCH_WORK: u64 = 32_000;
/// Keys this many cost units apart count as equal in a search, which favours the newest and so the deepest state.
pub const KEY_GRAIN: u32 = STEP_COST / 8;
/// A shared search turns to Dijkstra's algorithm once A* looks set to expand more than one in this many vertices.
pub const DIJKSTRA_DIVISOR: u64 = 2;
/// The standing rivals that a job marks in the time of one expansion.
pub const WALLS_PER_EXPANSION: u64 = 4;
/// Landmarks for each layer. With a distance from and to each, a vertex takes half a cache line.
pub const LANDMARKS: usize = 8;
/// The cost units in which landmarks keep distances, so that 16,000 steps fit 16 bits.
pub const LANDMARK_UNIT: u32 = STEP_COST / 4;
/// The percentage of the searches' work that goes on refreshing landmarks.
pub const LANDMARK_SHARE: u64 = 30;
/// A search counts as long if it earns more than one in this many parts of the landmarks' credit.
pub const LONG_SEARCH_DIVISOR: u64 = 8;

// Long routes on vast maps, which follow a course over the regions in place of landmarks.

/// A layer with more open vertices is vast. One refresh of its landmarks would take more than a round's work.
pub const VAST_OPEN_VERTICES: usize = 1 << 17;
/// So is any layer of a map with more vertices, since its landmarks would take over 64 MB.
pub const VAST_VERTICES: usize = 1 << 21;
/// The heuristic weight of the search for a course.
pub const COURSE_WEIGHT: f32 = 1.05;
/// The expansions that one region of that search counts for.
pub const WORK_PER_REGION: u64 = 2;
/// The regions of a leg: in a crowd, and for a lone agent, which can afford a way that is nearer to the shortest.
pub const SHORTEST_LEG: usize = 8;
pub const LONGEST_LEG: usize = 64;
/// The next leg goes again over the last of this many parts of a leg.
pub const LEG_OVERLAP: usize = 4;
/// The share of its cost by the regions that a shortest leg is expected to cost. A way by their centres is longer than need be.
pub const LEG_TRUST: f32 = 0.9;
/// A leg that costs this many times as much as expected shows that the course is blocked.
pub const LEG_DETOUR: u32 = 4;

// Scheduling routes.

/// The expansions that a round may spend on agents that wait for a route, however few: some milliseconds.
pub const URGENT_WORK_FLOOR: u64 = 36_000;
/// Expansions added to that for each agent: twice what a busy crowd needs. More would make longer ticks in a burst.
pub const URGENT_WORK_PER_AGENT: u64 = 36;
/// The routes in a batch before the first tick. Each batch sees the traffic of those before it, so they are small.
pub const SETUP_BATCH: u64 = 16;
/// Such a batch has one more route for every so many agents that have theirs, since it then changes the traffic little.
pub const SETUP_BATCH_DIVISOR: u64 = 32;
/// A search is first expected to expand one in this many of the map's vertices.
pub const FIRST_SEARCH_DIVISOR: u64 = 4;
/// A field is first expected to take as many expansions, up to so many.
pub const FIRST_FIELD_PRICE: u64 = 2000;
/// The most jobs that earlier batches count for in the running means of those prices.
pub const COST_MEMORY: u64 = 16;
/// An agent that shares the last one's search is charged one in this many parts of the price.
pub const SHARED_SEARCH_DISCOUNT: u64 = 16;
/// The expansions charged for finding from connectivity that an agent has no way to its goal.
pub const CUT_OFF_PRICE: u64 = 16;
/// The steps of dropped routes that a round counts out of the traffic, however few agents there are.
pub const RETIRED_STEPS_FLOOR: usize = 50_000;
/// Steps added to that for each agent. It is quicker than new routes come in, so old ones don't get those deferred.
pub const RETIRED_STEPS_PER_AGENT: usize = 6;
/// The expansions that each awake agent earns in a step, for routing agents again as the traffic changes.
pub const REROUTE_WORK_PER_AGENT: u64 = 4;
/// They earn less while the mean toll of a step is below this.
pub const REROUTE_TOLL: u32 = 8;
/// How many times as much an agent that turns earns, since its searches are over poses.
pub const TURNING_REROUTE_FACTOR: usize = 3;
/// How many steps' earnings, or routes' prices, can be saved up. More would let a quiet spell end in a long tick.
pub const REROUTE_SAVINGS: u64 = 2;
/// A route younger than this many steps is kept unless it is broken, so that agents don't dither between two.
pub const REROUTE_AGE: Tick = 16;
/// An opening is worth a search if a straight line through it is shorter than the route by this factor.
pub const SHORT_CUT_GAIN: f64 = 1.1;
/// An agent waits at a door that comes and goes for this many times as long as the last such door stayed shut.
pub const DOOR_PATIENCE: Tick = 2;
/// The most steps of such a wait.
pub const LONGEST_DOOR_WAIT: Tick = 128;
/// The steps of routes that are checked in the round of an edit or an obstruction. Reviews get to the rest.
pub const PROMPT_CHECK_STEPS: usize = 8192;
/// The openings that are remembered. A route that is older than all of them is found again regardless.
pub const REMEMBERED_OPENINGS: usize = 64;
/// A goal may move by one in this many parts of the way still to go before the route has to follow it.
pub const DRIFT_DIVISOR: f64 = 4.0;
/// Only a route longer than this many windows is kept for a goal that moved, since plans would soon reach its end.
pub const DRIFT_WINDOWS: usize = 2;
/// The steps for which a goal that moved a little must hold still before a route is found for it.
pub const DRIFT_SETTLES: Tick = 4;

// Reachability after edits.

/// The most vertices that a round lists as opened or closed. Each agent that is cut off from its goal reads the list.
pub const LISTED_FLIPS: usize = 64;
/// The most vertices searched for a way round an edit on a one-way map. It covers several blocks of one-way streets.
pub const BYPASS_VERTICES: usize = 4096;
/// The vertices that a round looks at, to see whether agents can now get nearer to goals that they can't reach.
pub const NEAREST_WORK: u64 = 100_000;

// Fields.

/// The steps of a route that a new field covers beyond the window. It bounds a field's size on any map.
pub const FIELD_AHEAD: usize = 112;
/// The fewest steps that [`FIELD_AHEAD`] shrinks to under a memory cap.
pub const SHORTEST_FIELD: usize = 8;
/// The eighths of their memory cap from which fields shorten. The rest allows for those being built.
pub const FIELD_CAP_EIGHTHS: u64 = 7;
/// The steps by which fields shorten with each batch near the cap. They grow back by one.
pub const FIELD_SHRINK: usize = FIELD_AHEAD / 8;
/// A field is renewed this many steps before the window would leave it, which allows for a review and a queue.
pub const RENEW_MARGIN: usize = 12;
/// A field reaches one cell to each side of its route for every so many steps of the route.
pub const STEPS_PER_MARGIN: usize = 32;
/// The least and the most cells of a field's margin.
pub const FIELD_MARGIN: (usize, usize) = (2, 4);
/// From this many agents on, fields are narrow where the traffic is light, and routes are kept unless that loses.
pub const LARGE_CROWD: usize = 2000;
/// The traffic in a block is light while a step there pays a lower toll than this.
pub const QUIET_TOLL: u32 = 4;
/// The cells to each side of its route that a narrow field reaches.
pub const QUIET_MARGIN: i32 = 2;
/// The same where a vast layer has no toll at all. On a smaller map, crowds need the room to find better ways.
pub const EMPTY_MARGIN: i32 = 1;
/// The steps that a large crowd's fields cover beyond the window on a vast layer, where they are most of the memory.
pub const VAST_FIELD_AHEAD: usize = 80;
/// The most percent by which a large crowd's first fields are cut short there.
pub const FIELD_STAGGER: u64 = 85;
/// A route is kept if its next stretch loses less than one in this many parts against the best.
pub const KEPT_LOSS_DIVISOR: u32 = 64;
/// The most that a high route effort multiplies a field's margin by.
pub const MAX_FIELD_BREADTH: u32 = 2;
/// A goal of more vertices is wide: a field covers it only where routes meet it.
pub const WIDE_GOAL: usize = 256;
/// The range on a grid, in cells, from which a goal is wide. It is then kept as a centre and a radius.
pub const WIDE_RANGE: f64 = 9.0;

// PIBT and cooperative A*. A reduced cost is what a move loses against the best one.

/// The reduced cost of losing one step. A field keeps a byte for each, so this leaves room for nearly 16 steps.
pub const WAIT: u32 = 16;
/// The reduced cost of a step back and one forward. It is above two waits, so that a blocked agent doesn't pace.
pub const STEP_BACK: u32 = 2 * WAIT + 1;
/// The same for a link, off the field. Nobody should step aside to another floor while there is room on this one.
pub const LINK_BACK: u32 = 4 * STEP_BACK;
/// What a move loses beyond two waits is divided by this, or else nobody in a jam would ever step aside.
pub const DETOUR_DISCOUNT: u32 = 4;
/// The most steps that a quarter turn counts for. A field's byte has to hold a half turn and a step back.
pub const DEAREST_TURN: u32 = 6;
/// How many times the turn of a pushed agent counts, since its pusher waits for it too.
pub const PUSHED_TURN_FACTOR: u32 = 2;
/// The reduced cost that a pushed agent adds to a move that stays in its pusher's way.
pub const HINDRANCE: u32 = 2 * WAIT;
/// The steps, of all agents together, that a round spends on making short plans longer. Each gains one at least.
pub const CATCH_UP_STEPS: usize = 1 << 14;
/// Truncating the plans of one awake agent in this many truncates most of the others too.
pub const CASCADE_SHARE: usize = 8;
/// The most vertices of a corridor that PIBT follows to find its end. A ring has none.
pub const LONGEST_CORRIDOR: usize = 512;
/// The fewest vertices of a corridor that agents who sweep use one way at a time. In a shorter one pushing is quicker.
pub const SHORTEST_SINGLE_FILE: usize = 4;
/// How many steps before such a corridor they wait for their turn, and how far one in a queue looks for the next.
pub const QUEUE_DISTANCE: usize = 4;
/// How many steps from a corridor's mouth a slow agent looks for a faster one to let in first.
pub const OVERTAKING_REACH: Tick = 16;
/// It does so if the faster one would lose this many times as much as it loses by waiting.
pub const OVERTAKING_GAIN: Tick = 2;
/// The reduced cost of each step that a move has to wait before it begins. It is above [`WAIT`], since the wait
/// holds up those behind too.
pub const DELAY_COST: Tick = 2 * WAIT as Tick;
/// The same for an agent that turns, behind which a column takes longer to set off again.
pub const TURNING_DELAY_COST: Tick = 7 * WAIT as Tick / 2;
/// The reduced cost added to a diagonal that another agent would follow. Above [`WAIT`], so that it is the last resort.
pub const DIAGONAL_DRAG: u32 = 2 * WAIT;
/// The steps after a passage for which an agent keeps the right of way, so that it gets clear of the queue.
pub const PASSING_STEPS: Tick = 6;
/// The steps for which a move into a door or along a corridor keeps an agent ahead of those who queue, under the classic rules.
pub const COLUMN_STEPS: Tick = 2;
/// How many agents deep a push looks for a free vertex, so that it goes the short way through a standing crowd.
pub const HOLE_DEPTH: Tick = 8;
/// The steps without progress after which an idle agent on its way home may push others off their places.
pub const IDLE_PATIENCE: u16 = 24;
/// The most reduced cost added at random to a pushed large agent's moves for each step of a stall. Two large agents
/// would otherwise push each other to and fro along one line.
pub const STALL_NOISE: u64 = 8;
/// The most cells of agents that one turn pushes. A large agent's pushes branch, and could otherwise take for ever.
pub const MAX_PUSHES: u32 = 4096;
/// Cap on the passes over one tick's turns in a repair, for each agent. A truncation that spreads to everyone takes one.
pub const PASSES_PER_AGENT: usize = 4;
/// How many steps before an obstacle comes an agent begins to get out of its way: one to wait, and one to go.
pub const DODGE_STEPS: Tick = 2;
/// A plan whose reduced cost is below this isn't worth a search.
pub const NO_DELAY: u32 = WAIT / 4;
/// The most steps of rest on its goal that an agent counts as lost by leaving it.
pub const LONGEST_REST: u8 = 48;
/// A windowed search gives up after this many expansions for each step of the window.
pub const EXPANSIONS_PER_STEP: u32 = 20;
/// The reduced cost that a windowed search expects of each step that is left. It breaks ties towards moving now.
/// Otherwise each replan would postpone the same move.
pub const EARLY_MOVE_BIAS: u32 = 1;
/// The windowed search remembers 2 to this power of closed states. A clash only costs a second expansion.
pub const CLOSED_BITS: u32 = 12;

/// The timed search splits a unit of reduced cost into this many, so that one tick of a slow step counts.
pub const TIME_GRAIN: u32 = 8;

// Time. A pace is the ticks of one step.

/// The world's pace is at most this many times its fastest agent's, whose window holds as many times the moves.
pub const WINDOW_STRETCH: Tick = 8;
/// The most ticks that count as a step of the world: 17 seconds at 60 Hz. It bounds the window.
pub const MAX_PACE: Tick = 1024;
/// The most ticks that count as a step of one agent, so that its timers can't overflow.
pub const MAX_AGENT_PACE: u32 = 1 << 20;

// Weights in a group.

/// A member's weight is multiplied by its pace over the world's, in this many parts and up to this many times.
pub const TIME_SCALES: u64 = 16;

/// What an agent's time counts for before any bonus.
pub const BASE_WEIGHT: u64 = 8;
/// The factor by which an agent with a goal outweighs a follower or an idle one, which loses little by stepping aside.
pub const GOAL_FACTOR: u32 = 8;
/// The factor by which a class outweighs the one below it: more than a window's delay.
pub const CLASS_FACTOR: u32 = 64;
/// Cap on the product of those factors, so that weighted costs can't overflow.
pub const MAX_CLASS_FACTOR: u32 = 1 << 20;
/// An agent gains 1 in weight for each span of this many steps that it has waited longer than its group's junior.
pub const SENIORITY_SPAN: Tick = 32;
/// Cap on the seniority bonus: four times the base weight.
pub const MAX_SENIORITY_BONUS: u64 = 32;
/// After this many steps without progress an errand gains 1 in weight a step, so a stream can't pass it for ever.
pub const STARVED_AFTER: u16 = 48;
/// Cap on the starvation bonus. It outweighs any stream.
pub const MAX_STARVATION_BONUS: u64 = 1000;
/// The weight that an agent gains in a passage, where a column waits behind it: eight times the base weight.
pub const PASSING_BONUS: u64 = 64;
/// The same under the classic rules, where a column that has stopped is soonest under way again.
pub const COLUMN_BONUS: u64 = 16;
/// The weight that an agent gains with the right of way. It outweighs the starved who want in.
pub const RIGHT_OF_WAY_BONUS: u64 = 4000;

// Sections.

/// The agents with new or repaired plans that a round improves, however few agents there are.
pub const URGENT_SEED_AGENTS: usize = 256;
/// A round improves one more of those for every so many agents.
pub const URGENT_SEED_DIVISOR: usize = 16;
/// The work that a round may spend on groups for each unit of effort, however few agents there are.
pub const GROUP_WORK_FLOOR: u64 = 50_000;
/// Work added to that for each step of the window, and each member that the section's groups may have.
pub const GROUP_WORK_PER_MEMBER: u64 = 4;
/// The work of expanding a state of the windowed search, under the classic rules.
pub const STEP_WORK: u64 = 2;
/// The same where moves take time, and what each cell of the footprint adds.
pub const TIMED_WORK: (u64, u64) = (6, 3);
/// The passes over all agents before the first tick.
pub const SETUP_PASSES: u32 = 2;
/// How many partitions into zones a section gets. The few plans that cross a cut in each share one last job.
pub const PARTITIONS: u32 = 2;
/// A zone with fewer seed agents isn't split: its job would take about as long as waking a worker.
pub const ZONE_SEED_AGENTS: usize = 64;
/// A zone isn't split into halves narrower than this many windows, since most plans would cross the cut.
pub const ZONE_SIDE: u32 = 2;
/// A cut misses the middle of a zone's seed agents by up to this percentage of them, so that it moves about.
pub const CUT_JITTER: usize = 10;
/// A zone's seed agents are taken in bands of this many rows, since neighbours share cache lines of the table.
pub const ZONE_BAND: i32 = 16;

// Stalls. Times are in steps.

/// Each agent is reviewed once in this many steps.
pub const REVIEW_PERIOD: Tick = 4;
/// How many vertices of its route an agent is looked for on: twice as far as it goes between reviews.
pub const ON_ROUTE_LOOKAHEAD: usize = 2 * REVIEW_PERIOD as usize;
/// A stall fades this many times slower than it grows, so agents that take turns on their goals still stall.
pub const CALMING: u32 = 8;
/// After this many steps without progress, groups can't undo what PIBT does to get an agent out of a corridor.
pub const STALLED_AFTER: u32 = 8;
/// An agent that has waited beside a stream, and plans to, for more steps than this in all gets the right of way.
pub const MERGING_PATIENCE: Tick = 12;
/// An agent's patience is this many steps and a window. Most jams clear before then, with no joint search.
pub const PATIENCE: u32 = 24;
/// After this many times its patience, an agent no longer trusts a plan that only ends on its goal.
pub const OVERDUE_PATIENCES: u32 = 2;
/// How many times its patience an agent may keep moving in the region round a shared goal, before it is stopped.
pub const MILLING_PATIENCES: u32 = 8;
/// How many times its patience an idle agent tries to get back to its place, before it settles for where it is.
pub const HOMING_PATIENCES: u32 = 32;
/// How many times its patience an agent waits for its turn at a corridor, before it calls that a jam.
pub const QUEUING_PATIENCES: u32 = 16;
/// How many vertices along its route an agent looks for a pinned agent or an obstacle that explains its stall.
pub const BLOCKER_LOOKAHEAD: usize = 64;
/// The steps before an agent that gave up tries again, so that a busy world doesn't keep it twitching.
pub const RETRY_AFTER: Tick = 16;
/// The most vertices of a dead end that are followed to give an agent the right of way out.
pub const DEEPEST_DEAD_END: Tick = 32;
/// The steps for which an agent keeps the right of way, beyond the window and the steps that it needs.
pub const RIGHT_OF_WAY_STEPS: Tick = 4;

// Deadlock resolution.

/// The steps before an area in which some still made progress is looked at again: two reviews later.
pub const JAM_RECHECK: Tick = 2 * REVIEW_PERIOD + 1;
/// The failures after which such a jam has to wait like any other.
pub const EARLY_TRIES: u32 = 4;
/// The most agents in a jam that is taken up before anyone has run out of patience.
pub const EARLY_MEMBERS: usize = 14;
/// The fewest steps of a plan that tell a jam on a tiny map from a passing delay.
pub const TELLING_WINDOW: Tick = 8;
/// The agents of a section whose plans are checked for getting them nowhere.
pub const EARLY_LOOKS: usize = 64;
/// The jams that may be waiting for more work at one time.
pub const OPEN_CASES: usize = 8;
/// The work that a round before the first tick may spend on jams, since no tick waits for it.
pub const SETUP_JAM_WORK: u64 = 8_000_000;
/// The work that a round spends on jams.
pub const JAM_WORK: u64 = 100_000;
/// The size of a first try's area, for each cell of the agent. Each failure doubles it.
pub const FIRST_AREA: usize = 96;
/// What a vertex outside a corridor adds to an area's size. A corridor adds few ways to move.
pub const OPEN_GROUND: usize = 4;
/// The agents of a first search. That many can be searched in full on a small map.
pub const FIRST_MEMBERS: usize = 4;
/// The agents that each failure adds.
pub const MORE_MEMBERS: usize = 2;
/// The failures after which a search is at its widest: 12 agents, and some hundreds of vertices.
pub const WIDEST: u32 = 4;
/// The work that a first search may take. Each failure doubles it.
pub const FIRST_SEARCH: u64 = 25_000;
/// The work that a search of all there is may take: enough for 4 agents on 20 vertices.
pub const FULL_SEARCH: u64 = 5_000_000;
/// How many tries it counts for if it fails. The next could hardly do better, and takes as many rounds.
pub const FULL_SEARCH_TRIES: u32 = 16;
/// The work of looking up one joint position, or of scheduling one move.
pub const WORK_PER_STATE: u64 = 3;
/// The work of taking a vertex into an area, or of listing its exits for one cell of a mover.
pub const WORK_PER_PLACE: u64 = 8;
/// The moves that a joint search may try for the rings of one state.
pub const MOVES_PER_STATE: usize = 512;
/// The heuristic weight of a joint search. It finds a solution much sooner, and one that is little longer.
pub const JOINT_SEARCH_WEIGHT: u32 = 3;
/// The states of a pair's table that are filled in before the work is looked at again.
pub const PAIR_STATES_PER_STEP: usize = 1024;
/// How many idle agents' arrivals one with a goal is worth, where not all can arrive: more than a search holds.
pub const ARRIVAL_WORTH: u32 = 16;
/// The most rows of a plan by Push and Rotate in an area that isn't closed. Each failure doubles it. All its members
/// are tied up until it ends, so a short one that does less for them comes first.
pub const FIRST_PLAN_ROWS: u32 = 24;
/// How many places Push and Rotate tries for an agent to stand aside on while its way is cleared.
pub const RETREATS: usize = 8;
/// How many moves of a joint plan are booked at a time, where moves take time.
pub const BOOKED_MOVES: usize = 512;
/// How many junctions to each side two agents try for changing places.
pub const SWAP_JUNCTIONS: usize = 8;
/// How many steps to and fro they may take there to make room.
pub const SHUNTS: usize = 3;
/// The steps that a joint plan waits for other agents to get out of its way, before it is dropped.
pub const JOINT_PLAN_PATIENCE: Tick = 16;
/// The steps by which a first failed search moves the seniority of those in its area.
pub const SHUFFLE_REACH: Tick = 8;
/// An agent that has made no progress after this many joint searches is stuck, though none has proved it.
pub const MAX_JOINT_SEARCHES: u32 = 48;

// Cells where nobody stops.

/// Cap on the search from such a cell to one on which an agent may stop, in vertices. It reaches past a crowd of
/// hundreds round a factory's exit.
pub const STOPPING_PLACE_VERTICES: usize = 1024;
/// How many places an agent tries before it stays on such a cell. A free place may lie behind agents who can't let it by.
pub const MOST_MOVINGS_ON: u8 = 8;
/// The joint searches after which it tries the next. Together they come to as many as any other agent gets.
pub const SEARCHES_PER_MOVING_ON: u32 = MAX_JOINT_SEARCHES / MOST_MOVINGS_ON as u32;
