//! A player in the user's hands.

use foeman::crowd::CrowdError;
use foeman::nav::{Access, BodySize};
use foeman::{AgentId, DVec2, DVec3, WorldError};
use glam::Vec3Swizzles;

use super::Figure;
use super::game::Game;

/// A shot hits a body that it passes within this many of the body's radii, to forgive a mouse.
const HIT_RADII: f64 = 1.6;
/// How far, in its radii, a player that stands in a wall looks for the floor.
const FOOTING_RADII: f64 = 8.0;

/// The state of the controls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pad {
    /// A share of the player's speed in some direction; longer than 1 counts as 1.
    pub(crate) walk: DVec2,
    /// The place that it looks at.
    pub(crate) aim: Option<DVec2>,
    pub(crate) fire: bool,
}

impl Pad {
    /// Where a player at `at` ends up that can walk `distance`, sliding along walls and shut doors.
    pub(super) fn walked(
        &self,
        at: DVec3,
        id: AgentId,
        distance: f64,
        game: &mut Game,
    ) -> Result<DVec3, WorldError> {
        if self.walk == DVec2::ZERO {
            return Ok(at);
        }
        let body = game.standing_body(id)?;
        let size = BodySize::new(body.radius, body.height);
        let surface = game.world.level_mut().prepare(size).map_err(CrowdError::from)?;
        let surface = game.world.level().surface(surface);
        let to = at.xz() + self.walk.clamp_length_max(1.0) * distance;
        let from = surface.nearest(at, FOOTING_RADII * body.radius);
        Ok(from.map_or(at, |from| surface.slide(from, to, &Access::default()).point()))
    }

    /// The way that a player at `at` looks: at the aim, or else where it walks.
    pub(super) fn facing(&self, at: DVec3) -> DVec3 {
        let way = self.aim.map_or(self.walk, |aim| aim - at.xz());
        DVec3::new(way.x, 0.0, way.y)
    }

    /// Whether a player at `at` is firing, and in line with a figure.
    pub(super) fn shoots(&self, at: DVec3, figure: &Figure) -> bool {
        let (offset, facing) = ((figure.at - at).xz(), self.facing(at).xz().normalize_or_zero());
        self.fire
            && offset.dot(facing) > 0.0
            && offset.perp_dot(facing).abs() <= HIT_RADII * figure.radius
    }
}
