//! The state of the ways of moving that only some bodies use.

use foeman_nav::{ChunkId, LinkId, SurfaceId, Trajectory};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// A link in use. The body's place is already at the far end, which keeps others off it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Crossing {
    pub(crate) link: LinkId,
}

/// How the crowd itself is taking a body along a link that the level found.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Transit {
    /// Where it has got to.
    pub(crate) at: DVec3,
    /// Its speed upwards, in the step in which it takes off.
    pub(crate) take_off: f64,
    pub(crate) way: TransitWay,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum TransitWay {
    /// With no seconds flown, it is still running up to the start.
    Air { flight: Trajectory, flown: Option<f64> },
    /// It crosses at the height of `top`.
    Glide { top: f64, speed: f64 },
    /// Its place is where it really is, and not at the far end.
    Ride(Ride),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ride {
    pub(crate) platform: ChunkId,
    /// From the middle of the deck.
    pub(crate) offset: DVec2,
    pub(crate) velocity: DVec2,
    /// The end and the place at which it steps off, with the goal that it chose them for.
    pub(crate) exit: Option<(u8, DVec3, DVec3)>,
}

impl Transit {
    pub(crate) fn is_ride(&self) -> bool {
        matches!(self.way, TransitWay::Ride(_))
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.at.is_finite() && self.take_off.is_finite()
    }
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
