//! Whether a chase gains on a target that keeps moving, and cutting off one that runs in a circle.

use std::f64::consts::{FRAC_PI_2, TAU};

use foeman_cast::{Setback, flat};
use foeman_crowd::Status;
use foeman_scene::Known;

use super::moving::Travel;
use super::{Actor, TaskResult};
use crate::mind::Pursuit;

/// Seconds in which a chase must gain the agent's own width.
const PATIENCE: f64 = 5.0;
/// Seconds without chasing after which a chase is a new one. A search round a corner is shorter.
const BREAK: f64 = 6.0;
/// A body counts as moving above this share of the chaser's top speed.
const MOVING: f64 = 0.3;
/// A chaser that has turned this many radians one way is being led round an obstacle.
const LAP: f64 = 0.85 * TAU;

impl Actor<'_> {
    /// Like [`Actor::close_in`], for a target that may be running away.
    pub(crate) fn run_down(&mut self, target: &Known, within: f64) -> TaskResult<bool> {
        let (now, here) = (self.view.now, self.me.body.at);
        let chase = &mut self.mind.memory.pursuit;
        if chase.target != Some(target.agent) || now - chase.last_at > BREAK {
            *chase = Pursuit {
                target: Some(target.agent),
                nearest: f64::INFINITY,
                lap_began: now,
                trail: [here; 2],
                ..Pursuit::NONE
            };
        }
        chase.last_at = now;
        if self.doubles_back(target, within) {
            return TaskResult::Continue(false);
        }
        let is_there = self.close_in(target, within)?;
        self.measure_chase(target, is_there);
        TaskResult::Continue(is_there)
    }

    /// Whether a target has been in range for `seconds` without the agent gaining on it.
    pub(crate) fn has_trailed(&mut self, target: &Known, is_in_range: bool, seconds: f64) -> bool {
        let (now, distance) = (self.view.now, self.distance_to(target));
        let has_not_gained =
            |&(_, was): &(f64, f64)| !self.is_on_the_move((was - distance) / seconds);
        let start =
            self.mind.memory.pursuit.trailing.filter(has_not_gained).unwrap_or((now, distance));
        self.mind.memory.pursuit.trailing = is_in_range.then_some(start);
        is_in_range && now - start.0 >= seconds
    }

    pub(crate) fn is_on_the_move(&self, speed: f64) -> bool {
        speed > MOVING * self.step.pace * self.me.personality.body.limits.forward
    }

    fn measure_chase(&mut self, target: &Known, is_there: bool) {
        let (body, now, distance) = (&self.me.body, self.view.now, self.distance_to(target));
        let is_running =
            body.status == Status::Moving && self.is_on_the_move(body.velocity.length());
        let is_a_chase = !is_there && self.is_on_the_move(target.speed);
        let chase = &mut self.mind.memory.pursuit;
        if !is_a_chase || distance < chase.nearest - 2.0 * body.radius {
            (chase.nearest, chase.gained_at) = (distance, now);
        }
        if !is_a_chase || (body.at.y - chase.trail[0].y).abs() > body.height {
            (chase.turned, chase.lap_began, chase.trail) = (0.0, now, [body.at; 2]);
        }
        if !is_running {
            chase.gained_at = chase.gained_at.max(now - PATIENCE / 2.0);
            return;
        }
        let (heading, quarter) = (flat(body.velocity).normalize_or_zero(), chase.quarter_turns());
        chase.turned += std::mem::replace(&mut chase.heading, heading).perp_dot(heading);
        if chase.quarter_turns() != quarter {
            chase.trail = [chase.trail[1], body.at];
        }
        if chase.turned.abs() >= LAP {
            chase.doubles_back_until = now + (now - chase.lap_began);
        } else if now - chase.gained_at < PATIENCE {
            return;
        }
        (chase.nearest, chase.gained_at) = (distance, now);
        self.note_setback(Setback::OutOfReach);
    }

    /// Goes back along its trail and waits there, until the target stops or comes towards it.
    fn doubles_back(&mut self, target: &Known, within: f64) -> bool {
        let (chase, here, now) = (self.mind.memory.pursuit, self.me.body.at, self.view.now);
        if chase.doubles_back_until == 0.0 {
            return false;
        }
        let closing = target.velocity.dot((here - target.at).normalize_or_zero());
        let has_come = target.visible
            && (closing > 0.5 * target.speed
                || !self.is_on_the_move(target.speed)
                || self.distance_to(target) <= within);
        if has_come || now >= chase.doubles_back_until {
            self.mind.memory.pursuit = Pursuit::NONE;
            return false;
        }
        if self.travel(chase.trail[0], self.me.body.radius) != Travel::Going && target.visible {
            self.face(target.at);
        }
        true
    }
}

impl Pursuit {
    fn quarter_turns(&self) -> f64 {
        (self.turned / FRAC_PI_2).trunc()
    }
}
