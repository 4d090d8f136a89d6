//! Room for routes, in a few sizes. Bodies exchange it as their routes grow and shrink, so that a
//! new route allocates nothing and a short one wastes little.

use std::sync::{Mutex, PoisonError};

use super::Waypoint;

/// The waypoints that fit in each size. A longer route has room of its own.
const SIZES: [usize; 15] = [4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64, 96, 128, 192, 256];
/// So many of the smallest sizes are kept before any route has needed them.
const USUAL: usize = 8;

#[derive(Default)]
pub(crate) struct RoutePool(Mutex<FreeLists>);

#[derive(Default)]
struct FreeLists {
    by_size: [Vec<Vec<Waypoint>>; SIZES.len()],
    /// The largest size that has been lacking since the lists were filled.
    lacked: Option<usize>,
}

impl RoutePool {
    /// Gives a list room for so many more waypoints, and no more than it needs if there is such room to be had.
    pub(super) fn fit(&self, points: &mut Vec<Waypoint>, more: usize) {
        let (needed, room) = (points.len() + more, points.capacity());
        let Some(size) = SIZES.iter().position(|&size| size >= needed) else { return };
        if room == SIZES[size] {
            return;
        }
        let mut lists = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_better = |size: &usize| room < needed || SIZES[*size] < room;
        let spare =
            (size..SIZES.len()).take_while(is_better).find_map(|it| lists.by_size[it].pop());
        let mut fitting = match spare {
            Some(spare) => spare,
            None if room >= needed => return,
            None => {
                lists.lacked = lists.lacked.max(Some(size));
                Vec::with_capacity(SIZES[size])
            }
        };
        fitting.append(points);
        let old = std::mem::replace(points, fitting);
        let free = SIZES.iter().position(|&size| size == room).map(|size| &mut lists.by_size[size]);
        if let Some(free) = free.filter(|free| free.len() < free.capacity()) {
            free.push(old);
        }
    }

    /// Fills the lists with so many of each size, if one has run out.
    pub(crate) fn refill(&mut self, count: usize) {
        let lists = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let Some(lacked) = lists.lacked.take() else { return };
        for (free, size) in lists.by_size.iter_mut().zip(SIZES).take(USUAL.max(lacked + 2)) {
            let count = count.min(count * SIZES[3] / size + 2);
            free.reserve((4 * count).saturating_sub(free.len()));
            free.resize_with(count.max(free.len()), || Vec::with_capacity(size));
        }
    }
}
