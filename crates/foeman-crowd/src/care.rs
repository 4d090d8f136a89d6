//! How much of a tick each body needs. Most of a large crowd is at rest or simply on its way.

use foeman_pack::Pack;

use crate::agent::Agent;
use crate::pilot::task::Task;
use crate::presence::Stance;

/// It is worked out when a body has stepped. Whatever else changes a body sets it to `Full`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pack)]
pub(crate) enum Care {
    /// Another tick would leave it as it is, so it is passed over.
    Asleep,
    /// The same, but only one of the two arrays of presences has it as it now stands.
    Dozing,
    /// It moves, and has no business with the round of claims.
    Cruising,
    Full,
}

impl Agent {
    /// `has_turned` is about the tick that it has just taken.
    #[inline]
    pub(crate) fn care(&self, stance: Stance, has_turned: bool) -> Care {
        if self.claim.is_present() || self.escape.is_present() || self.narrows.is_present() {
            Care::Full
        } else if stance == Stance::Moving && !self.may_be_stuck() {
            Care::Cruising
        } else if !has_turned && self.is_still() {
            Care::Dozing
        } else {
            Care::Full
        }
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
            && self.rehearsal.is_none()
            && self.wings.as_ref().is_none_or(|wings| wings.is_hovering())
            && self.stride().is_none()
            && !self.is_displaced()
    }
}
