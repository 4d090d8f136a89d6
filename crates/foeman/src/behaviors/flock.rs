//! `flock`.

use foeman_crowd::Steering;
use foeman_text::{Result, Variant};

use super::{Draft, RUNNING, Task, Turn};
use crate::mind::Actor;

pub(super) const VARIANT: Variant = Variant {
    name: "flock",
    about: "Keeps together, apart and in line with others of its team that flock. The flock is drawn \
            to the target or ally that its score reads, or else to where the agent was spawned.",
    keys: &[],
};

#[derive(Debug)]
pub(super) struct Flock;

pub(super) fn read(draft: &mut Draft<'_, '_>) -> Result<Flock> {
    draft.is_endless = true;
    Ok(Flock)
}

impl Task for Flock {
    fn act(&self, actor: &mut Actor<'_>) -> Turn {
        let subject = actor.known_target().or_else(|| actor.known_ally());
        let towards = Some(subject.map_or(actor.me.agent.post.at, |subject| subject.at));
        actor.steer(Steering::Flock { group: actor.me.agent.team.into(), towards });
        RUNNING
    }
}
