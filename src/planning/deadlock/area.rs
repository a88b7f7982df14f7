//! The area round a stalled agent, and the puzzles that the agents in it make.

use hashbrown::{HashMap, HashSet};

use super::puzzle::{Exits, Place, Player, Puzzle};
use crate::planning::board::Board;
use crate::planning::graph::NavGraph;
use crate::planning::guide::Guide;
use crate::planning::motion::{MoverId, Role, Slot, Vertex};
use crate::planning::routing::Routes;
use crate::planning::target::{Purpose, Target};
use crate::planning::tuning::{ARRIVAL_WORTH, OPEN_GROUND};

/// The vertices round an agent, nearest first, and the agents on them.
pub struct Area {
    pub vertices: Vec<Vertex>,
    places: HashMap<Vertex, Place>,
    /// No edge leaves it.
    pub is_closed: bool,
    pub agents: Vec<Slot>,
}

/// Who has to get anywhere, besides the stalled agent. The fewer, the easier the puzzle and the less its plan gains.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aims {
    /// Those whose goals are in the area.
    Goals,
    /// Idle agents too, who have to end at home.
    Homes,
    /// Those who are passing through too, who have to get as far along their routes as the area goes.
    Routes,
    /// The same, but of the large agents alone.
    Large,
}

impl Area {
    /// An area of this `size`, in which a corridor's vertex counts for 1. `None` if it meets an agent that `is_amiss`.
    pub fn around(
        board: &Board,
        graph: &NavGraph,
        agent: Slot,
        (mut size, most_vertices): (usize, usize),
        mut is_amiss: impl FnMut(Slot) -> bool,
    ) -> Option<Self> {
        let (start, own_layer) = (board.position(agent), graph.layer_of(board.agent(agent).mover));
        let places = HashMap::from([(start, 0)]);
        let mut area = Self { vertices: vec![start], places, is_closed: true, agents: vec![agent] };
        let (mut next, mut met) = (0, HashSet::<Slot>::from([agent]));
        while let Some(&vertex) = area.vertices.get(next) {
            next += 1;
            let holder = board.holder_now(vertex);
            if let Some(holder) = holder.filter(|&holder| met.insert(holder)) {
                (!is_amiss(holder)).then_some(())?;
                area.agents.push(holder);
            }
            if holder.is_some_and(|holder| board.is_fixed_for(agent, holder)) {
                continue;
            }
            for layer in 0..graph.layers.len() {
                graph.edges(layer).neighbours(vertex, |other| {
                    if area.places.contains_key(&other) {
                    } else if size > 0 && area.vertices.len() < most_vertices {
                        let is_narrow = (1..=2).contains(&graph.edges(own_layer).exit_count(other));
                        size = size.saturating_sub(if is_narrow { 1 } else { OPEN_GROUND });
                        area.places.insert(other, area.vertices.len());
                        area.vertices.push(other);
                    } else {
                        area.is_closed = false;
                    }
                });
            }
        }
        Some(area)
    }

    pub fn holds(&self, vertex: Vertex) -> bool {
        self.places.contains_key(&vertex)
    }
}

/// What makes puzzles of an area.
pub struct Setter<'a> {
    pub board: &'a Board,
    pub graph: &'a NavGraph,
    pub routes: &'a Routes,
    pub area: &'a Area,
}

