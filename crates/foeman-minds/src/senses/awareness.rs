//! Noticing by degrees: a meter fills while a target is in view, and drains when it is not.

use foeman_base::AgentId;
use foeman_cast::{Senses, limits};
use foeman_scene::{AgentView, Awareness, Cause, Disturbance, Event, Known, Scene, Sense};

use super::visibility::Looker;
use crate::me::Me;
use crate::mind::{Mind, Suspicion};
use crate::sighting::Sighting;

/// The level of the meter at which an agent is suspicious.
const SUSPICIOUS: f64 = 0.3;
/// The meter stays below this for a target that has gone out of sight.
const NEARLY_SURE: f64 = 0.99;
/// Covers the rounding of a look that was timed for a threshold.
const SLACK: f64 = 1e-6;
/// Seconds after it was last known in which a target is seen again at once.
const FRESH: f64 = 2.0;
/// After that, how much sooner than a stranger.
const SOUGHT: f64 = 2.0;
/// How alarming a glimpse is.
const GLIMPSE: f64 = 0.7;

impl Mind {
    /// From 1 when it has just been alarmed to 0.
    pub(crate) fn wariness(&self, senses: &Senses, now: f64) -> f64 {
        let age = now - self.wary_since;
        if age < senses.wary_for { 1.0 - age / senses.wary_for } else { 0.0 }
    }

    pub(crate) fn quickening(&self, senses: &Senses, target: AgentId, now: f64) -> f64 {
        let sought = if self.memory.get(target).is_some() { SOUGHT } else { 1.0 };
        sought * (1.0 + (senses.wary - 1.0) * self.wariness(senses, now))
    }

    /// The meter: 1 for a target that it knows.
    pub(crate) fn awareness(&self, target: AgentId, now: f64) -> f64 {
        let level =
            || self.memory.suspicion(target).map_or(0.0, |it| it.level(now).min(NEARLY_SURE));
        if self.memory.get(target).is_some() { 1.0 } else { level() }
    }

    pub(crate) fn highest_suspicion(&self, now: f64) -> f64 {
        let strangers =
            self.memory.suspicions.iter().filter(|it| self.memory.get(it.target).is_none());
        strangers.map(|it| self.awareness(it.target, now)).fold(0.0, f64::max)
    }

    /// Whether it takes time to see a target that is in view.
    #[inline]
    pub(super) fn must_make_out(&self, looker: &Looker<'_>, target: &Known) -> bool {
        let is_fresh = |it: &Known| it.visible || looker.scene.now - it.known_at < FRESH;
        looker.me.personality.senses.notice > 0.0
            && !self.memory.get(target.agent).is_some_and(is_fresh)
            && !looker.touches(target.at, target.radius)
    }

    /// Brings the meter of a target up to date. `parts` of its body are in view from now on.
    pub(super) fn make_out(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        (target, parts): (&Known, u8),
        events: &mut Vec<Event>,
    ) -> Option<()> {
        let (senses, now, id) = (&me.personality.senses, scene.now, target.agent);
        let rate = || {
            let is_crouched = scene.agents.get(id).is_some_and(|it| it.is_crouched());
            let quickening = self.quickening(senses, id, now);
            Looker { scene, me }.factors(target, is_crouched, parts, quickening).product()
                / senses.notice
        };
        let rate = if parts == 0 { 0.0 } else { rate().min(limits::MAGNITUDE) };
        let index = self.meter_for(target, rate > 0.0, (me.id, now), events)?;
        let is_stranger = self.memory.get(id).is_none();
        let meter = &mut self.memory.suspicions[index];
        let was_in_view = meter.rate > 0.0;
        meter.update(rate, now);
        meter.parts = parts;
        if rate > 0.0 {
            meter.at = target.at;
        } else {
            meter.level = meter.level.min(NEARLY_SURE);
        }
        let Suspicion { level, at, is_suspicious, .. } = *meter;
        if is_stranger && level + SLACK >= SUSPICIOUS && (was_in_view || rate > 0.0) {
            meter.is_suspicious = true;
            if !is_suspicious {
                events.push(Event::Awareness {
                    agent: me.id,
                    target: id,
                    state: Awareness::Suspicious,
                });
                self.think_soon(me.personality, now);
            }
            self.disturb(
                me,
                scene,
                Disturbance::new(Cause::Glimpse, at, now, GLIMPSE).by(Some(id)),
            );
        }
        if rate == 0.0 {
            (level == 0.0).then(|| self.drop_meter(me.id, index, events))
        } else if level + SLACK >= 1.0 {
            self.become_sure(me, scene, (target, parts), events)
        } else {
            let threshold = if level + SLACK < SUSPICIOUS { SUSPICIOUS } else { 1.0 };
            self.next_look = self.next_look.min(now + (threshold - level) / rate);
            None
        }
    }

