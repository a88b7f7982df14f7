//! The reservation table for moves that take time: each agent's actions, and each vertex's stays.

use parking_lot::{Mutex, MutexGuard};
use smallvec::SmallVec;

use super::pages::Pages;
use crate::planning::motion::{
    Action, Gate, GridIndex, Mover, NO_GATE, PAGE_VERTICES, Role, Rules, Slot, Tick, Vertex,
};
use crate::planning::prefetch::{prefetch, prefetch_all};

/// When an agent leaves the vertices on which its plan ends.
pub const FOR_EVER: Tick = Tick::MAX;

/// A move into a vertex or out of it.
#[derive(Clone, Copy)]
pub struct Passage {
    pub begin: Tick,
    pub end: Tick,
    pub gate: Gate,
}

impl Passage {
    const LONG_AGO: Self = Self { begin: 0, end: 0, gate: NO_GATE };
    const NEVER: Self = Self { begin: FOR_EVER, end: FOR_EVER, gate: NO_GATE };
}

/// One agent's time on one vertex.
#[derive(Clone, Copy)]
pub struct Stay {
    pub agent: Slot,
    pub entry: Passage,
    pub exit: Passage,
}

/// Away from crowds a vertex has one at a time, which then takes no allocation.
type Stays = SmallVec<[Stay; 1]>;

/// A plan ends with its agent standing for ever, so cutting every plan off at one tick leaves no collision.
///
/// The locks let jobs write through a shared reference. They are never fought over, since jobs that run at the same
/// time keep to separate zones of the map.
#[derive(Default)]
pub struct IntervalTable {
    /// In the order of their entries.
    stays: Pages<Mutex<Stays>>,
    /// The first action of a plan has begun. An absent agent has none.
    plans: Vec<Mutex<Vec<Action>>>,
}

impl IntervalTable {
    pub fn new(grid_index: GridIndex) -> Self {
        Self { stays: Pages::new(grid_index), plans: Vec::new() }
    }

    pub fn reserve_slots(&mut self, agents: usize) {
        self.plans.resize_with(agents.max(self.plans.len()), Mutex::default);
    }

