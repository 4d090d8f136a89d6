//! The course of a body in a queue: to where it waits, and from there to the mouth just in time.

use crate::agent::{Agent, Course, Refusal, Turn};
use crate::plane::split;
use crate::report::Status;
use crate::scene::Scene;

impl Agent {
    #[inline]
    pub(super) fn keep_to_queue(&mut self, course: &mut Course, scene: &Scene) {
        match (self.claim.refusal, self.claim.turn) {
            (Some(refusal), _) => self.go_to_wait(&refusal, course, scene),
            (None, Some(turn)) => course.speed = course.speed.min(self.speed_for(&turn, scene.now)),
            (None, None) => {}
        }
    }

    fn go_to_wait(&mut self, refusal: &Refusal, course: &mut Course, scene: &Scene) {
        let mut room = refusal.hold_at - self.itinerary.route.along(self.place.at);
        if let Some((_, place)) = refusal.place.filter(|_| !refusal.stopped) {
            let direction;
            (direction, room) = split(place - self.place.at, course.direction);
            *course = Course { unchecked: true, ..Course::new(direction, self.cruise(), room) };
        }
        let room = if refusal.stopped { 0.0 } else { room };
        course.speed = course.speed.min(self.speed_to_stop_in(room, scene.seconds));
        if self.claim.is_waiting() {
            self.status = Status::Waiting { on: refusal.by };
        }
    }

    /// The speed from which, by speeding up, it comes to the mouth at full speed and on time.
    fn speed_for(&self, turn: &Turn, now: f64) -> f64 {
        let (cruise, left) =
            (self.cruise(), turn.mouth - self.itinerary.route.along(self.place.at));
        let Some(time) = turn.time.filter(|_| left > 0.0) else { return f64::INFINITY };
        let too_far_on = (cruise * (time - now) - left).max(0.0);
        (cruise - (2.0 * self.def.limits.acceleration * too_far_on).sqrt()).max(0.0)
    }
}
