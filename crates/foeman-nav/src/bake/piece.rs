//! The parts of facets that lie inside a rectangle.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::facet::{Facet, Kind};
use super::rect::{Rect, Span, shared};

/// A convex part of a facet.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) facet: u32,
    /// Where its corners start among those of the [`Clipper`], and how many there are.
    first: u32,
    count: u8,
    pub(super) kind: Kind,
    /// It is ground, and whether a body could stand on it is not yet known.
    pub(super) is_undecided: bool,
    /// Round the cells that it touches. A wall on a line between cells is in those behind it.
    pub(super) rect: Rect,
    pub(super) low: f64,
    pub(super) high: f64,
}

/// Makes pieces, and holds their corners on a stack.
pub(super) struct Clipper<'a> {
    facets: &'a [Facet],
    corners: Vec<DVec3>,
}

/// The cells that a stretch of an axis reaches into. No coordinate is below zero.
fn cells(from: f64, to: f64) -> Span {
    let last = to as i32;
    [from as i32, last + i32::from(f64::from(last) < to)]
}

impl<'a> Clipper<'a> {
    pub(super) fn new(facets: &'a [Facet]) -> Self {
        Self { facets, corners: Vec::new() }
    }

    pub(super) fn facet(&self, piece: &Piece) -> &'a Facet {
        &self.facets[piece.facet as usize]
    }

    pub(super) fn corners(&self, piece: &Piece) -> &[DVec3] {
        &self.corners[piece.first as usize..][..piece.count.into()]
    }

    /// A place on the stack, for [`release`](Self::release).
    pub(super) fn mark(&self) -> usize {
        self.corners.len()
    }

    /// Forgets the pieces that were made since the mark.
    pub(super) fn release(&mut self, mark: usize) {
        self.corners.truncate(mark);
    }

    pub(super) fn whole(&mut self, facet: u32) -> Piece {
        let first = self.mark();
        self.corners.extend(self.facets[facet as usize].corners);
        self.finish(facet, first)
    }

    /// The part of a piece that is before a line across an axis, or after it.
    #[inline]
    pub(super) fn cut(
        &mut self,
        piece: &Piece,
        axis: usize,
        at: i32,
        is_after: bool,
    ) -> Option<Piece> {
        match (piece.rect.min[axis] < at, piece.rect.max[axis] > at) {
            (true, true) => self.cut_through(piece, axis, at, is_after),
            (_, lies_after) => (lies_after == is_after).then_some(*piece),
        }
    }

    pub(super) fn clip(&mut self, piece: Piece, rect: Rect) -> Option<Piece> {
        (0..2).try_fold(piece, |piece, axis| {
            let piece = self.cut(&piece, axis, rect.min[axis], true)?;
            self.cut(&piece, axis, rect.max[axis], false)
        })
    }

    fn cut_through(
        &mut self,
        piece: &Piece,
        axis: usize,
        at: i32,
        is_after: bool,
    ) -> Option<Piece> {
        let (line, side) = (f64::from(at), if is_after { 1.0 } else { -1.0 });
        let depth = |corner: DVec3| (if axis == 0 { corner.x } else { corner.z } - line) * side;
        let (first, old) = (self.mark(), piece.first as usize);
        let mut last = self.corners[old + usize::from(piece.count) - 1];
        for index in old..old + usize::from(piece.count) {
            let next = self.corners[index];
            let (from, to) = (depth(last), depth(next));
            if from * to < 0.0 {
                let crossing = last + (next - last) * (from / (from - to));
                self.corners.push(if axis == 0 {
                    crossing.with_x(line)
                } else {
                    crossing.with_z(line)
                });
            }
            if to >= 0.0 {
                self.corners.push(next);
            }
            last = next;
        }
        if self.mark() == first {
            return None;
        }
        let part = self.finish(piece.facet, first);
        // Rounding must not carry it outside the cells that it was cut to.
        let rect = part.rect.intersection(piece.rect.split(axis, at)[usize::from(is_after)])?;
        Some(Piece { rect, is_undecided: piece.is_undecided, ..part })
    }

    #[inline]
    fn finish(&self, facet: u32, first: usize) -> Piece {
        let corners = &self.corners[first..];
        let widen = |(min, max): (DVec3, DVec3), &at: &DVec3| (min.min(at), max.max(at));
        let (min, max) = corners[1..].iter().fold((corners[0], corners[0]), widen);
        let &Facet { kind, normal, .. } = &self.facets[facet as usize];
        let behind = |[from, to]: Span, facing: f64| match from == to {
            true if facing > 0.0 => [from - 1, to],
            true => [from, to + 1],
            false => [from, to],
        };
        let (x, z) = (behind(cells(min.x, max.x), normal.x), behind(cells(min.z, max.z), normal.z));
        Piece {
            facet,
            first: first as u32,
            count: corners.len() as u8,
            kind,
            is_undecided: kind == Kind::Ground,
            rect: Rect { min: IVec2::new(x[0], z[0]), max: IVec2::new(x[1], z[1]) },
            low: min.y,
            high: max.y,
        }
    }

    /// As seen from above.
    pub(super) fn area(&self, piece: &Piece) -> f64 {
        let corners = self.corners(piece);
        let from_first = |corner: DVec3| (corner - corners[0]).xz();
        let twice =
            corners.windows(2).map(|pair| from_first(pair[0]).perp_dot(from_first(pair[1])));
        twice.sum::<f64>().abs() / 2.0
    }

    /// The square of the distance from a place to the nearest corner of a piece.
    pub(super) fn gap_to_corner(&self, piece: &Piece, at: DVec2) -> f64 {
        let gaps = self.corners(piece).iter().map(|corner| corner.xz().distance_squared(at));
        gaps.fold(f64::INFINITY, f64::min)
    }

    /// The cells along an axis in which a piece comes between two heights.
    pub(super) fn span_between(
        &self,
        piece: &Piece,
        axis: usize,
        [low, high]: [f64; 2],
    ) -> Option<Span> {
        if piece.high <= low || piece.low >= high || low >= high {
            return None;
        }
        let whole = piece.rect.span(axis);
        if whole[1] - whole[0] == 1 || (piece.low > low && piece.high < high) {
            return Some(whole);
        }
        let (corners, mut from, mut to) = (self.corners(piece), f64::INFINITY, 0.0_f64);
        let mut last = corners[corners.len() - 1];
        for &next in corners {
            if last.y.max(next.y) >= low && last.y.min(next.y) <= high {
                for (end, other) in [(last, next), (next, last)] {
                    let beyond = end.y - end.y.clamp(low, high);
                    let share = if beyond == 0.0 { 0.0 } else { beyond / (end.y - other.y) };
                    let along = end[2 * axis] + (other[2 * axis] - end[2 * axis]) * share;
                    (from, to) = (from.min(along), to.max(along));
                }
            }
            last = next;
        }
        shared(cells(from, to), whole)
    }
}