    #[inline]
    pub fn plan(&self, agent: Slot) -> MutexGuard<'_, Vec<Action>> {
        self.plans[agent as usize].lock()
    }

    /// The action with which an agent's plan ends.
    #[inline]
    pub fn last(&self, agent: Slot) -> Action {
        let plan = self.plan(agent);
        plan[plan.len() - 1]
    }

    /// The last action that an agent begins before `tick`, and its index in the plan.
    #[inline]
    pub fn begun_by(&self, agent: Slot, tick: Tick) -> (usize, Action) {
        let plan = self.plan(agent);
        let index = plan[1..].iter().take_while(|action| action.begin < tick).count();
        (index, plan[index])
    }

    #[inline(always)]
    pub fn read<T>(&self, vertex: Vertex, read: impl FnOnce(&[Stay]) -> T) -> T {
        match self.stays.get(vertex) {
            Some(page) => read(&page[vertex as usize % PAGE_VERTICES].lock()),
            None => read(&[]),
        }
    }

    /// Who stands on a vertex at `tick`, or is moving onto it.
    pub fn holder(&self, vertex: Vertex, tick: Tick) -> Option<Slot> {
        let is_there =
            |stay: &&Stay| (stay.entry.begin < tick || stay.entry.end <= tick) && tick <= stay.exit.begin;
        self.read(vertex, |stays| stays.iter().find(is_there).map(|stay| stay.agent))
    }

    /// Whose plan ends on a vertex.
    #[inline]
    pub fn last_holder(&self, vertex: Vertex) -> Option<Slot> {
        self.read(vertex, |stays| stays.iter().find(|stay| stay.exit.end == FOR_EVER).map(|stay| stay.agent))
    }

    #[inline]
    fn stays_mut(&self, vertex: Vertex) -> MutexGuard<'_, Stays> {
        let page =
            self.stays.get_or_insert_with(vertex, || (0..PAGE_VERTICES).map(|_| Mutex::default()).collect());
        page[vertex as usize % PAGE_VERTICES].lock()
    }

    #[inline]
    fn insert(&self, vertex: Vertex, stay: Stay) {
        let mut stays = self.stays_mut(vertex);
        // The end puts an agent that was there long ago before one that follows it from tick 0.
        let entered = |stay: &Stay| (stay.entry.begin, stay.entry.end);
        let index = stays.iter().rposition(|it| entered(it) <= entered(&stay)).map_or(0, |last| last + 1);
        stays.insert(index, stay);
    }

    /// Changes how an agent's latest stay on a vertex ends.
    #[inline]
    fn set_exit(&self, vertex: Vertex, agent: Slot, exit: Passage) {
        if let Some(stay) = self.stays_mut(vertex).iter_mut().rfind(|stay| stay.agent == agent) {
            stay.exit = exit;
        }
    }

    /// Gives an agent that has no plan one that ends with `action`.
    pub fn place(&self, rules: &Rules, agent: Slot, mover: &Mover, action: Action) {
        let stay = Stay { agent, entry: Passage::LONG_AGO, exit: Passage::NEVER };
        mover.cells(rules.grid_index, action.from, |vertex| self.insert(vertex, stay));
        self.append(rules, agent, mover, action);
    }

    /// Takes an agent and its whole plan off the table.
    pub fn remove(&self, rules: &Rules, agent: Slot, mover: &Mover) {
        for action in self.plan(agent).drain(..) {
            rules.claims(mover, &action, |claim| {
                self.stays_mut(claim.vertex).retain(|stay| stay.agent != agent)
            });
        }
    }

    /// Keeps no more than so many slots. The others must have no plans.
    pub fn keep_slots(&mut self, slots: usize) {
        self.plans.truncate(slots);
    }

    /// Gives an agent another plan, at a cost that follows how that differs from the one it has.
    pub fn replace(&self, rules: &Rules, agent: Slot, mover: &Mover, new: &[Action]) {
        let Some((passed, lacking, shared)) = overlap(&self.plan(agent), new) else {
            self.remove(rules, agent, mover);
            if let Some((&first, later)) = new.split_first() {
                self.place(rules, agent, mover, first);
                later.iter().for_each(|&action| self.append(rules, agent, mover, action));
            }
            return;
        };
        self.truncate(rules, agent, mover, passed + shared);
        self.forget_first(rules, agent, mover, passed);
        new[..lacking].iter().rev().for_each(|&action| self.prepend(rules, agent, mover, action));
        new[lacking + shared..].iter().for_each(|&action| self.append(rules, agent, mover, action));
    }

    /// Adds the action that led to the beginning of a plan.
    fn prepend(&self, rules: &Rules, agent: Slot, mover: &Mover, action: Action) {
        rules.claims(mover, &action, |claim| {
            let passage = Passage { begin: action.begin, end: action.end, gate: claim.gate };
            let take_first_exit = || {
                let mut stays = self.stays_mut(claim.vertex);
                let first = stays.iter().position(|stay| stay.agent == agent);
                first.map_or(Passage::NEVER, |first| stays.remove(first).exit)
            };
            let (entry, exit) = match claim.role {
                Role::Enters => (passage, take_first_exit()),
                Role::Keeps => (Passage::LONG_AGO, take_first_exit()),
                Role::Leaves => (Passage::LONG_AGO, passage),
                Role::Passes => (passage, passage),
            };
            self.insert(claim.vertex, Stay { agent, entry, exit });
        });
        self.plan(agent).insert(0, action);
    }

    /// Adds an action to the end of a plan, whoever has its vertices.
    pub fn append(&self, rules: &Rules, agent: Slot, mover: &Mover, action: Action) {
        rules.claims(mover, &action, |claim| {
            let passage = Passage { begin: action.begin, end: action.end, gate: claim.gate };
            match claim.role {
                Role::Enters => {
                    self.insert(claim.vertex, Stay { agent, entry: passage, exit: Passage::NEVER })
                }
                Role::Passes => self.insert(claim.vertex, Stay { agent, entry: passage, exit: passage }),
                Role::Leaves => self.set_exit(claim.vertex, agent, passage),
                Role::Keeps => {}
            }
        });
        self.plan(agent).push(action);
    }

    /// Cuts a plan down to its first `length` actions, which are one at least.
    pub fn truncate(&self, rules: &Rules, agent: Slot, mover: &Mover, length: usize) {
        for action in self.plan(agent).drain(length..).rev() {
            rules.claims(mover, &action, |claim| match claim.role {
                Role::Enters | Role::Passes => {
                    let mut stays = self.stays_mut(claim.vertex);
                    if let Some(latest) = stays.iter().rposition(|stay| stay.agent == agent) {
                        stays.remove(latest);
                    }
                }
                Role::Leaves => self.set_exit(claim.vertex, agent, Passage::NEVER),
                Role::Keeps => {}
            });
        }
    }

    /// Lets others count on an agent's leaving the end of its plan during these ticks, by a way yet to be found.
    /// With `None`, it stays there again.
    pub fn promise_exit(&self, rules: &Rules, agent: Slot, mover: &Mover, ticks: Option<(Tick, Tick)>) {
        mover.cells(rules.grid_index, self.last(agent).to, |vertex| {
            let gate = if mover.sweeps(None) { NO_GATE } else { vertex };
            self.set_exit(
                vertex,
                agent,
                ticks.map_or(Passage::NEVER, |(begin, end)| Passage { begin, end, gate }),
            );
        });
    }

    /// Forgets an agent's actions before the last that has begun by `now`.
    pub fn forget_past(&self, rules: &Rules, agent: Slot, mover: &Mover, now: Tick) {
        self.forget_first(rules, agent, mover, self.begun_by(agent, now).0);
    }

    fn forget_first(&self, rules: &Rules, agent: Slot, mover: &Mover, actions: usize) {
        for action in self.plan(agent).drain(..actions) {
            rules.claims(mover, &action, |claim| {
                if matches!(claim.role, Role::Leaves | Role::Passes) {
                    self.stays_mut(claim.vertex)
                        .retain(|stay| (stay.agent, stay.exit.end) != (agent, action.end));
                }
            });
        }
    }

    #[inline]
    pub fn prefetch_plans(&self, agents: impl Iterator<Item = Slot> + Clone) {
        agents.clone().for_each(|agent| prefetch(&self.plans[agent as usize]));
        agents.for_each(|agent| prefetch_all(&self.plan(agent)));
    }

    /// Asks for what it takes to forget these agents' first actions.
    pub fn prefetch_pasts(&self, agents: &[Slot]) {
        self.prefetch_plans(agents.iter().copied());
        agents
            .iter()
            .filter_map(|&agent| Some(self.plan(agent).first()?.from))
            .for_each(|vertex| self.prefetch_stays(vertex));
    }

    #[inline(always)]
    pub fn prefetch_stays(&self, vertex: Vertex) {
        if let Some(page) = self.stays.get(vertex) {
            prefetch_all(&page[vertex as usize % PAGE_VERTICES..][..1]);
        }
    }

    pub fn free_unused_pages(&mut self, agents: usize) {
        self.stays.free_unused(agents, |stays| {
            // The page may serve again where one stay at a time is enough, and then an allocation is only a cache miss.
            let stays = stays.get_mut();
            if stays.is_empty() && stays.spilled() {
                *stays = Stays::new();
            }
            stays.is_empty()
        });
    }

    /// The bytes in use, if plans have about so many actions.
    pub fn memory(&self, actions: usize) -> usize {
        let plan = size_of::<Mutex<Vec<Action>>>() + actions * (size_of::<Action>() + size_of::<Stay>());
        self.stays.memory(PAGE_VERTICES) + self.plans.len() * plan
    }
}

