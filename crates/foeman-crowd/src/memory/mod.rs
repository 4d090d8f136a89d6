//! Memory that is kept and reused, so that a steady tick allocates nothing.

mod pool;
mod scratch;

pub(crate) use pool::{Blank, Pool, Pooled};
pub(crate) use scratch::Scratch;

/// Gives a list room for so many in all.
pub(crate) fn reserve_total<T>(list: &mut Vec<T>, items: usize) {
    list.reserve(items.saturating_sub(list.len()));
}
