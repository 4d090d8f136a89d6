//! What a game shows of a fight: telegraphed blows, stances and attitudes.

use std::ffi::c_char;

use foeman::Telegraph;
use serde_json::json;

use super::FoemanWorld;

use crate::abi::*;
use crate::ids::FoemanAgentId;
use crate::vectors::{FoemanVec2, FoemanVec3};

/// The ground that a blow threatens. It moves and turns with its attacker until that has committed.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanTelegraph {
    /// Its form: `target`, `arc`, `line` or `around`. It is empty for none.
    pub hits: FoemanName,
    /// The attacker's feet.
    pub at: FoemanVec3,
    /// The direction of the blow, along the ground.
    pub facing: FoemanVec2,
    /// How far it reaches, to a body's centre.
    pub range: f64,
    /// The whole angle of an arc, in degrees.
    pub cone: f64,
    /// The whole width of a line.
    pub width: f64,
    /// How far the attacker will be carried along `facing` first, if nothing stops it.
    pub lunge: f64,
}

impl From<Telegraph> for FoemanTelegraph {
    fn from(Telegraph { hits, at, facing, range, cone, width, lunge, .. }: Telegraph) -> Self {
        Self {
            hits: word(json!(hits)),
            at: at.into(),
            facing: facing.into(),
            range,
            cone,
            width,
            lunge,
        }
    }
}

/// The ground that an agent's attack threatens now; all zero unless one is under way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_telegraph(
    world: FoemanWorld,
    agent: FoemanAgentId,
    shape: *mut FoemanTelegraph,
) -> FoemanStatus {
    answer(shape, || {
        world.read(|world| Ok(world.telegraph(agent.into()).map(Into::into).unwrap_or_default()))
    })
}

/// Whether an agent or a player is crouched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_is_crouched(
    world: FoemanWorld,
    agent: FoemanAgentId,
    is_crouched: *mut bool,
) -> FoemanStatus {
    answer(is_crouched, || world.read(|world| Ok(world.is_crouched(agent.into()))))
}

/// One of an agent's `[attitudes]` to another body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_attitude(
    world: FoemanWorld,
    agent: FoemanAgentId,
    target: FoemanAgentId,
    name: *const c_char,
    value: *mut f64,
) -> FoemanStatus {
    answer(value, || {
        world.read(|world| Ok(world.attitude(agent.into(), target.into(), text(name, "name")?)?))
    })
}
