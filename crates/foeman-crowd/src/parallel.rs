//! Runs independent pieces of work, on threads where there are any.
//!
//! The pieces are cut by count, never by the number of threads, and their results are read in
//! order, so every thread count gives the same bits.

use std::cell::Cell;
#[cfg(feature = "threads")]
use std::sync::{Mutex, PoisonError};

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

/// Threads take the pieces one at a time, so uneven ones are shared out evenly.
pub(crate) fn each<T>(pieces: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    #[cfg(feature = "threads")]
    if worth_threads(pieces.len()) {
        let threads = rayon::current_num_threads().min(pieces.len());
        let pieces = Mutex::new(pieces);
        let next = || pieces.lock().unwrap_or_else(PoisonError::into_inner).next();
        return (0..threads).into_par_iter().for_each(|_| std::iter::from_fn(next).for_each(&work));
    }
    pieces.for_each(work);
}
