//! The planner's part of a snapshot. Fields and landmarks hold past traffic, so they are state and not cache.

use std::sync::Arc;

use hashbrown::HashMap;

use super::atlas::{Atlas, AtlasHistory};
use super::board::{Agent, Board};
use super::filler::Filler;
use super::guidance::{Field, Landmarks};
use super::jobs::Conditions;
use super::messages::{Options, Plan, RoundStats};
use super::motion::{Rules, Tick, Timetable};
use super::navigator::Navigator;
use super::table::Table;
use super::{Agenda, Planner};
use crate::map::{CompiledMap, Profile};

/// What [`Planner::save`] writes, in its order.
type Saved = (
    (Options, CompiledMap, AtlasHistory, Vec<Profile>, Vec<Landmarks>),
    (Vec<Agent>, Timetable, Tick, Plan),
    // Each field once, and which one each agent has.
    (Vec<Arc<Field>>, Vec<Option<usize>>),
    (Filler, Navigator, Agenda),
);

impl Planner {
    pub fn save(&self) -> Result<Vec<u8>, postcard::Error> {
        let board = &*self.board;
        let (mut fields, mut numbers) = (Vec::new(), HashMap::new());
        let mut number = |field: &Arc<Field>| {
            *numbers.entry(Arc::as_ptr(field)).or_insert_with(|| {
                fields.push(field.clone());
                fields.len() - 1
            })
        };
        let held: Vec<Option<usize>> =
            board.agents.iter().map(|agent| agent.field.as_ref().map(&mut number)).collect();
        let profiles: Vec<&Profile> = board.rules.movers.iter().map(|mover| &mover.profile).collect();
        postcard::to_stdvec(&(
            (self.options, &self.atlas.map, self.atlas.history(), profiles, &self.conditions.landmarks),
            (
                &board.agents,
                &board.timetable,
                board.lag,
                board.table.to_plan(board.now, board.horizon, Vec::new()),
            ),
            (fields, held),
            (&self.filler, &self.navigator, &self.agenda),
        ))
    }

    /// Reads what [`Self::save`] wrote under this planner version. The caller has checked that it is undamaged.
    pub fn restore(bytes: &[u8]) -> Result<Self, postcard::Error> {
        let (world, plans, (fields, held), (filler, navigator, agenda)): Saved = postcard::from_bytes(bytes)?;
        let ((options, map, history, profiles, landmarks), (mut agents, timetable, lag, plan)) =
            (world, plans);
        let mut rules = Rules::new(super::motion::Frame::new(&map), options.radius);
        profiles.into_iter().for_each(|profile| rules.add(profile, &map));
        let atlas = Atlas::restore(map, &rules.movers, history);
        for (agent, number) in agents.iter_mut().zip(held) {
            agent.field = number.and_then(|number| fields.get(number)).cloned();
        }
        let table = Table::new(atlas.frame, 0);
        let mut board = Board { rules, table, agents, timetable, lag, now: plan.start, horizon: plan.end };
        board.rebuild_table(plan.ring as u32 - 1, |agent, tick| plan.step(agent, tick));
        let conditions =
            Conditions { traffic: navigator.count_traffic(&board, &atlas, options.traffic), landmarks };
        let (atlas, conditions, board) = (Arc::new(atlas), Arc::new(conditions), Arc::new(board));
        Ok(Self {
            options,
            atlas,
            conditions,
            board,
            filler,
            navigator,
            agenda,
            stats: RoundStats::default(),
        })
    }
}
