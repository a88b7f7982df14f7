//! `[[agents]]` and `[[events]]`, which both become cues.

use super::map::{self, EDGE_KEYS};
use super::terms::{self, TERRAIN_KEYS};
use super::value::{Read, Table, Value};
use super::{Reader, settings};
use crate::scenario::script::{Action, Aim, Cue, Order, Spawn};
use crate::{Edit, Goal, NodeId};

const AGENT_KEYS: &[&str] =
    &["name", "at", "or_nearby", "body", "profile", "priority", "pinned", "goal", "then"];
const GOAL_FORMS: &[&str] = &["visit", "any_of", "around", "near", "follow"];

/// Each action, and the keys that it takes.
const ACTIONS: [(&str, &[&[&str]]); 24] = [
    ("spawn", &[AGENT_KEYS]),
    ("remove", &[&["agent"]]),
    ("set_goal", &[&["agent", "goal", "then"]]),
    ("queue_goal", &[&["agent", "goal"]]),
    ("stop", &[&["agent"]]),
    ("pin", &[&["agent"]]),
    ("unpin", &[&["agent"]]),
    ("set_priority", &[&["agent", "priority"]]),
    ("set_profile", &[&["agent", "profile"]]),
    ("hold", &[&["agent", "ticks"]]),
    ("teleport", &[&["agent", "to"]]),
    ("replan", &[&["agent"]]),
    ("reserve", &[&["at", "from", "until"]]),
    ("release", &[&["at", "from", "until"]]),
    ("open", &[&["at"]]),
    ("close", &[&["at"]]),
    ("set_cost", &[&["at", "cost"]]),
    ("admit", &[&["at", "kinds"]]),
    ("set_cell", &[&["at"], TERRAIN_KEYS]),
    ("add_edge", &[EDGE_KEYS]),
    ("remove_edge", &[&["from", "to", "one_way"]]),
    ("set", &[&["depth", "section_size"]]),
    ("plan", &[]),
    ("prepare", &[]),
];

