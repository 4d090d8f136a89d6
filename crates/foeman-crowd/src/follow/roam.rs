//! The ways of steering that have no place to reach.

use foeman_nav::Spot;
use glam::{DVec2, DVec3};

use crate::agent::{Agent, Course, Roam};
use crate::clock::DECISION_SECONDS;
use crate::place::Terrain;
use crate::plane::{flat, rotation, split};
use crate::presence::Group;
use crate::report::Status;
use crate::request::Steering;
use crate::scene::Scene;

/// How far, in radii, a fleeing body looks for open ground.
const FLEE_RADII: f64 = 20.0;
/// The tightest curve of a wander, in radians a second.
const WANDER_TURN: f64 = 0.9;
/// How far, in radii, a member of a flock notices the others.
const FLOCK_RADII: f64 = 12.0;
/// Seconds of standing against something after which the status says so.
const BLOCKED_AFTER: f64 = 0.5;

impl Agent {
    pub(super) fn roam_course(
        &mut self,
        steering: Steering,
        spot: Spot,
        decides: bool,
        scene: &Scene,
    ) -> Course {
        let cruise = self.cruise();
        self.roam.velocity = match steering {
            Steering::Velocity(velocity) => velocity,
            Steering::Orbit { centre, radius, clockwise } => self.orbit(centre, radius, clockwise),
            _ if !decides => self.roam.velocity,
            Steering::Flee { from } => self.flee(from, spot, scene) * cruise,
            Steering::Wander { centre, radius } => {
                self.wander(centre, radius, spot, scene) * cruise
            }
            Steering::Flock { group, towards } => self.flock(group, towards, spot, scene) * cruise,
            Steering::Pursue { .. } => DVec2::ZERO,
        };
        let (direction, speed) = split(self.roam.velocity, self.motion.heading);
        if decides {
            let speed = speed.min(self.def.limits.towards(self.motion.facing, direction));
            let gain = (self.place.at - self.roam.last_at).dot(direction);
            let cornered = speed == 0.0 && matches!(steering, Steering::Flee { .. });
            let held = cornered || speed > 0.0 && gain < 0.1 * speed.min(cruise) * DECISION_SECONDS;
            self.roam.held_up = if held { self.roam.held_up + DECISION_SECONDS } else { 0.0 };
            self.roam.last_at = self.place.at;
        }
        let blocked = self.roam.held_up > BLOCKED_AFTER;
        self.status = match steering {
            _ if blocked => Status::Blocked { by: self.dodge.by },
            Steering::Velocity(DVec2::ZERO) => Status::Resting,
            _ => Status::Moving,
        };
        Course { unchecked: true, ..Course::new(direction, speed.min(cruise), f64::INFINITY) }
    }

    pub(crate) fn start_roaming(&mut self, now: f64) {
        self.roam = Roam { last_at: self.place.at, ..Roam::default() };
        self.next_decision = self.next_decision.min(now);
    }

    fn orbit(&self, centre: DVec3, radius: f64, clockwise: bool) -> DVec2 {
        // At the very centre any fixed way out will do. One that turned with the body would spin it.
        let (inwards, distance) = split(flat(centre) - self.place.at, DVec2::X);
        let round = if clockwise { -inwards.perp() } else { inwards.perp() };
        let error = (distance - radius) / (0.25 * radius).max(2.0 * self.def.radius);
        let limits = &self.def.limits;
        let fastest = limits.speed_round(distance).min((limits.acceleration * distance).sqrt());
        (round + inwards * error.clamp(-3.0, 3.0)).normalize()
            * self.cruise().min(fastest.max(0.1 * self.cruise()))
    }

    /// The direction that ends furthest from the threat without passing close by it; none if the
    /// body is cornered. Keeping to the present direction counts for a little.
    fn flee(&self, threat: DVec3, spot: Spot, scene: &Scene) -> DVec2 {
        let (terrain, look) = (self.terrain(scene.level), FLEE_RADII * self.def.radius);
        let (away, distance) = split(spot.at() - flat(threat), self.motion.facing);
        let held = self.roam.velocity.normalize_or_zero();
        let worth = |direction: DVec2| {
            let ray = terrain.surface.ray(spot, spot.at() + direction * look, terrain.access);
            let room = ray.wall.map_or(look, |_| ray.end.at().distance(spot.at()));
            let gain = (away * distance + direction * room).length() - distance;
            let passes_at = distance * away.perp_dot(direction).abs();
            let closes_by = if away.dot(direction) < 0.0 { distance - passes_at } else { 0.0 };
            let worth = (gain - 2.0 * closes_by) * (1.0 + 0.25 * direction.dot(held));
            // Costs only rank the ways that are worth taking: mud all round corners nobody.
            (worth > 0.5 * self.def.radius).then(|| worth * (room / (room + ray.extra_cost)))
        };
        let turn = rotation(std::f64::consts::TAU / 16.0);
        let ways = std::iter::successors(Some(away), |way| Some(way.rotate(turn))).take(16);
        let best = ways.chain([held]).filter_map(|way| Some((way, worth(way)?)));
        best.fold((DVec2::ZERO, 0.0), |best, way| if way.1 > best.1 { way } else { best }).0
    }

