//! The course of a flyer that steers with no place to reach.

use foeman_nav::Volume;
use glam::DVec3;

use super::{BRAKING, Flyer};
use crate::plane::{flat, raised};
use crate::report::Status;
use crate::request::Steering;
use crate::rovers::state::State;
use crate::rovers::{Ball, Tick};

/// Seconds in which an orbit mends its radius and its height.
const EASE_SECONDS: f64 = 0.5;
/// The share of its way by which a wander may turn at each decision, and its share of the speed.
const WANDER: (f64, f64) = (0.25, 0.5);
/// Seconds of flight that a flyer which flees looks ahead.
const FLEE_SECONDS: f64 = 2.0;

impl Flyer {
    pub(super) fn roam_course(
        &mut self,
        state: &mut State,
        steering: Steering,
        volume: &Volume,
        balls: &[Ball],
        tick: &Tick,
    ) -> DVec3 {
        (self.home, self.turn) = (None, None);
        if !tick.decides {
            return self.heading;
        }
        let (at, cruise) = (state.at, state.cruise());
        let going = self.heading.normalize_or(raised(state.facing, 0.0));
        let lift =
            DVec3::Y * state.altitude.or(state.def.flight.map(|it| it.altitude)).unwrap_or(0.0);
        let wanted = match steering {
            Steering::Velocity(velocity) => raised(velocity, 0.0).clamp_length_max(cruise),
            Steering::Flee { from } => {
                let ends =
                    ways().map(|way| (way, volume.ray(at, at + way * (FLEE_SECONDS * cruise)).0));
                let worth =
                    |it: &(DVec3, DVec3)| it.1.distance(from) + 0.3 * cruise * it.0.dot(going);
                ends.max_by(|a, b| worth(a).total_cmp(&worth(b))).map_or(going, |it| it.0) * cruise
            }
            Steering::Wander { centre, radius } => {
                let turn =
                    DVec3::new(state.rng.signed(), 0.5 * state.rng.signed(), state.rng.signed());
                let back = if at.distance(centre) > radius {
                    (centre - at).normalize()
                } else {
                    DVec3::ZERO
                };
                (going + (turn + back) * WANDER.0).normalize_or(going) * (WANDER.1 * cruise)
            }
            Steering::Orbit { centre, radius, clockwise } => {
                let offset = at - volume.confined(centre + lift);
                let (out, along) = match tick.level.is_side_view() {
                    true => (offset.with_z(0.0).normalize_or(DVec3::Y), DVec3::Z),
                    false => (raised(flat(offset).normalize_or(state.facing), 0.0), DVec3::Y),
                };
                let speed = cruise.min((BRAKING * state.def.limits.acceleration * radius).sqrt());
                let round = out.cross(along) * if clockwise { speed } else { -speed };
                (round + (out * radius - offset) / EASE_SECONDS).clamp_length_max(cruise)
            }
            Steering::Flock { towards, .. } => {
                let (middle, heading) =
                    self.others(balls).fold((DVec3::ZERO, going), |(middle, heading), other| {
                        (middle + other.at - at, heading + other.velocity.normalize_or_zero())
                    });
                let lure = towards.map_or(DVec3::ZERO, |it| (it + lift - at).normalize_or_zero());
                (2.0 * heading.normalize_or(going) + 0.3 * middle.normalize_or_zero() + 0.6 * lure)
                    .normalize_or(going)
                    * cruise
            }
            Steering::Pursue { .. } => DVec3::ZERO,
        };
        // It turns along a wall that is within its braking distance.
        let speed = wanted.length();
        let look =
            state.def.radius + speed * speed / (2.0 * BRAKING * state.def.limits.acceleration);
        let ahead = at + wanted.normalize_or_zero() * look;
        let is_open = self.clearance > look && volume.confined(ahead) == ahead;
        self.heading =
            if is_open { wanted } else { (volume.slide(at, ahead) - at) * (speed / look) };
        let is_barred = speed > 0.0 && self.heading.length() < 0.3 * speed;
        state.status = if is_barred { Status::Blocked { by: None } } else { Status::Moving };
        if is_barred && matches!(steering, Steering::Wander { .. } | Steering::Flock { .. }) {
            self.heading = -0.3 * wanted;
        }
        self.heading
    }
}

/// The directions to the 26 neighbours of a cube.
fn ways() -> impl Iterator<Item = DVec3> {
    let way = |nth: i32| {
        DVec3::new(f64::from(nth % 3 - 1), f64::from(nth / 3 % 3 - 1), f64::from(nth / 9 - 1))
    };
    (0..27).filter_map(move |nth| way(nth).try_normalize())
}
