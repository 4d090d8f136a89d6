//! What happens in a tick.

use foeman::{AgentId, DVec3, Event, Name};
use serde::Serialize;

/// An event of foeman's, or of the game's.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Happening {
    /// foeman told the game of it.
    World(Event),
    /// The sandbox did it.
    Game(GameEvent),
}

impl Happening {
    pub(crate) fn of_world(&self) -> Option<&Event> {
        if let Self::World(event) = self { Some(event) } else { None }
    }
}

/// What the sandbox does as a game, which foeman has no part in.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameEvent {
    /// A player used its weapon.
    #[non_exhaustive]
    Fired {
        /// The player.
        agent: AgentId,
        /// Whom it aimed at.
        target: AgentId,
    },
    /// A blow, a shot or a blast struck somebody.
    #[non_exhaustive]
    Hit {
        /// Who dealt it; nobody, if a cue did.
        agent: Option<AgentId>,
        /// Who was struck.
        target: AgentId,
        /// With what.
        weapon: Name,
        /// Health taken, after armor.
        damage: f64,
    },
    /// A blow or a shot struck nobody.
    #[non_exhaustive]
    Missed {
        /// Who dealt it.
        agent: AgentId,
        /// Whom it was meant for.
        target: AgentId,
        /// With what.
        weapon: Name,
    },
    /// A player has got to its `goal`.
    #[non_exhaustive]
    ReachedGoal {
        /// The player.
        agent: AgentId,
        /// Whether no agent was ever sure of it.
        unseen: bool,
    },
    /// An area attack or a grenade went off.
    #[non_exhaustive]
    Blast {
        /// Whose it was; nobody's, if a cue dropped it.
        agent: Option<AgentId>,
        /// Where.
        #[serde(serialize_with = "point")]
        at: DVec3,
        /// How far it reached.
        radius: f64,
    },
}

fn point<S: serde::Serializer>(at: &DVec3, out: S) -> Result<S::Ok, S::Error> {
    at.to_array().serialize(out)
}
