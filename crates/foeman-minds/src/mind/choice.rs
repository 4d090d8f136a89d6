//! What a think chooses, and the state of a choice that is running.

use foeman_base::{AgentId, ObjectId};
use foeman_cast::Personality;
use foeman_scene::{Ending, is_due};
use serde::{Deserialize, Serialize};

/// Whom and what a behavior is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Focus {
    pub(crate) target: Option<AgentId>,
    pub(crate) ally: Option<AgentId>,
    pub(crate) object: Option<ObjectId>,
}

/// A behavior with its subjects: the same behavior on another target is another choice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choice {
    pub(crate) behavior: usize,
    pub(crate) focus: Focus,
}

impl Choice {
    pub(crate) fn obeying(personality: &Personality) -> Self {
        Self { behavior: personality.obeying(), focus: Focus::default() }
    }
}

/// The last choice to be outscored.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Outscored {
    pub(crate) choice: Choice,
    /// The time from which the choice may win again.
    pub(crate) until: f64,
    /// The choice lost to the one that it had just beaten, so not even a higher rank restores it.
    pub(crate) is_dithering: bool,
}

impl Outscored {
    pub(crate) fn bars(&self, choice: Choice, now: f64) -> bool {
        self.choice == choice && !is_due(self.until, now)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Action {
    pub(crate) choice: Choice,
    pub(crate) started_at: f64,
    /// The product of the behavior's score factors when it was chosen.
    pub(crate) product: f64,
    /// When a sequence's own `seconds` run out.
    pub(crate) deadline: f64,
    pub(crate) step: usize,
    /// Its first step has been found, so that `step` means something.
    pub(crate) has_begun: bool,
    /// A reaction started it.
    pub(crate) is_reaction: bool,
    pub(crate) is_step_running: bool,
    pub(crate) has_attacked: bool,
    /// A step of the sequence was skipped for lack of ammo.
    pub(crate) has_skipped: bool,
    /// Set once the behavior is over. It stays until a think replaces it, so that there is no gap.
    pub(crate) ending: Option<Ending>,
}
