use foeman_base::Interval;
use foeman_cast::{RuledOut, Setback, Step, UseWeapon, Weapon};
use foeman_crowd::Status;
use foeman_scene::{Failure, Known, Refusal};
use glam::DVec3;

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult, Travel, failed};
use crate::me::Me;
use crate::mind::Stage;
use crate::reach::Reach;
use crate::situation::Situation;

const DEFAULT_SHARE_OF_RANGE: f64 = 0.9;
/// An agent backs off inside this share of its preferred range; the gap keeps it from shuffling.
const TOO_NEAR: f64 = 0.85;
/// The behavior fails after this many refused attacks in a row.
const PATIENCE: u32 = 6;
/// Multiplies the preferred range each time that shots miss or cannot be lobbed. Misses alone do so
/// at most `MOST_STEPS_IN` times, so that an archer stays an archer.
const STEP_IN: f64 = 0.7;
const MOST_STEPS_IN: u32 = 2;
/// Seconds that an agent trails a target in range, without gaining, before it attacks from there.
const TRAILS_FOR: f64 = 0.4;
/// A step aside for a clear line, in radii.
const SHIFT: f64 = 4.0;
/// Seconds that a shooter waits for a target to reappear, as it may keep doing at a corner.
const BLINK: f64 = 0.5;
/// Seconds that an agent with its back to a wall waits before it looks for room again.
const STANDS_FOR: Interval = Interval::new(1.0, 2.0);

fn is_too_short(weapon: &Weapon, me: &Me<'_>, target: &Known) -> bool {
    weapon.range < me.body.radius + target.radius
}

fn middle_range(keys: &UseWeapon, weapon: &Weapon) -> f64 {
    keys.range.unwrap_or(DEFAULT_SHARE_OF_RANGE * weapon.range)
}

fn reach_for(keys: &UseWeapon, actor: &Actor<'_>, target: &Known) -> Reach {
    let (weapon, radius) = (actor.me.weapon_of(actor.step), actor.me.body.radius);
    let (middle, progress) = (middle_range(keys, weapon), &actor.mind.progress);
    let least = weapon.safe_distance(radius).map_or(0.0, |distance| distance / TOO_NEAR);
    let reach = |wanted: f64| Reach::new(weapon.range, radius + target.radius, wanted.max(least));
    // Clamp the bounds before the draw, or many agents would stand exactly at the limit.
    let [near, far] =
        [-1.0, 1.0].map(|end| reach(middle * (1.0 + keys.range_variability * end)).stand());
    let drawn = near + (far - near) * (1.0 + progress.variation) / 2.0;
    let misses =
        actor.mind.troubles.setbacks.times(actor.choice, Setback::Missing).min(MOST_STEPS_IN);
    let steps_in = if reach(drawn).is_ranged() { misses + progress.count } else { 0 };
    reach((0..steps_in.min(PATIENCE + MOST_STEPS_IN)).fold(drawn, |range, _| STEP_IN * range))
}

/// Reacts to a refused attack, or to several that did no harm, by moving or by failing.
fn try_another_way(actor: &mut Actor<'_>, target: &Known) -> TaskResult {
    let has_blast = actor.me.weapon_of(actor.step).area > 0.0;
    let (refusal, refusals) = (actor.mind.progress.refusal.take(), actor.mind.progress.refusals);
    let shifts = match refusal {
        None => actor.has_new_misses(),
        // Allies round the target will move eventually, so sidestep instead of failing.
        Some(Refusal::AllyInLine) if has_blast && refusals >= PATIENCE => {
            actor.note_setback(Setback::Blocked);
            actor.mind.progress.refusals = 1;
            true
        }
        Some(refusal) if refusals >= PATIENCE => return failed(Failure::Refused(refusal)),
        Some(Refusal::AllyInLine) => !has_blast,
        Some(Refusal::Obstructed) => {
            actor.mind.progress.count += 1;
            false
        }
        Some(_) => false,
    };
    if shifts && let Some(point) = actor.room_beside(target.at, SHIFT * actor.me.body.radius)? {
        actor.set_out(point);
    }
    RUNNING
}

