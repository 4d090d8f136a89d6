//! The parts of a mind that most minds have no use for at any one time. A mind borrows each from a
//! pool for an update, and keeps it only while it holds something.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

pub(crate) trait Part: Sized + 'static {
    /// What a mind that lacks the part reads.
    const BLANK: &'static Self;

    /// A blank one, with room for its usual contents.
    fn with_room() -> Self;

    /// Makes the part blank if it holds nothing that still matters, and says whether it did.
    fn clear_if_unused(&mut self) -> bool;
}

/// Reads as blank while the part is absent. Writing to it then allocates one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pooled<T>(Option<Box<T>>);

impl<T> Pooled<T> {
    pub(crate) const ABSENT: Self = Self(None);

    /// Prefetches the part, and says whether there is one.
    #[inline]
    pub(crate) fn fetch(&self) -> bool {
        let part = self.0.as_deref().map(std::slice::from_ref);
        part.map(|part| foeman_nav::fetch::lines(part, size_of::<T>().div_ceil(64) + 1)).is_some()
    }
}

impl<T: Part> Deref for Pooled<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or(T::BLANK)
    }
}

impl<T: Part> DerefMut for Pooled<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        self.0.get_or_insert_with(allocate)
    }
}

#[cold]
fn allocate<T: Part>() -> Box<T> {
    Box::new(T::with_room())
}

/// Blank parts.
#[derive(Debug)]
pub(crate) struct Pool<T>(Vec<Box<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Part> Pool<T> {
    #[inline]
    pub(crate) fn lend(&mut self, to: &mut Pooled<T>) {
        if to.0.is_none() {
            to.0 = self.0.pop();
        }
    }

    #[inline]
    pub(crate) fn reclaim(&mut self, from: &mut Pooled<T>) {
        if let Some(part) = from.0.take_if(|part| part.clear_if_unused()) {
            self.0.push(part);
        }
    }

    /// Allocates `count` parts if none are left, so that few ticks allocate as the need grows.
    #[inline]
    pub(crate) fn restock(&mut self, count: usize) {
        if self.0.is_empty() {
            self.0.reserve_exact(self.0.capacity() + count);
            self.0.resize_with(count, allocate);
        }
    }

    /// Moves parts from or to `store` until this pool has `count`, or the store has none.
    #[inline]
    pub(crate) fn level(&mut self, count: usize, store: &mut Self) {
        if self.0.len() > count {
            store.0.extend(self.0.drain(count..));
        } else if self.0.len() < count {
            self.0.reserve(4 * count);
            self.0.extend(store.0.drain(store.0.len().saturating_sub(count - self.0.len())..));
        }
    }
}
