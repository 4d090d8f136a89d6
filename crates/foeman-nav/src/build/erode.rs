//! Moves outlines away from the walls by a body's radius.
//!
//! The moved outlines may cross themselves. Summed, they wind positively round exactly the places
//! that are still free.

use std::f64::consts::{FRAC_PI_4, PI, TAU};

use glam::DVec2;

use crate::geometry::ring::Ring;
use crate::geometry::{Bounds, Tree, closest_on_segment};

/// How far the polygon round a corner may stand out from the true arc, in radii: an octagon's share.
/// Halving each of its turns leaves under 2%.
pub(crate) const BULGE: f64 = 0.083;

/// A turn is halved when its corner has another wall this many radii ahead, lest it close a gap.
/// Any nearer and the gap is too narrow anyway.
const TIGHT: std::ops::Range<f64> = 0.8..2.3;

/// The corners of a disc wider than this many radii are too far apart for that test; all are halved.
const WIDE_DISC: f64 = 8.0;

/// Keeps a vast disc round a tiny body from having corners without end.
const MOST_DISC_TURNS: f64 = 1024.0;

/// How far away, in radii, a wall can affect the result.
pub(crate) const INFLUENCE: f64 = 5.0;

/// A stretch of wall thickened by `radius`: a side has none, and a disc has no length.
#[derive(Clone, Copy)]
pub(crate) struct Feature {
    pub(crate) ends: [DVec2; 2],
    pub(crate) radius: f64,
}

pub(crate) struct Eroder {
    features: Vec<Feature>,
    tree: Tree,
}

impl Eroder {
    /// `features` are all of the walls nearby.
    pub(crate) fn new(features: Vec<Feature>) -> Self {
        let tree = Tree::new(
            features.iter().map(|feature| Bounds::around(feature.ends).grown(feature.radius)),
        );
        Self { features, tree }
    }

    /// Moves a ring to its left, which is the free side.
    pub(crate) fn ring(&self, ring: &[DVec2], radius: f64) -> Ring {
        let count = ring.len();
        let mut moved = Vec::with_capacity(2 * count);
        for (i, &at) in ring.iter().enumerate() {
            let (arriving, leaving) =
                (at - ring[(i + count - 1) % count], ring[(i + 1) % count] - at);
            let (before, after) =
                (arriving.normalize_or_zero().perp(), leaving.normalize_or_zero().perp());
            let (sine, cosine) = (before.perp_dot(after), before.dot(after));
            if sine < 0.0 || (cosine < 0.0 && sine < 1e-9) {
                self.round(at, before, after, radius, &mut moved);
            } else if 2.0 * radius * sine < (1.0 + cosine) * arriving.length().min(leaving.length())
            {
                moved.push(at + (before + after) * (radius / (1.0 + cosine)));
            } else {
                moved.extend([at + before * radius, at, at + after * radius]);
            }
        }
        moved
    }

    /// The ground that a disc takes away, wound negatively.
    pub(crate) fn disc(&self, centre: DVec2, own_radius: f64, radius: f64) -> Ring {
        let reach = own_radius + radius;
        let widest = 2.0 * libm::acos(reach / (reach + BULGE * radius));
        let mut turns = 4.0 * (TAU / widest / 4.0).ceil().min(MOST_DISC_TURNS / 4.0);
        if own_radius > WIDE_DISC * radius {
            turns *= 2.0;
        }
        let mut ring = Vec::new();
        self.arc(Sweep { centre, start: DVec2::X, angle: TAU, turns, reach }, radius, &mut ring);
        ring
    }

    /// Adds the corners that go round `at`, from one side's normal to the next's.
    pub(crate) fn round(
        &self,
        at: DVec2,
        before: DVec2,
        after: DVec2,
        radius: f64,
        ring: &mut Ring,
    ) {
        let angle = libm::atan2(before.perp_dot(after).abs(), before.dot(after)).min(PI);
        // A right angle that was rounded upwards still gets two turns.
        let turns = (angle / FRAC_PI_4 - 1e-3).ceil().max(1.0);
        self.arc(Sweep { centre: at, start: before, angle, turns, reach: radius }, radius, ring);
    }

    fn arc(&self, sweep: Sweep, radius: f64, ring: &mut Ring) {
        let turn = sweep.angle / sweep.turns;
        let corner = |turns_done: f64, width: f64| {
            let (sine, cosine) = libm::sincos(-turns_done * turn);
            sweep.centre
                + sweep.start.rotate(DVec2::new(cosine, sine))
                    * (sweep.reach / libm::cos(width / 2.0))
        };
        for done in (0..sweep.turns as u32).map(f64::from) {
            let coarse = corner(done + 0.5, turn);
            let bulges = coarse.distance(sweep.centre) - sweep.reach > BULGE / 4.2 * radius;
            if bulges && self.is_tight(coarse, coarse - sweep.centre, radius) {
                ring.extend([0.25, 0.75].map(|share| corner(done + share, turn / 2.0)));
            } else {
                ring.push(coarse);
            }
        }
    }

    fn is_tight(&self, corner: DVec2, outward: DVec2, radius: f64) -> bool {
        let outward = outward.normalize_or_zero();
        self.tree.overlapping(Bounds::around([corner]).grown(TIGHT.end * radius)).any(|i| {
            let Feature { ends: [a, b], radius: thickness } = self.features[i];
            let ahead = closest_on_segment(a, b, corner) - corner;
            let distance = ahead.length();
            ahead.dot(outward) > 0.4 * distance
                && TIGHT.contains(&((distance - thickness) / radius))
        })
    }
}

/// An arc that turns to the right from `start`, to be enclosed by a polygon with `turns` corners.
struct Sweep {
    centre: DVec2,
    start: DVec2,
    angle: f64,
    turns: f64,
    reach: f64,
}
