//! Steering by rays alone, for worlds whose obstacles move or come and go.
//!
//! Three feelers point ahead. When one touches something, the body picks a side and travels along
//! the surface that was hit. It heads for its goal again only when a longer fan of three rays
//! towards the goal is clear, which is what stops it stuttering between the two.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::id::BodyId;
use crate::plane::{raised, split};

/// The cosine and sine of the 20 degrees between the middle ray and each outer one.
const SPREAD: DVec2 = DVec2::new(0.939_692_620_785_908_4, 0.342_020_143_325_668_7);
/// The outer rays' length as a share of the middle one's.
const OUTER_SHARE: f64 = 0.65;
/// The fan's length as a share of the feelers'.
pub(crate) const FAN_SHARE: f64 = 1.4;
/// The gap kept from a surface as a share of the feelers' length: just inside an outer one's reach.
const GAP_SHARE: f64 = 0.19;

/// A ray that the game is asked to cast before the next step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Whisker {
    /// For [`Crowd::answer_ray`](crate::Crowd::answer_ray).
    pub id: WhiskerId,
    /// Whose it is. The game should leave this body out of the cast.
    pub body: BodyId,
    /// The middle of the body.
    pub from: DVec3,
    /// Where the ray ends.
    pub to: DVec3,
    /// The body's radius, which the crowd allows for: a thin ray is enough.
    pub radius: f64,
}

/// Names one ray of the last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WhiskerId {
    pub(crate) body: BodyId,
    pub(crate) index: u8,
    pub(crate) batch: u32,
}

/// What a ray touched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhiskerHit {
    /// How far along the ray.
    pub distance: f64,
    /// The surface's normal on the ground, pointing out of the obstacle.
    pub normal: DVec2,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ray {
    pub(crate) direction: DVec2,
    pub(crate) length: f64,
    hit: Option<WhiskerHit>,
    /// Where a body would stand against the surface that was hit, from the ray's origin.
    contact: DVec2,
}

/// The surface that a body is travelling along.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Contour {
    /// 1 when the body goes round to the right, -1 to the left.
    side: f64,
    point: DVec2,
    normal: DVec2,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Feelers {
    /// Middle, left and right feeler; then the same for the fan.
    pub(crate) rays: [Ray; 6],
    origin: DVec2,
    /// Whether the middle ray of the fan ends at the goal.
    fan_reaches_goal: bool,
    pub(crate) length: f64,
    pub(crate) batch: u32,
    /// The rays are with the game.
    pub(crate) awaited: bool,
    pub(crate) contour: Option<Contour>,
    /// The direction that it goes in along the contour. It follows each new touch by degrees.
    pub(crate) way: Option<DVec2>,
    pub(crate) radius: f64,
    /// It has looked long enough for a way round the costly ground ahead, and now crosses it.
    pub(crate) crosses_costly_ground: bool,
}

impl Feelers {
    pub(crate) fn reset(&mut self) {
        *self = Self { batch: self.batch, ..Self::default() };
    }

    pub(crate) fn sketch(&self, y: f64) -> impl Iterator<Item = Feeler> {
        self.rays.iter().filter(|ray| ray.length > 0.0).map(move |ray| {
            let end = self.origin + ray.direction * ray.hit.map_or(ray.length, |hit| hit.distance);
            Feeler { from: raised(self.origin, y), to: raised(end, y), touches: ray.hit.is_some() }
        })
    }

    /// Whether a ray is one of the last step's.
    pub(crate) fn has_cast(&self, id: WhiskerId) -> bool {
        id.batch == self.batch && usize::from(id.index) < self.rays.len()
    }

    /// Keeps the nearer of this hit and any other on the ray.
    pub(crate) fn answer(&mut self, id: WhiskerId, hit: Option<WhiskerHit>) {
        if let Some(hit) = hit.filter(|_| self.has_cast(id) && self.awaited) {
            // The body is wider than the ray, and would have touched sooner.
            let ray = &mut self.rays[usize::from(id.index)];
            let square_on = -hit.normal.normalize_or_zero().dot(ray.direction);
            let distance = (hit.distance - self.radius / square_on.max(0.3)).max(0.0);
            if ray.touch(distance, hit.normal) {
                // At a grazing angle that is far short of the hit, and the surface does not end there.
                ray.contact =
                    ray.direction * hit.distance + hit.normal.normalize_or_zero() * self.radius;
            }
        }
    }

