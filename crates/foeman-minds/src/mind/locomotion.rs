//! What a mind wants of its body. Only what has changed is sent on.

use foeman_base::AgentId;
use foeman_crowd::{Facing, Outcome, TripId};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::outbox::{Intent, Motion, MoveIntent, Outbox};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Posture {
    facing: Facing,
    pace: f64,
    altitude: Option<f64>,
    is_crouched: bool,
}

impl Default for Posture {
    fn default() -> Self {
        Self { facing: Facing::Travel, pace: 1.0, altitude: None, is_crouched: false }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Locomotion {
    motion: Motion,
    is_motion_new: bool,
    /// Facing, pace, altitude and stance. Between the mind's updates, what was last sent to the body.
    pub(crate) posture: Posture,
    /// A step has ended, and `posture` is to go back to its default unless another step sets it.
    resets_posture: bool,
    /// The body was last told to look at a point.
    pub(crate) is_watching: bool,
    /// The crowd's id for the trip in `motion`.
    pub(crate) trip: Option<TripId>,
    /// How that trip ended.
    pub(crate) outcome: Option<Outcome>,
}

impl Locomotion {
    pub(crate) fn want(&mut self, motion: Motion) {
        if self.motion != motion {
            self.resend(motion);
        }
    }

    /// Sends a motion even if it is the one that was sent last.
    pub(crate) fn resend(&mut self, motion: Motion) {
        (self.motion, self.is_motion_new) = (motion, true);
        (self.trip, self.outcome) = (None, None);
    }

    /// The point that the body was last told to look at.
    pub(crate) fn watched_point(&self) -> Option<DVec3> {
        if let Facing::Point(point) = self.posture.facing { Some(point) } else { None }
    }

    pub(crate) fn is_still(&self) -> bool {
        self.motion == Motion::Stop
    }

    /// Sets this tick's default facing, pace and altitude, which the behavior may override.
    pub(crate) fn prepare(&mut self, pace: f64, altitude: Option<f64>) {
        (self.posture, self.resets_posture) =
            (Posture { pace, altitude, ..Posture::default() }, false);
    }

    pub(crate) fn face(&mut self, facing: Facing) {
        self.relax();
        self.posture.facing = facing;
    }

    /// For this tick, if its body can.
    pub(crate) fn crouch(&mut self) {
        self.relax();
        self.posture.is_crouched = true;
    }

    /// Resends a finished trip, for a body that has since been moved.
    pub(crate) fn go_again(&mut self) {
        self.is_motion_new |= self.outcome.take().is_some();
    }

    /// Stops, and resets facing, pace and altitude.
    pub(crate) fn rest(&mut self) {
        self.want(Motion::Stop);
        self.resets_posture = true;
    }

    fn relax(&mut self) {
        if std::mem::take(&mut self.resets_posture) {
            self.posture = Posture::default();
        }
    }

    /// Emits an intent for each change. `sent` is the posture from before the mind's update.
    pub(crate) fn send(&mut self, agent: AgentId, sent: Posture, out: &mut Outbox) {
        if std::mem::take(&mut self.is_motion_new) {
            out.moves.push((agent, MoveIntent::Move(self.motion)));
        }
        self.relax();
        let wanted = self.posture;
        self.is_watching = matches!(wanted.facing, Facing::Point(_));
        if wanted.facing != sent.facing {
            out.moves.push((agent, MoveIntent::Face(wanted.facing)));
        }
        if wanted.pace != sent.pace {
            out.moves.push((agent, MoveIntent::Pace(wanted.pace)));
        }
        if wanted.is_crouched != sent.is_crouched {
            out.intents.push((agent, Intent::Crouch(wanted.is_crouched)));
        }
        if wanted.altitude != sent.altitude {
            out.moves.push((agent, MoveIntent::Altitude(wanted.altitude)));
        }
    }
}
