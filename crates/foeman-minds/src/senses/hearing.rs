//! Noises, alarms and warnings of shells.

use foeman_base::AgentId;
use foeman_cast::Trigger;
use foeman_scene::{Blast, Known, Noise, Scene, Sense, is_due};
use glam::DVec3;

use crate::me::Me;
use crate::mind::Mind;
use crate::outbox::Outbox;

/// The most shells that one agent keeps in mind. Those that land soonest are kept.
const MOST_BLASTS: usize = 8;

impl Mind {
    /// `distance` is from the agent to the noise.
    pub(crate) fn hear_noise(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        noise: &Noise,
        distance: f64,
        out: &mut Outbox,
    ) {
        let senses = &me.personality.senses;
        let carries = noise.radius * senses.hearing;
        let is_open =
            || scene.is_clear(me.body.eyes(), noise.at + DVec3::Y * (me.body.height / 2.0));
        let is_heard =
            distance < carries && (distance < carries * senses.through_walls || is_open());
        if !is_heard || noise.by == Some(me.id) {
            return;
        }
        let mut is_urgent = self.memory.noise.is_none();
        if let Some(known) = noise.by.and_then(|by| self.memory.get(by)) {
            let news = Known { at: noise.at, known_at: scene.now, lost: false, ..known.unseen() };
            is_urgent |= self.learn(me, scene, news, Sense::Hearing, &mut out.events);
        }
        self.memory.hear(noise.at, scene.now);
        out.stimulate(me, Trigger::Heard, noise.by.filter(|&by| self.memory.get(by).is_some()));
        if is_urgent {
            self.think_soon(me.personality, scene.now);
        }
    }

    pub(crate) fn hear_alarm(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        (raiser, news): (AgentId, Result<Known, DVec3>),
        out: &mut Outbox,
    ) {
        if me.personality.senses.hearing == 0.0 {
            return;
        }
        self.alarmed_at = scene.now;
        out.stimulate(me, Trigger::Alarmed, Some(raiser));
        match news {
            Ok(target) => self.be_told(me, scene, target, Sense::Told, &mut out.events),
            Err(place) => {
                self.memory.hear(place, scene.now);
                self.think_soon(me.personality, scene.now);
            }
        }
    }

    /// Remembers a shell only if the agent could reach its blast by the time that it lands.
    pub(crate) fn hear_of_blast(&mut self, me: &Me<'_>, blast: Blast, now: f64) {
        let can_run =
            (blast.over_at - now) * me.personality.body.limits.forward + 2.0 * me.body.radius;
        // A blow is told of again when its attacker commits.
        let attacker = |it: &Blast| it.swing.map(|(by, _)| by);
        self.troubles
            .blasts
            .retain(|it| attacker(it).is_none() || attacker(it) != attacker(&blast));
        if blast.margin(&me.body, me.body.at) < can_run {
            let known = &mut self.troubles.blasts;
            known.retain(|it| !is_due(it.over_at, now));
            known.insert(known.partition_point(|it| it.over_at <= blast.over_at), blast);
            known.truncate(MOST_BLASTS);
            self.act_soon();
        }
    }
}
