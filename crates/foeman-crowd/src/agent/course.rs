//! Where a body means to go, and how others bend that.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::id::BodyId;

/// Where a body would go if it were alone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Course {
    pub(crate) direction: DVec2,
    pub(crate) speed: f64,
    /// How far it goes before it stands.
    pub(crate) stop_in: f64,
    /// It is only a step or two, which the body takes without turning.
    pub(crate) shuffle: bool,
    /// Nobody has checked that no wall is in this direction.
    pub(crate) unchecked: bool,
}

impl Course {
    pub(crate) const HALT: Self = Self::new(DVec2::X, 0.0, 0.0);

    pub(crate) const fn new(direction: DVec2, speed: f64, stop_in: f64) -> Self {
        Self { direction, speed, stop_in, shuffle: false, unchecked: false }
    }
}

/// A change to a course. Turns are a cosine and a sine, from the course's direction.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Dodge {
    pub(crate) turn: DVec2,
    /// The part of the turn that the facing has taken up so far.
    pub(crate) lean: DVec2,
    /// How far to the right of its lane it chose to go, from -1 to 1.
    pub(crate) choice: f32,

    pub(crate) most_speed: f64,
    /// The body that is most in the way.
    pub(crate) by: Option<BodyId>,
    /// That body is only ahead in the same queue.
    pub(crate) queues: bool,
    /// A reflex keeps its turn until then.
    pub(crate) held_until: f64,
    /// It keeps to its right until then.
    pub(crate) lane_until: f64,
    /// The tangent of the turn with which it skirts a knot of bodies.
    pub(crate) skirt: f64,
    pub(crate) stale: bool,
    /// Nobody is near or on a collision course, so the next look can wait a decision longer.
    pub(crate) is_clear: bool,
}

impl Dodge {
    pub(crate) const NONE: Self = Self {
        turn: DVec2::X,
        lean: DVec2::X,
        choice: 0.0,

        most_speed: f64::INFINITY,
        by: None,
        queues: false,
        held_until: 0.0,
        lane_until: 0.0,
        skirt: 0.0,
        stale: true,
        is_clear: false,
    };

    pub(crate) fn is_stale(&self) -> bool {
        self.stale
    }

    pub(crate) fn expire(&mut self) {
        self.stale = true;
    }

    /// For a body that must turn round anyway. It takes the short way to halfway into the dodge, which
    /// is never far from the short way, whether the dodge lasts or not.
    pub(crate) fn lean_at_once(&mut self) {
        self.lean = (DVec2::X + self.turn).normalize_or(self.turn);
    }
}
