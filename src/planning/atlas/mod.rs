//! The map as the planner sees it: for each way of moving, its edges, their costs and what is connected.

mod components;
mod links;
mod nearest;
mod strong;

use std::collections::BTreeMap;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::motion::{Frame, Mover, MoverId, Site};
use crate::map::{CompiledMap, Edit, MapData, NodeId};
use components::Components;
pub use links::{Link, Links};
use strong::StrongComponents;

/// What a plain step costs in the planner's integers. Fine enough for √2 and for light traffic.
pub const STEP_COST: u32 = 64;

/// A network of links with a cost on each edge, 0 where there is no edge.
#[derive(Clone, Copy)]
pub struct Roads<'a> {
    pub links: &'a Links,
    pub costs: &'a [u16],
}

impl Roads<'_> {
    #[inline]
    pub fn cost(self, edge: usize) -> u32 {
        self.costs.get(edge).map_or(0, |&cost| cost.into())
    }

    /// Visits each site that an edge leads to from `site`, with the edge's cost.
    #[inline]
    pub fn exits(self, site: Site, mut visit: impl FnMut(Site, u32)) {
        self.links.for_each(site, |link| match self.cost(link.outward) {
            0 => {}
            cost => visit(link.other, cost),
        });
    }

    /// Visits each site from which an edge leads to `site`, with the edge's cost.
    #[inline]
    pub fn entries(self, site: Site, mut visit: impl FnMut(Site, u32)) {
        self.links.for_each(site, |link| match self.cost(link.inward) {
            0 => {}
            cost => visit(link.other, cost),
        });
    }

    /// Visits each site joined to `site` by an edge in either direction.
    #[inline]
    pub fn neighbours(self, site: Site, mut visit: impl FnMut(Site)) {
        self.links.for_each(site, |link| {
            if self.cost(link.inward) != 0 || self.cost(link.outward) != 0 {
                visit(link.other);
            }
        });
    }

    pub fn has_edge(self, from: Site, to: Site) -> bool {
        self.links.between(from, to).is_some_and(|link| self.cost(link.outward) != 0)
    }
}

/// The map for all the movers that go alike. Edges join only sites on which they fit.
pub struct Layer {
    pub mover: Mover,
    /// Its index in [`Atlas::links`].
    pub links: usize,
    costs: Vec<u16>,
    /// No edge has ever cost less for its length. It keeps straight-line estimates low enough.
    pub cheapest: f64,
    /// Counts the edits that changed the layer.
    pub version: u64,
    /// For each site that an edit made dearer or impossible to enter by some edge, the version that did so.
    worsened: HashMap<Site, u64>,
    components: Components,
    /// The links that can be taken in one direction only.
    one_way_links: usize,
    /// Present while there are any.
    strong: Option<StrongComponents>,
}

impl Layer {
    /// Whether its movers fit on `site`.
    #[inline]
    pub fn stands(&self, site: Site) -> bool {
        self.components.contains(site)
    }

    pub fn open_sites(&self) -> usize {
        self.components.sites()
    }

    /// Whether two sites are joined, if the direction of edges is ignored.
    pub fn joined(&self, one: Site, other: Site) -> bool {
        self.components.joined(one, other)
    }

    pub fn is_two_way(&self) -> bool {
        self.strong.is_none()
    }

    /// Whether an agent that takes an edge between the two can find a way back.
    #[inline]
    pub fn can_return(&self, from: Site, to: Site) -> bool {
        self.strong.as_ref().is_none_or(|strong| strong.same(from, to))
    }

    /// A test of whether a site can be reached from `from`.
    pub fn reachable_from(&self, from: Site) -> impl Fn(Site) -> bool {
        let downstream = self.strong.as_ref().map(|strong| strong.reachable_from(from));
        move |to| self.joined(from, to) && downstream.as_ref().is_none_or(|reaches| reaches(to))
    }
}

/// An edge of a layer whose cost an edit changed.
pub struct Change {
    pub layer: usize,
    pub from: Site,
    pub to: Site,
    pub old: u16,
    pub new: u16,
}

/// What an atlas has picked up from past edits, and can't be worked out from the map as it is now.
#[derive(Serialize, Deserialize)]
pub struct AtlasHistory {
    unit: f64,
    graph: Option<Links>,
    layers: Vec<(f64, u64, BTreeMap<Site, u64>)>,
}

pub struct Atlas {
    pub map: CompiledMap,
    pub frame: Frame,
    /// The map's cost that counts as one step.
    unit: f64,
    pub links: Vec<Links>,
    pub layers: Vec<Layer>,
    layer_of_mover: Vec<usize>,
}

impl Atlas {
    pub fn new(map: CompiledMap) -> Self {
        let frame = Frame::new(&map);
        let (unit, links) = if frame.is_grid {
            (1.0, Vec::new())
        } else {
            (median_cost(&map), vec![Links::of_graph(frame, &map)])
        };
        Self { map, frame, unit, links, layers: Vec::new(), layer_of_mover: Vec::new() }
    }

