//! From a script's actions to calls on the simulation.

use super::Scripted;
use crate::scenario::input::quoted;
use crate::scenario::runner::stage::{Director, Stage};
use crate::scenario::script::{Action, Aim, Order, Spawn};
use crate::{AgentId, Error, Goal, Simulation};

/// Why a call was not made.
enum Refusal {
    Simulation(Error),
    /// The role has no agent at this tick.
    Absent(usize),
    NoRoom,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Simulation(error)
    }
}

impl Scripted<'_> {
    /// Makes one call, or says in the script's own names why it was refused.
    pub(super) fn call(&mut self, action: &Action, stage: &mut Stage) -> Result<(), String> {
        self.try_call(action, stage).map_err(|refusal| match refusal {
            Refusal::Simulation(Error::Occupied { node, holder, .. }) => {
                let holder = quoted(self.name(holder).unwrap_or_default());
                format!("{} is held by agent {holder}", self.script.world.place_name(node))
            }
            Refusal::Simulation(error) => self.script.world.in_places(&error.to_string()),
            Refusal::Absent(role) => format!("agent {} is not on the map", quoted(&self.script.names[role])),
            Refusal::NoRoom => "there is no free place for the agent".to_owned(),
        })
    }

    fn try_call(&mut self, action: &Action, stage: &mut Stage) -> Result<(), Refusal> {
        let Stage { simulation, validator, edits } = stage;
        match action {
            Action::Spawn(role, spawn) => {
                let id = add(simulation, spawn)?;
                self.cast(*role, id);
                self.roles[*role].last_moved = simulation.now();
            }
            Action::Order(role, order) => self.order(*role, order, stage)?,
            Action::Replan(roles) => {
                let agents: Result<Vec<_>, _> = roles.iter().map(|&role| self.id(role)).collect();
                simulation.replan(&agents?)?;
            }
            Action::Reserve(node, ticks) => {
                simulation.reserve(*node, ticks.clone())?;
                validator.iter_mut().for_each(|validator| validator.note_reserve(*node, ticks.clone()));
            }
            Action::Release(node, ticks) => {
                simulation.release(*node, ticks.clone())?;
                validator.iter_mut().for_each(|validator| validator.note_release(*node, ticks.clone()));
            }
            Action::Edit(edit) => {
                simulation.edit(edit.clone())?;
                edits.push(edit.clone());
            }
            Action::SetDepth(depth) => simulation.set_depth(*depth)?,
            Action::SetSectionSize(size) => simulation.set_section_size(*size)?,
            Action::Plan => simulation.plan()?,
            Action::Prepare => simulation.prepare()?,
        }
        Ok(())
    }

    fn order(&mut self, role: usize, order: &Order, stage: &mut Stage) -> Result<(), Refusal> {
        let (id, simulation) = (self.id(role)?, &mut stage.simulation);
        match order {
            Order::SetGoal(aim) => simulation.set_goal(id, self.goal(aim)?)?,
            Order::QueueGoal(aim) => simulation.queue_goal(id, self.goal(aim)?)?,
            Order::Stop => simulation.stop(id)?,
            Order::SetPinned(pinned) => simulation.set_pinned(id, *pinned)?,
            Order::SetPriority(priority) => simulation.set_priority(id, *priority)?,
            Order::SetProfile(profile) => simulation.set_profile(id, profile)?,
            Order::Teleport(node) => simulation.teleport(id, *node)?,
            Order::Hold(ticks) => {
                simulation.hold(id, *ticks)?;
                stage
                    .validator
                    .iter_mut()
                    .for_each(|validator| validator.note_hold(id, simulation.now(), *ticks));
            }
            Order::Remove => {
                simulation.remove_agent(id)?;
                (self.roles[role].id, self.roles[role].was_sent) = (None, false);
            }
        }
        self.roles[role].was_sent |= matches!(order, Order::SetGoal(_) | Order::QueueGoal(_));
        Ok(())
    }

    fn id(&self, role: usize) -> Result<AgentId, Refusal> {
        self.roles[role].id.ok_or(Refusal::Absent(role))
    }

    fn goal(&self, aim: &Aim) -> Result<Goal, Refusal> {
        Ok(match aim {
            Aim::Place(goal) => goal.clone(),
            Aim::Follow(role, range) => Goal::Follow(self.id(*role)?, *range),
        })
    }
}

fn add(
    simulation: &mut Simulation,
    Spawn { at, profile, is_body, or_nearby }: &Spawn,
) -> Result<AgentId, Refusal> {
    let at = if *or_nearby { simulation.nearest_free(*at, profile)?.ok_or(Refusal::NoRoom)? } else { *at };
    Ok(if *is_body { simulation.add_body(at, profile)? } else { simulation.add_agent_with(at, profile)? })
}
