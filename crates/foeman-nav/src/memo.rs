//! Values that are worked out when they are first asked for, and are then read with no lock.

use std::sync::OnceLock;

/// It is for a few keys: they are tried one after another.
#[derive(Debug)]
pub(crate) struct Memo<K, V>(OnceLock<Box<Entry<K, V>>>);

#[derive(Debug)]
struct Entry<K, V> {
    key: K,
    value: V,
    next: Memo<K, V>,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<K: Copy + PartialEq, V> Memo<K, V> {
    /// The key must equal itself.
    #[inline]
    pub(crate) fn get(&self, key: &K, make: impl Fn() -> V) -> &V {
        let mut rest = self;
        loop {
            let entry = rest.0.get_or_init(|| {
                Box::new(Entry { key: *key, value: make(), next: Self::default() })
            });
            if entry.key == *key {
                return &entry.value;
            }
            rest = &entry.next;
        }
    }
}
