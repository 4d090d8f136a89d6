//! What the plugin tells the game.

use bevy_ecs::prelude::*;
use foeman::{Event, WorldError};

/// Something that happened in the world. [`Foeman::entity`](crate::Foeman::entity) turns its
/// handles into entities.
#[derive(Message, Clone, Debug)]
pub struct FoemanEvent(pub Event);

/// The world refused what an entity's components asked for, such as an unknown personality.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct Refused {
    /// Whose components.
    pub entity: Entity,
    /// Why.
    pub error: WorldError,
}
