use serde::{Deserialize, Serialize};

use crate::{LevelError, check};

/// How a body jumps. The level finds it ways up, down and across that these allow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Jump {
    /// The most that its feet can rise. With 0 it only drops.
    pub height: f64,
    /// Its greatest speed over the ground while it is in the air.
    pub speed: f64,
    /// The furthest that it lands below where it took off; none for any depth.
    pub drop: Option<f64>,
    /// Units a second, each second.
    pub gravity: f64,
    /// In a side view: it crosses only as fast as it was running when it took off.
    pub needs_run_up: bool,
}

impl Default for Jump {
    /// A person, in metres.
    fn default() -> Self {
        Self { height: 1.0, speed: 3.5, drop: None, gravity: 9.81, needs_run_up: false }
    }
}

impl Jump {
    foeman_base::setters! {
        with_height(height: f64);
        with_speed(speed: f64);
        with_drop(drop: impl Into<Option<f64>>) => drop.into();
        with_gravity(gravity: f64);
        with_needs_run_up(needs_run_up: bool);
    }

    /// Refuses a number that is outside its range.
    /// It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), LevelError> {
        check::length("a jump's height", self.height)?;
        check::length("a jump's drop", self.drop.unwrap_or(0.0))?;
        check::positive("a jump's speed", self.speed)?;
        check::positive("a jump's gravity", self.gravity)
    }

    /// Whether it can land this far above where it took off.
    pub(crate) fn spans(&self, rise: f64) -> bool {
        rise <= self.height && self.drop.is_none_or(|drop| -rise <= drop)
    }

    /// The speed upwards with which it rises so far.
    pub(crate) fn lift_for(&self, rise: f64) -> f64 {
        (2.0 * self.gravity * rise.max(0.0)).sqrt()
    }

    /// The least speed upwards that keeps it in the air for long enough to go so far, and rise so far.
    pub(crate) fn lift_to_cross(&self, distance: f64, rise: f64) -> f64 {
        let seconds = distance / self.speed;
        let to_top = self.lift_for(rise) / self.gravity;
        if seconds > to_top {
            (rise / seconds + 0.5 * self.gravity * seconds).max(0.0)
        } else {
            self.lift_for(rise)
        }
    }

    /// How far its highest jump carries it, to land this far below where it took off.
    pub(crate) fn carry(&self, fall: f64) -> f64 {
        self.speed * (self.lift_for(self.height) + self.lift_for(self.height + fall)) / self.gravity
    }
}
