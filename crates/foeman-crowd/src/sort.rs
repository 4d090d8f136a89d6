//! Keeps bodies that are near each other on the ground near each other in memory.
//!
//! One after another they then read the same ground and the same neighbours, which stay in the
//! processor's cache however large the crowd is.

use serde::{Deserialize, Serialize};

use crate::bodies::Bodies;
use crate::grid::cell_of;
use crate::parallel::CHUNK;

/// Seconds between sorts. Bodies drift by less than a band in that time.
const PERIOD: f64 = 3.0;
/// Bodies are sorted into bands of this many mean radii, and then along each band.
const BAND_RADII: f64 = 64.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SpatialSort {
    next_sort: f64,
}

impl SpatialSort {
    pub(crate) fn is_due(&self, bodies: &Bodies, now: f64) -> bool {
        bodies.slots.len() > 2 * CHUNK && now >= self.next_sort
    }

    /// `keys` is only room to work in. Returns whether any body changed its slot.
    pub(crate) fn sort(
        &mut self,
        bodies: &mut Bodies,
        keys: &mut Vec<u64>,
        now: f64,
        mean_radius: f64,
    ) -> bool {
        self.next_sort = now + PERIOD;
        let per_band = 1.0 / (BAND_RADII * mean_radius);
        keys.clear();
        keys.extend(bodies.presences.iter().zip(0..).map(|(body, slot)| {
            let (band, along) = (cell_of(body.at.y, per_band), cell_of(body.at.x, 8.0 * per_band));
            (band as u64) << 50 | (along as u64 & 0x3ffff) << 32 | slot
        }));
        keys.sort_unstable();
        // The low half of each key is the slot from which a body comes. Each cycle is followed once.
        let mut has_moved = false;
        for first in 0..keys.len() {
            let mut slot = first;
            loop {
                let source = std::mem::replace(&mut keys[slot], slot as u64) as u32 as usize;
                if source == first || source == slot {
                    break;
                }
                bodies.swap(slot, source);
                (slot, has_moved) = (source, true);
            }
        }
        has_moved
    }
}
