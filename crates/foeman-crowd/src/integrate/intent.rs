//! Which way a body means to move and to look, from its course and its dodge.

use glam::DVec2;

use crate::agent::{Agent, Course};
use crate::def::Limits;
use crate::locomotion::{Locomotion, Wish};
use crate::plane::{flat, lesser, split};
use crate::report::Status;
use crate::request::Facing;

/// Seconds over which the facing follows a dodge. A short dodge is a sidestep and not a turn.
const LEAN_SECONDS: f64 = 0.3;
/// Below this share of its speed, a body edges up to 50 degrees off its facing without turning.
const CRAWL_SHARE: f64 = 0.35;
const EDGING_COSINE: f64 = 0.64;
/// Seconds over which the facing follows its aim: for a body that keeps its place, and one that twitches.
const PLACE_SECONDS: f64 = 0.3;
const STEADY_SECONDS: f64 = 0.6;

/// All that a tick of motion needs to know of a body's task.
pub(super) struct Intent {
    /// The course's direction, and the dodge's turn from it.
    pub(super) direction: DVec2,
    pub(super) turn: DVec2,
    pub(super) speed: f64,
    /// The speed that it would go at with nobody in its way.
    pub(super) free_speed: f64,
    /// Where it looks, unless that is where it goes.
    pub(super) facing: DVec2,
    pub(super) looks_ahead: bool,
    /// It keeps its place by something that moves, and makes small corrections by sidestepping.
    pub(super) keeps_place: bool,
    /// Others hold it to a crawl, so it does not turn after each small change of its way.
    pub(super) may_edge: bool,
    pub(super) is_twitching: bool,
}

impl Intent {
    #[inline]
    pub(super) fn of(agent: &Agent, course: &Course) -> Self {
        let (now, can_sidestep) = (agent.motion.facing, agent.def.limits.can_sidestep());
        let facing = match agent.facing {
            // At a waiting place it turns to the mouth, so as to set off at once.
            Facing::Travel
                if agent.claim.refusal.is_some_and(|it| it.stopped && it.place.is_some()) =>
            {
                course.direction
            }
            Facing::Travel => now,
            Facing::Direction(direction) => split(direction, now).0,
            Facing::Point(point) => {
                // A point right above or below it lies in no direction.
                let (direction, distance) = split(flat(point) - agent.place.at, now);
                if distance > 0.5 * agent.def.radius { direction } else { now }
            }
        };
        let goes_forward = (course.speed > 0.0) & !(course.shuffle & can_sidestep);
        let is_held_up = agent.dodge.by.is_some() | agent.progress.is_hindered();
        Self {
            direction: course.direction,
            turn: agent.dodge.turn,
            speed: lesser(course.speed, agent.dodge.most_speed),
            free_speed: course.speed,
            facing,
            looks_ahead: matches!(agent.facing, Facing::Travel) & goes_forward,
            keeps_place: matches!(agent.status, Status::There) & can_sidestep,
            may_edge: (agent.motion.speed < CRAWL_SHARE * agent.cruise())
                & is_held_up
                & can_sidestep,
            is_twitching: agent.sway.is_twitching() & can_sidestep,
        }
    }

    /// Also gives the new lean: the part of the dodge's turn that the facing has taken up.
    #[inline(always)]
    pub(super) fn wish(
        &self,
        motion: &Locomotion,
        lean: DVec2,
        limits: &Limits,
        seconds: f64,
    ) -> (Wish, DVec2) {
        let share = if limits.can_sidestep() { seconds / (LEAN_SECONDS + seconds) } else { 1.0 };
        let is_straight = (self.turn.x == 1.0) & (self.turn.y == 0.0) & (lean.x > 0.9999);
        let lean =
            if is_straight { DVec2::X } else { split(lean.lerp(self.turn, share), self.turn).0 };
        let (direction, look) = (self.direction.rotate(self.turn), self.direction.rotate(lean));

        let (now, speed) = (motion.facing, self.speed);
        let is_nearly_ahead = now.dot(look) > EDGING_COSINE;
        // One that cannot move sideways has to look where it is going, whatever it was asked.
        let is_too_slow = |facing: DVec2| {
            let too_slow = 0.05 * self.free_speed;
            (limits.slowest() < too_slow) & (limits.towards(facing, direction) < too_slow)
        };
        let sidesteps = self.keeps_place & (is_nearly_ahead | (speed <= limits.towards(now, look)));
        let (aim, face_first) =
            if self.looks_ahead & (sidesteps | !(self.may_edge & is_nearly_ahead)) {
                (look, true)
            } else {
                (self.facing, false)
            };
        let (facing, face_first) = if self.looks_ahead & sidesteps | self.is_twitching {
            // A blend with what lies right behind it would never turn.
            let side = now.perp() * 1.0_f64.copysign(now.perp_dot(aim));
            let aim = if now.dot(aim) < 0.0 { side } else { aim };
            let lag = if self.is_twitching { STEADY_SECONDS } else { PLACE_SECONDS };
            (split(now.lerp(aim, seconds / (lag + seconds)), now).0, false)
        } else {
            (aim, face_first)
        };
        let (facing, face_first) =
            if is_too_slow(facing) { (direction, true) } else { (facing, face_first) };
        (Wish { direction, speed, facing, face_first }, lean)
    }
}
