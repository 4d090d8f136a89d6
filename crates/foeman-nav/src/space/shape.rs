use glam::{DVec2, DVec3};

use super::Cuboid;
use crate::geometry::{closest_on_segment, flat, raised};

/// A ball that is this share of its radius from a shape touches it.
const TOUCHING: f64 = 1e-4;

/// Something convex. Any height is finite.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Block(Cuboid),
    Triangle([DVec3; 3]),
    /// What is within `radius` of a segment when seen from above: a wall, or a pillar.
    Upright {
        ends: [DVec2; 2],
        radius: f64,
        heights: [f64; 2],
    },
}

impl Shape {
    pub(crate) fn bounds(&self) -> Cuboid {
        match *self {
            Self::Block(cuboid) => cuboid,
            Self::Triangle(corners) => Cuboid::around(corners),
            Self::Upright { ends: [a, b], radius, heights: [base, top] } => {
                Cuboid { min: raised(a.min(b) - radius, base), max: raised(a.max(b) + radius, top) }
            }
        }
    }

    #[inline]
    pub(crate) fn closest(&self, point: DVec3) -> DVec3 {
        match *self {
            Self::Block(cuboid) => cuboid.closest(point),
            Self::Triangle(corners) => closest_on_triangle(corners, point),
            Self::Upright { ends: [a, b], radius, heights: [base, top] } => {
                let axis = if a == b { a } else { closest_on_segment(a, b, flat(point)) };
                raised(
                    axis + (flat(point) - axis).clamp_length_max(radius),
                    point.y.max(base).min(top),
                )
            }
        }
    }

    /// The share of `along` after which a ball touches it, and the normal there. A ball that is
    /// already in it may move along it or out of it.
    ///
    /// The distance to a convex shape is convex along a line, so Newton's steps never overshoot.
    #[inline]
    pub(crate) fn sweep(&self, from: DVec3, along: DVec3, radius: f64) -> Option<(f64, DVec3)> {
        const STEPS: u32 = 16;
        let (mut share, mut normal) = (0.0, DVec3::ZERO);
        for _ in 0..STEPS {
            let at = from + along * share;
            let offset = at - self.closest(at);
            let distance = offset.length();
            if distance == 0.0 {
                return Some((share, -along.normalize_or(DVec3::NEG_Y)));
            }
            normal = offset / distance;
            let (closing, gap) = (-normal.dot(along), distance - radius);
            if closing * (1.0 - share) <= gap.max(0.0) + 0.01 * TOUCHING * radius {
                return None;
            }
            if gap <= TOUCHING * radius {
                break;
            }
            share += gap / closing;
        }
        Some((share, normal))
    }
}

fn closest_on_triangle([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let normal = (b - a).cross(c - a);
    let (mut best, mut least) = (None, f64::INFINITY);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let (side, offset) = (to - from, point - from);
        // True of every side of a triangle that has no area.
        if side.cross(offset).dot(normal) <= 0.0 {
            let share = offset.dot(side) / side.length_squared().max(f64::MIN_POSITIVE);
            let on_side = from + side * share.clamp(0.0, 1.0);
            if on_side.distance_squared(point) < least {
                (best, least) = (Some(on_side), on_side.distance_squared(point));
            }
        }
    }
    best.unwrap_or_else(|| point - normal * (normal.dot(point - a) / normal.length_squared()))
}
