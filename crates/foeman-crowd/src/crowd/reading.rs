//! What a game may read of the crowd.

use std::mem::offset_of;

use foeman_nav::{Spot, SurfaceId, fetch};
use glam::{DVec2, DVec3};

use super::Crowd;
use crate::agent::Agent;
use crate::bodies::Slot;
use crate::error::CrowdError;
use crate::id::BodyId;
use crate::plane::flat;
use crate::presence::Presence;
use crate::report::{Body, Controls, Counters, CrowdEvent};
use crate::rovers::Rover;

impl Crowd {
    /// A body as it stands.
    #[inline(always)]
    pub fn body(&self, id: BodyId) -> Result<Body, CrowdError> {
        match self.bodies.get(id) {
            Ok(Slot::Agent(agent)) => Ok(agent.body()),
            Ok(Slot::Player(player)) => Ok(player.body()),
            Err(error) => self.rover(id).map(Rover::body).ok_or(error),
        }
    }

    #[inline]
    pub(super) fn rover(&self, id: BodyId) -> Option<&Rover> {
        self.rovers.all().get(self.bodies.rover(id)?)
    }

    /// What a player would press to move as the body wanted to in the last step.
    pub fn controls(&self, id: BodyId) -> Result<Controls, CrowdError> {
        let run = flat(self.body(id)?.wanted_velocity);
        let transit = self.bodies.agent(id).ok().and_then(|agent| agent.transit.as_ref());
        let jump = transit.map_or(0.0, |it| it.take_off);
        Ok(self.rover(id).map_or(Controls { run, jump, ..Controls::default() }, Rover::controls))
    }

    /// Where a body that is in a jump, a drop or a glide of its own will come down.
    pub fn landing(&self, id: BodyId) -> Option<DVec3> {
        match self.bodies.agent(id) {
            Ok(agent) => {
                agent.transit.as_ref().filter(|it| !it.is_ride()).map(|_| agent.position())
            }
            Err(_) => self.rover(id)?.landing(),
        }
    }

    /// The same without an agent's `mass` and `searches`, which lie in other lines of cache. It is
    /// for the `foeman` crate, and is not promised.
    #[doc(hidden)]
    #[inline(always)]
    pub fn outward(&self, id: BodyId) -> Option<Body> {
        match self.bodies.get(id) {
            Ok(Slot::Agent(agent)) => Some(agent.outward()),
            Ok(Slot::Player(player)) => Some(player.body()),
            Err(_) => self.rover(id).map(Rover::body),
        }
    }

    /// Asks for what [`Crowd::body`] will read, or for all that an order might. It is for the
    /// `foeman` crate, and is not promised.
    #[doc(hidden)]
    #[inline]
    pub fn fetch(&self, id: BodyId, is_for_order: bool) {
        let bytes = if is_for_order { size_of::<Slot>() } else { offset_of!(Agent, feelers) };
        let slot = self.bodies.slot_of.get(id);
        let slots = slot.and_then(|&slot| self.bodies.slots.get(slot as usize..));
        fetch::lines(slots.unwrap_or_default(), bytes.div_ceil(64) + 1);
    }

    /// As [`fetch`](Self::fetch), for its route.
    #[doc(hidden)]
    #[inline]
    pub fn fetch_route(&self, id: BodyId) {
        self.bodies.agent(id).into_iter().for_each(|agent| agent.itinerary.route.fetch());
    }

    /// The surface that an agent walks on and its spot there, for queries of the level. None for a
    /// player, a body in another [space](crate::Space), or one that is far from any ground. While a body waits for its surface to be
    /// [built](Self::add), this one holds only the ground near it.
    pub fn spot(&self, id: BodyId) -> Option<(SurfaceId, Spot)> {
        let agent = self.bodies.get(id).ok()?.agent()?;
        Some((agent.surface, agent.place.nearest_spot()?))
    }

    /// The corners that a body has still to pass, with its goal; none if it is going nowhere.
    pub fn route(&self, id: BodyId) -> impl DoubleEndedIterator<Item = DVec3> {
        let agent = self.bodies.get(id).ok().and_then(Slot::agent);
        let route =
            agent.map(|a| if a.escape.is_active() { &a.escape.route } else { &a.itinerary.route });
        let corners =
            route.map_or(&[][..], |route| route.ahead()).iter().map(|waypoint| waypoint.point());
        corners.chain(self.rover(id).map_or(&[][..], Rover::route).iter().rev().copied())
    }

    /// Visits each body whose centre is within `radius` of a point along the ground, on any floor.
    /// The order is the same on every machine.
    #[inline]
    pub fn near(&self, at: DVec3, radius: f64, mut visit: impl FnMut(BodyId)) {
        self.near_with(at, radius, |id, _, _| visit(id));
    }

    /// As [`near`](Self::near), with each body's place on the ground and its radius. It is for the
    /// `foeman` crate, and is not promised.
    #[doc(hidden)]
    #[inline]
    pub fn near_with(&self, at: DVec3, radius: f64, mut visit: impl FnMut(BodyId, DVec2, f64)) {
        if !self.rovers.is_empty() {
            self.rovers.near(flat(at), radius, &mut visit);
        }
        let mut test = |body: &Presence| {
            if body.at.distance_squared(flat(at)) <= radius * radius {
                visit(body.id, body.at, body.radius);
            }
        };
        if self.grid_is_stale {
            self.bodies.presences.iter().for_each(test);
        } else {
            for grid in [&self.grid, &self.piles.grid] {
                grid.near(flat(at), radius, &mut |slot| test(&self.bodies.presences[slot]));
            }
        }
    }

    /// What happened in the last step, and in the calls before it, in order.
    pub fn events(&self) -> &[CrowdEvent] {
        &self.events
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        Counters { queued: (self.planner.queued() + self.rovers.queued()) as u64, ..self.counters }
    }
}
