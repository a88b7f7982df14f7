//! Keeping the layers in step with edits, at a cost that follows what those touch.

use std::collections::BTreeSet;

use super::regions::Territory;
use super::shift::Shift;
use super::strong::{Change, StrongComponents};
use super::{Layer, Link, Links, NavGraph};
use crate::map::Edit;
use crate::planning::motion::Vertex;
use crate::planning::tuning::STEP_COST;

/// An edge of a layer whose cost an edit changed. A cost of 0 means no edge.
pub struct EdgeChange {
    pub layer: usize,
    pub from: Vertex,
    pub to: Vertex,
    pub old: u16,
    pub new: u16,
}

impl EdgeChange {
    /// Whether the edge is new, or cheaper than it was.
    pub fn is_improvement(&self) -> bool {
        self.new != 0 && (self.old == 0 || self.new < self.old)
    }
}

/// What a round's edits leave of one layer to be done at their end, once for them all.
#[derive(Clone, Default)]
struct Marks {
    /// The blocks that they touched.
    blocks: BTreeSet<usize>,
    flipped: BTreeSet<Vertex>,
    /// The ends of the edges that came or went while all edges were two-way.
    ends: BTreeSet<Vertex>,
}

impl NavGraph {
    /// The steps to where an edit after `version` first took an edge out of a route, or left one dearer than a plain step.
    pub fn first_worsened(&self, layer: usize, route: &[Vertex], version: u64) -> Option<usize> {
        let (edges, worsened) = (self.edges(layer), &self.layers[layer].worsened);
        let is_worse = |hop: &[Vertex]| {
            let cost = || edges.links.between(hop[1], hop[0]).map_or(0, |link| edges.cost(link.inward));
            worsened.get(&hop[1]).is_some_and(|&edit| edit > version) && cost() != STEP_COST
        };

        route.windows(2).position(is_worse).map(|hop| hop + 1)
    }

    /// Counts the edits that changed any layer.
    pub fn version(&self) -> u64 {
        self.layers.iter().map(|layer| layer.version).sum()
    }

    /// Makes edits that the host has accepted, and returns the edges that changed.
    pub fn edit(&mut self, edits: &[Edit]) -> Vec<EdgeChange> {
        let (mut changes, mut marks) = (Vec::new(), vec![Marks::default(); self.layers.len()]);
        self.forget_shifts();
        for edit in edits {
            if self.map.apply(edit).is_err() {
                continue;
            }
            let vertex = self.grid_index.vertex(edit.node());
            match edit {
                Edit::AddEdge(_, edge) => self.join(vertex, edge.to.0),
                Edit::AddLink(link) => {
                    let pair = (vertex, self.grid_index.vertex(link.to));
                    if !self.linked.contains(&pair) {
                        self.linked.push(pair);
                        self.join(pair.0, pair.1);
                    }
                }
                _ => {}
            }
            for (layer, marks) in marks.iter_mut().enumerate() {
                self.refresh_around(layer, vertex, marks, &mut changes);
            }
        }
        for (layer, marks) in self.layers.iter_mut().zip(marks).filter(|(_, marks)| !marks.blocks.is_empty())
        {
            layer.reconnect(&self.links[layer.links], marks);
        }
        changes
    }

    /// Makes room in every layer for edges between two vertices.
    fn join(&mut self, one: Vertex, other: Vertex) {
        for links in self.links.iter_mut().filter(|links| links.between(one, other).is_none()) {
            links.join(self.grid_index, one, other);
        }
    }

    pub fn forget_shifts(&mut self) {
        self.layers.iter_mut().for_each(|layer| layer.shift = Shift::default());
    }

    /// The vertices of a layer whose edges in may depend on the node at `edited`.
    fn affected_by(&self, layer: &Layer, edited: Vertex) -> Vec<Vertex> {
        let grid_index = self.grid_index;
        if !grid_index.is_grid {
            let mut vertices = vec![edited];
            self.links[layer.links].for_each(edited, |link| vertices.push(link.other));
            return vertices;
        }
        let (reach, (x, y)) = (layer.mover.extent, grid_index.xy(edited));
        let row = |y| (x - reach..=x + reach).filter_map(move |x| grid_index.at(x, y));
        let mut vertices: Vec<Vertex> = (y - reach..=y + reach).flat_map(row).collect();
        let is_near = |vertex| {
            let (dx, dy) = grid_index.heading(edited, vertex);
            dx.abs().max(dy.abs()) <= reach
        };
        let ways = self.linked.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
        vertices.extend(BTreeSet::from_iter(
            ways.filter(|way| is_near(way.0) && !is_near(way.1)).map(|way| way.1),
        ));
        vertices
    }

