//! State that most bodies lack most of the time. It is kept outside them, so that they stay small.

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

use foeman_pack::{Pack, Reader, Unpacked, Writer};

/// Something with a state in which it says nothing.
pub(crate) trait Blank: Clone + 'static {
    fn blank() -> &'static Self;

    fn clear(&mut self) {
        self.clone_from(Self::blank());
    }
}

/// Reads as blank while it is absent. Writing to it then allocates, unless it was
/// [provided](Spares::provide) first.
#[derive(Clone, Debug)]
pub(crate) struct Rare<T>(Option<Box<T>>);

impl<T: Blank> Rare<T> {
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

impl<T: Blank> Deref for Rare<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.as_deref().unwrap_or(T::blank())
    }
}

impl<T: Blank> DerefMut for Rare<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0.get_or_insert_with(|| Box::new(T::blank().clone()))
    }
}

impl<T: Pack> Pack for Rare<T> {
    const LAYOUT: u64 = Option::<T>::LAYOUT;

    fn pack(&self, out: &mut Writer) {
        self.0.pack(out);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        input.read().map(Self)
    }
}

/// Blank values that no body needs now. They are all alike, so who gets which changes no result.
pub(crate) struct Spares<T>(Mutex<Vec<Box<T>>>);

impl<T: Blank> Spares<T> {
    pub(crate) fn provide(&self, rare: &mut Rare<T>) {
        if rare.0.is_none() {
            let spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
            rare.0 = spare.or_else(|| Some(Box::new(T::blank().clone())));
        }
    }

    pub(crate) fn take_back(&self, rare: &mut Rare<T>) {
        if let Some(mut value) = rare.0.take() {
            value.clear();
            self.0.lock().unwrap_or_else(PoisonError::into_inner).push(value);
        }
    }

    /// Makes sure of so many. The list has room for those that are out now to come back.
    pub(crate) fn stock(&mut self, count: usize) {
        let spares = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        spares.reserve((2 * count).saturating_sub(spares.len()));
        spares.resize_with(count.max(spares.len()), || Box::new(T::blank().clone()));
    }
}

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}
