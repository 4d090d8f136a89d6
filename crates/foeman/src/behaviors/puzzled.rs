//! The fallback: an agent with nothing to do looks about, and never seems switched off.

use super::{RUNNING, Task, Turn};
use crate::mind::Actor;

pub(super) const NAME: &str = "(puzzled)";

#[derive(Debug)]
pub(super) struct Puzzled;

impl Task for Puzzled {
    fn act(&self, actor: &mut Actor<'_>) -> Turn {
        actor.look_about();
        actor.doze_until(actor.mind.progress.next_glance);
        RUNNING
    }
}
