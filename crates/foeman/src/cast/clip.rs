//! Animation clips, and playing them out of step.

use foeman_text::{Bounds, Key, Kind, Result};

use super::section::{NAMES, POSITIVE, Section};
use crate::random::Random;
use crate::{AgentId, Event, Name};

pub(crate) const KEYS: &[Key] = &[
    Key::new("seconds", POSITIVE, "Its length. When it has run out, another of its set is chosen.")
        .default("unknown: it plays on"),
    Key::new(
        "loops",
        Kind::Flag,
        "Whether a behavior repeats it, starting at a random phase. The clips of weapons and of \
         `[hurt]` always play once, from the start.",
    )
    .default("`true`"),
    Key::new(
        "rate_variability",
        Kind::Number(Bounds::between(0.0, 0.5)),
        "How much its rate varies.",
    )
    .default("0.05"),
];

pub(crate) const ANIMATIONS: Key = Key::new(
    "animations",
    NAMES,
    "Clips, of which one is played at random. They need not be listed under `[clips]`.",
);

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub(crate) name: Name,
    pub(crate) seconds: Option<f64>,
    pub(crate) loops: bool,
    pub(crate) rate_variability: f64,
}

impl Clip {
    pub(super) fn read(name: Name, keys: &Section<'_>) -> Result<Self> {
        Ok(Self {
            name,
            seconds: keys.maybe_number("seconds")?,
            loops: keys.flag("loops")?,
            rate_variability: keys.number("rate_variability")?,
        })
    }

    /// The event that plays it, and the seconds until it runs out, if that is known.
    pub(crate) fn play(
        &self,
        agent: AgentId,
        how: Play,
        random: &mut Random,
    ) -> (Event, Option<f64>) {
        let rate = random.around_one(self.rate_variability);
        let looping = self.loops && how != Play::Once;
        let phase = if looping && how == Play::First { random.share() } else { 0.0 };
        let event = Event::Animation { agent, clip: self.name.clone(), rate, phase, looping };
        (event, self.seconds.map(|seconds| seconds * (1.0 - phase) / rate))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Play {
    /// A gesture: a swing or a flinch.
    Once,
    /// The first clip of a behavior, or the first after a gesture.
    First,
    /// Following on from the end of another.
    Next,
}
