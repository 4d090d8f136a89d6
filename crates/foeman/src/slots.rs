//! Things behind generational handles. Unlike a `SlotMap`, it can be saved together with the
//! handles that it will give out next, so that a loaded world goes on as its original does.

use std::ops::{Index, IndexMut};

use foeman_pack::{Damage, Pack, Reader, Unpacked, Writer};
use slotmap::{Key, KeyData};

/// A handle's bits are its generation, which is odd, above its index plus one.
const FIRST_GENERATION: u64 = 1 << 32;

#[derive(Clone, Debug)]
pub(crate) struct Slots<K, T> {
    /// An empty slot has the handle that it will be given next.
    entries: Vec<Entry<K, T>>,
    /// The last is used first.
    vacant: Vec<K>,
}

/// The handle lies beside the start of the value, which is where its busiest fields are.
#[derive(Clone, Debug)]
#[repr(C)]
struct Entry<K, T>(K, Option<T>);

impl<K, T> Default for Slots<K, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), vacant: Vec::new() }
    }
}

#[inline]
fn index(key: impl Key) -> usize {
    (key.data().as_ffi() as u32).wrapping_sub(1) as usize
}

/// The next handle of the same slot.
pub(crate) fn successor<K: Key>(key: K) -> K {
    KeyData::from_ffi(key.data().as_ffi().wrapping_add(2 * FIRST_GENERATION)).into()
}

/// Grows a list by an eighth, where a `Vec` would double: that is much to waste on large records.
pub(crate) fn push_snugly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 4);
    }
    list.push(item);
}

impl<K: Key, T> Slots<K, T> {
    /// None unless the handles name each of the first so many slots once.
    pub(crate) fn assemble(present: Vec<(K, T)>, vacant: Vec<K>) -> Option<Self> {
        let present = present.into_iter().map(|(key, value)| Entry(key, Some(value)));
        let mut entries: Vec<_> =
            present.chain(vacant.iter().map(|&key| Entry(key, None))).collect();
        entries.sort_by_cached_key(|entry| index(entry.0));
        let is_whole = entries.iter().enumerate().all(|(place, entry)| index(entry.0) == place);
        is_whole.then_some(Self { entries, vacant })
    }

    pub(crate) fn vacant(&self) -> &[K] {
        &self.vacant
    }

    /// The handle that [`Slots::insert`] will give.
    pub(crate) fn next_key(&self) -> K {
        let fresh = || KeyData::from_ffi(FIRST_GENERATION + self.entries.len() as u64 + 1).into();
        self.vacant.last().copied().unwrap_or_else(fresh)
    }

    pub(crate) fn insert(&mut self, value: T) -> K {
        let key = self.next_key();
        match self.vacant.pop() {
            Some(_) => self.entries[index(key)].1 = Some(value),
            None => push_snugly(&mut self.entries, Entry(key, Some(value))),
        }
        key
    }

    pub(crate) fn remove(&mut self, key: K) -> Option<T> {
        let entry = self.entries.get_mut(index(key)).filter(|entry| entry.0 == key)?;
        let value = entry.1.take()?;
        entry.0 = successor(key);
        self.vacant.push(entry.0);
        Some(value)
    }

    #[inline]
    pub(crate) fn get(&self, key: K) -> Option<&T> {
        self.entries.get(index(key)).filter(|entry| entry.0 == key)?.1.as_ref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, key: K) -> Option<&mut T> {
        self.entries.get_mut(index(key)).filter(|entry| entry.0 == key)?.1.as_mut()
    }

    /// Asks for so many lines of cache from the start of a slot, before they are needed.
    #[inline]
    pub(crate) fn fetch(&self, key: K, lines: usize) {
        foeman_nav::fetch::lines(self.entries.get(index(key)..).unwrap_or_default(), lines);
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (K, &T)> + Clone {
        self.entries.iter().filter_map(|Entry(key, value)| Some((*key, value.as_ref()?)))
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = K> + Clone {
        self.iter().map(|(key, _)| key)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.iter().map(|(_, value)| value)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().filter_map(|Entry(_, value)| value.as_mut())
    }
}

impl<K: Key, T> Index<K> for Slots<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        self.get(key).expect("the handle was checked before")
    }
}

impl<K: Key, T> IndexMut<K> for Slots<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        self.get_mut(key).expect("the handle was checked before")
    }
}

impl<K: Key + Pack, T: Pack> Pack for Slots<K, T> {
    const LAYOUT: u64 = <(Vec<(K, T)>, Vec<K>)>::LAYOUT;

    fn pack(&self, out: &mut Writer) {
        self.len().pack(out);
        for (key, value) in self.iter() {
            key.pack(out);
            value.pack(out);
        }
        self.vacant.pack(out);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        Self::assemble(input.read()?, input.read()?).ok_or(Damage::Impossible("handle"))
    }
}
