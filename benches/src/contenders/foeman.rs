//! foeman with its default settings. It alone has a facing and a turn rate to keep to.

use foeman_crowd::{BodyDef, BodyId, Crowd, CrowdSettings, Trip, on_this_thread};
use foeman_nav::{BodySize, Level};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Simulation;
use crate::Scene;

/// A scene's agents in a crowd, standing at the starts of their trips.
pub struct Foeman {
    /// The scene's.
    pub level: Level,
    /// Its own `step` uses rayon's current pool.
    pub crowd: Crowd,
    bodies: Vec<BodyId>,
}

impl Foeman {
    /// The scene's level, prepared for its agents.
    pub fn level(scene: &Scene) -> Level {
        let mut level = Level::from_plan(&scene.plan()).expect("the plan is valid");
        level.prepare(BodySize::new(scene.radius, Scene::HEIGHT)).expect("the size is valid");
        level
    }

    /// Places the agents.
    pub fn new(scene: &Scene, mut level: Level) -> Self {
        let mut def = BodyDef::default();
        (def.radius, def.height) = (scene.radius, Scene::HEIGHT);
        def.limits.forward = Scene::SPEED;
        def.limits.sideways = Scene::SPEED / 2.0;
        def.limits.backward = Scene::SPEED / 2.0;
        def.limits.acceleration = Scene::ACCELERATION;
        def.limits.turn_standing = 540.0;
        def.limits.turn_running = 240.0;
        def.limits.arrival = 0.1;
        let mut crowd = Crowd::new(CrowdSettings::default());
        let bodies = scene.trips.iter().map(|trip| {
            let facing = (trip.to - trip.from).normalize();
            crowd.add(&mut level, &def, on_ground(trip.from), facing).expect("the body is valid")
        });
        Self { bodies: bodies.collect(), level, crowd }
    }

    /// Gives an agent a new goal.
    pub fn send(&mut self, agent: usize, to: DVec2) {
        self.crowd.go(self.bodies[agent], Trip::to(on_ground(to))).expect("the trip is valid");
    }

    /// One tick, on rayon's current pool.
    pub fn tick(&mut self) {
        self.crowd.step(&self.level, Scene::TICK).expect("the tick is valid");
    }
}

impl Simulation for Foeman {
    fn send(&mut self, agent: usize, to: DVec2) {
        self.send(agent, to);
    }

    fn step(&mut self) {
        on_this_thread(|| self.tick());
    }

    fn position(&self, agent: usize) -> DVec2 {
        self.crowd.body(self.bodies[agent]).expect("no body is removed").at.xz()
    }
}

fn on_ground(at: DVec2) -> DVec3 {
    DVec3::new(at.x, 0.0, at.y)
}
