//! foeman with its default settings. It alone has a facing and a turn rate to keep to.

use foeman_crowd::{BodyDef, BodyId, Crowd, CrowdSettings, Trip};
use foeman_nav::{Level, Pillar, Plan, Wall};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::Simulation;
use crate::Scene;

pub(super) struct Foeman {
    level: Level,
    crowd: Crowd,
    bodies: Vec<BodyId>,
}

impl Foeman {
    pub(super) fn new(scene: &Scene) -> Self {
        let plan = Plan {
            floors: vec![outline([DVec2::ZERO, scene.size])],
            walls: scene.walls.iter().map(|&wall| Wall::new(outline(wall))).collect(),
            pillars: scene
                .pillars
                .iter()
                .map(|&at| Pillar::new(at, Scene::PILLAR_RADIUS))
                .collect(),
        };
        let mut def = BodyDef::default();
        (def.radius, def.height) = (scene.radius, Scene::HEIGHT);
        def.limits.forward = Scene::SPEED;
        def.limits.sideways = Scene::SPEED / 2.0;
        def.limits.backward = Scene::SPEED / 2.0;
        def.limits.acceleration = Scene::ACCELERATION;
        def.limits.turn_standing = 540.0;
        def.limits.turn_running = 240.0;
        def.limits.arrival = 0.1;
        let mut level = Level::from_plan(&plan).expect("the plan is valid");
        let mut crowd = Crowd::new(CrowdSettings::default());
        let bodies = scene.trips.iter().map(|trip| {
            let facing = (trip.to - trip.from).normalize();
            crowd.add(&mut level, &def, on_ground(trip.from), facing).expect("the body is valid")
        });
        Self { bodies: bodies.collect(), level, crowd }
    }
}

impl Simulation for Foeman {
    fn send(&mut self, agent: usize, to: DVec2) {
        self.crowd.go(self.bodies[agent], Trip::to(on_ground(to))).expect("the trip is valid");
    }

    fn step(&mut self) {
        self.crowd.step(&self.level, Scene::TICK).expect("the tick is valid");
    }

    fn position(&self, agent: usize) -> DVec2 {
        self.crowd.body(self.bodies[agent]).expect("no body is removed").at.xz()
    }
}

fn outline([low, high]: [DVec2; 2]) -> Vec<DVec2> {
    vec![low, dvec2(high.x, low.y), high, dvec2(low.x, high.y)]
}

fn on_ground(at: DVec2) -> DVec3 {
    DVec3::new(at.x, 0.0, at.y)
}
