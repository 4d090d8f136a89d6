//! Finds the bodies near a point.
//!
//! The cells wrap round at the edges, so the table's size depends on the number of bodies and not
//! on how far apart they are. Bodies lie sorted by cell, and a row of cells is one slice.

use std::ops::Range;

use fearless_simd::{dispatch, f32x8, i32x8, prelude::*};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::checks::are_finite;
use crate::presence::Presence;
use crate::simd;

/// The side of a cell, in mean radii.
const CELL_RADII: f64 = 9.0;
/// Bodies over this many mean radii are listed apart, so that one giant widens no search.
const GIANT_RADII: f64 = 3.0;
/// The columns count in these parts of a cell. They wrap round too, so they are as exact at any
/// distance from the origin.
const PART_BITS: u32 = 16;
const PARTS: f64 = (1 << PART_BITS) as f64;
/// Entries that are tested at once, and the blocks of them whose results fit in one word.
const BLOCK: usize = 8;
const BLOCKS: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Grid {
    /// Columns of the ordinary bodies by cell, then the giants, and then a block of padding.
    slots: Vec<u32>,
    xs: Vec<i32>,
    zs: Vec<i32>,
    radii: Vec<f32>,
    /// Where each cell starts in the columns; then where the giants start.
    starts: Vec<u32>,
    #[serde(skip)]
    cells: Vec<u32>,
    /// By slot: where each body was when the grid was built. None is further than `drift` from there.
    built_at: Vec<DVec2>,
    drift: f64,
    side: usize,
    per_unit: f64,
    mean_radius: f64,
    /// In parts of a cell.
    widest_ordinary: f32,
}

/// The cell that a coordinate lies in. The offset makes truncation round down.
pub(crate) fn cell_of(coordinate: f64, per_unit: f64) -> i64 {
    (coordinate * per_unit + (1u64 << 44) as f64) as i64
}

#[inline]
fn in_parts(point: DVec2, per_unit: f64) -> [i32; 2] {
    point.to_array().map(|coordinate| (coordinate * per_unit * PARTS) as i64 as i32)
}

impl Grid {
    /// Lists the bodies that are solid.
    pub(crate) fn rebuild(&mut self, presences: &[Presence]) {
        self.rebuild_with(presences, |body| !body.is_piled);
    }

