//! The game's inputs. A step cannot look into the ECS, so it is given a copy of their values.

use std::collections::BTreeMap;

use bevy_ecs::entity::{Entity, EntityHashMap};
use foeman::{About, AgentId, Name, Question, World, WorldError};

use crate::roster::Roster;

#[derive(Debug, Default)]
pub(crate) struct Inputs(BTreeMap<Name, EntityHashMap<f64>>);

impl Inputs {
    pub(crate) fn set(
        &mut self,
        world: &mut World,
        name: &str,
        entity: Entity,
        value: f64,
    ) -> Result<(), WorldError> {
        if world.cast().vocabulary().input_of(name).is_none() {
            // The world words the refusal, with the nearest name that it knows.
            return world.bind_input(name, |_| 0.0);
        }
        match self.0.get_mut(name) {
            Some(values) => _ = values.insert(entity, value),
            None => _ = self.0.entry(name.into()).or_default().insert(entity, value),
        }
        Ok(())
    }

    /// Binds each input to its present values, and forgets those of entities that are not members.
    pub(crate) fn publish(&mut self, world: &mut World, roster: &Roster) {
        for (name, values) in &mut self.0 {
            values.retain(|&entity, _| roster.member(entity).is_some());
            // An edit may have taken the declaration away, and may bring it back.
            let Some((about, default)) = world.cast().vocabulary().input_of(name) else { continue };
            let by_id = |(&entity, &value)| Some((roster.member(entity)?.id, value));
            let answers: BTreeMap<AgentId, f64> = values.iter().filter_map(by_id).collect();
            let answer = move |asked: &Question| {
                let subject = if about == About::Target { asked.target } else { Some(asked.agent) };
                subject.and_then(|id| answers.get(&id)).copied().unwrap_or(default)
            };
            world.bind_input(name, answer).ok();
        }
    }
}
