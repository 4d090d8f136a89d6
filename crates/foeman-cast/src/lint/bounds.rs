//! The values that a formula can take in any fight.

use crate::formula::{Extent, Formula};
use crate::inputs::{Input, ValueRange};
use crate::limits;
use crate::personality::Personality;

/// `weapon` is the one that the formula reads.
pub(super) fn extent(
    formula: &Formula<Input>,
    personality: &Personality,
    weapon: Option<usize>,
) -> Extent {
    let weapon = weapon.map(|index| &personality.weapons[index]);
    formula.extent(|input| match (input, weapon) {
        (Input::WeaponDamage, Some(weapon)) => Extent::around([weapon.damage]),
        (Input::WeaponRange, Some(weapon)) => Extent::around([weapon.strike_range()]),
        (Input::WeaponAccuracy, Some(weapon)) => {
            weapon.accuracy.constant().map_or(Extent::SHARE, |it| Extent::around([it]))
        }
        (Input::OwnPhase, _) => Extent::around([1.0, personality.phases.len().max(1) as f64]),
        _ => match input.info().range {
            ValueRange::Flag | ValueRange::Share => Extent::SHARE,
            ValueRange::Angle => Extent::around([0.0, 180.0]),
            ValueRange::Count | ValueRange::Amount => {
                Extent::around([0.0, limits::MAGNITUDE * limits::MAGNITUDE])
            }
            ValueRange::Signed | ValueRange::Stat => Extent::ANY,
        },
    })
}
