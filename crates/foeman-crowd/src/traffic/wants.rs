//! What each body wants of the narrow ground ahead, and the order in which wants are decided.

use std::cmp::Reverse;

use crate::agent::{Agent, Precedence, Standing};
use crate::id::BodyId;
use crate::presence::Stance;
use crate::scene::Scene;

/// A stretch is granted to a body within this many radii of it.
pub(super) const GRANT_RADII: f64 = 8.0;
/// One that queues further off than this loses its grant when the other side is due.
const COMMITTED_RADII: f64 = 4.0;
/// Seconds that a body may stand still and keep its grant against those who came earlier.
const IDLE_SECONDS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    /// The ground just ahead of a body that is stuck.
    Room,
    Stretch(usize),
    /// The way out of somebody's way.
    Escape,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Want {
    pub(crate) precedence: Precedence,
    pub(super) body: BodyId,
    pub(super) part: Part,
}

impl Agent {
    /// Adds what this body wants in the coming round.
    pub(super) fn state_wants(&mut self, scene: &Scene, wants: &mut Vec<Want>) {
        if !self.claim.is_present()
            && !self.escape.is_active()
            && !self.progress.is_asking_for_room()
            && self.narrows.stretches().is_empty()
        {
            return;
        }
        scene.pools.claims.provide(&mut self.claim);
        let (body, now) = (self.id, scene.now);
        let mut want = |precedence, part| wants.push(Want { precedence, body, part });
        self.claim.rank = None;
        if self.escape.is_active() {
            (self.claim.granted, self.claim.refused_this_round) = (0, true);
            return want(self.escape.precedence, Part::Escape);
        }
        let Some(journey) = self.task.journey().filter(|_| !self.itinerary.route.is_empty()) else {
            return self.claim.clear();
        };
        if self.follows_routes() && !self.narrows.is_fresh() {
            self.claim.refused_this_round = true;
            return;
        }
        let stands = self.progress.is_paused() || self.stance() == Stance::Holding;
        let asks_for_room = self.progress.is_asking_for_room();
        if stands || self.narrows.stretches().is_empty() && !asks_for_room {
            return self.claim.clear();
        }
        let (here, radius) = (self.itinerary.route.along(self.place.at), self.def.radius);
        let (cruise, claim) = (self.cruise(), &mut *self.claim);
        if self.motion.speed > 0.15 * cruise || claim.granted == 0 {
            claim.moved_at = now;
        }

        let held = std::mem::take(&mut claim.granted);
        let keeps = |index: usize| index < held && now - claim.moved_at < IDLE_SECONDS;
        let is_committed =
            |distance: f64| distance < COMMITTED_RADII * radius || self.motion.speed > 0.7 * cruise;
        let precedence = |index: usize, distance: f64| Precedence {
            cornered: self.crossing.is_some(),
            ordered: !journey.is_return(),
            priority: claim
                .due
                .or(claim.borrowed.filter(|_| index < held))
                .unwrap_or(self.def.priority),
            standing: match claim.due {
                _ if keeps(index) && is_committed(distance) => Standing::Holding,
                _ if keeps(index) => Standing::Queueing,
                Some(_) => Standing::Due,
                None => Standing::Asking,
            },
            ticket: Reverse(claim.ticket.unwrap_or(u64::MAX)),
            removes: Reverse(0),
            distance: Reverse((16.0 * distance / radius) as u32),
        };
        if asks_for_room {
            want(precedence(0, 0.0), Part::Room);
        }
        for (index, stretch) in self.narrows.stretches().iter().enumerate() {
            want(precedence(index, stretch.enter - here), Part::Stretch(index));
            if stretch.enter - here > GRANT_RADII * radius {
                break;
            }
        }
    }
}
