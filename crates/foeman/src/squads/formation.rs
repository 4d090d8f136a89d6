//! The shapes that a group can march in.

use std::f64::consts::TAU;

use foeman_pack::Pack;
use foeman_text::{Key, Kind, Result};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::cast::section::{POSITIVE, Section};
use crate::geometry::heading;

const NAMES: &[&str] = &["line", "wedge", "column", "ring"];
const ALL: [Formation; 4] = [Formation::Line, Formation::Wedge, Formation::Column, Formation::Ring];

pub(crate) const FORMATION: Key =
    Key::new("formation", Kind::Choice(NAMES), "Its shape, where there is room.")
        .default("`wedge`");
pub(crate) const SPACING: Key = Key::new("spacing", POSITIVE, "From one member to the next.")
    .default("four radii of the widest");

/// The shape of a group on the march.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Pack)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Formation {
    /// Abreast, with the leader in the middle.
    Line,
    /// A V, with the leader at its point.
    #[default]
    Wedge,
    /// One behind another, in the leader's tracks. Any shape becomes this in a narrow place.
    Column,
    /// All round the leader.
    Ring,
}

impl std::fmt::Display for Formation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(NAMES[*self as usize])
    }
}

impl Formation {
    /// How far behind the leader and to its right the `nth` of `count` belongs, in spacings. The
    /// leader is the 0th.
    pub(super) fn place(self, nth: usize, count: usize) -> DVec2 {
        let (rank, side) = (nth.div_ceil(2) as f64, if nth % 2 == 1 { 1.0 } else { -1.0 });
        match self {
            _ if nth == 0 => DVec2::ZERO,
            Self::Line => DVec2::new(0.0, side * rank),
            Self::Wedge => DVec2::new(rank, side * rank) * 0.8,
            Self::Column => DVec2::new(nth as f64, 0.0),
            Self::Ring => {
                // Turned by half a place, which leaves the leader's way clear of an even number.
                let others = (count - 1) as f64;
                heading(TAU * (nth as f64 - 0.5) / others) * (others / TAU).max(1.0)
            }
        }
    }

    /// From its leftmost to its rightmost, in spacings.
    pub(super) fn width(self, count: usize) -> f64 {
        let sides = (0..count).map(|nth| self.place(nth, count).y);
        sides.clone().fold(0.0, f64::max) - sides.fold(0.0, f64::min)
    }
}

/// How a group marches and fights.
#[derive(Clone, Copy, Debug, Pack)]
pub(crate) struct Drill {
    pub(crate) formation: Formation,
    pub(crate) spacing: Option<f64>,
    /// How near to its target it stops marching.
    pub(crate) engage: f64,
}

impl Drill {
    pub(crate) fn read(keys: &Section<'_>, engage: f64) -> Result<Self> {
        let name = keys.choice("formation")?;
        let formation = ALL[NAMES.iter().position(|known| *known == name).unwrap_or_default()];
        Ok(Self { formation, spacing: keys.maybe_number("spacing")?, engage })
    }
}
