//! Points in upright columns, each in order of height, for finding those near a place.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::grid::cell_of;
use crate::plane::flat;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Cells {
    per_unit: f64,
    /// For each bucket of columns, where its entries start. One more marks the end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Entry {
    column: [i64; 2],
    height: f64,
    index: u32,
}

impl Cells {
    pub(super) fn rebuild(
        &mut self,
        points: impl ExactSizeIterator<Item = DVec3> + Clone,
        width: f64,
    ) {
        self.per_unit = 1.0 / width;
        self.starts.clear();
        self.starts.resize((2 * points.len()).next_power_of_two() + 1, 0);
        self.entries.resize(points.len(), Entry::default());
        for point in points.clone() {
            let bucket = self.bucket(self.column(flat(point)));
            self.starts[bucket] += 1;
        }
        for bucket in 1..self.starts.len() {
            self.starts[bucket] += self.starts[bucket - 1];
        }
        for (point, index) in points.zip(0..) {
            let column = self.column(flat(point));
            let bucket = self.bucket(column);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = Entry { column, height: point.y, index };
        }
        for range in self.starts.windows(2).filter(|range| range[1] - range[0] > 1) {
            let entries = &mut self.entries[range[0] as usize..range[1] as usize];
            entries
                .sort_unstable_by(|a, b| a.height.total_cmp(&b.height).then(a.index.cmp(&b.index)));
        }
    }

    #[inline]
    fn column(&self, at: DVec2) -> [i64; 2] {
        at.to_array().map(|value| cell_of(value, self.per_unit))
    }

    #[inline]
    fn bucket(&self, [x, z]: [i64; 2]) -> usize {
        let mixed = (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ (z as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        (mixed >> 32) as usize & (self.starts.len() - 2)
    }

    /// Visits at least the points within `reach` of a place, at any height.
    pub(super) fn in_column(&self, at: DVec2, reach: f64, visit: &mut impl FnMut(usize)) {
        self.select(at, reach, [f64::NEG_INFINITY, f64::INFINITY], visit);
    }

    /// Visits at least the points within `reach` of another.
    #[inline]
    pub(super) fn near(&self, at: DVec3, reach: f64, visit: &mut impl FnMut(usize)) {
        self.select(flat(at), reach, [at.y - reach, at.y + reach], visit);
    }

    #[inline]
    fn select(&self, at: DVec2, reach: f64, [base, top]: [f64; 2], visit: &mut impl FnMut(usize)) {
        let across = 2.0 * reach * self.per_unit + 1.0;
        if across * across > self.entries.len() as f64 {
            return self.entries.iter().for_each(|entry| visit(entry.index as usize));
        }
        let (low, high) = (self.column(at - reach), self.column(at + reach));
        for x in low[0]..=high[0] {
            for z in low[1]..=high[1] {
                let bucket = self.bucket([x, z]);
                let entries =
                    &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
                let within = entries
                    .iter()
                    .skip_while(|it| it.height < base)
                    .take_while(|it| it.height <= top);
                within.filter(|it| it.column == [x, z]).for_each(|it| visit(it.index as usize));
            }
        }
    }

    pub(super) fn is_sound(&self, count: usize) -> bool {
        self.starts.len().wrapping_sub(1).is_power_of_two()
            && self.per_unit.is_finite()
            && self.per_unit > 0.0
            && self.starts.iter().copied().chain([self.entries.len() as u32]).is_sorted()
            && self.entries.iter().all(|entry| (entry.index as usize) < count)
    }
}