    fn wander(&mut self, centre: DVec3, radius: f64, spot: Spot, scene: &Scene) -> DVec2 {
        let curve = 0.95 * self.roam.curve + 0.25 * WANDER_TURN * self.rng.signed();
        self.roam.curve = curve.clamp(-WANDER_TURN, WANDER_TURN);
        let heading = split(self.roam.velocity, self.motion.facing).0;
        let (inwards, distance) = split(flat(centre) - spot.at(), heading);
        let ahead = distance - inwards.dot(heading) * self.cruise() * 0.7;
        let mut turn = self.roam.curve;
        if ahead > 0.8 * radius && inwards.dot(heading) < 0.8 {
            turn = 2.5 * WANDER_TURN * heading.perp_dot(inwards).signum();
            self.roam.curve = 0.0;
        }
        let heading = heading.rotate(rotation(turn * DECISION_SECONDS));
        let terrain = self.terrain(scene.level);
        let access = terrain.surface.wary(spot, terrain.access);
        veer_from_walls(Terrain { access: &access, ..terrain }, spot, heading, self.cruise())
    }

    fn flock(&self, group: u32, towards: Option<DVec3>, spot: Spot, scene: &Scene) -> DVec2 {
        let (me, range) = (self.presence(), FLOCK_RADII * self.def.radius);
        let (mut count, mut middle, mut drift, mut apart) =
            (0.0, DVec2::ZERO, DVec2::ZERO, DVec2::ZERO);
        scene.others_near(&me, me.at, range, |other| {
            if matches!(other.group, Group::Flock(its) if its == group) {
                let (direction, distance) = split(other.at - me.at, DVec2::X);
                count += 1.0;
                middle += direction * distance;
                drift += other.velocity;
                apart -= direction * (1.0 - distance / (2.0 * (me.radius + other.radius))).max(0.0);
            }
        });
        let held = split(self.roam.velocity, self.motion.facing).0;
        let drawn =
            towards.map_or(held, |point| ((flat(point) - me.at) / range).clamp_length_max(1.0));
        let mut pull = drawn + apart * 2.0;
        if count > 0.0 {
            pull +=
                middle / (count * range) * 1.5 + drift / (count * self.cruise().max(1e-100)) * 0.6;
        }
        // A share of the last choice is kept, which stops members from setting each other swaying.
        let eased =
            (self.roam.velocity / self.cruise().max(1e-100)).lerp(pull.clamp_length_max(1.0), 0.3);
        let (direction, share) = split(eased, held);
        let terrain = self.terrain(scene.level);
        let veer = |terrain: Terrain| veer_from_walls(terrain, spot, direction, self.cruise());
        let wary = veer(Terrain { access: &terrain.surface.wary(spot, terrain.access), ..terrain });
        // A flock that is drawn somewhere crosses costly ground sooner than turn back from it.
        let turns_back = towards.is_some() && terrain.access.has_costs() && wary.dot(drawn) < 0.0;
        share * if turns_back { veer(terrain) } else { wary }
    }
}

/// The direction nearest this one that has a second's walk free, or else the most room.
fn veer_from_walls(terrain: Terrain, spot: Spot, direction: DVec2, speed: f64) -> DVec2 {
    let look = speed.max(3.0 * terrain.radius);
    let Some((room, normal)) = terrain.wall(spot, direction, look) else { return direction };
    let side = direction.perp_dot(normal).signum();
    let mut best = (direction, room);
    for step in 1..=9 {
        for side in [side, -side] {
            let way = direction.rotate(rotation(side * 0.35 * f64::from(step)));
            let room = terrain.room(spot, way, look);
            if room >= look {
                return way;
            }
            best = if room > best.1 + terrain.radius { (way, room) } else { best };
        }
    }
    best.0
}
