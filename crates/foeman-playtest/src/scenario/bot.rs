//! The play styles that a scenario can give a player.

/// A way of playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Bot {
    /// It backs away from the enemies, curving off from walls.
    BackPedal,
    /// It goes sideways round the nearest.
    CircleStrafe,
    /// It stands its ground.
    Camp,
    /// It runs at the nearest, wherever that is.
    Rush,
    /// It makes for its `goal`, or along its route, keeping out of light and view.
    Sneak,
    /// It seeks out the enemies and fights at its weapon's range, with the skill that it is given.
    Fighter,
}

impl Bot {
    /// Every way.
    pub const ALL: &[Self] =
        &[Self::BackPedal, Self::CircleStrafe, Self::Camp, Self::Rush, Self::Sneak, Self::Fighter];
    /// Their names in scenario files, in the same order.
    pub const NAMES: &'static [&'static str] =
        &["back_pedal", "circle_strafe", "camp", "rush", "sneak", "fighter"];

    /// Its name in scenario files.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The way of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|bot| bot.name() == name)
    }
}
