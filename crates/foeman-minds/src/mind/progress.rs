//! The running step's state. All behavior types share this struct, each using what it needs.

use foeman_base::{AgentId, Rng};
use foeman_scene::Refusal;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Stage {
    #[default]
    Begin,
    /// Travelling to [`Progress::point`].
    Going,
    /// Backing away from the target, to [`Progress::point`].
    Backing,
    /// Until [`Progress::until`].
    Waiting,
    /// A searcher waits to be given a spot.
    Asking,
    SteppingOut,
    Firing,
}

/// The status of a behavior that the game carries out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum GameReply {
    #[default]
    None,
    Asked(u32),
    Succeeded,
    Failed,
}

/// Fields that every think reads come first, and the small fields lie together.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Progress {
    /// No other behavior may win until this one ends.
    pub(crate) hold: bool,
    /// There has been a think since the place was last weighed against others. The table of
    /// minds keeps this with the timers.
    #[serde(skip)]
    pub(crate) is_place_stale: bool,
    pub(crate) stage: Stage,
    /// `point` and `anchor` hold the chosen [place](Progress::place).
    pub(crate) has_place: bool,
    /// A flyer is descending into a gap, and `anchor` is the gap's offset from the target.
    pub(crate) is_swooping: bool,
    /// This step has requested its claim. One held from an earlier step is about to be released.
    pub(crate) has_asked: bool,
    pub(crate) is_claim_refused: bool,
    /// The agent is too far off to circle its target, and is closing in.
    pub(crate) is_closing: bool,
    /// A searcher's spot is an exit, from which it watches along `gaze`.
    pub(crate) is_sentry: bool,
    /// Why the last attack was refused, until the behavior consumes it.
    pub(crate) refusal: Option<Refusal>,
    pub(crate) game_reply: GameReply,
    /// A counter for the behavior type's own use, such as patrol legs or search spots.
    pub(crate) count: u32,
    /// Consecutive failed attempts to move.
    pub(crate) misses: u32,
    /// Consecutive times that the agent left cover and made no attack.
    pub(crate) blanks: u32,
    /// Consecutive refused attacks.
    pub(crate) refusals: u32,
    /// Recent attacks did no harm, and the behavior has yet to react.
    pub(crate) is_missing: bool,
    /// Wind-ups that ended in a blow.
    pub(crate) attacks: u32,
    /// From -1 to 1: this step's draw within each variability, kept so that edits apply at once.
    pub(crate) variation: f64,
    /// -1 for left and 1 for right; random at first.
    pub(crate) side: f64,
    /// When the step's `seconds` run out.
    pub(crate) deadline: f64,
    /// The behavior need not act before this time, unless something wakes it.
    pub(crate) sleeps_until: f64,
    pub(crate) since: f64,
    pub(crate) until: f64,
    pub(crate) point: DVec3,
    /// The middle of the ground that the step is about.
    pub(crate) anchor: DVec3,
    pub(crate) gaze: DVec2,
    pub(crate) next_glance: f64,

    /// A pursuer that turns to face its target keeps facing it until this time.
    pub(crate) watches_until: f64,
    /// Since when the body has been blocked or without a path.
    pub(crate) stalled_since: Option<f64>,
    /// Since when the agent has stood where an unseen target should be.
    pub(crate) puzzled_since: Option<f64>,

    /// While obeying: the command's target, or else the last one fought.
    pub(crate) foe: Option<AgentId>,
}

/// Cover, or a place to escape to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) at: DVec3,
    /// Equal to `at`, unless the place is cover to fire from.
    pub(crate) firing_spot: DVec3,
}

impl Progress {
    pub(crate) fn place(&self) -> Option<Place> {
        self.has_place.then_some(Place { at: self.point, firing_spot: self.anchor })
    }

    pub(crate) fn set_place(&mut self, place: Place) {
        (self.has_place, self.point, self.anchor) = (true, place.at, place.firing_spot);
    }

    pub(crate) fn new(deadline: f64, random: &mut Rng) -> Self {
        let side = if random.chance(0.5) { -1.0 } else { 1.0 };
        Self { deadline, side, variation: random.signed(), ..Self::default() }
    }
}
