//! Writes down a think.

use foeman_base::Name;
use foeman_cast::{HEALTH, Reading, Scores, limits};
use foeman_scene::Scene;

use crate::me::Me;
use crate::mind::{Choice, Mind};
use crate::sighting::Sighting;
use crate::thought::{Belief, Difficulty, Reacted, Thought};

/// Seconds for which a thought tells of a reaction.
const RECENT: f64 = 3.0;

impl Thought {
    /// `next` is what the mind is about to start, if anything.
    pub(crate) fn new(
        mind: &Mind,
        me: &Me<'_>,
        scene: &Scene,
        scores: Scores,
        next: Option<Choice>,
    ) -> Self {
        let now = scene.now;
        let name = |choice: Choice| me.personality.behaviors[choice.behavior].name.clone();
        let current = mind.action.map(|action| action.choice);
        let knew = mind.memory.targets.iter().map(|known| Belief {
            agent: known.agent,
            at: known.position(now),
            distance: known.position(now).distance(me.body.at),
            visible: known.visible,
            lost: known.lost,
            age: now - known.known_at,
        });
        let difficulties = mind.troubles.setbacks.0.iter().map(|entry| Difficulty {
            behavior: name(entry.choice),
            target: entry.choice.focus.target,
            setback: entry.setback,
            times: entry.times,
            age: now - entry.time,
        });
        Self {
            agent: me.id,
            time: now,
            behavior: next.or(current).map(name),
            target: next.or(current).and_then(|choice| choice.focus.target),
            previous: current.map(name),
            is_change: next.is_some(),
            scores,
            knew: knew.collect(),
            heard: mind.memory.disturbances.first().map(|it| it.at),
            disturbances: mind.memory.disturbances.all().to_vec(),
            sightings: sightings(mind, me, scene),
            health_share: me.agent.health_share,
            phase: me.personality.phases.get(mind.phase).map(|phase| phase.name.clone()),
            directives: Vec::new(),
            difficulties: difficulties.collect(),
            evading: mind.troubles.evasion.hazard(),
            far_interval: scene.far_interval(me.id),
            reactions: reactions(mind, me, now),
            stats: own_state(me, scene),
            step: next.is_none().then(|| step(mind, me)).flatten(),
            is_crouched: me.agent.is_crouched(),
        }
    }
}

fn sightings(mind: &Mind, me: &Me<'_>, scene: &Scene) -> Vec<Sighting> {
    let senses = &me.personality.senses;
    if senses.notice == 0.0 && scene.lighting.is_full() {
        return Vec::new();
    }
    let is_near = |id: &_| {
        scene.living(*id).is_some_and(|it| it.1.at.distance(me.body.at) < 1.5 * senses.sight)
    };
    let players =
        scene.agents.players().map(|it| it.0).filter(|&it| scene.can_target(me.agent, it));
    let players = players.filter(is_near).filter(|&it| mind.memory.suspicion(it).is_none());
    let all = mind
        .memory
        .suspicions
        .iter()
        .map(|it| it.target)
        .chain(players)
        .take(limits::KNOWN_TARGETS);
    all.filter_map(|target| mind.sighting(me, scene, target)).collect()
}

fn reactions(mind: &Mind, me: &Me<'_>, now: f64) -> Vec<Reacted> {
    let (kind, times) = (me.personality, mind.extras.iter().flat_map(|it| &it.fired_at));
    let recent =
        times.zip(&kind.reactions).enumerate().filter(|(_, (time, _))| now - **time <= RECENT);
    let told = recent.map(|(reaction, (time, it))| Reacted {
        reaction,
        to: it.trigger.word().into(),
        starts: it.start.map(|index| kind.behaviors[index].name.clone()),
        age: now - time,
    });
    told.collect()
}

/// The stats that its own personality changes, but for health.
fn own_state(me: &Me<'_>, scene: &Scene) -> Vec<Reading> {
    let changes =
        me.personality.effects().flat_map(|it| &it.stats).chain(&me.personality.per_second);
    let stats: std::collections::BTreeSet<_> =
        changes.map(|it| it.0).filter(|&it| it != HEALTH).collect();
    let read = |stat: usize| Reading {
        input: scene.cast.symbols().stats[stat].clone(),
        value: scene.agents.stats.get(me.id, stat),
    };
    stats.into_iter().map(read).collect()
}

fn step(mind: &Mind, me: &Me<'_>) -> Option<(usize, Name)> {
    let action = mind.action.filter(|it| it.has_begun)?;
    let behavior = &me.personality.behaviors[action.choice.behavior];
    behavior.sequence.as_ref().map(|_| (action.step, behavior.steps[action.step].kind.clone()))
}
