//! Keeps a body from twitching when it is told by turns to look at something and to look ahead.

use serde::{Deserialize, Serialize};

use super::Agent;
use crate::request::Facing;

/// A body that looks away from its way does so for at least these seconds.
const SHORTEST_GLANCE: f64 = 0.2;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Glance {
    until: f64,
    /// It has been told to look along its way again, which it will when the time is up.
    is_ending: bool,
}

impl Agent {
    pub(crate) fn face(&mut self, facing: Facing, now: f64) {
        if facing == Facing::Travel {
            self.glance.is_ending = self.facing != Facing::Travel;
            return self.end_glance(now);
        }
        if self.facing == Facing::Travel || self.glance.is_ending {
            self.glance = Glance { until: now + SHORTEST_GLANCE, is_ending: false };
        }
        self.facing = facing;
    }

    #[inline]
    pub(crate) fn end_glance(&mut self, now: f64) {
        if self.glance.is_ending && now >= self.glance.until {
            (self.facing, self.glance.is_ending) = (Facing::Travel, false);
        }
    }
}
