//! `investigate` and `search`.

use foeman_base::Interval;
use foeman_cast::{Anchor, Investigate, RuledOut, Search, SearchCentre, Step, Task, flat};
use foeman_scene::{Broadcast, Cause, Known};
use glam::{DVec2, DVec3};

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult, Travel, failed};
use crate::me::Me;
use crate::mind::{Mind, Stage};
use crate::searches::{Lead, Spot};
use crate::situation::Situation;

/// Seconds for which an agent stares at what it has glimpsed, before it goes there.
const STARES: f64 = 0.8;

impl TaskLogic for Investigate {
    fn check(&self, situation: &Situation<'_>, _: &Step) -> Result<(), RuledOut> {
        situation.locate(Anchor::Noise).map(drop)
    }

    fn destination(&self, situation: &Situation<'_>, _: &Step) -> Option<DVec3> {
        situation.locate(Anchor::Noise).ok()
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let noise = actor.locate(Anchor::Noise)?;
        let is_glimpse =
            actor.mind.memory.disturbances.first().is_some_and(|it| it.cause == Cause::Glimpse);
        let started_at = actor.mind.action.map_or(0.0, |it| it.started_at);
        if actor.stage() == Stage::Begin && is_glimpse && actor.view.now - started_at < STARES {
            actor.face(noise);
            return RUNNING;
        }
        if actor.stage() == Stage::Begin || noise.distance(actor.mind.progress.point) > self.range {
            actor.set_out(noise);
        }
        if actor.stage() == Stage::Going {
            let ended = actor.travel(actor.mind.progress.point, self.range);
            if ended == Travel::Going {
                actor.sleep_until(f64::INFINITY);
                return RUNNING;
            }
            actor.mind.memory.disturbances.look_into_first();
            if ended == Travel::Nowhere {
                return failed(ended.failure());
            }
            actor.wait(self.look);
        }
        actor.look_about();
        if actor.has_waited() { FINISHED } else { RUNNING }
    }
}

/// A searcher starts afresh on news of its target that is this many radii and seconds from the last.
const FRESH_LEAD: (f64, f64) = (8.0, 2.0);
/// An exit is watched for this many times `look`.
const WATCHES: f64 = 3.0;
/// Least seconds between searches, if the agent did not approach a target in between.
const SEARCHES_AGAIN_AFTER: f64 = 4.0;

impl Mind {
    /// What a running search starts from, if it is waiting for a spot or on its way to one.
    pub(crate) fn lead(&self, me: &Me<'_>) -> Option<Lead> {
        let action = self.action.filter(|it| it.is_step_running && it.ending.is_none())?;
        let step = &me.personality.behaviors[action.choice.behavior].steps[action.step];
        let (Task::Search(keys), Stage::Asking | Stage::Going) = (&step.task, self.progress.stage)
        else {
            return None;
        };
        let target = action.choice.focus.target.filter(|_| keys.around == SearchCentre::Target);
        let known = target.and_then(|it| self.memory.get(it));
        Some(Lead {
            target,
            at: self.progress.anchor,
            time: self.progress.since,
            heading: known.map_or(DVec2::ZERO, |it| flat(it.heading)),
            speed: known.map_or(0.0, |it| it.speed).max(me.personality.body.limits.forward),
            radius: keys.radius,
        })
    }

    /// With none there is nowhere to look, and the search is over.
    pub(crate) fn take_spot(&mut self, spot: Option<Spot>) {
        let progress = &mut self.progress;
        match spot {
            Some(Spot { at, watch }) => {
                (progress.stage, progress.point) = (Stage::Going, at);
                (progress.is_sentry, progress.gaze) = (watch.is_some(), watch.unwrap_or_default());
            }
            None => (progress.stage, progress.count) = (Stage::Waiting, u16::MAX.into()),
        }
        self.act_soon();
    }
}

fn ask_for_spot(actor: &mut Actor<'_>) {
    if std::mem::replace(&mut actor.mind.progress.stage, Stage::Asking) != Stage::Asking {
        actor.out.broadcasts.push(Broadcast::SpotWanted(actor.me.id));
    }
}

/// Whether the agent has only just searched, and has approached nobody since. Searching again would
/// find the target again, and again do nothing about it.
fn has_just_searched(situation: &Situation<'_>) -> bool {
    let Situation { scene, me, mind, choice, .. } = *situation;
    let (behaviors, ended_at) = (&me.personality.behaviors, mind.ended_at[choice.behavior]);
    let is_pursuing = mind.action.is_some_and(|it| behaviors[it.choice.behavior].approaches);
    let mut others = behaviors.iter().zip(&mind.ended_at);
    scene.now - ended_at < SEARCHES_AGAIN_AFTER
        && !is_pursuing
        && !others.any(|(behavior, &other)| behavior.approaches && other > ended_at)
}

impl TaskLogic for Search {
    fn check(&self, situation: &Situation<'_>, _: &Step) -> Result<(), RuledOut> {
        let is_found = |target: &Known| target.visible || has_just_searched(situation);
        if self.around == SearchCentre::Target && situation.target().is_some_and(is_found) {
            return Err(RuledOut::Needless);
        }
        situation.locate(self.around.into()).map(drop)
    }

    fn destination(&self, situation: &Situation<'_>, _: &Step) -> Option<DVec3> {
        situation.locate(self.around.into()).ok()
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        if self.around == SearchCentre::Target && actor.target()?.visible {
            return FINISHED;
        }
        let target = actor.known_target().filter(|_| self.around == SearchCentre::Target);
        let has_news = target.is_some_and(|it| {
            it.at.distance(actor.mind.progress.anchor) > FRESH_LEAD.0 * actor.me.body.radius
                && (it.known_at - actor.mind.progress.since > FRESH_LEAD.1
                    || actor.view.now - it.known_at > FRESH_LEAD.1)
        });
        if actor.stage() == Stage::Begin || has_news {
            actor.mind.progress.anchor = actor.locate(self.around.into())?;
            actor.mind.progress.since = target.map_or(actor.view.now, |it| it.known_at);
            actor.mind.progress.count = actor.mind.progress.count.max(1);
            ask_for_spot(actor);
        }
        let is_sentry = actor.mind.progress.is_sentry;
        match actor.stage() {
            Stage::Asking => actor.sleep_until(f64::INFINITY),
            Stage::Going => {
                match actor.travel(actor.mind.progress.point, 2.0 * actor.me.body.radius) {
                    Travel::Going => actor.sleep_until(f64::INFINITY),
                    _ => {
                        let times = if is_sentry { WATCHES } else { 1.0 };
                        actor.wait(Interval::new(times * self.look.low, times * self.look.high));
                    }
                }
            }
            _ if !actor.has_waited() && is_sentry => actor.face_along(actor.mind.progress.gaze),
            _ if !actor.has_waited() => actor.look_about(),
            _ if actor.mind.progress.count < self.spots => {
                actor.mind.progress.count += 1;
                ask_for_spot(actor);
            }
            _ => {
                match self.around {
                    SearchCentre::Target => actor.give_up_target(),
                    SearchCentre::Noise => actor.mind.memory.disturbances.look_into_first(),
                    _ => {}
                }
                return FINISHED;
            }
        }
        RUNNING
    }
}
