//! `investigate` and `search`.

use foeman_cast::{Anchor, Investigate, RuledOut, Search, SearchCentre, Step};
use foeman_scene::Known;
use glam::DVec3;

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult, Travel, failed};
use crate::mind::Stage;
use crate::situation::Situation;

impl TaskLogic for Investigate {
    fn check(&self, situation: &Situation<'_>, _: &Step) -> Result<(), RuledOut> {
        situation.locate(Anchor::Noise).map(drop)
    }

    fn destination(&self, situation: &Situation<'_>, _: &Step) -> Option<DVec3> {
        situation.locate(Anchor::Noise).ok()
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let noise = actor.locate(Anchor::Noise)?;
        if actor.stage() == Stage::Begin || noise.distance(actor.mind.progress.point) > self.range {
            actor.set_out(noise);
        }
        if actor.stage() == Stage::Going {
            let ended = actor.travel(actor.mind.progress.point, self.range);
            if ended == Travel::Going {
                return RUNNING;
            }
            actor.mind.memory.look_into_noise();
            if ended == Travel::Nowhere {
                return failed(ended.failure());
            }
            actor.wait(self.look);
        }
        actor.look_about();
        if actor.has_waited() { FINISHED } else { RUNNING }
    }
}

/// Random spots tried in the hope of one that is out of sight.
const TRIES: usize = 6;
/// Least seconds between searches, if the agent did not approach a target in between.
const SEARCHES_AGAIN_AFTER: f64 = 4.0;

fn next_spot(keys: &Search, actor: &mut Actor<'_>) -> TaskResult<DVec3> {
    let (ground, centre) = (actor.ground()?, actor.mind.progress.anchor);
    if actor.mind.progress.count == 0 && keys.around == SearchCentre::Target {
        let ahead = centre + actor.target()?.heading * keys.radius / 2.0;
        return TaskResult::Continue(ground.walk_from(centre, ahead).unwrap_or(centre));
    }
    let mut spot = centre;
    for _ in 0..TRIES {
        spot = ground.random_point(centre, keys.radius, &mut actor.mind.random).unwrap_or(spot);
        if !actor.view.is_clear(actor.me.body.eyes(), actor.me.eyes_at(spot)) {
            break;
        }
    }
    TaskResult::Continue(spot)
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
        if actor.stage() == Stage::Begin {
            actor.mind.progress.anchor = actor.locate(self.around.into())?;
        }
        if actor.stage() == Stage::Going {
            if actor.travel(actor.mind.progress.point, 2.0 * actor.me.body.radius) != Travel::Going
            {
                actor.wait(self.look);
            }
        } else if !actor.has_waited() {
            actor.look_about();
        } else if actor.mind.progress.count < self.spots {
            let spot = next_spot(self, actor)?;
            actor.mind.progress.count += 1;
            actor.set_out(spot);
        } else {
            match self.around {
                SearchCentre::Target => actor.give_up_target(),
                SearchCentre::Noise => actor.mind.memory.look_into_noise(),
                _ => {}
            }
            return FINISHED;
        }
        RUNNING
    }
}
