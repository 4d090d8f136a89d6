use std::sync::OnceLock;

use crate::geometry::{Bounds, Tree};

/// Something that covers a rectangle of ground.
pub(crate) trait Spread {
    fn spread(&self) -> Bounds;
}

/// Things in the order of their handles, which can also be found by place.
#[derive(Clone, Debug)]
pub(crate) struct Shelf<T> {
    items: Vec<(u32, T)>,
    /// Built when it is first asked for, so that a long run of additions builds it once.
    tree: OnceLock<Tree>,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { items: Vec::new(), tree: OnceLock::new() }
    }
}

impl<T: Spread> Shelf<T> {
    fn position(&self, id: u32) -> Result<usize, usize> {
        self.items.binary_search_by_key(&id, |item| item.0)
    }

    pub(crate) fn get(&self, id: u32) -> Option<&T> {
        self.position(id).ok().map(|i| &self.items[i].1)
    }

    /// For changes that leave it where it is.
    pub(crate) fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.position(id).ok().map(|i| &mut self.items[i].1)
    }

    /// Adds things, or replaces those that have the same handles.
    pub(crate) fn put(&mut self, items: impl IntoIterator<Item = (u32, T)>) {
        for (id, item) in items {
            match self.position(id) {
                Ok(i) => self.items[i].1 = item,
                Err(i) => self.items.insert(i, (id, item)),
            }
        }
        self.tree.take();
    }

    pub(crate) fn remove(&mut self, id: u32) -> Option<T> {
        let (_, item) = self.items.remove(self.position(id).ok()?);
        self.tree.take();
        Some(item)
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.items.iter().map(|(id, item)| (*id, item))
    }

    pub(crate) fn select(&self, test: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = (u32, &T)> {
        let tree = self.tree.get_or_init(|| Tree::new(self.items.iter().map(|it| it.1.spread())));
        tree.select(test).map(|i| (self.items[i].0, &self.items[i].1))
    }

    /// Those that reach into a window, in the order of their handles.
    pub(crate) fn within(&self, window: Bounds) -> Vec<(u32, &T)> {
        let mut found: Vec<_> = self.select(|bounds| bounds.overlaps(&window)).collect();
        found.sort_by_key(|item| item.0);
        found
    }
}
