//! Plays a scene with one contender, and judges it by its clock and its positions.

use std::time::{Duration, Instant};

use glam::DVec2;

use crate::{Contender, Scene};

/// An agent has arrived once it has been this near its goal, in metres.
const ARRIVED: f64 = 0.5;
/// A deeper overlap than this share of two radii can be seen.
const VISIBLE_OVERLAP: f64 = 0.05;

/// How one contender did in one scene.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Microseconds for one agent in one tick, with the orders and all path searches.
    pub micros: f64,
    /// The slowest tick.
    pub slowest: Duration,
    /// How many agents reached their goals.
    pub arrived: usize,
    /// The game time at which the last one did, if all did.
    pub finished: Option<f64>,
    /// How much nearer its goal the mean agent ended, in metres.
    pub gained: f64,
    /// The deepest overlap of two bodies, as a share of their two radii.
    pub worst_overlap: f64,
    /// The share of their time that agents spent visibly inside one another.
    pub overlapping: f64,
    /// The longest step that a body took in a tick, as a share of what its top speed allows.
    pub worst_speed: f64,
    /// The deepest that a body entered a wall, as a share of its radius.
    pub worst_intrusion: f64,
}

/// Building the navigation mesh, placing the agents and judging are not timed.
pub fn play(contender: Contender, scene: &Scene) -> Outcome {
    let mut crowd = contender.set_up(scene);
    let mut outcome = Outcome::default();
    let mut arrived = vec![false; scene.agents()];
    let mut places: Vec<_> = (0..scene.agents()).map(|agent| crowd.position(agent)).collect();
    let (mut ticks, mut spent, mut overlapping) = (0, Duration::ZERO, 0);

    while outcome.finished.is_none() && ticks < (scene.seconds / Scene::TICK).round() as usize {
        let start = Instant::now();
        if ticks == 0 {
            scene.trips.iter().enumerate().for_each(|(agent, trip)| crowd.send(agent, trip.to));
        }
        crowd.step();
        let took = start.elapsed();
        spent += took;
        ticks += 1;
        outcome.slowest = outcome.slowest.max(took);

        crowd.keep_out_of_walls();
        for (agent, place) in places.iter_mut().enumerate() {
            let step = std::mem::replace(place, crowd.position(agent)).distance(*place);
            outcome.worst_speed = outcome.worst_speed.max(step / (Scene::SPEED * Scene::TICK));
        }
        for ((&at, trip), arrived) in places.iter().zip(&scene.trips).zip(&mut arrived) {
            *arrived |= at.distance(trip.to) <= ARRIVED;
            let intrusion = 1.0 - scene.clearance(at) / scene.radius;
            outcome.worst_intrusion = outcome.worst_intrusion.max(intrusion);
        }
        for overlap in overlaps(&places, scene.radius) {
            outcome.worst_overlap = outcome.worst_overlap.max(overlap);
            overlapping += usize::from(overlap > VISIBLE_OVERLAP);
        }
        outcome.arrived = arrived.iter().filter(|&&arrived| arrived).count();
        outcome.finished =
            (outcome.arrived == scene.agents()).then_some(ticks as f64 * Scene::TICK);
    }

    let agent_ticks = (ticks * scene.agents()) as f64;
    let gains =
        scene.trips.iter().zip(&places).map(|(t, at)| t.to.distance(t.from) - t.to.distance(*at));
    Outcome {
        micros: spent.as_secs_f64() * 1e6 / agent_ticks,
        gained: gains.sum::<f64>() / scene.agents() as f64,
        overlapping: overlapping as f64 / agent_ticks,
        ..outcome
    }
}

/// For each body, from west to east, its deepest overlap with another as a share of two radii.
fn overlaps(places: &[DVec2], radius: f64) -> Vec<f64> {
    let mut places = places.to_vec();
    places.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
    let mut deepest = vec![0.0_f64; places.len()];
    for (i, a) in places.iter().enumerate() {
        let later = places.iter().enumerate().skip(i + 1);
        for (j, b) in later.take_while(|(_, b)| b.x - a.x < 2.0 * radius) {
            if (b.y - a.y).abs() >= 2.0 * radius {
                continue;
            }
            let overlap = 1.0 - a.distance(*b) / (2.0 * radius);
            deepest[i] = deepest[i].max(overlap);
            deepest[j] = deepest[j].max(overlap);
        }
    }
    deepest
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::scene::Trip;

    #[test]
    fn an_overlap_is_found_across_a_body_that_lies_between_in_x() {
        let places = [dvec2(0.75, 0.0), dvec2(0.5, 9.0), dvec2(0.0, 0.0), dvec2(1.75, 0.0)];
        assert_eq!(overlaps(&places, 0.5), [0.25, 0.0, 0.25, 0.0]);
    }

    /// A peer that loses in the door must not lose because it was set up wrongly.
    #[test]
    fn every_contender_takes_a_lone_agent_through_the_door_at_full_speed() {
        let trips = vec![Trip { from: dvec2(12.0, 4.0), to: dvec2(34.0, 16.0) }];
        let scene = Scene { trips, ..Scene::door(0) };
        for contender in Contender::ALL {
            let outcome = play(contender, &scene);
            let seconds = outcome.finished.unwrap_or(f64::INFINITY);
            assert!((7.0..9.0).contains(&seconds), "{contender:?}: {outcome:?}");
            assert!(outcome.worst_intrusion < 0.5, "{contender:?}: {outcome:?}");
        }
    }
}
