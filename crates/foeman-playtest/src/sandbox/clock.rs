//! Game time, counted in ticks.

/// Of a tick: 0.1 s at 30 ticks a second is 3 ticks, whichever way the product rounds.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub(crate) tick: u64,
    /// Ticks in a second.
    pub(crate) rate: f64,
}

impl Clock {
    pub(crate) fn tick_seconds(self) -> f64 {
        1.0 / self.rate
    }

    pub(crate) fn time(self) -> f64 {
        self.tick as f64 / self.rate
    }

    /// How many whole ticks it takes for `seconds` to pass.
    pub(crate) fn ticks(self, seconds: f64) -> u64 {
        (seconds * self.rate - ROUNDING).ceil() as u64
    }

    pub(crate) fn tick_after(self, seconds: f64) -> u64 {
        self.tick.saturating_add(self.ticks(seconds))
    }

    pub(crate) fn has_reached(self, time: f64) -> bool {
        self.ticks(time) <= self.tick
    }
}
