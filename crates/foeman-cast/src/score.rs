//! One scorer for behaviors, targets, places, spawn points and tactics: a product of formulas.

use foeman_base::Name;
use foeman_text::{OneOrMany, describe};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::json;

use crate::formula::{Formula, Source, Stack, as_factor};
use crate::inputs::Input;
use crate::limits;
use crate::scores::{Factor, Reading};

/// Factors to be multiplied.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub factors: Vec<Formula<Input>>,
    pub compensate: bool,
}

impl Score {
    /// A default for a key, which is still to be linked.
    pub fn of(factors: &[&str]) -> Self {
        Self { factors: factors.iter().copied().map(Formula::from).collect(), compensate: false }
    }

    /// The product, or 0 as soon as it cannot end above `floor`: no factor is more than 1.
    #[inline(always)]
    pub fn above(&self, floor: f64, source: &impl Source<Input>, stack: &mut Stack) -> f64 {
        let mut product = 1.0;
        for factor in &self.factors {
            if product <= floor {
                return 0.0;
            }
            product *= self.compensated(as_factor(factor.evaluate(source, stack)));
        }
        if product > floor { product } else { 0.0 }
    }

    /// The product of only the factors in a bit mask.
    pub fn part(&self, factors: u64, source: &impl Source<Input>, stack: &mut Stack) -> f64 {
        let chosen = self.factors.iter().zip(0..).filter(|(_, bit)| factors >> bit & 1 == 1);
        chosen.map(|(factor, _): (_, u32)| as_factor(factor.evaluate(source, stack))).product()
    }

    /// The same product as [`Score::above`] gives, with every factor of it.
    pub fn explain(&self, source: &impl Source<Input>) -> (f64, Vec<Factor>) {
        let read = |(name, input): &(Name, Input)| Reading {
            input: name.clone(),
            value: source.read(*input),
        };
        let mut stack = Stack::default();
        let factor = |formula: &Formula<Input>| Factor {
            formula: formula.text().clone(),
            value: as_factor(formula.evaluate(source, &mut stack)),
            inputs: formula.inputs().iter().map(read).collect(),
        };
        let factors: Vec<Factor> = self.factors.iter().map(factor).collect();
        (self.product(factors.iter().map(|factor| factor.value)), factors)
    }

    /// The score that these factor values give.
    pub fn product(&self, values: impl Iterator<Item = f64>) -> f64 {
        values.map(|value| self.compensated(value)).product()
    }

    /// Makes up for the number of factors, leaving 0 and 1 as they are.
    #[inline]
    pub fn compensated(&self, x: f64) -> f64 {
        if !self.compensate {
            return x;
        }
        x + (1.0 - x) * (1.0 - 1.0 / self.factors.len() as f64) * x
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let OneOrMany::<_, { limits::FACTORS }>(factors) = OneOrMany::deserialize(input)?;
        Ok(Self { factors, compensate: false })
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.factors.serialize(out)
    }
}

describe!(Score, |all| json!(all.subschema_for::<OneOrMany<Formula<Input>>>()));
