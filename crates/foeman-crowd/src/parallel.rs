//! Runs independent pieces of work, on threads where there are any.
//!
//! The pieces are cut by count, never by the number of threads, and their results are read in
//! order, so every thread count gives the same bits.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Bodies in one piece: enough work to be worth waking a thread for.
pub(crate) const CHUNK: usize = 256;

#[cfg(feature = "threads")]
fn worth_threads(pieces: usize) -> bool {
    pieces > 1 && rayon::current_num_threads() > 1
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
