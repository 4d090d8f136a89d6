//! What anyone may know of an agent or a player. The game's calls write it, and the gate its stats and stance.

use std::sync::Arc;

use foeman_base::{AgentId, Name, OrderId, Rng, Slots, unbounded};
use foeman_cast::{HEALTH, PROP_TAG, Personality};
use foeman_crowd::{BodyId, Trip, TripId};
use foeman_nav::LinkId;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::event::{Event, Stance};
use crate::stats::Stats;

/// Fields that every think reads come first, so that they share cache lines.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)]
pub struct Agent {
    /// The personality's index in the cast; none for a player.
    pub personality: Option<usize>,
    /// None while it is dead or asleep.
    pub body: Option<BodyId>,
    pub link: Option<LinkId>,
    pub staggered_until: f64,
    /// Its height while it is crouched; 0 while it stands.
    pub crouch: f32,
    /// The teams that the agent targets, as a bit mask.
    pub hostile: u64,
    /// These two follow the stat `health`. Only [`Agents`] sets them.
    #[serde(serialize_with = "unbounded")]
    pub health_share: f64,
    #[serde(serialize_with = "unbounded")]
    pub full_health: f64,
    pub order: Option<Order>,
    pub team: u8,
    pub is_targetable: bool,
    pub game_moves_it: bool,
    /// The game named who dealt the last wound, so an attacker that hears nothing has missed.
    pub are_wounds_attributed: bool,
    pub reported_facing: Option<DVec2>,

    pub hurt_at: f64,
    pub tags: Arc<[Name]>,
    pub name: Option<Name>,
    pub home: Home,

    /// For what happens to the agent from outside; its mind has a stream of its own.
    pub random: Rng,
}

/// Where an agent belongs when nothing is happening.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Home {
    pub at: DVec3,
    pub facing: DVec2,
    pub route: Arc<[DVec3]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Order {
    pub id: OrderId,
    pub trip: Trip,
    /// The order's trip. None while a stagger has paused it.
    pub running: Option<TripId>,
}

impl Agent {
    /// The size in bytes of the leading fields that every think reads, for prefetching.
    pub const THINKING_PART: usize = std::mem::offset_of!(Self, team);

    pub fn new(body: Option<BodyId>, team: u8, tags: Arc<[Name]>, random: Rng) -> Self {
        Self {
            name: None,
            personality: None,
            body,
            game_moves_it: false,
            are_wounds_attributed: false,
            reported_facing: None,
            team,
            hostile: 0,
            is_targetable: true,
            tags,
            health_share: 1.0,
            full_health: 0.0,
            hurt_at: f64::NEG_INFINITY,
            staggered_until: f64::NEG_INFINITY,
            crouch: 0.0,
            home: Home::default(),
            order: None,
            link: None,

            random,
        }
    }

    #[inline]
    pub fn can_be_targeted(&self) -> bool {
        self.is_targetable && self.body.is_some()
    }

    #[inline]
    pub fn is_crouched(&self) -> bool {
        self.crouch > 0.0
    }

    /// Its height now, given that at which it stands.
    #[inline(always)]
    pub fn height(&self, standing: f64) -> f64 {
        if self.is_crouched() { self.crouch.into() } else { standing }
    }

    /// Crouches, if its personality can, or stands. Gives the event if that changes its height.
    pub fn take_stance(
        &mut self,
        id: AgentId,
        kind: &Personality,
        crouches: bool,
    ) -> Option<Event> {
        let low = kind.crouch.filter(|_| crouches);
        let crouch = low.unwrap_or(0.0) as f32;
        let has_changed = std::mem::replace(&mut self.crouch, crouch) != crouch;
        let (stance, height) =
            low.map_or((Stance::Standing, kind.body.height), |it| (Stance::Crouched, it));
        has_changed.then_some(Event::Stance { agent: id, stance, height })
    }

    pub fn is_prop(&self) -> bool {
        self.tags.iter().any(|tag| tag == PROP_TAG)
    }

    #[inline]
    pub fn is_hostile_to(&self, other: &Agent) -> bool {
        self.hostile >> other.team & 1 == 1
    }

