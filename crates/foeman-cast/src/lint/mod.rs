//! What is allowed in a personality, and yet is probably not what its designer wants.

mod bounds;
mod flow;
mod reserve;
mod role;
mod scores;
mod sizes;

use std::fmt;

use foeman_text::{Error, Table, Value};

use crate::cast::Cast;
use crate::personality::Personality;

pub use self::role::Role;

/// Something in a file that is probably a mistake. It displays as an error does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lint {
    /// Its name, such as `never_wins`.
    pub kind: &'static str,
    /// What is amiss, where it is written, and what to change.
    pub warning: Error,
}

impl Lint {
    /// The kinds that [`Cast::lints`] gives.
    pub const KINDS: &[&str] = &[
        "never_wins",
        "needs_a_target",
        "intricate_score",
        "out_of_reach",
        "fine_arrival",
        "never_fires",
        "always_skipped",
    ];

    /// A lint of a tool's own.
    #[doc(hidden)]
    pub fn new(kind: &'static str, warning: Error) -> Self {
        Self { kind, warning }
    }
}

impl fmt::Display for Lint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind, self.warning)
    }
}

/// Metres: the radius of a small target, for when the game's is not known.
const SMALL_TARGET: f64 = 0.2;

impl Cast {
    /// Looks over every personality. `target_radius` is that of the smallest body that they will
    /// attack, if it is known. A lint that several inherit is given once.
    pub fn lints(&self, target_radius: Option<f64>) -> Vec<Lint> {
        let target_radius = target_radius.unwrap_or(SMALL_TARGET * self.units_per_meter());
        let mut lints = Vec::new();
        for (personality, table) in self.as_written() {
            let file = File { personality, table: &table };
            for lint in
                [scores::lints(file), sizes::lints(file, target_radius), flow::lints(file)].concat()
            {
                if !lints.contains(&lint) {
                    lints.push(lint);
                }
            }
        }
        lints
    }
}

/// A personality, and its text merged with its ancestors'.
#[derive(Clone, Copy)]
struct File<'a> {
    personality: &'a Personality,
    table: &'a Table,
}

impl<'a> File<'a> {
    /// The values along a path of keys, as far as it is written.
    fn along(self, path: &[&str]) -> impl Iterator<Item = &'a Value> {
        path.iter().scan(Some(self.table), |table, key| {
            let value = (*table)?.get(key)?;
            *table = value.table().ok();
            Some(value)
        })
    }

    fn get(self, path: &[&str]) -> Option<&'a Value> {
        self.along(path).nth(path.len() - 1)
    }

    /// Makes a lint that points at the deepest key of `path` that the file has.
    fn lint(
        self,
        kind: &'static str,
        path: &[&str],
        message: String,
        help: impl Into<String>,
    ) -> Lint {
        let warning = match self.along(path).last() {
            Some(value) => value.error(message),
            None => self.table.error(message),
        };
        Lint::new(kind, warning.with_help(help))
    }
}
