//! What an entity is to foeman.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use foeman::{AgentId, Name, OrderId, Status};

/// An enemy. It joins the world at its `Transform` on the next tick, and leaves when it is despawned.
#[derive(Component, Clone, Debug)]
#[require(Transform, Motion)]
#[non_exhaustive]
pub struct Agent {
    /// The stem of its personality file.
    pub personality: Name,
    /// Its side, if not its personality's.
    pub team: Option<Name>,
    /// The corners of its patrol.
    pub route: Vec<Vec3>,
}

impl Agent {
    /// An agent of this personality.
    pub fn new(personality: impl Into<Name>) -> Self {
        Self { personality: personality.into(), team: None, route: Vec::new() }
    }
}

/// Spawned beside [`Agent`]: the game's physics moves this body by its [`Motion`], and the plugin
/// only turns it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct GameMoved;

/// A body that the game controls. Its `Transform` is reported each tick, and stands in for the
/// place and facing in this description.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Player(pub foeman::Player);

impl Default for Player {
    fn default() -> Self {
        Self(foeman::Player::new(foeman::DVec3::ZERO))
    }
}

/// The entity's handle for calls on [`Foeman`](crate::Foeman). The plugin adds it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct Id(pub(crate) AgentId);

impl Id {
    /// The handle.
    pub fn get(self) -> AgentId {
        self.0
    }
}

/// A move order, which outranks behaviors. Changing it gives a new order and removing it cancels
/// the order; the plugin removes it when the order ends.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct MoveTo(pub Vec3);

/// The order that a [`MoveTo`] gave.
#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct Ordered(pub OrderId);

/// How an agent wants to move, written each tick.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// The velocity to give a [`GameMoved`] body for this tick; for others, how they moved.
    pub velocity: Vec3,
    /// Its right of way as a relative mass, for dynamic bodies.
    pub mass: f32,
    /// What its body is doing, such as waiting at a door.
    pub status: Status,
}

impl Default for Motion {
    fn default() -> Self {
        Self { velocity: Vec3::ZERO, mass: 1.0, status: Status::Resting }
    }
}
