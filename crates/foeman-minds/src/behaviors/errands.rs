//! `use_object` and `raise_alarm`.

use foeman_cast::{Anchor, RaiseAlarm, RuledOut, Step, UseObject};
use foeman_scene::Claim;
use glam::DVec3;

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult};
use crate::mind::Stage;
use crate::situation::Situation;

impl TaskLogic for UseObject {
    fn destination(&self, situation: &Situation<'_>, _: &Step) -> Option<DVec3> {
        Some(situation.scene.objects.get(situation.choice.focus.object?)?.at)
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let is_done = actor.stage() == Stage::Waiting && actor.has_waited();
        actor.work_object(self.range, self.duration)?;
        if is_done { FINISHED } else { RUNNING }
    }
}

/// Where there has been trouble, for an agent that knows no target.
fn disturbance(situation: &Situation<'_>) -> Option<DVec3> {
    let Situation { scene, me, .. } = situation;
    let is_hurt = scene.now - me.agent.hurt_at < me.personality.senses.memory;
    let sensed = situation.locate(Anchor::Noise).or_else(|_| situation.locate(Anchor::Danger));
    sensed.ok().or(is_hurt.then_some(me.body.at))
}

impl TaskLogic for RaiseAlarm {
    fn check(&self, situation: &Situation<'_>, _: &Step) -> Result<(), RuledOut> {
        let knows_a_target = situation.mind.memory.targets.iter().any(|known| !known.lost);
        let has_cause =
            knows_a_target || situation.target().is_some() || disturbance(situation).is_some();
        if has_cause { Ok(()) } else { Err(RuledOut::NoNoise) }
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let threat = actor.threat();
        let place = threat.map(|it| it.at).or_else(|| disturbance(&actor.situation()));
        // A danger may be gone by the time that the alarm is raised.
        if place.is_some() || actor.mind.progress.count == 0 {
            actor.mind.progress.anchor = place.unwrap_or(actor.me.body.at);
            actor.mind.progress.count = 1;
        }
        let place = actor.mind.progress.anchor;
        if actor.stage() == Stage::Waiting && actor.has_waited() {
            actor.raise_alarm(threat.ok_or(place), self);
            return FINISHED;
        }
        if self.object.is_some() {
            return actor.work_object(self.range, self.delay);
        }
        // Two agents that think in one tick cannot see each other's choice, so the gate decides.
        if actor.stage() == Stage::Begin && (self.echo > 0.0 || actor.reserve(Claim::Alarm)?) {
            actor.wait(self.delay);
        }
        actor.face(place);
        RUNNING
    }
}