    pub fn history(&self) -> AtlasHistory {
        AtlasHistory {
            unit: self.unit,
            graph: (!self.frame.is_grid).then(|| self.links[0].clone()),
            layers: self
                .layers
                .iter()
                .map(|layer| (layer.cheapest, layer.version, layer.worsened.clone().into_iter().collect()))
                .collect(),
        }
    }

    pub fn restore(map: CompiledMap, movers: &[Mover], history: AtlasHistory) -> Self {
        let mut atlas = Self::new(map);
        atlas.unit = history.unit;
        if let Some(links) = history.graph {
            atlas.links = vec![links];
        }
        movers.iter().for_each(|mover| atlas.add_mover(mover));
        for (layer, past) in atlas.layers.iter_mut().zip(history.layers) {
            (layer.cheapest, layer.version, layer.worsened) = (past.0, past.1, past.2.into_iter().collect());
        }
        atlas
    }

    #[inline]
    pub fn layer_of(&self, mover: MoverId) -> usize {
        self.layer_of_mover[usize::from(mover)]
    }

    /// A layer's edges at the costs that the map gives them.
    #[inline]
    pub fn roads(&self, layer: usize) -> Roads<'_> {
        let layer = &self.layers[layer];
        Roads { links: &self.links[layer.links], costs: &layer.costs }
    }

    /// Registers the next mover, and builds its layer if it is the first to go that way.
    pub fn add_mover(&mut self, mover: &Mover) {
        let known = self.layers.iter().position(|layer| layer.mover.goes_like(mover));
        self.layer_of_mover.push(known.unwrap_or(self.layers.len()));
        if known.is_some() {
            return;
        }
        let links_index = self.links_for(mover);
        let (frame, links) = (self.frame, &self.links[links_index]);
        let sites = || (0..frame.sites() as Site).filter(|&site| frame.contains(site));
        let mut fits = vec![false; frame.sites()];
        sites().for_each(|site| fits[site as usize] = mover.fits(&self.map, frame, site));
        let fits = |site: Site| fits.get(site as usize) == Some(&true);
        let (mut costs, mut cheapest) = (vec![0; links.edge_count(frame)], f64::MAX);
        let mut one_way_links = 0;
        for site in sites().filter(|&site| fits(site)) {
            links.for_each(site, |link| {
                if fits(link.other) {
                    costs[link.inward] = self.measure(mover, link.other, site, &mut cheapest);
                    let both_known = link.other < site;
                    let back = costs.get(link.outward).is_some_and(|&cost| cost != 0);
                    one_way_links += usize::from(both_known && back != (costs[link.inward] != 0));
                }
            });
        }
        let roads = Roads { links, costs: &costs };
        let components = Components::new(roads, frame.sites(), fits);
        let strong = (one_way_links > 0).then(|| StrongComponents::new(roads, frame.sites(), fits));
        let mover = mover.clone();
        let links = links_index;
        self.layers.push(Layer {
            mover,
            links,
            costs,
            cheapest,
            version: 0,
            worsened: HashMap::new(),
            components,
            one_way_links,
            strong,
        });
    }

    fn links_for(&mut self, mover: &Mover) -> usize {
        if !self.frame.is_grid {
            return 0;
        }
        let links = Links::of_grid(self.frame, &mover.strides);
        self.links.iter().position(|known| known.same_grid(&links)).unwrap_or_else(|| {
            self.links.push(links);
            self.links.len() - 1
        })
    }

    /// The cost of a move in the planner's integers, or 0. Lowers `cheapest` to its cost for its length.
    #[inline]
    fn measure(&self, mover: &Mover, from: Site, to: Site, cheapest: &mut f64) -> u16 {
        let Some(cost) = mover.cost(&self.map, self.frame, from, to) else { return 0 };
        let cost = ((cost / self.unit * f64::from(STEP_COST) + 0.5) as u16).max(1);
        let length = self.span(from, to);
        if f64::from(cost) < *cheapest * length {
            *cheapest = f64::from(cost) / length;
        }
        cost
    }

    /// The straight-line distance between two sites: in cells on a grid, and 0 on a map without positions.
    #[inline]
    pub fn span(&self, one: Site, other: Site) -> f64 {
        if self.frame.is_grid {
            let (dx, dy) = self.frame.heading(one, other);
            return f64::from(dx * dx + dy * dy).sqrt();
        }
        let ends = self.map.position(NodeId(one)).zip(self.map.position(NodeId(other)));
        ends.map_or(0.0, |(one, other)| one.distance(other))
    }

    /// Whether an edit after `version` took an edge out of a route, or left one dearer than a plain step.
    pub fn has_worsened(&self, layer: usize, route: &[Site], version: u64) -> bool {
        let (roads, worsened) = (self.roads(layer), &self.layers[layer].worsened);
        route.windows(2).filter(|hop| worsened.get(&hop[1]).is_some_and(|&edit| edit > version)).any(|hop| {
            let cost = roads.links.between(hop[1], hop[0]).map_or(0, |link| roads.cost(link.inward));
            cost != STEP_COST
        })
    }

    /// Makes edits that the host has accepted, and returns the edges that changed.
    pub fn edit(&mut self, edits: &[Edit]) -> Vec<Change> {
        let mut changes = Vec::new();
        for edit in edits {
            if self.map.apply(edit).is_err() {
                continue;
            }
            let site = self.frame.site(edit.node());
            if let Edit::AddEdge(_, edge) = edit
                && self.links[0].between(site, edge.to.0).is_none()
            {
                self.links[0].join(site, edge.to.0);
                let count = self.links[0].edge_count(self.frame);
                self.layers.iter_mut().for_each(|layer| layer.costs.resize(count, 0));
            }
            (0..self.layers.len()).for_each(|layer| self.refresh_around(layer, site, &mut changes));
        }
        for index in 0..self.layers.len() {
            let layer = &self.layers[index];
            if !edits.is_empty() && layer.one_way_links > 0 && layer.strong.is_none() {
                let strong =
                    StrongComponents::new(self.roads(index), self.frame.sites(), |site| layer.stands(site));
                self.layers[index].strong = Some(strong);
            }
        }
        changes
    }

    /// Reads again every edge of a layer that the node at `edited` can affect.
    fn refresh_around(&mut self, index: usize, edited: Site, changes: &mut Vec<Change>) {
        let (frame, layer) = (self.frame, &self.layers[index]);
        let links = &self.links[layer.links];
        let mut sites = vec![edited];
        if frame.is_grid {
            let longest = layer.mover.strides.iter().map(|stride| stride.dx.abs().max(stride.dy.abs())).max();
            let (reach, (x, y)) = (layer.mover.reach + longest.unwrap_or(0), frame.xy(edited));
            let row = |y| (x - reach..=x + reach).filter_map(move |x| frame.at(x, y));
            sites = (y - reach..=y + reach).flat_map(row).collect();
        } else {
            links.for_each(edited, |link| sites.push(link.other));
        }
        let fits = |site| frame.contains(site) && layer.mover.fits(&self.map, frame, site);
        let flipped: Vec<Site> =
            sites.iter().copied().filter(|&site| fits(site) != layer.stands(site)).collect();
        let (mut cheapest, mut changed) = (layer.cheapest, Vec::new());
        for &to in &sites {
            let open = fits(to);
            links.for_each(to, |link| {
                let usable = open && fits(link.other);
                let new = if usable { self.measure(&layer.mover, link.other, to, &mut cheapest) } else { 0 };
                let old = layer.costs[link.inward];
                if new != old {
                    changed.push((link, Change { layer: index, from: link.other, to, old, new }));
                }
            });
        }
        if changed.is_empty() && flipped.is_empty() {
            return;
        }
        let layer = &mut self.layers[index];
        (layer.cheapest, layer.version) = (cheapest, layer.version + 1);
        let (mut joined, mut parted) = (Vec::new(), Vec::new());
        for (link, change) in changed {
            layer.costs[link.inward] = change.new;
            if change.old != 0 && (change.new == 0 || change.new > change.old) {
                layer.worsened.insert(change.to, layer.version);
            }
            if (change.old == 0) != (change.new == 0) {
                let two_way_or_gone = (layer.costs[link.outward] == 0) == (change.new == 0);
                layer.one_way_links =
                    layer.one_way_links.wrapping_add_signed(if two_way_or_gone { -1 } else { 1 });
                if change.new == 0 { &mut parted } else { &mut joined }.push((change.from, change.to));
            }
            changes.push(change);
        }
        if !(flipped.is_empty() && joined.is_empty() && parted.is_empty()) {
            layer.strong = None;
            layer.components.update(Roads { links, costs: &layer.costs }, &flipped, &joined, &parted);
        }
    }

    pub fn memory(&self) -> usize {
        let sites = self.frame.sites();
        let layer =
            |layer: &Layer| 2 * layer.costs.len() + sites * if layer.strong.is_some() { 8 } else { 4 };
        self.layers.iter().map(layer).sum::<usize>() + self.map.node_count()
    }
}

fn median_cost(map: &CompiledMap) -> f64 {
    let nodes = (0..map.node_count() as u32).map(NodeId);
    let mut costs: Vec<f64> = nodes.flat_map(|node| map.stored_edges(node)).map(|edge| edge.cost).collect();
    let middle = costs.len() / 2;
    if costs.is_empty() { 1.0 } else { *costs.select_nth_unstable_by(middle, f64::total_cmp).1 }
}
