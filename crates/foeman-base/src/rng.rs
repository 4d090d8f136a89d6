//! Rng streams. Each agent owns one, so no result depends on who was processed first.

use std::f64::consts::TAU;

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The SplitMix64 generator: eight bytes of state, and any key opens an unrelated stream.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rng(u64);

impl Rng {
    /// The stream that starts from a seed.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// What [`Rng::new`] makes the same stream from.
    pub fn state(self) -> u64 {
        self.0
    }

    /// The stream that this one and `key` stand for. It is the same until this one is drawn from.
    #[inline]
    pub fn keyed(mut self, key: u64) -> Self {
        Self(Self(self.bits() ^ key).bits())
    }

    /// A new stream, unrelated to every earlier one.
    pub fn split(&mut self) -> Self {
        Self(self.bits())
    }

    /// The next 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn share(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// From -1 to 1.
    #[inline]
    pub fn signed(&mut self) -> f64 {
        2.0 * self.share() - 1.0
    }

    /// A multiplier within `spread` of 1.
    #[inline]
    pub fn around_one(&mut self, spread: f64) -> f64 {
        1.0 + spread * self.signed()
    }

    /// True with this probability.
    pub fn chance(&mut self, chance: f64) -> bool {
        self.share() < chance
    }

    /// An index into a list of this length; 0 for an empty one.
    pub fn index(&mut self, length: usize) -> usize {
        (self.share() * length as f64) as usize
    }

    /// One item of a list; none of an empty one.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// An index, drawn in proportion to these odds; none if all are 0.
    pub fn weighted(&mut self, odds: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let (mut left, mut last) = (self.share() * odds.clone().sum::<f64>(), None);
        for (index, odds) in odds.enumerate().filter(|(_, odds)| *odds > 0.0) {
            (left, last) = (left - odds, Some(index));
            if left < 0.0 {
                break;
            }
        }
        last
    }

    /// A unit vector.
    pub fn direction(&mut self) -> DVec2 {
        let angle = TAU * self.share();
        DVec2::new(libm::cos(angle), libm::sin(angle))
    }

    /// An offset spread evenly over a disc.
    pub fn in_disc(&mut self, radius: f64) -> DVec2 {
        self.direction() * radius * self.share().sqrt()
    }
}

/// Bounds between which a number is drawn afresh each time that it is needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Interval {
    /// The least.
    pub low: f64,
    /// The most.
    pub high: f64,
}

impl Interval {
    /// From `low` to `high`.
    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// A number between the bounds.
    #[inline]
    pub fn draw(self, random: &mut Rng) -> f64 {
        if self.low == self.high {
            // The stream moves on all the same, so that widening a range shifts no later draw.
            random.bits();
            return self.low;
        }
        self.low + (self.high - self.low) * random.share()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_keys_give_evenly_spread_first_draws() {
        let mut tenths = [0; 10];
        for key in 0..10_000 {
            tenths[Rng::new(1).keyed(key).index(10)] += 1;
        }
        assert!(tenths.iter().all(|n| (900..1100).contains(n)), "{tenths:?}");
    }
}