    pub(crate) fn rebuild_with(
        &mut self,
        presences: &[Presence],
        is_listed: impl Fn(&Presence) -> bool,
    ) {
        let present = || presences.iter().enumerate().filter(|(_, body)| is_listed(body));
        let (count, radii) = present().fold((0, 0.0), |(n, sum), (_, p)| (n + 1, sum + p.radius));
        self.mean_radius = if count > 0 { radii / count as f64 } else { 1.0 };
        self.per_unit = 1.0 / (CELL_RADII * self.mean_radius);
        self.side = (usize::isqrt(2 * count) + 1).next_power_of_two();
        (self.widest_ordinary, self.drift) = (0.0, 0.0);
        self.built_at.clear();
        self.built_at.extend(presences.iter().map(|body| body.at));

        let giants = self.side * self.side;
        self.starts.clear();
        self.starts.resize(giants + 1, 0);
        self.cells.clear();
        for (_, body) in present() {
            let mut cell = giants;
            if body.radius <= GIANT_RADII * self.mean_radius {
                self.widest_ordinary =
                    self.widest_ordinary.max((body.radius * self.per_unit * PARTS) as f32);
                cell = self.cell(body.at);
            }
            self.starts[cell] += 1;
            self.cells.push(cell as u32);
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.slots.resize(count + BLOCK, 0);
        self.xs.resize(count + BLOCK, 0);
        self.zs.resize(count + BLOCK, 0);
        self.radii.resize(count + BLOCK, 0.0);
        for ((slot, body), &cell) in present().rev().zip(self.cells.iter().rev()) {
            let start = &mut self.starts[cell as usize];
            *start -= 1;
            let entry = *start as usize;
            [self.xs[entry], self.zs[entry]] = in_parts(body.at, self.per_unit);
            (self.slots[entry], self.radii[entry]) =
                (slot as u32, (body.radius * self.per_unit * PARTS) as f32);
        }
    }

    /// The square of how far a body is from where the grid has it.
    #[inline]
    pub(crate) fn strayed(&self, slot: usize, at: DVec2) -> f64 {
        self.built_at.get(slot).map_or(0.0, |was| was.distance_squared(at))
    }

    /// Takes in the most that some bodies have [strayed](Self::strayed).
    pub(crate) fn follow(&mut self, strayed: f64) {
        self.drift = self.drift.max(strayed.sqrt());
    }

    pub(crate) fn drift(&self) -> f64 {
        self.drift
    }

    pub(crate) fn follow_one(&mut self, slot: usize, at: DVec2) {
        self.follow(self.strayed(slot, at));
    }

    /// How many bodies are listed.
    pub(crate) fn count(&self) -> usize {
        self.slots.len().saturating_sub(BLOCK)
    }

    /// How many bodies are listed in the cell that a point lies in.
    pub(crate) fn count_in_cell(&self, point: DVec2) -> usize {
        let cell = self.cell(point);
        (self.starts[cell + 1] - self.starts[cell]) as usize
    }

    #[inline]
    fn cell(&self, point: DVec2) -> usize {
        let [x, z] = in_parts(point, self.per_unit).map(|parts| self.line(parts));
        z * self.side + x
    }

    /// The row or column of cells that a coordinate lies in.
    #[inline(always)]
    fn line(&self, parts: i32) -> usize {
        (parts >> PART_BITS) as usize & (self.side - 1)
    }

    pub(crate) fn mean_radius(&self) -> f64 {
        self.mean_radius
    }

    /// Visits the slot of each body whose edge is within `reach` of the point, and of some others.
    pub(crate) fn near(&self, point: DVec2, reach: f64, visit: &mut dyn FnMut(usize)) {
        dispatch!(simd::level(), simd => self.near_with(simd, point, reach, visit));
    }

    /// As [`near`](Self::near), for a caller that has chosen its instructions.
    #[inline(always)]
    pub(crate) fn near_with<S: Simd>(
        &self,
        simd: S,
        point: DVec2,
        reach: f64,
        mut visit: impl FnMut(usize),
    ) {
        let centre = in_parts(point, self.per_unit);
        let reach = ((reach + self.drift) * self.per_unit * PARTS) as f32;
        self.entries_near(
            simd,
            centre,
            reach,
            #[inline(always)]
            |entry| visit(self.slots[entry] as usize),
        );
    }

    /// Lists the slots of some entries with each other that is within `gap` of them, the lower first.
    /// Over all entries, each pair is listed once.
    pub(crate) fn list_pairs(&self, entries: Range<usize>, gap: f64, pairs: &mut Vec<[u32; 2]>) {
        let gap = (gap * self.per_unit * PARTS) as f32;
        dispatch!(simd::level(), simd => for entry in entries {
            let (slot, centre) = (self.slots[entry], [self.xs[entry], self.zs[entry]]);
            self.entries_near(simd, centre, self.radii[entry] + gap, #[inline(always)] |other| {
                if slot < self.slots[other] {
                    pairs.push([slot, self.slots[other]]);
                }
            });
        });
    }