    #[inline]
    fn note_health(&mut self, health: f64, full: f64) {
        (self.health_share, self.full_health) =
            (if full > 0.0 { health / full } else { 1.0 }, full);
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Agents {
    pub slots: Slots<AgentId, Agent>,
    pub stats: Stats,
    /// Each body's agent, by the body's index.
    owners: Vec<Option<(BodyId, AgentId)>>,
    /// Agents without a personality, in index order. Some may be dead or removed.
    players: Vec<AgentId>,
    /// What the game has said that some are doing.
    pub activities: Vec<ReportedActivity>,
    pub summons: Vec<Summoned>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReportedActivity {
    pub agent: AgentId,
    pub name: Name,
    pub since: f64,
}

/// An agent that another has called.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Summoned {
    pub agent: AgentId,
    pub by: AgentId,
    /// Once it is dead: when it is taken out of the world.
    pub removed_at: Option<f64>,
}

impl Agents {
    pub fn insert(&mut self, agent: Agent, stats: &[f64], world_number: u16) -> AgentId {
        let id = self.slots.insert_marked(agent, world_number);
        self.set_stats(id, stats, stats[HEALTH]);
        self.own_body(id);
        id
    }

    pub fn set_stats(&mut self, id: AgentId, stats: &[f64], full_health: f64) {
        self.slots[id].note_health(stats[HEALTH], full_health);
        self.stats.set_row(id, stats);
    }

    /// Health above the full raises the full. None if there is no such agent.
    #[inline]
    pub fn set_stat(&mut self, id: AgentId, stat: usize, value: f64) -> Option<()> {
        let agent = self.slots.get_mut(id)?;
        if stat == HEALTH {
            agent.note_health(value, agent.full_health.max(value));
        }
        self.stats.set(id, stat, value);
        Some(())
    }

    /// Each agent must then be [given its stats](Self::set_stats).
    pub fn from_slots(slots: Slots<AgentId, Agent>) -> Self {
        let (ids, mut agents): (Vec<_>, _) =
            (slots.keys().collect(), Self { slots, ..Self::default() });
        ids.into_iter().for_each(|id| agents.own_body(id));
        agents
    }

    pub fn give_body(&mut self, id: AgentId, body: BodyId) {
        self.slots[id].body = Some(body);
        self.own_body(id);
    }

    fn own_body(&mut self, id: AgentId) {
        let Some(body) = self.slots[id].body else { return };
        if self.owners.len() <= body.index() {
            self.owners.resize(body.index() + 1, None);
        }
        self.owners[body.index()] = Some((body, id));
        if self.slots[id].personality.is_none() {
            self.players.retain(|&player| player != id && self.slots.get(player).is_some());
            let place = self.players.partition_point(|player| player.index() < id.index());
            self.players.insert(place, id);
        }
    }

    pub fn activity_of(&self, id: AgentId) -> Option<&ReportedActivity> {
        self.activities.iter().find(|it| it.agent == id)
    }

    /// How many of an agent's summons are alive.
    pub fn summons_of(&self, id: AgentId) -> usize {
        self.summons.iter().filter(|it| it.by == id && it.removed_at.is_none()).count()
    }

    /// The living bodies that the game controls.
    pub fn game_controlled(&self) -> impl Iterator<Item = (AgentId, &Agent)> + Clone {
        let present = self.players.iter().filter_map(|&id| Some((id, self.get(id)?)));
        present.filter(|(_, it)| it.body.is_some())
    }

    /// The living bodies that the game controls, less its props.
    pub fn players(&self) -> impl Iterator<Item = (AgentId, &Agent)> + Clone {
        self.game_controlled().filter(|(_, it)| !it.is_prop())
    }

    #[inline]
    pub fn get(&self, id: AgentId) -> Option<&Agent> {
        self.slots.get(id)
    }

    /// Whose body this is or was, until its slot is used again.
    #[inline]
    pub fn owner(&self, body: BodyId) -> Option<AgentId> {
        self.owners.get(body.index())?.filter(|(known, _)| *known == body).map(|(_, id)| id)
    }
}
