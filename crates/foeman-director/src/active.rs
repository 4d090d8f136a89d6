//! The runtime state of one director. Runs its modules in turn, each given only what it needs.

use foeman_base::{AgentId, DirectorId, Name, Rng};
use foeman_cast::{Director, Pace, Personality};
use foeman_scene::{Act, AgentView, Change, Reason, Scene, TargetState, is_due};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::blackboard::Blackboard;
use crate::context::Context;
use crate::drops::Drops;
use crate::herds::Herds;
use crate::inputs::DirectorInputs;
use crate::objectives::Objectives;
use crate::pacing::{Pacing, note_kill};
use crate::recruiting::fill_squads;
use crate::recycling::Recycling;
use crate::spawning::{PendingSpawn, Spawner};
use crate::squads::{Squad, Squads};
use crate::tactics::Tactics;
use crate::tokens::Tokens;
use crate::waves::{WaveProgress, Waves};

/// Seconds before a spawn that found no free point is tried again.
const RETRY: f64 = 0.5;
/// Seconds between tries to form squads.
const MUSTER_EVERY: f64 = 1.0;
/// The most agents that one director spawns per update, which bounds the work of a step.
const SPAWNS_AT_ONCE: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveDirector {
    pub(crate) id: DirectorId,
    /// The compiled director file. Saved separately from this state.
    #[serde(skip, default = "Director::empty")]
    pub(crate) director: Director,
    pub(crate) blackboard: Blackboard,
    pacing: Pacing,
    pub(crate) waves: Waves,
    pub(crate) spawner: Spawner,
    recycling: Recycling,
    drops: Drops,
    pub(crate) objectives: Objectives,
    pub(crate) herds: Herds,
    pub(crate) tactics: Tactics,
    pub(crate) tokens: Tokens,
    next_muster: f64,
    random: Rng,
}

/// A director's progress, keyed by name so that it survives an edit of the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct DirectorProgress {
    clock: f64,
    pace: Pace,
    pacing: Pacing,
    waves_started: u32,
    waves: Vec<WaveProgress>,
    signals: Vec<(String, f64)>,
    intensities: Vec<(u64, f64)>,
    cooling: Vec<(String, f64)>,
    drops: Drops,
    corpses: Vec<(u64, f64)>,
}

impl ActiveDirector {
    pub(crate) fn new(
        id: DirectorId,
        director: &Director,
        progress: &DirectorProgress,
        scene: &Scene,
        random: Rng,
    ) -> Self {
        let named =
            |all: &[(String, f64)]| all.iter().map(|(name, time)| (name.into(), *time)).collect();
        let mut active = Self {
            id,
            director: director.clone(),
            blackboard: Blackboard::default(),
            pacing: progress.pacing,
            waves: Waves::resume(&director.plan().waves, &progress.waves),
            spawner: Spawner::default(),
            recycling: Recycling::default(),
            drops: progress.drops.clone(),
            objectives: Objectives::default(),
            herds: Herds::default(),
            tactics: Tactics::default(),
            tokens: Tokens::default(),
            next_muster: 0.0,
            random,
        };
        let blackboard = &mut active.blackboard;
        (blackboard.clock, blackboard.pace, blackboard.waves_started) =
            (progress.clock, progress.pace, progress.waves_started);
        (blackboard.signals, active.tactics.cooling) =
            (named(&progress.signals), named(&progress.cooling));
        for &(bits, intensity) in &progress.intensities {
            let Some(target) = TargetState::of(scene, AgentId::from_bits(bits)) else { continue };
            blackboard.track(target, scene.now).intensity = intensity;
        }
        active.spawner.corpses =
            progress.corpses.iter().map(|&(bits, time)| (AgentId::from_bits(bits), time)).collect();
        active
    }

    /// Each pattern names every field, so a new one does not compile until it is either saved or
    /// listed as starting afresh.
    pub(crate) fn progress(&self) -> DirectorProgress {
        #[rustfmt::skip]
    let Self {
        director, blackboard, pacing, waves, spawner, drops, tactics,
        id: _, recycling: _, objectives: _, herds: _, tokens: _, next_muster: _, random: _,
    } = self;
        #[rustfmt::skip]
    let Blackboard {
        clock, pace, waves_started, signals, players,
        members: _, written_off: _, pursuits: _, is_awake: _,
    } = blackboard;
        let named = |all: &[(Name, f64)]| {
            all.iter().map(|(name, time)| (name.to_string(), *time)).collect()
        };
        DirectorProgress {
            clock: *clock,
            pace: *pace,
            pacing: *pacing,
            waves_started: *waves_started,
            waves: waves.progress(&director.plan().waves),
            signals: named(signals),
            intensities: players.iter().map(|it| (it.state.id.to_bits(), it.intensity)).collect(),
            cooling: named(&tactics.cooling),
            drops: drops.clone(),
            corpses: spawner.corpses.iter().map(|(id, time)| (id.to_bits(), *time)).collect(),
        }
    }

