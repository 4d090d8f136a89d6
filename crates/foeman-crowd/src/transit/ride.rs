//! A body on a platform: it steps on, keeps its place among the others, and steps off.
//!
//! The deck is no part of any surface. The body moves in the deck's frame, and nothing pushes it.

use foeman_nav::{ChunkId, LinkId, Platform, Query, Search, Traversal};
use glam::{DVec2, DVec3};

use crate::agent::{Agent, Crossing, Journey, Purpose, Ride, Transit, TransitWay};
use crate::locomotion::braking_speed;
use crate::outbox::Outbox;
use crate::place::{Footing, Place};
use crate::plane::{flat, raised, split};
use crate::presence::Stance;
use crate::report::{Outcome, Status};
use crate::request::Facing;
use crate::scene::Scene;

/// Radii that a body walks from a landing until it is well on the deck.
const BOARDING_RADII: f64 = 3.0;
/// Seconds to spare, in getting on or off.
const SPARE_SECONDS: f64 = 0.25;
/// Radii between riders.
const SEAT_RADII: f64 = 2.1;
/// A rider leans into a body on the floor by this share of their radii, which has that make way.
const LEAN: f64 = 0.05;
/// Stands for the link of one that rides.
const RIDING: u32 = u32::MAX;

impl Agent {
    /// Whether a platform stands at an end with room, for as long as it takes to walk so far and board.
    pub(crate) fn may_board(&self, id: ChunkId, end: u8, distance: f64, scene: &Scene) -> bool {
        let Some(platform) = scene.level.platform(id) else { return false };
        let needed = (distance + BOARDING_RADII * self.def.radius) / self.cruise() + SPARE_SECONDS;
        let has_time =
            |(at, left): (u8, f64)| at == end && left >= needed.min(0.6 * platform.pause);
        platform.standing(scene.level_time).is_some_and(has_time) && self.has_seat(platform, scene)
    }

    fn has_seat(&self, platform: &Platform, scene: &Scene) -> bool {
        let seats = (platform.size / (SEAT_RADII * self.def.radius))
            .floor()
            .max(DVec2::ONE)
            .element_product();
        let (mut riders, middle) = (0.0, flat(platform.at(scene.level_time)));
        scene.others_near(&self.presence(), middle, platform.size.length() / 2.0, |other| {
            riders += f64::from((other.at - middle).abs().cmple(platform.size / 2.0).all());
        });
        riders < seats
    }

    pub(crate) fn board(&mut self, id: ChunkId, exit: Option<(u8, DVec3)>, scene: &Scene) {
        let Some(platform) = scene.level.platform(id) else { return };
        let exit =
            exit.zip(self.task.journey()).map(|((end, at), journey)| (end, at, journey.goal));
        let offset = self.place.at - flat(platform.at(scene.level_time));
        let way =
            TransitWay::Ride(Ride { platform: id, offset, velocity: self.motion.velocity(), exit });
        self.transit = Some(Box::new(Transit { at: self.place.point(), take_off: 0.0, way }));
        self.crossing = Some(Crossing { link: LinkId::from_bits(RIDING) });
        self.end_escape();
        self.claim.clear();
        self.itinerary.clear();
        self.narrows.reset();
        self.progress.restart();
    }

    /// Boards a platform that a goal is on, if that stands beside the body. Returns whether it did.
    pub(crate) fn board_for(&mut self, goal: DVec3, scene: &Scene) -> bool {
        let (time, def) = (scene.level_time, &self.def);
        let is_it = |(id, platform): &(ChunkId, &Platform)| {
            let offset = self.place.point() - platform.at(time);
            platform.bears(goal, time, def.height)
                && offset.y.abs() <= 0.2 * def.height
                && (flat(offset).abs() - platform.size / 2.0).max_element() <= 2.0 * def.radius
                && platform
                    .standing(time)
                    .is_some_and(|(end, _)| self.may_board(*id, end, 0.0, scene))
        };
        let found = scene.level.platforms().find(is_it).filter(|_| self.flying.is_none());
        found.inspect(|(id, _)| self.board(*id, None, scene)).is_some()
    }

