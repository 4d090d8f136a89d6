//! The bodies, in columns with no gaps, and the handles into them.

use foeman_base::{Slots, push_snugly};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::agent::{Agent, Kinds, UpdateLevel};
use crate::error::CrowdError;
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::parallel::{self, CHUNK};
use crate::plane::flat;
use crate::presence::Presence;
use crate::report::{Body, Status};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "nearly every slot holds an agent")]
#[repr(u8)]
pub(crate) enum Slot {
    Player(Player),
    Agent(Agent),
}

/// Set in the slot of a [rover](crate::rovers). The other bits are its place among those.
const ROVER: u32 = 1 << 31;

/// A body that only the game moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) id: BodyId,
    pub(crate) at: DVec3,
    /// Where it was at the last step.
    pub(crate) was_at: DVec3,
    pub(crate) velocity: DVec3,
    pub(crate) facing: DVec2,
    pub(crate) radius: f64,
    pub(crate) height: f64,
}

/// A body's slot is its place in each column. It changes when bodies are sorted or removed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bodies {
    #[serde(deserialize_with = "share_kinds")]
    pub(crate) slots: Vec<Slot>,
    /// As of the last tick.
    pub(crate) presences: Vec<Presence>,
    pub(crate) update_levels: Vec<UpdateLevel>,
    pub(crate) slot_of: Slots<BodyId, u32>,
    #[serde(skip)]
    pub(crate) kinds: Kinds,
}

/// Some consecutive bodies, with their rows of an array of presences.
pub(crate) struct Chunk<'a> {
    pub(crate) first: usize,
    pub(crate) slots: &'a mut [Slot],
    pub(crate) update_levels: &'a mut [UpdateLevel],
    pub(crate) presences: &'a mut [Presence],
}

/// What one chunk of bodies has to say after a tick. No two share a line of cache.
#[repr(align(64))]
pub(crate) struct Report {
    pub(crate) outbox: Outbox,
    /// The square of the furthest that any is from where the grid has it.
    pub(crate) drift: f64,
}

impl Default for Report {
    fn default() -> Self {
        let mut outbox = Outbox::default();
        outbox.reserve(CHUNK / 8);
        Self { outbox, drift: 0.0 }
    }
}

impl Chunk<'_> {
    /// Calls `work` on each piece of this chunk, in parallel, with that piece's own report.
    pub(crate) fn split(self, reports: &mut Vec<Report>, work: impl Fn(Chunk, &mut Report) + Sync) {
        reports.resize_with(self.slots.len().div_ceil(CHUNK), Report::default);
        let columns = self.slots.chunks_mut(CHUNK).zip(self.update_levels.chunks_mut(CHUNK));
        let pieces = columns.zip(self.presences.chunks_mut(CHUNK)).zip(reports).enumerate();
        parallel::each(pieces, |(index, (((slots, update_levels), presences), report))| {
            work(
                Chunk { first: self.first + index * CHUNK, slots, update_levels, presences },
                report,
            );
        });
    }
}

impl Slot {
    pub(crate) fn agent(&self) -> Option<&Agent> {
        if let Self::Agent(agent) = self { Some(agent) } else { None }
    }

    pub(crate) fn agent_mut(&mut self) -> Option<&mut Agent> {
        if let Self::Agent(agent) = self { Some(agent) } else { None }
    }

    pub(crate) fn presence(&self) -> Presence {
        match self {
            Self::Player(player) => player.presence(),
            Self::Agent(agent) => agent.presence(),
        }
    }
}

impl Player {
    /// Heavier than any agent, so that a physics engine lets it shove them.
    const MASS: f64 = 1000.0;

    pub(crate) fn begin_step(&mut self, seconds: f64) {
        self.velocity = (self.at - self.was_at) / seconds;
        (self.was_at, self.facing) = (self.at, flat(self.velocity).normalize_or(self.facing));
    }

    fn presence(&self) -> Presence {
        Presence {
            velocity: flat(self.velocity),
            ..Presence::fixed(self.id, self.at, self.radius, self.height)
        }
    }

