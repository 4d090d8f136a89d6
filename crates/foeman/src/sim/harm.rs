//! Stats, wounds and death. The game decides them; the world is told.

use foeman_base::AgentId;
use foeman_cast::{HEALTH, Trigger};
use foeman_scene::{
    Broadcast, Ending, Event, Loadout, Message, Playback, Stimulus, Subject, is_due,
};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::error::{self, Accepted, WorldError};

/// A wound that the game has dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hurt {
    /// The health taken, after armor.
    pub amount: f64,
    /// Who dealt it. The victim learns where that is.
    pub by: Option<AgentId>,
    /// The seconds for which it interrupts the victim, before the victim's own `hurt.stagger`.
    pub stagger: f64,
}

impl Hurt {
    /// A wound from nobody, which interrupts nothing.
    pub fn new(amount: f64) -> Self {
        Self { amount, ..Self::default() }
    }

    /// Says who did it.
    #[must_use]
    pub fn by(self, by: impl Into<Option<AgentId>>) -> Self {
        Self { by: by.into(), ..self }
    }

    foeman_base::setters! {
        with_stagger(stagger: f64);
    }
}

impl Simulation {
    pub(crate) fn set_targetable(&mut self, id: AgentId, is_targetable: bool) -> Accepted<()> {
        self.agent_mut(id)?.is_targetable = is_targetable;
        Ok(())
    }

    pub(crate) fn set_stat(&mut self, id: AgentId, name: &str, value: f64) -> Accepted<()> {
        error::finite("value", value)?;
        let index = self.stat_index(name)?;
        self.scene.agents.set_stat(id, index, value).ok_or(WorldError::NoSuchAgent)
    }

    pub(crate) fn stat_index(&self, name: &str) -> Accepted<usize> {
        let symbols = self.scene.cast.symbols();
        symbols.stat(name).ok_or_else(|| WorldError::unknown("stat", name, &symbols.stats))
    }

    pub(crate) fn hurt(&mut self, id: AgentId, hurt: &Hurt) -> Accepted<()> {
        error::not_negative("amount", hurt.amount)?;
        error::not_negative("stagger", hurt.stagger)?;
        self.body_of(id)?;
        let health = self.scene.agents.stats.get(id, HEALTH);
        self.scene.agents.set_stat(id, HEALTH, (health - hurt.amount).max(0.0));
        let (agent, now) = (&mut self.scene.agents.slots[id], self.scene.now);
        (agent.hurt_at, agent.are_wounds_attributed) = (now, hurt.by.is_some());
        self.directors.note_wound(&self.scene, id, hurt.amount);
        if let Some(attacker) = hurt.by.filter(|_| hurt.amount > 0.0) {
            self.buffers.inbox.post(attacker, Message::DidHarm);
        }
        if hurt.amount > 0.0 && self.scene.cast.heeds_disturbances() {
            self.buffers.inbox.broadcasts.push(Broadcast::Wound(id));
        }
        self.tell(id, Message::Hurt { by: hurt.by.filter(|&by| self.body_of(by).is_ok()) });
        self.flinch(id, hurt.stagger);
        if !self.scene.cast.triggers().is_empty() {
            self.tell_of_wound(id, hurt);
        }
        Ok(())
    }

    fn tell_of_wound(&mut self, victim: AgentId, &Hurt { amount, by, .. }: &Hurt) -> Option<()> {
        self.stimulate(victim, Stimulus::new(Trigger::Hurt, by).of(amount));
        by.inspect(|&attacker| {
            self.stimulate(attacker, Stimulus::new(Trigger::Hit, Some(victim)).of(amount))
        });
        self.stimulate_allies(
            self.scene.living(victim)?.1.at,
            Stimulus::new(Trigger::AllyHurt, Some(victim)).of(amount),
        )
    }

    pub(crate) fn miss(&mut self, id: AgentId, target: AgentId) -> Accepted<()> {
        self.agent(id)?;
        self.stimulate(id, Stimulus::new(Trigger::Missed, Some(target)));
        Ok(())
    }

    fn flinch(&mut self, id: AgentId, stagger: f64) -> Option<()> {
        let (cast, now) = (self.scene.cast.clone(), self.scene.now);
        let agent = &mut self.scene.agents.slots[id];
        let flinch = &cast.at(agent.personality?).flinch;
        let seconds = stagger * flinch.stagger;
        let staggers = seconds > 0.0 && is_due(agent.staggered_until + flinch.recovery, now);
        if staggers {
            agent.staggered_until = now + seconds;
            let assets = flinch.assets.choose(agent.random, now.to_bits());
            self.events.push(Event::Staggered { agent: id, seconds, assets });
            self.tell(id, Message::Interrupted(Ending::Staggered));
            self.hold_up_order(id);
        }
        // A wound that does not stop a blow does not replace its clip either.
        if self.scene.conduct.loadouts.get(id).is_some_and(Loadout::is_swinging) {
            return Some(());
        }
        let random = &mut self.scene.agents.slots[id].random;
        let (event, lasts) = Playback::Once.play(random.pick(&flinch.clips)?, id, random);
        self.events.push(event);
        self.tell(id, Message::Flinched { until: now + lasts.unwrap_or(flinch.recovery) });
        Some(())
    }

    pub(crate) fn kill(&mut self, id: AgentId) -> Accepted<()> {
        let body = self.scene.crowd.body(self.body_of(id)?)?;
        if !self.scene.cast.triggers().is_empty() {
            self.react(id, &Stimulus::new(Trigger::Died, None));
            self.stimulate_allies(body.at, Stimulus::new(Trigger::AllyDied, Some(id)));
            self.stimulate_hunters(Stimulus::new(Trigger::TargetDied, Some(id)), |_| true);
        }
        self.note_death_of_summon(id);
        // The director needs the living agent, but its drops are reported after the death.
        let first = self.events.len();
        self.ask_directors(|directors, context| directors.note_death(id, context));
        let drops = self.events.len() - first;
        self.retire(id)?;
        self.events.push(Event::Died { agent: id });
        self.events[first..].rotate_left(drops);
        let at = body.at - DVec3::Y * body.altitude;
        self.leave_corpse(id, at);
        let agent = &mut self.scene.agents.slots[id];
        for (item, chance) in
            agent.personality.iter().flat_map(|&index| &self.scene.cast.at(index).drops)
        {
            if agent.random.chance(*chance) {
                self.events.push(Event::Dropped { agent: id, item: item.clone(), at });
            }
        }
        Ok(())
    }

    pub(super) fn leave_corpse(&mut self, id: AgentId, at: DVec3) {
        if !self.scene.agents.slots[id].is_prop() {
            self.scene.evidence.add(Subject::Body(id), at, 1.0);
        }
    }

    pub(crate) fn give_ammo(&mut self, id: AgentId, weapon: &str, blows: u32) -> Accepted<()> {
        let index = self.weapon_index(id, weapon)?;
        self.scene.conduct.loadouts.get_mut(id).ok_or(WorldError::NoMind)?.refill(index, blows);
        Ok(())
    }

    pub(crate) fn weapon_index(&self, id: AgentId, name: &str) -> Accepted<usize> {
        self.body_of(id)?;
        let personality = self.scene.me(id).ok_or(WorldError::NoMind)?.personality;
        let index = personality.weapons().position(|known| known == name);
        index.ok_or_else(|| WorldError::unknown("weapon", name, personality.weapons()))
    }
}
