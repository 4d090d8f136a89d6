//! The minds of a world, packed together. An agent without behaviors has none, and costs nothing.

mod broadcasts;
mod inbox;
mod schedule;
mod spares;
mod summary;

use foeman_base::{ActionId, AgentId, Column, Damage, Decoded, Rng, push_snugly, require};
use foeman_nav::{Flood, Sound};
use foeman_scene::{AgentView, Disturbance, Duties, Known, NotCloned, Scene};
use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use self::broadcasts::earshot;
use self::spares::Spares;
use self::summary::{Calm, Timers};
use crate::me::Me;
use crate::mind::{GameReply, Mind};
use crate::saved::SavedMind;
use crate::searches::Searches;
use crate::senses::Looker;
use crate::sighting::Sighting;
use crate::thought::{Thought, TraceLevel};
use crate::timer_wheel::{PlaceSet, RUN, TimerWheel};

/// The scheduling state of one chunk of [`RUN`] minds.
#[derive(Clone, Debug, Default)]
struct Run {
    wheel: TimerWheel,
    spares: NotCloned<Spares>,
    /// The minds that update in this tick, and those of them that may think.
    awake: PlaceSet,
    thinking: PlaceSet,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Minds {
    all: Vec<Mind>,
    timers: Vec<Timers>,
    /// Where the next round of thinks starts, so that a cap starves nobody.
    next_in_turn: usize,
    searches: Searches,
    /// `calm`, `runs` and `places` are derived from the above.
    #[serde(skip)]
    calm: Vec<Option<Calm>>,
    #[serde(skip)]
    runs: Vec<Run>,
    #[serde(skip)]
    places: Column<AgentId, u32>,
    #[serde(skip)]
    spares: NotCloned<Spares>,
    #[serde(skip)]
    sound: NotCloned<Sound>,
    #[serde(skip)]
    flood: NotCloned<Flood>,
    /// Which thinks are recorded as [`Thought`]s.
    #[serde(skip)]
    pub trace: NotCloned<TraceLevel>,
}

impl Minds {
    pub fn add(&mut self, me: &AgentView<'_>, random: Rng, now: f64) {
        let mind = Mind::new(me, random, now);
        self.insert(Timers::of(&mind), None, mind);
    }

    fn insert(&mut self, timers: Timers, calm: Option<Calm>, mind: Mind) {
        push_snugly(&mut self.timers, timers);
        push_snugly(&mut self.calm, calm);
        push_snugly(&mut self.all, mind);
        self.runs.resize_with(self.all.len().div_ceil(RUN), Run::default);
        self.settle(self.all.len() - 1);
    }

    pub fn remove(&mut self, agent: AgentId) {
        let Some(place) = self.places.remove(agent).map(|place| place as usize) else { return };
        self.all.swap_remove(place);
        self.timers.swap_remove(place);
        self.calm.swap_remove(place);
        self.runs.truncate(self.all.len().div_ceil(RUN));
        if place < self.all.len() {
            self.settle(place);
        }
    }

    fn settle(&mut self, place: usize) {
        self.places.insert(self.all[place].agent, place as u32);
        self.runs[place / RUN].wheel.file(place % RUN, self.timers[place].next());
    }

    #[inline]
    fn get(&self, agent: AgentId) -> Option<&Mind> {
        self.all.get(*self.places.get(agent)? as usize)
    }

    /// Refuses minds that do not fit the scene: there must be a sound one for each agent that has one.
    pub fn check(&self, scene: &Scene) -> Decoded<()> {
        let mut agents: Vec<AgentId> = self.all.iter().map(|mind| mind.agent).collect();
        agents.sort_unstable();
        let expected = scene.conduct.activities.iter().map(|(agent, _)| agent);
        require(self.timers.len() == agents.len() && expected.eq(agents), "number of minds")?;
        require(self.searches.is_sound(), "search")?;
        self.all.iter().try_for_each(|mind| {
            let me = scene.me(mind.agent).ok_or(Damage::Impossible("mind"))?;
            mind.check(me.personality, scene.now)
        })
    }

