//! The links that a platform makes between the floors at its two ends.

use glam::{DVec2, DVec3};

use super::{FoundLink, Traversal};
use crate::geometry::{flat, raised};
use crate::surface::Surface;
use crate::{ChunkId, Platform};

/// The most places on one side of a deck at which bodies step on and off, and the radii between them.
const LANES: (f64, f64) = (3.0, 2.4);
/// The highest step between a deck and a floor, as a share of a body's height.
const STEP: f64 = 0.2;
/// Radii of walk that a second of waiting or riding counts for.
const RADII_A_SECOND: f64 = 8.0;

impl Surface {
    pub(super) fn add_rides(&self, id: ChunkId, platform: &Platform, links: &mut Vec<FoundLink>) {
        let landings = [0, 1].map(|end| self.landings_of(platform, end));
        if platform.pause < Platform::SHORTEST_PAUSE || landings.iter().any(Vec::is_empty) {
            return;
        }
        for nth in 0..landings[0].len().max(landings[1].len()) {
            let ends = [0, 1].map(|end| landings[end][nth % landings[end].len()]);
            let cost = ends[0].distance(ends[1])
                + RADII_A_SECOND * self.size.radius * platform.trip_seconds();
            for end in [0, 1] {
                let ride = Traversal::Ride { platform: id, end };
                links.push(FoundLink::new(
                    ends[usize::from(end)],
                    ends[usize::from(1 - end)],
                    ride,
                    cost,
                ));
            }
        }
    }

    /// The places beside a deck from which a body steps on to it.
    fn landings_of(&self, platform: &Platform, end: u8) -> Vec<DVec3> {
        let (middle, half, radius) = (platform.end(end), platform.size / 2.0, self.size.radius);
        let mut found = Vec::new();
        for out in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
            let width = platform.size.dot(out.perp().abs());
            let lanes = (width / (LANES.1 * radius)).floor().clamp(1.0, LANES.0);
            for lane in 0..lanes as u32 {
                let aside = out.perp().abs() * (width * ((f64::from(lane) + 0.5) / lanes - 0.5));
                let beside = middle + raised(out * (half + 1.1 * radius) + aside, 0.0);
                let spot = self.nearest(beside, radius).map(|spot| spot.point());
                found.extend(spot.filter(|it| {
                    flat(*it - beside).length() <= 0.9 * radius
                        && (it.y - middle.y).abs() <= STEP * self.size.height
                }));
            }
        }
        found
    }
}
