//! Light, and how near agents are to noticing.

use std::ffi::c_char;

use super::FoemanWorld;
use crate::abi::*;
use crate::ids::{FoemanAgentId, FoemanObjectId};
use crate::vectors::FoemanVec3;

/// Adds an object of the kind `lamp`. It gives full light within half of `radius`, fading to none at
/// it, and walls cast shadows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_add_lamp(
    world: FoemanWorld,
    at: FoemanVec3,
    radius: f64,
    id: *mut FoemanObjectId,
) -> FoemanStatus {
    answer(id, || world.change(|world| Ok(world.add_lamp(at.into(), radius)?.into())))
}

/// Whether an object is a lamp that shines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_is_lit(
    world: FoemanWorld,
    id: FoemanObjectId,
    is_lit: *mut bool,
) -> FoemanStatus {
    answer(is_lit, || world.read(|world| Ok(world.is_lit(id.into()))))
}

/// The light at a point, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_light_at(
    world: FoemanWorld,
    point: FoemanVec3,
    light: *mut f64,
) -> FoemanStatus {
    answer(light, || world.read(|world| Ok(world.light_at(point.into())?)))
}

/// The light by which a living body is seen, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_light_on(
    world: FoemanWorld,
    agent: FoemanAgentId,
    light: *mut f64,
) -> FoemanStatus {
    answer(light, || world.read(|world| Ok(world.light_on(agent.into())?)))
}

/// An agent's detection meter for a target: from 0, unaware, to 1, sure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_awareness(
    world: FoemanWorld,
    agent: FoemanAgentId,
    target: FoemanAgentId,
    level: *mut f64,
) -> FoemanStatus {
    answer(level, || world.read(|world| Ok(world.awareness(agent.into(), target.into())?)))
}

/// The highest awareness that any agent has of a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_awareness_of(
    world: FoemanWorld,
    target: FoemanAgentId,
    level: *mut f64,
) -> FoemanStatus {
    answer(level, || world.read(|world| Ok(world.awareness_of(target.into()))))
}

/// Why an agent sees a living body now, or does not, in sentences with each factor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_why_seen(
    world: FoemanWorld,
    agent: FoemanAgentId,
    target: FoemanAgentId,
    words: *mut *const c_char,
) -> FoemanStatus {
    answer(words, || {
        world.read(|world| Ok(lend_text(world.why_seen(agent.into(), target.into())?)))
    })
}
