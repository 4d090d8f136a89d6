//! A headless game on a floor of 46 by 20 m, in which one update is one tick.

use std::time::Duration;

use bevy_app::{App, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_foeman::foeman::{self, Cast, CastOptions, Event, Level, OrderOutcome, Plan, Settings};
use bevy_foeman::{
    Agent, Foeman, FoemanEvent, FoemanPlugin, FoemanSystems, GameMoved, Motion, MoveTo,
};
use bevy_math::{DVec2, Vec2, Vec3, Vec3Swizzles, vec2};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::components::Transform;

use crate::physics::{self, Physics};

pub(crate) const TICK_RATE: f32 = 30.0;
pub(crate) const SPEED: f32 = 3.5;
const SIZE: Vec2 = vec2(46.0, 20.0);

/// Two rooms, joined along z = 10 by a corridor from x = 20 to 26 that is 1.2 m wide.
pub(crate) const TWO_ROOMS: &[[Vec2; 2]] =
    &[[vec2(20.0, -1.0), vec2(26.0, 9.4)], [vec2(20.0, 10.6), vec2(26.0, 21.0)]];

const WALKER: &str = "
[body]
radius = 0.4
height = 1.8
[movement]
forward = 3.5
sideways = 1.75
backward = 1.75
acceleration = 8
arrival = 0.1
";
const BOSS: &str = "extends = 'walker'\nbody.priority = 5";
const ORC: &str = "
extends = 'walker'
senses = { sight = 50, field_of_view = 360 }
weapons.sword = { damage = 5, range = 1.2, windup = 0.3, cooldown = 0.7 }
behaviors.slash = { type = 'use_weapon', weapon = 'sword', score = ['1'] }
";

/// Who moves an agent's body.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Owner {
    Foeman,
    Controller,
    RigidBody,
}

pub(crate) struct Game {
    pub app: App,
    pub events: Vec<Event>,
}

impl Game {
    /// Both foeman and the physics know these walls.
    pub(crate) fn new(walls: &[[Vec2; 2]]) -> Self {
        let plan = Plan::new([outline([Vec2::ZERO, SIZE])])
            .with_walls(walls.iter().map(|&wall| foeman::nav::Wall::new(outline(wall))));
        let texts = [("walker", WALKER), ("boss", BOSS), ("orc", ORC)];
        let cast = Cast::from_texts(texts, &CastOptions::default()).unwrap();
        let world = foeman::World::new(Level::from_plan(&plan).unwrap(), cast, Settings::default());
        let mut physics = Physics::default();
        physics.add_box(Vec3::NEG_ONE, on_ground(SIZE + 1.0));
        walls.iter().for_each(|&wall| physics.add_wall(wall));

        let tick = Duration::from_secs_f32(1.0 / TICK_RATE);
        let mut app = App::new();
        app.add_plugins((TimePlugin, FoemanPlugin::default()))
            .insert_resource(Time::<Fixed>::from_duration(tick))
            .insert_resource(TimeUpdateStrategy::ManualDuration(tick))
            .insert_resource(Foeman::new(world))
            .insert_resource(physics)
            .add_systems(
                FixedUpdate,
                (physics::simulate, physics::move_characters).chain().after(FoemanSystems),
            );
        // The first update only starts the clock.
        app.update();
        Self { app, events: Vec::new() }
    }

    pub(crate) fn spawn(&mut self, owner: Owner, personality: &str, at: Vec2) -> Entity {
        let at = on_ground(at);
        let world = self.app.world_mut();
        let entity = world.spawn((Agent::new(personality), Transform::from_translation(at))).id();
        match owner {
            Owner::Foeman => {}
            Owner::Controller => {
                let feet = at.with_y(physics::GLIDE);
                let body = self.physics().add_character(feet);
                self.entity(entity).insert((GameMoved, body, Transform::from_translation(feet)));
            }
            Owner::RigidBody => {
                let body = self.physics().add_dynamic(at);
                self.entity(entity).insert((GameMoved, body));
            }
        }
        entity
    }

    /// A walker on its way.
    pub(crate) fn send(&mut self, owner: Owner, from: Vec2, to: Vec2) -> Entity {
        let walker = self.spawn(owner, "walker", from);
        self.entity(walker).insert(MoveTo(on_ground(to)));
        walker
    }

    pub(crate) fn tick(&mut self) {
        self.app.update();
        let mut messages = self.app.world_mut().resource_mut::<Messages<FoemanEvent>>();
        self.events.extend(messages.drain().map(|message| message.event));
    }

    /// Plays for this long, with a look after each tick.
    pub(crate) fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Self)) {
        for _ in 0..(seconds * TICK_RATE).round() as u32 {
            self.tick();
            look(self);
        }
    }

    pub(crate) fn play(&mut self, seconds: f32) {
        self.watch(seconds, |_| {});
    }

    /// Plays until every order has ended, which must be within this time.
    #[track_caller]
    pub(crate) fn finish(&mut self, seconds: f32) {
        let mut orders = self.app.world_mut().query::<(&Transform, &MoveTo, &Motion)>();
        for _ in 0..(seconds * TICK_RATE) as u32 {
            self.tick();
            if orders.iter(self.app.world()).next().is_none() {
                return;
            }
        }
        let left: Vec<_> =
            orders.iter(self.app.world()).map(|(t, to, m)| (t.translation, to, m)).collect();
        panic!("after {seconds} s, {} orders still run: {left:.2?}", left.len());
    }

    pub(crate) fn outcomes(&self) -> Vec<OrderOutcome> {
        let outcome = |event: &Event| match event {
            Event::OrderEnded { outcome, .. } => Some(*outcome),
            _ => None,
        };
        self.events.iter().filter_map(outcome).collect()
    }

    pub(crate) fn at(&self, entity: Entity) -> Vec2 {
        self.app.world().get::<Transform>(entity).unwrap().translation.xz()
    }

    pub(crate) fn motion(&self, entity: Entity) -> Motion {
        *self.app.world().get(entity).unwrap()
    }

    pub(crate) fn id(&self, entity: Entity) -> foeman::AgentId {
        self.app.world().resource::<Foeman>().id(entity).unwrap()
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub(crate) fn foeman(&mut self) -> Mut<'_, Foeman> {
        self.app.world_mut().resource_mut()
    }

    pub(crate) fn physics(&mut self) -> Mut<'_, Physics> {
        self.app.world_mut().resource_mut()
    }
}

pub(crate) fn on_ground(at: Vec2) -> Vec3 {
    Vec3::new(at.x, 0.0, at.y)
}

fn outline([low, high]: [Vec2; 2]) -> Vec<DVec2> {
    [low, vec2(high.x, low.y), high, vec2(low.x, high.y)].map(|corner| corner.as_dvec2()).into()
}
