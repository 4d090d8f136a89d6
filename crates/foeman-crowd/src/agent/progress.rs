//! How well a body is getting on, and what it is doing about that.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::id::BodyId;
use crate::report::Status;

/// Seconds without gain after which a body is stuck, less half a decision for rounding.
const STUCK_AFTER: f32 = 0.75;
/// Seconds without gain after which it presses past others and stops turning after each dodge.
const HINDERED_AFTER: f32 = 0.4;
/// Seconds without gain, even in a queue, after which it looks further ahead for the cause.
const LOOK_AHEAD_AFTER: f32 = 1.5;

/// What a body does about not getting on. The [recovery](crate::recovery) stage changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Recovery {
    /// Nothing: it follows its route, or a detour that has been made part of it.
    #[default]
    Travelling,
    /// It claims the ground just ahead, so that those who stand there step aside. Once it insists,
    /// it also turns back those who come the other way.
    AskingForRoom { until: f64, insists: bool },
    /// It has stepped aside, and stands while the other goes by.
    LettingPass { on: BodyId, until: f64 },
    /// It has found no way round, and stands in case the blocker moves.
    Plugged { until: f64 },
    /// It walks on after that, and will look for the blocker again however it is jostled.
    Retrying,
    /// Others with the same goal leave no room nearer to it.
    CrowdedOut { on: BodyId },
    /// A pursuit, which cannot end, rests before it starts over.
    GaveUp { until: f64 },
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) recovery: Recovery,
    /// Where it last made a real gain: along the route, and on the ground.
    pub(crate) anchor: Option<(f64, DVec2)>,
    /// Seconds since that gain, of which time in a queue counts for little.
    pub(crate) stalled: f32,
    /// The same, with time in a queue counted in full.
    pub(crate) held: f32,
    /// The least that was ever left of the way, and the seconds since.
    pub(crate) nearest: Option<f32>,
    pub(crate) no_nearer: f32,
    /// Seconds spent on this journey, other than in queues.
    pub(crate) spent: f32,
    /// It has been reported as stuck.
    pub(crate) announced: bool,
    pub(crate) last_facing: Vec2,
    /// The body that is in its way.
    pub(crate) blocker: Option<BodyId>,
    /// Tries at getting past something, and its place and heading at the first.
    pub(crate) tries: f32,
    pub(crate) tried_at: DVec2,
    pub(crate) tried_way: Vec2,
    /// When it may next look for the cause.
    pub(crate) next_try: f64,
    /// A search has found no route that avoids the blocker.
    pub(crate) no_other_way: bool,
    /// Seconds spent off the surface.
    pub(crate) drifting: f64,
}

impl Progress {
    pub(crate) fn is_stalled(&self) -> bool {
        self.stalled >= STUCK_AFTER
    }

    #[inline]
    pub(crate) fn is_hindered(&self) -> bool {
        self.stalled >= HINDERED_AFTER
    }

    #[inline]
    pub(crate) fn is_held_long(&self) -> bool {
        self.held > LOOK_AHEAD_AFTER || self.recovery == Recovery::Retrying
    }

    #[inline]
    pub(crate) fn is_crowded(&self) -> bool {
        matches!(self.recovery, Recovery::CrowdedOut { .. })
    }

    #[inline]
    pub(crate) fn is_asking_for_room(&self) -> bool {
        matches!(self.recovery, Recovery::AskingForRoom { .. })
    }

    #[inline]
    pub(crate) fn is_paused(&self) -> bool {
        self.pause().is_some()
    }

    /// The status of a body that is standing on purpose.
    #[inline]
    pub(crate) fn pause(&self) -> Option<Status> {
        match (self.recovery, self.blocker) {
            (Recovery::Travelling | Recovery::AskingForRoom { .. } | Recovery::Retrying, _) => None,
            (Recovery::LettingPass { on, .. } | Recovery::CrowdedOut { on }, _)
            | (Recovery::Plugged { .. }, Some(on)) => Some(Status::Waiting { on }),
            (Recovery::Plugged { .. } | Recovery::GaveUp { .. }, by) => {
                Some(Status::Blocked { by })
            }
        }
    }

    /// Ends any pause, and starts counting afresh from wherever the body is next measured.
    pub(crate) fn restart(&mut self) {
        (self.anchor, self.stalled, self.held) = (None, 0.0, 0.0);
        self.recovery = match self.recovery {
            Recovery::Plugged { .. } | Recovery::Retrying => Recovery::Retrying,
            asking @ Recovery::AskingForRoom { .. } => asking,
            _ => Recovery::Travelling,
        };
    }
}
