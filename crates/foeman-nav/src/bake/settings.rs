//! What counts as ground.

use crate::LevelError;

/// What counts as ground when raw triangles are baked. The defaults suit a person, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeSettings {
    /// The steepest ground that can be walked, in degrees from 0 to 85.
    pub max_slope: f64,
    /// The highest step that can be taken, up or down. Anything lower is no obstacle.
    /// From zero to just under `head_room`.
    pub step: f64,
    /// The clear height that the shortest body needs. Above zero. Taller bodies keep out from under
    /// what is too low for them.
    pub head_room: f64,
    /// Cracks and bevels no wider than this are walked over. From zero to 64 cells.
    pub gap: f64,
    /// How exactly edges are found. Above zero. Time grows with the length, in cells, of the edges that
    /// do not run along an axis. The cell is doubled for a level that would otherwise be too much work.
    pub cell: f64,
    /// Whether a triangle that faces down is ground too, for meshes whose winding is unreliable.
    pub two_sided: bool,
}

/// Each edge of the ground is searched this far for the other side of a crack.
const WIDEST_GAP_IN_CELLS: f64 = 64.0;

impl Default for BakeSettings {
    fn default() -> Self {
        // The cell is a power of two, so that walls at round coordinates are found exactly.
        let cell = 1.0 / 32.0;
        Self { max_slope: 45.0, step: 0.5, head_room: 1.8, gap: 0.2, cell, two_sided: false }
    }
}

impl BakeSettings {
    /// The same settings in a world with so many units to the metre.
    #[must_use]
    pub fn scaled(self, units_per_meter: f64) -> Self {
        let [step, head_room, gap, cell] =
            [self.step, self.head_room, self.gap, self.cell].map(|length| length * units_per_meter);
        Self { step, head_room, gap, cell, ..self }
    }

    foeman_base::setters! {
        with_max_slope(max_slope: f64);
        with_step(step: f64);
        with_head_room(head_room: f64);
        with_gap(gap: f64);
        with_cell(cell: f64);
        with_two_sided(two_sided: bool);
    }

    /// Refuses a setting that is outside its range.
    /// It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), LevelError> {
        let &Self { max_slope, step, head_room, gap, cell, .. } = self;
        let widest_gap = WIDEST_GAP_IN_CELLS * cell;
        let rules = [
            ("max_slope", max_slope, (0.0..=85.0).contains(&max_slope), "from 0 to 85 degrees"),
            ("head_room", head_room, head_room.is_finite() && head_room > 0.0, "above zero"),
            ("step", step, (0.0..head_room).contains(&step), "from zero to just under `head_room`"),
            ("cell", cell, cell.is_normal() && cell > 0.0, "above zero"),
            ("gap", gap, (0.0..=widest_gap).contains(&gap), "from zero to 64 times `cell`"),
        ];
        rules.into_iter().try_for_each(|(name, value, holds, expected)| match holds {
            true => Ok(()),
            false => Err(LevelError::BadNumber { what: format!("`{name}`"), value, expected }),
        })
    }
}
