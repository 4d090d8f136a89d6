//! The meter of how near an agent is to being sure of one target.

use foeman_base::AgentId;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Seconds after a glimpse for which the meter holds, and seconds in which a full one then drains.
const HOLDS: f64 = 3.0;
const DRAINS_IN: f64 = 20.0;

/// The level is a function of time between looks, so that it does not depend on their rate.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Suspicion {
    pub(crate) target: AgentId,
    /// From 0 to 1, at `time`.
    pub(crate) level: f64,
    pub(crate) time: f64,
    /// What it gains in a second; 0 out of sight.
    pub(crate) rate: f64,
    /// Where and when the target was last glimpsed.
    pub(crate) at: DVec3,
    pub(crate) glimpsed_at: f64,
    /// A bit for each part of the body that is in the open.
    pub(crate) parts: u8,
    pub(crate) is_suspicious: bool,
}

impl Suspicion {
    pub(crate) fn new(target: AgentId, at: DVec3, now: f64) -> Self {
        let (time, glimpsed_at) = (now, now);
        Self {
            target,
            level: 0.0,
            time,
            rate: 0.0,
            at,
            glimpsed_at,
            parts: 0,
            is_suspicious: false,
        }
    }

    pub(crate) fn level(&self, now: f64) -> f64 {
        let change = match self.rate > 0.0 {
            true => self.rate * (now - self.time),
            false => -(now - self.time.max(self.glimpsed_at + HOLDS)).max(0.0) / DRAINS_IN,
        };
        (self.level + change).clamp(0.0, 1.0)
    }

    /// Brings it up to now, from when on it gains at this rate.
    pub(crate) fn update(&mut self, rate: f64, now: f64) {
        self.level = self.level(now);
        if self.rate > 0.0 || rate > 0.0 {
            self.glimpsed_at = now;
        }
        (self.rate, self.time) = (rate, now);
    }
}
