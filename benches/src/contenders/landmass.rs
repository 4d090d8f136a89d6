//! landmass with the options that it derives from the radius, moved as its README moves agents.

use std::sync::Arc;

use glam::DVec2;
use landmass::{
    Agent, AgentId, Archipelago, ArchipelagoOptions, CoordinateSystem, FromAgentRadius, Island,
    NavigationMesh, TargetReachedCondition, Transform, XY,
};

use super::Simulation;
use super::detour::Baked;
use crate::Scene;

pub(super) struct Landmass {
    archipelago: Archipelago<XY>,
    agents: Vec<AgentId>,
}

impl Landmass {
    pub(super) fn new(scene: &Scene) -> Self {
        let (radius, speed) = (scene.radius as f32, Scene::SPEED as f32);
        let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(radius));

        let (vertices, mut polygons) = Baked::new(scene).polygons();
        // Recast winds its polygons the other way.
        polygons.iter_mut().for_each(|polygon| polygon.reverse());
        let mesh = NavigationMesh {
            vertices: vertices.into_iter().map(point).collect(),
            polygon_type_indices: vec![0; polygons.len()],
            polygons,
            height_mesh: None,
        };
        let mesh = Arc::new(mesh.validate().expect("Recast's polygons are convex"));
        archipelago.add_island(Island::new(Transform::default(), mesh));

        let agents = scene.trips.iter().map(|trip| {
            let mut agent =
                Agent::create(point(trip.from), point(DVec2::ZERO), radius, speed, speed);
            agent.target_reached_condition = TargetReachedCondition::Distance(Some(0.1));
            archipelago.add_agent(agent)
        });
        let agents = agents.collect();
        // It prepares a new island in its next update, which belongs to loading the level.
        archipelago.update(Scene::TICK as f32);
        Self { archipelago, agents }
    }
}

impl Simulation for Landmass {
    fn send(&mut self, agent: usize, to: DVec2) {
        let agent = self.archipelago.get_agent_mut(self.agents[agent]);
        agent.expect("no agent is removed").current_target = Some(point(to));
    }

    fn step(&mut self) {
        self.archipelago.update(Scene::TICK as f32);
        for &id in &self.agents {
            let agent = self.archipelago.get_agent_mut(id).expect("no agent is removed");
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * Scene::TICK as f32;
        }
    }

    /// An agent that is jostled off the mesh would stop for good.
    fn keep_out_of_walls(&mut self) {
        for &id in &self.agents {
            let agent = self.archipelago.get_agent(id).expect("no agent is removed");
            let nearest = self.archipelago.sample_point(agent.position, &agent.radius);
            let nearest = nearest.expect("a step is shorter than a radius").point();
            self.archipelago.get_agent_mut(id).expect("no agent is removed").position = nearest;
        }
    }

    fn position(&self, agent: usize) -> DVec2 {
        let agent = self.archipelago.get_agent(self.agents[agent]).expect("no agent is removed");
        DVec2::from(agent.position.to_array().map(f64::from))
    }
}

/// landmass has its own version of glam.
fn point(at: DVec2) -> <XY as CoordinateSystem>::Coordinate {
    at.as_vec2().to_array().into()
}
