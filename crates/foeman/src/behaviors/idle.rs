//! `idle`.

use foeman_text::{Key, Kind, Result, Variant};

use super::{Draft, RUNNING, Task, Turn};
use crate::mind::Actor;

pub(super) const VARIANT: Variant = Variant {
    name: "idle",
    about: "Stays where it is until something else wins. If its score reads a target, it faces that.",
    keys: &[Key::new("look_about", Kind::Flag, "Whether it turns now and then.").default("`false`")],
};

#[derive(Debug)]
pub(super) struct Idle {
    look_about: bool,
}

pub(super) fn read(draft: &mut Draft<'_, '_>) -> Result<Idle> {
    draft.is_endless = true;
    Ok(Idle { look_about: draft.keys.flag("look_about")? })
}

impl Task for Idle {
    fn act(&self, actor: &mut Actor<'_>) -> Turn {
        match actor.known_target() {
            _ if self.look_about => actor.look_about(),
            Some(target) => actor.face(target.at),
            None => actor.doze_until(f64::INFINITY),
        }
        RUNNING
    }
}
