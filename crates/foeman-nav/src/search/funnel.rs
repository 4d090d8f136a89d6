//! Exact shortest ways along a corridor of faces.
//!
//! The shortest ways from a start to the corners that it passes form a tree of knots. Those to the two
//! ends of one edge part at the apex, and enclose the ways to every point beyond the edge.

use glam::DVec2;

use crate::surface::NONE;

#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub(super) at: DVec2,
    /// From its parent.
    arriving: DVec2,
    pub(super) cost: f64,
    /// Always lower than its own number; `NONE` at a start.
    pub(super) parent: u32,
}

/// Knots, by number: the ends of an edge, as one who crosses it sees them, and where the ways to them part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Funnel {
    pub(super) left: u32,
    pub(super) right: u32,
    pub(super) apex: u32,
}

/// The last knot on the way to a point, and which side of the funnel it is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tangent {
    pub(super) knot: u32,
    pub(super) side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Left,
    Apex,
    Right,
}

/// A point with the way to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighted {
    pub(super) at: DVec2,
    pub(super) cost: f64,
    pub(super) tangent: Tangent,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Knots(pub(super) Vec<Knot>);

impl std::ops::Index<u32> for Knots {
    type Output = Knot;

    #[inline]
    fn index(&self, knot: u32) -> &Knot {
        &self.0[knot as usize]
    }
}

impl Knots {
    /// The start must be strictly inside its face.
    pub(super) fn start(&mut self, at: DVec2, cost: f64) -> Funnel {
        let knot = self.0.len() as u32;
        self.0.push(Knot { at, arriving: DVec2::ZERO, cost, parent: NONE });
        Funnel { left: knot, right: knot, apex: knot }
    }

    /// The point must be beyond the funnel's edge.
    #[inline(always)]
    pub(super) fn tangent(&self, funnel: Funnel, point: DVec2) -> Tangent {
        let rounds = |knot: &Knot, sign: f64| goes_round(knot.arriving, point - knot.at, sign);
        // By turns, since the knot is seldom far from the end of its own side.
        let (mut left, mut right) = (funnel.left, funnel.right);
        let is_beyond_apex = |knot: u32| knot > funnel.apex && knot != NONE;
        while is_beyond_apex(left) || is_beyond_apex(right) {
            if is_beyond_apex(left) {
                if rounds(&self[left], 1.0) {
                    return Tangent { knot: left, side: Side::Left };
                }
                left = self[left].parent;
            }
            if is_beyond_apex(right) {
                if rounds(&self[right], -1.0) {
                    return Tangent { knot: right, side: Side::Right };
                }
                right = self[right].parent;
            }
        }
        Tangent { knot: funnel.apex, side: Side::Apex }
    }

    /// The way to a point beyond the funnel's edge, over ground that costs `rate` for each unit of length.
    #[inline(always)]
    pub(super) fn sight(&self, funnel: Funnel, at: DVec2, rate: f64, tolerance: f64) -> Sighted {
        let tangent = self.last_knot(funnel, at, tolerance);
        let knot = &self[tangent.knot];
        Sighted { at, cost: knot.cost + rate * knot.at.distance(at), tangent }
    }

    /// As [`tangent`](Self::tangent), for a point that may be an end of the funnel's edge.
    #[inline(always)]
    fn last_knot(&self, funnel: Funnel, at: DVec2, tolerance: f64) -> Tangent {
        let is_at = |knot: u32| self[knot].at.distance_squared(at) <= tolerance * tolerance;
        let side = |knot: u32, side| Tangent {
            knot,
            side: if knot == funnel.apex { Side::Apex } else { side },
        };
        if funnel.left == funnel.right {
            side(funnel.apex, Side::Apex)
        } else if is_at(funnel.left) {
            side(funnel.left, Side::Left)
        } else if is_at(funnel.right) {
            side(funnel.right, Side::Right)
        } else {
            self.tangent(funnel, at)
        }
    }

    /// The funnel of the next edge, whose ends were sighted from this one.
    #[inline(always)]
    pub(super) fn advance(
        &mut self,
        funnel: Funnel,
        left: Sighted,
        right: Sighted,
        tolerance: f64,
    ) -> Funnel {
        let apex = match (left.tangent.side, right.tangent.side) {
            (Side::Left, Side::Left) | (Side::Right, Side::Right) => {
                left.tangent.knot.min(right.tangent.knot)
            }
            _ => funnel.apex,
        };
        let mut tie = |end: Sighted| {
            let Knot { at, parent, .. } = self[end.tangent.knot];
            if parent != NONE && at.distance_squared(end.at) <= tolerance * tolerance {
                return end.tangent.knot;
            }
            let arriving = end.at - at;
            self.0.push(Knot { at: end.at, arriving, cost: end.cost, parent: end.tangent.knot });
            self.0.len() as u32 - 1
        };
        Funnel { left: tie(left), right: tie(right), apex }
    }
}

/// Whether a way bends round a corner that is on its left (`sign` 1) or its right (-1).
#[inline(always)]
pub(super) fn goes_round(arriving: DVec2, leaving: DVec2, sign: f64) -> bool {
    let turn = sign * arriving.perp_dot(leaving);
    // No wall is sharp enough to double back round, so that would only be rounding.
    turn > 0.0 && turn > -1e-3 * arriving.dot(leaving)
}
