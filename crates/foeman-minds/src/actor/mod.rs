//! The interface that behavior types use in a tick. They make requests; the gate decides.

mod attacking;
mod evasion;
mod moving;
mod obedience;
mod pursuit;
mod swoop;

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};

use foeman_base::Interval;
use foeman_cast::{Anchor, RaiseAlarm, Setback, Step, turned};
use foeman_crowd::Facing;
use foeman_scene::{
    Broadcast, Claim, Claimant, Ending, Event, Failure, Ground, Known, Scene, is_due,
};
use glam::{DVec2, DVec3};

use crate::me::Me;
use crate::mind::{Choice, Mind, Stage};
use crate::outbox::{Intent, Outbox};
use crate::situation::Situation;

pub(crate) use self::moving::Travel;

/// When looking about: the seconds that each glance lasts, and the degrees turned for the next.
const GLANCE: Interval = Interval::new(0.9, 2.2);
const GLANCE_DEGREES: Interval = Interval::new(40.0, 130.0);
/// Seconds before the first glance, so that it does not blend into the turn made on arrival.
const POISE: f64 = 0.25;

/// The result of one tick of a behavior: `Continue` while it runs, `Break` once it has ended.
pub(crate) type TaskResult<T = ()> = ControlFlow<Ending, T>;

pub(crate) const RUNNING: TaskResult = ControlFlow::Continue(());

pub(crate) const FINISHED: TaskResult = ControlFlow::Break(Ending::Finished);

pub(crate) fn failed<T>(failure: Failure) -> TaskResult<T> {
    ControlFlow::Break(Ending::Failed(failure))
}

pub(crate) struct Actor<'a> {
    pub(crate) view: &'a Scene,
    pub(crate) me: &'a Me<'a>,
    pub(crate) mind: &'a mut Mind,
    pub(crate) out: &'a mut Outbox,
    pub(crate) choice: Choice,
    pub(crate) step: &'a Step,
    /// A behavior clears this for a tick in which turning to attack would disrupt it.
    pub(crate) fires_at_will: bool,
}

fn or_end<T>(value: Option<T>, ending: Ending) -> TaskResult<T> {
    value.map_or(Break(ending), Continue)
}

