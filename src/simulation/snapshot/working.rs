//! The part of a snapshot that goes by the planner version: plans, routes, and the round that hadn't landed.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::malformed;
use crate::planning::motion::{Site, Slot};
use crate::planning::{Aim, News, Planner, Report, Verdict};
use crate::simulation::roster::Unreported;
use crate::simulation::rounds::{Desk, Progress};
use crate::simulation::world::{Log, World};
use crate::simulation::{Error, Simulation};

/// What the host's side knows of an agent besides what the world part holds.
#[derive(Serialize, Deserialize)]
struct Notes {
    astray: bool,
    unsettled: bool,
    aim: Aim,
    verdict: Option<Verdict>,
    route: Arc<[Site]>,
    unreported: Unreported,
}

/// What [`save`] writes, in its order.
type Working = (Vec<Notes>, Log, BTreeMap<Slot, Site>, Progress, Option<(Vec<u8>, Option<Report>)>);

/// No round may be running.
pub fn save(Simulation { world, rounds, .. }: &Simulation) -> Result<Vec<u8>, Error> {
    let notes = world.roster.slots().map(|slot| {
        let (figure, dossier) = (world.roster.figure(slot), world.roster.dossier(slot));
        Notes {
            astray: figure.astray,
            unsettled: figure.unsettled,
            aim: dossier.aim.clone(),
            verdict: dossier.verdict,
            route: dossier.route.clone(),
            unreported: dossier.unreported,
        }
    });
    let planner = match &rounds.desk {
        Desk::Back(planner, report) => Some((planner.save().map_err(malformed)?, report)),
        Desk::Empty | Desk::Away(_) => None,
    };
    let notes: Vec<Notes> = notes.collect();
    postcard::to_stdvec(&(notes, &world.log, &world.followers, &rounds.progress, planner)).map_err(malformed)
}

/// Completes a world that was built from the same snapshot.
pub fn restore(bytes: &[u8], world: &mut World) -> Result<(Desk, Progress), Error> {
    let working: Working = postcard::from_bytes(bytes).map_err(malformed)?;
    let misfit = || Error::Snapshot("its plans are not for its world".to_owned());
    if !fits(&working, world) {
        return Err(misfit());
    }
    let (notes, log, followers, progress, planner) = working;
    for (slot, notes) in world.roster.slots().collect::<Vec<_>>().into_iter().zip(notes) {
        let Notes { astray, unsettled, aim, verdict, route, unreported } = notes;
        world.aim_at(slot, aim.target.clone());
        let figure = world.roster.figure_mut(slot);
        (figure.astray, figure.unsettled) = (astray, unsettled);
        let dossier = world.roster.dossier_mut(slot);
        (dossier.aim, dossier.verdict, dossier.route, dossier.unreported) = (aim, verdict, route, unreported);
    }
    (world.log, world.followers) = (log, followers);
    let desk = match planner {
        Some((bytes, report)) => {
            Desk::Back(Box::new(Planner::restore(&bytes, &world.map).ok_or_else(misfit)?), report)
        }
        None => Desk::Empty,
    };
    Ok((desk, progress))
}

/// Whether every site, agent and tick that it names is one of the world's.
fn fits((notes, log, followers, progress, planner): &Working, world: &World) -> bool {
    let (frame, roster) = (world.frame(), &world.roster);
    let on_map = |sites: &[Site]| sites.iter().all(|&site| frame.contains(site));
    let notes_fit = |Notes { aim, route, .. }: &Notes| {
        !aim.target.cells.is_empty() && on_map(&aim.target.cells) && on_map(route)
    };
    let report_fits = |report: &Report| {
        let news_fits = |news: &(_, _, News)| !matches!(&news.2, News::Route(route) if !on_map(route));
        report.plan.fits(frame) && report.news.iter().all(news_fits)
    };
    notes.len() == roster.count()
        && notes.iter().all(notes_fit)
        && log.fits(world)
        && followers.keys().all(|&slot| roster.is_present(slot))
        && progress.fits(world)
        && planner.iter().flat_map(|planner| &planner.1).all(report_fits)
}
