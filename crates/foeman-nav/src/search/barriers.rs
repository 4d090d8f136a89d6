//! Segments that one search must not cross. Within a face that one touches, it counts as a whole line.

use glam::{DVec2, DVec3};

use crate::geometry::flat;
use crate::surface::{Face, Surface};

#[derive(Clone, Copy)]
pub(super) struct Barriers<'a> {
    pub(super) surface: &'a Surface,
    pub(super) all: &'a [[DVec3; 2]],
}

impl Barriers<'_> {
    /// Those that pass through a face or along its edge: a point on each, and its unit normal.
    fn across(&self, face: &Face) -> impl Iterator<Item = (DVec2, DVec2)> {
        let tolerance = self.surface.tolerance();
        self.all.iter().filter_map(move |&[start, end]| {
            let (from, along) = (flat(start), flat(end - start));
            let (mut low, mut high) = (0.0_f64, 1.0_f64);
            for edge in &face.edges {
                let (inside, closing) =
                    (tolerance - (from - edge.start).dot(edge.outward), along.dot(edge.outward));
                if closing > 0.0 {
                    high = high.min(inside / closing);
                } else if closing < 0.0 {
                    low = low.max(inside / closing);
                } else if inside < 0.0 {
                    return None;
                }
            }
            let middle = start + (end - start) * ((low + high) / 2.0);
            let size = self.surface.size;
            let on_this_floor = || {
                (face.height(flat(middle)) - middle.y).abs() <= 0.75 * size.height + size.altitude
            };
            ((high - low) * along.length() > 8.0 * tolerance
                && (!self.surface.has_heights || on_this_floor()))
            .then(|| (from, along.perp().normalize()))
        })
    }

    pub(super) fn divide(&self, face: &Face) -> bool {
        self.across(face).next().is_some()
    }

    /// Tells apart the parts into which they cut a face.
    #[inline]
    pub(super) fn part(&self, face: &Face, point: DVec2) -> u32 {
        if self.all.is_empty() {
            return 0;
        }
        let sides =
            self.across(face).map(|(on, normal)| u32::from((point - on).dot(normal) >= 0.0));
        sides.fold(0, |part: u32, side| part.rotate_left(1) ^ side)
    }

    /// The stretch of a segment that is in the same part of the face as `point`.
    pub(super) fn clip(
        &self,
        face: &Face,
        point: DVec2,
        [mut a, mut b]: [DVec2; 2],
    ) -> Option<[DVec2; 2]> {
        for (on, normal) in self.across(face) {
            let normal = if (point - on).dot(normal) >= 0.0 { normal } else { -normal };
            let [depth_a, depth_b] =
                [a, b].map(|end| (end - on).dot(normal) - 2.0 * self.surface.tolerance());
            let crossing = a + (b - a) * (depth_a / (depth_a - depth_b));
            match (depth_a > 0.0, depth_b > 0.0) {
                (true, true) => {}
                (true, false) => b = crossing,
                (false, true) => a = crossing,
                (false, false) => return None,
            }
        }
        Some([a, b])
    }

    /// Whether a straight walk might cross one.
    pub(super) fn cross(&self, from: DVec2, to: DVec2) -> bool {
        self.all.iter().map(|ends| ends.map(flat)).any(|[a, b]| {
            (b - a).perp_dot(from - a) * (b - a).perp_dot(to - a) <= 0.0
                && (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) <= 0.0
        })
    }
}
