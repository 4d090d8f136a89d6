//! Keeps a body to its right while others come the other way.
//!
//! The shortest routes of both directions hug the same corners, and meet there head on. A body that
//! leaves a lane between itself and the wall on its left lets two streams pass without stopping.

use fearless_simd::{f32x8, prelude::*};
use glam::{DVec2, Vec2};

use super::View;
use super::neighbours::{MOST, Neighbours};
use crate::agent::Dodge;
use crate::plane::{flat, in_frame, split};
use crate::presence::{Presence, Stance};
use crate::simd::{greater, lesser, not_below_zero};

/// Seconds for which it keeps right after it last saw somebody coming.
const KEEP_SECONDS: f64 = 2.0;
/// How far along its route, in radii, it finds its place across the way.
const AHEAD_RADII: f64 = 3.2;
/// The lane that it leaves, in radii, and the least that is of use to anybody.
const LANE_WIDTH: f64 = 3.0;
const LEAST_LANE: f64 = 2.16;
/// Another body comes the other way when the cosine between the two is below this.
const ONCOMING: f32 = -0.3;
/// A knot is more than this much of a body held up ahead, when all its neighbours are within this many radii.
const KNOT_BODIES: f64 = 0.3;
const PACKED_RADII: f64 = 8.5;
/// The ways of two bodies cross when the cosine between them is below this.
const CROSSING: f32 = 0.975;
/// The radii of open ground that skirting takes.
const SKIRT_RADII: f64 = 12.0;
/// The tangent of the turn that skirts a knot: for each further body, and at most.
const SKIRT_GAIN: f64 = 2.5;
const SKIRT_TANGENT: f64 = 1.7;
/// The share of a change in that turn which is made in one decision.
const SKIRT_EASE: f64 = 0.3;

/// The direction that leads into its own lane, if that is not the way that it is going already.
#[inline(always)]
pub(super) fn keep_right<S: Simd>(
    view: &View,
    neighbours: &Neighbours<S>,
    dodge: &mut Dodge,
) -> Option<DVec2> {
    let along = neighbours.way.along(view.course.direction.as_vec2());
    let are_oncoming = neighbours.are_at_least(Stance::Moving) & along.simd_lt(ONCOMING);
    if view.agent.claim.meets_oncoming || (are_oncoming & neighbours.present).any_true() {
        dodge.lane_until = view.scene.now + KEEP_SECONDS;
    }
    if view.scene.now < dodge.lane_until { way_into_lane(view) } else { None }
}

fn way_into_lane(view: &View) -> Option<DVec2> {
    let (agent, me, course) = (view.agent, view.me, view.course);
    let ahead = AHEAD_RADII * me.radius;
    if course.stop_in < 2.0 * ahead || !agent.walks_its_route() {
        return None;
    }
    let (route, terrain) = (&agent.itinerary.route, agent.terrain(view.scene.level));
    let (point, way) = route.point_at(agent.place.point(), route.along(me.at) + ahead);
    let (point, width) = (flat(point), LANE_WIDTH * me.radius);
    if terrain.surface.is_open(view.spot, [point, point - way.perp() * width]) {
        return None;
    }
    let spot = terrain.slide(view.spot, point);
    let (left, _) = terrain.wall(spot, -way.perp(), width)?;
    let play = left + terrain.room(spot, way.perp(), 2.0 * width);
    let shift = (0.5 * (play + LEAST_LANE * me.radius)).min(width) - left;
    if play < LEAST_LANE * me.radius || shift <= 0.0 {
        return None;
    }
    let (direction, _) = split(spot.at() + way.perp() * shift - me.at, course.direction);
    let open = || view.wall(direction, 0.5 * ahead).is_none();
    // Round a hairpin, the lane further on lies behind it.
    let turn = in_frame(course.direction, direction);
    (turn.y > 0.0 && turn.x > 0.0 && open()).then_some(direction)
}

/// The direction that skirts a knot of bodies which are all trying to get through each other. As
/// all skirt it on the same hand, the knot turns into a roundabout.
#[inline(always)]
pub(super) fn skirt<S: Simd>(
    view: &View,
    neighbours: &Neighbours<S>,
    dodge: &mut Dodge,
) -> Option<DVec2> {
    let (agent, me, course) = (view.agent, view.me, view.course);
    let is_packed = neighbours
        .bodies()
        .get(MOST - 1)
        .is_some_and(|last| last.at.distance(me.at) < PACKED_RADII * me.radius);
    // A queue is packed and slow too, and to skirt it would only lead to its far side.
    let is_free = || {
        neighbours.bodies().iter().chain([&me]).all(|it| it.choke().is_none())
            && course.stop_in > SKIRT_RADII * me.radius
            && !agent.escape.is_active()
    };
    // A block that sets off together, or makes for one place, is packed and slow but is no knot.
    let crosses = |other: &&Presence| {
        other.way != Vec2::ZERO
            && other.way.dot(course.direction.as_vec2()) < CROSSING
            && other.goal.distance(me.goal) > me.radius + other.radius
    };
    let knot = if is_packed && is_free() && neighbours.bodies().iter().any(crosses) {
        bodies_held_up(view, neighbours)
    } else {
        0.0
    };
    let wanted = ((knot - KNOT_BODIES) * SKIRT_GAIN).clamp(0.0, SKIRT_TANGENT);
    dodge.skirt = agent.dodge.skirt + SKIRT_EASE * (wanted - agent.dodge.skirt);
    if dodge.skirt < 0.02 {
        dodge.skirt = 0.0;
        return None;
    }
    let direction = course.direction.rotate(DVec2::new(1.0, dodge.skirt).normalize());
    view.wall(direction, SKIRT_RADII * me.radius).is_none().then_some(direction)
}

/// Counts the travellers ahead, each by how far it falls short of this body's speed, both along its
/// own way and along this body's.
#[inline(always)]
fn bodies_held_up<S: Simd>(view: &View, neighbours: &Neighbours<S>) -> f64 {
    let (direction, per_speed) =
        (view.course.direction.as_vec2(), (view.me.radius / view.course.speed) as f32);
    let &Neighbours { simd, present, offset, velocity, way, .. } = neighbours;
    let travels = neighbours.are(Stance::Moving) | neighbours.are(Stance::Claiming);
    let counts = present & travels & offset.along(direction).simd_gt(0.0);
    let share = greater(velocity.along(direction), velocity.dot(way)) * per_speed;
    let held_up = lesser(not_below_zero(simd, 1.0 - share), f32x8::splat(simd, 1.0));
    f64::from(counts.select(held_up, f32x8::splat(simd, 0.0)).reduce_sum())
}
