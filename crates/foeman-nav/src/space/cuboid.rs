use glam::DVec3;

/// A box that is aligned with the axes. It includes its faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cuboid {
    pub(crate) min: DVec3,
    pub(crate) max: DVec3,
}

impl Cuboid {
    pub(crate) const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
    pub(crate) const EVERYWHERE: Self = Self { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };

    pub(crate) fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, at| all.union(Self { min: at, max: at }))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The part that is inside another, which may be [empty](Self::is_empty).
    #[inline]
    pub(crate) fn within(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    #[inline]
    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub(crate) fn size(&self) -> DVec3 {
        self.max - self.min
    }

    #[inline]
    pub(crate) fn middle(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    #[inline]
    pub(crate) fn closest(&self, point: DVec3) -> DVec3 {
        point.max(self.min).min(self.max)
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// A test of whether a box may come within `reach` of a segment.
    #[inline]
    pub(crate) fn near_segment(
        from: DVec3,
        to: DVec3,
        reach: f64,
    ) -> impl Fn(&Self) -> bool + Copy {
        // Finite, so that a product with zero is a number.
        let rate = (to - from).recip().clamp(DVec3::splat(-1e100), DVec3::splat(1e100));
        // A segment in the plane of a face counts as near it.
        let reach = reach + 1e-12 * from.abs().max_element().max(1e-3);
        let (above, below) = (from + reach, from - reach);
        move |cuboid| {
            let (a, b) = ((cuboid.min - above) * rate, (cuboid.max - below) * rate);
            let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
            enters <= leaves && enters <= 1.0 && leaves >= 0.0
        }
    }
}
