//! The crowd. The modules below hold its step, and the calls that a game makes between steps.

mod buffers;
mod debug;
mod detail;
mod orders;
mod preparing;
mod reading;
mod reports;
mod roster;
mod saved;
mod step;

use serde::{Deserialize, Serialize};
pub use step::LONGEST_STEP;

use buffers::ScratchBuffers;
use preparing::Preparing;

use crate::bodies::Bodies;
use crate::contacts::Pairs;
use crate::grid::Grid;
use crate::memory::Scratch;
use crate::outbox::Outbox;
use crate::piles::Piles;
use crate::planning::{Changes, Planner};
use crate::report::{Counters, CrowdEvent};
use crate::rovers::Rovers;
use crate::sort::SpatialSort;
use crate::traffic::Chokes;

/// Settings for a whole crowd.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CrowdSettings {
    /// The same seed and calls give the same movement.
    pub seed: u64,
    /// Nodes of route search in a step. A search that it cuts short goes on in the next step, and
    /// other requests wait their turn.
    pub search_budget: u64,
}

impl Default for CrowdSettings {
    fn default() -> Self {
        Self { seed: 0, search_budget: 16_000 }
    }
}

/// Bodies that move through one level among each other.
///
/// Pass the same level to every call. With the `threads` feature, a step runs on rayon's current
/// pool and gives the same bits as on one thread.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Crowd {
    settings: CrowdSettings,
    now: f64,
    /// How far the clock of the platforms is ahead of that.
    epoch: f64,
    next_round: f64,
    trips: u64,
    /// The level of detail. With no interval, no body is far.
    near_distance: f64,
    far_interval: f64,

    bodies: Bodies,
    rovers: Rovers,

    #[serde(skip)]
    scratch_buffers: Scratch<ScratchBuffers>,
    sort: SpatialSort,
    grid: Grid,
    grid_is_stale: bool,

    /// The three below follow from the bodies, and are worked out again when this is set.
    roster_changed: bool,
    widest: f64,
    fastest: f64,
    /// The slots of players, and of agents that the game moves.
    reported: Vec<usize>,

    changes: Changes,
    preparing: Preparing,
    planner: Planner,
    chokes: Chokes,
    pub(crate) pairs: Pairs,
    piles: Piles,
    outbox: Outbox,
    keeps_rays: bool,
    events: Vec<CrowdEvent>,
    counters: Counters,
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Crowd").field("seconds", &self.now).finish_non_exhaustive()
    }
}

impl Crowd {
    /// An empty crowd.
    pub fn new(settings: CrowdSettings) -> Self {
        let search_budget = settings.search_budget.max(1);
        Self { settings: CrowdSettings { search_budget, ..settings }, ..Self::default() }
    }

    /// The seconds that it has been stepped for, which say where the level's
    /// [platforms](foeman_nav::Platform::at) are.
    pub fn time(&self) -> f64 {
        self.now + self.epoch
    }

    /// Sets that time. It is for the `foeman` crate, and is not promised.
    #[doc(hidden)]
    pub fn set_time(&mut self, seconds: f64) {
        self.epoch = seconds - self.now;
    }
}
