//! Teams, and what agents see, hear and are told.

use foeman::{Known, Noise};

use super::FoemanWorld;
use crate::abi::*;
use crate::ids::FoemanAgentId;
use crate::vectors::FoemanVec3;

/// What an agent believes about a target.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanKnown {
    /// Who it is.
    pub agent: FoemanAgentId,
    /// Where it is believed to be.
    pub at: FoemanVec3,
    /// How it moves; zero when it is out of sight.
    pub velocity: FoemanVec3,
    /// The time at which it was last seen, heard or felt.
    pub known_at: f64,
    /// Whether it was in sight at the last look.
    pub is_visible: bool,
    /// Whether the agent has looked for it there, in vain.
    pub is_lost: bool,
}

impl Growable for FoemanKnown {}

/// The side that an agent or player is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_team_of(
    world: FoemanWorld,
    agent: FoemanAgentId,
    team: *mut FoemanName,
) -> FoemanStatus {
    answer(team, || world.read(|world| Ok(FoemanName::of(world.team(agent.into())?))))
}

/// Whether one would take the other for a target, if that were targetable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_is_hostile(
    world: FoemanWorld,
    agent: FoemanAgentId,
    other: FoemanAgentId,
    is_hostile: *mut bool,
) -> FoemanStatus {
    answer(is_hostile, || world.read(|world| Ok(world.is_hostile(agent.into(), other.into()))))
}

/// Whether the level leaves the line between the eyes of two living bodies open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_can_see(
    world: FoemanWorld,
    agent: FoemanAgentId,
    other: FoemanAgentId,
    can_see: *mut bool,
) -> FoemanStatus {
    answer(can_see, || world.read(|world| Ok(world.can_see(agent.into(), other.into()))))
}

/// Whether the level of detail has an agent far from every player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_is_far(
    world: FoemanWorld,
    agent: FoemanAgentId,
    is_far: *mut bool,
) -> FoemanStatus {
    answer(is_far, || world.read(|world| Ok(world.is_far(agent.into()))))
}

/// The targets that an agent has in mind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_known(
    world: FoemanWorld,
    agent: FoemanAgentId,
    targets: *mut FoemanKnown,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    let describe = |it: Known| FoemanKnown {
        agent: it.agent.into(),
        at: it.at.into(),
        velocity: it.velocity.into(),
        known_at: it.known_at,
        is_visible: it.visible,
        is_lost: it.lost,
    };
    call(|| {
        let list = List::new(targets, item_size, capacity, count)?;
        world.read(|world| list.fill(world.known(agent.into())?.map(describe)))
    })
}

/// Makes a noise that carries for `radius` in the open. `by` is who made it, if anyone.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_noise(
    world: FoemanWorld,
    at: FoemanVec3,
    radius: f64,
    by: FoemanAgentId,
) -> FoemanStatus {
    call(|| world.change(|world| Ok(world.noise(&Noise::new(at.into(), radius).by(by.if_any()))?)))
}
