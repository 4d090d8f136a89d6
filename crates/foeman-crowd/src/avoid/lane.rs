//! Keeps a body to its right while others come the other way.
//!
//! The shortest routes of both directions hug the same corners, and meet there head on. A body that
//! leaves a lane between itself and the wall on its left lets two streams pass without stopping.

use glam::DVec2;

use super::{Dodge, View};
use crate::plane::{ground, in_frame, split};
use crate::presence::Stance;

/// Seconds for which it keeps right after it last saw somebody coming.
const KEEP_SECONDS: f64 = 2.0;
/// How far along its route, in radii, it finds its place across the way.
const AHEAD_RADII: f64 = 4.0;
/// The lane that it leaves, in radii, and the least that is of use to anybody.
const LANE_WIDTH: f64 = 3.0;
const LEAST_LANE: f64 = 2.16;
/// Another body comes the other way when the cosine between the two is below this.
const ONCOMING: f64 = -0.3;

/// The direction that leads into its own lane, if that is not the way that it is going already.
pub(super) fn keep_right(view: &View, dodge: &mut Dodge) -> Option<DVec2> {
    let (agent, me, course) = (view.agent, view.me, view.course);
    let mut moving = view.others().filter(|other| other.stance >= Stance::Moving);
    if moving.any(|other| other.way.as_dvec2().dot(course.direction) < ONCOMING) {
        dodge.lane_until = view.scene.now + KEEP_SECONDS;
    }
    let ahead = AHEAD_RADII * me.radius;
    if view.scene.now >= dodge.lane_until
        || course.stop_in < 2.0 * ahead
        || !agent.walks_its_route()
    {
        return None;
    }
    let (route, terrain) = (&agent.itinerary.route, agent.terrain(view.scene.level));
    let (point, way) = route.point_at(agent.place.point(), route.along(me.at) + ahead);
    let (spot, width) = (terrain.slide(view.spot, ground(point)), LANE_WIDTH * me.radius);
    let (left, _) = terrain.wall(spot, -way.perp(), width)?;
    let play = left + terrain.room(spot, way.perp(), 2.0 * width);
    let shift = (0.5 * (play + LEAST_LANE * me.radius)).min(width) - left;
    if play < LEAST_LANE * me.radius || shift <= 0.0 {
        return None;
    }
    let (direction, _) = split(spot.at() + way.perp() * shift - me.at, course.direction);
    let open = || terrain.wall(view.spot, direction, 0.5 * ahead).is_none();
    (in_frame(course.direction, direction).y > 0.0 && open()).then_some(direction)
}
