//! Geometry on the ground. Turning uses dot and cross products, never differences of angles.

pub(crate) use foeman_nav::plane::{distance_to_segment, flat, raised};
use glam::DVec2;

/// One instruction, where `max` takes five. If `a` is not a number, it is `b`.
#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// As [`greater`], for `min`.
#[inline]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The cosine and sine of a turn to the right, for [`DVec2::rotate`].
pub(crate) fn rotation(radians: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(radians);
    DVec2::new(cos, sin)
}

/// A vector in the frame whose x runs along `axis` and whose y is to its right.
#[inline]
pub(crate) fn in_frame(axis: DVec2, vector: DVec2) -> DVec2 {
    DVec2::new(axis.dot(vector), axis.perp_dot(vector))
}

/// Turns one unit vector to another the short way, by no more than `limit` radians.
#[inline(always)]
pub(crate) fn turn_towards(from: DVec2, to: DVec2, limit: f64) -> DVec2 {
    // The start of the series for tan(limit / 2): exact enough, and never over the limit.
    let tan = 0.5 * limit * (1.0 + limit * limit / 12.0);
    let (cos, sin, scale) = (1.0 - tan * tan, 2.0 * tan, 1.0 + tan * tan);
    if limit > 0.0 && from.dot(to) * scale >= cos {
        return to;
    }
    let side = if from.perp_dot(to) >= 0.0 { sin } else { -sin };
    let turned = from.rotate(DVec2::new(cos, side)) / scale;
    turned * (1.5 - 0.5 * turned.length_squared())
}

/// The direction and length of a vector; `otherwise` is the direction of a vector of no length.
#[inline(always)]
pub(crate) fn split(vector: DVec2, otherwise: DVec2) -> (DVec2, f64) {
    let length = vector.length();
    (if length > 1e-100 { vector / length } else { otherwise }, length)
}

/// When a point moving at `velocity` first touches a disc at `offset`; at once if it is inside.
#[inline]
pub(crate) fn time_to_touch(offset: DVec2, velocity: DVec2, radius: f64) -> Option<f64> {
    let closing = offset.dot(velocity);
    let outside = (offset.length_squared() - radius * radius).max(0.0);
    let discriminant = closing * closing - velocity.length_squared() * outside;
    (closing > 0.0 && discriminant > 0.0).then(|| outside / (closing + discriminant.sqrt()))
}

/// When a runner at this speed can first be within `reach` of a point that moves from `offset`.
pub(crate) fn time_to_meet(offset: DVec2, velocity: DVec2, speed: f64, reach: f64) -> Option<f64> {
    let outside = (offset.length_squared() - reach * reach).max(0.0);
    let closing = speed * reach - offset.dot(velocity);
    let discriminant = closing * closing + (speed * speed - velocity.length_squared()) * outside;
    let divisor = closing + discriminant.max(0.0).sqrt();
    (discriminant >= 0.0 && divisor > 0.0).then(|| outside / divisor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_takes_the_short_way_and_keeps_its_limit() {
        for degrees in (-179..180).filter(|d: &i32| d.abs() > 20) {
            let from = rotation(2.9);
            let to = from.rotate(rotation(f64::from(degrees).to_radians()));
            let turn = in_frame(from, turn_towards(from, to, 0.3));
            let radians = libm::atan2(turn.y, turn.x) * f64::from(degrees.signum());
            assert!((0.2999..=0.3).contains(&radians), "{degrees}: {radians}");
        }
    }

    #[test]
    fn a_disc_is_touched_only_when_it_is_ahead_and_in_line() {
        assert_eq!(time_to_touch(DVec2::new(5.0, 0.0), DVec2::new(2.0, 0.0), 1.0), Some(2.0));
        assert_eq!(time_to_touch(DVec2::new(5.0, 1.1), DVec2::X, 1.0), None);
        assert_eq!(time_to_touch(DVec2::new(-0.5, 0.0), DVec2::X, 1.0), None);
    }
}