    /// Makes minds ready to run, once they have been deserialized and [checked](Self::check).
    pub fn reindex(&mut self, scene: &Scene) {
        let (all, timers) = (std::mem::take(&mut self.all), std::mem::take(&mut self.timers));
        for (mut mind, timers) in all.into_iter().zip(timers) {
            timers.copy_to(&mut mind);
            self.insert(timers, scene.me(mind.agent).and_then(|me| Calm::of(&mind, &me)), mind);
        }
    }
}

/// What the game and its tools may ask of a mind. Each gives nothing for an agent that has none.
impl Minds {
    pub fn known(&self, agent: AgentId) -> &[Known] {
        self.get(agent).map_or(&[], |mind| &mind.memory.targets)
    }

    /// The most pressing first.
    pub fn disturbances(&self, agent: AgentId) -> &[Disturbance] {
        self.get(agent).map_or(&[], |mind| mind.memory.disturbances.all())
    }

    pub fn awareness(&self, agent: AgentId, target: AgentId, now: f64) -> f64 {
        self.get(agent).map_or(0.0, |mind| mind.awareness(target, now))
    }

    /// The highest that any agent has.
    pub fn awareness_of(&self, target: AgentId, now: f64) -> f64 {
        self.all.iter().map(|mind| mind.awareness(target, now)).fold(0.0, f64::max)
    }

    /// Its highest of any target.
    pub fn alertness(&self, agent: AgentId, now: f64) -> f64 {
        self.get(agent).map_or(0.0, |it| {
            if it.memory.targets.is_empty() { it.highest_suspicion(now) } else { 1.0 }
        })
    }

    pub fn sighting(&self, agent: AgentId, target: AgentId, scene: &Scene) -> Option<Sighting> {
        self.get(agent)?.sighting(&scene.me(agent)?, scene, target)
    }

    /// The seconds in which an agent, as `me` has it, would be sure of a body. None if it could not see it.
    pub fn time_to_notice(
        &self,
        me: &AgentView<'_>,
        target: &Known,
        is_crouched: bool,
        scene: &Scene,
    ) -> Option<f64> {
        let (mind, looker) = (self.get(me.id)?, Looker { scene, me });
        let parts = looker
            .view()
            .holds(target.at, target.radius)
            .then(|| looker.open_parts(target))
            .filter(|&it| it != 0)?;
        looker
            .sighting(
                target,
                is_crouched,
                parts,
                mind.quickening(&me.personality.senses, target.agent, scene.now),
            )
            .seconds
    }

    /// Where a searcher thinks that its target could still be, and the spacing of those places.
    pub fn unsearched(&self, agent: AgentId, now: f64) -> Option<(Vec<DVec3>, f64)> {
        self.searches.unsearched(agent, now)
    }

    /// One of an agent's attitudes to a body.
    pub fn attitude(&self, me: &AgentView<'_>, about: (AgentId, usize), now: f64) -> f64 {
        let extras = self.get(me.id).and_then(|mind| mind.extras.as_ref());
        extras.map_or(0.0, |it| it.attitude(me.personality, about, now))
    }

    pub fn phase(&self, agent: AgentId) -> Option<usize> {
        Some(self.get(agent)?.phase)
    }

    /// While obeying: the command's target, or else the last one fought.
    pub fn foe(&self, agent: AgentId) -> Option<AgentId> {
        self.get(agent)?.progress.foe
    }

    pub fn watched_point(&self, agent: AgentId) -> Option<DVec3> {
        self.get(agent)?.locomotion.watched_point()
    }

    /// The game-run behavior that the agent is waiting for.
    pub fn awaited_action(&self, agent: AgentId) -> Option<ActionId> {
        let GameReply::Asked(serial) = self.get(agent)?.progress.game_reply else { return None };
        Some(ActionId::from_parts(agent, serial))
    }

    /// How the agent would think now. Changes nothing.
    pub fn explain(&self, agent: AgentId, scene: &Scene, duties: &Duties) -> Option<Thought> {
        let (mind, me) = (self.get(agent)?, Me::new(scene, duties, agent)?);
        Some(Thought::new(mind, &me, scene, mind.explain(&me, scene), None))
    }

    pub fn save(&self, agent: AgentId, scene: &Scene) -> Option<SavedMind> {
        Some(SavedMind::of(self.get(agent)?, &scene.me(agent)?, scene.now))
    }
}
