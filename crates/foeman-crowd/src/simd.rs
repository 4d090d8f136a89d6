//! Vector instructions, of the widest kind that the processor has.
//!
//! Every kind must give the same bits. So vectors have a fixed number of lanes, and only sums,
//! products, quotients, roots and comparisons are used on them: nothing fused or approximate.
//! A function that takes vectors is always inlined, since only then does it get the wide instructions.

use fearless_simd::{Level, Select, Simd, SimdFloat};
use glam::Vec2;

#[cfg(test)]
thread_local! {
    pub(crate) static FORCED_LEVEL: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED_LEVEL.get() {
        return level;
    }
    Level::new()
}

/// A vector on the ground in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<V> {
    pub(crate) x: V,
    pub(crate) y: V,
}

impl<
    V: Copy + std::ops::Add<Output = V> + std::ops::Mul<Output = V> + std::ops::Mul<f32, Output = V>,
> Vectors<V>
{
    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> V {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub(crate) fn along(self, axis: Vec2) -> V {
        self.x * axis.x + self.y * axis.y
    }

    /// In the frame whose x runs along `axis`, scaled by its length.
    #[inline(always)]
    pub(crate) fn in_frame(self, axis: Vec2) -> Self {
        Self { x: self.along(axis), y: self.along(axis.perp()) }
    }
}

/// Unlike `max`, it treats zeros and lanes that are not numbers alike on every processor.
#[inline(always)]
pub(crate) fn greater<S: Simd, V: SimdFloat<S>>(a: V, b: V) -> V {
    a.simd_gt(b).select(a, b)
}

/// As [`greater`], for `min`.
#[inline(always)]
pub(crate) fn lesser<S: Simd, V: SimdFloat<S>>(a: V, b: V) -> V {
    a.simd_lt(b).select(a, b)
}

#[inline(always)]
pub(crate) fn not_below_zero<S: Simd, V: SimdFloat<S, Element = f32>>(simd: S, values: V) -> V {
    greater(values, V::splat(simd, 0.0))
}

/// The numbers of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

#[cfg(test)]
mod tests {
    use foeman_base::{Rng, to_bytes};
    use foeman_nav::{Pillar, Plan};
    use glam::{DVec2, dvec2};

    use super::*;
    use crate::plane::raised;
    use crate::{BodyDef, Crowd, CrowdSettings, Facing, Trip, on_this_thread};

    /// A packed crowd of two sizes crosses itself. Gives all of its state afterwards.
    fn play(level: Level, seed: u64) -> Vec<u8> {
        FORCED_LEVEL.set(Some(level));
        let floor = [[-15.0, -15.0], [15.0, -15.0], [15.0, 15.0], [-15.0, 15.0]].map(DVec2::from);
        let plan = Plan::new([floor]).with_pillars([Pillar::new(dvec2(1.0, 0.5), 1.0)]);
        let mut ground = foeman_nav::Level::from_plan(&plan).unwrap();
        let (mut crowd, mut rng) = (Crowd::new(CrowdSettings::default()), Rng::new(seed));
        for nth in 0..150 {
            let at = raised(dvec2(rng.signed(), rng.signed()) * 12.0, 0.0);
            let def =
                BodyDef { radius: if nth % 9 == 0 { 0.7 } else { 0.35 }, ..BodyDef::default() };
            let body = crowd.add(&mut ground, &def, at, DVec2::X).unwrap();
            crowd.go(body, Trip::to(-at)).unwrap();
            if nth % 7 == 0 {
                crowd.face(body, Facing::Point(at * 0.1)).unwrap();
            }
        }
        on_this_thread(|| (0..200).for_each(|_| crowd.step(&ground, 1.0 / 30.0).unwrap()));
        to_bytes(&crowd)
    }

    #[test]
    fn every_width_of_vector_gives_the_same_bits() {
        let best = Level::new();
        let levels = [
            Some(best),
            #[cfg(target_arch = "x86_64")]
            best.as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            best.as_sse4_2().map(Level::Sse4_2),
        ];
        for seed in 1..=3 {
            let narrowest = play(Level::baseline(), seed);
            for level in levels.into_iter().flatten() {
                assert!(play(level, seed) == narrowest, "{level:?}, seed {seed}");
            }
        }
    }
}
