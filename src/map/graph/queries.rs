//! What a graph can be asked without a search.

use super::{EdgeId, EdgeSet, Graph, NodeSet, check_derived_edges};
use crate::map::{Edge, Grid, Kind, MapData, MapError, NodeId, Point};

impl Graph {
    /// The node whose position is exactly `point`.
    pub fn node_at(&self, point: Point) -> Option<NodeId> {
        self.places.at(point)
    }

    /// The node nearest to `point`, open or closed; of several, the lowest. `None` without positions.
    pub fn nearest_node(&self, point: Point) -> Option<NodeId> {
        self.places.nearest(point)
    }

    /// The straight-line distance between two nodes, if they have positions.
    pub fn distance(&self, from: NodeId, to: NodeId) -> Option<f64> {
        Some(self.position(from)?.distance(self.position(to)?))
    }

    /// Every node.
    pub fn all_nodes(&self) -> NodeSet {
        self.ids().collect()
    }

    /// The nodes at most `range` from `point`.
    pub fn nodes_within(&self, point: Point, range: f64) -> NodeSet {
        self.places.within(point, range).collect()
    }

    /// The nodes that an edge leads to from `node`.
    pub fn neighbours(&self, node: NodeId) -> NodeSet {
        self.edges_from(node).iter().map(|edge| edge.to).collect()
    }

    /// The nodes that `kind` can get to from `node`, itself included.
    pub fn reachable(&self, node: NodeId, kind: Kind) -> NodeSet {
        let mut frontier = Vec::from_iter((node.index() < self.node_count()).then_some(node));
        let mut reached: NodeSet = frontier.iter().copied().collect();
        while let Some(from) = frontier.pop() {
            self.edges(from, kind, &mut |to, _| frontier.extend(reached.insert(to).then_some(to)));
        }
        reached
    }

    /// Whether an edge leads from one node to the other.
    pub fn has_edge(&self, from: NodeId, to: NodeId) -> bool {
        self.edges_from(from).iter().any(|edge| edge.to == to)
    }

    /// The id of the edge from one node to the other, if there is one.
    pub fn edge_id(&self, from: NodeId, to: NodeId) -> Option<EdgeId> {
        self.edge_ids.get(&(from, to)).copied().filter(|_| self.has_edge(from, to))
    }

    /// Where an edge leads from and to, even if it has since been removed.
    pub fn edge_ends(&self, edge: EdgeId) -> Option<(NodeId, NodeId)> {
        self.ends.get(edge.index()).copied()
    }

    /// Every edge. A two-way link is two edges.
    pub fn all_edges(&self) -> EdgeSet {
        let nodes = self.all_nodes();
        self.edges_between(&nodes, &nodes)
    }

    /// The edges that lead from a node of one set to a node of the other.
    pub fn edges_between(&self, from: &NodeSet, to: &NodeSet) -> EdgeSet {
        let ends = from.iter().flat_map(|from| self.edges_from(from).iter().map(move |edge| (from, edge.to)));
        ends.filter(|ends| to.contains(ends.1)).filter_map(|ends| self.edge_ids.get(&ends).copied()).collect()
    }

    /// The edges that a path takes from each of its nodes to the next.
    pub fn edges_along(&self, path: &[NodeId]) -> EdgeSet {
        path.windows(2).filter_map(|step| self.edge_id(step[0], step[1])).collect()
    }

    /// A graph with this one's nodes, ids and positions, and an edge wherever one node sees another.
    ///
    /// Two nodes see each other if they are at most `range` apart (it may be infinite), and the grid has a
    /// line of sight for `kind` between the cells under them. An edge costs its length.
    ///
    /// ```
    /// use throng::{Graph, Grid, Kind, Point};
    ///
    /// let grid = Grid::from_rows(["..@..", "....."])?;
    /// let posts = Graph::from_positions([Point::new(0.5, 0.5), Point::new(4.5, 0.5)])?;
    /// let sight = posts.visibility(&grid, Kind::WALKER, f64::INFINITY)?;
    ///
    /// let guard = posts.nearest_node(Point::new(1.0, 0.0)).unwrap();
    /// let thief = posts.nearest_node(Point::new(4.0, 1.0)).unwrap();
    /// assert!(!sight.has_edge(guard, thief));
    /// # Ok::<(), throng::MapError>(())
    /// ```
    pub fn visibility(&self, grid: &Grid, kind: Kind, range: f64) -> Result<Self, MapError> {
        if range.is_nan() || range < 0.0 {
            return Err(MapError::Invalid(format!("the range {range} is refused: it must be 0 or more")));
        }
        let locate = |node: NodeId| {
            let refuse = |cause: &str| MapError::Invalid(format!("{node} {cause}"));
            let point = self.position(node).ok_or_else(|| refuse("has no position to look from"))?;
            Ok((point, grid.node_at(point).ok_or_else(|| refuse("lies off the grid"))?))
        };
        let places = self.ids().map(locate).collect::<Result<Vec<_>, MapError>>()?;
        let mut sight = Self::from_positions(places.iter().map(|place| place.0))?;
        for (from, &(point, cell)) in self.ids().zip(&places).filter(|(_, place)| grid.is_open(place.1, kind))
        {
            for to in self.places.within(point, range).filter(|&to| to != from) {
                let (far_point, far_cell) = places[to.index()];
                if grid.line_of_sight(cell, far_cell, kind) == Some(true) {
                    sight.push_edge(from, Edge::new(to, point.distance(far_point)))?;
                }
            }
            check_derived_edges(sight.ends.len())?;
        }
        Ok(sight)
    }
}
