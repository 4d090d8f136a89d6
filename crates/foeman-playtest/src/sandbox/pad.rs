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

/// How many of its radii a player reaches to put out a lamp or take down a guard.
const REACH_RADII: f64 = 4.5;

/// The state of the controls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pad {
    /// A share of the player's speed in some direction; longer than 1 counts as 1.
    pub(crate) walk: DVec2,
    /// The place that it looks at.
    pub(crate) aim: Option<DVec2>,
    pub(crate) fire: bool,
    pub(crate) crouch: bool,
    /// Put out a lamp or take down a guard, if one is at hand.
    pub(crate) interact: bool,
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
        let (level, step) = (game.world.level(), self.walk.clamp_length_max(1.0) * distance);
        if level.is_side_view() || level.is_voxel_map() {
            // As a scripted player does there, it moves without gravity.
            let volume =
                level.volume(body.radius, &Access::default(), None).map_err(CrowdError::from)?;
            let step = if level.is_side_view() {
                DVec3::new(step.x, -step.y, 0.0)
            } else {
                DVec3::new(step.x, 0.0, step.y)
            };
            let middle = at + DVec3::Y * body.radius;
            return Ok(at + volume.slide(middle, middle + step) - middle);
        }
        let size = BodySize::new(body.radius, body.height);
        let surface = game.world.level_mut().prepare(size).map_err(CrowdError::from)?;
        let surface = game.world.level().surface(surface);
        let to = at.xz() + step;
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

/// Takes down the nearest guard within reach who is not sure of the player, or else puts out a lamp.
pub(super) fn interact(id: AgentId, game: &mut Game) -> Result<(), WorldError> {
    let (body, world) = (game.world.body(id)?, &game.world);
    let is_near = |at: DVec3| {
        (at - body.at).xz().length() <= REACH_RADII * body.radius
            && (at.y - body.at.y).abs() <= 2.0 * body.height
    };
    let is_off_guard = |it: &&Figure| {
        is_near(it.at)
            && world.is_hostile(id, it.id)
            && world.can_see(id, it.id)
            && it.personality.is_some()
            && world.awareness(it.id, id).is_ok_and(|level| level < 1.0)
    };
    let nearer =
        |a: &&Figure, b: &&Figure| a.at.distance(body.at).total_cmp(&b.at.distance(body.at));
    let guard = game.roster.present().filter(is_off_guard).min_by(nearer).map(|it| it.id);
    let lamp = world.lamps().iter().find(|it| it.is_lit && is_near(it.at)).map(|it| it.object);
    match (guard, lamp) {
        (Some(guard), _) => game.world.kill(guard),
        (_, Some(lamp)) => game.world.set_lamp(lamp, false),
        _ => Ok(()),
    }
}
