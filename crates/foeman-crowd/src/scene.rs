//! What a body may read during a tick.

use foeman_base::Slots;
use foeman_nav::Level;
use glam::DVec2;

use crate::agent::Pools;
use crate::grid::Grid;
use crate::id::BodyId;
use crate::presence::Presence;

/// The world as it stood when the tick began.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) level: &'a Level,
    pub(crate) presences: &'a [Presence],
    pub(crate) slot_of: &'a Slots<BodyId, u32>,
    pub(crate) grid: &'a Grid,
    pub(crate) pools: &'a Pools,
    pub(crate) now: f64,
    /// The same moment as the platforms count it.
    pub(crate) level_time: f64,
    /// The length of this tick.
    pub(crate) seconds: f64,
    /// The radius of the widest agent: ground is narrow if a body could not pass that one.
    pub(crate) widest: f64,
    /// The seconds between the decisions of a body that is far from every player; 0 if none is.
    pub(crate) far_interval: f64,
    /// A long step is cut into ticks. Only in the first are the game's own bodies where it said.
    pub(crate) opens_step: bool,
    /// Steps to a second, if this tick is the last of its step.
    pub(crate) closing_rate: Option<f64>,
    /// The game has had its chance to answer the rays that are out.
    pub(crate) has_answers: bool,
}

impl<'a> Scene<'a> {
    /// Of a body that is known to be in the crowd.
    #[inline]
    pub(crate) fn slot(&self, id: BodyId) -> usize {
        self.slot_of[id] as usize
    }

    /// A body that is known to be in the crowd.
    #[inline]
    pub(crate) fn of(&self, id: BodyId) -> &'a Presence {
        &self.presences[self.slot(id)]
    }

    /// Visits the other bodies at `me`'s height whose edges are within `reach` of a point.
    #[inline]
    pub(crate) fn others_near(
        &self,
        me: &Presence,
        point: DVec2,
        reach: f64,
        mut visit: impl FnMut(&Presence),
    ) {
        self.grid.near(point, reach, &mut |slot| {
            let other = &self.presences[slot];
            let limit = reach + other.radius;
            if other.id != me.id
                && other.at.distance_squared(point) <= limit * limit
                && other.could_touch(me)
            {
                visit(other);
            }
        });
    }

    /// The body with this handle, unless it has been removed.
    pub(crate) fn presence(&self, id: BodyId) -> Option<&Presence> {
        self.presences.get(*self.slot_of.get(id)? as usize)
    }

    /// Whether a moment has come, allowing for the rounding in a sum of ticks.
    pub(crate) fn has_come(&self, moment: f64) -> bool {
        self.now + 0.01 * self.seconds >= moment
    }
}
