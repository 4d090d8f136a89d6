//! Enemy AI for Bevy: a thin plugin over [`foeman::World`].
//!
//! Add [`FoemanPlugin`], insert a [`Foeman`] resource, and spawn entities with [`Agent`] or
//! [`Player`]. Their `Transform` is their feet, in world space, so they have no parent.

mod components;
mod messages;
mod resource;
mod systems;

use bevy_app::{App, FixedUpdate, Plugin};
use bevy_ecs::prelude::*;
pub use foeman;

pub use components::{Agent, GameMoved, Id, Motion, MoveTo, Player};
pub use messages::{FoemanEvent, Refused};
pub use resource::Foeman;

/// Steps the [`Foeman`] resource in `FixedUpdate`, whenever there is one.
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanPlugin;

/// The plugin's systems. Give orders before them; move [`GameMoved`] bodies after them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FoemanSystems;

impl Plugin for FoemanPlugin {
    fn build(&self, app: &mut App) {
        let tick = (
            systems::enrol,
            systems::report,
            systems::give_orders,
            systems::step,
            systems::pose,
            systems::announce,
        );
        app.add_message::<FoemanEvent>()
            .add_message::<Refused>()
            .add_observer(systems::withdraw)
            .add_observer(systems::cancel_order)
            .add_systems(
                FixedUpdate,
                tick.chain().in_set(FoemanSystems).run_if(resource_exists::<Foeman>),
            );
    }
}

/// Compiles and runs the guide's examples.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Guide;
