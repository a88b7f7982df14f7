//! How tightly each page is packed.

use crate::planning::atlas::Atlas;
use crate::planning::motion::{PAGE_BITS, PAGE_SITES, Site};
use crate::planning::tuning::*;

#[derive(Clone, Copy, Default)]
struct Page {
    agents: u8,
    open_sites: u8,
}

pub struct Crowding(Vec<Page>);

impl Crowding {
    pub fn new(atlas: &Atlas) -> Self {
        let mut crowding = Self(vec![Page::default(); atlas.frame.pages()]);
        (0..atlas.frame.sites() as Site).step_by(PAGE_SITES).for_each(|site| crowding.measure(atlas, site));
        crowding
    }

    /// Counts the open sites on the page of `site`.
    pub fn measure(&mut self, atlas: &Atlas, site: Site) {
        let sites = (0..PAGE_SITES as Site).map(|place| site >> PAGE_BITS << PAGE_BITS | place);
        let open = sites.filter(|&site| atlas.layers.iter().any(|layer| layer.stands(site)));
        self.0[(site >> PAGE_BITS) as usize].open_sites = open.count() as u8;
    }

    /// Counts an agent in, with `change` 1, or out, with -1.
    pub fn count(&mut self, site: Site, change: i8) {
        let agents = &mut self.0[(site >> PAGE_BITS) as usize].agents;
        *agents = agents.wrapping_add_signed(change);
    }

    /// By how many percent of its room the page of `site` is fuller than a crowd can be and still flow.
    #[inline]
    pub fn excess(&self, site: Site) -> u32 {
        let Page { agents, open_sites } = self.0[(site >> PAGE_BITS) as usize];
        (100 * u32::from(agents) / (u32::from(open_sites) + k!(NARROW))).saturating_sub(k!(FLOWING))
    }
}