impl<'a> Actor<'a> {
    pub(crate) fn situation(&self) -> Situation<'_> {
        Situation::new(self.view, self.me, self.mind, self.choice)
    }

    pub(crate) fn ground(&self) -> TaskResult<Ground<'a>> {
        or_end(self.view.ground(self.me), Ending::Failed(Failure::Unreachable))
    }

    pub(crate) fn locate(&self, anchor: Anchor) -> TaskResult<DVec3> {
        or_end(self.situation().locate(anchor).ok(), Ending::Failed(Failure::NothingToDo))
    }

    #[inline]
    pub(crate) fn known_target(&self) -> Option<Known> {
        Some(self.mind.memory.get(self.choice.focus.target?)?.at_time(self.view.now))
    }

    #[inline]
    pub(crate) fn target(&self) -> TaskResult<Known> {
        or_end(self.known_target(), Ending::SubjectGone)
    }

    /// Allies are always known exactly, without having to be sensed.
    pub(crate) fn known_ally(&self) -> Option<Known> {
        let id = self.choice.focus.ally?;
        self.view.living(id).map(|(agent, body)| Known::seen(id, agent, &body, self.view.now))
    }

    pub(crate) fn ally(&self) -> TaskResult<Known> {
        or_end(self.known_ally(), Ending::SubjectGone)
    }

    /// The behavior's own target, or else the nearest known one, preferring those in sight.
    pub(crate) fn threat(&self) -> Option<Known> {
        self.known_target().or_else(|| {
            let remoteness = |known: &Known| (!known.visible, self.distance_to(known));
            let known = self.mind.memory.targets.iter().filter(|known| !known.lost);
            let nearest = known.reduce(|a, b| if remoteness(b) < remoteness(a) { b } else { a });
            nearest.map(|known| known.at_time(self.view.now))
        })
    }

    pub(crate) fn distance_to(&self, other: &Known) -> f64 {
        other.at.distance(self.me.body.at)
    }

    pub(crate) fn stage(&self) -> Stage {
        self.mind.progress.stage
    }

    pub(crate) fn wait(&mut self, seconds: Interval) {
        self.mind.progress.stage = Stage::Waiting;
        self.mind.progress.until = self.view.now + seconds.draw(&mut self.mind.random);
    }

    pub(crate) fn has_waited(&self) -> bool {
        is_due(self.mind.progress.until, self.view.now)
    }

    /// Skips the behavior's ticks until `moment`. The end of a trip or [`Mind::act_soon`] wakes it
    /// sooner, as does every look and think while the agent has a target or other subject.
    pub(crate) fn sleep_until(&mut self, moment: f64) {
        self.mind.progress.sleeps_until = moment;
    }

    pub(crate) fn face(&mut self, point: DVec3) {
        self.mind.locomotion.face(Facing::Point(point));
    }

    pub(crate) fn face_along(&mut self, direction: DVec2) {
        self.mind.locomotion.face(Facing::Direction(direction));
    }

    pub(crate) fn look_about(&mut self) {
        let Mind { progress, random, .. } = self.mind;
        if progress.gaze == DVec2::ZERO || self.view.now > progress.next_glance + GLANCE.low {
            (progress.gaze, progress.next_glance) = (self.me.body.facing, self.view.now + POISE);
        } else if is_due(progress.next_glance, self.view.now) {
            // Usually keep turning the same way, so that all sides are soon seen.
            progress.side *= if random.chance(0.25) { -1.0 } else { 1.0 };
            progress.gaze =
                turned(self.me.body.facing, progress.side * GLANCE_DEGREES.draw(random));
            progress.next_glance = self.view.now + GLANCE.draw(random);
        }
        self.face_along(self.mind.progress.gaze);
    }

    pub(crate) fn note_setback(&mut self, setback: Setback) {
        self.mind.note_setback(self.me, self.choice, setback, self.view.now, &mut self.out.events);
    }

    pub(crate) fn lose_target<T>(&mut self, target: &Known) -> TaskResult<T> {
        if let Some(known) = self.mind.memory.get_mut(target.agent) {
            known.lost = true;
        }
        failed(Failure::TargetLost)
    }

    /// Lets the memory of the target lapse as soon as the behavior is over.
    pub(crate) fn give_up_target(&mut self) {
        if let Some(known) = self.choice.focus.target.and_then(|it| self.mind.memory.get_mut(it)) {
            known.lost = true;
            known.known_at = known.known_at.min(self.view.now - self.me.personality.senses.memory);
        }
    }

    /// Tells allies what the agent believes of a target (`Ok`), or of a disturbed place (`Err`).
    pub(crate) fn raise_alarm(&mut self, cause: Result<Known, DVec3>, keys: &RaiseAlarm) {
        let &RaiseAlarm { radius, muffled: is_muffled, .. } = keys;
        let (agent, at, now) = (self.me.id, self.me.body.at, self.view.now);
        (self.mind.alarmed_at, self.mind.wary_since) = (now, now);
        self.out.events.push(match cause {
            Ok(known) => Event::Alarm { agent, target: known.agent, at, radius },
            Err(about) => Event::NoiseAlarm { agent, at, radius, about },
        });
        let news = cause.map(|it| Known {
            known_at: now,
            lost: false,
            hurt_me_at: f64::NEG_INFINITY,
            ..it.unseen()
        });
        self.out.broadcasts.push(Broadcast::Alarm { raiser: agent, radius, is_muffled, news });
    }

    /// `middle` varied by up to `variability`, by an amount drawn once when the step starts.
    pub(crate) fn varied(&self, middle: f64, variability: f64) -> f64 {
        middle * (1.0 + variability * self.mind.progress.variation)
    }

    /// True once after each streak of harmless attacks, as soon as no swing is in progress.
    pub(crate) fn has_new_misses(&mut self) -> bool {
        !self.me.loadout().is_swinging() && std::mem::take(&mut self.mind.progress.is_missing)
    }

    pub(crate) fn ask_for(&mut self, claim: Claim) {
        self.ask_with_line(claim, None);
    }

    pub(crate) fn ask_with_line(&mut self, claim: Claim, line_of_fire: Option<[DVec3; 2]>) {
        self.mind.progress.is_claim_refused = false;
        self.out.intents.push((
            self.me.id,
            Intent::Claim(claim, Claimant { line_of_fire, ..self.me.claimant() }),
        ));
    }

    /// Requests a claim, and returns whether it is held yet. The answer comes a tick later.
    pub(crate) fn reserve(&mut self, claim: Claim) -> TaskResult<bool> {
        if self.me.claim() == Some(claim) && self.mind.progress.has_asked {
            return Continue(true);
        }
        if self.mind.progress.is_claim_refused {
            return failed(Failure::Taken);
        }
        self.mind.progress.has_asked = true;
        self.ask_for(claim);
        Continue(false)
    }

    /// Reserves the behavior's object, goes to it, and then waits there for `duration`.
    pub(crate) fn work_object(&mut self, range: f64, duration: Interval) -> TaskResult {
        let object = or_end(self.choice.focus.object, Ending::SubjectGone)?;
        let at = or_end(self.view.objects.get(object), Ending::SubjectGone)?.at;
        if self.stage() == Stage::Waiting {
            self.face(at);
        } else if self.reserve(Claim::Object(object))? && self.reach(at, range)? {
            self.wait(duration);
            let seconds = self.mind.progress.until - self.view.now;
            self.out.events.push(Event::ObjectUsed { agent: self.me.id, object, seconds });
        }
        RUNNING
    }
}
