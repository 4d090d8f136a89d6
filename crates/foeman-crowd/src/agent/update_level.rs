//! How much of a tick each body needs. Most of a large crowd is at rest or simply on its way.

use serde::{Deserialize, Serialize};

use super::{Agent, Task};
use crate::presence::Stance;

/// The level is worked out when a body has stepped. Whatever else changes a body sets it to `Full`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum UpdateLevel {
    /// Another tick would leave it as it is, so it is passed over.
    Asleep,
    /// At rest since the last tick; the back buffer of presences still holds its old position.
    AtRest,
    /// Moving freely, with no part in the claims on narrow ground.
    Cruising,
    Full,
}

impl Agent {
    /// `has_turned` is about the tick that it has just taken.
    #[inline]
    pub(crate) fn update_level(&self, stance: Stance, has_turned: bool) -> UpdateLevel {
        if self.claim.is_present() || self.escape.is_present() || self.narrows.is_present() {
            UpdateLevel::Full
        } else if stance == Stance::Moving && !self.may_be_stuck() {
            UpdateLevel::Cruising
        } else if !has_turned && self.is_still() {
            UpdateLevel::AtRest
        } else {
            UpdateLevel::Full
        }
    }

    /// False only if a body with no claim is sure to need no recovery.
    #[inline]
    pub(crate) fn may_be_stuck(&self) -> bool {
        self.progress.is_hindered()
            || self.progress.is_held_long()
            || self.is_obstructed()
            || self.progress.is_asking_for_room()
    }

    /// Whether another body halves its speed, or turns it aside by over 30 degrees.
    #[inline]
    pub(crate) fn is_obstructed(&self) -> bool {
        self.dodge.most_speed < 0.5 * self.cruise()
            || self.dodge.by.is_some() && self.dodge.choice.abs() > 0.5
    }

    fn is_still(&self) -> bool {
        matches!(self.task, Task::Rest)
            && self.home.at.is_some()
            && self.motion.speed == 0.0
            && self.knock == glam::DVec2::ZERO
            && self.trace.velocity == glam::DVec3::ZERO
            && self.trace.at == self.position()
            && self.from.spot().is_some_and(|from| from.at() == self.place.at)
            && self.crossing.is_none()
            && self.prediction.is_none()
            && self.flying.as_ref().is_none_or(|flying| flying.is_hovering())
            && self.stride().is_none()
            && !self.is_displaced()
    }
}
