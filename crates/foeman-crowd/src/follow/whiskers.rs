//! The course of a body that feels its way by [whiskers](crate::whiskers).

use foeman_nav::Spot;
use glam::{DVec2, DVec3};

use crate::agent::{Agent, Course};
use crate::def::Navigation;
use crate::outbox::Outbox;
use crate::place::Terrain;
use crate::plane::{raised, time_to_touch};
use crate::presence::Stance;
use crate::scene::Scene;
use crate::whiskers::{FAN_SHARE, Feelers, Whisker, WhiskerId};

/// The middle feeler is this many radii long, or longer if the body needs that to stop.
const FEELER_RADII: f64 = 8.0;
/// Seconds over which its direction follows the contour.
const EASE_SECONDS: f64 = 0.2;
/// The furthest, in radii, that it follows costly ground without getting nearer. That is well short
/// of where a trip gives up.
const LONGEST_DETOUR_RADII: f64 = 60.0;

impl Agent {
    /// Bends a course that points straight at the goal.
    pub(super) fn feel_the_way(
        &mut self,
        course: &mut Course,
        spot: Spot,
        decides: bool,
        scene: &Scene,
        outbox: &mut Outbox,
    ) {
        let Some(mut feelers) = self.feelers.take() else { return };
        if feelers.awaited && scene.has_answers {
            feelers.awaited = false;
            feelers.decide();
        }
        if (decides || feelers.length == 0.0) && !feelers.awaited && course.speed > 0.0 {
            let cruise = self.cruise();
            let length = (FEELER_RADII * self.def.radius)
                .max(cruise * cruise / self.def.limits.acceleration);
            let heading =
                feelers.contour.map_or(course.direction, |c| c.direction(spot.at(), length));
            feelers.point(spot.at(), heading, course.direction, length, course.stop_in);
            self.cast(&mut feelers, spot, scene);
            if self.def.navigation == Navigation::GameWhiskers {
                self.ask_the_game(&mut feelers, outbox);
            } else {
                feelers.decide();
            }
        }
        if let Some(contour) = feelers.contour {
            let wanted = contour.direction(spot.at(), feelers.length);
            let share = scene.seconds / (EASE_SECONDS + scene.seconds);
            course.direction =
                feelers.way.unwrap_or(course.direction).lerp(wanted, share).normalize_or(wanted);
            (course.unchecked, course.shuffle) = (true, false);
        }
        feelers.way = feelers.contour.map(|_| course.direction);
        self.feelers = Some(feelers);
    }

    /// Casts against the level, and against bodies that stand and will not move.
    fn cast(&self, feelers: &mut Feelers, spot: Spot, scene: &Scene) {
        let (terrain, me) = (self.terrain(scene.level), self.presence());
        let is_wary =
            terrain.access.has_costs() && self.goes_round_costly_ground(feelers, spot, terrain);
        let wall = if is_wary { Terrain::wary_wall } else { Terrain::wall };
        for ray in &mut feelers.rays {
            if let Some((distance, normal)) = wall(&terrain, spot, ray.direction, ray.length) {
                ray.touch(distance, normal);
            }
        }
        scene.others_near(&me, me.at, FAN_SHARE * feelers.length + me.radius, |other| {
            let (offset, touching) = (other.at - me.at, me.radius + other.radius);
            let is_goal = other.at.distance(me.goal) < touching;
            if other.stance == Stance::Fixed && other.velocity == DVec2::ZERO && !is_goal {
                for ray in &mut feelers.rays {
                    if let Some(distance) = time_to_touch(offset, ray.direction, touching) {
                        ray.touch(distance, ray.direction * distance - offset);
                    }
                }
            }
        });
    }

    /// It does, unless its goal is on such ground or the detour has come to cost as much as crossing.
    fn goes_round_costly_ground(
        &self,
        feelers: &mut Feelers,
        spot: Spot,
        terrain: Terrain,
    ) -> bool {
        let goal = self.itinerary.route.end();
        let wary = terrain.surface.wary(spot, terrain.access);
        let [straight, dry] =
            [terrain.access, &wary].map(|it| terrain.surface.ray(spot, goal.at, it));
        let detour = f64::from(self.progress.no_nearer) * self.cruise();
        let is_too_long = detour > straight.extra_cost.min(LONGEST_DETOUR_RADII * terrain.radius);
        feelers.crosses_costly_ground =
            straight.end != dry.end && (feelers.crosses_costly_ground || is_too_long);
        let is_shunned = |end: Spot| terrain.surface.cost(end, &wary) > terrain.cost(end);
        !feelers.crosses_costly_ground
            && !terrain.nearest(goal.point(), 1.0).is_some_and(is_shunned)
    }

    fn ask_the_game(&self, feelers: &mut Feelers, outbox: &mut Outbox) {
        feelers.radius = self.def.radius;
        (feelers.batch, feelers.awaited) = (feelers.batch.wrapping_add(1), true);
        let from = self.position() + DVec3::Y * 0.5 * self.def.height;
        outbox.rays.extend(feelers.rays.iter().zip(0..).map(|(ray, index)| Whisker {
            id: WhiskerId { body: self.id, index, batch: feelers.batch },
            body: self.id,
            from,
            to: from + raised(ray.direction * ray.length, 0.0),
            radius: self.def.radius,
        }));
    }
}