/// For two plans of which one begins within the other: how many actions of each come before those that they share,
/// and how many they share.
fn overlap(old: &[Action], new: &[Action]) -> Option<(usize, usize, usize)> {
    let place = |plan: &[Action], other: &[Action]| plan.iter().position(|it| Some(it) == other.first());
    let (in_old, in_new) = place(new, old).map(|it| (0, it)).or_else(|| Some((place(old, new)?, 0)))?;
    let shared = old[in_old..].iter().zip(&new[in_new..]).take_while(|(one, other)| one == other).count();
    Some((in_old, in_new, shared))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::planning::fixture;

    /// One agent that goes from vertex 0 to 1 in ticks 2 to 7, and on to 2 in ticks 10 to 15.
    fn table() -> (IntervalTable, Rules) {
        let rules = fixture::rules(&fixture::graph(&["...."]));
        let mut table = IntervalTable::new(rules.grid_index);
        table.reserve_slots(1);
        table.place(&rules, 0, rules.mover(0), Action::rest(0, 0));
        for (from, begin) in [(0, 2), (1, 10)] {
            table.append(&rules, 0, rules.mover(0), Action::unit(from, from + 1, begin).stretched(begin + 5));
        }
        (table, rules)
    }

    #[test]
    fn a_vertex_passes_to_an_agent_as_it_sets_off_for_it() {
        let (table, _) = table();
        assert_eq!([2, 3, 10, 11].map(|tick| table.holder(1, tick)), [None, Some(0), Some(0), None]);
        assert_eq!([0, 1, 2].map(|vertex| table.last_holder(vertex)), [None, None, Some(0)]);
    }

    #[test]
    fn a_truncated_plan_holds_its_new_end_for_ever_and_a_removed_one_nothing() {
        let (table, rules) = table();
        table.truncate(&rules, 0, rules.mover(0), 2);
        assert_eq!([0, 1, 2].map(|vertex| table.holder(vertex, 99)), [None, Some(0), None]);
        table.remove(&rules, 0, rules.mover(0));
        assert!((0..3).all(|vertex| table.read(vertex, <[Stay]>::is_empty)));
    }
}
