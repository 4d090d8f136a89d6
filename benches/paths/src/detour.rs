//! Recast's baker and Detour's queries, through `detour.cpp`.

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use foeman_nav::{DVec2, Grid};

use crate::{BODY, Finder};

/// A live `dtNavMeshQuery` with its mesh. Only the shim makes one, and only `Drop` frees it.
#[repr(transparent)]
pub(crate) struct Detour(NonNull<c_void>);

unsafe extern "C" {
    fn finder_new(
        open: *const bool,
        columns: c_int,
        rows: c_int,
        radius: f32,
        height: f32,
    ) -> Option<Detour>;
    safe fn finder_length(finder: &mut Detour, from: &[f32; 3], to: &[f32; 3]) -> f32;
    fn finder_free(finder: &Detour);
}

impl Detour {
    /// Recast's cells are one radius wide, the coarsest that give the body its true size.
    pub(crate) fn new(grid: &Grid) -> Result<Self, String> {
        let split = (1.0 / BODY.radius) as usize;
        let (columns, rows) = (grid.columns * split, grid.rows * split);
        let is_open =
            |i: usize| grid.open[i / columns / split * grid.columns + i % columns / split];
        let open: Vec<bool> = (0..columns * rows).map(is_open).collect();
        let (radius, height) = (BODY.radius as f32, BODY.height as f32);
        // SAFETY: `open` holds `columns * rows` values, and is only read during the call.
        let made =
            unsafe { finder_new(open.as_ptr(), columns as c_int, rows as c_int, radius, height) };
        made.ok_or_else(|| "Recast cannot bake it as one tile".into())
    }
}

impl Finder for Detour {
    fn length(&mut self, trip: [DVec2; 2]) -> Option<f64> {
        let [from, to] = trip.map(|end| [end.x as f32, 0.0, end.y as f32]);
        Some(finder_length(self, &from, &to).into()).filter(|&length| length >= 0.0)
    }
}

impl Drop for Detour {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { finder_free(self) }
    }
}
