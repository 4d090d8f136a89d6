//! The course of a body that is going somewhere: along its route, to a stand at the right place.

use foeman_nav::Spot;
use glam::DVec2;

use crate::agent::{Agent, Course, Journey, Purpose, SHUFFLE_RADII};
use crate::locomotion::braking_speed;
use crate::narrows::Scanner;
use crate::outbox::Outbox;
use crate::plane::{flat, lesser, raised, split, time_to_meet, time_to_touch};
use crate::report::{Outcome, Status};
use crate::route::{Need, Waypoint};
use crate::scene::Scene;

/// A body aims this many seconds ahead along its route, which rounds the corners.
const AIM_SECONDS: f64 = 0.15;
/// A pursuer leads its target by no more than this many seconds: beyond that it is a guess.
const LONGEST_LEAD: f64 = 1.5;
/// The shares by which a lead that points into a wall is fitted to it. With all of the lead or
/// none, a pursuer would swing between the two as it went along the wall.
const LEAD_STEPS: [f64; 3] = [0.5, 0.25, 0.125];
/// The share of a change in its target's velocity that a pursuer allows for at each decision. If it
/// took all, it would mirror each jink of the target, and more widely.
const TREND_EASE: f32 = 0.3;
/// Seconds in which a pursuer that has come too near drops back to its distance.
const EASE_SECONDS: f64 = 0.3;

impl Agent {
    pub(super) fn journey_course(
        &mut self,
        journey: Journey,
        spot: Spot,
        decides: bool,
        scene: &Scene,
        outbox: &mut Outbox,
    ) -> Course {
        self.keep_route(&journey, spot, decides, scene, outbox);
        if self.itinerary.route.is_empty() {
            let planning = self.itinerary.need != Need::Nothing;
            self.status = if planning { Status::Planning } else { Status::Unreachable };
            return Course::HALT;
        }
        if decides {
            self.trend = self.trend.lerp(journey.drift.as_vec2(), TREND_EASE);
        }
        let there = self.is_there(&journey, spot, scene);
        if !there && let Some(course) = self.course_off_perch(&journey) {
            self.status = Status::Moving;
            return course;
        }
        let mut course = self.along_route(&journey, spot, there, scene);
        if self.feelers.is_some() {
            self.feel_the_way(&mut course, spot, decides, scene, outbox);
        }
        if let Some(link) = self.itinerary.route.halt().link().filter(|it| it.is_found() && !there)
            && self.approach_found_link(link, &mut course, scene, outbox)
        {
            return course;
        }
        self.status = match journey.purpose {
            Purpose::Pursuit if there => Status::There,
            Purpose::Return => Status::Returning,
            _ => Status::Moving,
        };
        if self.stands_at_halt(&journey, &course, there, scene) {
            return self.reach_halt(&journey, there, scene, outbox).unwrap_or(course);
        }
        self.keep_to_queue(&mut course, scene);
        if decides {
            self.measure_progress(&course, there, scene, outbox);
        }
        match self.progress.pause().filter(|_| !there) {
            Some(status) => {
                self.status = status;
                Course::HALT
            }
            None if self.task.journey().is_none() => Course::HALT,
            None => {
                self.held_course =
                    self.hold_seconds(&course).map(|seconds| (course, scene.now + seconds));
                course
            }
        }
    }

    /// For how long a course stays right, which is until a corner or a stop is near.
    fn hold_seconds(&self, course: &Course) -> Option<f64> {
        let (limits, top) = (&self.def.limits, self.def.limits.top());
        let is_plain = self.feelers.is_none()
            && self.def.gait.is_none()
            && course.stop_in.is_finite()
            && self.motion.heading.dot(course.direction) > 0.5;
        is_plain.then(|| {
            let to_corner = self.itinerary.route.next().at.distance(self.place.at);
            let clear = lesser(to_corner, course.stop_in - top * top / limits.acceleration);
            (clear - self.def.radius) / top - AIM_SECONDS
        })
    }

