//! Messages to minds from the game and from other phases. Nothing else reaches into a mind.

use foeman_base::AgentId;
use foeman_crowd::{Outcome, Steering, Trip, TripId};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::outcome::{Ending, Refusal};
use crate::percepts::{Blast, Known, Noise, SightLine};

/// Empty between calls, so never saved.
#[derive(Clone, Debug, Default)]
pub struct Inbox {
    pub messages: Vec<(AgentId, Message)>,
    pub broadcasts: Vec<Broadcast>,
    /// The game's verdicts on lines of sight: whether each is clear.
    pub sightings: Vec<(SightLine, bool)>,
}

impl Inbox {
    #[inline]
    pub fn post(&mut self, to: AgentId, message: Message) {
        self.messages.push((to, message));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.messages.is_empty() && self.broadcasts.is_empty() && self.sightings.is_empty()
    }
}

/// A message to one mind. Dropped if the agent is dead or has no behaviors.
#[derive(Clone, Copy, Debug)]
pub enum Message {
    /// End the running behavior and any attack.
    Interrupted(Ending),
    /// The agent's order or link is over.
    Freed,
    Teleported,
    Hurt {
        by: Option<AgentId>,
    },
    /// A flinch clip has interrupted the behavior's clips, which resume at `until`.
    Flinched {
        until: f64,
    },
    /// One of the agent's attacks has done damage.
    DidHarm,
    Revealed(AgentId),
    /// The game has finished one of its own behaviors; true if it succeeded.
    GameFinished(bool),
    GameWished(Wish),
    /// The agent has a new command.
    Commanded,
    Dismissed,
    /// None if the crowd refused the trip.
    TripStarted(Option<TripId>),
    TripEnded(TripId, Outcome),
    /// The body is stuck, or a trip has ended as blocked.
    Blocked,
    ClaimAnswered {
        is_granted: bool,
    },
    WoundUp {
        weapon: usize,
    },
    AttackRefused(Refusal),
    /// An attack's first blow was launched at `aim`, and lands at `arrives_at`.
    Struck {
        weapon: usize,
        target: AgentId,
        /// None for a blow whose result says nothing: one on a place, on nobody, or with spread.
        aim: Option<DVec3>,
        arrives_at: f64,
        accuracy: f64,
    },
    AttackEnded {
        has_struck: bool,
    },
}

/// A message to every mind that is near enough.
#[derive(Clone, Copy, Debug)]
pub enum Broadcast {
    Noise(Noise),
    /// To the raiser's allies: its belief about a target (`Ok`), or a disturbed place (`Err`).
    Alarm {
        raiser: AgentId,
        radius: f64,
        is_muffled: bool,
        news: Result<Known, DVec3>,
    },
    /// To the allies of one who has been hurt.
    Wound(AgentId),
    /// To those who share a search: this one wants a spot to look at.
    SpotWanted(AgentId),
    Blast {
        thrower: AgentId,
        blast: Blast,
    },
}

impl Broadcast {
    /// Whether it spreads as sound does.
    pub fn is_sound(&self) -> bool {
        matches!(self, Self::Noise(_) | Self::Alarm { is_muffled: true, .. })
    }
}

/// What one of the game's own behaviors wants of its agent's body. See `World::wish`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Wish {
    /// To make a trip. Unless another wish to move replaces it, it ends with
    /// [`Event::GameTripEnded`](crate::Event::GameTripEnded).
    Go(Trip),
    /// To pursue, orbit, flee or the like, until it is replaced.
    Steer(Steering),
    /// To stand still.
    Stop,
    /// To look this way. With zero it looks where it is going, or at its target when it stands.
    Face(DVec2),
}
