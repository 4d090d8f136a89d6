//! The handle of a body.

use foeman_base::Key;
use serde::{Deserialize, Serialize};

/// Names one body. It stops working when the body is removed, even if its index is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct BodyId(Key);

/// A handle as recordings hold it, with both numbers counted from 0.
#[derive(Serialize, Deserialize)]
struct Stored {
    index: u32,
    generation: u32,
}

impl BodyId {
    /// A small number that no other living body has, for indexing the game's own arrays.
    #[inline]
    pub fn index(self) -> usize {
        self.0.index()
    }
}

impl From<Key> for BodyId {
    #[inline]
    fn from(key: Key) -> Self {
        Self(key)
    }
}

impl From<BodyId> for Key {
    #[inline]
    fn from(id: BodyId) -> Self {
        id.0
    }
}

impl From<Stored> for BodyId {
    fn from(Stored { index, generation }: Stored) -> Self {
        Self(Key::from_bits(u64::from(generation) << 33 | u64::from(index.wrapping_add(1))))
    }
}

impl From<BodyId> for Stored {
    fn from(id: BodyId) -> Self {
        Self { index: id.index() as u32, generation: (id.0.to_bits() >> 33) as u32 }
    }
}