    /// Has a body that is off the ground ride the platform that it was put on.
    #[cold]
    pub(crate) fn find_deck(&mut self, scene: &Scene) {
        let (at, slack) = (raised(self.place.at, self.trace.at.y), 0.25 * self.def.height);
        let found = scene
            .level
            .platforms()
            .find(|it| self.flying.is_none() && it.1.bears(at, scene.level_time, slack));
        if let Some((id, _)) = found {
            self.board(id, None, scene);
        }
    }

    pub(super) fn ride(&mut self, mut ride: Ride, scene: &Scene, outbox: &mut Outbox) {
        let Some(platform) = scene.level.platform(ride.platform) else {
            return self.step_off(ride, scene, outbox);
        };
        let (was, half) = (platform.at(scene.level_time), platform.size / 2.0);
        if self.is_moved_by_game() && scene.opens_step {
            (ride.offset, self.place.at) = (flat(self.trace.at - was), flat(self.trace.at));
        }
        let has_fallen =
            self.is_moved_by_game() && (self.trace.at.y - was.y).abs() > self.def.height;
        let is_aboard = ride.offset.abs().cmple(half).all();
        if has_fallen || !is_aboard && platform.standing(scene.level_time + scene.seconds).is_none()
        {
            return self.step_off(ride, scene, outbox);
        }
        let inner = (half - self.def.radius).max(DVec2::ZERO);
        let (target, exit) = self.aim_on_deck(&mut ride, platform, inner, scene, outbox);
        let (way, distance) = split(target - ride.offset, DVec2::X);
        let acceleration = self.def.limits.acceleration;
        let speed = if exit.is_some() {
            f64::INFINITY
        } else {
            braking_speed(distance, acceleration, scene.seconds)
        };
        let wanted = ride
            .velocity
            .move_towards(way * speed.min(self.cruise()), acceleration * scene.seconds);
        let limit = if exit.is_some() { DVec2::MAX } else { inner.max(ride.offset.abs()) };
        let step = (ride.offset + wanted * scene.seconds).clamp(-limit, limit) - ride.offset;
        let offset = ride.offset + self.clear_of_others(step, scene);
        // A slide round another rider may lead over the edge.
        let offset = if offset.abs().cmple(limit + 1e-6 * self.def.radius).all() {
            offset
        } else {
            ride.offset
        };
        (ride.velocity, ride.offset) = ((offset - ride.offset) / scene.seconds, offset);
        let at = platform.at(scene.level_time + scene.seconds) + raised(offset, 0.0);
        let footing = self.place.nearest_spot().map_or(Footing::Lost, Footing::Beside);
        self.place = Place { at: flat(at), y: at.y, footing };
        self.way = match self.facing {
            Facing::Point(point) => flat(point - at),
            Facing::Direction(direction) => direction,
            _ if ride.velocity.length() > 0.2 * self.cruise() => ride.velocity,
            _ => DVec2::ZERO,
        }
        .normalize_or_zero()
        .as_vec2();
        self.transit.iter_mut().for_each(|it| (it.at, it.way) = (at, TransitWay::Ride(ride)));
        let is_ashore = || {
            self.terrain(scene.level)
                .nearest(at, 0.0)
                .is_some_and(|it| it.at().distance(flat(at)) < 1e-3 * self.def.radius)
        };
        if exit.is_some() && !offset.abs().cmple(half).all() && is_ashore() {
            self.step_off(ride, scene, outbox);
        }
    }

