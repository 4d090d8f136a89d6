//! The kinds of finding.

use std::fmt;

/// A kind of mistake. Where one cause shows as several kinds, only the earliest here is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// Agents keep each other from getting on.
    Deadlock,
    /// An agent walks into a wall and goes on walking.
    Moonwalking,
    /// It runs past its goal and comes back, orbits it, or spins on the spot.
    Overshoot,
    /// It flips between behaviors, or vibrates.
    FlipFlop,
    /// The rules refuse its attacks again and again.
    RefusedAttacks,
    /// It turns the long way round.
    LongTurn,
    /// It searches for the same route over and over.
    WastedSearch,
    /// It has somewhere to go or somebody to fight, and stands.
    DoingNothing,
    /// Neighbours animate or fidget in unison.
    Lockstep,
    /// A behavior keeps scoring, and a rival always beats it.
    NeverWins,
    /// A weapon is used, and never does harm.
    HarmlessWeapon,
    /// A wave cannot be cleared.
    EndlessWave,
    /// An armed agent knows of a target, and for long achieves nothing.
    NoProgress,
    /// One of the scenario's expectations is not met.
    Expectation,
}

impl Mistake {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Deadlock,
        Self::Moonwalking,
        Self::Overshoot,
        Self::FlipFlop,
        Self::RefusedAttacks,
        Self::LongTurn,
        Self::WastedSearch,
        Self::DoingNothing,
        Self::Lockstep,
        Self::NeverWins,
        Self::HarmlessWeapon,
        Self::EndlessWave,
        Self::NoProgress,
        Self::Expectation,
    ];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Deadlock => "deadlock",
            Self::Moonwalking => "moonwalking",
            Self::Overshoot => "overshoot",
            Self::FlipFlop => "flip_flop",
            Self::RefusedAttacks => "refused_attacks",
            Self::LongTurn => "long_turn",
            Self::WastedSearch => "wasted_search",
            Self::DoingNothing => "doing_nothing",
            Self::Lockstep => "lockstep",
            Self::NeverWins => "never_wins",
            Self::HarmlessWeapon => "harmless_weapon",
            Self::EndlessWave => "endless_wave",
            Self::NoProgress => "no_progress",
            Self::Expectation => "expectation",
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
