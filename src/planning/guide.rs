//! What each of an agent's moves costs it. PIBT, cooperative A* and deadlock resolution all ask here.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use super::board::Board;
use super::graph::{Edges, Layer, Links, NavGraph};
use super::motion::{Mover, PAGE_VERTICES, Slot, Tick, Vertex};
use super::routing::{Field, Row};
use super::target::Target;
use super::tuning::{LINK_BACK, STEP_BACK, WAIT};
use crate::map::Heading;

/// The cost of a step that is impossible or runs into an obstacle. Any plan without one is better.
pub const FORBIDDEN: u32 = 1 << 20;

type Moves = SmallVec<[(Vertex, u32); 8]>;

#[derive(Clone)]
pub struct Guide<'a> {
    graph: &'a NavGraph,
    layer: &'a Layer,
    pub edges: Edges<'a>,
    pub mover: &'a Mover,
    pub target: &'a Target,
    field: Option<&'a Field>,
    /// The map has changed since the field was built, so its edges may be gone.
    outdated: bool,
    /// The jumps to a vertex's four neighbours, if the field's rows can be taken just as they are.
    square: Option<&'a [[u32; 4]; PAGE_VERTICES]>,
    /// The vertex to visit, or no vertex.
    pub visit: Vertex,
    /// The ticks that the agent takes for a step.
    pace: u32,
}

impl<'a> Guide<'a> {
    #[inline]
    pub fn new(board: &'a Board, graph: &'a NavGraph, agent: Slot) -> Self {
        let agent = board.agent(agent);
        let (layer, field, target) = (graph.layer_of(agent.mover), agent.field.as_ref(), &agent.target);
        let (edges, layer, mover) =
            (graph.edges(layer), &graph.layers[layer], board.rules.mover(agent.mover));
        let outdated = field.is_some_and(|field| field.version != layer.version);
        let square = match edges.links {
            Links::Square(jumps) if !outdated && layer.is_two_way() => Some(&**jumps),
            _ => None,
        };
        Self {
            graph,
            layer,
            edges,
            mover,
            target,
            field,
            outdated,
            square,
            visit: target.visit,
            pace: agent.pace,
        }
    }

