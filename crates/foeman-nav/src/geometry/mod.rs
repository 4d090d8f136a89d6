//! Plane geometry that knows nothing of levels.
//!
//! "Left" here is the side on which `perp_dot` is positive, and a ring has its inside on the left.

mod bands;
mod bounds;
pub(crate) mod convex;
mod delaunay;
pub(crate) mod lattice;
pub(crate) mod ring;
mod tree;

pub(crate) use bands::Bands;
pub use bounds::Bounds;
use glam::{DVec2, DVec3};
pub(crate) use tree::Tree;

pub(crate) use crate::plane::{closest_on_segment, closest_share, flat, raised};

/// The least power of two that is at least `value`, which must be positive and finite.
pub(crate) fn power_of_two_above(value: f64) -> f64 {
    let (fraction, exponent) = libm::frexp(value);
    libm::ldexp(1.0, if fraction == 0.5 { exponent - 1 } else { exponent })
}

/// The stretch, in the direction of `side`, along which two sides lie against each other.
///
/// They must run opposite ways, within `crack` of each other from above and `step` in height. The
/// answer is the same whichever of the two is asked about.
pub(crate) fn overlap(
    side: [DVec3; 2],
    other: [DVec3; 2],
    crack: f64,
    step: f64,
) -> Option<[DVec2; 2]> {
    let ([a, b], [c, d]) = (side.map(flat), other.map(flat));
    if !Bounds::around([a, b]).grown(crack).overlaps(&Bounds::around([c, d]))
        || (b - a).dot(d - c) >= 0.0
    {
        return None;
    }
    let along = ((b - a) - (d - c)).normalize();
    let start = if (d - a).dot(along) > 0.0 { d } else { a };
    let end = if (c - b).dot(along) < 0.0 { c } else { b };
    let nearest =
        |[from, to]: [DVec3; 2], at| from + (to - from) * closest_share(flat(from), flat(to), at);
    let touches = |at: DVec2| flat(nearest(side, at) - nearest(other, at)).length() <= crack;
    let middle = (start + end) / 2.0;
    let level = (nearest(side, middle).y - nearest(other, middle).y).abs() <= step + crack;
    ((end - start).dot(along) > crack && touches(start) && touches(end) && level)
        .then_some([start, end])
}
