//! What the `is_sound` checks of a loaded crowd share.

/// No count gets here, and one below it cannot overflow.
pub(crate) const MOST: u64 = u64::MAX / 4;

pub(crate) fn are_finite<const N: usize>(numbers: [f64; N]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}
