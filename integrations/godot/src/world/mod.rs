//! One world, by handles. The plain calls are [`generated`]; each other file holds the rest for one of
//! a game's concerns.

mod bodies;
mod direction;
mod editor;
mod fixtures;
mod generated;
mod history;
mod insight;
mod knowledge;
mod posing;
mod rays;
mod stats;
mod stealth;
mod vocabulary;

use std::cell::RefCell;
use std::collections::BTreeMap;

use foeman::{AgentId, DVec2, DVec3, Event, Markers, Settings, World};
use godot::prelude::*;
use serde_json::Value as Json;

use crate::axes::Axes;
use crate::cast::FoemanCast;
use crate::level::FoemanGround;
use crate::write::Writer;
use crate::{Outcome, logged, read};

const BUSY: &str = "the world cannot be called from an input or a function, which runs inside it";

/// A world. A refused call logs why, changes nothing, and gives false or null.
///
/// Every call takes `&self`, since a step calls scripts, and these may call back by mistake.
#[derive(GodotClass)]
#[class(no_init)]
pub(crate) struct FoemanCore {
    world: RefCell<World>,
    writer: Writer,
    /// Those of the level file.
    markers: Markers,
    /// Bound inputs and functions, which the world's own closures cannot hold: they must be `Send`.
    scripts: RefCell<BTreeMap<String, Callable>>,
    puppets: RefCell<BTreeMap<AgentId, posing::Puppet>>,
    last_error: RefCell<String>,
    base: Base<RefCounted>,
}

#[godot_api]
impl FoemanCore {
    /// `options` may have `is_2d`, `actor_of`, `seed`, `thinks_per_step`, `search_budget` and
    /// `game_sight`.
    #[func]
    fn create(
        ground: Gd<FoemanGround>,
        cast: Gd<FoemanCast>,
        options: VarDictionary,
    ) -> Option<Gd<Self>> {
        logged(|| {
            let flag = |key: &str| options.get(key).is_some_and(|it| it.booleanize());
            let whole =
                |key| read::field(&options, key, |it| Ok(it.try_to::<i64>()?.cast_unsigned()));
            let mut settings = Settings::default().with_own_handles();
            settings.seed = whole("seed")?.unwrap_or(settings.seed);
            settings.thinks_per_step =
                whole("thinks_per_step")?.map_or(settings.thinks_per_step, |count| count as usize);
            settings.search_budget = whole("search_budget")?.unwrap_or(settings.search_budget);
            settings.game_sight = flag("game_sight");
            let actor_of = read::field(&options, "actor_of", |it| Ok(it.try_to::<Callable>()?))?;
            let actor_of = actor_of.unwrap_or_else(Callable::invalid);
            let level = ground.bind().level()?;
            let axes = Axes::of(&level, flag("is_2d"));
            let world = World::new(level, cast.bind().cast.clone(), settings);
            Ok(Gd::from_init_fn(|base| Self {
                world: RefCell::new(world),
                writer: Writer { axes, actor_of },
                markers: ground.bind().markers.clone(),
                scripts: RefCell::default(),
                puppets: RefCell::default(),
                last_error: RefCell::default(),
                base,
            }))
        })
    }

    #[func]
    fn step(&self, seconds: f64) -> bool {
        self.tell(|world| Ok(world.step(seconds)?))
    }

    #[func]
    fn time(&self) -> Variant {
        self.ask(|world| Ok(world.time()))
    }

    /// The oldest event that has not been read, as a dictionary; null if there is none.
    #[func]
    fn next_event(&self) -> Variant {
        let next = self.change(|world| world.next_event().map(|it| event(world, &it)).transpose());
        next.flatten().map_or_else(Variant::nil, |event| self.writer.value(&event))
    }

    #[func]
    fn set_cast(&self, cast: Gd<FoemanCast>) -> bool {
        self.tell(|world| Ok(world.set_cast(cast.bind().cast.clone())?))
    }

    /// Why the last refused call was refused.
    #[func]
    fn last_error(&self) -> String {
        self.last_error.borrow().clone()
    }
}

impl FoemanCore {
    fn point(&self, value: &Variant) -> Outcome<DVec3> {
        self.writer.axes.read(value)
    }

    /// A point or a direction, seen from above.
    fn flat(&self, value: &Variant) -> Outcome<DVec2> {
        self.point(value).map(|at| DVec2::new(at.x, at.z))
    }

    fn noted<T>(&self, outcome: Outcome<T>) -> Option<T> {
        logged(|| outcome.inspect_err(|error| _ = self.last_error.replace(error.to_string())))
    }

    fn look<T>(&self, work: impl FnOnce(&World) -> Outcome<T>) -> Option<T> {
        self.noted(self.world.try_borrow().map_err(|_| BUSY.into()).and_then(|it| work(&it)))
    }

    fn change<T>(&self, work: impl FnOnce(&mut World) -> Outcome<T>) -> Option<T> {
        let world = self.world.try_borrow_mut().map_err(|_| BUSY.into());
        self.noted(world.and_then(|mut it| work(&mut it)))
    }

    /// A call that gives only whether it was accepted.
    fn tell(&self, work: impl FnOnce(&mut World) -> Outcome) -> bool {
        self.change(work).is_some()
    }

    /// A call that gives a new handle, or -1.
    fn add<T: Into<u64>>(&self, work: impl FnOnce(&mut World) -> Outcome<T>) -> i64 {
        self.change(work).map_or(-1, |bits| bits.into().cast_signed())
    }

    fn ask<T: ToGodot>(&self, work: impl FnOnce(&World) -> Outcome<T>) -> Variant {
        self.look(work).map_or_else(Variant::nil, |answer| answer.to_variant())
    }

    /// A question whose answer holds points or agents.
    fn describe(&self, work: impl FnOnce(&World) -> Outcome<Json>) -> Variant {
        self.look(work).map_or_else(Variant::nil, |answer| self.writer.value(&answer))
    }
}

/// The event as recordings show it, with the handles that a game needs to answer it.
fn event(world: &World, event: &Event) -> Outcome<Json> {
    let mut json = serde_json::to_value(event)?;
    if let Some(serial) = json.pointer("/action/serial").cloned() {
        json["action"] = serial;
    }
    // The members of a horde have no nodes to stand for them.
    if let Some(agent) = event.agent() {
        json["handle"] = agent.to_bits().cast_signed().into();
    }
    match event {
        Event::LinkStarted { link, .. } | Event::LinkEnded { link, .. } => {
            json["link"] = link.to_bits().into();
        }
        Event::Ruled(ruling) => {
            let name = |id| world.name(id).map_or_else(|_| "(gone)".into(), |it| it.to_string());
            json["text"] = ruling.describe(name).into();
        }
        _ => {}
    }
    Ok(json)
}
