//! Estimates of distance from landmarks (Goldberg and Harrelson 2005), measured through the traffic.

use serde::{Deserialize, Serialize};

use super::flood::{Flood, by_distance};
use crate::planning::atlas::{Link, Roads, STEP_COST};
use crate::planning::motion::Site;

/// A column of distances from each of 8 landmarks, and one of distances to it: half a cache line a site.
const COLUMNS: usize = 16;
/// Distances are kept in quarter steps.
const UNIT: u32 = STEP_COST / 4;
/// Past this many sites the columns would take over 64 MB, and one refresh a whole tick.
const MAX_SITES: usize = 1 << 21;

/// One column to measure.
#[derive(Clone, Copy)]
pub struct Survey {
    column: usize,
    landmark: Site,
}

impl Survey {
    /// Each reached site with its entry. Distances to a landmark are negated, so all columns read alike.
    pub fn run(
        self,
        roads: Roads<'_>,
        sites: usize,
        open_sites: usize,
        flood: &mut Flood,
    ) -> Vec<(Site, u16)> {
        let outward = self.column.is_multiple_of(2);
        let mut entries = Vec::with_capacity(open_sites);
        flood.reset(sites, 0);
        flood.seed(self.landmark, 0);
        let cost = |link: Link| roads.cost(if outward { link.outward } else { link.inward });
        flood.spread(roads, cost, by_distance, |site, distance| {
            let units = (1 + distance / UNIT).min(u32::from(u16::MAX - 1)) as u16;
            entries.push((site, if outward { units } else { u16::MAX - units }));
            false
        });
        entries
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Landmarks {
    /// 0 where a column doesn't reach. Empty until the first survey.
    rows: Vec<[u16; COLUMNS]>,
    sites: Vec<Site>,
    surveys: usize,
}

impl Landmarks {
    pub fn suit(sites: usize) -> bool {
        sites <= MAX_SITES
    }

    pub fn is_complete(&self) -> bool {
        self.surveys >= COLUMNS
    }

    /// The column that is most out of date. `fallback` stands in for a landmark that is missing or unusable.
    pub fn next_survey(&self, fallback: Site, usable: impl Fn(Site) -> bool) -> Survey {
        let column = self.surveys % COLUMNS;
        let landmark = self.sites.get(column / 2).copied().filter(|&site| usable(site));
        Survey { column, landmark: landmark.unwrap_or(fallback) }
    }

    pub fn record(&mut self, Survey { column, landmark }: Survey, entries: &[(Site, u16)], sites: usize) {
        if self.rows.is_empty() {
            self.rows = vec![[0; COLUMNS]; sites];
        }
        entries.iter().for_each(|&(site, entry)| self.rows[site as usize][column] = entry);
        self.surveys += 1;
        let (index, count) = (column / 2, COLUMNS / 2);
        self.sites.resize(self.sites.len().max(index + 1), landmark);
        self.sites[index] = landmark;
        // The first landmark was only a place to start from, so it is chosen again after the others.
        if column.is_multiple_of(2) && self.surveys <= COLUMNS {
            let nearest = |site: Site| self.rows[site as usize][..=column].iter().step_by(2).min().copied();
            let farthest = entries.iter().map(|entry| entry.0).max_by_key(|&site| nearest(site));
            let farthest = farthest.unwrap_or(landmark);
            if index + 1 < count { self.sites.push(farthest) } else { self.sites[0] = farthest }
        }
    }

    /// An estimate of the distance from `start` to any site. Traffic moves on, so it may be too high.
    #[inline]
    pub fn estimate_from(&self, start: Site) -> impl Fn(Site) -> u32 {
        let origin = self.rows.get(start as usize).copied().unwrap_or_default();
        let origin = origin.map(|entry| if entry == 0 { u16::MAX } else { entry });
        move |site| {
            let Some(row) = self.rows.get(site as usize) else { return 0 };
            let gaps: [u16; COLUMNS] =
                std::array::from_fn(|column| row[column].saturating_sub(origin[column]));
            u32::from(gaps.into_iter().fold(0, u16::max)) * UNIT
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.rows[..])
    }
}