    /// The index of a target's meter. One in view gets a new one, in place of one out of view if need be.
    fn meter_for(
        &mut self,
        target: &Known,
        is_in_view: bool,
        (agent, now): (AgentId, f64),
        events: &mut Vec<Event>,
    ) -> Option<usize> {
        let known = self.memory.suspicions.iter().position(|it| it.target == target.agent);
        if known.is_some() || !is_in_view {
            return known;
        }
        if self.memory.suspicions.len() >= limits::KNOWN_TARGETS {
            let idle = self.memory.suspicions.iter().enumerate().filter(|it| it.1.rate == 0.0);
            let (faintest, _) = idle.min_by(|a, b| a.1.level(now).total_cmp(&b.1.level(now)))?;
            self.drop_meter(agent, faintest, events);
        }
        self.memory.suspicions.push(Suspicion::new(target.agent, target.at, now));
        Some(self.memory.suspicions.len() - 1)
    }

    fn drop_meter(&mut self, agent: AgentId, index: usize, events: &mut Vec<Event>) {
        let Suspicion { target, is_suspicious, .. } = self.memory.suspicions.remove(index);
        events.extend(is_suspicious.then_some(Event::Awareness {
            agent,
            target,
            state: Awareness::Unaware,
        }));
    }

    /// A target of which only a shoulder shows is known, but not in sight: no blow could reach it.
    fn become_sure(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        (target, parts): (&Known, u8),
        events: &mut Vec<Event>,
    ) -> Option<()> {
        let news = if parts & 1 == 1 { *target } else { target.unseen() };
        if self.learn(me, scene, news, Sense::Sight, events) {
            self.think_soon(me.personality, scene.now);
        }
        self.memory.get(target.agent)?;
        self.memory.suspicions.retain(|it| it.target != target.agent);
        Some(())
    }

    /// Why it sees a living body, or does not. Where the game casts the lines of sight, its last
    /// answers stand for what is in the way.
    pub(crate) fn sighting(
        &self,
        me: &AgentView<'_>,
        scene: &Scene,
        id: AgentId,
    ) -> Option<Sighting> {
        let ((agent, body), looker, now) = (scene.living(id)?, Looker { scene, me }, scene.now);
        let (target, meter) = (Known::seen(id, agent, &body, now), self.memory.suspicion(id));
        let parts = match scene.game_sight {
            true if self.sees(id) => (1 << Looker::PARTS) - 1,
            true => meter.map_or(0, |it| it.parts),
            false => looker.open_parts(&target),
        };
        let state = match (self.memory.get(id), meter) {
            (Some(_), _) => Awareness::Sure,
            (_, Some(meter)) if meter.is_suspicious => Awareness::Suspicious,
            _ => Awareness::Unaware,
        };
        // For a target in sight the factors are those by which it would be noticed as a stranger.
        let sought = if self.sees(id) { AgentId::default() } else { id };
        let quickening = self.quickening(&me.personality.senses, sought, now);
        let sighting = looker.sighting(&target, agent.is_crouched(), parts, quickening);
        Some(Sighting { state, awareness: self.awareness(id, now), ..sighting })
    }
}
