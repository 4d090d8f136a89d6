//! What a body has been asked to do, and the changes from one task to the next.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{Agent, Course, Dodge, Progress};
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::plane::flat;
use crate::report::{CrowdEvent, Outcome, Status};
use crate::request::{Steering, TripId};
use crate::route::Need;

/// A return of up to this many radii is a shuffle, made without turning.
pub(crate) const SHUFFLE_RADII: f64 = 3.0;
/// Times that a body goes back without making way for an order between. Two whose places are in
/// each other's way would otherwise swap for ever.
const MOST_RETURNS: u8 = 6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    Rest,
    /// Going somewhere, by route or by whiskers.
    Travel(Journey),
    /// Steering with no place to reach.
    Roam(Steering),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Journey {
    pub(crate) purpose: Purpose,
    pub(crate) goal: DVec3,
    /// How the goal moves.
    pub(crate) drift: DVec2,
    /// How near the goal is near enough; 0 to stand on it.
    pub(crate) within: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    Trip(TripId),
    Pursuit,
    /// Back to its place, after stepping aside.
    Return,
}

/// The place that a body at rest goes back to.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Home {
    /// None until it has come to a stand.
    pub(crate) at: Option<DVec3>,
    /// The goal of the trip that brought it here, and how near it had to get.
    pub(crate) sent_to: Option<(DVec2, f64)>,
    /// Walks back since it last made way for somebody with an order.
    pub(crate) returns: u8,
    /// It stands where it was blocked, which is no place to go back to.
    pub(crate) gave_up: bool,
    /// When it was last pushed, or in somebody's way.
    pub(crate) disturbed: f64,
}

impl Task {
    /// Tells of its end, if it is a trip.
    pub(crate) fn announce(&self, body: BodyId, outcome: Outcome, outbox: &mut Outbox) {
        if let Self::Travel(Journey { purpose: Purpose::Trip(trip), .. }) = *self {
            outbox.events.push(CrowdEvent::TripEnded { body, trip, outcome });
        }
    }

    pub(crate) fn journey(&self) -> Option<&Journey> {
        if let Self::Travel(journey) = self { Some(journey) } else { None }
    }
}

impl Journey {
    pub(crate) fn is_return(&self) -> bool {
        self.purpose == Purpose::Return
    }
}

impl Agent {
    /// Starts a journey. One to nearly the same goal carries on with the route, the place in any
    /// queue and the count of progress, so that a game may send its goal again every tick.
    pub(crate) fn travel(&mut self, journey: Journey, outbox: &mut Outbox) {
        let carries_on = self.task.journey().is_some_and(|old| {
            let (moved, width) = (old.goal.distance(journey.goal), 2.0 * self.def.radius);
            let straight = old.goal.distance(self.place.point());
            // The route is seldom in the cache, so it is read only in doubt.
            let is_on_its_way = || {
                let route = &self.itinerary.route;
                if route.is_empty() {
                    return self.itinerary.need == Need::Plan || moved <= 0.2 * straight + width;
                }
                let left = || route.end().along - route.along(self.place.at);
                moved <= 0.5 * straight + width && moved <= 0.2 * straight.max(left()) + width
            };
            (moved <= width || is_on_its_way()) && !old.is_return()
        });
        if carries_on {
            self.task.announce(self.id, Outcome::Cancelled, outbox);
            self.task = Task::Travel(journey);
            return;
        }
        self.begin(Task::Travel(journey), outbox);
        self.trend = journey.drift.as_vec2();
        if self.crossing.is_none() {
            self.status = Status::Planning;
        }
        if self.follows_routes() {
            self.itinerary.ask(Need::Plan, self.id, outbox);
        }
    }

    pub(crate) fn begin(&mut self, task: Task, outbox: &mut Outbox) {
        self.task.announce(self.id, Outcome::Cancelled, outbox);
        if !task.journey().is_some_and(Journey::is_return) {
            self.home = Home::default();
        }
        self.switch_to(task);
    }

    /// Ends a trip or a return. A pursuit has no ending, and goes on.
    pub(crate) fn end_trip(&mut self, outcome: Outcome, outbox: &mut Outbox) {
        let Some(&journey) = self.task.journey() else { return };
        match journey.purpose {
            Purpose::Pursuit => return,
            Purpose::Return if outcome == Outcome::Arrived => {}
            Purpose::Return => self.home.at = None,
            Purpose::Trip(_) => {
                self.task.announce(self.id, outcome, outbox);
                let reached = matches!(outcome, Outcome::Arrived | Outcome::Partial);
                self.home.sent_to = reached.then(|| (self.destination(&journey), journey.within));
                self.home.at = reached.then(|| self.place.point());
                self.home.gave_up = matches!(outcome, Outcome::Blocked { .. });
            }
        }
        self.switch_to(Task::Rest);
    }

    fn switch_to(&mut self, task: Task) {
        self.task = task;
        self.itinerary.clear();
        self.narrows.reset();
        self.progress = Progress::default();
        self.dodge = Dodge::NONE;
        self.corner_speed = f64::INFINITY;
        if let Some(feelers) = &mut self.feelers {
            feelers.reset();
        }
        if !self.escape.is_active() && self.crossing.is_none() {
            self.claim.clear();
            self.status = if matches!(task, Task::Rest) { Status::Resting } else { Status::Moving };
        }
    }

    pub(crate) fn rest_course(&mut self) -> Course {
        self.status = Status::Resting;
        if self.home.at.is_none() && self.motion.speed == 0.0 && self.knock == DVec2::ZERO {
            self.home.at = Some(self.place.point());
        }
        Course::HALT
    }

    pub(crate) fn is_displaced(&self) -> bool {
        let enough = self.def.arrival().max(0.25 * self.def.radius);
        matches!(self.task, Task::Rest)
            && self.home.returns < MOST_RETURNS
            && !self.home.gave_up
            && self.home.at.is_some_and(|home| flat(home).distance(self.place.at) > enough)
            && !self.escape.is_active()
    }

    pub(crate) fn end_escape(&mut self) {
        if let Some(escape) = self.escape.present_mut() {
            escape.route.clear();
        }
    }

    pub(crate) fn route_changed(&mut self) {
        self.narrows.reset();
        self.dodge.expire();
    }
}
