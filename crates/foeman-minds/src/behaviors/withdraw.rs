//! Getting away: `fall_back`, `flee` and `take_cover`.

use foeman_cast::{FallBack, Flee, RuledOut, Step, TakeCover, flat};
use foeman_scene::Failure;

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult, Travel, failed};
use crate::mind::{Place, Stage};
use crate::situation::Situation;

/// A withdrawal starts only inside this share of its least range, so it never ends at once.
const WORTH_STARTING: f64 = 0.9;

impl TaskLogic for FallBack {
    fn check(&self, situation: &Situation<'_>, _: &Step) -> Result<(), RuledOut> {
        let is_near = situation.target_distance()
            < WORTH_STARTING * self.range * (1.0 - self.range_variability);
        if is_near { Ok(()) } else { Err(RuledOut::Needless) }
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let target = actor.target()?;
        let short_by =
            actor.varied(self.range, self.range_variability) - actor.distance_to(&target);
        if short_by <= 0.0 {
            return FINISHED;
        }
        let travel = match actor.stage() {
            Stage::Begin => Travel::Arrived,
            _ => actor.travel(actor.mind.progress.point, 0.0),
        };
        match travel {
            Travel::Going => {}
            Travel::Arrived => {
                match actor.room_behind(target.at, short_by + 2.0 * actor.me.body.radius)? {
                    Some(point) => actor.set_out(point),
                    None => return failed(Failure::NoPlace),
                }
            }
            ended => return failed(ended.failure()),
        }
        actor.face(target.at);
        RUNNING
    }
}

/// A fleeing agent picks its next place this many radii early, so that it does not slow down.
const RUNNING_ON: f64 = 4.0;

impl TaskLogic for Flee {
    fn check(&self, situation: &Situation<'_>, step: &Step) -> Result<(), RuledOut> {
        let distance = situation.locate(self.from.into())?.distance(situation.me.body.at);
        if distance >= WORTH_STARTING * self.range * (1.0 - self.range_variability) {
            return Err(RuledOut::Needless);
        }
        situation.check_places(step)
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let here = actor.me.body.at;
        let Ok(threat) = actor.situation().locate(self.from.into()) else { return FINISHED };
        if threat.distance(here) >= actor.varied(self.range, self.range_variability) {
            return FINISHED;
        }
        let Some(place) = actor.hold_place()? else { return RUNNING };
        let is_close = flat(place.at - here).length() < RUNNING_ON * actor.me.body.radius;
        if actor.reach_place(place.at)? || is_close && self.places.is_none() {
            actor.mind.progress.has_place = false;
        }
        RUNNING
    }
}

impl TaskLogic for TakeCover {
    fn check(&self, situation: &Situation<'_>, step: &Step) -> Result<(), RuledOut> {
        situation.check_places(step)
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let Ok(threat) = actor.situation().locate(self.from.into()) else { return FINISHED };
        let Some(place) = actor.hold_place()? else { return RUNNING };
        if actor.stage() == Stage::SteppingOut {
            peek(actor, place)?;
        } else if actor.reach_place(place.at)? {
            if actor.step.must_end {
                return FINISHED;
            }
            match (actor.stage(), self.peek) {
                (Stage::Waiting, Some(_)) if actor.has_waited() => {
                    (actor.mind.progress.stage, actor.mind.progress.since) =
                        (Stage::SteppingOut, actor.view.now);
                }
                (Stage::Waiting, _) | (_, None) => {}
                (_, Some(pause)) => actor.wait(pause),
            }
            actor.mind.locomotion.crouch();
        } else if actor.stage() == Stage::Begin {
            return RUNNING;
        }
        actor.face(threat);
        RUNNING
    }
}

/// Seconds for which a peek lasts, once the agent can see.
const PEEK: f64 = 0.7;

fn peek(actor: &mut Actor<'_>, place: Place) -> TaskResult {
    let (is_there, now) = (actor.reach_place(place.firing_spot)?, actor.view.now);
    let progress = &mut actor.mind.progress;
    if !is_there {
        progress.since = now;
    } else if now - progress.since >= PEEK {
        progress.stage = Stage::Going;
    }
    RUNNING
}
