//! Routes that their agents have dropped. They leave the traffic over several rounds if thousands go at once.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Journey;
use crate::planning::atlas::Atlas;
use crate::planning::guidance::Traffic;
use crate::planning::motion::Site;

#[derive(Serialize, Deserialize)]
struct Route {
    layer: usize,
    sites: Arc<[Site]>,
    passed: usize,
    load: i32,
}

impl Route {
    fn count(&self, traffic: &mut Traffic, sign: i32) {
        traffic.count(self.layer, &self.sites, self.passed..self.sites.len(), sign.wrapping_mul(self.load));
    }
}

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Retired(VecDeque<Route>);

impl Retired {
    /// Takes over what a journey's route counts for.
    pub(super) fn take(&mut self, journey: &mut Journey) {
        let (layer, passed, load) = (journey.layer, journey.passed, std::mem::take(&mut journey.load));
        if load != 0 && journey.remaining().len() > 1 {
            self.0.push_back(Route { layer, sites: journey.route.clone(), passed, load });
        }
    }

    /// Counts routes out of the traffic, until they come to so many `steps`.
    pub fn release(&mut self, traffic: &mut Traffic, mut steps: usize) {
        while steps > 0
            && let Some(route) = self.0.pop_front()
        {
            route.count(traffic, -1);
            steps = steps.saturating_sub(route.sites.len() - route.passed);
        }
    }

    pub fn count_in(&self, traffic: &mut Traffic) {
        self.0.iter().for_each(|route| route.count(traffic, 1));
    }

    /// Whether routes that were read from a snapshot can be counted.
    pub fn fits(&self, atlas: &Atlas) -> bool {
        self.0.iter().all(|route| is_countable(atlas, route.layer, &route.sites, route.passed))
    }
}

pub fn is_countable(atlas: &Atlas, layer: usize, route: &[Site], passed: usize) -> bool {
    layer < atlas.layers.len()
        && passed <= route.len()
        && route.iter().all(|&site| atlas.frame.contains(site))
}
