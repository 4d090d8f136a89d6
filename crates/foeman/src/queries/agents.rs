//! Queries on agents, teams, stats, facts and objects.

use foeman_base::{AgentId, Name, ObjectId};
use foeman_cast::{Cast, Personality};
use foeman_scene::Object;

use crate::error::{Accepted, WorldError};
use crate::sim::{Counters, Settings, index_in};
use crate::world::World;

impl World {
    /// The seconds that have been stepped.
    pub fn time(&self) -> f64 {
        self.sim.scene.now
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.sim.settings
    }

    /// The personalities.
    pub fn cast(&self) -> &Cast {
        &self.sim.scene.cast
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        Counters { ways: self.sim.scene.crowd.counters(), ..self.sim.counters }
    }

    /// Every agent and player that has not been removed, the dead too.
    pub fn agents(&self) -> impl Iterator<Item = AgentId> {
        self.sim.scene.agents.slots.keys()
    }

    /// An agent's personality; none for a player.
    pub fn personality_of(&self, id: AgentId) -> Accepted<Option<&Personality>> {
        Ok(self.sim.agent(id)?.personality.map(|index| self.sim.scene.cast.at(index)))
    }

    /// Whether the game's physics moves an agent, as [`crate::Spawn::game_moves_it`] or a director
    /// said.
    pub fn game_moves_it(&self, id: AgentId) -> Accepted<bool> {
        Ok(self.sim.agent(id)?.game_moves_it)
    }

    /// The name that it was [given](World::set_name), or else one such as `orc#3`.
    pub fn name(&self, id: AgentId) -> Accepted<Name> {
        self.sim.name(id)
    }

    /// Whether it is in play: not removed, [killed](World::kill) or [asleep](World::sleep). Health of 0
    /// does not make it dead, and it is dead during its death animation.
    pub fn is_alive(&self, id: AgentId) -> bool {
        self.sim.body_of(id).is_ok()
    }

    /// Whether it has been put to [sleep](World::sleep), living or dead.
    pub fn is_asleep(&self, id: AgentId) -> bool {
        self.sim.is_asleep(id)
    }

    /// Whether it has been killed, and neither revived nor removed. It may be asleep too.
    pub fn is_dead(&self, id: AgentId) -> bool {
        self.sim.is_dead(id)
    }

    /// Whether agents may take it for a target: it is alive, and the game has not said otherwise.
    pub fn is_targetable(&self, id: AgentId) -> bool {
        self.sim.agent(id).is_ok_and(|agent| agent.can_be_targeted())
    }

    /// A stat of an agent or player, living or dead; 0 if only others have it.
    pub fn stat(&self, id: AgentId, name: &str) -> Accepted<f64> {
        self.sim.agent(id)?;
        Ok(self.sim.scene.agents.stats.get(id, self.sim.stat_index(name)?))
    }

    /// Each stat that the cast names, with its value for an agent or player.
    pub fn stats(&self, id: AgentId) -> Accepted<impl Iterator<Item = (&Name, f64)>> {
        self.sim.agent(id)?;
        let names = self.sim.scene.cast.symbols().stats.iter();
        Ok(names.zip(self.sim.scene.agents.stats.row(id).iter().copied()))
    }

    /// Its health as a share of the most that it has had; 1 if it has never had any.
    pub fn health_share(&self, id: AgentId) -> Accepted<f64> {
        Ok(self.sim.agent(id)?.health_share)
    }

    /// The side that an agent or player is on.
    pub fn team(&self, id: AgentId) -> Accepted<&Name> {
        Ok(self.sim.scene.teams.name(self.sim.agent(id)?.team))
    }

    /// Whether one would take the other for a target, if that were targetable.
    pub fn is_hostile(&self, id: AgentId, other: AgentId) -> bool {
        let pair = self.sim.scene.agents.get(id).zip(self.sim.scene.agents.get(other));
        id != other && pair.is_some_and(|(agent, other)| agent.is_hostile_to(other))
    }

    /// What formulas read as `fact.NAME`.
    pub fn fact(&self, name: &str) -> Accepted<f64> {
        let facts = &self.sim.scene.cast.symbols().facts;

        Ok(self.sim.scene.fact(index_in("fact", facts, name)?))
    }

    /// Every object.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.sim.scene.objects.all()
    }

    /// The agents that have reserved an object.
    pub fn users_of(&self, id: ObjectId) -> Accepted<&[AgentId]> {
        self.sim.scene.objects.get(id).ok_or(WorldError::NoSuchObject)?;
        Ok(self.sim.scene.conduct.claims.users_of(id))
    }
}
