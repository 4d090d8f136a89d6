use glam::{DVec2, DVec3};

use super::{Spot, Surface};
use crate::geometry::flat;

/// Between floors that are both near enough in height, a unit of height counts as this much distance.
const HEIGHT_WEIGHT: f64 = 1e-3;

impl Surface {
    /// The nearest place on the surface that is no further than `within` from a point.
    ///
    /// On a flat level the point's height is ignored. Otherwise it picks the floor: a point that is
    /// no higher above the ground than the body's middle, or a little below it, counts as on it.
    pub fn nearest(&self, point: DVec3, within: f64) -> Option<Spot> {
        self.nearest_where(point, within, |_| true)
    }

    /// The nearest place in a cluster that passes the test.
    pub(crate) fn nearest_where(
        &self,
        point: DVec3,
        within: f64,
        wanted: impl Fn(u32) -> bool,
    ) -> Option<Spot> {
        let at = flat(point);
        if !point.is_finite() || within.is_nan() || within < 0.0 {
            return None;
        }
        if !self.has_heights
            && let Some(face) = self.face_at(at).filter(|&face| wanted(self.face(face).cluster))
        {
            return Some(self.spot(face, at));
        }
        let within = within + self.tolerance();
        let mut limit = (within * within).min(f64::MAX);
        let mut best: Option<Spot> = None;
        self.tile_tree.nearest(at, &mut limit, &mut |tile, limit| {
            let tile = &self.tiles[tile].1;
            if !tile.clusters.iter().any(|&cluster| wanted(cluster)) {
                return;
            }
            tile.face_tree.nearest(at, limit, &mut |face, limit| {
                let face = tile.faces[face];
                let closest = self.face(face).closest(at);
                let aside = closest.distance_squared(at);
                if aside > *limit || !wanted(self.face(face).cluster) {
                    return;
                }
                let spot = self.spot(face, closest);
                let (rise, off) =
                    (HEIGHT_WEIGHT * self.rise(spot, point), self.off_floor(spot, point));
                let distance = aside + off * off + (rise * rise).min(0.25 * within * within);
                if distance < *limit || (distance == *limit && best.is_none()) {
                    (best, *limit) = (Some(spot), distance);
                }
            });
        });
        best
    }

    /// A face that a place is in, on any floor.
    fn face_at(&self, at: DVec2) -> Option<u32> {
        let tile = &self.tiles[self.tile_position(self.layout.key(at)).ok()?].1;
        let holds_it = |face: usize| self.face(tile.faces[face]).contains(at);
        tile.face_bands.find(at, holds_it).map(|face| tile.faces[face])
    }

    fn rise(&self, spot: Spot, point: DVec3) -> f64 {
        if self.has_heights { point.y - spot.height } else { 0.0 }
    }

    /// How much too high or too low a point is to count as on the spot's floor.
    pub(crate) fn off_floor(&self, spot: Spot, point: DVec3) -> f64 {
        let rise = self.rise(spot, point);
        (rise - self.size.altitude - 0.5 * self.size.height)
            .max(-rise - 0.25 * self.size.height)
            .max(0.0)
    }
}