    /// Refreshes the blackboard, then advances the pacing and the waves.
    pub(crate) fn survey(&mut self, seconds: f64, out: &mut Context<'_>) {
        let (plan, members) = (self.director.plan(), self.blackboard.members.len());
        self.blackboard.members.retain(|&id| out.is_directed_by(id, self.id));
        if self.blackboard.members.len() != members {
            self.objectives.change.get_or_insert(Change::Agents);
        }
        self.blackboard.follow(plan, out);
        self.blackboard.clock += if self.blackboard.is_awake { seconds } else { 0.0 };
        self.pacing.update(&plan.pacing, &mut self.blackboard, seconds, &mut self.random, out);
        let inputs = DirectorInputs::new(out.scene, plan, &self.blackboard);
        self.waves.watch_stragglers((inputs, &self.objectives), seconds, out);
        let written_off =
            self.waves.written_off().map(|it| it.0).filter(|&id| out.is_directed_by(id, self.id));
        self.blackboard.written_off.clear();
        self.blackboard.written_off.extend(written_off);
        let inputs = DirectorInputs::new(out.scene, plan, &self.blackboard);
        let started = self.waves.update(inputs, seconds, &mut self.random, out);
        self.blackboard.waves_started = self.blackboard.waves_started.saturating_add(started);
    }

    /// Commands agents in priority order: tactics, herds, then objectives and their squads.
    pub(crate) fn command(&mut self, seconds: f64, squads: &mut Squads, out: &mut Context<'_>) {
        let (plan, scene) = (self.director.plan(), out.scene);
        let inputs = DirectorInputs::new(scene, plan, &self.blackboard);
        self.tactics.update(inputs, self.id, seconds, &mut self.random, out);
        if let Some(rules) = &plan.herds {
            self.herds.update(rules, &mut self.blackboard, out);
        }
        let (inputs, mut has_changed) = (DirectorInputs::new(scene, plan, &self.blackboard), false);
        if is_due(self.next_muster, scene.now) {
            self.next_muster = scene.now + MUSTER_EVERY;
            has_changed = fill_squads(inputs, self.id, squads, out);
        }
        self.objectives.update(inputs, self.id, squads, out);
        if squads.update(Some(self.id), out) || has_changed {
            self.objectives.change.get_or_insert(Change::Agents);
        }
    }

    /// Takes an agent on, from another director or from none.
    pub(crate) fn enlist(&mut self, agent: AgentId, out: &mut Context<'_>) -> Option<()> {
        out.duty(agent)?;
        out.hand_to(agent, Some(self.id), self.director.plan().tokens.is_on());
        out.duties.row_mut(agent).is_spawned |= self.waves.has_brought(agent);
        self.blackboard.members.push(agent);
        self.objectives.change.get_or_insert(Change::Agents);
        Some(())
    }

    /// Ends the director's tokens, tactics, squads and objectives, and releases its agents.
    pub(crate) fn shut_down(&mut self, squads: &mut Squads, out: &mut Context<'_>) {
        self.tokens.recall(out);
        self.tactics.call_off(out);
        let is_own = |squad: &&Squad| squad.director == Some(self.id);
        while let Some(squad) = squads.all.iter().find(is_own).map(|squad| squad.id) {
            squads.disband(squad, Reason::Game, out);
        }
        for open in self.objectives.open.drain(..) {
            out.rule(open.closing(), Reason::Game);
        }
        for &agent in &self.blackboard.members {
            if out.is_directed_by(agent, self.id) {
                out.hand_to(agent, None, false);
                out.dismiss(agent, Reason::Game);
            }
        }
    }

    pub(crate) fn hear(&mut self, signal: &str, now: f64) -> bool {
        let plan = self.director.plan();
        let Some(signal) = plan.signals.iter().find(|known| *known == signal) else { return false };
        self.blackboard.note_signal(signal, now);
        self.waves.hear(&plan.waves, signal);
        true
    }