    pub(crate) fn point(
        &mut self,
        origin: DVec2,
        heading: DVec2,
        to_goal: DVec2,
        length: f64,
        stop_in: f64,
    ) {
        let fan = (FAN_SHARE * length).min(stop_in);
        let feeler = if self.contour.is_some() { length } else { length.min(stop_in) };
        for (rays, (direction, length)) in
            self.rays.chunks_mut(3).zip([(heading, feeler), (to_goal, fan)])
        {
            let outer = |side: f64| Ray {
                direction: direction.rotate(DVec2::new(SPREAD.x, side * SPREAD.y)),
                length: OUTER_SHARE * length,
                ..Ray::default()
            };
            rays.copy_from_slice(&[
                Ray { direction, length, ..Ray::default() },
                outer(-1.0),
                outer(1.0),
            ]);
        }
        (self.origin, self.length, self.fan_reaches_goal) = (origin, length, fan == stop_in);
    }

    pub(crate) fn decide(&mut self) {
        let [middle, left, right, fan, fan_left, fan_right] = self.rays;
        // Walls on both sides of a clear line are a gap to go through.
        let fan_is_clear = fan.hit.is_none()
            && (self.fan_reaches_goal || fan_left.hit.is_some() == fan_right.hit.is_some());
        if fan_is_clear {
            self.contour = None;
            return;
        }
        let side = match (self.contour, middle.hit, left.hit, right.hit) {
            (Some(contour), ..) => contour.side,
            // The way that the surface already leans; to the right when it is met head on.
            (_, Some(hit), ..) if middle.direction.perp_dot(hit.normal) < -0.02 => -1.0,
            (_, Some(_), ..) | (_, _, Some(_), None) => 1.0,
            (_, _, None, Some(_)) => -1.0,
            _ => return,
        };
        let inner = if side > 0.0 { left } else { right };
        let touched = [middle, inner].into_iter().filter_map(|ray| {
            let hit = ray.hit?;
            Some(Contour { side, point: self.origin + ray.contact, normal: hit.normal })
        });
        // In a corner, the surface that asks for the sharper turn is the one to follow.
        let turn = |contour: &Contour| {
            let way = contour.direction(self.origin, self.length);
            (1.0 - way.dot(middle.direction)) * (side * middle.direction.perp_dot(way)).signum()
        };
        self.contour = touched.max_by(|a, b| turn(a).total_cmp(&turn(b))).or(self.contour);
    }
}

impl Ray {
    /// Keeps the nearest hit, and says whether this is it.
    pub(crate) fn touch(&mut self, distance: f64, normal: DVec2) -> bool {
        let is_nearest =
            distance <= self.length && self.hit.is_none_or(|hit| distance < hit.distance);
        if is_nearest {
            self.hit = Some(WhiskerHit { distance, normal: split(normal, -self.direction).0 });
            self.contact = self.direction * distance;
        }
        is_nearest
    }
}

impl Contour {
    /// Along the surface, easing to a set gap from it. Past the last point that was felt, the
    /// surface is taken to end there, and the body goes round that point.
    pub(crate) fn direction(&self, at: DVec2, feeler: f64) -> DVec2 {
        let along = |normal: DVec2| -normal.perp() * self.side;
        let offset = at - self.point;
        let (normal, gap) = if offset.dot(along(self.normal)) > 0.0 {
            split(offset, self.normal)
        } else {
            (self.normal, offset.dot(self.normal))
        };
        let too_far = (gap - GAP_SHARE * feeler) / (0.7 * feeler);
        (along(normal) - normal * too_far.clamp(-0.5, 1.0)).normalize()
    }
}

/// A ray that a body steers by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feeler {
    /// Where it starts.
    pub from: DVec3,
    /// Where it ends, or touches something.
    pub to: DVec3,
    /// Whether it touches something.
    pub touches: bool,
}
