//! What a body is doing, in terms of agents.

use foeman_base::AgentId;
use foeman_crowd::Status;
use serde::{Deserialize, Serialize};

use crate::sim::Simulation;

/// The most bodies that a chain of waiting is followed through.
const LONGEST_CHAIN: usize = 6;

/// What a body is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Movement {
    /// It has nowhere to go.
    #[default]
    Resting,
    /// It has no route yet.
    Planning,
    /// It is on its way.
    Moving,
    /// It waits for its turn `at` a choke point, or else for room, and `on` goes first.
    #[non_exhaustive]
    Waiting { on: Option<AgentId>, at: Option<Choke> },
    /// It is getting out of the way of another.
    #[non_exhaustive]
    Yielding { to: Option<AgentId> },
    /// It stepped aside, and is going back to its place.
    Returning,
    /// It is as near as it wants to be to what it pursues.
    There,
    /// It cannot get on. If no body is named, a wall, a door or the game's physics stops it.
    #[non_exhaustive]
    Blocked { by: Option<AgentId> },
    /// It has come as near as the level allows, which is not near enough.
    Unreachable,
    /// The game is taking it along a link.
    OnLink,
    /// It is far from any ground that it can stand on.
    OffMesh,
    /// It is dead or asleep, or has been removed.
    Gone,
    /// It is in a jump, a drop or a glide of its own.
    InAir,
    /// It waits for a platform to come, or to get to where it steps off.
    AwaitingPlatform,
}

/// Narrow ground, at which bodies take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Choke {
    /// A short one, whether or not it has a door that can shut.
    Door,
    /// A long one, or a link.
    Passage,
}

impl Movement {
    /// The body that it is on account of.
    pub fn other(self) -> Option<AgentId> {
        match self {
            Self::Waiting { on: other, .. }
            | Self::Yielding { to: other }
            | Self::Blocked { by: other } => other,
            _ => None,
        }
    }

    /// Follows who waits for whom, until that ends or comes round.
    pub(crate) fn chain(first: AgentId, of: impl Fn(AgentId) -> Self) -> Vec<(AgentId, Self)> {
        let (mut chain, mut next) = (Vec::<(AgentId, Self)>::new(), Some(first));
        while let Some(agent) = next.filter(|next| chain.iter().all(|link| link.0 != *next)) {
            chain.push((agent, of(agent)));
            next = of(agent).other().filter(|_| chain.len() < LONGEST_CHAIN);
        }
        chain
    }
}

impl Simulation {
    pub(crate) fn movement(&self, id: AgentId) -> Movement {
        self.scene.living(id).map_or(Movement::Gone, |(_, body)| self.movement_of(id, body.status))
    }

    pub(crate) fn movement_of(&self, id: AgentId, status: Status) -> Movement {
        match status {
            Status::Planning => Movement::Planning,
            Status::Moving => Movement::Moving,
            Status::Waiting { on } => {
                let choke = self.body_of(id).ok().and_then(|it| self.scene.crowd.choke_ahead(it));
                let at =
                    choke.map(|(_, is_door)| if is_door { Choke::Door } else { Choke::Passage });
                Movement::Waiting { on: self.agent_of(on), at }
            }
            Status::Yielding { to } => Movement::Yielding { to: self.agent_of(to) },
            Status::Returning => Movement::Returning,
            Status::There => Movement::There,
            Status::Blocked { by } => Movement::Blocked { by: by.and_then(|it| self.agent_of(it)) },
            Status::Unreachable => Movement::Unreachable,
            Status::OnLink => Movement::OnLink,
            Status::InAir => Movement::InAir,
            Status::AwaitingPlatform => Movement::AwaitingPlatform,
            Status::OffMesh => Movement::OffMesh,
            _ => Movement::Resting,
        }
    }
}
