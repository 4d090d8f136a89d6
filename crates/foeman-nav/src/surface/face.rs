use std::sync::Arc;

use glam::DVec2;

use crate::build::Mark;
use crate::geometry::closest_on_segment;
use crate::scene::terrain::Plate;

/// Stands where the number of a face, label or knot would, when there is none.
pub(crate) const NONE: u32 = u32::MAX;

/// A convex polygon of one sort of ground, with its inside on the left of its edges.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Face {
    /// Empty while the slot is free.
    pub(crate) edges: Box<[Edge]>,
    /// Tells this face from others that have had its slot. Zero while the slot is free.
    pub(crate) stamp: u32,
    pub(crate) cluster: u32,
    /// It has one way in, and no link: no path passes through it.
    pub(crate) is_pocket: bool,
    pub(crate) has_links: bool,
    pub(crate) plate: Option<Arc<Plate>>,
    pub(crate) mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub(crate) start: DVec2,
    /// Of unit length.
    pub(crate) outward: DVec2,
    /// The face across it; `NONE` for a wall.
    pub(crate) to: u32,
    /// The same edge's number in that face.
    pub(crate) twin: u32,
}

impl Edge {
    #[inline]
    pub(crate) fn has_inside(&self, point: DVec2) -> bool {
        (point - self.start).dot(self.outward) <= 0.0
    }
}

impl Face {
    #[inline]
    pub(crate) fn after(&self, edge: usize) -> usize {
        if edge + 1 == self.edges.len() { 0 } else { edge + 1 }
    }

    #[inline]
    pub(crate) fn before(&self, edge: usize) -> usize {
        if edge == 0 { self.edges.len() - 1 } else { edge - 1 }
    }

    /// The start and the end. To one who leaves by this edge, the start is on the right.
    #[inline]
    pub(crate) fn ends(&self, edge: usize) -> [DVec2; 2] {
        [self.edges[edge].start, self.edges[self.after(edge)].start]
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = DVec2> {
        self.edges.iter().map(|edge| edge.start)
    }

    #[inline]
    pub(crate) fn contains(&self, point: DVec2) -> bool {
        self.edges.iter().all(|edge| edge.has_inside(point))
    }

    /// The point of the face that is closest to `point`.
    #[inline]
    pub(crate) fn closest(&self, point: DVec2) -> DVec2 {
        if self.contains(point) {
            return point;
        }
        // Every edge is tried: of two that are in line, rounding may put the point outside only one.
        let (mut best, mut least) = (point, f64::INFINITY);
        let mut start = self.edges[self.edges.len() - 1].start;
        for end in self.corners() {
            let on_edge = closest_on_segment(start, end, point);
            let distance = on_edge.distance_squared(point);
            if distance < least {
                (best, least) = (on_edge, distance);
            }
            start = end;
        }
        best
    }

    /// The first point of a segment that is in the face.
    pub(crate) fn entry(&self, from: DVec2, to: DVec2) -> Option<DVec2> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for edge in &self.edges {
            let (outside, closing) =
                ((from - edge.start).dot(edge.outward), (from - to).dot(edge.outward));
            if closing > 0.0 {
                enters = enters.max(outside / closing);
            } else if closing < 0.0 {
                leaves = leaves.min(outside / closing);
            } else if outside > 0.0 {
                return None;
            }
        }
        (enters <= leaves).then(|| self.closest(from.lerp(to, enters)))
    }

    pub(crate) fn middle(&self) -> DVec2 {
        let first = self.edges[0].start;
        first + self.corners().map(|corner| corner - first).sum::<DVec2>() / self.edges.len() as f64
    }

    /// A point strictly inside, about `depth` from one that is on or near the face.
    pub(crate) fn well_inside(&self, point: DVec2, depth: f64) -> DVec2 {
        if self.edges.iter().all(|edge| (point - edge.start).dot(edge.outward) < -0.25 * depth) {
            return point;
        }
        let point = self.closest(point);
        point + (self.middle() - point).clamp_length_max(depth)
    }

    pub(crate) fn area(&self) -> f64 {
        let first = self.edges[0].start;
        let sides = (1..self.edges.len()).map(|i| self.ends(i));
        sides.map(|[a, b]| (a - first).perp_dot(b - first)).sum::<f64>() / 2.0
    }

    #[inline]
    pub(crate) fn height(&self, at: DVec2) -> f64 {
        self.plate.as_ref().map_or(0.0, |plate| plate.height(at))
    }
}
