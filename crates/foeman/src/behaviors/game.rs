//! Behavior types that the game carries out, by a start and finish handshake.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use foeman_crowd::{Steering, Trip};
use foeman_pack::Pack;
use foeman_text::{Error, Result, quote};
use glam::DVec2;
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::definition::KEYS;
use super::{Draft, FINISHED, RUNNING, Task, Turn, VARIANTS, failed};
use crate::mind::{Actor, Handshake};
use crate::{ActionId, BehaviorType, Event, Failure, OrderOutcome};

/// What one of the game's own behaviors wants of its agent's body.
/// See [`World::wish`](crate::World::wish).
#[derive(Clone, Copy, Debug, PartialEq, Pack)]
#[non_exhaustive]
pub enum Wish {
    /// To make a trip. Unless another wish to move replaces it, it ends with
    /// [`Event::GameTripEnded`].
    Go(Trip),
    /// To pursue, orbit, flee or the like, until it is replaced.
    Steer(Steering),
    /// To stand still.
    Stop,
    /// To look this way. With zero it looks where it is going, or at its target when it stands.
    Face(DVec2),
}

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
    fn request(&self) -> Option<(&Parameters, f64)> {
        Some((&self.parameters, self.seconds))
    }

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
            Handshake::Asked(serial) => {
                if let Some(outcome) = actor.mind.legs.outcome {
                    let (action, outcome) = (ActionId { agent, serial }, OrderOutcome::of(outcome));
                    actor.out.events.push(Event::GameTripEnded { agent, action, outcome });
                    actor.stop();
                }
            }
            Handshake::Succeeded => return FINISHED,
            Handshake::Failed => return failed(Failure::Game),
        }
        match (actor.mind.progress.gaze, target) {
            (DVec2::ZERO, Some(target)) if actor.mind.legs.is_still() => actor.face(target.at),
            (DVec2::ZERO, _) => {}
            (gaze, _) => actor.face_along(gaze),
        }
        RUNNING
    }
}
