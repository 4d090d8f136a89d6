//! Facts, inputs, functions and behaviors that the game's scripts supply.

use foeman::crowd::Steering;
use foeman::{Question, Trip, Wish};
use godot::prelude::*;
use serde_json::json;

use super::{FoemanCore, event};
use crate::read::{self, action, agent};
use crate::{Outcome, choose};

/// Runs a bound script. A failure gives 0, which is a factor that rules its option out.
fn run(
    core: InstanceId,
    key: &str,
    arguments: impl FnOnce(&FoemanCore) -> Option<Vec<Variant>>,
) -> f64 {
    let Ok(core) = Gd::<FoemanCore>::try_from_instance_id(core) else { return 0.0 };
    let core = core.bind();
    let script = core.scripts.borrow().get(key).cloned().filter(Callable::is_valid);
    let Some((script, arguments)) = script.zip(arguments(&core)) else { return 0.0 };
    let answer = read::number(&script.call(&arguments));
    core.noted(answer.map_err(|error| format!("the script of `{key}`: {error}").into()))
        .unwrap_or_default()
}

#[godot_api(secondary)]
impl FoemanCore {
    #[func]
    fn fact(&self, name: String) -> f64 {
        self.look(|world| Ok(world.fact(&name)?)).unwrap_or_default()
    }

    /// `script` is given one dictionary: `agent`, `at`, `target`, `ally`, `object`, `place`, `time`.
    #[func]
    fn bind_input(&self, name: String, script: Callable) -> bool {
        let (core, key) = (self.to_gd().instance_id(), format!("game.{name}"));
        self.bind(key.clone(), script, |world| {
            Ok(world.bind_input(&name, move |asked| {
                run(core, &key, |it| Some(vec![it.question(asked)?]))
            })?)
        })
    }

    #[func]
    fn bind_function(&self, name: String, script: Callable) -> bool {
        let (core, key) = (self.to_gd().instance_id(), name.clone());
        self.bind(key.clone(), script, |world| {
            Ok(world.bind_function(&name, move |numbers| {
                run(core, &key, |_| {
                    Some(numbers.iter().map(|number| number.to_variant()).collect())
                })
            })?)
        })
    }

    /// The `game_behavior` event that an agent waits to have answered; null if there is none.
    #[func]
    fn game_behavior(&self, id: i64) -> Variant {
        self.describe(|world| {
            world.game_behavior(agent(id)).map_or(Ok(json!(null)), |it| event(world, &it))
        })
    }

    /// `point` and `distance` mean what they do in the `Wish` or `Steering` that `kind` names.
    #[func]
    fn wish(&self, id: i64, serial: i64, kind: String, point: Variant, distance: f64) -> bool {
        self.tell(|world| {
            let (at, along) = (self.point(&point)?, self.flat(&point)?);
            let orbit = |clockwise| Steering::Orbit { centre: at, radius: distance, clockwise };
            let wishes = [
                ("go", Wish::Go(Trip::to(at).within(distance))),
                ("stop", Wish::Stop),
                ("face", Wish::Face(along)),
                ("velocity", Wish::Steer(Steering::Velocity(along))),
                ("flee", Wish::Steer(Steering::Flee { from: at })),
                ("wander", Wish::Steer(Steering::Wander { centre: at, radius: distance })),
                ("clockwise", Wish::Steer(orbit(true))),
                ("anticlockwise", Wish::Steer(orbit(false))),
            ];
            Ok(world.wish(action(id, serial), choose("wish", &kind, &wishes)?)?)
        })
    }
}

impl FoemanCore {
    fn bind(
        &self,
        key: String,
        script: Callable,
        bind: impl FnOnce(&mut foeman::World) -> Outcome,
    ) -> bool {
        self.tell(|world| {
            bind(world)?;
            self.scripts.borrow_mut().insert(key, script);
            Ok(())
        })
    }

    /// None if it is about an agent that has no node yet, in the step in which a director spawns it.
    fn question(&self, asked: &Question) -> Option<Variant> {
        let Question { agent, at, target, ally, object, place, time, .. } = *asked;
        let known = json!({
            "agent": agent, "at": at.to_array(), "target": target, "ally": ally, "object": object,
            "time": time,
        });
        let mut question = self.writer.value(&known).to::<VarDictionary>();
        question.set("place", &place.map_or_else(Variant::nil, |at| self.writer.point(at)));
        let named = [("agent", Some(agent)), ("target", target), ("ally", ally)];
        let is_missing = |key: &str| question.get_or_nil(key).is_nil();
        (!named.iter().any(|(key, id)| id.is_some() && is_missing(key)))
            .then(|| question.to_variant())
    }
}
