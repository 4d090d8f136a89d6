//! A game's own physics: rapier owns the bodies, and knows nothing of foeman but `Motion`.

use bevy_ecs::prelude::*;
use bevy_foeman::{Motion, Player};
use bevy_math::{Vec2, Vec3};
use bevy_time::Time;
use bevy_transform::components::Transform;
use rapier3d::control::{CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, PhysicsWorld, QueryFilter, RigidBodyBuilder,
    RigidBodyHandle, Vector,
};

pub(crate) const RADIUS: f32 = 0.4;
const HALF_HEIGHT: f32 = 0.9;
/// The gap that the controller keeps to everything.
const SKIN: f32 = 0.01;
/// Characters glide this far over the floor, which is flat. Pressed onto it, the controller snags.
pub(crate) const GLIDE: f32 = 2.0 * SKIN;

#[derive(Resource, Default)]
pub(crate) struct Physics(PhysicsWorld);

/// A capsule under rapier's character controller.
#[derive(Component)]
pub(crate) struct Character(ColliderHandle);

/// A capsule that is a dynamic rigid body.
#[derive(Component)]
pub(crate) struct Dynamic(RigidBodyHandle);

/// A velocity of the game's own, in place of foeman's: a player's stick, or a blast.
#[derive(Component)]
pub(crate) struct Driven(pub Vec3);

impl Physics {
    pub(crate) fn add_box(&mut self, low: Vec3, high: Vec3) {
        let half = (high - low) / 2.0;
        let solid = ColliderBuilder::cuboid(half.x, half.y, half.z).translation(vector(low + half));
        self.0.insert_collider(solid.friction(0.0), None);
    }

    pub(crate) fn add_wall(&mut self, [low, high]: [Vec2; 2]) {
        self.add_box(Vec3::new(low.x, 0.0, low.y), Vec3::new(high.x, 3.0, high.y));
    }

    pub(crate) fn add_character(&mut self, feet: Vec3) -> Character {
        Character(self.0.insert_collider(capsule().translation(centre(feet)), None))
    }

    pub(crate) fn add_dynamic(&mut self, feet: Vec3) -> Dynamic {
        let body = RigidBodyBuilder::dynamic().translation(centre(feet)).lock_rotations();
        Dynamic(self.0.insert(body.can_sleep(false), capsule().friction(0.0).density(0.0)).0)
    }

    /// Moves a character, and lets the next one that moves in this tick find it there.
    fn place(&mut self, character: ColliderHandle, at: Vector) {
        let world = &mut self.0;
        let collider = &mut world.colliders[character];
        collider.set_translation(at);
        world.broad_phase.set_aabb(
            &world.integration_parameters,
            character,
            collider.compute_aabb(),
        );
    }
}

type Walker<'a> =
    (&'a Character, &'a mut Transform, Option<&'a Motion>, Option<&'a Driven>, Has<Player>);

pub(crate) fn move_characters(
    mut physics: ResMut<Physics>,
    time: Res<Time>,
    walkers: Query<Walker>,
) {
    let controller = KinematicCharacterController {
        offset: CharacterLength::Absolute(SKIN),
        snap_to_ground: None,
        ..Default::default()
    };
    let seconds = time.delta_secs();
    for (&Character(handle), mut transform, motion, driven, is_player) in walkers {
        let velocity = driven.map(|driven| driven.0).or(motion.map(|motion| motion.velocity));
        let wanted = velocity.unwrap_or_default().with_y(0.0) * seconds;
        // As in most action games, enemies cannot hold the player up.
        let blocks = |_, other: &Collider| !is_player || other.shape().as_capsule().is_none();
        let filter = QueryFilter::default().exclude_collider(handle).predicate(&blocks);
        let queries = physics.0.query_pipeline_with_filter(filter);
        let from = centre(transform.translation);
        let shape = physics.0.colliders[handle].shape();
        let pose = rapier3d::math::Pose::from_translation(from);
        let to = from
            + controller
                .move_shape(seconds, &queries, shape, &pose, vector(wanted), |_| {})
                .translation;
        physics.place(handle, to);
        transform.translation = feet(to);
    }
}

pub(crate) fn simulate(
    mut physics: ResMut<Physics>,
    time: Res<Time>,
    mut bodies: Query<(&Dynamic, &Motion, &mut Transform)>,
) {
    let world = &mut physics.0;
    for (&Dynamic(handle), motion, _) in &bodies {
        world.bodies[handle].set_additional_mass(70.0 * motion.mass, true);
        world.bodies[handle].set_linvel(vector(motion.velocity), true);
    }
    world.integration_parameters.dt = time.delta_secs();
    world.step();
    for (&Dynamic(handle), _, mut transform) in &mut bodies {
        transform.translation = feet(world.bodies[handle].translation());
    }
}

fn capsule() -> ColliderBuilder {
    ColliderBuilder::capsule_y(HALF_HEIGHT - RADIUS, RADIUS)
}

/// rapier has its own version of glam.
fn vector(v: Vec3) -> Vector {
    v.to_array().into()
}

fn centre(feet: Vec3) -> Vector {
    vector(feet + Vec3::Y * HALF_HEIGHT)
}

fn feet(centre: Vector) -> Vec3 {
    Vec3::from(centre.to_array()) - Vec3::Y * HALF_HEIGHT
}