    fn keep_route(
        &mut self,
        journey: &Journey,
        spot: Spot,
        decides: bool,
        scene: &Scene,
        outbox: &mut Outbox,
    ) {
        let (terrain, at) = (self.def.terrain(scene.level, self.surface), spot.at());
        let (feels_its_way, itinerary) = (self.feelers.is_some(), &mut self.itinerary);
        if feels_its_way {
            if itinerary.route.is_empty() || itinerary.leads_to != journey.goal {
                let end = terrain.nearest(journey.goal, 1.5).map(|end| terrain.surface.point(end));
                let line = [self.place.point(), end.unwrap_or(journey.goal)];
                itinerary.route.set(&line.map(Waypoint::new), 0.0, &scene.pools.routes);
                itinerary.leads_to = journey.goal;
            }
            return;
        }
        if itinerary.route.is_empty() {
            if journey.goal.distance(itinerary.planned_for) > terrain.radius {
                itinerary.ask(Need::Plan, self.id, outbox);
            }
            return;
        }
        itinerary.route.pass_corners(at, terrain.radius);
        let close = || at.distance(itinerary.route.end().at) < 8.0 * terrain.radius;
        if itinerary.leads_to != journey.goal && (decides || close()) {
            let need = itinerary.follow_goal(terrain, spot, journey.goal, &scene.pools.routes);
            if need == Need::Plan {
                itinerary.barriers.clear();
            }
            itinerary.ask(need, self.id, outbox);
        }
        if decides || !self.narrows.is_fresh() {
            let is_near = at.distance(itinerary.route.next().at) < 8.0 * terrain.radius;
            let has_moved = self.motion.speed > 0.0 || self.claim.refusal.is_none();
            if has_moved && (self.is_odd_decision || is_near || !self.narrows.is_fresh()) {
                let need = itinerary.check(terrain, spot);
                itinerary.ask(need, self.id, outbox);
            }
            let route = &itinerary.route;
            self.corner_speed = route.corner_speed(at, &self.def, self.next_decision - scene.now);
            let stuck = self.progress.is_stalled();
            let scanner = Scanner { terrain, widest: scene.widest, pool: &scene.pools.narrows };
            let passed = self.narrows.scan(route, scanner, spot, stuck);
            if let Some(claim) = self.claim.present_mut() {
                claim.pass(passed);
            }
        }
        if decides && self.itinerary.is_detour {
            self.shorten_detour(spot, scene);
        }
    }

    /// Whether it is within the journey's distance of the goal, with a clear way between.
    fn is_there(&self, journey: &Journey, spot: Spot, scene: &Scene) -> bool {
        let route = &self.itinerary.route;
        // Cast from the goal, so that one inside a crate or a pillar is not hidden by it.
        let waist = glam::DVec3::Y * 0.5 * self.def.height;
        let is_in_sight =
            || scene.level.ray(journey.goal + waist, self.position() + waist).is_none();
        journey.within > 0.0
            && self.position().distance(journey.goal) <= journey.within
            && route.on_last_leg()
            && self.terrain(scene.level).reach(spot, route.end().at).is_some()
            && (self.itinerary.complete || is_in_sight())
    }

    fn along_route(&self, journey: &Journey, spot: Spot, there: bool, scene: &Scene) -> Course {
        let (route, radius, speed) = (&self.itinerary.route, self.def.radius, self.motion.speed);
        let look = radius.max(speed * AIM_SECONDS);
        let (mut direction, to_halt) = route.aim(spot.at(), look, self.motion.heading);
        let (mut stop_in, mut carried) = (to_halt, 0.0);
        if journey.within > 0.0 && route.halt().link().is_none() {
            let offset = flat(journey.goal) - spot.at();
            let reach = self.stopping_distance(journey);
            if let [.., corner, end] = route.ahead() {
                stop_in -= reach.min(end.along - corner.along);
            } else {
                stop_in =
                    time_to_touch(offset, direction, reach).map_or(to_halt, |d| d.min(to_halt));
                let too_near = (reach - offset.length()).max(0.0);
                stop_in = if too_near > 0.0 { 0.0 } else { stop_in };
                carried = journey.drift.dot(direction) - too_near / EASE_SECONDS;
                direction = self.lead(journey, spot, stop_in, scene).unwrap_or(direction);
            }
        }
        let mut closing = self.speed_to_stop_in(stop_in, scene.seconds);
        if carried < 0.0 {
            // Towards a goal that comes to meet it, it closes faster than it can run.
            closing = braking_speed(stop_in, self.def.limits.acceleration, scene.seconds);
        }
        if there {
            // It never sets off again only to come a little nearer.
            closing = closing.min((speed - carried).max(0.0));
        }
        let wanted = (closing + carried).max(0.0).min(self.cruise()).min(self.corner_speed);
        let mut course =
            Course::new(direction, self.slowed_to_turn(wanted, direction, to_halt), stop_in);
        if carried > 0.0 {
            course.stop_in = f64::INFINITY;
        }
        let short = route.end().along - route.behind().map_or(0.0, |p| p.along);
        let short = journey.is_return() && route.on_last_leg() && short < SHUFFLE_RADII * radius;
        course.shuffle = short || course.stop_in < 0.5 * radius;
        course
    }

