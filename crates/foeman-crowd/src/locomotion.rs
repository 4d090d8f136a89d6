//! Turns a wish into a step that keeps the body's limits.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::def::Limits;
use crate::plane::{greater, in_frame, lesser, turn_towards};

/// How a body would move if it had no limits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish {
    pub(crate) direction: DVec2,
    pub(crate) speed: f64,
    pub(crate) facing: DVec2,
    /// The body goes where it looks, so it turns before it sets off.
    pub(crate) face_first: bool,
}

/// How a body is moving under its own power. Both directions are unit vectors.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Locomotion {
    pub(crate) facing: DVec2,
    pub(crate) heading: DVec2,
    pub(crate) speed: f64,
}

impl Locomotion {
    pub(crate) fn standing(facing: DVec2) -> Self {
        Self { facing, heading: facing, speed: 0.0 }
    }

    pub(crate) fn velocity(&self) -> DVec2 {
        self.heading * self.speed
    }

    /// Its motion after a tick. It is part of a [batch](crate::integrate)'s vector loop, so it must
    /// hold nothing that can panic.
    #[inline(always)]
    pub(crate) fn advanced(self, wish: Wish, limits: &Limits, seconds: f64) -> Self {
        let gain = limits.acceleration * seconds;
        let fastest = lesser(greater(wish.speed, self.speed), self.speed + gain);
        let turn = limits.turn_rate(fastest) * seconds;
        let mut facing = turn_towards(self.facing, wish.facing, turn);

        // A wish to go back the way it came is met by braking in a line, not by a wide arc.
        let onward = (wish.speed > 0.0) & (self.heading.dot(wish.direction) > -0.3);
        let mut heading = if (self.speed <= gain) & (wish.speed > 0.0) {
            wish.direction
        } else if onward {
            turn_towards(self.heading, wish.direction, greater(gain / self.speed, turn))
        } else {
            self.heading
        };

        let allowed = limits.towards(facing, heading);
        let is_in_line = heading.cmpeq(wish.direction).all();
        let mut target =
            wish.speed * if is_in_line { 1.0 } else { greater(heading.dot(wish.direction), 0.0) };
        if wish.face_first {
            target *= share_while_turning(facing.dot(wish.facing));
        }
        let speed = lesser(greater(lesser(target, allowed), self.speed - gain), self.speed + gain);

        // Too fast for the new angle between facing and heading: keep the old angle for now.
        if speed > allowed {
            if wish.face_first & onward {
                heading = facing.rotate(in_frame(self.facing, self.heading)).normalize();
            } else {
                (facing, heading) = (self.facing, self.heading);
            }
        }
        let stands =
            (wish.speed <= 0.0) & (self.speed <= 0.0) & wish.facing.cmpeq(self.facing).all();
        if stands { self } else { Self { facing, heading, speed } }
    }

    /// Something let the body make only this much of its step. A push never adds speed.
    pub(crate) fn hindered(&mut self, made: DVec2, seconds: f64) {
        self.speed = self.speed.min((made.dot(self.heading) / seconds).max(0.0));
    }
}

/// Full speed within 60 degrees of the wanted facing, and none beyond 105.
#[inline(always)]
fn share_while_turning(cosine: f64) -> f64 {
    lesser(greater((cosine + 0.25) / 0.75, 0.0), 1.0)
}

/// The highest speed from which ticks of braking cover exactly this distance.
pub(crate) fn braking_speed(distance: f64, acceleration: f64, seconds: f64) -> f64 {
    if distance <= 0.0 {
        return 0.0;
    }
    let loss = acceleration * seconds;
    let ticks = ((((1.0 + 8.0 * distance / (loss * seconds)).sqrt() - 1.0) * 0.5) as u64) as f64;
    distance / (seconds * (ticks + 1.0)) + 0.5 * loss * ticks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braking_ends_on_the_spot_and_keeps_the_acceleration() {
        for (mut left, seconds) in [(3.21, 0.05), (0.004, 0.05), (7.0, 1.0 / 240.0)] {
            let mut last = braking_speed(left, 8.0, seconds);
            for _ in 0..1000 {
                let speed = braking_speed(left, 8.0, seconds);
                assert!(last - speed <= 8.0 * seconds + 1e-9);
                (left, last) = (left - speed * seconds, speed);
            }
            assert!(left.abs() < 1e-12 && last < 1e-9, "{left} left at {last}");
        }
    }
}
