//! Slows a body so that it follows, and does not push, whoever is in its line.

use fearless_simd::prelude::*;
use glam::DVec2;

use super::View;
use super::neighbours::Neighbours;
use crate::agent::{Dodge, Task};
use crate::plane::{in_frame, split, time_to_touch};
use crate::presence::{Presence, Stance};
use crate::request::Steering;

/// Seconds in which a gap is let close.
const CLOSING_SECONDS: f64 = 0.25;
/// The gap kept to a body ahead: in radii, and more by these seconds of travel.
const GAP_RADII: f64 = 0.15;
const GAP_SECONDS: f64 = 0.06;
/// A queue keeps its own time, so its members need less.
const QUEUE_GAP_RADII: f64 = 0.08;
/// Those who wait leave this many radii between them, so that others can come through.
const WAITING_GAP_RADII: f64 = 1.5;
/// The share of its speed at which a body with right of way presses on through one without.
const PRESS_SHARE: f64 = 0.7;
/// The share of its speed at which a body brushes past one that is not going its way.
const BRUSH_SHARE: f64 = 0.5;
/// Another is going its way when the cosine between the two is above this.
const BRUSH_COSINE: f64 = 0.5;
/// A body brakes at this share of what it can, since it decides only ten times a second.
const BRAKING_SHARE: f64 = 0.6;

#[inline(always)]
pub(super) fn keep<S: Simd>(view: &View, neighbours: &Neighbours<S>, dodge: &mut Dodge) {
    let (me, agent) = (view.me, view.agent);
    let direction = view.course.direction.rotate(dodge.turn);
    let braking = 2.0 * BRAKING_SHARE * agent.def.limits.acceleration;
    let speed_for = |gap: f64| (gap / CLOSING_SECONDS).min((braking * gap.max(0.0)).sqrt());
    let mut most = view.course.speed.min(dodge.most_speed);
    let offset = neighbours.offset.in_frame(direction.as_vec2());
    let is_in_line = offset.y.abs().simd_lt(neighbours.radius + 1.0) & offset.x.simd_gt(0.0);
    for (_, other) in neighbours.select(is_in_line) {
        let (offset, touching) = (other.at - me.at, me.radius + other.radius);
        let in_line = time_to_touch(offset, direction, touching);
        if !in_line.is_some_and(|distance| distance < view.course.stop_in) {
            continue;
        }
        let (normal, distance) = split(offset, direction);
        let gap = distance - touching - gap_to_keep(view, other);
        let square_on = direction.dot(normal);
        let mut speed = (other.velocity.dot(normal).max(0.0) + speed_for(gap)).max(0.0) / square_on;
        // One that is crossing will be gone by the time that the body gets there.
        let crossing = in_frame(direction, other.velocity).y.abs() > 0.25 * agent.cruise();
        if crossing && time_to_touch(offset, direction * most - other.velocity, touching).is_none()
        {
            continue;
        }
        if presses_through(view, other) {
            speed = speed.max(PRESS_SHARE * agent.cruise());
        } else if brushes_past(view, other, direction) {
            speed = speed.max(BRUSH_SHARE * agent.cruise());
        }
        if speed < most {
            (most, dodge.most_speed, dodge.by) = (speed, speed, Some(other.id));
            // One who waits is not ahead of one whose turn it is, wherever it stands.
            let waits_for_me = me.stance == Stance::Claiming && other.stance == Stance::Waiting;
            dodge.queues = me.queues_with(other) && !other.stands_firm_against(me) && !waits_for_me;
        }
    }
    if view.course.unchecked {
        let look = most * most / braking + most * CLOSING_SECONDS;
        let terrain = agent.terrain(view.scene.level);
        // An orbit cannot steer round costly ground, so it stops there as it does at a wall.
        let wall = if matches!(agent.task, Task::Roam(Steering::Orbit { .. })) {
            terrain.wary_wall(view.spot, direction, look)
        } else {
            terrain.wall(view.spot, direction, look)
        };
        if let Some((distance, normal)) = wall
            && direction.dot(normal) < -0.3
        {
            dodge.most_speed = most.min(speed_for(distance - GAP_RADII * me.radius).max(0.0));
        }
    }
}

fn gap_to_keep(view: &View, other: &Presence) -> f64 {
    let (me, agent) = (view.me, view.agent);
    if view.is_target(other) {
        0.0
    } else if agent.claim.refusal.is_some_and(|it| it.place.is_none())
        && other.stance == Stance::Waiting
    {
        WAITING_GAP_RADII * me.radius
    } else if me.queues_with(other) {
        QUEUE_GAP_RADII * me.radius
    } else {
        GAP_RADII * me.radius + GAP_SECONDS * agent.motion.speed
    }
}

/// Bodies that both stood off would jam. Shoulder to shoulder, they slide past each other.
fn brushes_past(view: &View, other: &Presence, direction: DVec2) -> bool {
    let gives = match other.stance {
        Stance::Moving => true,
        Stance::Claiming => other.choke().is_none(),
        Stance::Parked => view.agent.progress.is_hindered() && !other.stands_firm_against(view.me),
        _ => false,
    };
    gives && other.way.as_dvec2().dot(direction) < BRUSH_COSINE && !view.me.queues_with(other)
}

fn presses_through(view: &View, other: &Presence) -> bool {
    let me = view.me;
    let on_the_move = matches!(other.stance, Stance::Moving | Stance::Claiming);
    let entitled =
        me.stance == Stance::Claiming && (view.agent.progress.is_hindered() || on_the_move);
    let in_front = me.queues_with(other) && me.stance == other.stance;
    (entitled || in_front) && me.outranks(other) && !other.stands_firm_against(me)
}