/// Moves as the fight needs, and says whether this is a place to attack from.
fn take_position(
    keys: &UseWeapon,
    actor: &mut Actor<'_>,
    target: &Known,
    reach: Reach,
) -> TaskResult<bool> {
    let distance = actor.distance_to(target);
    if let stage @ (Stage::Backing | Stage::Going) = actor.stage() {
        let is_far_enough = stage == Stage::Backing && distance >= reach.stand();
        let point = actor.mind.progress.point;
        if target.visible && !is_far_enough && actor.travel(point, 0.0) == Travel::Going {
            // Shoot while backing off, but not while stepping round an ally.
            return TaskResult::Continue(stage == Stage::Backing);
        }
        actor.mind.progress.stage = Stage::Waiting;
    }
    let is_holding = actor.stage() == Stage::Waiting && reach.is_settled(distance);
    if is_holding && !target.visible && actor.view.now - target.known_at < BLINK {
        return TaskResult::Continue(false);
    }
    if target.visible && reach.is_ranged() && (is_holding || reach.has_arrived(distance)) {
        actor.mind.progress.stage = Stage::Waiting;
        actor.stop();
        if keys.keep_away && distance < TOO_NEAR * reach.stand() && actor.has_waited() {
            back_off(actor, target, reach.stand() - distance)?;
        }
        return TaskResult::Continue(true);
    }
    actor.mind.progress.stage = Stage::Begin;
    let is_in_range = target.visible && reach.is_in_range(distance);
    let status = actor.me.body.status;
    let is_held_up =
        matches!(status, Status::Blocked { .. } | Status::Unreachable | Status::Waiting { .. });
    if is_in_range && is_held_up {
        actor.mind.progress.stalled_since = None;
    }
    actor.run_down(target, reach.stand())?;
    let is_receding = target.velocity.dot(target.at - actor.me.body.at) > 0.0;
    // A shooter that is not gaining on a still target may just be taking a detour.
    let may_trail = !reach.is_ranged() || actor.is_on_the_move(target.speed);
    let is_trailing = actor.has_trailed(target, is_in_range && may_trail, TRAILS_FOR);
    let cannot_wait = is_held_up || is_trailing || is_receding && reach.is_ranged();
    TaskResult::Continue(reach.is_settled(distance) || is_in_range && cannot_wait)
}

fn back_off(actor: &mut Actor<'_>, target: &Known, by: f64) -> TaskResult {
    match actor.room_behind(target.at, by)? {
        Some(point) => {
            actor.set_out(point);
            actor.mind.progress.stage = Stage::Backing;
        }
        None => actor.wait(STANDS_FOR),
    }
    RUNNING
}

impl TaskLogic for UseWeapon {
    fn check(&self, situation: &Situation<'_>, step: &Step) -> Result<(), RuledOut> {
        if situation
            .target()
            .is_some_and(|target| is_too_short(situation.me.weapon_of(step), situation.me, target))
        {
            return Err(RuledOut::TooShort);
        }
        situation.check_trail()
    }

    fn destination(&self, situation: &Situation<'_>, step: &Step) -> Option<DVec3> {
        let weapon = situation.me.weapon_of(step);
        // It goes on until it sees its target, and from within its reach it can defend itself.
        match situation.target()?.visible {
            true if situation.target_distance() <= weapon.range => None,
            true => situation.short_of_target(middle_range(self, weapon)),
            false => situation.short_of_target(0.0),
        }
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let (target, weapon) = (actor.target()?, actor.step.wielded());
        let attacks = self.attacks.unwrap_or(if actor.step.must_end { 1 } else { u32::MAX });
        if actor.is_done_attacking(weapon, attacks) {
            return FINISHED;
        }
        if is_too_short(actor.me.weapon_of(actor.step), actor.me, &target) {
            return failed(Failure::Refused(Refusal::OutOfRange));
        }
        try_another_way(actor, &target)?;
        let reach = reach_for(self, actor, &target);
        if actor.gives_way(weapon, &target, !reach.is_ranged()) {
            return RUNNING;
        }
        if actor.swoops(&target, reach) {
            actor.attack(weapon, &target);
            return RUNNING;
        }
        if take_position(self, actor, &target, reach)? {
            actor.attack(weapon, &target);
        }
        if actor.stage() != Stage::Begin {
            actor.face(target.at);
        }
        RUNNING
    }
}
