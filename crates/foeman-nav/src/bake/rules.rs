//! The settings, and the lengths that follow from them.

use super::BakeSettings;

pub(super) struct Rules {
    pub(super) step: f64,
    pub(super) head_room: f64,
    pub(super) cell: f64,
    pub(super) gap_in_cells: i32,
    /// How far the mesh may lie above or below sloping ground.
    pub(super) tolerance: f64,
    /// Islands that are narrower on average are rails and the tops of thin walls.
    pub(super) narrowest_island: f64,
    /// How many of the cells that were asked for make the side of one that is used.
    pub(super) coarsening: f64,
    /// Whether doors would stay open with a cell twice as large.
    pub(super) may_coarsen: bool,
}

/// Files keep about seven digits, so a step of just the limit may be read as a hair over it.
const ROUNDING: f64 = 1e-5;

impl Rules {
    pub(super) fn new(settings: &BakeSettings, coarsening: f64) -> Self {
        let (height, cell) = (settings.head_room, coarsening * settings.cell);
        Self {
            step: settings.step + ROUNDING * height,
            head_room: height - ROUNDING * height,
            cell,
            gap_in_cells: (settings.gap / cell) as i32,
            tolerance: height / 24.0,
            narrowest_island: height / 12.0,
            coarsening,
            may_coarsen: 2.0 * cell <= height / 3.0,
        }
    }
}
