//! The ground that a blow threatens.

use foeman_cast::{Hits, Weapon, flat, heading, level, turned};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// Degrees of arc in each straight piece of an outline.
const ARC_STEP: f64 = 15.0;

/// The ground that a blow threatens, for the game to draw or to test its own hitboxes against. It
/// moves and turns with its attacker until that has committed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Telegraph {
    /// Its form. That of `target` is an arc, in which only the target is in danger.
    pub hits: Hits,
    /// The attacker's feet.
    pub at: DVec3,
    /// The direction of the blow, along the ground.
    pub facing: DVec2,
    /// How far it reaches, to a body's centre.
    pub range: f64,
    /// The whole angle of an arc, in degrees.
    pub cone: f64,
    /// The whole width of a line.
    pub width: f64,
    /// How far the attacker will be carried along `facing` first, if nothing stops it.
    pub lunge: f64,
}

impl Telegraph {
    #[doc(hidden)]
    pub fn of(weapon: &Weapon, at: DVec3, facing: DVec2) -> Self {
        let (hits, range, width, lunge) =
            (*weapon.hits, weapon.strike_range(), weapon.width, weapon.lunge);
        let cone = if hits == Hits::Around { 360.0 } else { weapon.cone };
        Self { hits, at, facing, range, cone, width, lunge }
    }

    /// How far outside it a point is, seen from above; negative inside. The way of the lunge counts,
    /// since the blow falls wherever that is stopped.
    pub fn margin(&self, point: DVec3) -> f64 {
        let offset = flat(point - self.at);
        let (along, aside) = (offset.dot(self.facing), self.facing.perp_dot(offset).abs());
        if self.hits == Hits::Line {
            let outside =
                DVec2::new((-along).max(along - self.range - self.lunge), aside - self.width / 2.0);
            return outside.max(DVec2::ZERO).length() + outside.max_element().min(0.0);
        }
        let middle = if self.cone >= 360.0 { 0.0 } else { self.range / 2.0 };
        let point = DVec2::new(along - (along - middle).clamp(0.0, self.lunge), aside);
        let (beyond, edge) = (point.length() - self.range, heading(self.cone.to_radians() / 2.0));
        let to_edge = point.distance(edge * point.dot(edge).clamp(0.0, self.range));
        match edge.perp_dot(point) <= 0.0 {
            _ if self.cone >= 360.0 => beyond,
            true => beyond.max(-to_edge),
            false => to_edge,
        }
    }

    /// Its corners, where the lunge will have taken it.
    pub fn outline(&self) -> Vec<DVec3> {
        let (ahead, side) = (level(self.facing), level(self.facing.perp()) * (self.width / 2.0));
        let centre = self.at + ahead * self.lunge;
        if self.hits == Hits::Line {
            let end = centre + ahead * self.range;
            return vec![self.at - side, end - side, end + side, self.at + side];
        }
        let pieces = (self.cone / ARC_STEP).ceil().max(1.0) as u32;
        let rim = (0..=pieces).map(|piece| {
            let degrees = self.cone * (f64::from(piece) / f64::from(pieces) - 0.5);
            centre + level(turned(self.facing, degrees)) * self.range
        });
        rim.chain((self.cone < 360.0).then_some(centre)).collect()
    }
}
