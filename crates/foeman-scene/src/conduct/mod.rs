//! What each agent has been allowed to do. In a tick only the gate writes it; allies and directors
//! read it.

mod claims;
mod loadout;
mod speech;

use foeman_base::{AgentId, Column};
use foeman_cast::Personality;
use serde::{Deserialize, Serialize};

pub use self::{claims::*, loadout::*, speech::*};

/// Each agent that has a mind has a row in `activities` and in `loadouts`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conduct {
    pub activities: Column<AgentId, Activity>,
    pub loadouts: Column<AgentId, Loadout>,
    pub claims: Claims,
    pub speech: Speech,
}

/// The part of a mind that others can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    pub running: Option<Running>,
    /// The attack that the agent requested a token for when it last acted.
    pub want: Option<AttackWish>,
    /// The target of the agent's command, while that is in sight.
    pub seen_command_target: Option<AgentId>,
}

/// A behavior that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Running {
    pub behavior: usize,
    pub step: usize,
    pub target: Option<AgentId>,
    pub sees_target: bool,
}

/// An attack that a mind would make if it had a token.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackWish {
    pub target: AgentId,
    pub weapon: usize,
    /// The attack is at close quarters, so the agent waits in a slot round the target.
    pub closes_in: bool,
}

impl Conduct {
    /// Prefetches an agent's activity and loadout.
    #[inline]
    pub fn fetch(&self, agent: AgentId) {
        foeman_nav::fetch::lines(self.activities.memory_from(agent), 2);
        foeman_nav::fetch::lines(self.loadouts.memory_from(agent), 2);
    }
}

impl Activity {
    #[inline]
    pub fn target(&self) -> Option<AgentId> {
        self.running?.target
    }
}

impl AttackWish {
    /// This wish, remapped to an edited personality; none if the weapon is gone.
    pub fn carried(self, old: &Personality, new: &Personality) -> Option<Self> {
        let weapon = new.weapons().position(|name| old.weapons[self.weapon].name == name)?;
        Some(Self { weapon, ..self })
    }
}
