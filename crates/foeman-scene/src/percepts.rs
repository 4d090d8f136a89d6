//! What agents perceive: targets, lines of sight, noises and shells in the air.

use foeman_base::{AgentId, unbounded};
use foeman_cast::{flat, level};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::agents::Agent;
use crate::body_state::{BodyState, EYES};
use crate::telegraph::Telegraph;

/// What an agent believes about a target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Known {
    /// Who it is.
    pub agent: AgentId,
    /// Where it is believed to be: its last known position, carried forward while it is in sight.
    pub at: DVec3,
    /// How it moves; zero when it is out of sight.
    pub velocity: DVec3,
    /// Whether it was in sight at the last look.
    pub visible: bool,
    /// Whether the agent has looked for it at `at`, in vain.
    pub lost: bool,
    /// The time at which it was last seen, heard or felt.
    pub known_at: f64,
    /// The way that it was last seen to go; zero if it stood.
    #[doc(hidden)]
    pub heading: DVec3,
    #[doc(hidden)]
    pub facing: DVec2,
    #[doc(hidden)]
    pub speed: f64,
    #[doc(hidden)]
    pub radius: f64,
    #[doc(hidden)]
    pub height: f64,
    #[serde(serialize_with = "unbounded")]
    #[doc(hidden)]
    pub health_share: f64,
    #[doc(hidden)]
    pub hurt_me_at: f64,
    /// Since when it has been in sight without a break.
    #[doc(hidden)]
    #[serde(default)]
    pub seen_since: f64,
}

#[doc(hidden)]
impl Known {
    /// All that there is to see of a body.
    #[inline]
    pub fn seen(id: AgentId, agent: &Agent, body: &BodyState, now: f64) -> Self {
        Self {
            agent: id,
            at: body.at,
            velocity: body.velocity,
            visible: true,
            lost: false,
            known_at: now,
            heading: DVec3::ZERO,
            facing: body.facing,
            speed: body.velocity.length(),
            radius: body.radius,
            height: body.height,
            health_share: agent.health_share,
            hurt_me_at: f64::NEG_INFINITY,
            seen_since: now,
        }
    }

    /// The same, as known to one who cannot see it.
    pub fn unseen(self) -> Self {
        let heading = level(flat(self.velocity).normalize_or(flat(self.heading)));
        Self { visible: false, velocity: DVec3::ZERO, heading, ..self }
    }

    /// Carried forward from the last look.
    #[inline]
    pub fn at_time(&self, now: f64) -> Self {
        Self { at: self.position(now), ..*self }
    }

    #[inline]
    pub fn position(&self, now: f64) -> DVec3 {
        self.at + self.velocity * (now - self.known_at)
    }

    pub fn eyes(&self) -> DVec3 {
        self.at + DVec3::Y * (EYES * self.height)
    }
}

/// A line of sight that the game is asked to test. See `Settings::game_sight`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SightLine {
    /// Who is looking.
    pub agent: AgentId,
    /// At whom.
    pub target: AgentId,
    /// The eyes of the one.
    pub from: DVec3,
    /// The eyes of the other or, for an agent that notices by degrees, also a shoulder or the knees.
    pub to: DVec3,
    /// What is seen if the line is clear.
    #[doc(hidden)]
    pub sighting: Known,
    /// For an agent that notices by degrees, which part of the body `to` is, from 1. Otherwise 0.
    #[doc(hidden)]
    #[serde(default)]
    pub part: u8,
}

/// A sound that agents may hear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Noise {
    /// Where it is made, on or near the ground.
    pub at: DVec3,
    /// How far it carries, in the open, to ordinary ears.
    pub radius: f64,
    /// Who made it. A hearer that already knows this target learns where it is; to any other it is
    /// only a noise.
    pub by: Option<AgentId>,
}

impl Noise {
    /// A sound made by nobody.
    pub fn new(at: DVec3, radius: f64) -> Self {
        Self { at, radius, by: None }
    }

    /// Says who did it.
    #[must_use]
    pub fn by(self, by: impl Into<Option<AgentId>>) -> Self {
        Self { by: by.into(), ..self }
    }
}

/// What has disturbed an agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// It heard something.
    Noise,
    /// It saw something, and is not sure what.
    Glimpse,
    /// It found a body or other evidence.
    Evidence,
    /// An ally was hurt nearby.
    Wound,
    /// An ally's alarm told it of a place.
    Alarm,
}

/// A place that an agent has reason to look into.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Disturbance {
    /// What it was.
    pub cause: Cause,
    /// Where.
    pub at: DVec3,
    /// When.
    pub time: f64,
    /// How alarming it was, from 0 to 1.
    pub weight: f64,
    /// Who caused it. A later one from the same source takes its place.
    #[doc(hidden)]
    pub source: Option<AgentId>,
    #[doc(hidden)]
    pub is_looked_into: bool,
}

#[doc(hidden)]
impl Disturbance {
    pub fn new(cause: Cause, at: DVec3, time: f64, weight: f64) -> Self {
        Self { cause, at, time, weight, source: None, is_looked_into: false }
    }

    pub fn by(self, source: Option<AgentId>) -> Self {
        Self { source, ..self }
    }

    /// Whether it is certain that something is wrong.
    pub fn is_evidence(&self) -> bool {
        matches!(self.cause, Cause::Evidence | Cause::Wound)
    }
}

/// A shell in the air or a blow in its wind-up, of which the attacker's side is warned.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Blast {
    pub at: DVec3,
    pub radius: f64,
    pub over_at: f64,
    /// For a blow: its attacker and its shape, which lies within `radius`.
    pub swing: Option<(AgentId, Telegraph)>,
}

impl Blast {
    pub fn of_swing(by: AgentId, shape: Telegraph, over_at: f64) -> Self {
        Self {
            at: shape.at,
            radius: shape.range + shape.lunge + shape.width,
            over_at,
            swing: Some((by, shape)),
        }
    }

    /// How far outside the blast a body standing at `feet` would be; negative inside.
    pub fn margin(&self, body: &BodyState, feet: DVec3) -> f64 {
        let nearest = feet.with_y(self.at.y.clamp(feet.y, feet.y + body.height));
        let outside = match self.swing {
            Some((_, shape)) => shape.margin(feet).max((nearest.y - self.at.y).abs() - shape.range),
            None => nearest.distance(self.at) - self.radius,
        };
        outside - body.radius
    }
}
