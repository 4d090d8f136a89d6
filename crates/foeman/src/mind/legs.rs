//! What a mind wants of its body. Only what has changed is sent on.

use foeman_crowd::{Facing, Outcome, Steering, Trip, TripId};
use foeman_pack::Pack;

use super::Outbox;
use crate::AgentId;
use crate::rules::Intent;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pack)]
pub(crate) enum Motion {
    #[default]
    Stop,
    Go(Trip),
    Steer(Steering),
}

#[derive(Clone, Copy, Debug, PartialEq, Pack)]
struct Bearing {
    facing: Facing,
    pace: f64,
    altitude: Option<f64>,
}

const AT_EASE: Bearing = Bearing { facing: Facing::Travel, pace: 1.0, altitude: None };

#[derive(Clone, Copy, Debug, Pack)]
pub(crate) struct Legs {
    motion: Motion,
    is_motion_new: bool,
    wanted: Bearing,
    sent: Bearing,
    /// The crowd's name for the trip in `motion`.
    pub(crate) trip: Option<TripId>,
    /// How that trip ended.
    pub(crate) outcome: Option<Outcome>,
}

impl Default for Legs {
    fn default() -> Self {
        let motion = Motion::Stop;
        Self {
            motion,
            is_motion_new: false,
            wanted: AT_EASE,
            sent: AT_EASE,
            trip: None,
            outcome: None,
        }
    }
}

impl Legs {
    pub(crate) fn want(&mut self, motion: Motion) {
        if self.motion != motion {
            self.insist(motion);
        }
    }

    /// Sends a motion even if it is the one that was sent last.
    pub(crate) fn insist(&mut self, motion: Motion) {
        (self.motion, self.is_motion_new) = (motion, true);
        (self.trip, self.outcome) = (None, None);
    }

    pub(crate) fn is_still(&self) -> bool {
        self.motion == Motion::Stop
    }

    /// Sets what holds unless the behavior says otherwise in this tick.
    pub(super) fn prepare(&mut self, pace: f64, altitude: Option<f64>) {
        self.wanted = Bearing { facing: Facing::Travel, pace, altitude };
    }

    /// Whether the body was last told to look at a point.
    pub(crate) fn is_watching(&self) -> bool {
        matches!(self.sent.facing, Facing::Point(_))
    }

    pub(super) fn face(&mut self, facing: Facing) {
        self.wanted.facing = facing;
    }

    /// Makes a trip that has ended over again, for a body that is no longer where it ended.
    pub(crate) fn go_again(&mut self) {
        self.is_motion_new |= self.outcome.take().is_some();
    }

    /// Stops, and lets go of facing, pace and altitude.
    pub(super) fn rest(&mut self) {
        self.want(Motion::Stop);
        self.wanted = AT_EASE;
    }

    pub(crate) fn send(&mut self, agent: AgentId, out: &mut Outbox) {
        if std::mem::take(&mut self.is_motion_new) {
            out.intents.push((agent, Intent::Move(self.motion)));
        }
        let (wanted, sent) = (self.wanted, std::mem::replace(&mut self.sent, self.wanted));
        if wanted.facing != sent.facing {
            out.intents.push((agent, Intent::Face(wanted.facing)));
        }
        if wanted.pace != sent.pace {
            out.intents.push((agent, Intent::Pace(wanted.pace)));
        }
        if wanted.altitude != sent.altitude {
            out.intents.push((agent, Intent::Altitude(wanted.altitude)));
        }
    }
}
