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

    /// Its name in logs, who did it, and to whom.
    pub(crate) fn kind_and_parties(&self) -> (&'static str, Option<AgentId>, Option<AgentId>) {
        let event = match self {
            Self::World(event) => return (event.kind(), event.agent(), event.target()),
            Self::Game(event) => event,
        };
        match *event {
            GameEvent::Fired { agent, target } => ("fired", Some(agent), Some(target)),
            GameEvent::Hit { agent, target, .. } => ("hit", agent, Some(target)),
            GameEvent::Missed { agent, target, .. } => ("missed", Some(agent), Some(target)),
            GameEvent::Blocked { agent, target } => ("blocked", Some(agent), Some(target)),
            GameEvent::Dodged { agent } => ("dodged", Some(agent), None),
            GameEvent::Healed { agent, .. } => ("healed", Some(agent), None),
            GameEvent::ReachedGoal { agent, .. } => ("reached_goal", Some(agent), None),
            GameEvent::Blast { agent, .. } => ("blast", agent, None),
        }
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
    /// A player's guard met a blow. A `Hit` with what got through follows, or a `Missed`.
    #[non_exhaustive]
    Blocked {
        /// The player.
        agent: AgentId,
        /// Whose blow it was.
        target: AgentId,
    },
    /// A player began a dash.
    #[non_exhaustive]
    Dodged {
        /// The player.
        agent: AgentId,
    },
    /// A player healed itself.
    #[non_exhaustive]
    Healed {
        /// The player.
        agent: AgentId,
        /// What it gained.
        health: f64,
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
