//! The ways of moving that behavior types share.

use std::ops::ControlFlow::Continue;

use foeman_cast::{flat, is_in_cone, level, towards, turned};
use foeman_crowd::{Outcome, Status, Steering, Trip};
use foeman_scene::{Claim, Failure, Known};
use glam::{DVec2, DVec3};

use super::{Actor, RUNNING, TaskResult, failed};
use crate::mind::{Place, Stage};
use crate::outbox::Motion;

/// Seconds for which a pursuit may be held up before it fails.
const STALLED: f64 = 1.5;
/// Seconds to turn and look, where an unseen target should be, before it counts as lost.
const DOUBLE_TAKE: f64 = 0.8;
/// A trip that ends within this many radii of its goal counts as having arrived.
const NEAR_ENOUGH: f64 = 2.5;
/// The least distance that a pursuit keeps, as a multiple of the summed radii.
const ELBOW_ROOM: f64 = 1.05;
/// Least seconds between times that a pursuer looks away from its target in order to run faster.
const LOOKS_AHEAD_EVERY: f64 = 2.0;
/// Degrees off straight back that a retreat tries, in order.
const RETREATS: [f64; 7] = [0.0, 35.0, -35.0, 65.0, -65.0, 90.0, -90.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Travel {
    Going,
    Arrived,
    /// Stopped short of the goal, as near as the level allows.
    Short,
    Blocked,
    /// The body or the goal is far from any ground.
    Nowhere,
}

impl Travel {
    pub(crate) fn failure(self) -> Failure {
        if self == Self::Blocked { Failure::Blocked } else { Failure::Unreachable }
    }
}

impl Actor<'_> {
    pub(crate) fn stop(&mut self) {
        self.mind.locomotion.want(Motion::Stop);
    }

    pub(crate) fn steer(&mut self, steering: Steering) {
        self.mind.locomotion.want(Motion::Steer(steering));
    }

    pub(crate) fn set_out(&mut self, point: DVec3) {
        (self.mind.progress.stage, self.mind.progress.point) = (Stage::Going, point);
    }

    /// Starts the trip if it is new, and returns its status.
    pub(crate) fn travel(&mut self, to: DVec3, within: f64) -> Travel {
        self.mind.locomotion.want(Motion::Go(Trip::to(to).within(within)));
        let (body, offset) = (&self.me.body, to - self.me.body.at);
        let is_level = offset.y.abs() <= body.height + self.me.cruising_altitude();
        let is_near = is_level && flat(offset).length() <= within + NEAR_ENOUGH * body.radius;
        match self.mind.locomotion.outcome {
            None => Travel::Going,
            Some(Outcome::Arrived) => Travel::Arrived,
            Some(_) if is_near && self.view.is_clear(self.me.body.eyes(), self.me.eyes_at(to)) => {
                Travel::Arrived
            }
            Some(Outcome::Partial) => Travel::Short,
            Some(Outcome::OffMesh) => Travel::Nowhere,
            Some(_) => Travel::Blocked,
        }
    }

    /// Travels to `to`, and returns whether the agent has arrived. Fails if it never will.
    pub(crate) fn reach(&mut self, to: DVec3, within: f64) -> TaskResult<bool> {
        match self.travel(to, within) {
            Travel::Going => Continue(false),
            Travel::Arrived => Continue(true),
            ended => failed(ended.failure()),
        }
    }

    /// Like [`Actor::reach`], but remembers an unreachable place, to avoid it next time.
    pub(crate) fn reach_place(&mut self, place: DVec3) -> TaskResult<bool> {
        let turn = self.reach(place, 0.0);
        if turn.is_break() {
            self.mind.troubles.bad_place = Some(place);
        }
        turn
    }

    /// The place to go to: the one already claimed, unless a think has found a better one. None for
    /// the tick in which a new claim awaits its answer.
    pub(crate) fn hold_place(&mut self) -> TaskResult<Option<Place>> {
        let progress = self.mind.progress;
        let held = progress.place().filter(|_| !progress.is_claim_refused);
        if held.is_some() && (!progress.is_place_stale || self.me.loadout().is_swinging()) {
            return Continue(held);
        }
        let Some(best) = self.situation().best_place(self.step, held) else {
            return failed(Failure::NoPlace);
        };
        self.mind.progress.set_place(best);
        self.mind.progress.is_place_stale = false;
        let target = self.known_target().filter(|_| self.step.traits.wields);
        let line = target.map(|target| [best.firing_spot, target.at]);
        if held.is_some_and(|held| held.at == best.at) {
            if line.is_some() && line != self.view.conduct.claims.line_of_fire(self.me.id) {
                self.ask_with_line(Claim::Place(best.at), line);
            }
            return Continue(Some(best));
        }
        self.mind.progress.stage = Stage::Begin;
        self.ask_with_line(Claim::Place(best.at), line);
        Continue(None)
    }

    /// The closest that the agent willingly comes to another body, centre to centre.
    pub(crate) fn nearest_to(&self, other: &Known) -> f64 {
        ELBOW_ROOM * (self.me.body.radius + other.radius)
    }

    /// Pursues `other`, or its last known position. Returns whether it is in sight and `within`.
    pub(crate) fn close_in(&mut self, other: &Known, within: f64) -> TaskResult<bool> {
        let touching = self.me.body.radius + other.radius;
        let within = match other.visible {
            true if within > touching => within,
            _ => self.nearest_to(other),
        };
        self.steer(Steering::Pursue { at: other.at, velocity: other.velocity, within });
        let (distance, now) = (self.distance_to(other), self.view.now);
        let is_there = distance <= within;
        // Once facing a near target, keep facing it. Turning back to the path would lose sight of
        // the target, and the agent would twitch at the edge of its view.
        let mut watches = is_there || !other.visible;
        if !watches && self.mind.locomotion.is_watching {
            watches = now < self.mind.progress.watches_until || !self.is_on_the_heels_of(other);
            if !watches {
                self.mind.progress.watches_until = now + LOOKS_AHEAD_EVERY;
            }
        }
        if distance <= within + 2.0 * self.me.body.radius && watches {
            self.face(other.at);
            if !other.visible
                && now - *self.mind.progress.puzzled_since.get_or_insert(now) > DOUBLE_TAKE
            {
                return self.lose_target(other);
            }
        }
        if other.visible {
            self.mind.progress.puzzled_since = None;
        }
        match self.fail_if_stalled() {
            TaskResult::Break(_)
                if !other.visible && self.me.body.status == Status::Unreachable =>
            {
                self.lose_target(other)
            }
            turn => turn.map_continue(|()| is_there && other.visible),
        }
    }

    /// Whether `other` is running away, well inside the view that the agent has when facing along
    /// its path. Turning to watch it would only slow the agent down.
    fn is_on_the_heels_of(&self, other: &Known) -> bool {
        let (body, view_cosine) = (&self.me.body, self.me.personality.senses.view_cosine);
        let (way, offset) = (flat(body.velocity).normalize_or_zero(), other.at - body.at);
        flat(other.velocity).dot(way) > self.me.personality.body.limits.forward / 3.0
            && is_in_cone(way, offset, view_cosine.max(0.0).midpoint(1.0))
    }

    pub(crate) fn fail_if_stalled(&mut self) -> TaskResult {
        let failure = match self.me.body.status {
            Status::Blocked { .. } => Failure::Blocked,
            Status::Unreachable | Status::OffMesh => Failure::Unreachable,
            _ => {
                self.mind.progress.stalled_since = None;
                return RUNNING;
            }
        };
        let since = *self.mind.progress.stalled_since.get_or_insert(self.view.now);
        if self.view.now - since > STALLED { failed(failure) } else { RUNNING }
    }

    /// The end of the first straight walk among `directions` that has enough of `length` free.
    fn room(
        &self,
        directions: impl Iterator<Item = DVec2>,
        length: f64,
    ) -> TaskResult<Option<DVec3>> {
        let (ground, radius) = (self.ground()?, self.me.body.radius);
        let (here, needed) = (ground.here(), (length / 2.0).min(NEAR_ENOUGH * radius));
        let mut ends = directions
            .map(|direction| ground.walk_avoiding_cost(here + level(direction * length)).0.here());
        Continue(ends.find(|end| flat(*end - here).length() >= needed))
    }

    pub(crate) fn room_behind(&self, threat: DVec3, length: f64) -> TaskResult<Option<DVec3>> {
        let away = towards(threat, self.me.body.at, -self.me.body.facing);
        self.room(
            RETREATS.iter().map(|degrees| turned(away, degrees * self.mind.progress.side)),
            length,
        )
    }

    pub(crate) fn room_beside(&self, threat: DVec3, length: f64) -> TaskResult<Option<DVec3>> {
        let side =
            towards(self.me.body.at, threat, self.me.body.facing).perp() * self.mind.progress.side;
        self.room([side, -side].into_iter(), length)
    }
}
