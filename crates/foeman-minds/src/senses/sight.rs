//! Looking: range, field of view and occlusion, by the level's rays or the game's.

use foeman_base::{AgentId, ObjectId};
use foeman_cast::{Personality, cone_cosine, limits};
use foeman_scene::{DistanceOrder, Event, Known, Scene, Sense, SightLine, View, is_due};
use glam::DVec3;
use smallvec::SmallVec;

use super::visibility::Looker;
use crate::me::Me;
use crate::mind::{Evasion, Mind};
use crate::outbox::Outbox;

/// Per group of targets, a look checks the `NEAREST` unknown ones in view, then `IN_TURN` of the
/// rest, round-robin over successive looks. That bounds its cost and overlooks nobody.
const NEAREST: usize = 16;
const IN_TURN: usize = 64;
/// A target nearer than this many times the summed radii is watched every tick.
const CLOSE: f64 = 5.0;
/// Seconds after its look is overdue at which an unanswered line of sight counts as blocked.
const UNANSWERED: f64 = 1.0;

impl Mind {
    #[inline]
    pub(crate) fn sense(&mut self, me: &Me<'_>, scene: &Scene, out: &mut Outbox) {
        let every = me.personality.senses.every;
        if is_due(self.next_look, scene.now) {
            // The first look is immediate; stagger later ones so that agents do not look in step.
            let share = if self.next_look.is_finite() { 1.0 } else { self.random.share() };
            let last_look =
                std::mem::replace(&mut self.next_look, scene.now + every * share) - every;
            self.look(me, scene, last_look, out);
        } else if let Some(target) = self.watched_closely(me) {
            self.observe(me, scene, target, out);
        }
        if me.command().is_some() {
            self.hear_of_command_target(me, scene, &mut out.events);
        }
    }

    #[inline]
    fn watched_closely(&self, me: &Me<'_>) -> Option<AgentId> {
        me.loadout().swing.as_ref().map(|swing| swing.target).or_else(|| {
            let known = self.memory.get(self.action.as_ref()?.choice.focus.target?)?;
            let close = CLOSE * (me.body.radius + known.radius);
            (known.at.distance_squared(me.body.at) < close * close).then_some(known.agent)
        })
    }

    /// Call after [`Scene::index_targets`].
    #[inline(never)]
    pub(crate) fn look(&mut self, me: &Me<'_>, scene: &Scene, last_look: f64, out: &mut Outbox) {
        let mut known = SmallVec::<[AgentId; 2 * limits::KNOWN_TARGETS]>::new();
        known.extend(self.memory.targets.iter().map(|it| it.agent));
        let suspected = self.memory.suspicions.iter().map(|it| it.target);
        known.extend(suspected.filter(|&it| self.memory.get(it).is_none()));
        known.iter().rev().for_each(|&target| self.observe(me, scene, target, out));
        self.look_for_strangers(me, scene, &known, out);
        self.fade(me, scene.now, &mut out.events);
        self.look_for_danger(me, scene);
        if !scene.evidence.all().is_empty() {
            self.look_for_evidence(me, scene, last_look, &mut out.events);
        }
        if me.personality.body.access.has_costs() && self.stands_where_it_must_not(me, scene) {
            self.act_soon();
        }
    }

    /// Whether, with no target known and nothing to see, a look would only set the time of the next.
    #[inline]
    pub(crate) fn has_plain_looks(&self, personality: &Personality) -> bool {
        self.next_look.is_finite() && self.memory.is_empty() && !personality.body.access.has_costs()
    }

