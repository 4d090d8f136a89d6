//! Takes a body along a link that the level found: through the air, or on a platform.

mod ride;

use foeman_nav::{FoundLink, Traversal};
use glam::DVec3;

use crate::agent::{Agent, Transit, TransitWay};
use crate::outbox::Outbox;
use crate::plane::{flat, raised};
use crate::report::{CrowdEvent, LinkKind};
use crate::scene::Scene;

impl Agent {
    /// Call it while the body's place is still at the start.
    pub(crate) fn begin_transit(&mut self, link: &FoundLink, outbox: &mut Outbox) {
        let way = match link.traversal {
            Traversal::Air(flight) => {
                let (body, kind) = (self.id, LinkKind::of(&flight));
                outbox.events.push(CrowdEvent::LinkStarted {
                    body,
                    link: link.id,
                    kind,
                    from: link.from,
                    to: link.to,
                });
                TransitWay::Air { flight, flown: None }
            }
            _ => {
                let altitude = self.altitude().max(self.def.cruising_altitude());
                TransitWay::Glide {
                    top: link.from.y.max(link.to.y) + altitude,
                    speed: self.motion.speed,
                }
            }
        };
        self.transit = Some(Box::new(Transit { at: self.position(), take_off: 0.0, way }));
        self.flying.iter_mut().for_each(|flying| flying.altitude = flying.cruising);
    }

    /// Moves it on by a tick, if it is in transit.
    pub(crate) fn go_on_in_transit(&mut self, scene: &Scene, outbox: &mut Outbox) {
        let Some(mut transit) = self.transit.as_deref().copied() else { return };
        if scene.opens_step {
            transit.take_off = 0.0;
        }
        let (before, landing, cruise) = (transit.at, self.position(), self.cruise());
        let has_landed = match &mut transit.way {
            TransitWay::Ride(ride) => return self.ride(*ride, scene, outbox),
            TransitWay::Air { flight, flown } => {
                let to_start = before.distance(flight.from) / self.def.limits.top();
                let seconds = flown.unwrap_or(-to_start) + scene.seconds;
                if seconds < 0.0 {
                    transit.at = before.lerp(flight.from, scene.seconds / to_start);
                } else {
                    transit.take_off +=
                        if flown.replace(seconds).is_none() { flight.lift } else { 0.0 };
                    transit.at = flight.at(seconds);
                }
                seconds >= flight.seconds
            }
            TransitWay::Glide { top, speed } => {
                let flight = self.def.flight.unwrap_or_default();
                let is_over = flat(before) == flat(landing);
                let (height, rate) =
                    if is_over { (landing.y, flight.dive) } else { (*top, flight.climb) };
                let gain = if before.y == height && !is_over { 1.0 } else { -1.0 }
                    * self.def.limits.acceleration;
                *speed = (*speed + gain * scene.seconds).clamp(0.0, self.def.limits.forward);
                let across = flat(before).move_towards(flat(landing), *speed * scene.seconds);
                transit.at = raised(across, before.y)
                    .move_towards(raised(across, height), rate * scene.seconds);
                transit.at == landing
            }
        };
        self.transit.iter_mut().for_each(|it| **it = transit);
        if has_landed {
            let speed = match transit.way {
                TransitWay::Air { flight, .. } => {
                    flat(flight.to - flight.from).length() / flight.seconds
                }
                _ => flat(landing - before).length() / scene.seconds,
            };
            self.come_down(before, speed.min(cruise), scene, outbox);
        }
    }

    /// Gives the body back to the ground, moving on from a point at a speed.
    fn come_down(&mut self, from: DVec3, speed: f64, scene: &Scene, outbox: &mut Outbox) {
        let (shown, facing, way) = (self.trace.at, self.motion.facing, self.way.as_dvec2());
        self.leave_link(outbox);
        self.put(scene.level, self.position());
        (self.trace.at, self.motion.facing) = (shown, facing);
        self.motion.heading =
            flat(self.position() - from).try_normalize().or(way.try_normalize()).unwrap_or(facing);
        self.motion.speed = if self.task.journey().is_some() { speed } else { 0.0 };
    }
}
