//! The flat array of bodies, and the handles into it.

use foeman_pack::Pack;
use glam::{DVec2, DVec3};

use crate::agent::Agent;
use crate::error::CrowdError;
use crate::plane::flat;
use crate::presence::{Presence, Stance};
use crate::report::{Body, Status};

/// Names one body. It stops working when the body is removed, even if its slot is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pack)]
pub struct BodyId {
    slot: u32,
    generation: u32,
}

impl BodyId {
    pub(crate) const NOBODY: Self = Self { slot: u32::MAX, generation: 0 };

    /// A small number that no other living body has, for indexing the game's own arrays.
    pub fn index(self) -> usize {
        self.slot as usize
    }

    pub(crate) fn bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }
}

#[derive(Clone, Debug, Pack)]
#[expect(clippy::large_enum_variant, reason = "nearly every slot holds an agent")]
pub(crate) enum Slot {
    Vacant,
    Player(Player),
    Agent(Agent),
}

/// A body that only the game moves.
#[derive(Clone, Debug, Pack)]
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

#[derive(Clone, Debug, Default, Pack)]
pub(crate) struct Bodies {
    pub(crate) slots: Vec<Slot>,
    vacant: Vec<BodyId>,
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
            Self::Vacant => Presence::ABSENT,
            Self::Player(player) => player.presence(),
            Self::Agent(agent) => agent.presence(),
        }
    }

    fn is_named_by(&self, id: BodyId) -> bool {
        match self {
            Self::Vacant => false,
            Self::Player(player) => player.id == id,
            Self::Agent(agent) => agent.id == id,
        }
    }
}

impl Player {
    /// Heavier than any agent, so that a physics engine lets it shove them.
    const MASS: f64 = 1000.0;

    fn presence(&self) -> Presence {
        Presence {
            at: flat(self.at),
            velocity: flat(self.velocity),
            y: self.at.y,
            radius: self.radius,
            height: self.height,
            id: self.id,
            stance: Stance::Fixed,
            ..Presence::ABSENT
        }
    }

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
    /// The handle that the next [`insert`](Self::insert) must use.
    pub(crate) fn next_id(&self) -> BodyId {
        match self.vacant.last() {
            Some(last) => BodyId { generation: last.generation.wrapping_add(1), ..*last },
            None => BodyId { slot: self.slots.len() as u32, generation: 0 },
        }
    }

    pub(crate) fn insert(&mut self, body: Slot) {
        match self.vacant.pop() {
            Some(last) => self.slots[last.index()] = body,
            None => self.slots.push(body),
        }
    }

    pub(crate) fn remove(&mut self, id: BodyId) -> Result<Slot, CrowdError> {
        let body = std::mem::replace(self.get_mut(id)?, Slot::Vacant);
        self.vacant.push(id);
        Ok(body)
    }

    #[inline]
    pub(crate) fn get(&self, id: BodyId) -> Result<&Slot, CrowdError> {
        self.slots.get(id.index()).filter(|s| s.is_named_by(id)).ok_or(CrowdError::NoSuchBody)
    }

    pub(crate) fn get_mut(&mut self, id: BodyId) -> Result<&mut Slot, CrowdError> {
        self.slots.get_mut(id.index()).filter(|s| s.is_named_by(id)).ok_or(CrowdError::NoSuchBody)
    }

    pub(crate) fn agent_mut(&mut self, id: BodyId) -> Result<&mut Agent, CrowdError> {
        self.get_mut(id)?.agent_mut().ok_or(CrowdError::IsPlayer)
    }

    pub(crate) fn agents_mut(&mut self) -> impl Iterator<Item = &mut Agent> {
        self.slots.iter_mut().filter_map(Slot::agent_mut)
    }
}

impl Bodies {
    pub(crate) fn is_sound(&self) -> bool {
        let mut vacant: Vec<usize> = self.vacant.iter().map(|id| id.index()).collect();
        vacant.sort_unstable();
        let slots = || self.slots.iter().enumerate();
        slots().filter(|(_, slot)| matches!(slot, Slot::Vacant)).map(|(index, _)| index).eq(vacant)
            && slots().all(|(index, slot)| {
                matches!(slot, Slot::Vacant) || slot.presence().id.index() == index
            })
    }
}
