//! Reachability along one-way edges, from strongly connected components.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use hashbrown::HashSet;

use super::Edges;
use crate::planning::motion::Vertex;
use crate::planning::tuning::BYPASS_VERTICES;
use crate::traversal::{Rings, strong_components};

/// The most full searches for pockets after one edit: both ways from each cell round a door of a large mover.
const POCKET_SEARCHES: usize = 32;

#[derive(Clone)]
pub struct StrongComponents {
    /// 0 for a closed vertex.
    labels: Vec<u32>,
    /// The edges between components, as sorted pairs of labels.
    bridges: Vec<(u32, u32)>,
    /// No component has a higher label.
    last_label: u32,
}

/// What one edit did to a layer.
pub struct Change<'a> {
    /// The vertices that opened or closed.
    pub flipped: &'a [Vertex],
    /// The other ends of the edges that came or went.
    pub ends: &'a BTreeSet<Vertex>,
    /// The edges that came.
    pub joined: &'a [(Vertex, Vertex)],
}

impl StrongComponents {
    pub fn new(edges: Edges<'_>, vertices: usize, fits: impl Fn(Vertex) -> bool) -> Self {
        let labels = strong_components(
            vertices,
            &fits,
            |vertex, reach| edges.exits(vertex, reach),
            |vertex, reach| edges.entries(vertex, reach),
        );
        let mut bridges = Vec::new();
        for vertex in (0..vertices as Vertex).filter(|&vertex| fits(vertex)) {
            edges.exits(vertex, |other| {
                if labels[vertex as usize] != labels[other as usize] {
                    bridges.push((labels[vertex as usize], labels[other as usize]));
                }
            });
        }
        bridges.sort_unstable();
        bridges.dedup();
        Self { last_label: labels.iter().copied().max().unwrap_or(0), labels, bridges }
    }

    #[inline]
    pub fn same(&self, one: Vertex, other: Vertex) -> bool {
        self.labels[one as usize] == self.labels[other as usize]
    }

    /// Takes in an edit, which `edges` already shows, if it changes ways only to and from a few vertices. Returns
    /// those vertices, or `None` if the components must be found afresh.
    pub fn update(&mut self, edges: Edges<'_>, change: &Change<'_>) -> Option<Vec<Vertex>> {
        let mut patch = HashSet::from_iter(change.flipped.iter().copied());
        let border = self.border(edges, &patch, change.ends).or_else(|| {
            let (pockets, far) = pockets(edges, change)?;
            patch.extend(pockets);
            self.absorb_outskirts(edges, &mut patch, far)?;
            self.border(edges, &patch, change.ends)
        })?;
        let was_closed = |vertex: Vertex| self.labels[vertex as usize] == 0;
        let closed =
            BTreeSet::from_iter(change.flipped.iter().copied().filter(|&vertex| !was_closed(vertex)));
        let mut patch = Vec::from_iter(patch);
        patch.sort_unstable();
        let surrounding = border.first().map_or(0, |&vertex| self.labels[vertex as usize]);
        self.relabel(edges, &patch, &closed, surrounding)?;
        Some(patch)
    }

    /// Adds to a patch the streets that lead only into it or out of it, and the small components between it and that of
    /// a vertex `far` away. `None` if those are too many.
    fn absorb_outskirts(
        &self,
        edges: Edges<'_>,
        patch: &mut HashSet<Vertex>,
        far: Option<Vertex>,
    ) -> Option<()> {
        // A larger patch only takes in more, so the order makes no difference.
        let mut open = Vec::from_iter(patch.iter().copied());
        while let Some(vertex) = open.pop() {
            edges.neighbours(vertex, |other| {
                let (mut leaves, mut is_entered) = (false, false);
                edges.exits(other, |next| leaves |= !patch.contains(&next));
                edges.entries(other, |last| is_entered |= !patch.contains(&last));
                let is_outside = leaves && is_entered && far.is_none_or(|far| self.same(other, far));
                open.extend((!is_outside && patch.insert(other)).then_some(other));
            });
            (patch.len() < BYPASS_VERTICES).then_some(())?;
        }
        Some(())
    }

    /// The vertices round a patch and the `ends` outside it, if they all were in one component and still are.
    ///
    /// Any way through the patch then has a way round it, so no way between two other vertices has come or gone.
    fn border(
        &self,
        edges: Edges<'_>,
        patch: &HashSet<Vertex>,
        ends: &BTreeSet<Vertex>,
    ) -> Option<BTreeSet<Vertex>> {
        let mut border = BTreeSet::new();
        let mut add = |vertex| border.extend((!patch.contains(&vertex)).then_some(vertex));
        ends.iter().copied().for_each(&mut add);
        patch.iter().for_each(|&vertex| edges.neighbours(vertex, &mut add));
        let stays_whole = border.first().is_none_or(|&first| {
            border.iter().all(|&vertex| self.same(first, vertex))
                && finds_all(first, &border, |vertex, reach| edges.exits(vertex, reach))
                && finds_all(first, &border, |vertex, reach| edges.entries(vertex, reach))
        });
        stays_whole.then_some(border)
    }