    /// Reads again every edge of a layer that the node at `edited` can affect.
    fn refresh_around(
        &mut self,
        index: usize,
        edited: Vertex,
        marks: &mut Marks,
        changes: &mut Vec<EdgeChange>,
    ) {
        let (grid_index, layer) = (self.grid_index, &self.layers[index]);
        let (links, vertices) = (&self.links[layer.links], self.affected_by(layer, edited));
        let fits = |vertex| grid_index.contains(vertex) && layer.mover.fits(&self.map, grid_index, vertex);
        let flipped: Vec<Vertex> =
            vertices.iter().copied().filter(|&vertex| fits(vertex) != layer.stands(vertex)).collect();
        let (mut cheapest, mut changed) = (layer.weights.cheapest, Vec::new());
        for &to in &vertices {
            let open = fits(to);
            links.for_each(to, |link| {
                // Off a grid, an edge depends on its ends alone.
                if !grid_index.is_grid && to != edited && link.other != edited {
                    return;
                }
                let usable = open && fits(link.other);
                let new = if usable { self.measure(&layer.mover, link.other, to, &mut cheapest) } else { 0 };
                let old = self.edges(index).cost(link.inward) as u16;
                if new != old {
                    changed.push((link, EdgeChange { layer: index, from: link.other, to, old, new }));
                }
            });
        }
        if !(changed.is_empty() && flipped.is_empty()) {
            let ends = changed.iter().flat_map(|(_, change)| [change.from, change.to]);
            marks.blocks.extend(ends.chain(flipped.iter().copied()).map(|vertex| grid_index.block(vertex)));
            self.layers[index].weights.cheapest = cheapest;
            self.layers[index].take_in(links, &flipped, &changed, marks);
            changes.extend(changed.into_iter().map(|(_, change)| change));
        }
    }
}

impl Layer {
    /// Makes a new version, in which these vertices have opened or closed and these edges have changed.
    fn take_in(
        &mut self,
        links: &Links,
        flipped: &[Vertex],
        changed: &[(Link, EdgeChange)],
        marks: &mut Marks,
    ) {
        self.version += 1;
        for &vertex in flipped {
            self.open.toggle(vertex as usize);
            self.open_count = if self.stands(vertex) { self.open_count + 1 } else { self.open_count - 1 };
        }
        marks.flipped.extend(flipped);
        // The ends of the edges that came or went, less the vertices that opened or closed.
        let (mut ends, mut joined, was_two_way) =
            (BTreeSet::new(), Vec::new(), self.weights.one_way_links == 0);
        for (link, change) in changed {
            self.weights.set(*link, change.new);
            if change.old != 0 && (change.new == 0 || change.new > change.old) {
                self.worsened.insert(change.to, self.version);
            }
            if change.old == 0 {
                joined.push((change.from, change.to));
            }
            if change.old == 0 || change.new == 0 {
                ends.extend([change.from, change.to]);
            }
        }
        if flipped.is_empty() && ends.is_empty() {
            return;
        }
        flipped.iter().for_each(|vertex| _ = ends.remove(vertex));
        if was_two_way && self.weights.one_way_links == 0 {
            marks.ends.extend(ends);
            return self.shift.add(Some(flipped));
        }
        let change = Change { flipped, ends: &ends, joined: &joined };
        let shifted =
            self.strong.as_mut().and_then(|strong| strong.update(self.weights.edges(links), &change));
        if shifted.is_none() || self.weights.one_way_links == 0 {
            self.strong = None;
        }
        self.shift.add(shifted.as_deref());
    }

    /// Brings the regions and the components up to date with the edges.
    fn reconnect(&mut self, links: &Links, Marks { blocks, flipped, ends }: Marks) {
        let components =
            |layer: &Self| Vec::from_iter(ends.difference(&flipped).map(|&end| layer.component(end)));
        let (before, edges) = (components(self), self.weights.edges(links));
        let redrawn = self.regions.redraw(Territory { edges, open: &self.open }, &blocks);
        self.components.update(&self.regions, &redrawn);
        if !group_alike(&before, &components(self)) {
            self.shift.add(None);
        }
        if self.weights.one_way_links > 0 && self.strong.is_none() {
            self.strong = Some(StrongComponents::new(edges, self.open.len(), |vertex| self.stands(vertex)));
        }
    }
}

