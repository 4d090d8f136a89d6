//! An event as the reactions of one agent see it.

use foeman_base::{AgentId, Name};
use foeman_cast::Trigger;

#[derive(Clone, Debug)]
pub struct Stimulus {
    pub trigger: Trigger,
    /// The other party: an attacker, a victim, an ally.
    pub other: Option<AgentId>,
    /// Of the weapon, behavior, signal or the like.
    pub name: Option<Name>,
    /// The one number that it carries.
    pub amount: f64,
    /// A reaction caused it.
    pub is_chained: bool,
}

impl Stimulus {
    pub fn new(trigger: Trigger, other: Option<AgentId>) -> Self {
        Self { trigger, other, name: None, amount: 0.0, is_chained: false }
    }

    pub fn named(self, name: &Name) -> Self {
        Self { name: Some(name.clone()), ..self }
    }

    pub fn of(self, amount: f64) -> Self {
        Self { amount, ..self }
    }
}
