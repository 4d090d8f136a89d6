//! Stats, wounds and death. The game decides them; the world is told.

use std::ffi::c_char;

use foeman::Hurt;

use super::FoemanWorld;
use crate::abi::*;
use crate::ids::FoemanAgentId;

/// A wound that the game has dealt.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanHurt {
    /// The health taken, after armor.
    pub amount: f64,
    /// Who dealt it, if anyone. The victim learns where that is.
    pub by: FoemanAgentId,
    /// The seconds for which it interrupts the victim.
    pub stagger: f64,
}

impl Growable for FoemanHurt {}

/// Lowers `health`, to no less than 0, and has the victim flinch and think again. It never kills.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_hurt(
    world: FoemanWorld,
    agent: FoemanAgentId,
    hurt: *const FoemanHurt,
    hurt_size: usize,
) -> FoemanStatus {
    call(|| {
        let FoemanHurt { amount, by, stagger } = grown(hurt, hurt_size, "hurt")?;
        world.change(|world| {
            Ok(world
                .hurt(agent.into(), &Hurt::new(amount).by(by.if_any()).with_stagger(stagger))?)
        })
    })
}

/// Whether it is in play: not killed, asleep or removed. Health of 0 does not make it dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_is_alive(
    world: FoemanWorld,
    agent: FoemanAgentId,
    is_alive: *mut bool,
) -> FoemanStatus {
    answer(is_alive, || world.read(|world| Ok(world.is_alive(agent.into()))))
}

/// Whether it has been put to sleep, living or dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_is_asleep(
    world: FoemanWorld,
    agent: FoemanAgentId,
    is_asleep: *mut bool,
) -> FoemanStatus {
    answer(is_asleep, || world.read(|world| Ok(world.is_asleep(agent.into()))))
}

/// Whether agents may take it for a target: it is alive, and the game has not said otherwise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_is_targetable(
    world: FoemanWorld,
    agent: FoemanAgentId,
    is_targetable: *mut bool,
) -> FoemanStatus {
    answer(is_targetable, || world.read(|world| Ok(world.is_targetable(agent.into()))))
}

/// A stat of an agent or player, living or dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_stat(
    world: FoemanWorld,
    agent: FoemanAgentId,
    name: *const c_char,
    value: *mut f64,
) -> FoemanStatus {
    answer(value, || world.read(|world| Ok(world.stat(agent.into(), text(name, "name")?)?)))
}

/// The blows that an agent's weapon has left; -1 if it never runs out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_ammo(
    world: FoemanWorld,
    agent: FoemanAgentId,
    weapon: *const c_char,
    blows: *mut i64,
) -> FoemanStatus {
    answer(blows, || {
        world.read(|world| {
            Ok(world.ammo(agent.into(), text(weapon, "weapon")?)?.map_or(-1, i64::from))
        })
    })
}
