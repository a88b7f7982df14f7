//! The right of way out of a dead end.
//!
//! An agent that has just done an errand there is the youngest, so those who want in would keep it shut in for ever.

use super::Scene;
use crate::planning::atlas::{Onward, Roads};
use crate::planning::guide::Guide;
use crate::planning::motion::{Site, Slot, Tick};
use crate::planning::target::Purpose;
use crate::planning::tuning::LEAVING_TICKS;

/// The longest corridor that is followed to its end.
const DEEPEST: Tick = 32;

/// Gives an agent the right of way, if its errand leads out of a dead end from where it is at `tick`.
pub fn let_out(scene: &mut Scene<'_>, agent: Slot, tick: Tick) {
    let (board, guide) = (&*scene.board, Guide::new(scene.board, scene.atlas, agent));
    if guide.target.purpose != Purpose::Visit {
        return;
    }
    let site = board.site(agent, tick);
    if let Some(depth) = depth_behind(guide.roads, site, guide.best_move(site)) {
        let until = board.horizon + (depth + LEAVING_TICKS) * Tick::from(guide.mover.ticks());
        scene.board.agent_mut(agent).leaving_until = until;
    }
}

/// For a step from `site` to `ahead` that leads out of a dead end, how many sites lie behind it.
pub fn depth_behind(roads: Roads<'_>, mut site: Site, mut ahead: Site) -> Option<Tick> {
    for depth in 0..DEEPEST {
        match roads.onward(site, |other| other != ahead) {
            Onward::DeadEnd => return Some(depth),
            Onward::Corridor(behind) if ahead != site => (ahead, site) = (site, behind),
            _ => return None,
        }
    }
    None
}