    /// The direction in which it meets a moving goal, or as near to that as the walls allow.
    fn lead(&self, journey: &Journey, spot: Spot, gap: f64, scene: &Scene) -> Option<DVec2> {
        if journey.drift == DVec2::ZERO {
            return None;
        }
        let (offset, trend) = (flat(journey.goal) - spot.at(), self.trend.as_dvec2());
        let seconds = time_to_meet(offset, trend, self.cruise(), offset.length() - gap);
        let seconds = seconds.unwrap_or(LONGEST_LEAD).min(LONGEST_LEAD);
        // Never so far that an oncoming target is led to behind the pursuer.
        let ahead = (trend * seconds).clamp_length_max(0.8 * offset.length());
        let clear_way = |share: f64| {
            let (direction, distance) = split(offset + ahead * share, self.motion.heading);
            let look = distance.min(6.0 * self.def.radius);
            let end = raised(spot.at() + direction * look, self.place.y);
            self.terrain(scene.level).cut_to(spot, end).map(|_| direction)
        };
        clear_way(1.0).or_else(|| {
            let (mut share, mut best) = (0.0, None);
            for step in LEAD_STEPS {
                if let Some(direction) = clear_way(share + step) {
                    (share, best) = (share + step, Some(direction));
                }
            }
            best
        })
    }

    /// Any faster, and a goal this near and this far to the side would be inside its turning
    /// circle, where it could only orbit.
    fn slowed_to_turn(&self, speed: f64, direction: DVec2, distance: f64) -> f64 {
        let (limits, sine) = (&self.def.limits, self.motion.heading.perp_dot(direction).abs());
        let has_room = limits.acceleration * distance >= 4.0 * sine * speed * speed;
        if has_room || sine < 0.05 || self.motion.speed == 0.0 {
            return speed;
        }
        let least = (limits.acceleration * distance / (4.0 * sine)).sqrt();
        limits.speed_round(distance / (3.0 * sine)).max(least).min(speed)
    }

    fn stands_at_halt(
        &self,
        journey: &Journey,
        course: &Course,
        there: bool,
        scene: &Scene,
    ) -> bool {
        let route = &self.itinerary.route;
        let slow = self.motion.speed <= 1.001 * self.def.limits.acceleration * scene.seconds;
        let on_it = route.ahead_on_foot().len() == 1
            && self.place.at.distance(route.halt().at) <= self.def.arrival();
        // One that is still creeping up to the very spot is let finish.
        let done = slow && (course.stop_in < 1e-3 * self.def.radius || self.motion.speed == 0.0);
        let current = self.itinerary.need == Need::Nothing
            && self.itinerary.leads_to.distance(journey.goal) <= self.def.radius;
        (there || on_it && (current || route.halt().link().is_some()))
            && (done || self.progress.is_hindered())
            && (scene.opens_step || !self.is_moved_by_game())
    }

    /// Returns the course from here, or none to keep the one that it had.
    fn reach_halt(
        &mut self,
        journey: &Journey,
        there: bool,
        scene: &Scene,
        outbox: &mut Outbox,
    ) -> Option<Course> {
        if !there && self.itinerary.route.halt().link().is_some() {
            self.reach_link(scene, outbox);
            return Some(Course::HALT);
        }
        if !there && self.board_for(journey.goal, scene) {
            return Some(Course::HALT);
        }
        if journey.purpose == Purpose::Pursuit {
            self.progress.restart();
            self.status = if there { Status::There } else { Status::Unreachable };
            return (!there).then_some(Course::HALT);
        }
        let on_goal = self.place.at.distance(flat(journey.goal)) <= self.def.arrival()
            && (self.place.y - journey.goal.y).abs() <= self.def.height + self.altitude();
        let shut_out = self.itinerary.was_cut && !self.itinerary.complete;
        let short = if shut_out { Outcome::Blocked { by: None } } else { Outcome::Partial };
        self.end_trip(if there || on_goal { Outcome::Arrived } else { short }, outbox);
        Some(Course::HALT)
    }
}
