//! A timer wheel for one chunk of minds, so that a tick does not visit those that sleep.

/// Minds per chunk, which share a wheel and an outbox. Chunks are cut by count, not by threads, and
/// their outboxes are read in order, so every thread count gives the same result.
pub(crate) const RUN: usize = 64;

const SLOTS: u64 = 64;
const SLOTS_A_SECOND: f64 = 32.0;

/// A bit set of indices within one chunk. Iterates in ascending order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlaceSet(u64);

impl PlaceSet {
    #[inline]
    pub(crate) fn set(&mut self, place: usize, is_in: bool) {
        self.0 |= u64::from(is_in) << place;
    }

    #[inline]
    pub(crate) fn has(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }

    #[inline]
    pub(crate) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline]
    pub(crate) fn size(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl std::ops::BitOrAssign for PlaceSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Iterator for PlaceSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        place
    }
}

/// Each slot holds the minds that may be due in 1/32 of a second. An entry is only a hint: the
/// caller checks the time, and files again any that came up early, such as by a whole revolution.
#[derive(Clone, Debug)]
pub(crate) struct TimerWheel {
    slots: [PlaceSet; SLOTS as usize],
    /// The slot of the last tick, counted from time 0.
    hand: u64,
}

impl Default for TimerWheel {
    fn default() -> Self {
        Self { slots: [PlaceSet::default(); SLOTS as usize], hand: 0 }
    }
}

impl TimerWheel {
    /// Schedules `place` to come up no later than the first tick at or after `time`.
    #[inline]
    pub(crate) fn file(&mut self, place: usize, time: f64) {
        let ahead = (time * SLOTS_A_SECOND - self.hand as i64 as f64) as u8;
        let slot = self.hand + u64::from(ahead).min(SLOTS - 1);
        self.slots[(slot % SLOTS) as usize].set(place, true);
    }

    #[inline]
    pub(crate) fn file_for_next_tick(&mut self, places: PlaceSet) {
        self.slots[(self.hand % SLOTS) as usize] |= places;
    }

    /// Removes and returns every index that may be due by `time`.
    #[inline]
    pub(crate) fn advance(&mut self, time: f64) -> PlaceSet {
        let (from, mut due) = (self.hand, PlaceSet::default());
        self.hand = from.max((time * SLOTS_A_SECOND) as u64);
        for slot in from..=self.hand.min(from + SLOTS - 1) {
            due |= std::mem::take(&mut self.slots[(slot % SLOTS) as usize]);
        }
        due
    }
}

#[test]
fn a_timer_comes_up_on_time_at_any_tick_length_and_is_seldom_looked_at_before() {
    for seed in 0..200 {
        let (mut wheel, mut rng) = (TimerWheel::default(), foeman_base::Rng::new(seed));
        let (tick, mut now) =
            (0.002 + rng.share() * rng.share() * rng.share(), 100.0 * rng.share());
        let (due, mut looks) = (now + 20.0 * rng.share(), 0);
        wheel.file(5, due);
        while now < due {
            now += tick;
            let has_come_up = wheel.advance(now).has(5);
            assert!(has_come_up || now < due, "seed {seed}");
            if has_come_up {
                looks += 1;
                wheel.file(5, due);
            }
        }
        assert!(looks <= 30, "seed {seed}: {looks}");
    }
}