    fn look_for_strangers(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        known: &[AgentId],
        out: &mut Outbox,
    ) {
        let is_stranger = |id: AgentId| id != me.id && !known.contains(&id);
        let resume_at = self.memory.looked_as_far_as.take();
        for group in scene.targets.groups(me.agent.hostile) {
            let view = Looker { scene, me }.view();
            let nearest = group.nearest_in_view::<NEAREST>(
                (&scene.agents, &scene.crowd),
                &view,
                None,
                is_stranger,
            );
            let wants_more = self.observe_strangers(me, scene, &nearest, out);
            let Some(edge) = nearest.cutoff().filter(|_| wants_more) else { continue };
            let after = resume_at.filter(|it| *it > edge).or(Some(edge));
            let further = group.nearest_in_view::<IN_TURN>(
                (&scene.agents, &scene.crowd),
                &view,
                after,
                is_stranger,
            );
            self.observe_strangers(me, scene, &further, out);
            let earliest = &mut self.memory.looked_as_far_as;
            *earliest = further
                .cutoff()
                .filter(|it| earliest.is_none_or(|other| *it < other))
                .or(*earliest);
        }
    }

    /// Casts a ray at each of `strangers` that the agent would remember. Returns whether targets
    /// further off could also be worth remembering.
    fn observe_strangers(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        strangers: &[DistanceOrder],
        out: &mut Outbox,
    ) -> bool {
        if strangers.is_empty() {
            return false;
        }
        let sighting = |id: AgentId| {
            scene.living(id).map(|(agent, body)| Known::seen(id, agent, &body, scene.now))
        };
        let mut room = self.room_for_strangers(me, scene);
        let mut rest = strangers;
        while let [nearest, further @ ..] = rest
            && nearest.is_within(room)
        {
            rest = further;
            self.observe(me, scene, nearest.agent, out);
            if self.memory.get(nearest.agent).is_some() {
                room = self.room_for_strangers(me, scene);
            }
        }
        if rest.is_empty() {
            return true;
        }
        let mut wants_more = false;
        for (index, behavior) in me.personality.own_behaviors().iter().enumerate() {
            if !self.ranks_targets(index, behavior) {
                continue;
            }
            let mut to_beat = self.target_score_to_beat(me, scene, index, behavior);
            for stranger in rest {
                if to_beat < 1.0
                    && let Some(seen) = sighting(stranger.agent)
                    && self.target_score(me, scene, index, behavior, &seen) > to_beat
                {
                    self.observe(me, scene, stranger.agent, out);
                    if self.memory.get(stranger.agent).is_some() {
                        to_beat = self.target_score_to_beat(me, scene, index, behavior);
                    }
                }
            }
            wants_more |= to_beat < 1.0;
        }
        wants_more
    }

    fn looks_back_at(&self, me: &Me<'_>, target: AgentId) -> bool {
        self.action.as_ref().filter(|it| it.choice.focus.target == Some(target)).is_some_and(|it| {
            me.personality.behaviors[it.choice.behavior].steps[it.step].traits.runs_away
        })
    }

    fn observe(&mut self, me: &Me<'_>, scene: &Scene, target: AgentId, out: &mut Outbox) {
        let fair = scene.living(target).filter(|_| scene.can_target(me.agent, target));
        let Some((agent, body)) = fair else {
            return self.memory.forget(me.id, target, &mut out.events);
        };
        let sighting = Known::seen(target, agent, &body, scene.now);
        let (from, to, looker) = (me.body.eyes(), sighting.eyes(), Looker { scene, me });
        let line = SightLine { agent: me.id, target, from, to, sighting, part: 0 };
        let all_round = || View { cone_cosine: cone_cosine(360.0), ..looker.view() };
        let is_in_view = looker.view().holds(body.at, body.radius)
            || self.looks_back_at(me, target) && all_round().holds(body.at, body.radius);
        if !is_in_view || looker.is_too_dark(&sighting) {
            self.receive_sighting(me, scene, &line, false, &mut out.events);
        } else if self.must_make_out(&looker, &sighting) {
            self.observe_parts(me, &looker, line, out);
        } else if scene.game_sight {
            out.sight_lines.push(line);
        } else {
            self.receive_sighting(me, scene, &line, scene.is_clear(from, to), &mut out.events);
        }
    }

