//! The sites nearest to one that can't be reached.

use hashbrown::HashSet;

use super::Atlas;
use crate::map::{MapData, NodeId};
use crate::planning::motion::Site;

impl Atlas {
    /// All the sites that `suits` and that are equally nearest to `goal`, sorted.
    pub fn nearest(&self, goal: Site, suits: impl Fn(Site) -> bool) -> Vec<Site> {
        let mut nearest = (f64::MAX, Vec::new());
        let mut offer = |site: Site| {
            let span = self.span(goal, site);
            if span <= nearest.0 && suits(site) {
                nearest.1.truncate(if span < nearest.0 { 0 } else { usize::MAX });
                nearest.1.push(site);
                nearest.0 = span;
            }
            nearest.0
        };
        if self.frame.is_grid {
            let (x, y) = self.frame.xy(goal);
            let mut best = f64::MAX;
            for ring in 1..self.frame.width.max(self.frame.height) as i32 {
                if f64::from(ring) > best {
                    break;
                }
                let sides = (-ring..ring)
                    .flat_map(|along| [(along, -ring), (ring, along), (-along, ring), (-ring, -along)]);
                sides
                    .filter_map(|(dx, dy)| self.frame.at(x + dx, y + dy))
                    .for_each(|site| best = offer(site));
            }
        } else if self.map.position(NodeId(goal)).is_some() {
            (0..self.frame.width).for_each(|site| _ = offer(site));
        } else {
            // With no positions, nearness counts edges, open or not and in either direction.
            let (mut ring, mut seen, mut found) = (vec![goal], HashSet::<Site>::from([goal]), false);
            while !found && !ring.is_empty() {
                for site in std::mem::take(&mut ring) {
                    self.links[0]
                        .for_each(site, |link| ring.extend(seen.insert(link.other).then_some(link.other)));
                }
                ring.iter().for_each(|&site| found |= offer(site) == 0.0);
            }
        }
        nearest.1.sort_unstable();
        nearest.1
    }
}
