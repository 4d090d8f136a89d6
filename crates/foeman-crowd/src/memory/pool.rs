//! State that most bodies lack most of the time. It is kept outside them, so that they stay small.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

/// Something with a state in which it says nothing.
pub(crate) trait Blank: Clone + 'static {
    fn blank() -> &'static Self;

    fn clear(&mut self) {
        self.clone_from(Self::blank());
    }
}

/// Reads as blank while it is absent. Writing to it then allocates, unless it was
/// [provided](Pool::provide) first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pooled<T>(Option<Box<T>>);

impl<T: Blank> Pooled<T> {
    pub(crate) const ABSENT: Self = Self(None);

    #[inline]
    pub(crate) fn is_present(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub(crate) fn present_mut(&mut self) -> Option<&mut T> {
        self.0.as_deref_mut()
    }

    pub(crate) fn clear(&mut self) {
        self.0.iter_mut().for_each(|value| value.clear());
    }
}

impl<T: Blank> Deref for Pooled<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or(T::blank())
    }
}

impl<T: Blank> DerefMut for Pooled<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.get_or_insert_with(|| Box::new(T::blank().clone()))
    }
}

/// Blank values that no body needs now. They are all alike, so who gets which changes no result.
pub(crate) struct Pool<T>(Mutex<FreeList<T>>);

struct FreeList<T> {
    values: Vec<Box<T>>,
    /// How many have been made, whether they are here or lent.
    made: usize,
}

impl<T: Blank> Pool<T> {
    /// When they run out, half as many again are made, so that it happens ever more seldom.
    pub(crate) fn provide(&self, pooled: &mut Pooled<T>) {
        if pooled.0.is_none() {
            let mut free = self.free();
            if free.values.is_empty() {
                let more = free.made / 2 + 1;
                free.make(more);
            }
            pooled.0 = free.values.pop();
        }
    }

    pub(crate) fn take_back(&self, pooled: &mut Pooled<T>) {
        if let Some(mut value) = pooled.0.take() {
            value.clear();
            self.free().values.push(value);
        }
    }

    /// Makes sure that so many have been made.
    pub(crate) fn fill_to(&self, count: usize) {
        let mut free = self.free();
        let more = count.saturating_sub(free.made);
        free.make(more);
    }

    fn free(&self) -> MutexGuard<'_, FreeList<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Blank> FreeList<T> {
    fn make(&mut self, more: usize) {
        self.made += more;
        self.values.reserve(self.made.saturating_sub(self.values.len()));
        self.values.extend((0..more).map(|_| Box::new(T::blank().clone())));
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::new(FreeList { values: Vec::new(), made: 0 }))
    }
}
