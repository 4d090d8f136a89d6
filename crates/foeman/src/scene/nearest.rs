//! The few nearest of many, without allocating.

/// Keeps the `N` nearest, in order. Exact ties go to the lower item, whatever order they come in.
pub(crate) struct Nearest<T, const N: usize> {
    items: [(f64, T); N],
    count: usize,
}

impl<T: Copy + Default + PartialOrd, const N: usize> Nearest<T, N> {
    pub(crate) fn new() -> Self {
        Self { items: [(0.0, T::default()); N], count: 0 }
    }

    pub(crate) fn offer(&mut self, distance: f64, item: T) {
        let place = self.items[..self.count].partition_point(|known| *known < (distance, item));
        if place < N {
            self.count = N.min(self.count + 1);
            self.items.copy_within(place..self.count - 1, place + 1);
            self.items[place] = (distance, item);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = T> + Clone {
        self.items[..self.count].iter().map(|(_, item)| *item)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_nearest_in_order_with_ties_to_the_lower_item() {
        let mut nearest = Nearest::<u8, 3>::new();
        for (distance, item) in [(5.0, 1), (2.0, 9), (7.0, 2), (2.0, 3), (1.0, 4), (6.0, 5)] {
            nearest.offer(distance, item);
        }
        assert_eq!(nearest.iter().collect::<Vec<_>>(), [4, 3, 9]);
    }
}
