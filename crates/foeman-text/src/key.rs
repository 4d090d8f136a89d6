//! Declarations of the keys of a file format.

use std::fmt;

/// One key of a table. Reading, the JSON Schema and the reference all follow it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Key {
    /// As it is written.
    pub name: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// What it means, with its unit, in a sentence or two.
    pub about: &'static str,
    /// What holds when it is left out, in words or as TOML; empty when nothing does.
    pub default: &'static str,
    /// Other spellings that are read as `name`.
    pub aliases: &'static [&'static str],
}

impl Key {
    /// A key with no stated default and one spelling.
    pub const fn new(name: &'static str, kind: Kind, about: &'static str) -> Self {
        Self { name, kind, about, default: "", aliases: &[] }
    }

    /// States the default for the reference; the reader applies it.
    #[must_use]
    pub const fn default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    /// Accepts other spellings.
    #[must_use]
    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(crate) fn is_spelt(&self, name: &str) -> bool {
        self.name == name || self.aliases.contains(&name)
    }
}

/// What a key holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// `true` or `false`.
    Flag,
    /// A finite number, whole or not.
    Number(Bounds),
    /// A whole number from the first to the second.
    Whole(i64, i64),
    /// Any string.
    Text,
    /// One of these strings.
    Choice(&'static [&'static str]),
    /// `[x, z]` or `[x, y, z]`.
    Point,
    /// One number, or `[low, high]`.
    Interval(Bounds),
    /// An array of one kind.
    List(&'static Kind),
    /// A table of these keys.
    Table(&'static [Key]),
    /// A table whose keys are the designer's own names.
    Named(&'static Kind),
    /// A table whose further keys depend on the string under one of them.
    Tagged {
        /// The key that selects the variant; it is one of `common`.
        tag: &'static str,
        /// The keys of every variant.
        common: &'static [Key],
        /// The variants that are built in.
        variants: &'static [Variant],
    },
    /// Any one of these kinds.
    Either(&'static [Kind]),
    /// Anything; it is passed on untouched.
    Any,
}

/// One form of a [`Kind::Tagged`] table.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    /// The tag's value.
    pub name: &'static str,
    /// What it is for.
    pub about: &'static str,
    /// The keys that only it has.
    pub keys: &'static [Key],
}

/// The finite numbers that a key accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) excludes_low: bool,
}

impl Bounds {
    /// Any finite number.
    pub const ANY: Self = Self::between(f64::NEG_INFINITY, f64::INFINITY);
    /// Above zero.
    pub const POSITIVE: Self = Self::above(0.0);
    /// Zero or more.
    pub const NOT_NEGATIVE: Self = Self::between(0.0, f64::INFINITY);
    /// From zero to one.
    pub const SHARE: Self = Self::between(0.0, 1.0);

    /// From `low` to `high`, both included.
    pub const fn between(low: f64, high: f64) -> Self {
        Self { low, high, excludes_low: false }
    }

    /// More than `low`.
    pub const fn above(low: f64) -> Self {
        Self { low, high: f64::INFINITY, excludes_low: true }
    }

    /// The same, but no more than `high`.
    #[must_use]
    pub const fn up_to(self, high: f64) -> Self {
        Self { high, ..self }
    }

    /// Whether `number` is finite and within the bounds.
    pub fn contains(&self, number: f64) -> bool {
        let is_high_enough = if self.excludes_low { number > self.low } else { number >= self.low };
        number.is_finite() && is_high_enough && number <= self.high
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, high, excludes_low } = *self;
        match (low.is_finite(), high.is_finite(), excludes_low) {
            (false, false, _) => write!(f, "a finite number"),
            (false, true, _) => write!(f, "a number up to {high}"),
            (true, false, true) => write!(f, "a number above {low}"),
            (true, false, false) => write!(f, "a number of {low} or more"),
            (true, true, true) => write!(f, "a number above {low}, up to {high}"),
            (true, true, false) => write!(f, "a number from {low} to {high}"),
        }
    }
}
