//! Gives a new mind what a saved one knew and was doing. What cannot go on is ended by an event, so
//! that the game still sees each thing that started end once.

use foeman_base::{ActionId, AgentId, Name, ObjectId};
use foeman_cast::{Behavior, Step, Weapon, limits};
use foeman_scene::{
    Awareness, Cause, Disturbance, Ending, Event, Known, Loadout, Refusal, Scene, Sense,
};
use glam::DVec3;

use super::{SavedAction, SavedMind, restored_moment};
use crate::me::Me;
use crate::mind::{Choice, Focus, Frame, HeldAttitudes, Mind, Progress, Stage, Suspicion};
use crate::outbox::Outbox;

impl SavedMind {
    /// Every saved position, for the caller to validate.
    pub fn points(&self) -> impl Iterator<Item = DVec3> {
        let patrol = self.action.iter().filter_map(|action| Some(action.patrol.as_ref()?.point));
        let sensed =
            self.disturbances.iter().map(|it| it.1).chain(self.suspicions.iter().map(|it| it.2));
        self.targets
            .iter()
            .map(|it| it.at)
            .chain(self.noise.map(|it| it.0))
            .chain(sensed)
            .chain(patrol)
    }

    /// Gives each weapon the state of the saved one of its name.
    pub fn restore_loadout(&self, loadout: &mut Loadout, weapons: &[Weapon]) {
        for (weapon, state) in weapons.iter().zip(&mut loadout.weapons) {
            let Some(saved) = self.weapons.get(weapon.name.as_str()) else { continue };
            state.spent = saved.spent;
            state.spent_since_reload =
                weapon.magazine.map_or(0, |it| saved.spent_since_reload.min(it - 1));
            [state.used_at, state.ready_at, state.reloaded_at] =
                [saved.used_at, saved.ready_at, saved.reloaded_at].map(restored_moment);
        }
    }

    /// Emits the events that end the attack and the step that were under way at the save.
    pub(crate) fn break_off(&self, agent: AgentId, events: &mut Vec<Event>) {
        if let Some((weapon, target)) = &self.wind_up {
            let (weapon, target) = (weapon.into(), AgentId::from_bits(*target));
            events.push(Event::AttackRefused {
                agent,
                target,
                weapon,
                reason: Refusal::Interrupted,
            });
        }
        let Some(action) = &self.action else { return };
        if let Some(serial) = action.asked {
            events.push(Event::GameBehaviorCancelled {
                agent,
                action: ActionId::from_parts(agent, serial),
            });
        }
        if action.is_step_open {
            let (behavior, step) = ((&action.behavior).into(), action.step);
            events.push(Event::StepEnded { agent, behavior, step, ending: Ending::Edited });
        }
    }

    /// Restores memory and the running behavior. Returns whether that behavior resumed.
    pub(crate) fn restore(
        &self,
        mind: &mut Mind,
        me: &Me<'_>,
        scene: &Scene,
        is_unedited: bool,
        out: &mut Outbox,
    ) -> bool {
        remember(mind, me, scene, self, &mut out.events);
        self.action
            .as_ref()
            .is_some_and(|action| resume(mind, me, scene.now, (action, is_unedited), out))
    }

    pub(crate) fn end_behavior(&self, agent: AgentId, events: &mut Vec<Event>) {
        events.extend(self.action.as_ref().map(|action| {
            let ending = if action.is_over { Ending::Finished } else { Ending::Edited };
            Event::BehaviorEnded { agent, behavior: (&action.behavior).into(), ending }
        }));
    }
}

fn remember(
    mind: &mut Mind,
    me: &Me<'_>,
    scene: &Scene,
    saved: &SavedMind,
    events: &mut Vec<Event>,
) {
    let kind = me.personality;
    let phase = kind.phases.iter().position(|it| Some(it.name.as_str()) == saved.phase.as_deref());
    mind.phase = phase.unwrap_or(0);
    mind.alarmed_at = restored_moment(saved.alarmed_at);
    mind.patrol_leg = saved.patrol_leg.map(|leg| leg.min(u32::MAX / 4));
    mind.actions_asked = saved.actions_asked.min(u32::MAX / 2);
    for (index, behavior) in kind.behaviors.iter().enumerate() {
        let Some(&(ended_at, failed_at, failures)) = saved.history.get(behavior.name.as_str())
        else {
            continue;
        };
        mind.ended_at[index] = restored_moment(ended_at);
        if failed_at.is_some() {
            let record = mind.troubles.failures.entry(index);
            (record.failed_at, record.failed_on) =
                (restored_moment(failed_at), Focus::default().digest());
            record.failures = failures.try_into().unwrap_or(u16::MAX);
        }
    }
    for &(index, ref event, time) in &saved.reactions {
        if kind.reactions.get(index).is_some_and(|it| it.trigger.word() == event) {
            mind.extras_mut().note_firing(index, restored_moment(Some(time)).min(scene.now));
        }
    }
    for (target, time, values) in saved.attitudes.iter().take(limits::ATTITUDES) {
        let value = |(name, _): &(Name, _)| {
            values
                .get(name.as_str())
                .map_or(0.0, |it| it.clamp(-limits::MAGNITUDE, limits::MAGNITUDE))
        };
        let (target, time) =
            (AgentId::from_bits(*target), restored_moment(Some(*time)).min(scene.now));
        mind.extras_mut().attitudes.push(HeldAttitudes {
            target,
            time,
            values: kind.attitudes.iter().map(value).collect(),
        });
    }
    restore_unease(mind, saved, scene.now);
    for target in &saved.targets {
        let id = AgentId::from_bits(target.id);
        let Some((it, body)) = scene.living(id).filter(|_| id != me.id) else {
            events.push(Event::Forgot { agent: me.id, target: id });
            events.push(Event::Awareness { agent: me.id, target: id, state: Awareness::Unaware });
            continue;
        };
        let known = Known {
            at: target.at,
            known_at: restored_moment(Some(target.known_at)).min(scene.now),
            visible: target.visible,
            lost: target.lost,
            hurt_me_at: restored_moment(target.hurt_me_at),
            seen_since: target
                .seen_since
                .map_or(scene.now, |it| restored_moment(Some(it)).min(scene.now)),
            ..Known::seen(id, it, &body, scene.now)
        };
        // The game was told when the target was first noticed.
        mind.memory.learn(me, known, &scene.agents.stats, Sense::Told, &mut Vec::new());
    }
}

