//! Things behind generational handles. Unlike the `slotmap` crate's, this map is saved together with
//! the handles that it will give out next, so that a loaded world goes on as its original does.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The inside of a handle. Handles sort by their index first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key {
    /// The index plus one, so that a handle's bits are never 0.
    slot: u32,
    /// Always odd.
    generation: NonZeroU32,
}

impl Key {
    /// Its place in an array.
    #[inline]
    pub fn index(self) -> usize {
        self.slot.wrapping_sub(1) as usize
    }

    /// The generation above the slot.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.slot)
    }

    /// The key that gave these bits.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: NonZeroU32::MIN | (bits >> 32) as u32 }
    }

    /// How many keys its slot has had before it, of those with the same [mark](Slots::insert_marked).
    pub fn reuses(self) -> u16 {
        self.generation.get() as u16 >> 1
    }

    /// The next key of the same slot.
    pub fn successor(self) -> Self {
        Self::from_bits(self.to_bits().wrapping_add(2 << 32))
    }
}

/// A key that names nothing.
impl Default for Key {
    fn default() -> Self {
        Self::from_bits(u32::MAX.into())
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot, self.generation)
    }
}

/// Grows a list by an eighth, where a `Vec` would double: that is much to waste on large records.
pub fn push_snugly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 4);
    }
    list.push(item);
}

/// Values of `T` behind handles of the type `K`.
#[derive(Clone, Debug)]
pub struct Slots<K, T> {
    entries: Vec<Entry<T>>,
    /// The handles that empty slots will be given, the last first.
    vacant: Vec<K>,
}

/// The key lies beside the start of the value, which is where its busiest fields are.
#[derive(Clone, Debug)]
#[repr(C)]
struct Entry<T>(Key, Option<T>);

impl<K, T> Default for Slots<K, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), vacant: Vec::new() }
    }
}

impl<K: Copy + From<Key> + Into<Key>, T> Slots<K, T> {
    /// None unless the handles name each of the first so many slots once.
    pub fn assemble(present: Vec<(K, T)>, vacant: Vec<K>) -> Option<Self> {
        let present = present.into_iter().map(|(key, value)| Entry(key.into(), Some(value)));
        let empty = vacant.iter().map(|&key| Entry(key.into(), None));
        let mut entries: Vec<_> = present.chain(empty).collect();
        entries.sort_by_cached_key(|entry| entry.0.index());
        let is_whole = entries.iter().enumerate().all(|(place, entry)| entry.0.index() == place);
        is_whole.then_some(Self { entries, vacant })
    }

    /// The handles that empty slots will be given, the last first.
    pub fn vacant(&self) -> &[K] {
        &self.vacant
    }

    /// Puts a value in an empty slot, or else in a new one.
    pub fn insert(&mut self, value: T) -> K {
        self.insert_marked(value, 0)
    }

    /// The same, but a new slot's generations start at `mark` times 65,536, so that maps with different
    /// marks do not know each other's handles.
    pub fn insert_marked(&mut self, value: T, mark: u16) -> K {
        let Some(key) = self.vacant.pop() else {
            let key = Key::from_bits(u64::from(mark) << 48 | (self.entries.len() as u64 + 1));
            push_snugly(&mut self.entries, Entry(key, Some(value)));
            return key.into();
        };
        self.entries[key.into().index()].1 = Some(value);
        key
    }

    /// Takes a value out. Its handle never names anything again.
    pub fn remove(&mut self, key: K) -> Option<T> {
        let key: Key = key.into();
        let entry = self.entries.get_mut(key.index()).filter(|entry| entry.0 == key)?;
        let value = entry.1.take()?;
        entry.0 = key.successor();
        self.vacant.push(entry.0.into());
        Some(value)
    }

    /// None once it has been removed.
    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        let key: Key = key.into();
        self.entries.get(key.index()).filter(|entry| entry.0 == key)?.1.as_ref()
    }

    /// None once it has been removed.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        let key: Key = key.into();
        self.entries.get_mut(key.index()).filter(|entry| entry.0 == key)?.1.as_mut()
    }

    /// The memory from a slot on, for prefetching.
    #[inline]
    pub fn memory_from(&self, key: K) -> &[impl Sized] {
        self.entries.get(key.into().index()..).unwrap_or_default()
    }

    /// How many values it holds.
    pub fn count(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    /// Every handle with its value, in order of index.
    pub fn iter(&self) -> impl Iterator<Item = (K, &T)> + Clone {
        self.entries.iter().filter_map(|Entry(key, value)| Some(((*key).into(), value.as_ref()?)))
    }

    /// Every handle, in order of index.
    pub fn keys(&self) -> impl Iterator<Item = K> + Clone {
        self.iter().map(|(key, _)| key)
    }
}

