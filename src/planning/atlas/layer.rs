//! One way of moving: its edges, and what they connect.

use hashbrown::HashMap;

use super::components::Components;
use super::lanes::Lanes;
use super::strong::StrongComponents;
use super::{Atlas, Roads};
use crate::planning::motion::{Mover, Site};

/// The map for all the movers that go alike. Edges join only sites on which they fit.
pub struct Layer {
    pub mover: Mover,
    /// Its index in [`Atlas::links`].
    pub links: usize,
    pub(super) costs: Vec<u16>,
    pub lanes: Lanes,
    /// No edge has ever cost less for its length. It keeps straight-line estimates low enough.
    pub cheapest: f64,
    /// Counts the edits that changed the layer.
    pub version: u64,
    /// For each site that an edit made dearer or impossible to enter by some edge, the version that did so.
    pub(super) worsened: HashMap<Site, u64>,
    pub(super) components: Components,
    /// The links that can be taken in one direction only.
    pub(super) one_way_links: usize,
    /// Present while there are any.
    pub(super) strong: Option<StrongComponents>,
}

impl Layer {
    /// Reads from the map every edge that `mover` can take along the atlas's links with this index.
    pub(super) fn new(atlas: &Atlas, mover: &Mover, links_index: usize) -> Self {
        let (frame, links) = (atlas.frame, &atlas.links[links_index]);
        let sites = || (0..frame.sites() as Site).filter(|&site| frame.contains(site));
        let mut fits = vec![false; frame.sites()];
        sites().for_each(|site| fits[site as usize] = mover.fits(&atlas.map, frame, site));
        let fits = |site: Site| fits.get(site as usize) == Some(&true);
        let (mut costs, mut cheapest) = (vec![0; links.edge_count(frame)], f64::MAX);
        let mut one_way_links = 0;
        for site in sites().filter(|&site| fits(site)) {
            links.for_each(site, |link| {
                if fits(link.other) {
                    costs[link.inward] = atlas.measure(mover, link.other, site, &mut cheapest);
                    let both_known = link.other < site;
                    let back = costs.get(link.outward).is_some_and(|&cost| cost != 0);
                    one_way_links += usize::from(both_known && back != (costs[link.inward] != 0));
                }
            });
        }
        let roads = Roads { links, costs: &costs };
        let components = Components::new(roads, frame.sites(), fits);
        let strong = (one_way_links > 0).then(|| StrongComponents::new(roads, frame.sites(), fits));
        let lanes = Lanes::new(frame, fits);
        let (mover, links, worsened) = (mover.clone(), links_index, HashMap::new());
        Self { mover, links, costs, lanes, cheapest, version: 0, worsened, components, one_way_links, strong }
    }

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

    /// Whether every edge has a reverse.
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
