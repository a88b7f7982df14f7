//! The last resort for stalled agents: a search over the joint positions of a few of them, in a small area.
//!
//! Each failure widens the area and takes in more agents. Where that covers all there is, the search is complete.

mod filling;
mod joint;
mod schedule;

use hashbrown::{HashMap, HashSet};

use super::atlas::Atlas;
use super::board::Board;
use super::filler::Script;
use super::motion::{Site, Slot};
use super::target::Purpose;
use joint::{FAR, Place, Player, Positions, Puzzle};

/// The widest search has 384 sites and 12 agents, whose positions fit 128 bits.
pub const WIDEST: u32 = 4;
/// The tries before a corridor is emptied and filled again, which takes far more moves than a search would.
const FILL_AFTER: u32 = 2;
/// Enough for every position of 4 agents on 20 sites.
const COMPLETE_STATES: usize = 120_000;

/// The sites round an agent's place at the horizon, nearest first, and the agents that will be on them.
pub struct Area {
    sites: Vec<Site>,
    places: HashMap<Site, Place>,
    /// No edge leaves it.
    closed: bool,
    pub agents: Vec<Slot>,
}

impl Area {
    pub fn around(board: &Board, atlas: &Atlas, agent: Slot, width: u32) -> Self {
        let (start, limit) =
            (board.site(agent, board.horizon), (24 * board.mover(agent).profile.footprint.len()) << width);
        let limit = limit.min(24 << WIDEST);
        let mut area = Self {
            sites: vec![start],
            places: HashMap::from([(start, 0)]),
            closed: true,
            agents: Vec::new(),
        };
        let (mut next, mut met) = (0, HashSet::new());
        while let Some(&site) = area.sites.get(next) {
            next += 1;
            let holder = board.table.holder(site, board.horizon);
            area.agents.extend(holder.filter(|&holder| met.insert(holder)));
            for layer in 0..atlas.layers.len() {
                atlas.roads(layer).neighbours(site, |other| {
                    if area.places.contains_key(&other) {
                    } else if area.sites.len() < limit {
                        area.places.insert(other, area.sites.len() as Place);
                        area.sites.push(other);
                    } else {
                        area.closed = false;
                    }
                });
            }
        }
        area
    }
}

pub enum Outcome {
    /// Playing this gets the agent past its trouble.
    Found(Script),
    /// There is no solution. The script comes closest; it leaves these agents short, on these sites.
    Impossible(Script, Vec<(Slot, Site)>),
    /// A wider search might still succeed.
    NotFound,
}

/// Searches from the positions at the horizon. `route` is what is left of the route of the area's first agent,
/// and `tries` counts the searches that have not helped it.
pub fn search(
    board: &Board,
    atlas: &Atlas,
    area: &Area,
    route: &[Site],
    tries: u32,
    work: &mut u64,
) -> Outcome {
    let width = tries.min(WIDEST);
    let inside = |agent: Slot| area.places.contains_key(&board.site(agent, board.horizon));
    let mut members: Vec<Slot> =
        area.agents.iter().copied().filter(|&agent| !board.agent(agent).is_pinned()).collect();
    let (everyone, most) = (members.len(), 4 + 2 * width as usize);
    members.retain(|&agent| inside(agent));
    // Those left out stand like walls, and the nearest may all be behind the first agent.
    if tries > WIDEST && tries % 2 == 1 {
        members[1..].sort_by_cached_key(|&agent| !route.contains(&board.site(agent, board.horizon)));
    }
    members.truncate(most);
    let complete = area.closed && members.len() == everyone;
    let players = members.iter().map(|&agent| player(board, atlas, area, &members, agent, route)).collect();
    let puzzle = Puzzle { rules: &board.rules, sites: &area.sites, players, is_exhaustive: complete };
    // States of mixed movers are dear, so once the widest search has failed, most later tries are small.
    let states = match complete {
        true if tries <= WIDEST || members.len() <= 4 => COMPLETE_STATES,
        _ if tries <= WIDEST || board.rules.simple || tries.is_multiple_of(8) => 2000 << width,
        _ => 2000,
    };
    let solution = puzzle.solve(states, work);
    let script = |path: &[Positions]| Script::new(members.clone(), schedule::rows(&puzzle, &members, path));
    if solution.solved {
        return Outcome::Found(script(&solution.path));
    }
    if !(complete && solution.exhausted) {
        let path = (tries >= FILL_AFTER).then(|| filling::solve(&puzzle, tries as usize, work)).flatten();
        return path.map_or(Outcome::NotFound, |path| Outcome::Found(script(&path)));
    }
    let end = solution.path[solution.path.len() - 1];
    let short = (0..members.len()).filter(|&index| puzzle.players[index].distance(end.get(index)) > 0);
    Outcome::Impossible(
        script(&solution.path),
        short.map(|index| (members[index], area.sites[usize::from(end.get(index))])).collect(),
    )
}

fn player<'a>(
    board: &'a Board,
    atlas: &Atlas,
    area: &Area,
    members: &[Slot],
    agent: Slot,
    route: &[Site],
) -> Player<'a> {
    let (state, mover, tick) = (board.agent(agent), board.mover(agent), board.horizon);
    let layer = &atlas.layers[atlas.layer_of(state.mover)];
    let exits = area.sites.iter().map(|&site| {
        let mut exits = Vec::new();
        mover.exits(&atlas.map, atlas.frame, site, |to| {
            let mut clear =
                area.closed || !layer.stands(site) || layer.can_return(site, to) || route.contains(&to);
            board.rivals(agent, mover.begin(atlas.frame, site, to), tick, |rival| {
                clear &= members.contains(&rival)
            });
            exits.extend(area.places.get(&to).filter(|_| clear));
        });
        exits
    });
    let weight = if state.target.purpose == Purpose::Home { 1 } else { 16 };
    let start = area.places[&board.site(agent, tick)];
    let mut player = Player { mover, start, exits: exits.collect(), distances: Vec::new(), weight };
    // Only the first agent has to get anywhere. The others have to end where they belong, if that is here.
    let leads = agent == members[0];
    if leads || state.target.purpose != Purpose::Visit {
        player.aim_at(
            (0..).zip(&area.sites).filter(|place| state.target.rests_at(*place.1)).map(|place| place.0),
        );
    }
    if player.distance(start) == FAR && !area.closed {
        let onward = route
            .iter()
            .map(|site| area.places.get(site))
            .skip_while(Option::is_none)
            .map_while(|place| place);
        // An agent can be pushed so far back that its route begins outside the area.
        let downhill = || {
            let distance = |site: Site| state.field.as_ref()?.distance(site);
            let places = (0..).zip(&area.sites).filter_map(|(place, &site)| Some((distance(site)?, place)));
            places.min().map(|nearest| nearest.1)
        };
        match leads.then(|| onward.last().copied().or_else(downhill)).flatten() {
            Some(exit) => player.aim_at([exit].into_iter()),
            None => player.distances.clear(),
        }
    }
    player
}