impl Reader<'_> {
    pub(super) fn cues(&mut self, root: Table) -> Read<Vec<Cue>> {
        // Every name is known before any is used, so the order in the file doesn't matter.
        let mut agents = Vec::new();
        for item in root.list("agents")? {
            let table = item.table()?.only(&[AGENT_KEYS])?;
            agents.push((table, self.declare(table)?));
        }
        let mut events = Vec::new();
        for item in root.list("events")? {
            let (table, verb) = (item.table()?, verb(item.table()?)?);
            events.push((table, verb, (verb == "spawn").then(|| self.declare(table)).transpose()?));
        }

        let mut cues = Vec::new();
        let mut add = |tick: u64, table: Table, actions: Vec<Action>| {
            cues.extend(actions.into_iter().map(|action| Cue { tick, action, offset: table.offset }));
        };
        for &(table, role) in &agents {
            add(self.first_tick, table, vec![self.spawn(role, table)?]);
        }
        for &(table, role) in &agents {
            add(self.first_tick, table, self.first_orders(role, table)?);
        }
        for (table, verb, spawned) in events {
            let actions = match spawned {
                Some(role) => [vec![self.spawn(role, table)?], self.first_orders(role, table)?].concat(),
                None => self.actions(verb, table)?,
            };
            add(self.tick(table.need("tick")?)?, table, actions);
        }
        cues.sort_by_key(|cue| cue.tick);
        Ok(cues)
    }

    fn spawn(&self, role: usize, table: Table) -> Read<Action> {
        let spawn = Spawn {
            at: self.place(table.need("at")?)?,
            profile: table.maybe("profile", |profile| self.profile(profile))?.unwrap_or_default(),
            is_body: table.flag("body")?,
            or_nearby: table.flag("or_nearby")?,
        };
        Ok(Action::Spawn(role, spawn))
    }

    fn first_orders(&self, role: usize, table: Table) -> Read<Vec<Action>> {
        let priority =
            table.maybe("priority", |priority| priority.within(0..=u8::MAX))?.map(Order::SetPriority);
        let pin = table.flag("pinned")?.then_some(Order::SetPinned(true));
        let orders = priority.into_iter().chain(pin).chain(self.goals(table)?);
        Ok(orders.map(|order| Action::Order(role, order)).collect())
    }

    /// The orders for `goal`, and for the goals that are queued behind it.
    fn goals(&self, table: Table) -> Read<Vec<Order>> {
        let first = table.get("goal").map(|goal| self.aim(goal).map(Order::SetGoal));
        let queued = table.list("then")?.into_iter().map(|goal| self.aim(goal).map(Order::QueueGoal));
        first.into_iter().chain(queued).collect()
    }

    fn aim(&self, value: Value) -> Read<Aim> {
        let Some(table) = value.as_table() else { return Ok(Aim::Place(Goal::Cell(self.place(value)?))) };
        let form = table.only(&[GOAL_FORMS, &["within"]])?.one_of(GOAL_FORMS)?;
        let range = || {
            let within = table.need("within")?;
            Some(within.number()?)
                .filter(|&range| range >= 0.0)
                .ok_or_else(|| within.expected("a distance from 0"))
        };
        if !["around", "follow"].contains(&form.key()) {
            table.either(&[form.key(), "within"])?;
        }
        Ok(Aim::Place(match form.key() {
            "visit" => Goal::Visit(self.place(form)?),
            "any_of" => Goal::AnyOf(self.places(form)?),
            "around" => Goal::Within(self.place(form)?, range()?),
            "near" => Goal::Near(self.place(form)?),
            _ => return Ok(Aim::Follow(self.role(form)?, range()?)),
        }))
    }

    fn actions(&self, verb: &str, table: Table) -> Read<Vec<Action>> {
        let at_each = |action: &dyn Fn(NodeId) -> Read<Action>| {
            self.places(table.need("at")?)?.into_iter().map(action).collect()
        };
        let edit_each = |edit: &dyn Fn(NodeId) -> Read<Edit>| at_each(&|node| edit(node).map(Action::Edit));
        let edges = || map::edges(table, self.world.map(), &self.node_names).map(Vec::into_iter);
        match verb {
            "replan" => Ok(vec![Action::Replan(self.roles(table.need("agent")?)?)]),
            "reserve" => at_each(&|node| Ok(Action::Reserve(node, span(table)?))),
            "release" => at_each(&|node| Ok(Action::Release(node, span(table)?))),
            "open" => edit_each(&|node| Ok(Edit::Open(node))),
            "close" => edit_each(&|node| Ok(Edit::Close(node))),
            "set_cost" => edit_each(&|node| Ok(Edit::Cost(node, terms::cost(table.need("cost")?)?))),
            "admit" => edit_each(&|node| Ok(Edit::Admit(node, terms::kinds(table.need("kinds")?)?))),
            "set_cell" => edit_each(&|node| Ok(Edit::Cell(node, terms::terrain(table)?))),
            "add_edge" => Ok(edges()?.map(|(from, edge)| Action::Edit(Edit::AddEdge(from, edge))).collect()),
            "remove_edge" => {
                Ok(edges()?.map(|(from, edge)| Action::Edit(Edit::RemoveEdge(from, edge.to))).collect())
            }
            "set" => {
                let depth = table.maybe("depth", settings::depth)?.map(Action::SetDepth);
                let size = table.maybe("section_size", settings::section_size)?.map(Action::SetSectionSize);
                let actions: Vec<Action> = depth.into_iter().chain(size).collect();
                if actions.is_empty() {
                    Err(table.error("`set` needs `depth` or `section_size`"))
                } else {
                    Ok(actions)
                }
            }
            "plan" => Ok(vec![Action::Plan]),
            "prepare" => Ok(vec![Action::Prepare]),
            _ => {
                let (roles, orders) = (self.roles(table.need("agent")?)?, self.orders(verb, table)?);
                let to_one =
                    |&role: &usize| orders.iter().map(move |order| Action::Order(role, order.clone()));
                Ok(roles.iter().flat_map(to_one).collect())
            }
        }
    }

    fn orders(&self, verb: &str, table: Table) -> Read<Vec<Order>> {
        Ok(vec![match verb {
            "set_goal" => return table.need("goal").and_then(|_| self.goals(table)),
            "queue_goal" => Order::QueueGoal(self.aim(table.need("goal")?)?),
            "stop" => Order::Stop,
            "pin" | "unpin" => Order::SetPinned(verb == "pin"),
            "set_priority" => Order::SetPriority(table.need("priority")?.within(0..=u8::MAX)?),
            "set_profile" => Order::SetProfile(self.profile(table.need("profile")?)?),
            "hold" => Order::Hold(table.need("ticks")?.within(0..=u32::MAX)?),
            "teleport" => Order::Teleport(self.place(table.need("to")?)?),
            "remove" => Order::Remove,
            _ => return Err(table.error(format!("`{verb}` is no order to an agent"))),
        }])
    }
}

/// An event's action, once its keys are known to suit that.
fn verb(table: Table) -> Read<&'static str> {
    const COMMON: &[&str] = &["tick", "do"];
    if table.get("do").is_none() {
        let any_key: Vec<&[&str]> = ACTIONS.iter().flat_map(|(_, keys)| keys.iter().copied()).collect();
        table.only(&[&[COMMON], &any_key[..]].concat())?;
    }
    let (verb, keys) = table.need("do")?.choice(&ACTIONS.map(|action| (action.0, action)))?;
    table.only(&[&[COMMON], keys].concat())?;
    Ok(verb)
}

/// The ticks from `from` to `until`, both included. They default to now and for ever.
fn span(table: Table) -> Read<std::ops::Range<u64>> {
    let first = table.get("from").map_or_else(|| table.need("tick"), Ok)?.count()?;
    let Some(until) = table.get("until") else { return Ok(first..u64::MAX) };
    match until.count()? {
        last if last < first => Err(until.error(format!("`until` comes before the first tick, {first}"))),
        last => Ok(first..last.saturating_add(1)),
    }
}
