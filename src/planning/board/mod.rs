//! The agents and their plans: what PIBT, the groups and deadlock resolution work on.
//!
//! This file answers what the rest of the planner asks about plans, whichever table they are in.

mod agent;
mod census;
mod classic;
mod joint;
mod prefetch;
mod rivals;
mod saved;
mod switch;
mod timed;
mod turning;

use smallvec::SmallVec;

use super::joint_plan::JointPlans;
use super::motion::{Action, Mover, Rules, Slot, Step, Tick, Timetable, Vertex};
use super::plan::{Moves, Revision};
use super::reservation_table::Stay;
use super::teams::Alliances;
pub use agent::Agent;
pub use census::Census;
pub use classic::Classic;
pub use prefetch::Places;
pub use saved::SavedBoard;
pub use timed::{Commitment, Timed};

/// Between rounds, every present agent has decided all its moves that begin before `horizon`, and none conflict.
pub struct Board {
    pub rules: Rules,
    pub agents: Vec<Agent>,
    /// In the order in which they last chose, so that sorting them again is quick.
    pub awake: Vec<Slot>,
    pub census: Census,
    /// The host sends them with each request.
    pub alliances: Alliances,
    /// The plans are in `classic` and not in `timed`. The other is empty.
    pub is_classic: bool,
    pub classic: Classic,
    pub timed: Timed,
    pub joint_plans: JointPlans,
    /// In the host's ticks, which are `lag` ahead of the planner's.
    pub timetable: Timetable,
    pub lag: Tick,
    pub now: Tick,
    pub horizon: Tick,
    /// The ticks that count as one step in the depth, and in the planner's timers and budgets.
    pub pace: Tick,
}

impl Board {
    pub fn new(rules: Rules, depth: u32) -> Self {
        Self {
            agents: Vec::new(),
            awake: Vec::new(),
            census: Census::default(),
            alliances: Alliances::default(),
            is_classic: true,
            classic: Classic::new(rules.grid_index, depth),
            timed: Timed::default(),
            joint_plans: JointPlans::default(),
            timetable: Timetable::default(),
            lag: 0,
            now: 0,
            horizon: 0,
            pace: 1,
            rules,
        }
    }

    #[inline]
    pub fn agent(&self, agent: Slot) -> &Agent {
        &self.agents[agent as usize]
    }

    #[inline]
    pub fn agent_mut(&mut self, agent: Slot) -> &mut Agent {
        &mut self.agents[agent as usize]
    }

    #[inline]
    pub fn mover(&self, agent: Slot) -> &Mover {
        self.rules.mover(self.agent(agent).mover)
    }

    /// The first tick at which an agent's hold lets it begin a move.
    #[inline]
    pub fn released_at(&self, agent: Slot) -> Tick {
        self.agent(agent).held_until.saturating_sub(self.lag)
    }

    /// How many steps the plans reach ahead.
    pub fn window(&self) -> Tick {
        (self.horizon - self.now) / self.pace
    }

    /// The ticks that count as a step in an agent's timers. It can't expect to be quicker than the crowd.
    pub fn timer_pace(&self, agent: Slot) -> Tick {
        self.pace.max(self.agent(agent).pace.max(self.mover(agent).profile.ticks_per_turn).into())
    }

    /// The last action that an agent has begun.
    #[inline]
    pub fn current(&self, agent: Slot) -> Action {
        if self.is_classic {
            Action::rest(self.classic.vertex(agent, self.now), 0)
        } else {
            self.timed.table.begun_by(agent, self.now).1
        }
    }

    /// Where an agent is now, or will be when its move is over.
    #[inline]
    pub fn position(&self, agent: Slot) -> Vertex {
        self.current(agent).to
    }

    /// Where an agent's plan leaves it.
    #[inline]
    pub fn plan_end(&self, agent: Slot) -> Vertex {
        if self.is_classic {
            self.classic.vertex(agent, self.horizon)
        } else {
            self.timed.table.last(agent).to
        }
    }

    /// The moves that an agent has yet to begin.
    pub fn planned_actions(&self, agent: Slot) -> SmallVec<[Action; 16]> {
        if self.is_classic {
            let steps = (self.now..self.horizon).map(|tick| (tick, self.classic.table.step(agent, tick + 1)));
            let moves = steps.filter(|(_, step)| step.moves());
            moves.map(|(tick, step)| Action::unit(step.from(), step.to(), tick)).collect()
        } else {
            self.timed.table.plan(agent)[1..]
                .iter()
                .filter(|action| action.begin >= self.now && action.moves())
                .copied()
                .collect()
        }
    }

    /// An agent's position, and the vertices that it moves to from there.
    pub fn planned_vertices(&self, agent: Slot) -> SmallVec<[Vertex; 16]> {
        if self.is_classic {
            (self.now..=self.horizon).map(|tick| self.classic.vertex(agent, tick)).collect()
        } else {
            let (current, _) = self.timed.table.begun_by(agent, self.now);
            self.timed.table.plan(agent)[current..].iter().map(|action| action.to).collect()
        }
    }

