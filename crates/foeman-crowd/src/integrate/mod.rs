//! The stage that turns a course into a step, within the body's limits and the level's walls.

mod batch;
mod intent;
mod lunge;

use glam::DVec2;

pub(crate) use batch::{BATCH, Batch};
use intent::Intent;

use crate::agent::{Agent, Course};
use crate::locomotion::Locomotion;
use crate::outbox::Outbox;
use crate::plane::{split, turn_towards};
use crate::report::CrowdEvent;
use crate::scene::Scene;

/// Seconds in which a knock-back loses most of its speed.
const KNOCK_FADE: f64 = 0.2;

/// Gives a body a row of the batch.
#[inline]
pub(crate) fn begin(agent: &Agent, course: &Course, batch: &mut Batch, row: usize) {
    batch.put(row, (agent.motion, agent.dodge.lean), &Intent::of(agent, course), &agent.def.limits);
}

/// Takes the step that the batch has worked out in that row.
#[inline]
pub(crate) fn finish(
    agent: &mut Agent,
    course: &Course,
    (batch, row): (&Batch, usize),
    scene: &Scene,
    outbox: &mut Outbox,
) {
    let facing = agent.motion.facing;
    (agent.motion, agent.dodge.lean) = batch.state(row);
    agent.sway.follow(facing, agent.motion.facing, scene.seconds);
    agent.take_step(scene);
    if agent.gait_state.is_some() {
        agent.move_feet(course, scene.seconds, outbox);
    }
}

/// While the game takes a body along a link, its feet rest and it turns to look that way.
pub(crate) fn follow_link(agent: &mut Agent, seconds: f64, outbox: &mut Outbox) {
    let way = split(agent.way.as_dvec2(), agent.motion.facing).0;
    let turn = agent.def.limits.turn_rate(0.0) * seconds;
    agent.motion = Locomotion::standing(turn_towards(agent.motion.facing, way, turn));
    agent.move_feet(&Course::HALT, seconds, outbox);
}

impl Agent {
    #[inline]
    fn take_step(&mut self, scene: &Scene) {
        if self.lunging > 0.0 {
            return self.lunge_on(scene);
        }
        let step = (self.motion.velocity() + self.knock) * scene.seconds;
        let Some(spot) = self.place.spot().filter(|_| step != DVec2::ZERO) else { return };
        let (terrain, wanted) = (self.terrain(scene.level), spot.at() + step);
        self.place = terrain.place(self.slide(scene.level, spot, wanted));
        if self.knock != DVec2::ZERO {
            self.knock *= KNOCK_FADE / (KNOCK_FADE + scene.seconds);
            if self.knock.length() < 0.1 * self.def.radius {
                self.knock = DVec2::ZERO;
            }
        } else if self.place.at.distance_squared(wanted) > 0.01 * step.length_squared() {
            self.motion.hindered(self.place.at - spot.at(), scene.seconds);
        }
    }

    fn move_feet(&mut self, course: &Course, seconds: f64, outbox: &mut Outbox) {
        let Some(gait_state) = &mut self.gait_state else { return };
        let Some(gait) = &self.def.gait else { return };
        let step = self.motion.speed * seconds;
        let left = Some((course.stop_in - step).max(0.0)).filter(|left| left.is_finite());
        // With no course it brakes as hard as it can, and the stop clip is fitted to that.
        let skid = self.motion.speed * self.motion.speed / (2.0 * self.def.limits.acceleration);
        let left = if course.speed > 0.0 { left } else { Some(skid) };
        if gait_state.advance(gait, step, left, seconds)
            && let Some(stride) = gait_state.stride
        {
            outbox.events.push(CrowdEvent::Clip { body: self.id, stride });
        }
    }
}
