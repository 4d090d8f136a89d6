//! Finds the rectangles that may hold a point of a square, with no search.

use glam::DVec2;

use super::Bounds;

/// Along each side of the square.
const BANDS: usize = 32;

/// The square is cut into columns and into rows, and each has a bit for every rectangle that reaches into it.
#[derive(Clone, Debug)]
pub(crate) struct Bands {
    origin: DVec2,
    per_unit: f64,
    /// For each 64 rectangles: the columns, and the rows.
    bits: Vec<[[u64; BANDS]; 2]>,
}

impl Bands {
    /// Items are numbered in the order given.
    pub(crate) fn new(square: Bounds, items: &[Bounds]) -> Self {
        let bits = vec![[[0; BANDS]; 2]; items.len().div_ceil(64)];
        let mut bands = Self { origin: square.min, per_unit: BANDS as f64 / square.size().x, bits };
        for (item, bounds) in items.iter().enumerate() {
            let [first, last] = [bounds.min, bounds.max].map(|at| bands.cell(at));
            for (axis, words) in bands.bits[item / 64].iter_mut().enumerate() {
                words[first[axis]..=last[axis]].iter_mut().for_each(|it| *it |= 1 << (item % 64));
            }
        }
        bands
    }

    #[inline]
    fn cell(&self, at: DVec2) -> [usize; 2] {
        ((at - self.origin) * self.per_unit).to_array().map(|band| (band as usize).min(BANDS - 1))
    }

    /// The first item near a point that passes the test.
    #[inline]
    pub(crate) fn find(&self, at: DVec2, test: impl Fn(usize) -> bool) -> Option<usize> {
        let [column, row] = self.cell(at);
        for (word, [columns, rows]) in self.bits.iter().enumerate() {
            let mut near = columns[column] & rows[row];
            while near != 0 {
                let item = 64 * word + near.trailing_zeros() as usize;
                if test(item) {
                    return Some(item);
                }
                near &= near - 1;
            }
        }
        None
    }
}
