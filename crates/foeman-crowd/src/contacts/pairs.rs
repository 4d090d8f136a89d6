//! Lists of the bodies that are about to touch, kept from tick to tick.

use serde::{Deserialize, Serialize};

use crate::agent::UpdateLevel;
use crate::grid::Grid;
use crate::memory::reserve_total;
use crate::parallel::{self, CHUNK};
use crate::presence::Presence;

/// Seconds at top speed for which a list of pairs stays good.
const KEPT_SECONDS: f64 = 0.11;

/// Pairs for each body that the lists have room for from the start.
const ROOM: usize = 3;

/// The pairs of bodies that could touch if both moved by `margin`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Pairs {
    /// For each chunk of the grid.
    near: Vec<Near>,
    margin: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Near {
    /// Those that could touch in this tick are first.
    pairs: Vec<[u32; 2]>,
    #[serde(skip)]
    close: usize,
}

impl Pairs {
    /// Finds those that may touch in this tick, in which no body is pushed further than `stride`.
    /// The grid is built anew only when bodies have used up the margin that it was searched with.
    pub(crate) fn find(
        &mut self,
        grid: &mut Grid,
        (presences, update_levels): (&[Presence], &[UpdateLevel]),
        stride: f64,
        fastest: f64,
    ) {
        let is_spent = grid.drift() + stride > self.margin;
        if is_spent {
            grid.rebuild(presences);
            self.margin = stride + (KEPT_SECONDS * fastest).min(2.0 * grid.mean_radius());
            self.near.resize_with(grid.count().div_ceil(CHUNK), Near::default);
        }
        let (grid, margin) = (&*grid, self.margin);
        parallel::each(self.near.iter_mut().enumerate(), |(chunk, Near { pairs, close })| {
            if is_spent {
                pairs.clear();
                reserve_total(pairs, ROOM * CHUNK);
                let entries = chunk * CHUNK..grid.count().min((chunk + 1) * CHUNK);
                grid.list_pairs(entries, 2.0 * margin, pairs);
            }
            *close = 0;
            for index in 0..pairs.len() {
                let [a, b] = pairs[index].map(|slot| slot as usize);
                if update_levels[a].max(update_levels[b]) == UpdateLevel::Asleep {
                    continue;
                }
                let (a, b) = (&presences[a], &presences[b]);
                let limit = a.radius + b.radius + 2.0 * stride;
                if a.at.distance_squared(b.at) < limit * limit && a.could_touch(b) {
                    pairs.swap(*close, index);
                    *close += 1;
                }
            }
        });
    }

    pub(crate) fn close(&self) -> impl Iterator<Item = &[u32; 2]> {
        self.near.iter().flat_map(|near| &near.pairs[..near.close])
    }

    /// The grid was built anew for some other reason.
    pub(crate) fn forget(&mut self) {
        self.margin = -1.0;
    }

    pub(crate) fn is_sound(&self, is_listed: impl Fn(u32) -> bool) -> bool {
        let mut pairs = self.near.iter().flat_map(|near| &near.pairs);
        pairs.all(|&[one, other]| one < other && is_listed(other))
    }
}