impl<K: Copy + From<Key> + Into<Key>, T> Index<K> for Slots<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        self.get(key).expect("the handle was checked before")
    }
}

impl<K: Copy + From<Key> + Into<Key>, T> IndexMut<K> for Slots<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        self.get_mut(key).expect("the handle was checked before")
    }
}

impl<K: Copy + From<Key> + Into<Key> + Serialize, T: Serialize> Serialize for Slots<K, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.iter().collect::<Vec<_>>(), &self.vacant).serialize(out)
    }
}

impl<'de, K, T> Deserialize<'de> for Slots<K, T>
where
    K: Copy + From<Key> + Into<Key> + Deserialize<'de>,
    T: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (present, vacant) = Deserialize::deserialize(input)?;
        Self::assemble(present, vacant).ok_or_else(|| de::Error::custom("handles contradict"))
    }
}

/// One more value for some of the handles of a [`Slots`], side by side in order of index.
#[derive(Clone, Debug)]
pub struct Column<K, T>(Vec<Entry<T>>, PhantomData<K>);

impl<K, T> Default for Column<K, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<K: Copy + From<Key> + Into<Key>, T> Column<K, T> {
    /// Sets a handle's value, in place of that of any other handle of the same slot.
    pub fn insert(&mut self, key: K, value: T) -> &mut T {
        let key: Key = key.into();
        while self.0.len() <= key.index() {
            push_snugly(&mut self.0, Entry(Key::default(), None));
        }
        self.0[key.index()].0 = key;
        self.0[key.index()].1.insert(value)
    }

    /// A handle's value, which it is given if it has none.
    #[inline]
    pub fn get_or_default(&mut self, key: K) -> &mut T
    where
        T: Default,
    {
        if self.get(key).is_none() {
            return self.insert(key, T::default());
        }
        self.get_mut(key).expect("it has one")
    }

    /// Takes a handle's value out.
    pub fn remove(&mut self, key: K) -> Option<T> {
        let key: Key = key.into();
        self.0.get_mut(key.index()).filter(|entry| entry.0 == key)?.1.take()
    }

    /// Takes every value out, and keeps the memory.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// None if the handle has no value.
    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        let key: Key = key.into();
        self.0.get(key.index()).filter(|entry| entry.0 == key)?.1.as_ref()
    }

    /// None if the handle has no value.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        let key: Key = key.into();
        self.0.get_mut(key.index()).filter(|entry| entry.0 == key)?.1.as_mut()
    }

    /// The memory from a row on, for prefetching.
    #[inline]
    pub fn memory_from(&self, key: K) -> &[impl Sized] {
        self.0.get(key.into().index()..).unwrap_or_default()
    }

    /// Every handle with its value, in order of index.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (K, &T)> + Clone {
        self.0.iter().filter_map(|Entry(key, value)| Some(((*key).into(), value.as_ref()?)))
    }
}

impl<K: Copy + From<Key> + Into<Key>, T> FromIterator<(K, T)> for Column<K, T> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(rows: I) -> Self {
        let mut column = Self::default();
        for (key, value) in rows {
            column.insert(key, value);
        }
        column
    }
}

/// Empty rows are stored too, so that a damaged handle cannot ask for memory.
impl<K, T: Serialize> Serialize for Column<K, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(|Entry(key, value)| (key, value)))
    }
}

impl<'de, K, T: Deserialize<'de>> Deserialize<'de> for Column<K, T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let rows = Vec::<(Key, Option<T>)>::deserialize(input)?;
        if rows.iter().enumerate().any(|(index, row)| row.1.is_some() && row.0.index() != index) {
            return Err(de::Error::custom("handles contradict"));
        }
        Ok(Self(rows.into_iter().map(|(key, value)| Entry(key, value)).collect(), PhantomData))
    }
}
