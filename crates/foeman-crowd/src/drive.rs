//! Each body's own share of a tick: follow the route, avoid the others, integrate. Bodies read each
//! other only as the tick began, so they can go in any order.

use foeman_nav::Spot;
use glam::Vec2;

use crate::agent::{Agent, Course, Dodge, UpdateLevel};
use crate::bodies::{Chunk, Report, Slot};
use crate::clock::DECISION_SECONDS;
use crate::integrate::{BATCH, Batch};
use crate::outbox::Outbox;
use crate::place::Footing;
use crate::plane::greater;
use crate::prefetch::Prefetch;
use crate::presence::Presence;
use crate::report::{Outcome, Status};
use crate::route::CHECK_RADII;
use crate::scene::Scene;
use crate::simd::lanes;
use crate::{avoid, follow, integrate};

/// Moves each body of a chunk as if it were sure of its step, and writes where that takes it.
pub(crate) fn chunk(mut chunk: Chunk, scene: &Scene, report: &mut Report) {
    let (mut batch, mut courses) = (Batch::new(), [Course::HALT; BATCH]);
    let (mut drift, outbox) = (0.0, &mut report.outbox);
    let (first, prefetch) = (chunk.first, Prefetch::new(chunk.first, scene));
    for start in (0..chunk.slots.len()).step_by(BATCH) {
        let (awake, deciding) = sort_out(&mut chunk, start, scene, &prefetch);
        let Chunk { slots, update_levels, presences, .. } = &mut chunk;

        // Those that decide go together, so that the processor can guess its branches.
        let (mut rows, mut count) = ([None; BATCH], 0);
        let mut ahead = lanes(deciding).map(|lane| start + lane);
        let mut next = ahead.next();
        for lane in lanes(awake & !deciding).chain(lanes(deciding)) {
            let index = start + lane;
            prefetch.body(slots, index + BATCH);
            let after = ahead.next();
            prefetch.ground_beside(slots, [next, after]);
            next = after;
            if let Slot::Agent(agent) = &mut slots[index]
                && let Some(course) = steer(agent, &scene.presences[first + index], scene, outbox)
            {
                integrate::begin(agent, &course, &mut batch, count);
                (rows[lane], courses[lane], count) = (Some(count), course, count + 1);
            }
        }
        batch.advance(count, scene.seconds);

        for lane in lanes(awake) {
            let (index, presence) = (start + lane, &mut presences[start + lane]);
            prefetch.face(slots, index + BATCH);
            if let Slot::Agent(agent) = &mut slots[index] {
                let facing = agent.motion.facing;
                if let Some(row) = rows[lane] {
                    integrate::finish(agent, &courses[lane], (&batch, row), scene, outbox);
                }
                if let Some(rate) = scene.closing_rate {
                    agent.show_step(rate);
                }
                *presence = agent.presence();
                update_levels[index] =
                    agent.update_level(presence.stance, agent.motion.facing != facing);
            } else {
                *presence = slots[index].presence();
            }
            drift = greater(scene.grid.strayed(first + index, presence.at), drift);
        }
    }
    report.drift = drift;
}

/// Puts those of a batch that are at rest to sleep. Gives a bit for each of the others, and for each
/// whose decision is due.
#[inline]
fn sort_out(chunk: &mut Chunk, start: usize, scene: &Scene, prefetch: &Prefetch) -> (u64, u64) {
    let (mut awake, mut deciding) = (0, 0);
    for (lane, level) in chunk.update_levels[start..].iter_mut().take(BATCH).enumerate() {
        let index = start + lane;
        match level {
            UpdateLevel::Asleep => {}
            UpdateLevel::AtRest => {
                chunk.presences[index] = scene.presences[chunk.first + index];
                *level = UpdateLevel::Asleep;
            }
            _ => {
                let agent = chunk.slots[index].agent();
                awake |= 1 << lane;
                deciding |=
                    u64::from(agent.is_some_and(|it| scene.has_come(it.next_decision))) << lane;
                prefetch.edges_and_route(agent);
            }
        }
    }
    (awake, deciding)
}