    /// The offset from the deck's middle that it makes for, and its exit if it is stepping off.
    fn aim_on_deck(
        &mut self,
        ride: &mut Ride,
        platform: &Platform,
        inner: DVec2,
        scene: &Scene,
        outbox: &mut Outbox,
    ) -> (DVec2, Option<DVec3>) {
        let (middle, here) = (platform.at(scene.level_time), ride.offset.clamp(-inner, inner));
        let Some(&journey) = self.task.journey() else {
            self.status = Status::Resting;
            return (here, None);
        };
        let is_on_deck = platform.bears(journey.goal, scene.level_time, self.def.height);
        let goal = flat(journey.goal - middle).clamp(-inner, inner);
        let is_there =
            self.position().distance(journey.goal) <= journey.within.max(self.def.arrival());
        if is_there
            || is_on_deck
                && journey.purpose != Purpose::Pursuit
                && goal.distance(ride.offset) <= self.def.arrival()
        {
            self.status = Status::There;
            self.end_trip(if is_there { Outcome::Arrived } else { Outcome::Partial }, outbox);
            return (here, None);
        }
        self.status = Status::Moving;
        if is_on_deck {
            return (goal, None);
        }
        let has_moved = |it: &(u8, DVec3, DVec3)| {
            it.2.distance(journey.goal) > 0.3 * it.1.distance(it.2) + 4.0 * self.def.radius
        };
        if ride.exit.as_ref().is_none_or(has_moved) {
            ride.exit = self.best_exit(ride.platform, &journey, scene);
        }
        let Some((end, exit, _)) = ride.exit else {
            self.status = Status::Unreachable;
            self.end_trip(Outcome::Partial, outbox);
            return (here, None);
        };
        let beyond = flat(exit - platform.end(end));
        let to_edge = (platform.size / 2.0 - ride.offset.abs()).min_element().max(0.0);
        let has_time = |(at, left): (u8, f64)| {
            at == end
                && (left > to_edge / self.cruise() + SPARE_SECONDS
                    || to_edge < 0.5 * self.def.radius)
        };
        if platform.standing(scene.level_time).is_some_and(has_time) {
            return (beyond, Some(exit));
        }
        self.status = Status::AwaitingPlatform;
        // It keeps to its own side of the deck, and goes towards the exit along the other axis.
        let axis = (beyond.abs() - platform.size / 2.0).max_position();
        let mut seat = here;
        seat[axis] = beyond[axis].clamp(-inner[axis], inner[axis]);
        (seat, None)
    }

    /// The landing from which the goal is nearest, by path if there is one.
    fn best_exit(
        &self,
        id: ChunkId,
        journey: &Journey,
        scene: &Scene,
    ) -> Option<(u8, DVec3, DVec3)> {
        let (terrain, mut search) = (self.terrain(scene.level), Search::default());
        let exits = terrain.surface.found_links().iter().filter_map(|link| match link.traversal {
            Traversal::Ride { platform, end } if platform == id => Some((1 - end, link.to)),
            _ => None,
        });
        let rated = exits.filter_map(|(end, at)| {
            let path = search.distance(
                terrain.surface,
                &Query::new(terrain.nearest(at, 1.0)?, journey.goal, terrain.access),
            );
            Some((path.is_none(), path.unwrap_or(at.distance(journey.goal)), end, at))
        });
        let best = rated.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some((best.2, best.3, journey.goal))
    }

    /// A step without what would take it into another body. Each of two riders has half the gap.
    fn clear_of_others(&self, mut step: DVec2, scene: &Scene) -> DVec2 {
        let me = self.presence();
        for is_last in [false, false, true] {
            scene.others_near(&me, me.at, me.radius + 2.0 * step.length(), |other| {
                let ((towards, distance), touching) =
                    (split(other.at - me.at, DVec2::X), me.radius + other.radius);
                let gap = if other.stance == Stance::Fixed {
                    0.5 * (distance - touching)
                } else {
                    distance - (1.0 - LEAN) * touching
                };
                let too_far = step.dot(towards) - gap.max(0.0);
                if too_far > 1e-6 * touching {
                    step = if is_last { DVec2::ZERO } else { step - towards * too_far };
                }
            });
        }
        step
    }

    fn step_off(&mut self, ride: Ride, scene: &Scene, outbox: &mut Outbox) {
        if self.is_moved_by_game() {
            self.place.y = self.trace.at.y;
        }
        self.come_down(
            self.position() - raised(ride.velocity, 0.0),
            ride.velocity.length(),
            scene,
            outbox,
        );
        let place = self.place;
        self.prediction.iter_mut().for_each(|it| it.start = place);
        self.forget_route(outbox);
    }
}
