//! The settings, and the lengths that follow from them.

use super::BakeSettings;

pub(super) struct Rules {
    pub(super) step: f64,
    pub(super) head_room: f64,
    pub(super) gap: f64,
    /// How far the mesh may lie above or below sloping ground.
    pub(super) tolerance: f64,
    /// Islands that are narrower on average are rails and the tops of thin walls.
    pub(super) narrowest_island: f64,
    /// With a larger cell, doors would close.
    pub(super) coarsest_cell: f64,
}

/// Files keep about seven digits, so a step of just the limit may be read as a hair over it.
const ROUNDING: f64 = 1e-5;

impl Rules {
    pub(super) fn new(settings: &BakeSettings) -> Self {
        let height = settings.head_room;
        Self {
            step: settings.step + ROUNDING * height,
            head_room: height - ROUNDING * height,
            gap: settings.gap,
            tolerance: height / 24.0,
            narrowest_island: height / 12.0,
            coarsest_cell: height / 3.0,
        }
    }
}
