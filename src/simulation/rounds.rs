//! Sending rounds out to the workers, and landing their plans.

use crossbeam::channel::{Receiver, TryRecvError, bounded};
use serde::{Deserialize, Serialize};

use super::guard::is_where;
use super::pool::{Panic, guarded};
use super::world::World;
use super::{Error, Mode, Pool, Settings};
use crate::limits::MAX_DEPTH;
use crate::planning::motion::{Slot, Step, Tick};
use crate::planning::{Brief, Executor, News, Plan, Planner, Report, RoundStats, Scratch};

type Outcome = Result<(Box<Planner>, Report), Panic>;

/// Where the planner is.
pub enum Desk {
    /// There is none: the simulation is new, or the last one was lost.
    Empty,
    Away(Receiver<Outcome>),
    /// Here, with the report of its last round if that hasn't landed.
    Back(Box<Planner>, Option<Report>),
}

/// The round that has begun and not landed.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Flight {
    /// The tick of the plan from which its steps hold.
    start: Tick,
    /// The ticks at which it was found unfinished.
    waited: Tick,
    finished: bool,
    late: bool,
}

/// The published plan, and the host's place in it.
#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    pub plan: Plan,
    /// It keeps step with the host's clock, except while the plan is used up.
    pub cursor: Tick,
    /// The agents that the guard has taken off this plan.
    pub strays: Vec<Slot>,
    flight: Option<Flight>,
    /// The host's tick when the last round began.
    launched_at: Option<Tick>,
    /// How long the last rounds took, in ticks. The next one plans from that far ahead.
    waits: [Tick; 3],
    pub late_rounds: u64,
    pub stats: RoundStats,
}

impl Progress {
    /// No plan yet, for a world that has got to `tick`.
    pub fn from_tick(tick: Tick) -> Self {
        Self { cursor: tick, ..Self::default() }
    }

    /// Whether progress that was read from a snapshot names only what the world has.
    pub fn fits(&self, world: &World) -> bool {
        let counts = [self.cursor, self.late_rounds, self.flight.map_or(0, |flight| flight.waited)];
        counts.into_iter().all(|count| count <= world.tick)
            && self.plan.fits(world.frame())
            && self.plan.end.saturating_sub(self.cursor) <= 2 * Tick::from(MAX_DEPTH)
            && self.strays.iter().all(|&slot| (slot as usize) < world.roster.figures.len())
    }
}

pub struct Rounds {
    pub pool: Pool,
    pub desk: Desk,
    pub progress: Progress,
    spare: Vec<Step>,
    /// For a pool without workers.
    scratch: Option<Box<Scratch>>,
}

impl Rounds {
    pub fn new(pool: &Pool, desk: Desk, progress: Progress) -> Self {
        Self { pool: pool.clone(), desk, progress, spare: Vec::new(), scratch: None }
    }

    /// Whether a round may begin: none is out, and none has begun at this tick.
    pub fn is_due(&self, tick: Tick) -> bool {
        self.progress.flight.is_none() && self.progress.launched_at != Some(tick)
    }

    pub fn is_out(&self) -> bool {
        self.progress.flight.is_some()
    }

    pub fn launch(&mut self, world: &mut World, settings: &Settings, thorough: bool) {
        let options = settings.options(world.roster.count());
        let mut planner = match std::mem::replace(&mut self.desk, Desk::Empty) {
            Desk::Back(planner, _) => planner,
            Desk::Empty | Desk::Away(_) => {
                world.log_everything();
                let (cursor, late_rounds) = (self.progress.cursor, self.progress.late_rounds);
                self.progress = Progress { late_rounds, ..Progress::from_tick(cursor) };
                Box::new(Planner::new(world.map.clone(), options))
            }
        };
        world.track_leaders();
        let progress = &mut self.progress;
        let usual_wait = progress.waits.into_iter().max().filter(|_| !thorough).unwrap_or(0);
        let (now, lead) =
            (progress.cursor, usual_wait.min(progress.plan.end.saturating_sub(progress.cursor)));
        let (changes, spare) = (world.take_changes(&progress.strays), std::mem::take(&mut self.spare));
        let (lag, real_time) = (world.tick - now, settings.mode == Mode::RealTime);
        let brief = Brief { options, now, lag, lead, thorough, real_time, changes, spare };
        progress.flight = Some(Flight { start: now + lead, waited: 0, finished: false, late: false });
        progress.launched_at = Some(world.tick);
        let round = move |executor: &mut dyn Executor| {
            let report = planner.round(brief, executor);
            (planner, report)
        };
        let (outbox, inbox) = bounded(1);
        let deliver = move |outcome| drop(outbox.send(outcome));
        if self.pool.workers() == 0 {
            deliver(guarded(self.scratch.get_or_insert_default(), |scratch| round(scratch)));
        } else {
            self.pool.spawn(round, deliver);
        }
        self.desk = Desk::Away(inbox);
    }

