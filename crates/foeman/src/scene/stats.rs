//! An agent's stats, in the order of the cast's lexicon.

use std::ops::{Deref, DerefMut};

use foeman_pack::{Pack, Reader, Unpacked, Writer};
use smallvec::SmallVec;

/// Up to this many lie in the agent's own record, so that a think follows no pointer to them.
const INLINE: usize = 6;

#[derive(Debug)]
pub(crate) struct Stats(SmallVec<[f64; INLINE]>);

/// `SmallVec`'s own goes item by item, which shows in a checkpoint.
impl Clone for Stats {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(self))
    }
}

impl FromIterator<f64> for Stats {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl Deref for Stats {
    type Target = [f64];

    #[inline]
    fn deref(&self) -> &[f64] {
        &self.0
    }
}

impl DerefMut for Stats {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.0
    }
}

impl Pack for Stats {
    const LAYOUT: u64 = Vec::<f64>::LAYOUT;

    fn pack(&self, out: &mut Writer) {
        self.len().pack(out);
        self.iter().for_each(|value| value.pack(out));
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        Ok(Vec::<f64>::unpack(input)?.into_iter().collect())
    }
}
