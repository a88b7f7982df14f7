//! The best-first search under routes, fields and landmarks.

use crate::planning::atlas::Roads;
use crate::planning::motion::Site;
use crate::planning::queue::Queue;

/// The low bit of a mark: the site is waiting in the queue.
const WAITING: u32 = 1;
/// Distances stop growing here, so that sums of them can't overflow.
const FAR: u32 = 1 << 29;

/// Scratch for one search at a time. Starting one costs in proportion to the last, not to the map.
#[derive(Default)]
pub struct Flood {
    /// 0 where unseen, so that the system leaves untouched memory unmapped. Otherwise nearer is higher.
    marks: Vec<u32>,
    seen: Vec<Site>,
    queue: Queue,
}

#[inline]
fn mark(distance: u32) -> u32 {
    (2 * FAR - distance) << 1
}

impl Flood {
    /// Starts a search over `sites` sites, whose keys begin at about `first_key`.
    pub fn reset(&mut self, sites: usize, first_key: u32) {
        if self.marks.len() < sites {
            self.marks = vec![0; sites];
            self.seen.clear();
        }
        self.seen.drain(..).for_each(|site| self.marks[site as usize] = 0);
        self.queue.reset(first_key);
    }

    /// Offers a way to `site`. `key` orders the queue, and is asked only if the way is the best so far.
    #[inline(always)]
    pub fn offer(&mut self, site: Site, distance: u32, key: impl FnOnce() -> u32) {
        let old = &mut self.marks[site as usize];
        // A settled site stays as it is: with a weighted estimate, reopening costs more than it gains.
        let new = mark(distance) | WAITING;
        if *old == 0 {
            self.seen.push(site);
        } else if (*old & WAITING == 0) | (*old >= new) {
            return;
        }
        *old = new;
        self.queue.push(key(), site);
    }

    /// Settles the best waiting site, and returns it with its distance.
    #[inline(always)]
    pub fn settle(&mut self) -> Option<(Site, u32)> {
        loop {
            let site = self.queue.pop()?;
            let mark = &mut self.marks[site as usize];
            if *mark & WAITING != 0 {
                *mark ^= WAITING;
                return Some((site, (2 * FAR - (*mark >> 1)).min(FAR)));
            }
        }
    }

    /// The best distance found for a site. It may be any number, on the map or not.
    #[inline]
    pub fn distance(&self, site: Site) -> Option<u32> {
        self.marks.get(site as usize).filter(|&&mark| mark != 0).map(|mark| 2 * FAR - (mark >> 1))
    }

    pub fn seen(&self) -> &[Site] {
        &self.seen
    }

    /// After a search against the edges, the way from `start` down to a site that it began from.
    pub fn descend(&self, roads: Roads<'_>, start: Site, path: &mut Vec<Site>) {
        let (mut site, mut heading) = (start, 0);
        while let Some(here) = self.distance(site) {
            path.push(site);
            let mut best = None;
            roads.links.for_each(site, |link| {
                let cost = roads.cost(link.outward);
                if let Some(rest) = self.distance(link.other).filter(|&rest| cost != 0 && rest < here) {
                    // Among equal ways keep the heading, so that routes don't zigzag.
                    let way = (rest + cost, link.index != heading, link.index, link.other);
                    best = Some(best.map_or(way, |best| way.min(best)));
                }
            });
            let Some(best) = best else { return };
            (heading, site) = (best.2, best.3);
        }
    }
}
