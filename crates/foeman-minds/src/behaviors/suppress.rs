use foeman_cast::{RuledOut, Step, Suppress};
use foeman_scene::{Claim, Failure, Known, is_due};

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult, Travel, failed};
use crate::aim::Hindrance;
use crate::mind::Stage;
use crate::situation::Situation;

/// It attacks from inside this share of its weapon's range.
const WELL_IN_RANGE: f64 = 0.95;
/// Seconds between tests of its aim while it goes nearer.
const TRIES_EVERY: f64 = 0.25;
/// The behavior fails after this many refused attacks in a row.
const PATIENCE: u32 = 6;
/// A step aside for a clear line, or back from its own blast, in radii.
const SHIFT: f64 = 4.0;

impl TaskLogic for Suppress {
    fn check(&self, situation: &Situation<'_>, _: &Step) -> Result<(), RuledOut> {
        situation.check_trail()
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let (target, weapon, progress) =
            (actor.target()?, actor.step.wielded(), actor.mind.progress);
        let attacks = self.attacks.unwrap_or(if actor.step.must_end { 1 } else { u32::MAX });
        if actor.is_done_attacking(weapon, attacks) {
            return FINISHED;
        }
        if let Some(refusal) = progress.refusal.filter(|_| progress.refusals >= PATIENCE) {
            return failed(Failure::Refused(refusal));
        }
        if progress.stage == Stage::Going && actor.travel(progress.point, 0.0) == Travel::Going {
            actor.face(target.at);
            return RUNNING;
        }
        let (now, loadout) = (actor.view.now, actor.me.loadout());
        let is_due_to_aim = match progress.stage {
            Stage::Firing => actor.is_set_for(weapon, &target),
            _ => !loadout.is_swinging() && is_due(progress.until, now),
        };
        if is_due_to_aim {
            actor.mind.progress.until = now + TRIES_EVERY;
            take_aim(actor, &target)?;
        }
        match actor.stage() {
            Stage::Firing => actor.face(target.at),
            Stage::Going => {}
            _ => drop(actor.close_in(&target, 0.0)?),
        }
        RUNNING
    }
}

/// Attacks if it can, and otherwise decides which way to move.
fn take_aim(actor: &mut Actor<'_>, target: &Known) -> TaskResult {
    let (weapon, here) = (actor.step.wielded(), actor.me.body.at);
    let (aiming, shift) = (actor.aiming(weapon, target), SHIFT * actor.me.body.radius);
    let aim = match target.visible {
        _ if actor.distance_to(target) > WELL_IN_RANGE * aiming.weapon.range => {
            Err(Hindrance::Obstructed)
        }
        true => aiming.aim(),
        false => aiming.aim_at_cover(),
    };
    let room = match aim {
        Err(Hindrance::Obstructed) => {
            actor.mind.progress.stage = Stage::Begin;
            return RUNNING;
        }
        Err(Hindrance::OwnBlast) => actor.room_behind(target.at, shift)?,
        Err(Hindrance::Ally(_)) => actor.room_beside(target.at, shift)?,
        Ok(_) => None,
    };
    actor.stop();
    actor.mind.progress.stage = Stage::Firing;
    match aim {
        Err(hindrance) => actor.hold_fire(weapon, target, hindrance),
        Ok(_) if target.visible => actor.attack(weapon, target),
        Ok(_) if actor.is_set_for(weapon, target) => actor.ask_to_attack(weapon, target),
        Ok(_) => {}
    }
    match room {
        Some(point) => actor.set_out(point),
        None => actor.ask_with_line(Claim::Place(here), Some([here, target.at])),
    }
    RUNNING
}
