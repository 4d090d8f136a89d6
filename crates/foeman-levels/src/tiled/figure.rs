//! The outlines of objects.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec2;

/// Sides to each quarter of an ellipse. They stand outside it by at most 0.9% of its radius.
const SIDES_IN_A_QUARTER: usize = 6;

#[derive(Clone)]
pub(super) struct Figure {
    pub(super) points: Vec<DVec2>,
    /// Whether it is a polygon, not a point or a line.
    pub(super) is_closed: bool,
}

impl Figure {
    pub(super) fn moved(&self, to: impl Fn(DVec2) -> DVec2) -> Self {
        Self { points: self.points.iter().copied().map(to).collect(), ..*self }
    }

    /// The polygon, or a fence for each stretch of the line.
    pub(super) fn walls(self) -> Vec<Vec<DVec2>> {
        if self.is_closed && self.points.len() > 2 {
            return vec![self.points];
        }
        self.points.windows(2).filter(|pair| pair[0] != pair[1]).map(<[_]>::to_vec).collect()
    }
}

/// A polygon round a box of `size` whose corners are quarters of an ellipse of `radii`.
pub(super) fn rounded(size: DVec2, radii: DVec2) -> Vec<DVec2> {
    let turn = FRAC_PI_2 / SIDES_IN_A_QUARTER as f64;
    let reach = radii / libm::cos(turn / 2.0);
    let corner = |index: usize| {
        let angle = (index as f64 + 0.5) * turn;
        let outward = DVec2::new(libm::cos(angle), libm::sin(angle));
        size / 2.0 + outward.signum() * (size / 2.0 - radii) + outward * reach
    };
    (0..4 * SIDES_IN_A_QUARTER).map(corner).collect()
}

/// The unit vector that turns others clockwise on the screen. Right angles are exact.
pub(super) fn turning(degrees: f64) -> DVec2 {
    let angle = degrees % 360.0 * PI / 180.0;
    let turning = DVec2::new(libm::cos(angle), libm::sin(angle));
    if degrees % 90.0 == 0.0 { turning.round() } else { turning }
}
