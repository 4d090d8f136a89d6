//! Looking: range, field of view and occlusion, by the level's rays or the game's.

use foeman_pack::Pack;
use glam::DVec3;

use super::Known;
use crate::geometry::is_in_cone;
use crate::mind::{Mind, Outbox};
use crate::scene::{Me, Nearest, Scene, is_due};
use crate::{AgentId, Event, Sense, limits};

/// The nearest this many in view get a ray, since some will be behind walls.
const RAYS: usize = 2 * limits::KNOWN_TARGETS;
/// A target nearer than this many times the summed radii is watched every tick.
const CLOSE: f64 = 5.0;
/// Seconds after its look is overdue at which an unanswered line of sight counts as blocked.
const UNANSWERED: f64 = 1.0;

/// A line of sight that the game is asked to test. See [`Settings::game_sight`](crate::Settings).
#[derive(Clone, Copy, Debug, PartialEq, Pack)]
pub struct SightLine {
    /// Who is looking.
    pub agent: AgentId,
    /// At whom.
    pub target: AgentId,
    /// The eyes of the one.
    pub from: DVec3,
    /// The eyes of the other.
    pub to: DVec3,
    /// What is seen if the line is clear.
    pub(crate) sighting: Known,
}

impl Mind {
    #[inline]
    pub(crate) fn sense(&mut self, me: &Me<'_>, scene: &Scene, out: &mut Outbox) {
        let every = me.personality.senses.every;
        if is_due(self.next_look, scene.now) {
            // After the first look, which is at once, each agent keeps to a beat of its own.
            let share = if self.next_look.is_finite() { 1.0 } else { self.random.share() };
            self.next_look = scene.now + every * share;
            self.look(me, scene, out);
        } else if let Some(target) = self.watched_closely(me) {
            self.observe(me, scene, target, out);
        }
    }

    #[inline]
    fn watched_closely(&self, me: &Me<'_>) -> Option<AgentId> {
        self.arms.swing.as_ref().map(|swing| swing.target).or_else(|| {
            let known = self.memory.get(self.action.as_ref()?.choice.focus.target?)?;
            let close = CLOSE * (me.body.radius + known.radius);
            (known.at.distance_squared(me.body.at) < close * close).then_some(known.agent)
        })
    }

    /// Follows [`Scene::spot_the_few`].
    #[inline(never)]
    pub(crate) fn look(&mut self, me: &Me<'_>, scene: &Scene, out: &mut Outbox) {
        let strangers = self.strangers_in_view(me, scene);
        for index in (0..self.memory.targets.len()).rev() {
            self.observe(me, scene, self.memory.targets[index].agent, out);
        }
        strangers.iter().for_each(|target| self.observe(me, scene, target, out));
        self.fade(me, scene.now, &mut out.events);
        self.look_for_danger(me, scene);
    }

    fn strangers_in_view(&self, me: &Me<'_>, scene: &Scene) -> Nearest<AgentId, RAYS> {
        let (mut strangers, senses) = (Nearest::new(), &me.personality.senses);
        let mut consider = |id: AgentId, at: DVec3, radius: f64| {
            let squared = at.distance_squared(me.body.at);
            // It is generous, and only spares most of them the exact test.
            let farthest = senses.sight + senses.touch + me.body.radius + radius;
            if squared <= farthest * farthest
                && is_in_view(me, at, radius)
                && id != me.id
                && self.memory.get(id).is_none()
            {
                strangers.offer(squared, id);
            }
        };
        let large_teams = scene.teams.spotted(me.agent.hostile, &mut consider);
        if large_teams != 0 {
            let radius = senses.sight.max(senses.touch + 2.0 * me.body.radius);
            scene.crowd.near(me.body.at, radius, |body| {
                if let Some(id) = scene.agents.owner(body)
                    && let Some((it, body)) = scene.living(id)
                    && it.is_targetable
                    && large_teams >> it.team & 1 == 1
                {
                    consider(id, body.at, body.radius);
                }
            });
        }
        strangers
    }

    fn observe(&mut self, me: &Me<'_>, scene: &Scene, target: AgentId, out: &mut Outbox) {
        let fair = scene.living(target).filter(|_| scene.is_fair_game(me.agent, target));
        let Some((agent, body)) = fair else {
            return self.memory.forget(me.id, target, &mut out.events);
        };
        let sighting = Known::seen(target, agent, &body, scene.now);
        let (from, to) = (me.body.eyes(), sighting.eyes());
        let line = SightLine { agent: me.id, target, from, to, sighting };
        if !is_in_view(me, body.at, body.radius) {
            self.take_in(me, scene, &line, false, &mut out.events);
        } else if scene.game_sight {
            out.sight_lines.push(line);
        } else {
            self.take_in(me, scene, &line, scene.is_clear(from, to), &mut out.events);
        }
    }

    /// The verdict on a line, which may come some ticks after it was asked for.
    pub(crate) fn take_in(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        line: &SightLine,
        is_clear: bool,
        events: &mut Vec<Event>,
    ) {
        let target = line.sighting.agent;
        if !is_clear {
            let known = self.memory.get_mut(target);
            if let Some(known) =
                known.filter(|known| known.visible && known.known_at <= line.sighting.known_at)
            {
                *known = known.unseen();
            }
        } else if let Some(it) = scene.agents.get(target)
            && scene.is_fair_game(me.agent, target)
            && self.memory.learn(me, line.sighting, it, Sense::Sight, events)
        {
            self.startle(me.personality, scene.now);
        }
    }

    pub(crate) fn fade(&mut self, me: &Me<'_>, now: f64, events: &mut Vec<Event>) {
        let senses = &me.personality.senses;
        // What a committed behavior is about stays in mind until that is over.
        let commitment = self
            .action
            .as_ref()
            .filter(|action| me.personality.behaviors[action.choice.behavior].commits);
        for index in (0..self.memory.targets.len()).rev() {
            let known = &mut self.memory.targets[index];
            let (age, target) = (now - known.known_at, known.agent);
            if known.visible && age > senses.every + UNANSWERED {
                *known = known.unseen();
            }
            let is_kept =
                commitment.is_some_and(|action| action.choice.focus.target == Some(target));
            if !known.visible && is_due(senses.memory, age) && !is_kept {
                self.memory.forget(me.id, target, events);
            }
        }
        self.memory.noise.take_if(|noise| commitment.is_none() && now - noise.time > senses.memory);
    }

    /// A danger is noticed all round: a grenade is heard to land.
    fn look_for_danger(&mut self, me: &Me<'_>, scene: &Scene) {
        let mut nearest: Option<(f64, _)> = None;
        for (id, danger) in scene.objects.dangers() {
            let distance = danger.at.distance(me.body.at);
            let is_known = self.memory.danger == Some(id);
            let is_seen = || scene.is_clear(me.body.eyes(), danger.at + DVec3::Y * me.body.radius);
            if distance <= me.personality.senses.sight
                && nearest.is_none_or(|(least, _)| distance < least)
                && (is_known || is_seen())
            {
                nearest = Some((distance, id));
            }
        }
        let danger = nearest.map(|(_, id)| id);
        if std::mem::replace(&mut self.memory.danger, danger) != danger {
            self.startle(me.personality, scene.now);
        }
    }
}

fn is_in_view(me: &Me<'_>, at: DVec3, radius: f64) -> bool {
    let (senses, offset) = (&me.personality.senses, at - me.body.at);
    let distance = offset.length();
    distance <= senses.touch + me.body.radius + radius
        || distance <= senses.sight && is_in_cone(me.body.facing, offset, senses.view_cosine)
}
