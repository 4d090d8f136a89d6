use std::sync::OnceLock;

use crate::geometry::{Bounds, Tree};

const BATCH: usize = 64;

/// Something that covers a rectangle of ground.
pub(crate) trait Spread {
    fn spread(&self) -> Bounds;
}

/// Things in the order of their handles, which can also be found by place.
#[derive(Clone, Debug)]
pub(crate) struct Shelf<T> {
    items: Vec<(u32, T)>,
    /// Of the whole batches of items, and of the rest: adding one seldom needs the first built again.
    /// Each is built when it is first asked for.
    trees: [OnceLock<Tree>; 2],
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self { items: Vec::new(), trees: Default::default() }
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
            let position = self.position(id);
            match position {
                Ok(i) => self.items[i].1 = item,
                Err(i) => self.items.insert(i, (id, item)),
            }
            self.changed_from(position.unwrap_or_else(|i| i));
        }
    }

    /// Drops the trees that list an item at this position or a later one. The list must be at its
    /// longest: after an insertion, or before a removal.
    fn changed_from(&mut self, position: usize) {
        if position < self.in_batches() {
            self.trees[0].take();
        }
        self.trees[1].take();
    }

    fn in_batches(&self) -> usize {
        self.items.len() / BATCH * BATCH
    }

    pub(crate) fn remove(&mut self, id: u32) -> Option<T> {
        let position = self.position(id).ok()?;
        self.changed_from(position);
        Some(self.items.remove(position).1)
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.items.iter().map(|(id, item)| (*id, item))
    }

    /// The rectangles round the things that only one of two shelves has, or that they have differently.
    pub(crate) fn differences(
        &self,
        other: &Self,
        is_same: impl Fn(&T, &T) -> bool,
    ) -> Vec<Bounds> {
        let mut found = Vec::new();
        for (these, those) in [(self, other), (other, self)] {
            let differs =
                |&(id, own): &(u32, &T)| !those.get(id).is_some_and(|it| is_same(own, it));
            found.extend(these.iter().filter(differs).map(|(_, item)| item.spread()));
        }
        found
    }

    pub(crate) fn select(
        &self,
        test: impl Fn(&Bounds) -> bool + Copy,
    ) -> impl Iterator<Item = (u32, &T)> {
        let (batches, rest) = self.items.split_at(self.in_batches());
        let tree = |which: usize, items: &[(u32, T)]| {
            self.trees[which].get_or_init(|| Tree::new(items.iter().map(|it| it.1.spread())))
        };
        let found = tree(0, batches)
            .select(test)
            .chain(tree(1, rest).select(test).map(|i| batches.len() + i));
        found.map(|i| (self.items[i].0, &self.items[i].1))
    }

    /// Those that reach into a window, in the order of their handles.
    pub(crate) fn within(&self, window: Bounds) -> Vec<(u32, &T)> {
        let mut found: Vec<_> = self.select(|bounds| bounds.overlaps(&window)).collect();
        found.sort_by_key(|item| item.0);
        found
    }
}

#[cfg(test)]
mod tests {
    use foeman_base::Rng;
    use glam::DVec2;

    use super::*;

    impl Spread for Bounds {
        fn spread(&self) -> Bounds {
            *self
        }
    }

    #[test]
    fn after_any_changes_it_finds_what_a_full_scan_finds() {
        let (mut shelf, mut random) = (Shelf::default(), Rng::new(1));
        let mut below = |most: u32| random.bits() as u32 % most;
        for id in 0..1500 {
            let at = Bounds::around([DVec2::new(below(100).into(), below(100).into())]);
            match below(4) {
                0 => drop(shelf.remove(id - below(id + 1).min(below(9)))),
                1 => shelf.put([(below(id + 1), at)]),
                _ => shelf.put([(id, at)]),
            }
            let window = at.grown(30.0);
            let scanned: Vec<_> = shelf.iter().filter(|it| it.1.overlaps(&window)).collect();
            assert_eq!(shelf.within(window), scanned);
        }
    }
}
