//! Handles. One that outlives what it names gives an error, and never names something else.

use foeman_pack::{Pack, Reader, Unpacked, Writer};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use slotmap::{Key, KeyData, new_key_type};

new_key_type! {
    /// Names an agent or a player.
    pub struct AgentId;
    /// Names an [`Object`](crate::Object).
    pub struct ObjectId;
}

macro_rules! handle {
    ($id:ident, $field:literal) => {
        impl $id {
            /// A small number that no other present one has, for indexing the game's own arrays.
            /// It is used again after a removal.
            pub fn index(self) -> usize {
                (self.to_bits() as u32).wrapping_sub(1) as usize
            }

            /// The handle as a number, to be stored or passed to another language.
            pub fn to_bits(self) -> u64 {
                self.data().as_ffi()
            }

            /// The handle that gave this number.
            pub fn from_bits(bits: u64) -> Self {
                KeyData::from_ffi(bits).into()
            }
        }

        impl Pack for $id {
            const LAYOUT: u64 = <(u32, u32)>::LAYOUT;

            #[inline]
            fn pack(&self, out: &mut Writer) {
                (self.to_bits() as u32, (self.to_bits() >> 32) as u32).pack(out);
            }

            fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
                let (slot, generation): (u32, u32) = input.read()?;
                Ok(Self::from_bits(u64::from(generation) << 32 | u64::from(slot)))
            }
        }

        /// As a table of one entry, so that a tool can find handles in any event.
        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let mut map = serializer.serialize_map(Some(1))?;
                map.serialize_entry($field, &self.to_bits())?;
                map.end()
            }
        }
    };
}

handle!(AgentId, "agent_id");
handle!(ObjectId, "object_id");

/// Names one move order, so that its ending can be told from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Pack)]
pub struct OrderId(pub(crate) u64);

/// Names one run of one of the game's own behaviors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Pack)]
pub struct ActionId {
    #[serde(skip)]
    pub(crate) agent: AgentId,
    pub(crate) serial: u32,
}

/// Names a director at work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Pack)]
pub struct DirectorId(pub(crate) u32);

/// Names a squad. It displays as `squad 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Pack)]
pub struct SquadId(pub(crate) u32);

impl std::fmt::Display for SquadId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "squad {}", self.0)
    }
}

/// Names one spawn that a director has put to the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Pack)]
pub struct SpawnTicket(pub(crate) u64);

macro_rules! numbered {
    ($($id:ident: $bits:ty),*) => {$(
        impl $id {
            /// The handle as a number from 1 up, to be stored or passed to another language.
            pub fn to_bits(self) -> $bits {
                self.0
            }

            /// The handle that gave this number.
            pub fn from_bits(bits: $bits) -> Self {
                Self(bits)
            }
        }
    )*};
}

numbered!(OrderId: u64, DirectorId: u32, SquadId: u32, SpawnTicket: u64);

impl ActionId {
    /// The handle as its agent and a number, for the game's own save.
    pub fn to_parts(self) -> (AgentId, u32) {
        (self.agent, self.serial)
    }

    /// The handle that gave these.
    pub fn from_parts(agent: AgentId, serial: u32) -> Self {
        Self { agent, serial }
    }
}
