//! Runs independent pieces of work, on threads where there are any.
//!
//! The pieces are cut by count, never by the number of threads, and their results are read in
//! order, so every thread count gives the same bits.

use std::cell::Cell;

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Bodies in one piece: enough work to be worth waking a thread for.
pub(crate) const CHUNK: usize = 256;

thread_local! {
    static IS_CONFINED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` so that no step within it starts or uses another thread, as an engine needs whose
/// scripts may only be called on its own. The results are the same.
pub fn on_this_thread<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_CONFINED.set(self.0);
        }
    }
    let _restore = Restore(IS_CONFINED.replace(true));
    work()
}

/// Whether so many pieces of work should go to rayon's pool.
#[cfg(feature = "threads")]
#[doc(hidden)]
pub fn worth_threads(pieces: usize) -> bool {
    pieces > 1 && !IS_CONFINED.get() && rayon::current_num_threads() > 1
}

pub(crate) fn each<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    #[cfg(feature = "threads")]
    if worth_threads(items.len()) {
        return items.par_iter_mut().enumerate().for_each(|(index, item)| work(index, item));
    }
    items.iter_mut().enumerate().for_each(|(index, item)| work(index, item));
}

/// Calls `work` on matching chunks of two arrays, with that chunk's own output.
pub(crate) fn each_chunk<A: Send, B: Send, O: Send + Default>(
    first: &mut [A],
    second: &mut [B],
    outputs: &mut Vec<O>,
    work: impl Fn(&mut [A], &mut [B], &mut O) + Sync,
) {
    outputs.resize_with(first.len().div_ceil(CHUNK), O::default);
    #[cfg(feature = "threads")]
    if worth_threads(outputs.len()) {
        let chunks = first.par_chunks_mut(CHUNK).zip(second.par_chunks_mut(CHUNK));
        return chunks.zip(outputs).for_each(|((a, b), output)| work(a, b, output));
    }
    let chunks = first.chunks_mut(CHUNK).zip(second.chunks_mut(CHUNK));
    chunks.zip(outputs).for_each(|((a, b), output)| work(a, b, output));
}
