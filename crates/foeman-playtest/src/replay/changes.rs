//! A value over time, stored as the ticks at which it changes.

use serde::Serialize;

/// How much of a replay's capacity a value takes.
pub(super) trait Load {
    fn load(&self) -> usize;
}

/// Holds at most one change between two kept frames: the last.
#[derive(Debug, Serialize)]
pub(super) struct Changes<T>(Vec<(u64, T)>);

impl<T> Default for Changes<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq + Load> Changes<T> {
    /// Sets the value from `tick` on, and returns the load that this adds.
    pub(super) fn set(&mut self, tick: u64, stride: u64, value: T) -> usize {
        // The first value is not counted, since no stride can save it.
        let load = if self.0.is_empty() { 0 } else { value.load() };
        match self.0.last_mut() {
            Some((_, last)) if *last == value => 0,
            Some(last) if last.0.div_ceil(stride) >= tick.div_ceil(stride) => {
                let freed = last.1.load();
                *last = (tick.max(last.0), value);
                load.saturating_sub(freed)
            }
            _ => {
                self.0.push((tick, value));
                load
            }
        }
    }

    /// Drops the changes that a wider stride has no room for, and returns the load that is left.
    pub(super) fn thin(&mut self, stride: u64) -> usize {
        for (tick, value) in std::mem::take(&mut self.0) {
            self.set(tick, stride, value);
        }
        self.0.iter().skip(1).map(|(_, value)| value.load()).sum()
    }
}
