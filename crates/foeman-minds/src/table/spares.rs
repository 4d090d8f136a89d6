//! The pools from which minds borrow their memories and troubles. Each run of minds has a small one
//! of its own, so that threads share nothing, and the table has a store that keeps those level.

use crate::mind::{Memory, Mind, Pool, Troubles};

/// Enough for the minds of one run that begin to need a part in one tick, bar a rare burst.
const IN_A_RUN: usize = 3;
/// The store grows by this many parts, and one more for each run.
const LEAST_GROWTH: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Spares {
    memories: Pool<Memory>,
    troubles: Pool<Troubles>,
}

impl Spares {
    /// Runs `update` on a mind that has all of its parts.
    #[inline(always)]
    pub(super) fn lend_to<T>(&mut self, mind: &mut Mind, update: impl FnOnce(&mut Mind) -> T) -> T {
        self.memories.lend(&mut mind.memory);
        self.troubles.lend(&mut mind.troubles);
        let result = update(mind);
        self.memories.reclaim(&mut mind.memory);
        self.troubles.reclaim(&mut mind.troubles);
        result
    }

    /// For the store of a table that has this many runs.
    #[inline]
    pub(super) fn restock(&mut self, runs: usize) {
        self.memories.restock(LEAST_GROWTH + runs);
        self.troubles.restock(LEAST_GROWTH + runs);
    }

    /// For the pools of a run.
    #[inline]
    pub(super) fn level(&mut self, store: &mut Self) {
        self.memories.level(IN_A_RUN, &mut store.memories);
        self.troubles.level(IN_A_RUN, &mut store.troubles);
    }
}