    /// Rolls drops and raises intensity for a dying agent. Call before its body is removed.
    pub(crate) fn note_death(&mut self, dead: &AgentView<'_>, out: &mut Context<'_>) {
        let (plan, scene) = (self.director.plan(), out.scene);
        let inputs = DirectorInputs::new(scene, plan, &self.blackboard);
        self.drops.roll(inputs, dead, &mut self.random, out);
        note_kill(&plan.pacing, &mut self.blackboard, dead.body.footing(), scene.now);
    }

    pub(crate) fn book_removal(&mut self, agent: AgentId, now: f64) {
        if self.waves.has_brought(agent) {
            self.spawner.corpses.push((agent, now + self.director.plan().spawning.remove_after));
        }
    }

    /// Visits each straggler that is to be moved, with where to.
    pub(crate) fn recycle(&mut self, out: &mut Context<'_>, relocate: impl FnMut(AgentId, DVec3)) {
        let inputs = DirectorInputs::new(out.scene, self.director.plan(), &self.blackboard);
        self.recycling.update((inputs, &self.objectives), &mut self.random, out, relocate);
    }

    /// Pops a corpse that is due for removal.
    pub(crate) fn next_corpse(&mut self, out: &mut Context<'_>) -> Option<AgentId> {
        self.spawner.corpses.retain(|(id, _)| out.scene.agents.get(*id).is_some());
        let index =
            self.spawner.corpses.iter().position(|(_, time)| is_due(*time, out.scene.now))?;
        let (agent, _) = self.spawner.corpses.remove(index);
        let seconds = self.director.plan().spawning.remove_after;
        out.rule(Act::Removed { agent }, Reason::Time { seconds });
        Some(agent)
    }

    /// Appends the spawns that are due to `entrances`, which may already hold other directors'.
    pub(crate) fn bring_on_waves(
        &mut self,
        entrances: &mut Vec<PendingSpawn>,
        tickets: &mut u64,
        out: &mut Context<'_>,
    ) -> Option<()> {
        let (director, first, scene) = (self.director.clone(), entrances.len(), out.scene);
        let plan = director.plan();
        let mut next = self.spawner.take_answer(entrances, out);
        for nth in 0..=SPAWNS_AT_ONCE {
            if let Some(entrance) = next.take() {
                self.waves.count_arrival(&plan.waves, entrance.wave, &entrance.personality);
                entrances.push(entrance);
            }
            let is_ready =
                nth < SPAWNS_AT_ONCE && self.blackboard.is_awake && !self.spawner.is_asking();
            let inputs = is_ready.then(|| DirectorInputs::new(scene, plan, &self.blackboard))?;
            let (wave, name) =
                self.waves.due(inputs, entrances.len() - first, &mut self.random, out)?;
            let fits = |kind: &&Personality| kind.fits(&scene.level);
            let Some(kind) = scene.cast.personality(&name).filter(fits) else {
                self.waves.count_arrival(&plan.waves, wave, &name);
                let error = format!("the cast no longer has a `{name}` that fits the level");
                self.abandon(wave, name, error, out);
                continue;
            };
            match self.spawner.place(inputs, (wave, kind), entrances, &mut self.random, out) {
                Some(entrance) => next = self.spawner.propose(inputs, entrance, tickets, out),
                None => self.waves.delay(wave, RETRY),
            }
        }
        Some(())
    }

    pub(crate) fn admit(
        &mut self,
        entrance: PendingSpawn,
        spawned: Result<AgentId, String>,
        out: &mut Context<'_>,
    ) {
        let PendingSpawn { wave, personality, reason, .. } = entrance;
        match spawned {
            Ok(agent) => {
                self.waves.add_member(wave, agent);
                self.enlist(agent, out);
                let wave = self.director.plan().waves[wave].name.clone();
                out.rule(Act::Entered { agent, wave, personality }, reason);
            }
            Err(error) => self.abandon(wave, personality, error, out),
        }
    }

    fn abandon(&mut self, wave: usize, personality: Name, error: String, out: &mut Context<'_>) {
        let waves = &self.director.plan().waves;

        let act = Act::SpawnAbandoned { wave: waves[wave].name.clone(), personality };
        out.rule(act, Reason::Failed { error: error.into() });
    }

    pub(crate) fn is_sound(&self) -> bool {
        let plan = self.director.plan();
        self.waves.is_sound(&plan.waves)
            && self.tactics.is_sound(&plan.tactics)
            && self.spawner.proposal.as_ref().is_none_or(|it| it.entrance.wave < plan.waves.len())
            && self.objectives.open.iter().all(|open| open.aim < plan.objectives.len())
    }
}
