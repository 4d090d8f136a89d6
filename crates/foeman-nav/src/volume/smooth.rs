//! Pulls a path through the air tight.

use glam::DVec3;

use super::Volume;

/// Rounds of cutting every corner.
const ROUNDS: usize = 2;
/// The shares of a corner's two legs that are tried for a cut.
const CUTS: [f64; 3] = [0.5, 0.25, 0.1];
/// A corner is left as it is if doing without it would save less than this share of its legs.
const WORTH: f64 = 0.004;
/// Where there is no room for the margin, a leg of up to this many radii does without.
const SQUEEZE_RADII: f64 = 8.0;

/// Every leg must be clear, and stays so. There are two points or more.
pub(super) fn shorten(
    volume: &Volume,
    margin: f64,
    points: &mut Vec<DVec3>,
    spare: &mut Vec<DVec3>,
) {
    let (radius, solids) = (volume.radius(), volume.solids);
    let is_clear = |a: DVec3, b: DVec3| {
        let is_squeeze = margin > 0.0 && a.distance(b) < SQUEEZE_RADII * radius;
        solids.is_clear(a, b, if is_squeeze { radius } else { radius + margin })
    };
    points.dedup();
    skip_corners(points, is_clear);
    for _ in 0..ROUNDS {
        spare.clear();
        spare.push(points[0]);
        for pair in points[1..].windows(2) {
            let (before, corner, after) = (spare[spare.len() - 1], pair[0], pair[1]);
            let legs = before.distance(corner) + corner.distance(after);
            let cuts = CUTS.into_iter().filter(|_| legs - before.distance(after) > WORTH * legs);
            let mut cuts =
                cuts.map(|share| [corner.lerp(before, share), corner.lerp(after, share)]);
            match cuts.find(|&[a, b]| solids.is_clear(a, b, radius + margin)) {
                Some(cut) => spare.extend(cut),
                None => spare.push(corner),
            }
        }
        spare.push(points[points.len() - 1]);
        std::mem::swap(points, spare);
        skip_corners(points, is_clear);
    }
}

/// From each corner, goes straight to the furthest that a search by halves finds in view.
fn skip_corners(points: &mut Vec<DVec3>, is_clear: impl Fn(DVec3, DVec3) -> bool) {
    let (mut kept, mut from) = (1, 0);
    while from + 1 < points.len() {
        let (start, mut seen, mut hidden, mut stride) = (points[from], from + 1, points.len(), 1);
        while seen + 1 < hidden {
            let tried = if hidden == points.len() {
                (seen + stride).min(hidden - 1)
            } else {
                seen.midpoint(hidden)
            };
            if is_clear(start, points[tried]) {
                (seen, stride) = (tried, 2 * stride);
            } else {
                hidden = tried;
            }
        }
        (points[kept], kept, from) = (points[seen], kept + 1, seen);
    }
    points.resize(kept.max(2), points[kept - 1]);
}
