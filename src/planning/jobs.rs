//! The pieces of a round that can run on any thread, and what the planner needs of whoever runs them.

use std::sync::Arc;

use super::atlas::Atlas;
use super::board::Board;
use super::groups::{self, GroupScratch, Improved, Share};
use super::guidance::{self, Landmarks, Request, Routed, RoutingScratch, Survey, Traffic};
use super::motion::Site;

/// A thread's working memory. No result depends on what was left in it.
#[derive(Default)]
pub struct Scratch {
    routing: RoutingScratch,
    groups: GroupScratch,
}

/// What routing jobs read.
pub struct Conditions {
    pub traffic: Traffic,
    /// One for each layer.
    pub landmarks: Vec<Landmarks>,
}

pub enum Job {
    Route(Arc<Atlas>, Arc<Conditions>, Request),
    Survey(Arc<Atlas>, Arc<Conditions>, usize, Survey),
    Improve(Arc<Atlas>, Arc<Board>, Share),
}

#[expect(clippy::large_enum_variant, reason = "most are routes, and a box would be an allocation for each")]
pub enum Done {
    Routed(Request, Routed),
    Surveyed(usize, Survey, Vec<(Site, u16)>),
    Improved(Improved),
}

impl Job {
    /// Runs the job, and lets go of all that it shared.
    pub fn run(self, scratch: &mut Scratch) -> Done {
        match self {
            Self::Route(atlas, conditions, request) => {
                let (roads, landmarks) =
                    (conditions.traffic.roads(&atlas, request.layer), &conditions.landmarks[request.layer]);
                let routed = guidance::route(&atlas, roads, landmarks, &request, &mut scratch.routing);
                Done::Routed(request, routed)
            }
            Self::Survey(atlas, conditions, layer, survey) => {
                let roads = conditions.traffic.roads(&atlas, layer);
                let (sites, open_sites) = (atlas.frame.sites(), atlas.layers[layer].open_sites());
                Done::Surveyed(
                    layer,
                    survey,
                    survey.run(roads, sites, open_sites, &mut scratch.routing.flood),
                )
            }
            Self::Improve(atlas, board, share) => {
                Done::Improved(groups::improve(&board, &atlas, share, &mut scratch.groups))
            }
        }
    }
}

#[cfg(test)]
impl Job {
    /// A job that panics, since it asks for a layer that there isn't. It holds the atlas until then.
    pub fn doomed(map: crate::map::CompiledMap) -> (Self, std::sync::Weak<Atlas>) {
        let atlas = Arc::new(Atlas::new(map));
        let conditions = Conditions { traffic: Traffic::new(&atlas, true), landmarks: Vec::new() };
        let (held, survey) = (Arc::downgrade(&atlas), Landmarks::default().next_survey(0, |_| true));
        (Self::Survey(atlas, Arc::new(conditions), 0, survey), held)
    }
}

pub trait Executor {
    /// Runs the jobs on any threads, and `meanwhile` on this one. Returns their results in the jobs' order.
    fn run(&mut self, jobs: Vec<Job>, meanwhile: &mut dyn FnMut()) -> Vec<Done>;
}

/// Runs everything on the calling thread.
impl Executor for Scratch {
    fn run(&mut self, jobs: Vec<Job>, meanwhile: &mut dyn FnMut()) -> Vec<Done> {
        meanwhile();
        jobs.into_iter().map(|job| job.run(self)).collect()
    }
}

/// Takes back what was lent to jobs.
pub fn reclaim<T>(shared: &mut Arc<T>) -> &mut T {
    Arc::get_mut(shared).expect("a batch is over only when its jobs have let go of what they shared")
}