    #[inline]
    pub(crate) fn body(&self) -> Body {
        Body {
            at: self.at,
            altitude: 0.0,
            facing: self.facing,
            velocity: self.velocity,
            wanted_velocity: self.velocity,
            radius: self.radius,
            height: self.height,
            mass: Self::MASS,
            status: if self.velocity == DVec3::ZERO { Status::Resting } else { Status::Moving },
            stride: None,
            searches: 0,
        }
    }
}

impl Bodies {
    pub(crate) fn insert(&mut self, make: impl FnOnce(BodyId) -> Slot) -> BodyId {
        let id = self.slot_of.insert(0);
        self.attach(id, make(id));
        id
    }

    /// Gives a slot to a handle that has none.
    pub(crate) fn attach(&mut self, id: BodyId, body: Slot) {
        self.slot_of[id] = self.slots.len() as u32;
        self.update_levels.push(UpdateLevel::Full);
        push_snugly(&mut self.presences, body.presence());
        push_snugly(&mut self.slots, body);
    }

    /// A rover's place among the rovers.
    #[inline]
    pub(crate) fn rover(&self, id: BodyId) -> Option<usize> {
        self.slot_of.get(id)?.checked_sub(ROVER).map(|index| index as usize)
    }

    pub(crate) fn set_rover(&mut self, id: BodyId, index: usize) {
        self.slot_of[id] = ROVER + index as u32;
    }

    /// The last body takes over the slot. The handle must then be removed, or given another.
    pub(crate) fn detach(&mut self, id: BodyId) -> Result<Slot, CrowdError> {
        let slot = self.find(id)?;
        self.update_levels.swap_remove(slot);
        self.presences.swap_remove(slot);
        if let Some(moved) = self.presences.get(slot) {
            self.slot_of[moved.id] = slot as u32;
        }
        Ok(self.slots.swap_remove(slot))
    }

    pub(crate) fn swap(&mut self, a: usize, b: usize) {
        self.slots.swap(a, b);
        self.update_levels.swap(a, b);
        self.presences.swap(a, b);
        for slot in [a, b] {
            self.slot_of[self.presences[slot].id] = slot as u32;
        }
    }

    pub(crate) fn all(&mut self) -> Chunk<'_> {
        let Self { slots, update_levels, presences, .. } = self;
        Chunk { first: 0, slots, update_levels, presences }
    }

    #[inline]
    pub(crate) fn find(&self, id: BodyId) -> Result<usize, CrowdError> {
        let slot = self.slot_of.get(id).map(|&slot| slot as usize);
        slot.filter(|&slot| slot < self.slots.len()).ok_or(CrowdError::NoSuchBody)
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Result<&Slot, CrowdError> {
        Ok(&self.slots[self.find(id)?])
    }

    /// It wakes the body.
    pub(crate) fn get_mut(&mut self, id: BodyId) -> Result<&mut Slot, CrowdError> {
        let slot = self.find(id)?;
        self.update_levels[slot] = UpdateLevel::Full;
        Ok(&mut self.slots[slot])
    }

    pub(crate) fn agent_mut(&mut self, id: BodyId) -> Result<&mut Agent, CrowdError> {
        self.agent(id)?;
        self.get_mut(id)?.agent_mut().ok_or(CrowdError::IsPlayer)
    }

    /// For the checks of a call, which must not wake a body that it refuses.
    pub(crate) fn agent(&self, id: BodyId) -> Result<&Agent, CrowdError> {
        self.get(id)?.agent().ok_or(CrowdError::IsPlayer)
    }

    pub(crate) fn is_sound(&self, rovers: usize) -> bool {
        [self.slot_of.count().wrapping_sub(rovers), self.presences.len(), self.update_levels.len()]
            == [self.slots.len(); 3]
            && self
                .presences
                .iter()
                .enumerate()
                .all(|(slot, body)| self.find(body.id).ok() == Some(slot))
    }
}

/// Bodies of one kind come to share its definition again.
fn share_kinds<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Vec<Slot>, D::Error> {
    let (mut slots, mut kinds) = (Vec::deserialize(input)?, Kinds::default());
    for agent in slots.iter_mut().filter_map(Slot::agent_mut) {
        agent.def = kinds.of(&agent.def);
    }
    Ok(slots)
}
