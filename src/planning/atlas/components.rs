//! Which sites are joined, kept up to date through edits at a cost that follows what they touch.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::Roads;
use crate::planning::motion::Site;

/// The label of a site on which the layer's movers don't fit.
const CLOSED: u32 = 0;

pub struct Components {
    labels: Vec<u32>,
    /// A union-find forest over labels. A label's parent is never higher than itself.
    parents: Vec<u32>,
    sites: usize,
}

impl Components {
    pub fn new(roads: Roads<'_>, sites: usize, fits: impl Fn(Site) -> bool) -> Self {
        let mut components = Self { labels: vec![CLOSED; sites], parents: vec![CLOSED], sites: 0 };
        let mut frontier = VecDeque::new();
        for seed in (0..sites as Site).filter(|&site| fits(site)) {
            components.sites += 1;
            if components.contains(seed) {
                continue;
            }
            let label = components.fresh_label();
            components.labels[seed as usize] = label;
            frontier.push_back(seed);
            while let Some(site) = frontier.pop_front() {
                roads.neighbours(site, |other| {
                    if std::mem::replace(&mut components.labels[other as usize], label) == CLOSED {
                        frontier.push_back(other);
                    }
                });
            }
        }
        components
    }

    #[inline]
    pub fn contains(&self, site: Site) -> bool {
        self.labels[site as usize] != CLOSED
    }

    pub fn sites(&self) -> usize {
        self.sites
    }

    pub fn joined(&self, one: Site, other: Site) -> bool {
        self.contains(one) && self.root(one) == self.root(other)
    }

    fn root(&self, site: Site) -> u32 {
        let mut label = self.labels[site as usize];
        while self.parents[label as usize] != label {
            label = self.parents[label as usize];
        }
        label
    }

    fn fresh_label(&mut self) -> u32 {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() as u32 - 1
    }

    /// Takes in sites that opened or closed, and edges that came and went. `roads` already shows all that.
    pub fn update(
        &mut self,
        roads: Roads<'_>,
        flipped: &[Site],
        joined: &[(Site, Site)],
        parted: &[(Site, Site)],
    ) {
        // Every toggle of a door takes a label. Starting afresh now and then keeps memory flat.
        if self.parents.len() > 2 * self.labels.len() {
            let labels = &self.labels;
            let fits = |site: Site| (labels[site as usize] != CLOSED) != flipped.contains(&site);
            return *self = Self::new(roads, labels.len(), fits);
        }
        for &site in flipped {
            let opens = !self.contains(site);
            self.labels[site as usize] = if opens { self.fresh_label() } else { CLOSED };
            self.sites = if opens { self.sites + 1 } else { self.sites - 1 };
        }
        for &(one, other) in joined {
            let (one, other) = (self.root(one), self.root(other));
            self.parents[one.max(other) as usize] = one.min(other);
        }
        let mut ends: Vec<(u32, Site)> = (parted.iter().flat_map(|&(one, other)| [one, other]))
            .filter(|&site| self.contains(site))
            .map(|site| (self.root(site), site))
            .collect();
        ends.sort_unstable();
        ends.dedup();
        for same in ends.chunk_by(|a, b| a.0 == b.0) {
            self.split(roads, same.iter().map(|end| end.1));
        }
    }

    /// Floods from all the ends in turn, merging floods that meet, until one is left.
    /// A flood that runs dry is a component of its own, so the largest is never explored in full.
    fn split(&mut self, roads: Roads<'_>, ends: impl Iterator<Item = Site>) {
        let mut floods: Vec<VecDeque<Site>> = ends.map(|site| VecDeque::from([site])).collect();
        let mut seen: HashMap<Site, usize> =
            floods.iter().enumerate().map(|(id, flood)| (flood[0], id)).collect();
        let mut leader: Vec<usize> = (0..floods.len()).collect();
        let mut running = floods.len();
        for id in (0..floods.len()).cycle() {
            if running <= 1 {
                return;
            }
            let Some(site) = floods[id].pop_front() else { continue };
            roads.neighbours(site, |other| match seen.get(&other).map(|&finder| leader[finder]) {
                None => {
                    seen.insert(other, id);
                    floods[id].push_back(other);
                }
                Some(rival) if rival != id => {
                    let mut frontier = std::mem::take(&mut floods[rival]);
                    floods[id].append(&mut frontier);
                    leader.iter_mut().filter(|leader| **leader == rival).for_each(|leader| *leader = id);
                    running -= 1;
                }
                Some(_) => {}
            });
            if floods[id].is_empty() && running > 1 {
                let label = self.fresh_label();
                for (&site, _) in seen.iter().filter(|(_, finder)| leader[**finder] == id) {
                    self.labels[site as usize] = label;
                }
                running -= 1;
            }
        }
    }
}
