//! Holds a flyer at its altitude, and lets it down only where there is room.
//!
//! A flyer plans on the surface for its cruising altitude, where low walls do not count. Below that
//! altitude it must also be clear of them, which the walker's surface tells.

use crate::agent::{Agent, Course, FlightState, Journey, Purpose};
use crate::def::Flight;
use crate::locomotion::braking_speed;
use crate::plane::{flat, split};
use crate::presence::Presence;
use crate::scene::Scene;

/// Seconds in which a flyer would get clear of what it has perched on, at its first speed.
const OFF_PERCH_SECONDS: f64 = 0.5;

impl Agent {
    /// Rises or dives for one tick. Returns the speed at which it still clears what lies ahead.
    pub(super) fn fly(&mut self, course: &Course, scene: &Scene) -> f64 {
        let (Some(&flying), Some(flight)) = (self.flying.as_deref(), self.def.flight) else {
            return f64::INFINITY;
        };
        let mut wanted = flying.asked.unwrap_or_else(|| self.altitude_for_goal(&flight));
        let mut speed = f64::INFINITY;
        if wanted.min(flying.altitude) < flying.cruising
            && let Some(room) = self.room_when_low(&flying, &flight, course, scene)
        {
            wanted = wanted.max(flying.cruising);
            if flying.altitude < flying.cruising {
                speed = braking_speed(room, self.def.limits.acceleration, scene.seconds);
            }
        }
        let (down, up) = (flight.dive * scene.seconds, flight.climb * scene.seconds);
        let rise = (wanted - flying.altitude).clamp(-down, up);
        let is_barred = rise != 0.0 && self.would_hit_a_body(rise, scene);
        if let Some(flying) = &mut self.flying {
            flying.is_perched = is_barred && rise < 0.0 && flying.asked.is_none();
            if !is_barred {
                let there = (wanted - flying.altitude).abs() <= rise.abs();
                flying.altitude = if there { wanted } else { flying.altitude + rise };
            }
        }
        speed
    }

    /// A pursuer that has got over its target, too high to reach it, drops behind to come down.
    pub(super) fn course_off_perch(&self, journey: &Journey) -> Option<Course> {
        self.flying.as_ref().filter(|it| it.is_perched && journey.purpose == Purpose::Pursuit)?;
        let (away, distance) = split(self.place.at - flat(journey.goal), -self.motion.facing);
        let (room, is_too_high) =
            (journey.within - distance, self.position().y - journey.goal.y >= journey.within);
        let speed = (room / OFF_PERCH_SECONDS).min(self.cruise());
        let course = Course { shuffle: true, unchecked: true, ..Course::new(away, speed, room) };
        (is_too_high && room > 0.0).then_some(course)
    }

    /// It cruises, and swoops when what it is after is too far below to be within its distance.
    fn altitude_for_goal(&self, flight: &Flight) -> f64 {
        let Some(journey) = self.task.journey().filter(|journey| journey.within > 0.0) else {
            return flight.altitude;
        };
        // At this share of the distance up, most of it is still left along the ground.
        let low = (journey.goal.y - self.place.y + 0.3 * journey.within).max(0.0);
        let glide = (flight.altitude - low) / flight.dive * self.cruise() + 2.0 * journey.within;
        let near = self.place.point().distance(journey.goal) < glide;
        let out_of_reach = self.place.y + flight.altitude - journey.goal.y > 0.8 * journey.within;
        if near && out_of_reach { low.min(flight.altitude) } else { flight.altitude }
    }

    /// The distance to a low wall that it must be over by the time it gets there, if there is one.
    fn room_when_low(
        &self,
        flying: &FlightState,
        flight: &Flight,
        course: &Course,
        scene: &Scene,
    ) -> Option<f64> {
        let (low, radius) = (self.def.terrain(scene.level, flying.low), self.def.radius);
        let here = |spot: &foeman_nav::Spot| spot.at().distance(self.place.at) < 0.02 * radius;
        let clear = |spot| low.surface.clear_of_doors(spot, low.access);
        let Some(spot) = low.nearest(self.place.point(), 1.0).map(clear).filter(here) else {
            return Some(0.0);
        };
        let look = (self.cruise() * flying.cruising / flight.climb + radius).min(course.stop_in);
        let (distance, _) =
            low.wall(spot, course.direction, look).filter(|_| course.speed > 0.0)?;
        // A wall that it cannot fly over either is the route's business.
        let high = self.terrain(scene.level).room(self.place.spot()?, course.direction, look);
        (high > distance + 0.02 * radius).then_some((distance - 0.1 * radius).max(0.0))
    }

    fn would_hit_a_body(&self, rise: f64, scene: &Scene) -> bool {
        let me = self.presence();
        let moved = Presence { y: me.y + rise, altitude: me.altitude + rise as f32, ..me };
        let (mut hit, reach) = (false, me.radius + 2.0 * self.def.limits.top() * scene.seconds);
        scene.others_near(&moved, me.at, reach, |other| hit |= !other.could_touch(&me));
        hit
    }
}