/// The course that a body walks, with its dodge. One that is not on its ground is moved here instead.
#[inline]
fn steer(agent: &mut Agent, me: &Presence, scene: &Scene, outbox: &mut Outbox) -> Option<Course> {
    agent.from = agent.place;
    if agent.place.spot().is_none() && agent.crossing.is_none() {
        agent.find_deck(scene);
    }
    match agent.place.footing {
        _ if agent.crossing.is_some() => cross(agent, scene, outbox),
        Footing::On(spot) => return steer_from(agent, me, spot, scene, outbox),

        Footing::Beside(spot) => agent.drift_back(spot, scene.level, scene.seconds),
        Footing::Lost => {
            agent.end_trip(Outcome::OffMesh, outbox);
            agent.motion.speed = 0.0;
            agent.status = Status::OffMesh;
        }
    }
    None
}

#[cold]
fn cross(agent: &mut Agent, scene: &Scene, outbox: &mut Outbox) {
    integrate::follow_link(agent, scene.seconds, outbox);
    agent.go_on_in_transit(scene, outbox);
}

#[inline]
fn steer_from(
    agent: &mut Agent,
    me: &Presence,
    spot: Spot,
    scene: &Scene,
    outbox: &mut Outbox,
) -> Option<Course> {
    let decides = scene.has_come(agent.next_decision);
    if decides {
        schedule_next_decision(agent, scene.now);
        if scene.far_interval > DECISION_SECONDS && agent.near_until < scene.now {
            put_off_next_decision(agent, scene);
        }
    }
    agent.end_glance(scene.now);
    let course = follow::course(agent, spot, decides, scene, outbox);
    if agent.crossing.is_some() {
        integrate::follow_link(agent, 0.0, outbox);
        agent.go_on_in_transit(scene, outbox);
        return None;
    }
    let sets_off = agent.way == Vec2::ZERO && agent.motion.speed == 0.0;
    agent.way = if course.speed > 0.0 { course.direction.as_vec2() } else { Vec2::ZERO };
    if course.speed <= 0.0 || agent.scatter.is_some() {
        agent.dodge = Dodge::NONE;
    } else if decides && !(agent.is_odd_decision && agent.dodge.is_clear) || agent.dodge.is_stale()
    {
        agent.dodge = avoid::choose(&avoid::View { agent, me, spot, course: &course, scene });
        if scene.far_interval > DECISION_SECONDS && agent.is_obstructed() {
            agent.next_decision = agent.next_decision.min(scene.now + DECISION_SECONDS);
        }
        if sets_off && agent.motion.facing.dot(course.direction) < 0.0 {
            agent.dodge.lean_at_once();
        }
    }
    Some(course)
}

/// For a far body with nothing amiss. It goes no further than it has checked its way.
fn put_off_next_decision(agent: &mut Agent, scene: &Scene) {
    if agent.walks_its_route() && agent.update_level(agent.stance(), true) == UpdateLevel::Cruising
    {
        let seconds = scene.far_interval.min(CHECK_RADII * agent.def.radius / agent.cruise());
        agent.next_decision = agent.next_decision.max(scene.now + seconds);
        // So that it checks its route and looks about at each of these decisions.
        (agent.is_odd_decision, agent.dodge.is_clear) = (true, false);
    }
}

fn schedule_next_decision(agent: &mut Agent, now: f64) {
    // One that has slept keeps its own moment, or all who are woken together would share one.
    let missed = (now - agent.next_decision) / DECISION_SECONDS;
    if missed > 1.0 {
        agent.next_decision += DECISION_SECONDS * (missed as u64) as f64;
    }
    agent.next_decision =
        (agent.next_decision + DECISION_SECONDS).max(now + 0.1 * DECISION_SECONDS);
    agent.is_odd_decision = !agent.is_odd_decision;
}
