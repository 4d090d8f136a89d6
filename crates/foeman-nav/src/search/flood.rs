//! All the ground within some distance by path.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3, I64Vec2};
use smallvec::SmallVec;

use super::wave::{Rules, Wave};
use crate::{Access, Bounds, Spot, Surface};

/// The most nodes that a flood expands, unless it is asked for all the ground.
const BUDGET: u32 = 4096;

/// The costs of the ways from one spot. It is for foeman's own crates, and is not promised.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    wave: Wave,
}

/// A flood that has spread.
pub struct Flooded<'a> {
    wave: &'a Wave,
    rules: Rules<'a>,
    within: f64,
    /// No flooded ground lies outside it.
    square: Bounds,
}

impl Flood {
    /// Spreads from a spot that the surface holds, to a cost of `within`.
    pub fn spread<'a>(
        &'a mut self,
        surface: &'a Surface,
        from: Spot,
        within: f64,
        access: &'a Access,
    ) -> Flooded<'a> {
        let rules = Rules::new(surface, access);
        self.wave.begin(&rules, from.face, from.at);
        self.wave.spread(&rules, if within.is_finite() { BUDGET } else { u32::MAX }, within);
        let within = within.min(self.wave.frontier());
        Flooded { wave: &self.wave, rules, within, square: Bounds::around([from.at]).grown(within) }
    }
}

impl Flooded<'_> {
    /// The cost of the way to a spot, if the flood has come that far.
    pub fn cost(&self, to: Spot) -> Option<f64> {
        let (cost, _) = self.wave.best_at(&self.rules, to.face, to.at)?;
        (cost <= self.within).then_some(cost)
    }

    /// Points about `spacing` apart that stand for the ground, each with its cost, and the spacing
    /// that it took to have about `most` of them or fewer. A closet has one, as has each side of a wall.
    /// They come in order of x, to within a spacing.
    pub fn samples(&self, spacing: f64, most: usize) -> (Vec<(DVec3, f64)>, f64) {
        let surface = self.rules.surface;
        let frame = |face: u32| Bounds::around(surface.face(face).corners()).within(self.square);
        let faces = || self.wave.faces_within(self.within);
        let area = |face| surface.face(face).area().min(frame(face).size().element_product().abs());
        let spacing = spacing.max((faces().map(area).sum::<f64>() / most as f64).sqrt());
        let mut squares = BTreeMap::<[i64; 2], SmallVec<[Sample; 1]>>::new();
        for face in faces() {
            let Bounds { min, max } = frame(face);
            let [min, max] = [min, max].map(|it| (it / spacing).round().as_i64vec2());
            for key in (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| [x, y])) {
                if let Some(sample) =
                    self.sample(face, I64Vec2::from(key).as_dvec2() * spacing, spacing)
                {
                    sample.join(squares.entry(key).or_default(), spacing);
                }
            }
        }
        (squares.into_values().flatten().map(|it| (it.at, it.cost)).collect(), spacing)
    }

    /// The point of a face that is nearest to the middle of a square, if it lies in that square.
    fn sample(&self, face: u32, middle: DVec2, side: f64) -> Option<Sample> {
        let surface = self.rules.surface;
        let at = surface.face(face).closest(middle);
        let off = (at - middle).abs().max_element();
        let spot = (off <= side / 2.0).then(|| surface.spot(face, at))?;
        Some(Sample { at: spot.point(), cost: self.cost(spot)?, off })
    }
}

#[derive(Clone, Copy)]
struct Sample {
    at: DVec3,
    cost: f64,
    /// From the middle of its square.
    off: f64,
}

impl Sample {
    /// Two of one square whose ways are of like length are of one piece of ground.
    fn join(self, square: &mut SmallVec<[Self; 1]>, side: f64) {
        let is_alike = |it: &&mut Self| {
            (it.cost - self.cost).abs() < 1.5 * side && (it.at.y - self.at.y).abs() < side
        };
        match square.iter_mut().find(is_alike) {
            Some(twin) if self.off < twin.off => *twin = self,
            Some(_) => {}
            None => square.push(self),
        }
    }
}
