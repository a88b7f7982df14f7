//! The progress of the whole run, in bounded room.

use serde::Serialize;
use throng::Status;
use throng::scenario::Run;

/// More points than this are finer than a screen.
const MOST_POINTS: usize = 2048;

#[derive(Default, Serialize)]
pub struct Chart {
    points: Vec<Point>,
    /// The ticks that a point stands for are 2 to this power.
    #[serde(skip)]
    halvings: u32,
}

/// Some ticks in a row. The counts of agents are sums over them.
#[derive(Clone, Copy, Serialize)]
struct Point {
    last: u64,
    ticks: u64,
    agents: u64,
    moving: u64,
    waiting: u64,
    edits: u64,
    /// At the last of the ticks.
    reached: u64,
}

impl Point {
    fn then(self, later: Self) -> Self {
        Self {
            ticks: self.ticks + later.ticks,
            agents: self.agents + later.agents,
            moving: self.moving + later.moving,
            waiting: self.waiting + later.waiting,
            edits: self.edits + later.edits,
            ..later
        }
    }
}

impl Chart {
    pub fn add(&mut self, run: &Run) {
        let simulation = run.simulation();
        let count =
            |is: fn(Status) -> bool| simulation.agents().filter(|agent| is(agent.status())).count() as u64;
        let point = Point {
            last: simulation.now(),
            ticks: 1,
            agents: simulation.agent_count() as u64,
            moving: count(|status| status == Status::Moving),
            waiting: count(|status| matches!(status, Status::Waiting | Status::Blocked(_) | Status::Stuck)),
            edits: run.edits().len() as u64,
            reached: run.reached(),
        };
        match self.points.last_mut() {
            Some(last) if last.ticks < 1 << self.halvings => *last = last.then(point),
            _ => self.points.push(point),
        }
        if self.points.len() > MOST_POINTS {
            let pairs = self.points.chunks(2);
            self.points = pairs.filter_map(|pair| pair.iter().copied().reduce(Point::then)).collect();
            self.halvings += 1;
        }
    }

    /// The run's first and last tick.
    pub fn ticks(&self) -> (u64, u64) {
        let ends = self.points.first().zip(self.points.last());
        ends.map_or((0, 0), |(first, last)| (first.last + 1 - first.ticks, last.last))
    }
}
