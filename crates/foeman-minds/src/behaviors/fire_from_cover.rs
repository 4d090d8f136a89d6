use foeman_cast::{FireFromCover, RuledOut, Setback, Step};
use foeman_scene::{Failure, Known};

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult, failed};
use crate::mind::Stage;
use crate::situation::Situation;

/// Seconds that the agent stays out of cover with a ready weapon and no shot.
const LINGERS: f64 = 1.5;
/// Seconds allowed for reaching cover and stepping out of it.
const WALKS_FOR: f64 = 4.0;
/// The behavior fails after stepping out this many times in a row without attacking.
const PATIENCE: u32 = 3;

/// Whether a moving target has kept the agent changing cover for so long that it should shoot from
/// where it is.
fn is_overdue(keys: &FireFromCover, actor: &Actor<'_>, target: &Known) -> bool {
    let (mind, now) = (&*actor.mind, actor.view.now);
    // After an earlier failure, restarting the behavior does not restart the allowance.
    let started =
        mind.action.filter(|_| mind.troubles.failures.of(actor.choice.behavior).failures == 0);
    let since = started.map_or(f64::NEG_INFINITY, |action| action.started_at);
    let weapon = actor.me.weapon_of(actor.step);
    let round = keys.hide.high + weapon.cooldown + weapon.windup + WALKS_FOR;
    now - since.max(actor.me.loadout().used_at(actor.step.wielded())) > round
        && actor.stage() != Stage::Firing
        && actor.me.loadout().is_cool(actor.step.wielded(), now)
        && actor.distance_to(target) <= weapon.range
}

/// Whether low cover stands before the place where the target was, so that it may still be there.
fn may_have_ducked(actor: &Actor<'_>, target: &Known) -> bool {
    let shows = |point| actor.view.is_clear(actor.me.body.eyes(), point);
    shows(target.eyes()) && !shows(target.at.lerp(target.eyes(), 0.5))
}

fn fire(keys: &FireFromCover, actor: &mut Actor<'_>) -> TaskResult {
    let (target, now) = (actor.target()?, actor.view.now);
    actor.attack(actor.step.wielded(), &target);
    let (loadout, progress) = (actor.me.loadout(), &mut actor.mind.progress);
    let made = progress.attacks - progress.count;
    let is_spent = made >= keys.volley || loadout.is_reloading(actor.step.wielded(), now);
    if loadout.is_swinging() || !is_spent && !loadout.is_ready(actor.step.wielded(), now) {
        progress.since = now;
    } else if is_spent || now - progress.since > LINGERS {
        progress.stage = Stage::Going;
        progress.blanks = if made > 0 { 0 } else { progress.blanks + 1 };
        let has_waited_long = progress.blanks >= PATIENCE;
        if made == 0 && !target.visible && (has_waited_long || !may_have_ducked(actor, &target)) {
            actor.note_setback(Setback::Blocked);
            return actor.lose_target(&target);
        }
        if has_waited_long {
            let progress = actor.mind.progress;
            let (place, refusal) = (progress.place(), progress.refusal);
            actor.mind.troubles.bad_place = place.map(|place| place.at);
            return failed(refusal.map_or(Failure::NoPlace, Failure::Refused));
        }
    }
    RUNNING
}

impl TaskLogic for FireFromCover {
    fn check(&self, situation: &Situation<'_>, step: &Step) -> Result<(), RuledOut> {
        situation.check_trail()?;
        situation.check_places(step)
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let target = actor.target()?;
        if actor.is_done_attacking(
            actor.step.wielded(),
            if actor.step.must_end { self.volley } else { u32::MAX },
        ) {
            return FINISHED;
        }
        if target.visible && is_overdue(self, actor, &target) {
            actor.stop();
            actor.attack(actor.step.wielded(), &target);
            if !matches!(actor.stage(), Stage::Begin | Stage::Going) {
                actor.mind.progress.stage = Stage::Going;
            }
            return match actor.mind.progress.refusal {
                Some(refusal) if actor.mind.progress.refusals >= 2 * PATIENCE => {
                    failed(Failure::Refused(refusal))
                }
                _ => RUNNING,
            };
        }
        if actor.has_new_misses()
            && let Some(place) = actor.mind.progress.place()
        {
            actor.mind.progress.has_place = false;
            actor.mind.troubles.bad_place = Some(place.at);
        }
        let Some(place) = actor.hold_place()? else { return RUNNING };
        match actor.stage() {
            Stage::Waiting => {
                if actor.has_waited()
                    && actor.me.loadout().is_ready(actor.step.wielded(), actor.view.now)
                {
                    actor.mind.progress.stage = Stage::SteppingOut;
                }
            }
            Stage::SteppingOut => {
                if actor.reach_place(place.firing_spot)? {
                    let progress = &mut actor.mind.progress;
                    progress.stage = Stage::Firing;
                    (progress.since, progress.count) = (actor.view.now, progress.attacks);
                }
            }
            Stage::Firing => fire(self, actor)?,
            _ => {
                if actor.reach_place(place.at)? {
                    actor.wait(self.hide);
                }
            }
        }
        if actor.stage() == Stage::Waiting {
            actor.mind.locomotion.crouch();
        }
        // On the first run to cover, the agent faces where it is going.
        if actor.stage() != Stage::Begin {
            actor.face(target.at);
        }
        RUNNING
    }
}