impl Setter<'_> {
    /// The puzzle of these members, who are all in the area. Other agents stand like walls.
    pub fn puzzle(&self, members: &[Slot], aims: Aims) -> Puzzle {
        let (board, area) = (self.board, self.area);
        let mut movers: Vec<MoverId> = members.iter().map(|&agent| board.agent(agent).mover).collect();
        movers.sort_unstable();
        movers.dedup();
        let players = members.iter().zip(self.aims(members, aims)).map(|(&agent, aim)| {
            let (state, start) = (board.agent(agent), area.places[&board.position(agent)]);
            let weight = if state.target.purpose == Purpose::Home { 1 } else { ARRIVAL_WORTH };
            let exits = movers.partition_point(|&mover| mover < state.mover);
            Player { agent, mover: state.mover, exits, start, aim, weight }
        });
        // A rival may leave, so nothing is proved while one is near.
        let everyone = area.agents.iter().filter(|&&agent| !board.agent(agent).is_pinned()).count();
        Puzzle {
            vertices: area.vertices.clone(),
            exits: movers.iter().map(|&mover| self.exits(mover, members)).collect(),
            players: players.collect(),
            is_whole: area.is_closed && members.len() == everyone,
        }
    }

    fn exits(&self, mover: MoverId, members: &[Slot]) -> Exits {
        let Self { board, graph, area, .. } = *self;
        let (layer, edges) = (&graph.layers[graph.layer_of(mover)], graph.edges(graph.layer_of(mover)));
        let mover = board.rules.mover(mover);
        let members: HashSet<Slot> = members.iter().copied().collect();
        // An edge with no way back is safe only where a member's route takes it.
        let routes =
            members.iter().filter(|_| !layer.is_two_way()).map(|&agent| self.routes[agent].remaining());
        let on_routes: HashSet<Vertex> =
            routes.flat_map(|route| route.iter().take(area.vertices.len())).copied().collect();
        let is_free = |cell| board.holder_now(cell).is_none_or(|holder| members.contains(&holder));
        let has_room = |&vertex: &Vertex| {
            let mut has_room = true;
            mover.cells(graph.grid_index, vertex, |cell| has_room = has_room && is_free(cell));
            has_room
        };
        let has_room: Vec<bool> = area.vertices.iter().map(has_room).collect();
        let exits = area.vertices.iter().zip(&has_room).map(|(&vertex, &may_leave)| {
            let mut exits = Vec::new();
            let add = |to| {
                let Some(&place) = area.places.get(&to).filter(|&&place| may_leave && has_room[place]) else {
                    return;
                };
                let mut is_clear = area.is_closed
                    || !layer.stands(vertex)
                    || layer.can_return(vertex, to)
                    || on_routes.contains(&to);
                board.rules.claims(mover, &mover.unit_action(graph.grid_index, vertex, to), |claim| {
                    is_clear &= claim.role != Role::Passes || is_free(claim.vertex);
                });
                exits.extend(is_clear.then_some(place));
            };
            // A layer has no edges out of closed vertices, which only an agent that is shut in can stand on.
            if layer.stands(vertex) {
                edges.exits(vertex, add);
            } else {
                mover.exits(&graph.map, graph.grid_index, vertex, add);
            }
            exits
        });
        exits.collect()
    }

    fn aims(&self, members: &[Slot], which: Aims) -> Vec<Target> {
        let (board, leads) = (self.board, |index: usize| index == 0);
        let mut aims = vec![Target::anywhere(); members.len()];
        let mut passers: Vec<(usize, Vec<Vertex>)> = Vec::new();
        let counts = |&(_, &agent): &(usize, &Slot)| which != Aims::Large || board.mover(agent).reach > 0;
        for (index, &agent) in members.iter().enumerate().filter(counts) {
            let (target, way) = (&board.agent(agent).target, self.way_through(agent));
            let needs = match target.purpose {
                Purpose::Stay => Aims::Goals,
                Purpose::Home => Aims::Homes,
                Purpose::Visit => Aims::Routes,
            };
            let ends_here = self.area.is_closed
                || target.rests_at(board.position(agent))
                || way.last().is_some_and(|&end| target.rests_at(end));
            // Errands may share a vertex, though not end on it together.
            if ends_here && (leads(index) || needs <= which && needs != Aims::Routes) {
                aims[index] = target.clone();
            } else if leads(index)
                || which >= Aims::Routes && board.agent(agent).priority.yields_until <= board.now
            {
                passers.push((index, way));
            }
        }
        // Those who are nearest to where they leave go farthest, so that nobody has to overtake.
        passers.sort_by_key(|(_, way)| way.len());
        let mut taken: HashSet<Vertex> = aims.iter().filter_map(|aim| aim.cells.single()).collect();
        for (index, way) in passers {
            let (agent, mover) = (members[index], board.mover(members[index]));
            let is_free = |&vertex: &Vertex| {
                let mut is_free = true;
                mover.cells(board.rules.grid_index, vertex, |cell| is_free &= !taken.contains(&cell));
                board.in_the_way_now(agent, vertex, |other| is_free &= members.contains(&other));
                is_free
            };
            let aim = way
                .iter()
                .copied()
                .rfind(is_free)
                .filter(|&aim| !leads(index) || aim != board.position(agent));
            if let Some(aim) = aim {
                mover.cells(board.rules.grid_index, aim, |cell| _ = taken.insert(cell));
                aims[index] = Target::home(aim);
            } else if leads(index) {
                aims[index] = board.agent(agent).target.clone();
            }
        }
        aims
    }

    /// The vertices by which an agent would cross the area if it were alone.
    fn way_through(&self, agent: Slot) -> Vec<Vertex> {
        let guide = Guide::new(self.board, self.graph, agent);
        let next = |&vertex: &Vertex| {
            let next = guide.best_move(vertex);
            (next != vertex && vertex != guide.visit && guide.covers(next) && self.area.holds(next))
                .then_some(next)
        };
        std::iter::successors(Some(self.board.position(agent)), next).take(self.area.vertices.len()).collect()
    }
}
