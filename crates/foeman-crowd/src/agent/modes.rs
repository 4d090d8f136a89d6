//! The state of the ways of moving that only some bodies use.

use foeman_nav::{LinkId, SurfaceId};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// A link in use. The body's place is already at the far end, which keeps others off it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Crossing {
    pub(crate) link: LinkId,
}

/// A flyer's height.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct FlightState {
    pub(crate) altitude: f64,
    pub(crate) cruising: f64,
    /// The altitude that it was asked to hold instead.
    pub(crate) asked: Option<f64>,
    /// The surface of a walker of its size.
    pub(crate) low: SurfaceId,
    /// It would swoop, but a body is right beneath it.
    pub(crate) is_perched: bool,
}

impl FlightState {
    /// Whether a body at rest stays at this height, whatever is built under it.
    pub(crate) fn is_hovering(&self) -> bool {
        self.altitude == self.asked.unwrap_or(self.cruising) && self.altitude >= self.cruising
    }
}

/// What a body that steers with no goal last decided.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Roam {
    pub(crate) velocity: DVec2,
    /// For a wander: radians a second, to the right.
    pub(crate) curve: f64,
    pub(crate) held_up: f64,
    pub(crate) last_at: DVec2,
}

/// How a [piled](crate::piles) body leaves its pile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Scatter {
    pub(crate) direction: DVec2,
    pub(crate) walls_met: u8,
    /// From when it takes the place to be full.
    pub(crate) full_at: Option<f64>,
    /// It is solid again, and stands until then.
    pub(crate) stands_until: Option<f64>,
}
