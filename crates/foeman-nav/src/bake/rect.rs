//! Rectangles of whole cells. Axis 0 is x, and axis 1 is z.

use glam::IVec2;
use smallvec::SmallVec;

use crate::Bounds;

/// The cells from `min` up to, but not including, `max`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rect {
    pub(super) min: IVec2,
    pub(super) max: IVec2,
}

/// Cells along one axis: the first, and one past the last.
pub(super) type Span = [i32; 2];

/// The point that is at `at` on an axis, and at `along` on the other.
pub(super) fn point(axis: usize, at: i32, along: i32) -> IVec2 {
    if axis == 0 { IVec2::new(at, along) } else { IVec2::new(along, at) }
}

pub(super) fn shared(a: Span, b: Span) -> Option<Span> {
    Some([a[0].max(b[0]), a[1].min(b[1])]).filter(|[from, to]| from < to)
}

/// What is left of a span without some others, which are in the order of their starts.
pub(super) fn gaps(whole: Span, taken: impl Iterator<Item = Span>) -> impl Iterator<Item = Span> {
    let mut reached = whole[0];
    taken.chain([[whole[1]; 2]]).filter_map(move |[from, to]| {
        let gap = shared([reached, from], whole);
        reached = reached.max(to);
        gap
    })
}

impl Rect {
    /// The cells that are in `across` on an axis, and in `along` on the other.
    pub(super) fn new(axis: usize, across: Span, along: Span) -> Self {
        Self { min: point(axis, across[0], along[0]), max: point(axis, across[1], along[1]) }
    }

    pub(super) fn size(self) -> IVec2 {
        self.max - self.min
    }

    pub(super) fn span(self, axis: usize) -> Span {
        [self.min[axis], self.max[axis]]
    }

    /// Anticlockwise when x points right and z up, from the least.
    pub(super) fn corners(self) -> [IVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    pub(super) fn bounds(self) -> Bounds {
        Bounds { min: self.min.as_dvec2(), max: self.max.as_dvec2() }
    }

    pub(super) fn split(self, axis: usize, at: i32) -> [Self; 2] {
        let along = self.span(1 - axis);
        [[self.min[axis], at], [at, self.max[axis]]].map(|across| Self::new(axis, across, along))
    }

    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max.min(other.max));
        min.cmplt(max).all().then_some(Self { min, max })
    }

    /// Gives rectangles that make up what is left of this one without the holes.
    pub(super) fn subtract(self, holes: &[Self], keep: &mut impl FnMut(Self)) {
        let holes: SmallVec<[Self; 8]> =
            holes.iter().filter_map(|hole| hole.intersection(self)).collect();
        let Some(hole) = holes.get(holes.len() / 2) else { return keep(self) };
        let mut rest = self;
        for axis in 0..2 {
            let [before, from_hole] = rest.split(axis, hole.min[axis]);
            let [beside, after] = from_hole.split(axis, hole.max[axis]);
            for part in [before, after].into_iter().filter(|part| part.size()[axis] > 0) {
                part.subtract(&holes, keep);
            }
            rest = beside;
        }
    }
}
