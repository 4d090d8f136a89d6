//! Noises, alarms and warnings of shells.

use foeman_base::{AgentId, Interval};
use foeman_cast::Trigger;
use foeman_nav::Arrival;
use foeman_scene::{Blast, Cause, Disturbance, Event, Known, Noise, Scene, Sense, is_due};
use glam::DVec3;

use crate::me::Me;
use crate::mind::Mind;
use crate::outbox::Outbox;

/// The most shells that one agent keeps in mind. Those that land soonest are kept.
const MOST_BLASTS: usize = 8;
/// How alarming a noise is, from the faintest to the loudest; and an ally's alarm.
const NOISE: Interval = Interval::new(0.3, 0.6);
const ALARM: f64 = 0.8;

impl Mind {
    /// Keeps a place in mind, to be looked into.
    pub(crate) fn disturb(&mut self, me: &Me<'_>, scene: &Scene, by: Disturbance) {
        self.act_soon();
        if self.memory.disturbances.add(by, scene.now, scene.cast.units_per_meter()) {
            self.think_soon(me.personality, scene.now);
        }
    }

    pub(crate) fn hear_noise(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        (noise, Arrival { from, loudness, .. }): (&Noise, Arrival),
        events: &mut Vec<Event>,
    ) {
        let known = noise.by.and_then(|by| self.memory.get(by)).copied();
        let target = known.map(|it| it.agent);
        events.push(Event::Heard { agent: me.id, from, source: noise.at, loudness, target });
        if let Some(known) = known {
            let news = Known { at: noise.at, known_at: scene.now, lost: false, ..known.unseen() };
            if self.learn(me, scene, news, Sense::Hearing, events) {
                self.think_soon(me.personality, scene.now);
            }
        }
        let weight = NOISE.low + (NOISE.high - NOISE.low) * loudness;
        self.disturb(
            me,
            scene,
            Disturbance::new(Cause::Noise, noise.at, scene.now, weight).by(noise.by),
        );
    }

    pub(crate) fn hear_alarm(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        (raiser, news): (AgentId, Result<Known, DVec3>),
        out: &mut Outbox,
    ) {
        (self.alarmed_at, self.wary_since) = (scene.now, scene.now);
        out.stimulate(me, Trigger::Alarmed, Some(raiser));
        match news {
            Ok(target) => self.be_told(me, scene, target, Sense::Told, &mut out.events),
            Err(place) => {
                self.disturb(me, scene, Disturbance::new(Cause::Alarm, place, scene.now, ALARM));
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
