use foeman_cast::{Outflank, RuledOut, Step, degrees_between, flat, level, towards, turned};
use foeman_scene::{Claim, Failure, Ground, Known};
use glam::{DVec2, DVec3};

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult, Travel, failed};
use crate::mind::Stage;
use crate::situation::Situation;

/// The places that are tried, as shares of the angle and of the range.
const ANGLES: [f64; 3] = [1.0, 0.8, 1.25];
const RANGES: [f64; 3] = [1.0, 0.7, 1.35];
/// An agent that is this share of the angle round has no need to go further.
const FAR_ENOUGH: f64 = 0.65;
/// Within these degrees of the front, it may go to either side without crossing its allies' fire.
const EITHER_SIDE: f64 = 15.0;
/// It goes round by points this many degrees apart, so that it never cuts close to the target.
const STRIDE: f64 = 45.0;
/// It heads for the next point this many radii early, so that it does not slow down.
const RUNNING_ON: f64 = 5.0;

/// The direction from the target to the allies who attack it, or else the way that it faces.
fn front(situation: &Situation<'_>, target: &Known) -> DVec2 {
    let (Situation { scene, me, .. }, mut sum) = (*situation, DVec2::ZERO);
    let reach = me.body.at.distance(target.at) + me.personality.senses.allies;
    scene.allies(me, target.at, reach, |ally, _, body, _| {
        if scene.target_of(ally) == Some(target.agent) && scene.is_armed(ally) {
            sum += towards(target.at, body.at, DVec2::ZERO);
        }
    });
    sum.normalize_or(target.facing)
}

fn find_place(keys: &Outflank, situation: &Situation<'_>) -> Result<DVec3, RuledOut> {
    let Situation { scene, me, .. } = *situation;
    let target = situation.target().ok_or(RuledOut::NoTarget)?.at_time(scene.now);
    let (front, own) = (front(situation, &target), towards(target.at, me.body.at, DVec2::X));
    let (round, side) = (degrees_between(front, own), front.perp_dot(own).signum());
    if round >= FAR_ENOUGH * keys.angle {
        return Err(RuledOut::Needless);
    }
    let (ground, claims, radius) =
        (scene.ground(me).ok_or(RuledOut::NoPlace)?, &scene.conduct.claims, me.body.radius);
    let sides = [side, -side].into_iter().take(if round < EITHER_SIDE { 2 } else { 1 });
    let bearings = sides
        .flat_map(|side| ANGLES.map(|share| turned(front, side * (share * keys.angle).min(180.0))));
    let offsets = bearings.flat_map(|bearing| RANGES.map(|share| bearing * (share * keys.range)));
    let mut places = offsets.filter_map(|offset| ground.moved_to(target.at + level(offset)));
    let serves = |place: &Ground<'_>| {
        let at = place.here();
        !place.is_forbidden()
            && claims.is_place_free(at, radius, me.id)
            && !claims.is_in_line_of_fire(at, radius, (me.id, me.agent.team))
            && scene.is_clear(me.eyes_at(at), target.eyes())
    };
    places.find(serves).map(|place| place.here()).ok_or(RuledOut::NoPlace)
}

/// The next point on the way round to the place in `progress.anchor`.
fn next_point(keys: &Outflank, actor: &Actor<'_>, target: &Known) -> TaskResult<DVec3> {
    let (place, here) = (actor.mind.progress.anchor, actor.me.body.at);
    let [own, goal] = [here, place].map(|at| towards(target.at, at, DVec2::X));
    let distance = flat(here - target.at).length().clamp(keys.range, RANGES[2] * keys.range);
    let next = target.at + level(turned(own, STRIDE * own.perp_dot(goal).signum()) * distance);
    let is_last = degrees_between(own, goal) <= 1.2 * STRIDE
        || f64::from(actor.mind.progress.count) * STRIDE >= 180.0;
    let on_the_way = actor.ground()?.moved_to(next).filter(|_| !is_last);
    TaskResult::Continue(on_the_way.map_or(place, |it| it.here()))
}

impl TaskLogic for Outflank {
    fn check(&self, situation: &Situation<'_>, _: &Step) -> Result<(), RuledOut> {
        situation.check_trail()?;
        if situation.skips_place_search { Ok(()) } else { find_place(self, situation).map(drop) }
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let target = actor.target()?;
        if actor.stage() == Stage::Begin {
            actor.mind.progress.anchor = match find_place(self, &actor.situation()) {
                Ok(place) => place,
                Err(RuledOut::Needless) => return FINISHED,
                Err(_) => return failed(Failure::NoPlace),
            };
            actor.set_out(next_point(self, actor, &target)?);
        }
        let (place, point) = (actor.mind.progress.anchor, actor.mind.progress.point);
        if !actor.reserve(Claim::Place(place))? {
            return RUNNING;
        }
        if point != place {
            let is_near =
                flat(point - actor.me.body.at).length() < RUNNING_ON * actor.me.body.radius;
            if actor.travel(point, 0.0) != Travel::Going || is_near {
                actor.mind.progress.count += 1;
                actor.set_out(next_point(self, actor, &target)?);
            }
        } else if actor.reach(place, 0.0)? {
            // It has run with its back half turned, and looks round before it decides what to do.
            actor.face(target.at);
            if degrees_between(actor.me.body.facing, flat(target.at - place)) < STRIDE {
                actor.mind.next_look = actor.view.now;
                return FINISHED;
            }
        }
        RUNNING
    }
}
