use foeman_cast::{Patrol, RuledOut, Step, flat};
use foeman_nav::plane::closest_share;
use foeman_scene::Failure;
use foeman_scene::Scene;
use glam::DVec3;
use std::borrow::Cow;

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult, Travel, failed};
use crate::me::Me;
use crate::mind::Stage;
use crate::situation::Situation;

/// Scales the distance to the leg last walked and the next, so others win only if much nearer.
const CLEARLY_NEARER: f64 = 0.25;

fn points<'a>(scene: &Scene, me: &Me<'a>, step: &'a Step) -> Cow<'a, [DVec3]> {
    // A file's point of two numbers was read as x and z, before its level was known.
    let upright = |at: &DVec3| if at.y == 0.0 { DVec3::new(at.x, at.z, 0.0) } else { *at };
    match &me.agent.home.route[..] {
        [] if scene.level.is_side_view() => step.traits.route.iter().map(upright).collect(),
        [] => Cow::Borrowed(&step.traits.route),
        own => Cow::Borrowed(own),
    }
}

/// How many legs there are before the walk repeats.
fn legs_in_round(keys: &Patrol, points: usize) -> usize {
    if keys.back_and_forth { (2 * points - 2).max(1) } else { points }
}

/// The leg just walked, found by its end point, since editing a route renumbers its legs.
fn leg_to(keys: &Patrol, points: &[DVec3], point: DVec3, last: usize) -> usize {
    let misfit = |leg: usize| (goal(keys, points, leg).distance_squared(point), leg.abs_diff(last));
    let legs = 0..legs_in_round(keys, points.len());
    legs.reduce(|a, b| if misfit(b) < misfit(a) { b } else { a }).unwrap_or(0)
}

fn goal(keys: &Patrol, points: &[DVec3], leg: usize) -> DVec3 {
    let leg = leg % legs_in_round(keys, points.len());
    points[if leg < points.len() { leg } else { legs_in_round(keys, points.len()) - leg }]
}

/// The leg to begin with: the nearest one, in the direction that the agent last walked.
fn first_leg(keys: &Patrol, points: &[DVec3], here: DVec3, last: Option<u32>) -> Option<usize> {
    let round = (!points.is_empty()).then(|| legs_in_round(keys, points.len()))?;
    let Some(last) = last.map(|leg| leg as usize) else {
        let distance = |point: usize| here.distance_squared(points[point]);
        return (0..points.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    };
    let distance = |leg: usize| {
        let mut ends = [leg + round - 1, leg].map(|leg| goal(keys, points, leg));
        // Order the ends, so a segment measures the same both ways and the earlier leg wins.
        if ends[1].to_array() < ends[0].to_array() {
            ends.swap(0, 1);
        }
        let share = closest_share(flat(ends[0]), flat(ends[1]), flat(here));
        let distance = ends[0].lerp(ends[1], share).distance(here);
        if leg <= last + 1 { CLEARLY_NEARER * distance } else { distance }
    };
    (last..last + round).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}

impl TaskLogic for Patrol {
    fn check(&self, situation: &Situation<'_>, step: &Step) -> Result<(), RuledOut> {
        if points(situation.scene, situation.me, step).is_empty() {
            Err(RuledOut::NoRoute)
        } else {
            Ok(())
        }
    }

    fn destination(&self, situation: &Situation<'_>, step: &Step) -> Option<DVec3> {
        let points = &*points(situation.scene, situation.me, step);
        let leg = first_leg(self, points, situation.me.body.at, situation.mind.patrol_leg)?;
        Some(goal(self, points, leg))
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let (points, here) = (&*points(actor.view, actor.me, actor.step), actor.me.body.at);
        if points.is_empty() {
            return failed(Failure::NothingToDo);
        }
        let (progress, round) = (actor.mind.progress, legs_in_round(self, points.len()));
        match progress.stage {
            Stage::Going => match actor.travel(progress.point, actor.me.body.radius) {
                Travel::Going => actor.sleep_until(f64::INFINITY),
                ended => {
                    let misses = if ended == Travel::Arrived { 0 } else { progress.misses + 1 };
                    if misses as usize >= round {
                        return failed(ended.failure());
                    }
                    if actor.step.must_end && progress.count as usize >= round {
                        return FINISHED;
                    }
                    actor.mind.progress.misses = misses;
                    actor.wait(self.pause);
                }
            },
            _ if actor.has_waited() => {
                let leg = match (progress.stage, actor.mind.patrol_leg) {
                    (Stage::Waiting, Some(last)) => {
                        leg_to(self, points, progress.point, last as usize) + 1
                    }
                    (_, last) => first_leg(self, points, here, last).unwrap_or(0),
                };
                actor.set_out(goal(self, points, leg));
                (actor.mind.patrol_leg, actor.mind.progress.count) =
                    (Some((leg % round) as u32), progress.count + 1);
            }
            _ => actor.look_about(),
        }
        RUNNING
    }
}
