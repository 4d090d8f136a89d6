//! The last-moment dodge of a machine: nothing until a body is close and on a collision course,
//! and then one of the two turns.

use glam::DVec2;

use super::View;
use crate::agent::Dodge;
use crate::plane::{rotation, time_to_touch};
use crate::presence::{Presence, Stance};

/// Seconds for which a turn is kept before the course is checked again.
const HOLD_SECONDS: f64 = 0.25;
/// A turn is a whole number of these, in radians, up to a right angle.
const NOTCH: f64 = std::f64::consts::FRAC_PI_2 / 6.0;
/// Another body is dead ahead within this share of the two radii.
const DEAD_CENTRE: f64 = 0.02;

pub(super) fn steer(view: &View, neighbours: &[&Presence], dodge: &mut Dodge) {
    let (me, course, last) = (view.me, view.course, &view.agent.dodge);
    if !view.scene.has_come(last.held_until) {
        (dodge.turn, dodge.lean, dodge.held_until) = (last.turn, last.turn, last.held_until);
        dodge.by = last.by;
        return;
    }
    dodge.lean = DVec2::X;
    let velocity = course.direction * course.speed;
    let in_time = |seconds: f64| seconds * course.speed < course.stop_in;
    let mine = |other: &&Presence| {
        !view.is_target(other) && !me.queues_with(other) && is_mine_to_dodge(me, velocity, other)
    };
    let threat = neighbours
        .iter()
        .copied()
        .filter(mine)
        .find(|o| collision(me, velocity, o).is_some_and(in_time));
    let Some(other) = threat else { return };

    let offset = other.at - me.at;
    let to_the_right = (velocity - other.velocity).normalize_or_zero().perp_dot(offset);
    let cheap_side =
        if to_the_right > DEAD_CENTRE * (me.radius + other.radius) { -1.0 } else { 1.0 };

    let turns = |side: f64| (1..=6).map(move |notches| rotation(side * NOTCH * f64::from(notches)));
    let open = |turn: &DVec2| view.wall(course.direction.rotate(*turn), me.radius).is_none();
    let misses = |turn: &DVec2| collision(me, velocity.rotate(*turn), other).is_none();
    let turn = turns(cheap_side).chain(turns(-cheap_side)).filter(open).find(misses);
    if let Some(turn) = turn.or_else(|| turns(cheap_side).rfind(open)) {
        (dodge.turn, dodge.lean, dodge.by) = (turn, turn, Some(other.id));
        dodge.held_until = view.scene.now + HOLD_SECONDS;
    }
}

fn collision(me: &Presence, velocity: DVec2, other: &Presence) -> Option<f64> {
    time_to_touch(other.at - me.at, velocity - other.velocity, 1.05 * (me.radius + other.radius))
}

/// The one that is heading at the other turns. When both are, the lower rank does.
fn is_mine_to_dodge(me: &Presence, velocity: DVec2, other: &Presence) -> bool {
    let offset = other.at - me.at;
    let it_steers = matches!(other.stance, Stance::Moving | Stance::Claiming);
    let it_heads_at_me = it_steers && other.velocity.dot(offset) < 0.0;
    velocity.dot(offset) > 0.0 && (!it_heads_at_me || other.outranks(me))
}
