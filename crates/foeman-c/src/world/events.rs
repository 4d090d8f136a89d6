//! Taking events, and the parts of one that have no fixed shape.

use std::ffi::c_char;

use foeman::{Event, World};
use serde_json::Value as Json;

use super::event::FoemanEvent;
use super::{FoemanWorld, Host};
use crate::abi::*;
use crate::ids::FoemanAgentId;

/// The events that the game has taken since the last step.
#[derive(Default)]
pub(super) struct Taken {
    events: Vec<Event>,
    /// How many were taken before those.
    earlier: u64,
}

impl Taken {
    pub(super) fn forget(&mut self) {
        self.earlier += self.events.len() as u64;
        self.events.clear();
    }

    fn add(&mut self, event: Event, world: &World) -> FoemanEvent {
        let flat = FoemanEvent::of(&event, self.earlier + self.events.len() as u64 + 1, world);
        self.events.push(event);
        flat
    }

    fn get(&self, serial: u64) -> Result<&Event> {
        let index = usize::try_from(serial.wrapping_sub(self.earlier + 1)).ok();
        let event = index.and_then(|index| self.events.get(index));
        event.ok_or_else(|| Fault::stale("that event was not taken since the last step"))
    }
}

/// A value under `table` in an event's JSON, or null.
unsafe fn entry(world: FoemanWorld, serial: u64, table: &str, name: *const c_char) -> Result<Json> {
    world.host(|host| {
        let mut event = serde_json::to_value(host.taken.get(serial)?).map_err(Fault::bad_value)?;
        let name = text(name, "name")?;
        Ok(event
            .get_mut(table)
            .and_then(|table| table.get_mut(name))
            .map(Json::take)
            .unwrap_or_default())
    })
}

fn as_text(value: Json) -> *const c_char {
    match value {
        Json::Null => std::ptr::null(),
        Json::String(text) => lend_text(text),
        other => lend_text(other),
    }
}

/// Takes the oldest events, as many as fit, and says how many that was. The rest wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_take_events(
    world: FoemanWorld,
    events: *mut FoemanEvent,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(events, item_size, capacity, count)?;
        world.host(|Host { world, taken, .. }| {
            let capacity = list.capacity;
            let next = || world.next_event().map(|event| taken.add(event, world));
            list.fill(std::iter::from_fn(next).take(capacity))
        })
    })
}

/// The `game_behavior` event that an agent waits to have answered, under a new serial number; with
/// none, that is zero. After a load or a rollback, this is how a game takes up its behaviors again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_game_behavior(
    world: FoemanWorld,
    agent: FoemanAgentId,
    request: *mut FoemanEvent,
    request_size: usize,
) -> FoemanStatus {
    answer_grown(request, request_size, || {
        world.host(|Host { world, taken, .. }| {
            world.personality_of(agent.into())?;
            Ok(world
                .game_behavior(agent.into())
                .map(|event| taken.add(event, world))
                .unwrap_or_default())
        })
    })
}

/// All of the event with this serial number, as JSON. This and the next three calls work until the
/// next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_event_json(
    world: FoemanWorld,
    serial: u64,
    json: *mut *const c_char,
) -> FoemanStatus {
    answer(json, || {
        world.host(|host| {
            Ok(lend_text(serde_json::to_string(host.taken.get(serial)?).map_err(Fault::bad_value)?))
        })
    })
}

/// One of an event's assets, such as its `sound`: a string as it is, and anything else as JSON. It
/// is null if there is none of that name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_event_asset(
    world: FoemanWorld,
    serial: u64,
    name: *const c_char,
    value: *mut *const c_char,
) -> FoemanStatus {
    answer(value, || entry(world, serial, "assets", name).map(as_text))
}

/// One of the parameters of a `game_behavior` event, in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_event_parameter(
    world: FoemanWorld,
    serial: u64,
    name: *const c_char,
    value: *mut *const c_char,
) -> FoemanStatus {
    answer(value, || entry(world, serial, "parameters", name).map(as_text))
}

/// The choice of a director or a squad with its reason, as a sentence; null for any other event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_event_reason(
    world: FoemanWorld,
    serial: u64,
    words: *mut *const c_char,
) -> FoemanStatus {
    answer(words, || {
        world.host(|Host { world, taken, .. }| {
            let Event::Ruled(ruling) = taken.get(serial)? else { return Ok(std::ptr::null()) };
            Ok(lend_text(ruling.describe(|agent| {
                world.name(agent).map_or("(gone)".into(), |name| name.to_string())
            })))
        })
    })
}