    /// Finds the components of a sorted patch whose border has the label `surrounding`. `None` if labels run out.
    fn relabel(
        &mut self,
        edges: Edges<'_>,
        patch: &[Vertex],
        closed: &BTreeSet<Vertex>,
        surrounding: u32,
    ) -> Option<()> {
        // The patch becomes a small graph, whose last node stands for everything outside.
        let node = |vertex: Vertex| patch.binary_search(&vertex).unwrap_or(patch.len());
        let [mut exits, mut entries] = [(); 2].map(|()| vec![Vec::new(); patch.len() + 1]);
        let mut join = |from: usize, to: usize| {
            exits[from].push(to as u32);
            entries[to].push(from as u32);
        };
        for (index, &vertex) in patch.iter().enumerate() {
            edges.exits(vertex, |other| join(index, node(other)));
            edges.entries(vertex, |other| join(node(other), index));
        }
        let local = strong_components(
            patch.len() + 1,
            |_| true,
            |node, reach| exits[node as usize].iter().copied().for_each(reach),
            |node, reach| entries[node as usize].iter().copied().for_each(reach),
        );

        let first_free = self.last_label;
        self.last_label = first_free.checked_add(local.len() as u32)?;
        let label = |node: usize| {
            if local[node] == local[patch.len()] { surrounding } else { first_free + local[node] }
        };
        let mut retired = HashSet::new();
        for (index, vertex) in patch.iter().enumerate() {
            let new = if closed.contains(vertex) { 0 } else { label(index) };
            retired.insert(std::mem::replace(&mut self.labels[*vertex as usize], new));
        }
        retired.retain(|&label| label != surrounding && label != 0);
        let bridges =
            exits.iter().enumerate().flat_map(|(from, ends)| ends.iter().map(move |&to| (from, to as usize)));
        let bridges = BTreeSet::from_iter(
            bridges.map(|(from, to)| (label(from), label(to))).filter(|(from, to)| from != to),
        );
        if !(retired.is_empty() && bridges.is_empty()) {
            self.bridges.retain(|(from, to)| !retired.contains(from) && !retired.contains(to));
            self.bridges.extend(bridges);
            self.bridges.sort();
        }
        Some(())
    }

    pub fn reachable_from(&self, from: Vertex) -> impl Fn(Vertex) -> bool {
        let downstream = LazyCell::new(move || self.downstream(self.labels[from as usize]));
        move |to| self.same(from, to) || downstream.contains(&self.labels[to as usize])
    }

    fn downstream(&self, label: u32) -> HashSet<u32> {
        let (mut stack, mut reached) = (vec![label], HashSet::new());
        while let Some(label) = stack.pop() {
            let onward = &self.bridges[self.bridges.partition_point(|bridge| bridge.0 < label)..];
            let ends = onward.iter().take_while(|bridge| bridge.0 == label).map(|bridge| bridge.1);
            stack.extend(ends.filter(|&end| reached.insert(end)));
        }
        reached
    }
}

/// The small parts of the map that, but for the edges that came, can't be left or can't be entered from the ends of an
/// edit: a room behind a door, or the stubs of a one-way street. With them comes a vertex far outside, if there is one.
/// `None` if there are too many to search.
fn pockets(edges: Edges<'_>, change: &Change<'_>) -> Option<(Vec<Vertex>, Option<Vertex>)> {
    let joined: HashSet<(Vertex, Vertex)> = change.joined.iter().copied().collect();
    let (mut found, mut far, mut budget) = (Vec::new(), None, POCKET_SEARCHES * BYPASS_VERTICES);
    for forwards in [true, false] {
        let next = |vertex, reach: &mut dyn FnMut(Vertex)| {
            let visit = |other| {
                if !joined.contains(&if forwards { (vertex, other) } else { (other, vertex) }) {
                    reach(other);
                }
            };
            if forwards { edges.exits(vertex, visit) } else { edges.entries(vertex, visit) }
        };
        // The ends lie side by side, so most are in a pocket that is known, or soon lead to an end that is in none.
        let (mut enclosed, mut free) = (HashSet::new(), HashSet::new());
        for &end in change.ends {
            if enclosed.contains(&end) {
                continue;
            }
            let mut rings = Rings::new([end]);
            let is_free = |rings: &Rings<Vertex>| rings.outermost().iter().any(|it| free.contains(it));
            while rings.all().len() < BYPASS_VERTICES && !is_free(&rings) && rings.grow(next) {}
            budget = budget.checked_sub(rings.all().len())?;
            match rings.outermost().first() {
                Some(&vertex) => {
                    far = if is_free(&rings) { far } else { Some(vertex) };
                    free.insert(end);
                }
                None => enclosed.extend(rings.into_all()),
            }
        }
        found.extend(enclosed);
    }
    Some((found, far))
}

/// Whether a short search from `first`, which is one of the `members`, finds the others.
fn finds_all(
    first: Vertex,
    members: &BTreeSet<Vertex>,
    next: impl Fn(Vertex, &mut dyn FnMut(Vertex)),
) -> bool {
    let (mut rings, mut found) = (Rings::new([first]), 1);
    while found < members.len() && rings.all().len() < BYPASS_VERTICES && rings.grow(&next) {
        found += rings.outermost().iter().filter(|vertex| members.contains(*vertex)).count();
    }
    found == members.len()
}