/// Whether two lists of labels have equal labels in the same places.
fn group_alike(one: &[u32], other: &[u32]) -> bool {
    let pairs = BTreeSet::from_iter(one.iter().zip(other)).len();
    [one, other].into_iter().all(|labels| BTreeSet::from_iter(labels).len() == pairs)
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::map::{Cell, Direction, MapData, NodeId};
    use crate::planning::fixture::graph;

    /// The cells that the tests edit: 6 by 5 in the map's corner.
    fn corner(graph: &NavGraph) -> impl Iterator<Item = Vertex> {
        (0..30).filter_map(|n| graph.grid_index.at(n % 6, n / 6))
    }

    /// For each pair of the corner's vertices and the far corner's one, whether a way leads from the first to the second.
    fn ways(graph: &NavGraph) -> Vec<(Vertex, Vertex, bool)> {
        let far = graph.grid_index.vertex(NodeId(graph.map.node_count() as u32 - 1));
        let vertices = || corner(graph).chain([far]);
        let from = |from| vertices().map(move |to| (from, to, graph.layers[0].reachable_from(from)(to)));
        vertices().flat_map(from).collect()
    }

    fn open_ground(width: usize, height: usize) -> NavGraph {
        graph(&vec![".".repeat(width).as_str(); height])
    }

    #[test]
    fn ways_are_those_of_a_graph_built_afresh_and_a_shift_touches_all_that_changed() {
        let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
        // The larger map is more than a search for pockets covers.
        for (width, height) in [(6, 5), (70, 70)] {
            for one_way_share in [0.0, 0.03, 0.3, 0.8] {
                let (mut edited, mut local) = (open_ground(width, height), 0);
                for _ in 0..400 {
                    let mut cell = if random.random_bool(0.25) { Cell::WALL } else { Cell::FLOOR };
                    if random.random_bool(one_way_share) {
                        let ways = [Direction::East, Direction::North, Direction::West, Direction::South];
                        cell = cell.with_one_way(ways[random.random_range(0..4)]);
                    }
                    let (before, vertex) = (ways(&edited), corner(&edited).choose(&mut random).unwrap());
                    let changes = edited.edit(&[Edit::Cell(edited.grid_index.node(vertex), cell)]);
                    let mut fresh = NavGraph::new(edited.map.clone());
                    fresh.add_mover(&edited.layers[0].mover);
                    assert_eq!(ways(&edited), ways(&fresh));
                    let shift = &edited.layers[0].shift;
                    for ((from, to, old), (.., new)) in before.into_iter().zip(ways(&edited)) {
                        assert!(old == new || shift.touches(|vertex| vertex == from || vertex == to));
                        assert_eq!(
                            edited.layers[0].can_return(from, to),
                            fresh.layers[0].can_return(from, to)
                        );
                    }
                    local += usize::from(!changes.is_empty() && !shift.touches(|_| false));
                }
                assert!(local > 20, "{local}");
            }
        }
    }

    #[test]
    fn on_a_one_way_map_a_door_or_a_street_that_shuts_shifts_only_what_lies_behind_it() {
        let mut rows = vec![".".repeat(70); 70];
        for (row, corner) in rows.iter_mut().zip(["..@@@@@@.", "...>>>>>.", "@@@@@@@@."]) {
            row.replace_range(..corner.len(), corner);
        }
        let mut graph = graph(&Vec::from_iter(rows.iter().map(String::as_str)));
        let index = graph.grid_index;
        let [room, stub, outside] = [(0, 0), (6, 1), (69, 69)].map(|(x, y)| index.at(x, y).unwrap());
        for (edit, (x, y), inside, can_leave, can_enter) in [
            (Edit::Open as fn(_) -> _, (0, 2), room, true, true),
            (Edit::Close, (5, 1), stub, true, false),
            (Edit::Close, (0, 2), room, false, false),
            (Edit::Open, (5, 1), room, true, false),
        ] {
            graph.edit(&[edit(index.node(index.at(x, y).unwrap()))]);
            let layer = &graph.layers[0];
            assert_eq!(layer.reachable_from(inside)(outside), can_leave);
            assert_eq!(layer.reachable_from(outside)(inside), can_enter);
            assert!(
                layer.shift.touches(|it| it == inside) && !layer.shift.touches(|it| it == outside),
                "at {x}, {y}"
            );
        }
    }
}
