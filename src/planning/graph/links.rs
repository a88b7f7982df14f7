//! Which vertices are next to which, whoever may pass between them.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::limits::MAX_REACH;
use crate::map::{CompiledMap, NodeId, Stride};
use crate::planning::motion::{GridIndex, PAGE_VERTICES, Vertex};

/// One of a vertex's neighbours, with the ids of the edges between them.
///
/// Both directions always have an id, so a search can run either way. A direction that can't be taken costs 0.
/// On a grid's rim `other` may be no vertex at all, and `outward` past the end of an array.
#[derive(Clone, Copy)]
pub struct Link {
    /// The link's position among the vertex's links. It never changes.
    pub index: usize,
    pub other: Vertex,
    pub inward: usize,
    pub outward: usize,
}

impl Link {
    #[inline(always)]
    fn on_grid(vertex: Vertex, jump: u32, index: usize, degree: usize) -> Self {
        let other = vertex.wrapping_add(jump);
        let outward = (other as usize).wrapping_mul(degree).wrapping_add(index ^ 1);
        Self { index, other, inward: vertex as usize * degree + index, outward }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Links {
    /// A grid with the four straight moves. It is the commonest, so its loops are unrolled.
    Square(Box<[[u32; 4]; PAGE_VERTICES]>),
    /// Implicit: neighbours follow from a vertex's place in its page. Opposite headings are side by side.
    Grid { degree: usize, jumps_by_place: Vec<u32>, far: FarLinks },
    /// Each vertex's neighbours, with the inward edge. An edge's reverse has the same id but for the lowest bit.
    Graph { neighbours: Vec<Vec<(Vertex, u32)>>, edge_count: u32 },
}

/// The neighbours that a grid's stairs and portals add. Their edges are numbered in pairs, as a graph's are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FarLinks {
    /// A bit for each vertex that has any, by page. It spares searches a look at `neighbours`.
    ends: Vec<u32>,
    neighbours: BTreeMap<Vertex, Vec<(Vertex, u32)>>,
    /// The id from which their edges count.
    first_edge: usize,
    edge_count: u32,
}

impl FarLinks {
    #[inline(always)]
    fn of(&self, vertex: Vertex) -> &[(Vertex, u32)] {
        match self.ends.get(vertex as usize / PAGE_VERTICES) {
            Some(bits) if bits >> (vertex as usize % PAGE_VERTICES) & 1 == 1 => self.listed(vertex),
            _ => &[],
        }
    }

    #[cold]
    fn listed(&self, vertex: Vertex) -> &[(Vertex, u32)] {
        self.neighbours.get(&vertex).map_or(&[], Vec::as_slice)
    }

    fn join(&mut self, grid_index: GridIndex, degree: usize, one: Vertex, other: Vertex) {
        // A move off the grid's rim names an edge past the grid's own, and that must not be one of these.
        let beyond = grid_index.tiled(0, grid_index.height as i32 + 2 * MAX_REACH);
        self.first_edge = (beyond as usize + 2 * PAGE_VERTICES) * degree;
        self.ends.resize(grid_index.pages(), 0);
        for (vertex, neighbour) in [(one, other), (other, one)] {
            self.ends[vertex as usize / PAGE_VERTICES] |= 1 << (vertex as usize % PAGE_VERTICES);
            self.neighbours.entry(vertex).or_default().push((neighbour, self.edge_count));
            self.edge_count += 1;
        }
    }
}

/// The change in x and y along each of the links that a grid has for these moves.
pub fn headings(strides: &[Stride]) -> Vec<(i32, i32)> {
    let mut headings = Vec::new();
    for &Stride { dx, dy, .. } in strides {
        if !headings.contains(&(dx, dy)) {
            headings.extend([(dx, dy), (-dx, -dy)]);
        }
    }
    headings
}

impl Links {
    pub fn of_grid(grid_index: GridIndex, strides: &[Stride]) -> Self {
        let headings = headings(strides);
        let jumps_by_place: Vec<u32> = (0..PAGE_VERTICES as Vertex)
            .flat_map(|place| {
                let (x, y) = grid_index.xy(place);
                headings.iter().map(move |&(dx, dy)| grid_index.tiled(x + dx, y + dy).wrapping_sub(place))
            })
            .collect();
        match <[[u32; 4]; PAGE_VERTICES]>::try_from(jumps_by_place.as_chunks().0) {
            Ok(jumps) if headings.len() == 4 => Self::Square(Box::new(jumps)),
            _ => Self::Grid { degree: headings.len(), jumps_by_place, far: FarLinks::default() },
        }
    }

    pub fn of_graph(grid_index: GridIndex, map: &CompiledMap) -> Self {
        let mut pairs: Vec<(Vertex, Vertex)> = (0..grid_index.width)
            .flat_map(|vertex| {
                map.stored_edges(NodeId(vertex))
                    .iter()
                    .map(move |edge| (vertex.min(edge.to.0), vertex.max(edge.to.0)))
            })
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
        let mut links = Self::Graph { neighbours: vec![Vec::new(); grid_index.vertices()], edge_count: 0 };
        pairs.into_iter().for_each(|(one, other)| links.join(grid_index, one, other));
        links
    }

    /// Links two vertices that aren't linked yet.
    pub fn join(&mut self, grid_index: GridIndex, one: Vertex, other: Vertex) {
        match self {
            Self::Square(jumps) => {
                let jumps_by_place = jumps.as_flattened().to_vec();
                *self = Self::Grid { degree: 4, jumps_by_place, far: FarLinks::default() };
                self.join(grid_index, one, other);
            }
            Self::Grid { degree, far, .. } => far.join(grid_index, *degree, one, other),
            Self::Graph { neighbours, edge_count } => {
                neighbours[one as usize].push((other, *edge_count));
                neighbours[other as usize].push((one, *edge_count + 1));
                *edge_count += 2;
            }
        }
    }

