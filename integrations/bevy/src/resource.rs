//! The world, as a resource.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::{Entity, Resource};
use foeman::{AgentId, World};

/// The [`World`] that the plugin steps. All of that type's calls work on it.
#[derive(Resource)]
pub struct Foeman {
    world: World,
    pub(crate) entities: BTreeMap<AgentId, Entity>,
}

impl Foeman {
    /// Hands a world to the plugin.
    pub fn new(world: World) -> Self {
        Self { world, entities: BTreeMap::new() }
    }

    /// The entity of an agent or a player, until it is despawned.
    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        self.entities.get(&agent).copied()
    }
}

impl Deref for Foeman {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Foeman {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
