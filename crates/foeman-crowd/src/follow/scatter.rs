//! The course of a [piled](crate::piles) body: straight away from the pile, and on from each wall.

use foeman_nav::Spot;
use glam::DVec2;

use crate::agent::{Agent, Course, Dodge, Scatter, Task};
use crate::outbox::Outbox;
use crate::plane::rotation;
use crate::report::Status;
use crate::scene::Scene;

/// Turns by this many radians never repeat a direction, and leave no wide gap between them.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// At a wall it takes the longest of so many ways, measured up to so many radii. That leads it down
/// corridors and out of doors.
const WAYS: u32 = 32;
const LOOK_RADII: f64 = 100.0;
/// After meeting so many walls, and up to these seconds more, it takes the place to be full.
const MOST_WALLS: u8 = 6;
const LAST_LEG_SECONDS: f64 = 2.0;
/// A body that has found room stands while the rest run on by so many radii, and for at most so many
/// seconds. One that set off at once might keep pace with them, and take their room.
const LET_PASS_RADII: f64 = 4.0;
const LET_PASS_SECONDS: f64 = 1.0;
/// Seconds after the place is full until a trip is given up: time for a room to empty through a door.
const GIVE_UP_SECONDS: f64 = 150.0;

impl Agent {
    pub(crate) fn start_scattering(&mut self) {
        let direction = rotation(GOLDEN_ANGLE * self.id.index() as f64);

        self.scatter =
            Some(Box::new(Scatter { direction, stands_until: None, walls_met: 0, full_at: None }));
        (self.dodge, self.held_course) = (Dodge::NONE, None);
    }

    pub(crate) fn stop_scattering(&mut self, now: f64, outbox: &mut Outbox) {
        let seconds =
            (LET_PASS_RADII * self.def.radius / self.def.limits.top()).min(LET_PASS_SECONDS);
        self.scatter.iter_mut().for_each(|scatter| scatter.stands_until = Some(now + seconds));
        self.home.at = None;
        // Braking would carry it into the place that the next one takes.
        self.motion.speed = 0.0;
        self.forget_route(outbox);
    }

    pub(crate) fn has_scattered_in_vain(&self, now: f64) -> bool {
        let full_at = self.scatter.as_ref().and_then(|scatter| scatter.full_at);
        full_at.is_some_and(|full_at| now >= full_at) && !self.is_fixed()
    }

    /// In a place that is full, a body with nothing to do stands and waits for room.
    pub(super) fn scatter_course(
        &mut self,
        spot: Spot,
        decides: bool,
        scene: &Scene,
        outbox: &mut Outbox,
    ) -> Course {
        if let Some(until) = self.scatter.as_ref().and_then(|scatter| scatter.stands_until) {
            self.scatter.take_if(|_| scene.has_come(until) || matches!(self.task, Task::Rest));
            self.status = Status::Planning;
            return if matches!(self.task, Task::Rest) { self.rest_course() } else { Course::HALT };
        }
        let (terrain, speed) = (self.def.terrain(scene.level, self.surface), self.def.limits.top());
        let stands = speed == 0.0
            || matches!(self.task, Task::Rest) && self.has_scattered_in_vain(scene.now);
        let Some(scatter) = self.scatter.as_deref_mut().filter(|_| !stands) else {
            return self.rest_course();
        };
        if decides && let Some((_, normal)) = terrain.wall(spot, scatter.direction, terrain.radius)
        {
            let along_wall = normal.perp() * normal.perp().dot(scatter.direction).signum();
            let first = std::f64::consts::TAU * self.rng.share();
            let ways = (0..WAYS)
                .map(|i| rotation(first + GOLDEN_ANGLE * f64::from(i)))
                .chain([along_wall]);
            let rooms = ways.map(|way| (way, terrain.room(spot, way, LOOK_RADII * terrain.radius)));
            scatter.direction =
                rooms.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(DVec2::X, |it| it.0);
            scatter.walls_met = scatter.walls_met.saturating_add(1);
            if scatter.walls_met == MOST_WALLS {
                scatter.full_at = Some(scene.now + LAST_LEG_SECONDS * self.rng.share());
            }
        }
        let course = Course::new(scatter.direction, speed, f64::INFINITY);
        self.status = Status::Moving;
        if scatter.full_at.is_some_and(|full_at| scene.now > full_at + GIVE_UP_SECONDS) {
            scatter.full_at = Some(scene.now);
            self.give_up(scene.now, outbox);
        }
        course
    }
}
