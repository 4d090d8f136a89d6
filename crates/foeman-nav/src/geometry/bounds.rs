use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A rectangle on the ground, aligned with the axes. It includes its edges.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The corner with the least x and z.
    pub min: DVec2,
    /// The corner with the greatest x and z.
    pub max: DVec2,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    /// The least rectangle that holds all of the points.
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, at| all.union(Self { min: at, max: at }))
    }

    /// The least rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that is inside another; its size is negative if there is none.
    pub(crate) fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The same rectangle with a margin on every side.
    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the point is inside or on an edge.
    #[inline]
    pub fn contains(&self, point: DVec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether the two share any point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Whether any part of the segment from `a` to `b` is inside.
    #[inline]
    pub fn touches_segment(&self, a: DVec2, b: DVec2) -> bool {
        let (along, half) = (b - a, self.size() * 0.5);
        self.overlaps(&Self { min: a.min(b), max: a.max(b) })
            && along.perp_dot(self.min - a + half).abs() <= half.dot(along.perp().abs())
    }

    /// Its extent along x and z.
    #[inline]
    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    #[inline]
    pub(crate) fn distance_squared(&self, point: DVec2) -> f64 {
        (self.min - point).max(point - self.max).max(DVec2::ZERO).length_squared()
    }

    /// Its four corners, from `min`.
    pub fn ring(&self) -> Vec<DVec2> {
        let Self { min, max } = *self;
        vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
    }
}
