//! The bodies in a replay.

use glam::{DVec2, DVec3};
use serde::Serialize;

/// Names an actor in the [`Replay`](super::Replay) that it was added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ActorId(pub(super) usize);

/// What stays the same about a body all through a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Actor {
    /// Its own name.
    pub name: String,
    /// Its personality.
    pub kind: String,
    /// The radius of its body.
    pub radius: f64,
    /// The height of its body.
    pub height: f64,
    /// Whether it is drawn as a player.
    pub is_player: bool,
}

impl Actor {
    /// With no personality, it is a player.
    pub(crate) fn new(name: &str, personality: Option<&str>, [radius, height]: [f64; 2]) -> Self {
        let kind = personality.unwrap_or("player").to_owned();
        Self { name: name.to_owned(), kind, radius, height, is_player: personality.is_none() }
    }
}

/// Where a body is at one tick, and what it is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// Its feet.
    pub at: DVec3,
    /// The way it looks, as (x, z).
    pub facing: DVec2,
    /// How far its feet are above the ground.
    pub altitude: f64,
    /// The running behavior, or nothing.
    pub behavior: &'a str,
    /// What holds it up, such as "waiting for"; nothing when all is well.
    pub status: &'a str,
    /// Whose name completes the status.
    pub status_of: Option<ActorId>,
    /// Whom its behavior is aimed at.
    pub target: Option<ActorId>,
    /// Where it has been ordered to go.
    pub goal: Option<DVec3>,
    /// The share of its health that is left, from 0 to 1.
    pub health: Option<f64>,
}
