//! What can be asked of the ground without a search.

use foeman_base::Rng;
use foeman_cast::{flat, level};
use glam::DVec3;

use super::{Ground, Place, foothold};

/// A random walk stops this far along a leg that meets a wall, so as not to end flat against it.
const SHORT_OF_WALL: f64 = 0.8;
/// A free flyer's random points lie this share as far up and down as to the side.
const HEIGHT_SHARE: f64 = 0.5;

impl Ground<'_> {
    /// The ground under the body.
    pub fn here(&self) -> DVec3 {
        match self.place {
            Place::Surface(_, spot) => spot.point(),
            Place::Volume(_, at) => at,
            Place::Ledges(ledges, hold) => ledges.point(hold),
        }
    }

    /// Whether the body stands in an area that it avoids.
    pub fn is_forbidden(&self) -> bool {
        matches!(self.place, Place::Surface(surface, spot) if surface.forbids(spot, self.access))
    }

    /// The nearest ground that the body does not avoid, and `beyond` further if there is room.
    pub fn way_off(&self, beyond: f64) -> Option<DVec3> {
        let Place::Surface(surface, spot) = self.place else { return None };
        let edge = Self {
            place: Place::Surface(surface, surface.nearest_allowed(spot, self.access)?),
            ..*self
        };
        let outwards = flat(edge.here() - self.here()).normalize_or_zero();
        Some(edge.walk(edge.here() + level(outwards * beyond)).0.here())
    }

    /// This ground, moved to the spot nearest a point. None if no path could join the two.
    pub fn moved_to(&self, point: DVec3) -> Option<Self> {
        let place = match self.place {
            Place::Surface(surface, spot) => Place::Surface(
                surface,
                surface.nearest(point, self.slack).filter(|&it| surface.connected(spot, it))?,
            ),
            Place::Volume(volume, _) => {
                Place::Volume(volume, volume.nearest(volume.confined(point), self.slack)?)
            }
            Place::Ledges(ledges, hold) => {
                let there =
                    foothold(ledges, point, self.slack).filter(|&it| ledges.connected(hold, it))?;
                Place::Ledges(ledges, ledges.firm(there))
            }
        };
        Some(Self { place, ..*self })
    }

    /// Whether a path could join this ground to a point, with every door open.
    pub fn may_join(&self, point: DVec3) -> bool {
        // One who is over a pit has to come down somewhere.
        let is_in_the_air = || matches!(self.place, Place::Ledges(ledges, _) if foothold(ledges, point, self.slack).is_none());
        self.is_partial || self.moved_to(point).is_some() || is_in_the_air()
    }

    /// Where a straight walk towards a point ends, and whether it got there.
    pub fn walk(&self, to: DVec3) -> (Self, bool) {
        let (place, is_open) = match self.place {
            Place::Surface(surface, spot) => {
                let ray = surface.ray(spot, flat(to), self.access);
                (Place::Surface(surface, ray.end), ray.wall.is_none())
            }
            Place::Volume(volume, at) => {
                let (end, wall) = volume.ray(at, to);
                (
                    Place::Volume(volume, end),
                    wall.is_none() || end.distance(to) <= 1.01 * volume.radius(),
                )
            }
            Place::Ledges(ledges, hold) => {
                let end = ledges.firm(ledges.abreast(hold, to));
                (
                    Place::Ledges(ledges, end),
                    (ledges.point(end).x - to.x).abs() <= 1e-3 * self.slack,
                )
            }
        };
        (Self { place, ..*self }, is_open)
    }

    /// Like [`Ground::walk`], but also stops at much costlier ground. For optional moves.
    pub fn walk_avoiding_cost(&self, to: DVec3) -> (Self, bool) {
        let Place::Surface(surface, spot) = self.place else { return self.walk(to) };
        let ray = surface.wary_ray(spot, flat(to), self.access);
        (Self { place: Place::Surface(surface, ray.end), ..*self }, ray.wall.is_none())
    }

    /// The path cost of a unit of length here; infinite on ground that the body avoids.
    pub fn cost(&self) -> f64 {
        if let Place::Surface(surface, spot) = self.place {
            surface.cost(spot, self.access)
        } else {
            1.0
        }
    }

    pub fn walk_from(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        Some(self.moved_to(from)?.walk(to).0.here())
    }

    /// A point within `radius` of `centre` that can be walked to from there. Two straight legs
    /// take it round corners, but never through a locked door or the long way round a wall.
    pub fn random_point(&self, centre: DVec3, radius: f64, random: &mut Rng) -> Option<DVec3> {
        let mut ground = self.moved_to(centre)?;
        for _ in 0..2 {
            let mut offset = level(random.in_disc(radius));
            if matches!(self.place, Place::Volume(..)) {
                offset =
                    offset.with_y(HEIGHT_SHARE * radius * random.signed()).clamp_length_max(radius);
            }
            let (end, is_clear) = ground.walk_avoiding_cost(centre + offset);
            let short = || ground.walk(ground.here().lerp(end.here(), SHORT_OF_WALL)).0;
            ground = if is_clear { end } else { short() };
        }
        Some(ground.here())
    }
}