    /// One more than the highest edge id.
    pub fn edge_count(&self, grid_index: GridIndex) -> usize {
        match self {
            Self::Square(_) => grid_index.vertices() * 4,
            Self::Grid { far, .. } if far.edge_count > 0 => far.first_edge + far.edge_count as usize,
            Self::Grid { degree, .. } => grid_index.vertices() * degree,
            Self::Graph { edge_count, .. } => *edge_count as usize,
        }
    }

    /// The most links that a vertex has on the page that begins at `first`.
    pub fn page_degree(&self, first: Vertex) -> usize {
        match self {
            Self::Square(_) => 4,
            Self::Grid { degree, far, .. } => {
                let ends = far.neighbours.range(first..first + PAGE_VERTICES as Vertex);
                degree + ends.map(|(_, neighbours)| neighbours.len()).max().unwrap_or(0)
            }
            Self::Graph { neighbours, .. } => {
                neighbours[first as usize..][..PAGE_VERTICES].iter().map(Vec::len).max().unwrap_or(0)
            }
        }
    }

    #[inline(always)]
    pub fn for_each(&self, vertex: Vertex, mut visit: impl FnMut(Link)) {
        let place = vertex as usize % PAGE_VERTICES;
        let (listed, first_index, first_edge) = match self {
            Self::Square(jumps) => {
                let [first, second, third, fourth] = jumps[place];
                visit(Link::on_grid(vertex, first, 0, 4));
                visit(Link::on_grid(vertex, second, 1, 4));
                visit(Link::on_grid(vertex, third, 2, 4));
                return visit(Link::on_grid(vertex, fourth, 3, 4));
            }
            &Self::Grid { degree, ref jumps_by_place, ref far } => {
                for (index, &jump) in jumps_by_place[place * degree..][..degree].iter().enumerate() {
                    visit(Link::on_grid(vertex, jump, index, degree));
                }
                (far.of(vertex), degree, far.first_edge)
            }
            Self::Graph { neighbours, .. } => (&neighbours[vertex as usize][..], 0, 0),
        };
        for (index, &(other, edge)) in (first_index..).zip(listed) {
            let inward = first_edge + edge as usize;
            visit(Link { index, other, inward, outward: inward ^ 1 });
        }
    }

    /// How many of each vertex's links are a grid's own.
    pub fn grid_degree(&self) -> usize {
        match self {
            Self::Square(_) => 4,
            Self::Grid { degree, .. } => *degree,
            Self::Graph { .. } => 0,
        }
    }

    /// The first of the edges into a vertex and how many they are, if it has just a grid's 4 or 8 links.
    #[inline(always)]
    pub fn run_into(&self, vertex: Vertex) -> Option<(usize, usize)> {
        let degree = Some(self.grid_degree())
            .filter(|&degree| self.plain_jumps().is_some() && matches!(degree, 4 | 8))?;
        Some((vertex as usize * degree, degree))
    }

    /// What takes a vertex at each place in a page to its `N` neighbours, if every vertex has just so many.
    #[inline]
    pub fn jumps<const N: usize>(&self) -> Option<&[[u32; N]; PAGE_VERTICES]> {
        self.plain_jumps()?.as_chunks().0.try_into().ok().filter(|_| self.grid_degree() == N)
    }

    /// The jumps of all places in a page, if no vertex has other links than a grid's own.
    #[inline(always)]
    fn plain_jumps(&self) -> Option<&[u32]> {
        match self {
            Self::Square(jumps) => Some(jumps.as_flattened()),
            Self::Grid { jumps_by_place, far, .. } if far.edge_count == 0 => Some(jumps_by_place),
            _ => None,
        }
    }

    /// Visits the grid's own link with this index, and those that are not the grid's own.
    #[inline(always)]
    pub fn one_and_far(&self, vertex: Vertex, index: usize, mut visit: impl FnMut(Link)) {
        match self {
            Self::Square(jumps) => {
                visit(Link::on_grid(vertex, jumps[vertex as usize % PAGE_VERTICES][index], index, 4))
            }
            _ => self.for_each(vertex, |link| {
                if link.index == index || link.index >= self.grid_degree() {
                    visit(link)
                }
            }),
        }
    }

    #[inline(always)]
    pub fn between(&self, vertex: Vertex, other: Vertex) -> Option<Link> {
        fn among<const N: usize>(
            jumps: &[[u32; N]; PAGE_VERTICES],
            vertex: Vertex,
            jump: u32,
        ) -> Option<Link> {
            let matches = jumps[vertex as usize % PAGE_VERTICES]
                .iter()
                .rev()
                .fold(0u32, |bits, &it| bits << 1 | u32::from(it == jump));
            (matches != 0).then(|| Link::on_grid(vertex, jump, matches.ilog2() as usize, N))
        }
        let jump = other.wrapping_sub(vertex);
        if let Self::Square(jumps) = self {
            among(jumps, vertex, jump)
        } else if let Some(jumps) = self.jumps::<8>() {
            among(jumps, vertex, jump)
        } else {
            self.search_between(vertex, other)
        }
    }

    fn search_between(&self, vertex: Vertex, other: Vertex) -> Option<Link> {
        let mut found = None;
        self.for_each(
            vertex,
            #[inline(always)]
            |link| found = select_unpredictable(link.other == other, Some(link), found),
        );
        found
    }
}
