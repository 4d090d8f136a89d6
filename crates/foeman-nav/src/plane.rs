//! Points and segments on the ground. It is shared by foeman's own crates, and is not promised.

use glam::{DVec2, DVec3};

/// The place on the ground under a point.
#[inline]
pub fn flat(point: DVec3) -> DVec2 {
    DVec2::new(point.x, point.z)
}

/// The point at a height above a place on the ground.
#[inline]
pub fn raised(at: DVec2, height: f64) -> DVec3 {
    DVec3::new(at.x, height, at.y)
}

/// How far along the segment from `a` to `b`, from 0 to 1, it comes closest to `point`.
#[inline]
pub fn closest_share(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    let along = b - a;
    let length_squared = along.length_squared();
    if length_squared > 0.0 {
        ((point - a).dot(along) / length_squared).clamp(0.0, 1.0)
    } else {
        0.0
    }
}

/// The point of a segment that is closest to `point`.
#[inline]
pub fn closest_on_segment(a: DVec2, b: DVec2, point: DVec2) -> DVec2 {
    a + (b - a) * closest_share(a, b, point)
}

/// How far a point is from the segment from `a` to `b`.
#[inline]
pub fn distance_to_segment(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    (point - a - (b - a) * closest_share(a, b, point)).length()
}
