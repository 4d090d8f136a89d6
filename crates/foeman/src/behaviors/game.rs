//! Behavior types that the game carries out, by a start and finish handshake.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use foeman_text::{Error, Result, quote};
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::definition::KEYS;
use super::{Draft, FINISHED, RUNNING, Task, Turn, VARIANTS, failed};
use crate::mind::{Actor, Handshake};
use crate::{ActionId, BehaviorType, Event, Failure};

/// The keys of one of the game's own behaviors, with the declared defaults filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters(Arc<BTreeMap<String, Json>>);

impl Parameters {
    /// The value of a key.
    pub fn get(&self, name: &str) -> Option<&Json> {
        self.0.get(name)
    }

    /// The value of a key that holds a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name)?.as_f64()
    }

    /// The value of a key that holds a string.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// Every key with its value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Json)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

impl Serialize for Parameters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

pub(crate) fn check_game_type(name: &str, kind: &BehaviorType) -> Result<()> {
    if VARIANTS.iter().any(|variant| variant.name == name) {
        return Err(Error::new(format!("`{name}` is a built-in type")).with_help("rename yours"));
    }
    match KEYS.iter().find(|key| kind.parameters.contains_key(key.name)) {
        Some(key) => {
            let message =
                format!("every behavior has `{}`, so {} cannot declare it", key.name, quote(name));
            Err(Error::new(message).with_help("rename the parameter"))
        }
        None => Ok(()),
    }
}

#[derive(Debug)]
pub(super) struct GameTask {
    parameters: Parameters,
    seconds: f64,
}

pub(super) fn read(draft: &mut Draft<'_, '_>, kind: &BehaviorType) -> Result<GameTask> {
    draft.demands.commits = true;
    if kind.needs_target {
        draft.need_target();
    }
    let mut parameters = kind.parameters.clone();
    for (name, held) in &mut parameters {
        let Some(value) = draft.keys.table().get(name) else { continue };
        let given = value.to_json();
        if discriminant(&given) != discriminant(held) {
            return Err(value.expected(format_args!("of the same kind as its default, `{held}`")));
        }
        *held = given;
    }
    Ok(GameTask { parameters: Parameters(Arc::new(parameters)), seconds: kind.seconds })
}

impl Task for GameTask {
    fn act(&self, actor: &mut Actor<'_>) -> Turn {
        let (agent, target) = (actor.me.id, actor.known_target());
        match actor.mind.progress.handshake {
            Handshake::None => {
                actor.mind.actions_asked = actor.mind.actions_asked.wrapping_add(1);
                let action = ActionId { agent, serial: actor.mind.actions_asked };
                actor.mind.progress.handshake = Handshake::Asked(action.serial);
                actor.out.events.push(Event::GameBehavior {
                    agent,
                    action,
                    kind: actor.step.kind.clone(),
                    target: target.map(|target| target.agent),
                    parameters: self.parameters.clone(),
                    seconds: self.seconds,
                });
            }
            Handshake::Asked(_) => {}
            Handshake::Succeeded => return FINISHED,
            Handshake::Failed => return failed(Failure::Game),
        }
        if let Some(target) = target {
            actor.face(target.at);
        }
        RUNNING
    }
}
