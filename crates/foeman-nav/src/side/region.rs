//! The places at which the feet of a box would put it inside some polygons.

use glam::DVec2;

use crate::geometry::lattice::{Lattice, Rule};
use crate::geometry::ring::{self, Ring};
use crate::geometry::{Bounds, Tree};
use crate::scene::solid::untangle;

#[derive(Debug)]
pub(super) struct Region {
    /// Its boundary, with the inside on the left.
    pub(super) edges: Vec<[DVec2; 2]>,
    tree: Tree,
}

impl Region {
    /// For a box that reaches `half` to either side of its feet, and `height` above them.
    pub(super) fn new<'a>(
        outlines: impl Iterator<Item = &'a Ring>,
        half: f64,
        height: f64,
    ) -> Self {
        let reach = Bounds { min: DVec2::new(-half, -height), max: DVec2::new(half, 0.0) };
        let mut rings = Vec::new();
        for outline in outlines {
            if let Some(Bounds { min, max }) = ring::upright_rectangle(outline) {
                rings.push(Bounds { min: min + reach.min, max: max + reach.max }.ring());
                continue;
            }
            rings.extend(untangle(outline));
            rings.extend(ring::sides(outline).map(|(a, b)| swept(a, b, reach)));
        }
        let mut edges = Vec::new();
        if !rings.is_empty() {
            let joined =
                Lattice::spanning(ring::bounds(&rings)).combine(&rings, &[], Rule::Subject);
            edges.extend(
                joined.iter().flatten().flat_map(|ring| ring::sides(ring)).map(<[_; 2]>::from),
            );
        }
        Self { tree: Tree::new(edges.iter().map(|&ends| Bounds::around(ends))), edges }
    }

    /// The shares of a segment at which it crosses the boundary, each with whether it goes in.
    fn crossings(&self, a: DVec2, b: DVec2) -> impl Iterator<Item = (f64, bool)> {
        let near = self.tree.select(move |bounds| bounds.touches_segment(a, b));
        near.filter_map(move |index| {
            let [from, to] = self.edges[index];
            Some((crossing([a, b], [from, to])?, (to - from).perp_dot(b - a) > 0.0))
        })
    }

    pub(super) fn is_crossed(&self, a: DVec2, b: DVec2) -> bool {
        self.crossings(a, b).next().is_some()
    }

    /// The share of a segment after which it first goes in.
    pub(super) fn entry(&self, a: DVec2, b: DVec2) -> Option<f64> {
        self.crossings(a, b).filter(|it| it.1).map(|it| it.0).min_by(f64::total_cmp)
    }

    pub(super) fn contains(&self, point: DVec2) -> bool {
        let above = Bounds { min: point, max: point.with_y(f64::INFINITY) };
        let is_over = |&[a, b]: &[DVec2; 2]| {
            (a.x > point.x) != (b.x > point.x)
                && a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x) > point.y
        };
        self.tree.overlapping(above).filter(|&index| is_over(&self.edges[index])).count() % 2 == 1
    }

    /// The parts of a segment that would be outside if it were moved by `shift`.
    pub(super) fn outside(&self, [a, b]: [DVec2; 2], shift: DVec2) -> Vec<[DVec2; 2]> {
        let mut shares = Vec::from_iter(self.crossings(a + shift, b + shift).map(|it| it.0));
        shares.extend([0.0, 1.0]);
        shares.sort_by(f64::total_cmp);
        let point = |share: f64| if share == 1.0 { b } else { a + (b - a) * share };
        let parts = shares.windows(2).map(|pair| [point(pair[0]), point(pair[1])]);
        parts
            .filter(|[from, to]| from != to && !self.contains(from.midpoint(*to) + shift))
            .collect()
    }
}

/// The share of the first segment at which it crosses the second.
pub(super) fn crossing([a, b]: [DVec2; 2], [from, to]: [DVec2; 2]) -> Option<f64> {
    let (along, side) = (b - a, to - from);
    let share = (from - a).perp_dot(side) / along.perp_dot(side);
    // Two edges judge the corner that they share alike, so no segment slips between them.
    let is_between = (along.perp_dot(from - a) > 0.0) != (along.perp_dot(to - a) > 0.0);
    (is_between && (0.0..=1.0).contains(&share)).then_some(share)
}

/// What a rectangle covers as it moves along a segment.
fn swept(a: DVec2, b: DVec2, reach: Bounds) -> Ring {
    let (corners, along) = (reach.ring(), b - a);
    // Each side of the rectangle lies at the end of the segment towards which it faces.
    let sides = ring::sides(&corners).flat_map(|(from, to)| {
        let end = if (to - from).perp_dot(along) < 0.0 { b } else { a };
        [end + from, end + to]
    });
    let mut ring: Ring = sides.collect();
    ring.dedup();
    ring
}
