//! The little that is kept of each mind in a dense column. It is enough to schedule every mind, and
//! to finish most looks and thinks of a calm one, without fetching the mind itself.

use foeman_base::{AgentId, Rng};
use foeman_cast::Personality;
use foeman_scene::{AgentView, Duties, Scene, is_due};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::mind::Mind;
use crate::think::{Thinker, uncontested_in};
use crate::timer_wheel::{PlaceSet, RUN};

/// When a mind next needs an update, and all else that every think changes. The mind has a copy,
/// which is valid only during an update.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Timers {
    pub(super) think: f64,
    look: f64,
    act: f64,
    random: Rng,
    is_place_stale: bool,
}

impl Timers {
    #[inline]
    pub(super) fn of(mind: &Mind) -> Self {
        let Mind { next_think: think, next_look: look, next_act: act, random, .. } = *mind;
        Self { think, look, act, random, is_place_stale: mind.progress.is_place_stale }
    }

    #[inline]
    pub(super) fn copy_to(self, mind: &mut Mind) {
        (mind.next_think, mind.next_look, mind.next_act) = (self.think, self.look, self.act);
        (mind.random, mind.progress.is_place_stale) = (self.random, self.is_place_stale);
    }

    /// Has a far agent do nothing more until its interval is over. An attack keeps its own time, and
    /// a message wakes any mind.
    #[inline]
    pub(super) fn put_off_if_far(&mut self, agent: AgentId, scene: &Scene) {
        if let Some(interval) = scene.far_interval(agent)
            && scene.conduct.loadouts.get(agent).is_none_or(|it| it.swing.is_none())
        {
            for timer in [&mut self.think, &mut self.look, &mut self.act] {
                *timer = timer.max(scene.now + interval);
            }
        }
    }

    /// The time of the next look or act.
    #[inline]
    pub(super) fn wake(&self) -> f64 {
        if self.look < self.act { self.look } else { self.act }
    }

    #[inline]
    pub(super) fn next(&self) -> f64 {
        if self.think < self.wake() { self.think } else { self.wake() }
    }
}

/// A mind that runs a behavior and has nobody in mind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Calm {
    pub(super) agent: AgentId,
    personality: u16,
    /// None unless the agent's own stats give the running behavior's score.
    running: Option<u16>,
    /// A look that finds no target and no danger changes nothing.
    has_plain_looks: bool,
    /// From this time on, a think that finds no better option changes nothing.
    settled_at: f64,
    noise_seed: Rng,
}

/// All that the update of a calm mind reads of the world.
pub(super) struct CalmContext<'a> {
    pub(super) now: f64,
    pub(super) has_nothing_to_see: bool,
    pub(super) personalities: &'a [Personality],
    pub(super) duties: &'a Duties,
}

impl Calm {
    #[inline]
    pub(super) fn of(mind: &Mind, me: &AgentView<'_>) -> Option<Self> {
        let action = mind.action.as_ref().filter(|it| it.ending.is_none());
        let action = action.filter(|_| !mind.has_anyone_in_mind())?;
        let (kind, index) = (me.personality, action.choice.behavior);
        let behavior = kind.own_behaviors().get(index);
        let behavior = behavior.filter(|it| it.bound.is_exact && it.is_in_phase(mind.phase));
        let is_last_phase = mind.phase + 1 >= kind.phases.len();
        Some(Self {
            agent: mind.agent,
            personality: me.agent.personality? as u16,
            running: behavior.map(|_| index as u16),
            has_plain_looks: mind.has_plain_looks(kind),
            settled_at: behavior
                .filter(|_| is_last_phase)
                .map_or(f64::INFINITY, |it| action.started_at + it.interrupt_after),
            noise_seed: mind.noise_seed,
        })
    }

    /// Does the whole of a mind's update if that would only set its timers, and says whether it
    /// did. A think must be uncontested.
    #[inline(always)]
    pub(super) fn update(
        &self,
        timers: &mut Timers,
        thinks: bool,
        &CalmContext { now, has_nothing_to_see, personalities, duties }: &CalmContext<'_>,
    ) -> bool {
        let looks = is_due(timers.look, now);
        // Who looks in a tick is random, so nothing branches on that alone.
        let needs_mind = is_due(timers.act, now)
            | (thinks & !is_due(self.settled_at, now))
            | (looks & !(self.has_plain_looks & has_nothing_to_see));
        if needs_mind || duties.get(self.agent).command.is_some() {
            return false;
        }
        let kind = &personalities[usize::from(self.personality)];
        timers.look = [timers.look, now + kind.senses.every][usize::from(looks)];
        if thinks {
            timers.think = now + kind.think.every.draw(&mut timers.random);
            timers.is_place_stale = true;
        }
        true
    }
}

/// Which of the `thinking` minds of a run have a behavior that no option without a target can beat.
pub(super) fn uncontested(calm: &[Option<Calm>], thinking: PlaceSet, scene: &Scene) -> PlaceSet {
    let (mut uncontested, mut left) = (PlaceSet::default(), thinking);
    // Each pass takes the personality of the first that is left.
    while let Some(first) = { left }.find_map(|place| calm[place].filter(|it| it.running.is_some()))
    {
        let mut batch = SmallVec::<[Thinker; RUN]>::new();
        for place in std::mem::take(&mut left) {
            let Some(Calm { agent, personality, running: Some(running), noise_seed, .. }) =
                calm[place]
            else {
                continue;
            };
            if personality == first.personality {
                batch.push(Thinker { agent, noise_seed, running, place: place as u8 });
                scene.agents.stats.fetch(agent);
            } else {
                left.set(place, true);
            }
        }
        uncontested |=
            uncontested_in(&batch, scene.cast.at(first.personality.into()), &scene.agents.stats);
    }
    uncontested
}
