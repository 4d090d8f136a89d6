//! Takes a body's place from the game: a report, a teleport, or a level that has changed.

use foeman_nav::Level;
use glam::{DVec2, DVec3};

use super::{Agent, Crossing, TransitWay};
use crate::locomotion::Locomotion;
use crate::outbox::Outbox;
use crate::plane::{flat, raised, split};
use crate::report::{CrowdEvent, Status};
use crate::route::Need;

/// A physics engine rounds a corner more tightly than the surface does, by up to this many radii.
const PHYSICS_TOLERANCE: f64 = 0.25;
/// A reported move of more radii than this, beyond what was asked for, is taken as a teleport.
const JUMP_RADII: f64 = 4.0;

impl Agent {
    pub(crate) fn tolerance(&self) -> f64 {
        self.def.radius * if self.is_moved_by_game() { PHYSICS_TOLERANCE } else { 1e-6 }
    }

    /// Puts the body at a point, with no thought of where it was.
    pub(crate) fn put(&mut self, level: &Level, point: DVec3) {
        if self.surface.is_stand_in() {
            self.surface = level.stand_in(self.surface, flat(point));
        }
        let below = point - DVec3::Y * self.flying.as_ref().map_or(0.0, |flying| flying.cruising);
        let terrain = self.terrain(level);
        let mut place = terrain.locate(point, self.tolerance());
        if place.nearest_spot().is_none() {
            place = terrain.locate(below, self.tolerance());
        }
        let place = terrain.clear_of_doors(place, self.tolerance());
        (self.place, self.from) = (place, place);
        if let Some(flying) = &mut self.flying {
            flying.altitude = (point.y - place.y).max(0.0);
        }
        self.progress.drifting = 0.0;
        self.trace.at =
            if self.is_moved_by_game() { point } else { raised(flat(point), self.position().y) };
    }

    pub(crate) fn teleport(&mut self, level: &Level, point: DVec3, outbox: &mut Outbox) {
        self.leave_link(outbox);
        self.put(level, point);
        self.appear();
        (self.motion.speed, self.knock, self.lunging) = (0.0, DVec2::ZERO, 0.0);
        self.home.at = None;
        self.forget_route(outbox);
    }

    pub(crate) fn leave_link(&mut self, outbox: &mut Outbox) {
        let Some(Crossing { link }) = self.crossing.take() else { return };
        if self.transit.take().is_none_or(|it| matches!(it.way, TransitWay::Air { .. })) {
            outbox.events.push(CrowdEvent::LinkEnded { body: self.id, link });
        }
        let travelled = self.place.at - flat(self.trace.at);
        self.motion = Locomotion::standing(split(travelled, self.motion.facing).0);
        self.status = Status::Moving;
        if let Some(claim) = self.claim.present_mut() {
            claim.pass(claim.granted);
        }
        self.progress.restart();
        self.route_changed();
        self.itinerary.ask_again(self.id, outbox);
    }

    /// Drops all that depended on where the body was, or on where it could go.
    pub(crate) fn forget_route(&mut self, outbox: &mut Outbox) {
        self.end_escape();
        self.claim.clear();
        self.itinerary.route.clear();
        self.itinerary.ask_again(self.id, outbox);
        self.narrows.reset();
        self.progress.restart();
        self.replan(outbox);
    }

    pub(crate) fn replan(&mut self, outbox: &mut Outbox) {
        if self.task.journey().is_some() && self.follows_routes() {
            self.itinerary.ask(Need::Plan, self.id, outbox);
        }
    }

    pub(crate) fn report(&mut self, level: &Level, point: DVec3, outbox: &mut Outbox) {
        if self.crossing.is_some() {
            self.trace.at = point;
            return;
        }
        let (terrain, at) = (self.terrain(level), flat(point));
        let jump = JUMP_RADII * terrain.radius + self.wanted_velocity().length() * 0.25;
        if at.distance(self.place.at) > jump {
            return self.teleport(level, point, outbox);
        }
        let followed = self.place.nearest_spot().map(|spot| terrain.place(terrain.slide(spot, at)));
        let same_floor = |y: f64| (point.y - self.altitude() - y).abs() < terrain.height;
        match followed.filter(|p| p.at.distance(at) <= self.tolerance() && same_floor(p.y)) {
            Some(place) => {
                (self.place, self.trace.at, self.progress.drifting) = (place, point, 0.0);
                if let Some(flying) = &mut self.flying {
                    flying.altitude = (point.y - place.y).max(0.0);
                }
            }
            None => {
                let drifting = self.progress.drifting;
                self.put(level, point);
                if self.place.spot().is_some() {
                    self.replan(outbox);
                } else {
                    self.progress.drifting = drifting;
                }
            }
        }
    }
}
