//! Moves a body clear of a wall, obstacle or closed door that it is in, and off forbidden ground.

use foeman_nav::{Change, Level, Search, Spot};
use glam::{DVec2, DVec3};

use super::Agent;
use super::task::{Journey, Purpose, Task};
use crate::outbox::Outbox;
use crate::place::{Footing, Place, Terrain};
use crate::plane::{flat, raised, rotation, split};

/// A body that an obstacle has landed on looks at least this many radii away for a way out.
const WAY_OUT_RADII: f64 = 16.0;
/// A traveller keeps its speed after a drift when the cosine between that and its facing is above this.
const ONWARD_COSINE: f64 = 0.7;

impl Agent {
    /// Finds the ground again after changes to the level. Returns whether anything about its place
    /// may have changed. One on a link looks when it lands.
    pub(crate) fn find_footing(
        &mut self,
        level: &Level,
        changes: &[Change],
        outbox: &mut Outbox,
    ) -> bool {
        let (terrain, was) = (self.def.terrain(level, self.surface), self.place);
        if self.crossing.is_some() {
            return false;
        }
        // Tiles that are built again may round the wall that it leans on differently.
        let tolerance = self.tolerance().max(terrain.surface.tolerance());
        let is_held = was.spot().is_some_and(|spot| terrain.surface.holds(spot));
        let place = if is_held { was } else { relocated(level, terrain, was, changes, tolerance) };
        self.place = terrain.clear_of_doors(place, tolerance);
        if self.place.spot().is_none() {
            self.progress.drifting = 0.0;
        }
        if was.nearest_spot().is_some() != self.place.nearest_spot().is_some() {
            self.forget_route(outbox);
        }
        !is_held || self.place.spot() != was.spot()
    }

    /// Sends a body at rest off the ground that it stands on, if that is forbidden.
    pub(crate) fn leave_forbidden_ground(
        &mut self,
        level: &Level,
        search: &mut Search,
        outbox: &mut Outbox,
    ) {
        let terrain = self.terrain(level);
        if matches!(self.task, Task::Rest)
            && !self.is_fixed()
            && let Some(spot) =
                self.place.spot().filter(|&spot| terrain.surface.forbids(spot, terrain.access))
            && let Some(goal) =
                search.way_out(terrain.surface, spot, terrain.access).map(Spot::point)
        {
            self.home.at = Some(goal);
            self.travel(
                Journey { purpose: Purpose::Return, goal, drift: DVec2::ZERO, within: 0.0 },
                outbox,
            );
        }
    }

    /// Moves straight to the spot, no faster than it can step that way, and shoves others aside.
    pub(crate) fn drift_back(&mut self, spot: Spot, level: &Level, seconds: f64) {
        let (limits, facing) = (&self.def.limits, self.motion.facing);
        let (direction, distance) = split(spot.at() - self.place.at, DVec2::X);
        let speed = limits.towards(facing, direction).max(0.25 * limits.top());
        (self.motion.heading, self.motion.speed) = (direction, speed);
        if distance <= speed * seconds {
            let spot = self.walk_on(spot, level, seconds - distance / speed);
            let terrain = self.terrain(level);
            self.place = terrain.clear_of_doors(terrain.place(spot), 0.0);
            self.home.at = None;
            let way = self.way.as_dvec2();
            if facing.dot(direction).min(way.dot(direction)) < ONWARD_COSINE {
                (self.motion.heading, self.motion.speed) = (facing, 0.0);
            }
            self.held_course = None;
        } else {
            self.place.at += direction * speed * seconds;
        }
        self.progress.drifting += seconds;
        // The game's physics will not let it back.
        if self.is_moved_by_game() && self.progress.drifting > 2.0 + 4.0 * distance / speed {
            self.place.footing = Footing::Lost;
        }
    }

    /// Spends what a drift has left of a tick on its route. Else an obstacle that moves into it in
    /// every tick would carry it along for good.
    fn walk_on(&mut self, spot: Spot, level: &Level, seconds: f64) -> Spot {
        let (route, radius) = (&mut self.itinerary.route, self.def.radius);
        if route.is_empty() || self.task.journey().is_none() {
            return spot;
        }
        route.pass_corners(spot.at(), radius);
        let (way, to_halt) = route.aim(spot.at(), radius, self.motion.facing);
        let speed = self.def.limits.towards(self.motion.facing, way).min(self.cruise());
        self.terrain(level).slide(spot, spot.at() + way * to_halt.min(speed * seconds))
    }
}

/// The same place on a surface that has been built again.
fn relocated(
    level: &Level,
    terrain: Terrain,
    was: Place,
    changes: &[Change],
    tolerance: f64,
) -> Place {
    let (point, place) = (was.point(), terrain.locate(was.point(), tolerance));
    if place.spot().is_some() {
        return place;
    }
    // The edge of an obstacle may be further off than a body that has strayed looks for ground.
    let covers = |change: &&Change| {
        change.obstacle.is_some() && change.touches(was.at, was.at, terrain.radius)
    };
    let widths = changes.iter().filter(covers).map(|change| change.bounds.size().length());
    let reach =
        widths.fold(was.nearest_spot().map_or(0.0, |spot| spot.at().distance(was.at)), f64::max);
    let nearest =
        place.nearest_spot().or_else(|| terrain.nearest(point, 2.0 + reach / terrain.radius));
    let spot = nearest.and_then(|nearest| way_out(level, terrain, point, nearest, reach));
    Place { footing: spot.map_or(Footing::Lost, Footing::Beside), ..was }
}

/// The nearest ground that a body can drift to on its own floor, without passing through a wall or
/// a closed door. Where that is not simply the nearest, it looks in rings at least `reach` wide.
fn way_out(
    level: &Level,
    terrain: Terrain,
    point: DVec3,
    nearest: Spot,
    reach: f64,
) -> Option<Spot> {
    let size = terrain.surface.size();
    // A ray at the ankles meets low walls too, but among slopes it would meet the ground.
    let lift = DVec3::Y * (size.altitude + size.height * if level.is_flat() { 0.01 } else { 0.5 });
    let is_clear = |spot: &Spot| {
        let offset = spot.point() - point;
        offset.y.abs() <= flat(offset).length().max(0.5 * size.height)
            && level.ray(point + lift, spot.point() + lift).is_none()
    };
    if is_clear(&nearest) {
        return Some(nearest);
    }
    let turn = rotation(std::f64::consts::TAU / 12.0);
    let furthest = (WAY_OUT_RADII * terrain.radius).max(2.0 * reach);
    let rings = std::iter::successors(Some(terrain.radius), |ring| Some(2.0 * ring));
    rings.take_while(|&ring| ring <= furthest).find_map(|ring| {
        let ways = std::iter::successors(Some(DVec2::X * ring), |way| Some(way.rotate(turn)));
        let spots = ways.take(12).filter_map(|way| terrain.nearest(point + raised(way, 0.0), 1.0));
        let drawn_in = |spot: Spot| terrain.surface.ray(spot, flat(point), terrain.access).end;
        let distance = |spot: &Spot| spot.point().distance_squared(point);
        spots.filter(is_clear).map(drawn_in).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    })
}