    /// Takes the planner back if its round is over, or waits until it is. Returns whether it is back.
    pub fn collect(&mut self, wait: bool) -> Result<bool, Error> {
        let Desk::Away(inbox) = &self.desk else { return Ok(true) };
        let outcome = match if wait { inbox.recv().map_err(TryRecvError::from) } else { inbox.try_recv() } {
            Err(TryRecvError::Empty) => return Ok(false),
            Err(TryRecvError::Disconnected) => Err(Error::Panicked("its worker is gone".to_owned())),
            Ok(outcome) => outcome.map_err(|panic| Error::Panicked(describe(&panic))),
        };
        match outcome {
            Ok((planner, report)) => self.desk = Desk::Back(planner, Some(report)),
            Err(error) => {
                (self.desk, self.progress.flight, self.progress.launched_at) = (Desk::Empty, None, None);
                return Err(error);
            }
        }
        Ok(true)
    }

    /// Notes whether the round that is out has finished, and lands it if its time has come.
    pub fn try_landing(&mut self, world: &mut World, finished: bool) {
        let progress = &mut self.progress;
        let Some(flight) = &mut progress.flight else { return };
        flight.finished |= finished;
        let is_due = progress.cursor >= flight.start;
        if !flight.finished {
            flight.waited += 1;
            progress.late_rounds += u64::from(is_due && !flight.late);
            flight.late |= is_due;
        } else if let (true, Desk::Back(_, report)) = (is_due, &mut self.desk) {
            progress.waits = [flight.waited, progress.waits[0], progress.waits[1]];
            progress.flight = None;
            if let Some(report) = report.take() {
                self.land(world, report);
            }
        }
    }

    /// Finds the agents that aren't where a plan that has just landed has them, as the next step would.
    pub fn check_strays(&mut self, world: &mut World) {
        let Progress { plan, cursor, strays, .. } = &mut self.progress;
        for (slot, figure) in (0..).zip(&mut world.roster.figures) {
            if figure.step != Step::NONE && !figure.astray && !is_where(plan.step(slot, *cursor), figure.step)
            {
                figure.astray = true;
                strays.push(slot);
            }
        }
    }

    fn land(&mut self, world: &mut World, report: Report) {
        let progress = &mut self.progress;
        self.spare = std::mem::replace(&mut progress.plan, report.plan).steps;
        progress.stats = report.stats;
        // Whether a stray is where this plan has it shows at the next step.
        progress.strays.clear();
        for (slot, figure) in world.roster.figures.iter_mut().enumerate().filter(|(_, figure)| figure.astray)
        {
            figure.astray =
                world.roster.dossiers[slot].as_ref().is_some_and(|dossier| dossier.unreported.displaced);
        }
        for (slot, serial, news) in report.news {
            let dossier = world.roster.dossiers.get_mut(slot as usize).and_then(Option::as_mut);
            match (dossier.filter(|dossier| dossier.aim.serial == serial), news) {
                (Some(dossier), News::Route(route)) => dossier.route = route,
                (Some(dossier), News::Verdict(verdict)) => {
                    dossier.verdict = verdict;
                    world.roster.figure_mut(slot).unsettled = true;
                }
                (None, _) => {}
            }
        }
    }
}

fn describe(panic: &Panic) -> String {
    let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("no message").to_owned()
}