    #[inline]
    pub fn holder_now(&self, vertex: Vertex) -> Option<Slot> {
        if self.is_classic {
            self.classic.table.holder(vertex, self.now)
        } else {
            self.timed.table.holder(vertex, self.now)
        }
    }

    /// Whose plan leaves it on a vertex.
    pub fn holder_at_end(&self, vertex: Vertex) -> Option<Slot> {
        if self.is_classic {
            self.classic.table.holder(vertex, self.horizon)
        } else {
            self.timed.table.last_holder(vertex)
        }
    }

    /// Visits the others that keep an agent from standing on `vertex` now.
    pub fn in_the_way_now(&self, agent: Slot, vertex: Vertex, mut visit: impl FnMut(Slot)) {
        self.mover(agent).cells(self.rules.grid_index, vertex, |cell| {
            self.holder_now(cell).filter(|&other| other != agent).into_iter().for_each(&mut visit);
        });
    }

    /// Visits the agents that hold a vertex at some time after now.
    pub fn passers(&self, vertex: Vertex, visit: impl FnMut(Slot)) {
        if self.is_classic {
            (self.now + 1..=self.horizon)
                .filter_map(|tick| self.classic.table.holder(vertex, tick))
                .for_each(visit);
        } else {
            let ahead = |stays: &[Stay]| {
                stays.iter().filter(|stay| stay.exit.end > self.now).map(|stay| stay.agent).for_each(visit)
            };
            self.timed.table.read(vertex, ahead);
        }
    }

    pub fn reserve_slots(&mut self, slots: usize) {
        self.agents.resize_with(slots.max(self.agents.len()), Agent::absent);
        if self.is_classic {
            self.classic.table.reserve_slots(slots)
        } else {
            self.timed.reserve_slots(slots)
        }
    }

    /// Takes an agent and its whole plan off the table.
    pub fn lift(&mut self, agent: Slot) {
        self.wake(agent);
        if self.is_classic {
            (0..self.classic.table.ring()).for_each(|tick| self.classic.table.erase(agent, tick));
        } else {
            self.timed.table.remove(&self.rules, agent, self.mover(agent));
            self.timed.rest(agent);
            self.timed.revised.push(agent);
        }
    }

    /// Puts an agent that is off the table back on, with the last action that it has begun and no plan.
    pub fn place(&mut self, agent: Slot, action: Action) {
        self.agent_mut(agent).moved_at = self.now;
        if self.is_classic {
            self.classic.table.write(agent, self.now, Step::rest(action.to));
        } else {
            self.timed.table.place(&self.rules, agent, self.mover(agent), action);
        }
    }

    pub fn wake(&mut self, agent: Slot) {
        if std::mem::take(&mut self.agent_mut(agent).asleep) {
            self.awake.push(agent);
            if !self.is_classic {
                self.timed.schedule(agent, self.horizon);
            }
        }
    }

    /// Notes that a group has given an agent another plan.
    pub fn note_replanned(&mut self, agent: Slot) {
        if self.is_classic {
            self.wake(agent);
        } else {
            self.note_revised(agent, self.horizon, Commitment::For(agent));
        }
    }

    /// Drops an agent's moves that begin at `tick` or later. The table is whole again after PIBT's repair.
    pub fn truncate(&mut self, agent: Slot, tick: Tick) {
        self.joint_plans.drop_that_of(agent);
        self.wake(agent);
        if self.is_classic {
            self.classic.truncate(agent, tick + 1, self.horizon);
        } else {
            self.timed.truncate(&self.rules, agent, &self.agents[agent as usize], tick, self.now);
        }
    }

    /// How many plans have been truncated since the last repair.
    pub fn truncations(&self) -> usize {
        if self.is_classic { self.classic.truncated.len() } else { self.timed.truncated.len() }
    }

    /// Brings the horizon back, and drops every move that begins there or later.
    pub fn shorten(&mut self, horizon: Tick) {
        if horizon < self.horizon {
            self.horizon = horizon;
            self.joint_plans.0.clear();
            if !self.is_classic {
                self.awake.iter().for_each(|&agent| {
                    self.timed.cut_off(&self.rules, agent, &self.agents[agent as usize], horizon)
                });
            }
        }
    }

    /// Forgets the agents that have left.
    pub fn forget_absent(&mut self) {
        self.awake.retain(|&agent| {
            let agent = &mut self.agents[agent as usize];
            agent.asleep = !agent.present;
            agent.present
        });
    }

    /// Lets the agents that rest contentedly through their whole plans fall asleep, and returns what has changed.
    pub fn publish(&mut self, spare: Vec<Step>) -> Revision {
        let moves = if self.is_classic {
            self.settle_classic();
            Moves::Steps(self.classic.table.to_rings(spare))
        } else {
            self.face_goals();
            self.settle_timed();
            Moves::Actions(self.timed.take_revised(&self.rules, &self.agents, self.now))
        };
        Revision { start: self.now, end: self.horizon, moves }
    }

    pub fn memory(&self) -> usize {
        self.classic.table.memory()
            + self.timed.memory(self.window() as usize + 1)
            + size_of_val(&self.agents[..])
    }
}