/// Its suspicions, its disturbances, its wariness and what it has found.
fn restore_unease(mind: &mut Mind, saved: &SavedMind, now: f64) {
    /// The weight of a noise that was saved with none.
    const MIDDLING: f64 = 0.5;
    let noise = saved
        .noise
        .filter(|_| saved.disturbances.is_empty())
        .map(|(at, time)| (Cause::Noise, at, time, MIDDLING));
    mind.memory.disturbances.restore(saved.disturbances.iter().copied().chain(noise).map(
        |(cause, at, time, weight)| {
            Disturbance::new(
                cause,
                at,
                restored_moment(Some(time)).min(now),
                weight.clamp(0.0, 1.0),
            )
        },
    ));
    for &(target, level, at, is_suspicious) in saved.suspicions.iter().take(limits::KNOWN_TARGETS) {
        let fresh = Suspicion::new(AgentId::from_bits(target), at, now);
        mind.memory.suspicions.push(Suspicion {
            level: level.clamp(0.0, 1.0),
            is_suspicious,
            ..fresh
        });
    }
    mind.wary_since = restored_moment(saved.wary_since).min(now);
    if !saved.found.is_empty() {
        mind.extras_mut().found.clone_from(&saved.found);
        mind.extras_mut().found.sort_unstable();
    }
}

/// Resumes a behavior if it still exists and needs the same kinds of subject. Returns whether so.
fn resume(
    mind: &mut Mind,
    me: &Me<'_>,
    now: f64,
    (saved, is_unedited): (&SavedAction, bool),
    out: &mut Outbox,
) -> bool {
    let focus = Focus {
        target: saved.target.map(AgentId::from_bits),
        ally: saved.ally.map(AgentId::from_bits),
        object: saved.object.map(ObjectId::from_bits),
    };
    let found = me.personality.behaviors.iter().position(|it| {
        let needs = [it.needs.target, it.needs.ally, it.needs.object];
        it.name == saved.behavior.as_str()
            && needs == [saved.target, saved.ally, saved.object].map(|id| id.is_some())
            && it.is_in_phase(mind.phase)
    });
    let found = found.filter(|_| !saved.is_over && me.agent.order.is_none());
    let step =
        |behavior: usize| step_to_resume(&me.personality.behaviors[behavior], saved, is_unedited);
    let Some((behavior, step)) = found.and_then(|it| Some((it, step(it)?))) else {
        mind.next_think = now;
        return false;
    };
    let (started_at, told) = (restored_moment(Some(saved.started_at)).min(now), out.events.len());
    mind.start(me, Choice { behavior, focus }, saved.score.clamp(0.0, 1.0), started_at, out);
    out.events.truncate(told);
    for action in mind.action.iter_mut() {
        (action.step, action.is_reaction) = (step, saved.is_reaction);
        action.has_begun |= !saved.is_new;
        action.deadline = saved.ends_at.map_or(action.deadline, |time| restored_moment(Some(time)));
    }
    for (depth, &(rounds, tried, deadline)) in
        saved.groups.iter().enumerate().take(limits::NESTING + 1)
    {
        let frame = Frame { rounds, tried, deadline: deadline.map(|it| restored_moment(Some(it))) };
        if is_unedited && frame != Frame::default() {
            mind.extras_mut().frames[depth] = frame;
        }
    }
    if is_unedited && (saved.step_ends_at.is_some() || saved.patrol.is_some()) {
        mind.take_up_step(me, now, out);
        take_up_progress(&mut mind.progress, saved);
    }
    true
}

/// If the cast may have been edited, a saved step index may now mean another step. A sequence then
/// goes back to its last timed, weaponless step, or ends, so that it never strikes early.
fn step_to_resume(behavior: &Behavior, saved: &SavedAction, is_unedited: bool) -> Option<usize> {
    if is_unedited || behavior.sequence.is_none() {
        return (saved.step < behavior.steps.len()).then_some(saved.step);
    }
    let is_wait =
        |step: &Step| step.seconds.is_some() && step.weapon.is_none() && step.request().is_none();
    behavior.steps[..=saved.step.min(behavior.steps.len() - 1)].iter().rposition(is_wait)
}

fn take_up_progress(progress: &mut Progress, saved: &SavedAction) {
    progress.deadline =
        saved.step_ends_at.map_or(progress.deadline, |time| restored_moment(Some(time)));
    if let Some(patrol) = &saved.patrol {
        (progress.point, progress.count) = (patrol.point, patrol.legs_begun.min(u32::MAX / 4));
        progress.stage = if patrol.pauses_until.is_some() { Stage::Waiting } else { Stage::Going };
        progress.until = restored_moment(patrol.pauses_until);
    }
}
