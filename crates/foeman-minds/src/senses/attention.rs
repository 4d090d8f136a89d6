//! Which targets an agent keeps in mind when it senses more than fit: the nearest, and for each
//! behavior the one that its score likes best.

use foeman_base::AgentId;
use foeman_cast::{Behavior, Stack, limits};
use foeman_scene::{Event, Known, Scene, Sense};

use crate::me::Me;
use crate::mind::{Choice, Focus, Mind};
use crate::situation::Situation;

/// A visible target is replaced only by one this much nearer, or that scores this much better.
/// Otherwise two would swap at each look.
const CLEARLY_NEARER: f64 = 0.75;
const CLEARLY_BETTER: f64 = 1.15;
/// Seconds that a target who hurt the agent is kept in memory, however many others it sees.
const GRUDGE: f64 = 5.0;

/// Out of sight counts as further than anywhere in sight.
type Remoteness = (bool, f64);

fn remoteness(me: &Me<'_>, known: &Known) -> Remoteness {
    (!known.visible, known.at.distance(me.body.at))
}

/// How near a new target must be to replace the least needed one in memory.
fn room_within(me: &Me<'_>, least: Option<&Known>) -> f64 {
    match least.map(|known| remoteness(me, known)) {
        Some((false, distance)) => CLEARLY_NEARER * distance,
        Some((true, _)) => f64::INFINITY,
        None => 0.0,
    }
}

impl Mind {
    /// Takes in news of a target that is fair game, and says whether that calls for a think.
    pub(crate) fn learn(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        news: Known,
        sense: Sense,
        events: &mut Vec<Event>,
    ) -> bool {
        if scene.agents.get(news.agent).is_none() {
            return false;
        }
        if self.memory.is_full() && self.memory.get(news.agent).is_none() {
            let Some(least) = self.least_needed(me, scene) else { return false };
            let is_wanted = |(index, behavior)| {
                let target_score = self.target_score(me, scene, index, behavior, &news);
                target_score > self.target_score_to_beat(me, scene, index, behavior)
            };
            let gives_way = sense != Sense::Sight
                || remoteness(me, &news).1 < room_within(me, Some(least))
                || self.target_ranking_behaviors(me).any(is_wanted);
            if !gives_way {
                return false;
            }
            let least = least.agent;
            self.memory.forget(me.id, least, events);
        }
        self.memory.learn(me, news, &scene.agents.stats, sense, events)
    }

    /// Learns of a target by some other way than sight.
    pub(crate) fn be_told(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        news: Known,
        sense: Sense,
        events: &mut Vec<Event>,
    ) {
        if news.agent != me.id && scene.can_target(me.agent, news.agent) {
            self.learn(me, scene, news, sense, events);
        }
        self.think_soon(me.personality, scene.now);
    }

    /// Keeps the agent informed of where its command's target is.
    pub(crate) fn hear_of_command_target(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        events: &mut Vec<Event>,
    ) -> Option<()> {
        /// Seconds between updates on an unseen target's position.
        const TOLD_EVERY: f64 = 1.0;
        let target = me.command()?.target?;
        let is_stale = self
            .memory
            .get(target)
            .is_none_or(|it| !it.visible && scene.now - it.known_at > TOLD_EVERY);
        (is_stale && scene.can_target(me.agent, target))
            .then(|| self.be_told_of(me, scene, target, Sense::Told, events))
    }

    /// Learns where a target really is, without seeing it.
    pub(crate) fn be_told_of(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        target: AgentId,
        sense: Sense,
        events: &mut Vec<Event>,
    ) {
        match scene.living(target) {
            Some((it, body)) => self.be_told(
                me,
                scene,
                Known::seen(target, it, &body, scene.now).unseen(),
                sense,
                events,
            ),
            None => self.think_soon(me.personality, scene.now),
        }
    }

    /// How near a new target must be to be remembered for its nearness alone.
    pub(crate) fn room_for_strangers(&self, me: &Me<'_>, scene: &Scene) -> f64 {
        match self.memory.is_full() {
            true => room_within(me, self.least_needed(me, scene)),
            false => f64::INFINITY,
        }
    }

    /// Whether a behavior's score depends on which target it is for.
    pub(crate) fn ranks_targets(&self, index: usize, behavior: &Behavior) -> bool {
        (behavior.factors_about.target != 0
            || behavior.needs.target && self.troubles.setbacks.concern(index))
            && behavior.is_in_phase(self.phase)
    }

    fn target_ranking_behaviors<'a>(
        &self,
        me: &Me<'a>,
    ) -> impl Iterator<Item = (usize, &'a Behavior)> {
        let behaviors = me.personality.own_behaviors().iter().enumerate();
        behaviors.filter(|(index, behavior)| self.ranks_targets(*index, behavior))
    }

    /// The part of a behavior's score that depends on which target it is.
    pub(crate) fn target_score(
        &self,
        me: &Me<'_>,
        scene: &Scene,
        index: usize,
        behavior: &Behavior,
        target: &Known,
    ) -> f64 {
        let focus = Focus { target: Some(target.agent), ..Focus::default() };
        let situation = Situation::new(scene, me, self, Choice { behavior: index, focus });
        let situation = situation.assuming(target);
        match situation.discouraging_setback() {
            Some(_) => 0.0,
            None => behavior.score.part(
                behavior.factors_about.target,
                &situation,
                &mut Stack::default(),
            ),
        }
    }

    /// The target score that a new target must beat to be remembered for this behavior's sake.
    pub(crate) fn target_score_to_beat(
        &self,
        me: &Me<'_>,
        scene: &Scene,
        index: usize,
        behavior: &Behavior,
    ) -> f64 {
        let seen = self.memory.targets.iter().filter(|known| known.visible);
        let appeals = seen.map(|known| self.target_score(me, scene, index, behavior, known));
        CLEARLY_BETTER * appeals.fold(0.0, f64::max)
    }

    /// The target that scores best for a behavior, if any scores, preferring those in sight.
    fn favourite(
        &self,
        me: &Me<'_>,
        scene: &Scene,
        index: usize,
        behavior: &Behavior,
    ) -> Option<AgentId> {
        let rated = self.memory.targets.iter().map(|known| {
            let target_score = self.target_score(me, scene, index, behavior, known);
            ((known.visible, target_score, -remoteness(me, known).1), known.agent)
        });
        let liked = rated.filter(|((_, target_score, _), _)| *target_score > 0.0);
        liked.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|best| best.1)
    }

    /// The target to forget first: the most remote of those with the least reason to be kept.
    fn least_needed(&self, me: &Me<'_>, scene: &Scene) -> Option<&Known> {
        let mut is_favourite = [false; limits::KNOWN_TARGETS];
        for (index, behavior) in self.target_ranking_behaviors(me) {
            let favourite = self.favourite(me, scene, index, behavior);
            if let Some(slot) = favourite.and_then(|it| self.memory.index_of(it)) {
                is_favourite[slot] = true;
            }
        }
        let busy_with = [
            self.action.and_then(|it| it.choice.focus.target),
            me.command().and_then(|it| it.target),
        ];
        let spare = self.memory.targets.iter().zip(is_favourite);
        let spare = spare.filter(|(known, _)| !busy_with.contains(&Some(known.agent)));
        let rated = spare.map(|(known, is_favourite)| {
            ((!is_favourite, scene.now - known.hurt_me_at > GRUDGE, remoteness(me, known)), known)
        });
        rated.reduce(|least, next| if next.0 > least.0 { next } else { least }).map(|it| it.1)
    }
}
