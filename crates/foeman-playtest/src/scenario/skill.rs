//! How well a bot plays, and what the game lets it do.

use foeman_text::{Bounds, PositiveSeconds, Share, Whole, describe, meters, read_with, settings};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use crate::format::{Amount, Length, Seconds};

/// How well a bot plays, from 0, a novice, to 1, an expert.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill(f64);

impl Skill {
    /// The names of 0, 0.5 and 1.
    pub const NAMES: [&str; 3] = ["novice", "average", "expert"];
    pub(crate) const AVERAGE: Self = Self(0.5);

    /// None unless `level` is from 0 to 1.
    pub fn new(level: f64) -> Option<Self> {
        Bounds::SHARE.contains(level).then_some(Self(level))
    }

    /// The skill of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|nth| Self(nth as f64 / 2.0))
    }

    /// From 0 to 1.
    pub fn level(self) -> f64 {
        self.0
    }

    /// Its share of the way from a novice's number to an expert's.
    pub(crate) fn between(self, [novice, expert]: [f64; 2]) -> f64 {
        novice + (expert - novice) * self.0
    }
}

impl<'de> Deserialize<'de> for Skill {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read_with(input, |value| match value.is_text() {
            true => Ok(Self(value.choice("skill", &Self::NAMES)? as f64 / 2.0)),
            false => value.number(Bounds::SHARE).map(Self),
        })
    }
}

describe!(Skill, |_| {
    let forms = json!([{ "enum": Self::NAMES }, { "type": "number", "minimum": 0, "maximum": 1 }]);
    json!({ "anyOf": forms, "title": "`novice`, `average`, `expert`, or a number from 0 to 1" })
});

settings! {
    #[derive(Copy)]
    pub(crate) struct Dodge {
        /// How far it dashes.
        distance: f64 as "Length" = meters(3.0),
        /// How long that takes.
        seconds: f64 as "PositiveSeconds" = 0.35,
        /// From the end of one dash to the next.
        cooldown: f64 as "Seconds" = 1.5,
        /// Whether every attack misses it meanwhile.
        invulnerable: bool,
    }

    #[derive(Copy)]
    pub(crate) struct Block {
        /// The share of the damage that it stops, of attackers in front of it.
        share: f64 as "Share" = 0.75,
        /// The longest that it holds its guard.
        seconds: f64 as "PositiveSeconds" = 0.6,
        /// From lowering its guard to raising it again.
        cooldown: f64 as "Seconds" = 0.6,
    }

    #[derive(Copy)]
    pub(crate) struct Heal {
        /// The health that one use gives. Default: 0.4 of its full health.
        amount: Option<f64> as "Amount",
        /// How often it can.
        uses: u32 as "Whole::<0, 1_000_000>" = 2,
        /// How long one takes.
        seconds: f64 as "Seconds" = 1.0,
    }
}