    #[inline(always)]
    fn row(&self, vertex: Vertex) -> Option<Row<'a>> {
        self.field?.row(vertex).filter(|_| !self.outdated || self.layer.stands(vertex))
    }

    pub fn covers(&self, vertex: Vertex) -> bool {
        self.row(vertex).is_some()
    }

    /// Visits each move out of `vertex` with its reduced cost, and returns whether the agent is content to stay.
    #[inline(always)]
    pub fn moves(&self, vertex: Vertex, mut visit: impl FnMut(Vertex, u32)) -> bool {
        self.links(vertex, |to, reduced_cost| {
            if reduced_cost < FORBIDDEN {
                visit(to, reduced_cost);
            }
        })
    }

    /// Like [`Self::moves`], but it may visit links that can't be taken, as [`FORBIDDEN`]. That spares a branch.
    #[inline(always)]
    pub fn links(&self, vertex: Vertex, mut visit: impl FnMut(Vertex, u32)) -> bool {
        if let Some(jumps) = self.square
            && let Some(Row(&[place, first, second, third, fourth])) =
                self.field.and_then(|field| field.row(vertex))
        {
            let jumps = jumps[vertex as usize % PAGE_VERTICES];
            let price = |reduced_cost| {
                select_unpredictable(reduced_cost == Row::NO_EDGE, FORBIDDEN, u32::from(reduced_cost))
            };
            visit(vertex.wrapping_add(jumps[0]), price(first));
            visit(vertex.wrapping_add(jumps[1]), price(second));
            visit(vertex.wrapping_add(jumps[2]), price(third));
            visit(vertex.wrapping_add(jumps[3]), price(fourth));
            return Row(&[place]).is_goal() || self.target.in_goal_region(vertex);
        }
        let mut moves = Moves::new();
        let content = self.gather_moves(vertex, &mut moves);
        moves.iter().for_each(|&(to, reduced_cost)| visit(to, reduced_cost));
        content
    }

    #[inline(never)]
    fn gather_moves(&self, vertex: Vertex, moves: &mut Moves) -> bool {
        let Some(row) = self.row(vertex) else { return self.moves_without_field(vertex, moves) };
        if let Some(jumps) = self.edges.links.jumps::<8>().filter(|_| self.edges.is_two_way && !self.outdated)
        {
            let (mut found, mut count) = ([(0, 0); 8], 0);
            for (&jump, &reduced_cost) in jumps[vertex as usize % PAGE_VERTICES].iter().zip(&row.0[1..]) {
                found[count % 8] = (vertex.wrapping_add(jump), reduced_cost.into());
                count += usize::from(reduced_cost != Row::NO_EDGE);
            }
            *moves = Moves::from_buf_and_len(found, count);
            return row.is_goal() || self.target.in_goal_region(vertex);
        }
        self.edges.links.for_each(
            vertex,
            #[inline(always)]
            |link| {
                let reduced_cost = row.reduced_cost(link.index);
                let sure = reduced_cost < Row::LEAVES && !self.outdated;
                if sure || reduced_cost != Row::NO_EDGE && self.is_safe(vertex, link.other, link.outward) {
                    moves.push((link.other, u32::from(reduced_cost)));
                }
            },
        );
        row.is_goal() || self.target.in_goal_region(vertex)
    }

    /// Whether an edge exists, and leads to where the goal can still be reached.
    #[inline]
    fn is_safe(&self, from: Vertex, to: Vertex, edge: usize) -> bool {
        self.edges.has(edge) && (self.layer.can_return(from, to) || self.covers(to))
    }

    /// Off the field, a move back onto it is good, the nearer the goal the better. Any other loses two steps.
    fn moves_without_field(&self, vertex: Vertex, moves: &mut Moves) -> bool {
        const UNKNOWN: u32 = u32::MAX;
        let mut offer = |to: Vertex, can_return: bool| {
            let by_field = || self.field?.distance(to).filter(|_| self.covers(to));
            let distance = if self.target.contains(to) { Some(0) } else { by_field() };
            if distance.is_some() || can_return {
                moves.push((to, distance.unwrap_or(UNKNOWN)));
            }
        };
        if self.layer.stands(vertex) {
            self.edges.exits(vertex, |to| offer(to, self.layer.can_return(vertex, to)));
        } else {
            self.mover.exits(&self.graph.map, self.graph.grid_index, vertex, |to| offer(to, true));
        }
        let (content, nearest) = (self.target.rests_at(vertex), moves.iter().map(|offer| offer.1).min());
        for (to, distance) in moves {
            let loses_ground = content || *distance == UNKNOWN;
            let link = self.mover.link(&self.graph.map, self.graph.grid_index, vertex, *to);
            let loss = if link.is_some() { LINK_BACK } else { STEP_BACK };
            *distance = if loses_ground { loss } else { u32::from(Some(*distance) != nearest) };
        }
        content
    }

    /// The way that the agent faces on a move, and the ticks that it first has to turn for if it faced `before`.
    #[inline]
    pub fn turn(&self, before: Heading, from: Vertex, to: Vertex) -> (Heading, Tick) {
        let facing = self.mover.facing(self.graph.grid_index, before, from, to);
        (facing, if facing == before { 0 } else { self.mover.turn_ticks(before, facing) })
    }

    /// The reduced cost of spending so many ticks on a turn.
    #[inline]
    pub fn turn_cost(&self, ticks: Tick) -> u32 {
        if ticks == 0 { 0 } else { ticks as u32 * WAIT / self.mover.turning_pace(self.pace) }
    }

    /// What an agent on `vertex` is bound to lose by facing this way. A field's reduced costs leave that turn out.
    #[inline]
    pub fn misalignment(&self, vertex: Vertex, facing: Heading) -> u32 {
        if !self.mover.turns() {
            return 0;
        }
        let (mut least, mut least_with_turn) = (FORBIDDEN, FORBIDDEN);
        let is_content = self.moves(vertex, |to, reduced_cost| {
            least = least.min(reduced_cost);
            least_with_turn =
                least_with_turn.min(reduced_cost + self.turn_cost(self.turn(facing, vertex, to).1));
        });
        if is_content { 0 } else { least_with_turn - least }
    }

    pub fn is_content(&self, vertex: Vertex) -> bool {
        self.links(vertex, |_, _| {})
    }

    /// Where the agent would go from `vertex` if it were alone.
    pub fn best_move(&self, vertex: Vertex) -> Vertex {
        let mut best = (FORBIDDEN, vertex);
        let content = self.links(vertex, |to, reduced_cost| best = best.min((reduced_cost, to)));
        if content || best.0 == FORBIDDEN { vertex } else { best.1 }
    }

    /// Whether a move gets the agent on, or loses less than a wait would.
    #[inline]
    pub fn wants(&self, from: Vertex, to: Vertex) -> bool {
        self.reduced_cost(from, to).is_some_and(|cost| cost < WAIT)
    }

    #[inline]
    pub fn is_one_way(&self, from: Vertex, to: Vertex) -> bool {
        !self.layer.can_return(from, to)
    }

    /// The reduced cost of one move, if the agent may make it.
    #[inline]
    pub fn reduced_cost(&self, from: Vertex, to: Vertex) -> Option<u32> {
        let mut found = None;
        self.moves(from, |other, reduced_cost| found = if other == to { Some(reduced_cost) } else { found });
        found
    }
}
