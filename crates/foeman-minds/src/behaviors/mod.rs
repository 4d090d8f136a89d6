//! What each behavior type does. Its settings and traits are in `foeman-cast`, and its running
//! state is in the mind's [`Progress`](crate::mind::Progress).

mod accompany;
mod errands;
mod fallback;
mod fire_from_cover;
mod flank;
mod game;
mod guard;
mod obey;
mod patrol;
mod pursue;
mod roam;
mod search;
mod summon;
mod suppress;
mod use_weapon;
mod withdraw;

use foeman_cast::{RuledOut, Step, Task, with_behavior_types};
use glam::DVec3;

use crate::actor::{Actor, TaskResult};
use crate::situation::Situation;

/// The logic of a behavior type, implemented on the struct of that type's settings.
pub(crate) trait TaskLogic {
    /// Runs the behavior for one tick.
    fn act(&self, actor: &mut Actor<'_>) -> TaskResult;

    /// Whether the behavior could start. Asked only of an option that would otherwise win.
    fn check(&self, _: &Situation<'_>, _: &Step) -> Result<(), RuledOut> {
        Ok(())
    }

    /// Where the behavior would take the agent, if that is known before it starts.
    fn destination(&self, _: &Situation<'_>, _: &Step) -> Option<DVec3> {
        None
    }
}

macro_rules! dispatch {
    ($($keys:ident $word:literal),*) => {
        pub(crate) fn logic(task: &Task) -> &dyn TaskLogic {
            match task {
                $(Task::$keys(keys) => keys,)*
                Task::Game(request) => request,
                Task::Obey => &obey::Obey,
                Task::Wary => &fallback::Wary,
                Task::Puzzled => &fallback::Puzzled,
            }
        }
    };
}

with_behavior_types!(dispatch);
