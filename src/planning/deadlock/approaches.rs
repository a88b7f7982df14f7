//! How to go about a jam. Each failed try takes in more of the map and more agents, until it takes in all.

use super::area::{Aims, Area, Setter};
use super::case::Method;
use super::joint_search::{MAX_PLACES, MAX_PLAYERS};
use super::puzzle::Puzzle;
use crate::planning::board::Board;
use crate::planning::motion::Slot;
use crate::planning::tuning::{
    FIRST_AREA, FIRST_MEMBERS, FIRST_PLAN_ROWS, FIRST_SEARCH, FULL_SEARCH, MORE_MEMBERS, WIDEST,
};

/// The size of the area for an agent's next try, and the most vertices that it may have.
pub fn extent(board: &Board, agent: Slot, tries: u32) -> (usize, usize) {
    let cells = board.mover(agent).profile.footprint.len();
    // Only Push and Rotate has any use for an area beyond the widest search's, and it moves no large agents.
    let grows = tries > WIDEST && cells == 1 && !tries.is_multiple_of(3);
    if grows {
        (FIRST_AREA << tries.min(24), usize::MAX)
    } else {
        ((FIRST_AREA * cells) << tries.min(WIDEST), MAX_PLACES)
    }
}

/// The approaches to try, first to last: those that are quick to find short plans come first.
pub fn approaches(setter: &Setter<'_>, tries: u32) -> Vec<(Method, Puzzle)> {
    let Setter { board, area, .. } = *setter;
    let (members, width) = (members(board, area), tries.min(WIDEST));
    let mut approaches = Vec::new();
    let mut add = |method: Method, members: &[Slot], aims: &[Aims]| {
        let mut puzzles: Vec<Puzzle> = aims.iter().map(|&aims| setter.puzzle(members, aims)).collect();
        puzzles.dedup_by(|one, other| {
            one.players.iter().zip(&other.players).all(|(one, other)| one.aim == other.aim)
        });
        approaches.extend(puzzles.into_iter().map(|puzzle| (method, puzzle)));
    };
    let is_searchable = area.vertices.len() <= MAX_PLACES;
    let searches_all = is_searchable && area.is_closed && members.len() <= MAX_PLAYERS;
    let (small, mut large): (Vec<Slot>, Vec<Slot>) =
        members.iter().partition(|&&agent| board.mover(agent).reach == 0);
    let searched = FIRST_MEMBERS + MORE_MEMBERS * width as usize;
    if is_searchable && large.first() == members.first() && !small.is_empty() && members.len() > searched {
        large.truncate(FIRST_MEMBERS + width as usize);
        add(Method::LargeFirst(FIRST_SEARCH << width), &[large, small.clone()].concat(), &[Aims::Large]);
    }
    if searches_all {
        add(Method::Search(FIRST_SEARCH << WIDEST), &members, &[Aims::Homes]);
    } else if is_searchable {
        let mut nearest = members.clone();
        // Those left out stand like walls, and the nearest may all be behind the first agent.
        if tries > WIDEST && tries % 2 == 1 {
            let route = setter.routes[members[0]].remaining();
            nearest[1..].sort_by_cached_key(|&agent| !route.contains(&board.position(agent)));
        }
        nearest.truncate(searched);
        add(Method::Search(FIRST_SEARCH << width), &nearest, &[Aims::Routes, Aims::Homes]);
    }

    // Its plans are long, so it waits for a second try where a search could do.
    if small.first() == members.first() && (tries > 0 || area.is_closed && !searches_all) {
        let rows = if area.is_closed { u32::MAX } else { FIRST_PLAN_ROWS.saturating_mul(1 << tries.min(31)) };
        add(Method::PushAndRotate(rows), &small, &[Aims::Routes, Aims::Homes, Aims::Goals]);
    }
    if searches_all && tries > 0 {
        add(Method::Search(FULL_SEARCH), &members, &[Aims::Homes]);
    }
    approaches
}

/// The agents of an area that can be moved in it.
fn members(board: &Board, area: &Area) -> Vec<Slot> {
    let is_member =
        |&agent: &Slot| !board.is_fixed_for(area.agents[0], agent) && area.holds(board.position(agent));
    area.agents.iter().copied().filter(is_member).collect()
}
