//! Guards switch between patrolling and chasing on a two-floor waypoint graph: `cargo run --example guards`.
//!
//! A graph is the map, a visibility graph with the same ids says who sees whom, and a state diagram holds
//! each guard's mood. The thief stands for a player: a body that the host moves.
#![expect(clippy::print_stdout, reason = "the example tells its story")]

use std::collections::BTreeMap;
use std::error::Error;

use throng::search::PathCache;
use throng::{
    AgentId, Event, Goal, Graph, Grid, Kind, MapData, MapError, NodeId, NodeSet, Point, Settings, Simulation,
    StateDiagram,
};

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

/// Both floors are a gallery round this solid core.
const FLOOR_PLAN: [&str; 7] =
    [".........", ".@@@@@@@.", ".@@@@@@@.", ".@@@@@@@.", ".@@@@@@@.", ".@@@@@@@.", "........."];
const UPSTAIRS: f64 = 4.0;
const SIGHT_RANGE: f64 = 7.0;
const TICKS: u64 = 60;
/// The thief creeps: a step in so many ticks.
const THIEF_PACE: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mood {
    Patrolling,
    Chasing,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum News {
    Spotted,
    Lost,
}

/// The middle of a cell of the floor plan, at a height.
fn spot(x: u8, y: u8, z: f64) -> Point {
    Point::new_3d(f64::from(x) + 0.5, f64::from(y) + 0.5, z)
}

/// A ring of waypoints on each floor, stairs at one corner, and a one-way drop at the opposite one.
fn castle() -> Result<Graph, MapError> {
    let ring = [(2, 0), (4, 0), (6, 0), (8, 0), (8, 3), (8, 6), (6, 6), (4, 6), (2, 6), (0, 6), (0, 3)];
    let (stairs_foot, below_drop, stairs_top, balcony) = (NodeId(0), NodeId(6), NodeId(12), NodeId(18));
    let mut builder = Graph::builder();
    for (z, first) in [(0.0, stairs_foot), (UPSTAIRS, stairs_top)] {
        builder = builder.add_node(spot(0, 0, z));
        builder = ring.iter().fold(builder, |builder, &(x, y)| builder.chain(spot(x, y, z))).chain_to(first);
    }
    builder.cost(8.0).chain_to(stairs_foot).return_to(balcony).one_way().chain_to(below_drop).build()
}

struct Level {
    castle: Graph,
    sight: Graph,
    paths: PathCache,
    simulation: Simulation,
    moods: StateDiagram<Mood, News, AgentId>,
    /// Each guard's name, and its posts with the next one first.
    guards: BTreeMap<AgentId, (&'static str, [NodeId; 2])>,
    thief: Option<AgentId>,
    story: Vec<String>,
}

impl Level {
    fn new() -> Fallible<Self> {
        let castle = castle()?;
        let mut moods = StateDiagram::new();
        moods.add_transition(Mood::Patrolling, News::Spotted, Mood::Chasing);
        moods.add_transition(Mood::Chasing, News::Lost, Mood::Patrolling);

        let near = |point| castle.nearest_node(point).ok_or("the castle has no waypoints");
        let mut simulation = Simulation::new(&castle, Settings::default())?;
        let mut guards = BTreeMap::new();
        for (name, from, to) in [
            ("the lower guard", spot(6, 6, 0.0), spot(2, 6, 0.0)),
            ("the upper guard", spot(0, 3, UPSTAIRS), spot(0, 0, UPSTAIRS)),
        ] {
            let guard = simulation.add_agent(near(from)?)?;
            simulation.set_goal(guard, Goal::Visit(near(to)?))?;
            moods.place(guard, Mood::Patrolling);
            guards.insert(guard, (name, [near(to)?, near(from)?]));
        }
        let thief = simulation.add_body(near(spot(2, 0, UPSTAIRS))?, &Default::default())?;
        let sight = castle.visibility(&Grid::from_rows(FLOOR_PLAN)?, Kind::WALKER, SIGHT_RANGE)?;
        Ok(Self {
            castle,
            sight,
            paths: PathCache::new(64),
            simulation,
            moods,
            guards,
            thief: Some(thief),
            story: Vec::new(),
        })
    }

    fn tell(&mut self, what: String) {
        self.story.push(format!("tick {:2}: {what}", self.simulation.now()));
    }

    /// The thief makes for a window on the lower floor, and waits if someone is in the way.
    fn move_thief(&mut self) -> Fallible {
        let Some(thief) = self.thief.filter(|_| self.simulation.now().is_multiple_of(THIEF_PACE)) else {
            return Ok(());
        };
        let window = self.castle.node_at(spot(8, 3, 0.0)).ok_or("the window is no waypoint")?;
        let at = self.simulation.agent(thief)?.position();
        let next = self
            .paths
            .shortest_path(&self.castle, at, window, Kind::WALKER)?
            .path()
            .and_then(|path| path.get(1));
        match next.map(|&next| self.simulation.teleport(thief, next)) {
            Some(Ok(()) | Err(throng::Error::Occupied { .. })) => {}
            Some(Err(error)) => return Err(error.into()),
            None => {
                self.simulation.remove_agent(thief)?;
                self.thief = None;
                self.tell("the thief climbs out of the window".to_owned());
            }
        }
        Ok(())
    }

    /// The waypoints from which the thief can be seen: the plan is flat, so only those on the same floor.
    fn view_of_thief(&self) -> Fallible<NodeSet> {
        let Some(thief) = self.thief else { return Ok(NodeSet::new()) };
        let at = self.simulation.agent(thief)?.position();
        let height = |node| self.castle.position(node).map(|point| point.z);
        let floor: NodeSet =
            self.castle.all_nodes().iter().filter(|&node| height(node) == height(at)).collect();
        Ok(self.sight.neighbours(at) * floor)
    }

    fn direct_guards(&mut self) -> Fallible {
        let view = self.view_of_thief()?;
        for (guard, (name, mut posts)) in self.guards.clone() {
            let is_at_post = |event: &Event| matches!(*event, Event::Arrived { agent, .. } if agent == guard);
            let at = self.simulation.agent(guard)?.position();
            let change = self.moods.fire(guard, if view.contains(at) { News::Spotted } else { News::Lost });
            match (change, self.thief) {
                (Some(Mood::Chasing), Some(thief)) => {
                    self.simulation.set_goal(guard, Goal::Follow(thief, 0.0))?
                }
                (Some(_), _) => self.simulation.set_goal(guard, Goal::Visit(posts[0]))?,
                (None, _) => {
                    if self.moods.state(guard) == Some(Mood::Patrolling)
                        && self.simulation.events().iter().any(is_at_post)
                    {
                        posts.reverse();
                        self.guards.insert(guard, (name, posts));
                        self.simulation.set_goal(guard, Goal::Visit(posts[0]))?;
                    }
                }
            }
            if let Some(mood) = change {
                self.tell(format!("{name}, at {at}, is now {}", format!("{mood:?}").to_lowercase()));
            }
        }
        Ok(())
    }

    fn play() -> Fallible<Vec<String>> {
        let mut level = Self::new()?;
        for _ in 0..TICKS {
            level.simulation.advance()?;
            level.move_thief()?;
            level.direct_guards()?;
            level.simulation.plan()?;
        }
        Ok(level.story)
    }
}

fn main() -> Fallible {
    println!("{}", Level::play()?.join("\n"));
    Ok(())
}

#[test]
fn both_guards_give_chase_and_go_back_to_their_rounds() -> Fallible {
    let story = Level::play()?;
    for guard in ["lower", "upper"] {
        let lines: Vec<_> = story.iter().filter(|line| line.contains(guard)).collect();
        assert!(
            lines.len() >= 2
                && lines[0].ends_with("chasing")
                && lines[lines.len() - 1].ends_with("patrolling"),
            "{story:#?}"
        );
    }
    Ok(())
}
