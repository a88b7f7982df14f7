//! An agent's whole way to its goal: its plan for the window, then its route.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::Agent;
use crate::map::NodeId;
use crate::planning::motion::Site;

/// How many sites are searched for a way from the end of a plan back to its route. Plans keep close to routes.
const REJOIN_SITES: usize = 4096;

impl Agent<'_> {
    /// The nodes that it expects to pass, from its position to its present goal. Traffic may change them.
    /// Empty if it has no goal, or no route yet.
    pub fn route(self) -> Vec<NodeId> {
        let (frame, Some((mut sites, rest))) = (self.simulation.world.frame(), self.way()) else {
            return Vec::new();
        };
        sites.extend(rest);
        sites.dedup();
        sites.into_iter().map(|site| frame.node(site)).collect()
    }

    /// The tick at which it expects to reach its present goal, if nothing delays it beyond the window.
    pub fn eta(self) -> Option<u64> {
        let (planned, rest) = self.way()?;
        let beyond = rest.len() as u64 * u64::from(self.profile().ticks_per_step);
        Some(self.simulation.now() + planned.len() as u64 - 1 + beyond)
    }

    /// Its position at each tick up to its goal or the horizon, and the sites after that.
    fn way(self) -> Option<(Vec<Site>, Vec<Site>)> {
        let dossier = self.dossier();
        dossier.goal.as_ref()?;
        let is_end = |site: Site| dossier.aim.target.contains(site) || dossier.route.last() == Some(&site);
        let (mut planned, mut last) = (Vec::new(), self.figure().step);
        for step in self.steps() {
            planned.push(step.position());
            last = step;
            if is_end(step.position()) {
                return Some((planned, Vec::new()));
            }
        }
        planned.extend(
            std::iter::successors(last.continuation(), |step| step.continuation())
                .map(|step| step.position()),
        );
        Some((planned, self.rejoin(last.to())?))
    }

    /// The sites after `start`: the shortest way to the route, and the route from there.
    fn rejoin(self, start: Site) -> Option<Vec<Site>> {
        let (world, route) = (&self.simulation.world, &self.dossier().route);
        let places: HashMap<Site, usize> = route.iter().copied().zip(0..).collect();
        let (mut parents, mut frontier) =
            (HashMap::<Site, Site>::from([(start, start)]), VecDeque::from([(start, 0)]));
        // The site on the route that leaves the fewest steps in all, among those as near as the nearest plus two.
        let (mut best, mut limit) = (None, usize::MAX);
        while let Some((site, steps)) =
            frontier.pop_front().filter(|next| next.1 <= limit && !route.is_empty())
        {
            if let Some(&place) = places.get(&site) {
                let way = (steps + route.len() - place, site, place);
                (best, limit) = (Some(best.map_or(way, |best| way.min(best))), limit.min(steps + 2));
            }
            world.mover(self.slot).exits(&world.map, world.frame(), site, |next| {
                if parents.len() < REJOIN_SITES && parents.try_insert(next, site).is_ok() {
                    frontier.push_back((next, steps + 1));
                }
            });
        }
        let (_, joint, place) = best?;
        let back = std::iter::successors(Some(joint), |site| Some(parents[site]));
        let mut sites: Vec<Site> = back.take_while(|&site| site != start).collect();
        sites.reverse();
        sites.extend(&route[place + 1..]);
        Some(sites)
    }
}
