//! Saving a simulation, and going on from where it was.

mod container;
mod stored;

use std::panic::catch_unwind;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::roster::Roster;
use super::rounds::{Desk, Progress, Rounds};
use super::world::Log;
use super::{Error, Pool, Simulation};
use crate::planning::motion::{Site, Slot};
use crate::planning::{PLANNER_VERSION, Planner, Report};
use stored::StoredWorld;

/// All of a simulation at one moment, its map included.
///
/// Under the planner version that took it, it restores to a run that goes on hash for hash. Under any later one
/// the world is the same, and plans are made afresh. With serde it is the bytes of [`to_bytes`](Self::to_bytes).
#[derive(Clone, Debug)]
pub struct Snapshot(Arc<Contents>);

#[derive(Debug, Serialize, Deserialize)]
struct Contents {
    world: StoredWorld,
    planner_version: u32,
    /// A [`Working`], which only that version can read.
    working: Vec<u8>,
}

/// Whatever depends on how the planner works: plans, routes, and the round that hadn't landed.
type Working = (Roster, Log, Vec<(Slot, Site)>, Progress, Option<(Vec<u8>, Option<Report>)>);

impl Snapshot {
    /// The snapshot as compressed bytes, with a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        container::pack(&postcard::to_stdvec(&*self.0).expect("every part has a known length"))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let body = container::unpack(bytes).map_err(Error::Snapshot)?;
        Ok(Self(Arc::new(postcard::from_bytes(&body).map_err(malformed)?)))
    }

    /// The tick at which it was taken.
    pub fn tick(&self) -> u64 {
        self.0.world.tick
    }

    /// The [`PLANNER_VERSION`] that took it.
    pub fn planner_version(&self) -> u32 {
        self.0.planner_version
    }
}

impl Serialize for Snapshot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bytes().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Snapshot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(&Vec::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

fn malformed(error: postcard::Error) -> Error {
    Error::Snapshot(format!("its contents are malformed ({error})"))
}

/// Saving and restoring.
impl Simulation {
    /// Saves everything. If a round is running it waits for that, in either mode. The run is not changed.
    pub fn snapshot(&mut self) -> Result<Snapshot, Error> {
        self.rounds.collect(true)?;
        let planner = match &self.rounds.desk {
            Desk::Back(planner, report) => Some((planner.save().map_err(malformed)?, report)),
            Desk::Empty | Desk::Away(_) => None,
        };
        let world = &self.world;
        let followers: Vec<_> = world.followers.iter().collect();
        let working = (&world.roster, &world.log, followers, &self.rounds.progress, planner);
        let working = postcard::to_stdvec(&working).map_err(malformed)?;
        Ok(Snapshot(Arc::new(Contents {
            world: StoredWorld::new(self),
            planner_version: PLANNER_VERSION,
            working,
        })))
    }

    /// A simulation that goes on from a snapshot.
    pub fn restore(snapshot: &Snapshot, pool: &Pool) -> Result<Self, Error> {
        let Contents { world: stored, planner_version, working } = &*snapshot.0;
        let mut world =
            stored.build().map_err(|error| Error::Snapshot(format!("its world is impossible: {error}")))?;
        let mut rounds = Rounds::new(pool, Desk::Empty, Progress::default());
        rounds.progress.cursor = world.tick;
        if *planner_version == PLANNER_VERSION {
            let (roster, log, followers, progress, planner): Working =
                postcard::from_bytes(working).map_err(malformed)?;
            let steps = |roster: &Roster| {
                roster.figures.iter().map(|figure| (figure.step, figure.mover)).collect::<Vec<_>>()
            };
            let same = |(ours, theirs): (_, (_, _))| {
                ours == theirs || theirs.0 == crate::planning::motion::Step::NONE
            };
            if roster.figures.len() != world.roster.figures.len()
                || !steps(&world.roster).into_iter().zip(steps(&roster)).all(same)
            {
                return Err(Error::Snapshot("its plans are not for its world".to_owned()));
            }
            (world.roster, world.log, world.followers) = (roster, log, followers.into_iter().collect());
            rounds.progress = progress;
            if let Some((bytes, report)) = planner {
                let forged = |_| Error::Snapshot("its plans are impossible".to_owned());
                let planner =
                    catch_unwind(|| Planner::restore(&bytes)).map_err(forged)?.map_err(malformed)?;
                rounds.desk = Desk::Back(Box::new(planner), report);
            }
        }
        Ok(Self {
            warned: stored.warned,
            events: stored.events.clone(),
            ..Self::assemble(stored.settings.clone(), world, rounds)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, NodeId, Settings, Status};

    #[test]
    fn another_planner_version_keeps_the_world_and_plans_afresh() {
        let pool = Pool::new(0).unwrap();
        let mut simulation =
            Simulation::with_pool(&Grid::new(20, 1).unwrap(), Settings::default(), &pool).unwrap();
        let agent = simulation.add_agent(NodeId(0)).unwrap();
        simulation.set_goal(agent, NodeId(19)).unwrap();
        simulation.advance_by(5).unwrap();
        let world = StoredWorld::new(&simulation);
        let foreign = Contents { world, planner_version: PLANNER_VERSION + 1, working: vec![0xFF; 9] };

        let mut restored = Simulation::restore(&Snapshot(Arc::new(foreign)), &pool).unwrap();

        assert_eq!(restored.state_hash(), simulation.state_hash());
        restored.advance_by(14).unwrap();
        assert_eq!(restored.agent(agent).unwrap().status(), Status::Arrived);
    }
}
