//! What flyers and runners have in common: their place, their task and their route.

use foeman_base::Rng;
use foeman_nav::{Level, LinkId};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::agent::{Journey, Kind, Purpose, Task};
use crate::def::Mover;
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::plane::{flat, raised};
use crate::report::{CrowdEvent, LinkKind, Outcome, Status};
use crate::request::Facing;

/// Seconds in which a knock-back loses most of its speed.
const KNOCK_FADE: f64 = 0.2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(super) id: BodyId,
    pub(super) def: Kind,
    pub(super) at: DVec3,
    /// Where it was when the last step began.
    pub(super) was_at: DVec3,
    /// How it really moved in the last step, and how it wanted to.
    pub(super) velocity: DVec3,
    pub(super) wanted_velocity: DVec3,
    pub(super) facing: DVec2,
    pub(super) status: Status,
    pub(super) task: Task,
    /// How the goal of a pursuit moves, upwards too.
    pub(super) goal_velocity: DVec3,
    pub(crate) look: Facing,
    pub(crate) pace: f64,
    /// How far above its goals a flyer has been asked to aim.
    pub(crate) altitude: Option<f64>,
    /// What is left of a blow, and the seconds for which that does not fade.
    pub(super) knock: DVec2,
    pub(super) lunging: f64,
    /// The corners that it has still to pass, the last first. Empty if it has no route.
    pub(super) route: Vec<DVec3>,
    pub(super) needs_route: bool,
    /// It has been put somewhere, and has not yet found its place in the level.
    pub(super) is_misplaced: bool,
    /// The link whose start it has told of.
    pub(super) link: Option<LinkId>,
    /// The goal of its last trip and how near it had to get, while it rests there.
    pub(super) sent_to: Option<(DVec3, f64)>,
    /// Seconds since it last gained on its goal.
    pub(super) stalled: f64,
    pub(super) searches: u64,
    pub(super) rng: Rng,
}

/// A body that may be moving in the manner `M`, as the rounds among flyers or runners see it.
pub(super) trait Moves<M> {
    fn state(&self) -> &State;
    fn manner(&self) -> Option<&M>;
    fn parts(&mut self) -> Option<(&State, &mut M)>;
}

impl State {
    #[inline]
    pub(super) fn cruise(&self) -> f64 {
        self.pace * self.def.limits.forward
    }

    pub(super) fn is_moved_by_game(&self) -> bool {
        self.def.mover == Mover::Game
    }

    pub(super) fn forget_route(&mut self) {
        self.route.clear();
        self.needs_route = self.task.journey().is_some();
    }

    /// Where it is bound or was sent, and how near it means to get.
    pub(super) fn destination(&self) -> Option<(DVec3, f64)> {
        self.task.journey().map(|journey| (journey.goal, journey.within)).or(self.sent_to)
    }

    /// Ends a trip. A pursuit has no ending, and only shows this status.
    pub(super) fn end_trip(&mut self, outcome: Outcome, outbox: &mut Outbox) {
        let Some(&journey) = self.task.journey() else { return };
        self.status = match outcome {
            _ if journey.purpose != Purpose::Pursuit => Status::Resting,
            Outcome::Arrived => Status::There,
            Outcome::Blocked { by } => Status::Blocked { by },
            Outcome::OffMesh => Status::OffMesh,
            _ => Status::Unreachable,
        };
        if journey.purpose != Purpose::Pursuit {
            self.task.announce(self.id, outcome, outbox);
            (self.task, self.sent_to) = (Task::Rest, Some((journey.goal, journey.within)));
            self.forget_route();
        }
    }

    /// Whether it is within a journey's distance of a point, with a clear line between. One that is
    /// not there yet goes a little further in, so that it does not hover at the edge.
    pub(super) fn is_there(&self, journey: &Journey, goal: DVec3, level: &Level) -> bool {
        let within = journey.within * if self.status == Status::There { 1.0 } else { 0.95 };
        let lift = DVec3::Y * if self.def.flight.is_some() { 0.0 } else { 0.5 * self.def.height };
        self.at.distance_squared(goal) <= within * within
            && level
                .ray(goal + lift.max(DVec3::Y * (0.5 * self.def.radius)), self.at + lift)
                .is_none()
    }

    pub(super) fn start_link(
        &mut self,
        link: LinkId,
        kind: Option<LinkKind>,
        to: DVec3,
        outbox: &mut Outbox,
    ) {
        self.end_link(outbox);
        outbox.events.push(CrowdEvent::LinkStarted {
            body: self.id,
            link,
            kind,
            from: self.at,
            to,
        });
        (self.link, self.status) =
            (Some(link), if kind.is_some() { Status::InAir } else { Status::OnLink });
    }

    pub(super) fn end_link(&mut self, outbox: &mut Outbox) {
        if let Some(link) = self.link.take() {
            outbox.events.push(CrowdEvent::LinkEnded { body: self.id, link });
            self.status = Status::Moving;
        }
    }

    /// How far a blow or a lunge moves it in a tick.
    #[inline]
    pub(super) fn take_knock(&mut self, seconds: f64) -> DVec3 {
        if self.knock == DVec2::ZERO {
            return DVec3::ZERO;
        }
        let step =
            self.knock * if self.lunging > 0.0 { seconds.min(self.lunging) } else { seconds };
        self.knock *= if self.lunging > 0.0 {
            f64::from(self.lunging > seconds)
        } else {
            KNOCK_FADE / (KNOCK_FADE + seconds)
        };
        self.lunging = (self.lunging - seconds).max(0.0);
        if self.knock.length() < 0.1 * self.def.radius {
            self.knock = DVec2::ZERO;
        }
        raised(step, 0.0)
    }

    /// The way that it has been asked to look, or else that of a velocity; none to keep its facing.
    #[inline]
    pub(super) fn wanted_facing(&self, velocity: DVec3) -> Option<DVec2> {
        let (way, least) = match self.look {
            Facing::Travel => (flat(velocity), 0.15 * self.cruise()),
            Facing::Direction(direction) => (direction, 0.0),
            Facing::Point(point) => (flat(point - self.at), 0.5 * self.def.radius),
        };
        (way.length_squared() > least * least).then(|| way.normalize())
    }

    /// Returns whether the game has said where it is.
    #[inline]
    pub(super) fn begin_step(&mut self, seconds: f64) -> bool {
        if self.is_moved_by_game() {
            self.velocity = (self.at - self.was_at) / seconds;
        }
        self.was_at = self.at;
        self.is_moved_by_game()
    }

    /// For a body that the game moves, a step only predicts its motion, and the body is then put back.
    #[inline]
    pub(super) fn end_step(&mut self, seconds: f64) {
        self.wanted_velocity = (self.at - self.was_at) / seconds;
        if self.is_moved_by_game() {
            self.at = self.was_at;
        } else {
            self.velocity = self.wanted_velocity;
        }
    }
}