    fn observe_parts(
        &mut self,
        me: &Me<'_>,
        looker: &Looker<'_>,
        line: SightLine,
        out: &mut Outbox,
    ) {
        let (scene, target) = (looker.scene, &line.sighting);
        if !scene.game_sight {
            self.make_out(me, scene, (target, looker.open_parts(target)), &mut out.events);
            return;
        }
        let to_part = |part| SightLine { to: looker.part(target, part), part: part + 1, ..line };
        out.sight_lines.extend((0..Looker::PARTS).map(to_part));
        let overdue = me.personality.senses.every + UNANSWERED;
        if self.memory.suspicion(line.target).is_some_and(|it| scene.now - it.time > overdue) {
            self.make_out(me, scene, (target, 0), &mut out.events);
        }
    }

    /// Applies the result of a sight test, which may come some ticks after it was requested.
    pub(crate) fn receive_sighting(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        line: &SightLine,
        is_clear: bool,
        events: &mut Vec<Event>,
    ) {
        let target = line.sighting.agent;
        if let Some(part) = line.part.checked_sub(1) {
            let (bit, parts) = (
                1 << (part % Looker::PARTS),
                self.memory.suspicion(target).map_or(0, |it| it.parts),
            );
            if scene.can_target(me.agent, target)
                && self.must_make_out(&Looker { scene, me }, &line.sighting)
            {
                let parts = if is_clear { parts | bit } else { parts & !bit };
                self.make_out(me, scene, (&line.sighting, parts), events);
            }
        } else if !is_clear {
            if !self.memory.suspicions.is_empty() {
                self.make_out(me, scene, (&line.sighting, 0), events);
            }
            let known = self.memory.get_mut(target);
            if let Some(known) =
                known.filter(|known| known.visible && known.known_at <= line.sighting.known_at)
            {
                *known = known.unseen();
            }
        } else if scene.can_target(me.agent, target)
            && self.learn(me, scene, line.sighting, Sense::Sight, events)
        {
            self.memory.suspicions.retain(|it| it.target != target);
            self.think_soon(me.personality, scene.now);
        }
    }

    pub(crate) fn fade(&mut self, me: &Me<'_>, now: f64, events: &mut Vec<Event>) {
        let senses = &me.personality.senses;
        // A committed behavior's target and noise are remembered until it ends.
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
                self.wary_since = now;
            }
        }
        self.memory.disturbances.fade(senses.memory, now, commitment.is_some());
    }

    /// Dangers are noticed in all directions, as a grenade is heard to land. They are ranked by how
    /// deep in its blast the agent is, or how near to it.
    fn look_for_danger(&mut self, me: &Me<'_>, scene: &Scene) {
        let mut ranked = SmallVec::<[(f64, ObjectId); limits::DISTURBANCES + 1]>::new();
        for (id, danger) in scene.objects.dangers() {
            let distance = danger.at.distance(me.body.at);
            let margin = distance - danger.danger;
            let rank = ranked.partition_point(|it| it.0 <= margin);
            let is_seen = || scene.is_clear(me.body.eyes(), danger.at + DVec3::Y * me.body.radius);
            if distance <= me.personality.senses.sight
                && rank < limits::DISTURBANCES
                && (self.memory.dangers.contains(&id) || is_seen())
            {
                ranked.insert(rank, (margin, id));
                ranked.truncate(limits::DISTURBANCES);
            }
        }
        if ranked.first().map(|it| &it.1) != self.memory.dangers.first() {
            self.think_soon(me.personality, scene.now);
        }
        self.memory.dangers.clear();
        self.memory.dangers.extend(ranked.iter().map(|it| it.1));
    }

    fn stands_where_it_must_not(&self, me: &Me<'_>, scene: &Scene) -> bool {
        let is_resigned = matches!(self.troubles.evasion, Evasion::Stranded { until } if !is_due(until, scene.now));
        !is_resigned && scene.ground(me).is_some_and(|ground| ground.is_forbidden())
    }
}
