//! The first stage of a body's tick: the course that it would take if it were alone.

mod flight;
mod journey;
mod link;
mod roam;
mod scatter;
mod waiting;
mod whiskers;

use foeman_nav::Spot;

use crate::agent::{Agent, Course, Task};
use crate::outbox::Outbox;
use crate::scene::Scene;

/// `decides` is set in the ticks in which the body decides anew.
#[inline]
pub(crate) fn course(
    agent: &mut Agent,
    spot: Spot,
    decides: bool,
    scene: &Scene,
    outbox: &mut Outbox,
) -> Course {
    let undisturbed = !decides
        && !agent.dodge.is_stale()
        && agent.claim.refusal.is_none()
        && agent.claim.turn.is_none()
        && !agent.progress.is_paused();
    let held = agent
        .held_course
        .take()
        .filter(|&(_, until)| undisturbed && scene.now + scene.seconds < until);
    let mut course = match (&agent.task, held) {
        _ if agent.scatter.is_some() => agent.scatter_course(spot, decides, scene, outbox),
        _ if agent.escape.is_active() => agent.escape_course(spot, scene, outbox),
        (Task::Rest, _) => agent.rest_course(),
        (Task::Travel(_), Some(held)) => agent.held_course.insert(held).0,
        (&Task::Travel(journey), None) => {
            agent.journey_course(journey, spot, decides, scene, outbox)
        }
        (&Task::Roam(steering), _) => agent.roam_course(steering, spot, decides, scene),
    };
    if agent.flying.is_some() && agent.crossing.is_none() {
        course.speed = course.speed.min(agent.fly(&course, scene));
    }
    course
}
