//! Closed outlines. The last corner joins the first.

use glam::DVec2;

use super::{Bounds, closest_on_segment};

pub(crate) type Ring = Vec<DVec2>;

/// Each side as its two ends, starting with the side that leaves the first corner.
pub(crate) fn sides(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Positive when the inside is on the left.
pub(crate) fn area(ring: &[DVec2]) -> f64 {
    sides(ring).map(|(a, b)| (a - ring[0]).perp_dot(b - ring[0])).sum::<f64>() / 2.0
}

pub(crate) fn perimeter(ring: &[DVec2]) -> f64 {
    sides(ring).map(|(a, b)| a.distance(b)).sum()
}

pub(crate) fn bounds(rings: &[Ring]) -> Bounds {
    Bounds::around(rings.iter().flatten().copied())
}

pub(crate) fn reversed(mut ring: Ring) -> Ring {
    ring.reverse();
    ring
}

/// Whether the point is inside an odd number of the rings.
pub(crate) fn contain(rings: &[Ring], point: DVec2) -> bool {
    let crosses = |&(a, b): &(DVec2, DVec2)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    rings.iter().flat_map(|ring| sides(ring)).filter(crosses).count() % 2 == 1
}

/// The part of a ring on which `depth`, a linear function, is not negative.
pub(crate) fn cut(ring: &[DVec2], depth: impl Fn(DVec2) -> f64) -> Ring {
    let mut kept = Vec::with_capacity(ring.len() + 2);
    for (a, b) in sides(ring) {
        let (depth_a, depth_b) = (depth(a), depth(b));
        if depth_a >= 0.0 {
            kept.push(a);
        }
        if (depth_a < 0.0) != (depth_b < 0.0) {
            // Measured from the kept end, so a side that two rings share is cut at one point.
            let (a, b, inside, outside) =
                if depth_a >= 0.0 { (a, b, depth_a, depth_b) } else { (b, a, depth_b, depth_a) };
            kept.push(a + (b - a) * (inside / (inside - outside)));
        }
    }
    kept
}

/// The part inside a window. Winding numbers inside the window are kept.
pub(crate) fn clip(ring: &[DVec2], window: Bounds) -> Ring {
    let bounds = Bounds::around(ring.iter().copied());
    let mut ring = if bounds.overlaps(&window) { ring.to_vec() } else { return Vec::new() };
    for axis in 0..2 {
        if bounds.min[axis] < window.min[axis] {
            ring = cut(&ring, |at| at[axis] - window.min[axis]);
        }
        if bounds.max[axis] > window.max[axis] {
            ring = cut(&ring, |at| window.max[axis] - at[axis]);
        }
    }
    ring
}

/// Drops corners that are within `tolerance` of the line that replaces them; says whether any were.
pub(crate) fn simplify(ring: &mut Ring, tolerance: f64) -> bool {
    let count = ring.len();
    let needless =
        |a, at, b| closest_on_segment(a, b, at).distance_squared(at) <= tolerance * tolerance;
    let mut kept: Ring = Vec::with_capacity(count);
    let mut dropped_from = 0;
    for (i, &at) in ring.iter().enumerate() {
        let before = kept.last().copied().unwrap_or(ring[count - 1]);
        let after = ring.get(i + 1).or(kept.first()).copied().unwrap_or(at);
        // Those dropped just before are checked again, or a gentle curve would become its chord.
        let mut dropped = ring[dropped_from..=i].iter().rev().take(32);
        if !dropped.all(|&corner| needless(before, corner, after)) {
            kept.push(at);
            dropped_from = i + 1;
        }
    }
    *ring = kept;
    ring.len() < count
}

/// The ring as a rectangle, if it is one whose sides follow the axes.
pub(crate) fn upright_rectangle(ring: &[DVec2]) -> Option<Bounds> {
    let &[a, b, c, d] = ring else { return None };
    let follows = |b: DVec2, d: DVec2| b == DVec2::new(c.x, a.y) && d == DVec2::new(a.x, c.y);
    (follows(b, d) || follows(d, b)).then(|| Bounds::around([a, c]))
}