    /// `centre` and `reach` are in parts of a cell.
    #[inline(always)]
    fn entries_near<S: Simd>(
        &self,
        simd: S,
        centre: [i32; 2],
        reach: f32,
        mut visit: impl FnMut(usize),
    ) {
        let Some(&giants) = self.starts.last() else { return };
        // The margin covers the rounding of both positions and of the test.
        let reach = 1.000_01 * reach + 4.0;
        let extent = (reach + self.widest_ordinary) as i32;
        let span = |centre: i32| {
            let first = centre.wrapping_sub(extent);
            let parts = u64::from(first as u16) + 2 * u64::from(extent.unsigned_abs());
            (self.line(first), ((parts >> PART_BITS) as usize + 1).min(self.side))
        };
        let ((x, columns), (z, rows)) = (span(centre[0]), span(centre[1]));
        // Each row is one run of entries, or two if it wraps. The giants, if there are any, are the last.
        let halves = usize::from(x + columns > self.side);
        let runs = rows << halves;
        let (mut run, last_run) = (0, runs + usize::from((giants as usize) < self.count()));
        let (mut first, mut end) = (0, 0);
        while first < end || run < last_run {
            // Whether an entry is near is a toss-up, so the near ones are gathered as bits, with no branch.
            let (mut firsts, mut blocks, mut bits) = ([0; BLOCKS], 0, 0);
            while blocks < BLOCKS && (first < end || run < last_run) {
                if first >= end {
                    let row = ((z + (run >> halves)) & (self.side - 1)) * self.side;
                    let (from, to) = match run & halves {
                        _ if run == runs => (giants, self.count() as u32),
                        0 => {
                            (self.starts[row + x], self.starts[row + (x + columns).min(self.side)])
                        }
                        _ => (self.starts[row], self.starts[row + x + columns - self.side]),
                    };
                    (first, end, run) = (from as usize, to as usize, run + 1);
                }
                let in_run = (1 << (end - first).min(BLOCK)) - 1;
                bits |= (self.test(simd, first, centre, reach) & in_run) << (blocks * BLOCK);
                (firsts[blocks], blocks, first) = (first, blocks + 1, first + BLOCK);
            }
            for bit in simd::lanes(bits) {
                visit(firsts[bit / BLOCK % BLOCKS] + bit % BLOCK);
            }
        }
    }

    /// A bit for each entry of a block whose edge is within `reach` of a point.
    #[inline(always)]
    fn test<S: Simd>(&self, simd: S, first: usize, [x, z]: [i32; 2], reach: f32) -> u64 {
        let block = first..first + BLOCK;
        let dx: f32x8<S> = (i32x8::from_slice(simd, &self.xs[block.clone()]) - x).to_float();
        let dz: f32x8<S> = (i32x8::from_slice(simd, &self.zs[block.clone()]) - z).to_float();
        let limit = f32x8::from_slice(simd, &self.radii[block]) + reach;
        (dx * dx + dz * dz).simd_le(limit * limit).to_bitmask()
    }

    pub(crate) fn is_sound(&self, is_listed: impl Fn(u32) -> bool) -> bool {
        let Some(&giants) = self.starts.last() else { return self.slots.is_empty() };
        self.side.is_power_of_two()
            && self.side.checked_mul(self.side) == Some(self.starts.len() - 1)
            && self.starts.is_sorted()
            && giants as usize + BLOCK <= self.slots.len()
            && [self.xs.len(), self.zs.len(), self.radii.len()] == [self.slots.len(); 3]
            && self.slots[..self.count()]
                .iter()
                .all(|&slot| is_listed(slot) && (slot as usize) < self.built_at.len())
            && self.per_unit == 1.0 / (CELL_RADII * self.mean_radius)
            && self.mean_radius > 0.0
            && are_finite([self.drift, self.mean_radius, self.widest_ordinary.into()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plane::raised;
    use foeman_base::{Key, Rng};

    #[test]
    fn it_finds_exactly_the_bodies_that_a_full_scan_finds() {
        let mut rng = Rng::new(1);
        for (origin, spread) in [(0.0, 10.0), (-1e7, 60.0), (1e7, 3000.0)] {
            let mut point = || DVec2::new(rng.signed(), rng.signed()) * spread + origin;
            let bodies: Vec<_> = (0..300)
                .map(|i| {
                    let radius = if i % 50 == 0 { 8.0 } else { 0.5 };
                    Presence::fixed(Key::default().into(), raised(point(), 0.0), radius, 1.0)
                })
                .collect();
            let mut grid = Grid::default();
            grid.rebuild(&bodies);
            for reach in [0.0, 1.0, 7.0, 500.0] {
                let (centre, mut found) = (point(), Vec::new());
                grid.near(centre, reach, &mut |slot| found.push(slot));
                found.sort_unstable();
                let inside =
                    |i: &usize| bodies[*i].at.distance(centre) <= reach + bodies[*i].radius;
                assert_eq!(found, (0..300).filter(inside).collect::<Vec<_>>());
            }
        }
    }
}
