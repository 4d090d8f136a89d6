//! How high bodies are drawn above the ground.

use std::collections::BTreeMap;

use foeman::{AgentId, DVec3, Status, World};

/// The height at which each walker last stood.
#[derive(Debug, Default)]
pub(super) struct Altitudes(BTreeMap<AgentId, f64>);

impl Altitudes {
    /// How far a body is above the ground, or above the level's base where there is none under it.
    /// A jumper counts from where it took off, if that is nearer, and so keeps its floor over a gap.
    pub(super) fn of(&mut self, world: &World, id: AgentId) -> f64 {
        let (Ok(body), level) = (world.body(id), world.level()) else { return 0.0 };
        if body.status != Status::InAir && body.height > body.radius {
            self.0.insert(id, body.at.y);
            return body.altitude;
        }
        let depth = level.bounds().size().max_element();
        let below =
            level.ray(body.at, body.at - DVec3::Y * depth).map_or(body.at.y, |hit| hit.distance);
        let risen = self.0.get(&id).map_or(f64::INFINITY, |ground| body.at.y - ground);
        below.min(risen).max(body.altitude)
    }
}
