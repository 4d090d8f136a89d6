//! The keys that limit attacks.

use foeman_text::{Key, Kind, Result, quote, suggest};

use crate::cast::section::{NOT_NEGATIVE, POSITIVE, Section};
use crate::director::select::weapon_kinds;
use crate::{Cast, Name};

const MOST: i64 = 1_000_000;

pub(in crate::director) const LIMITS: Key = Key::new(
    "attack_tokens",
    Kind::Either(&[Kind::Whole(0, MOST), Kind::Named(&Kind::Whole(0, MOST))]),
    "How many may be attacking one target at a time: in all, or for each `kind` of weapon.",
)
.default("no limit");

pub(in crate::director) const TURNS: Key =
    Key::new("turns", Kind::Table(KEYS), "How attack tokens are passed round.");

const KEYS: &[Key] = &[
    Key::new("gap", NOT_NEGATIVE, "How far outside its weapon's reach an agent waits.")
        .default("1.5 m"),
    Key::new(
        "patience",
        POSITIVE,
        "How long a token may go unused while others wait, besides the time to walk in.",
    )
    .default("2.5 s"),
    Key::new("rest", NOT_NEGATIVE, "From the return of a token to the next grant.").default("0 s"),
    Key::new(
        "gather",
        NOT_NEGATIVE,
        "How long the first to ask waits for others, so that the nearest goes first.",
    )
    .default("0.3 s"),
];

/// The kind of the one pool that a single number gives.
pub(super) const ANY: &str = "any";

#[derive(Debug)]
pub(in crate::director) struct Rules {
    /// For all kinds together.
    total: Option<(Name, usize)>,
    by_kind: Vec<(Name, usize)>,
    pub(super) gap: f64,
    pub(super) patience: f64,
    pub(super) rest: f64,
    pub(super) gather: f64,
}

impl Rules {
    pub(in crate::director) fn read(file: &Section<'_>, cast: &Cast) -> Result<Self> {
        let (mut total, mut by_kind, keys) = (None, Vec::new(), file.section("turns")?);
        match file.get("attack_tokens") {
            Some(value) if value.is_table() => {
                let kinds = weapon_kinds(cast);
                for entry in value.table()?.entries() {
                    let Some(kind) = kinds.iter().find(|kind| *kind == entry.name()) else {
                        let message = format!("no weapon is of the kind {}", quote(entry.name()));
                        return Err(entry
                            .span()
                            .error(message)
                            .with_help(suggest(entry.name(), kinds)));
                    };
                    by_kind.push((kind.clone(), entry.value().whole(0, MOST)? as usize));
                }
            }
            Some(value) => total = Some((ANY.into(), value.whole(0, MOST)? as usize)),
            None => {}
        }
        let (gap, patience) = (keys.number("gap")?, keys.number("patience")?);
        Ok(Self {
            total,
            by_kind,
            gap,
            patience,
            rest: keys.number("rest")?,
            gather: keys.number("gather")?,
        })
    }

    pub(in crate::director) fn is_on(&self) -> bool {
        self.total.is_some() || !self.by_kind.is_empty()
    }

    pub(in crate::director) fn limits(&self, kind: &Name) -> bool {
        self.pool_of(kind).is_some()
    }

    /// The pool that a kind of weapon draws on, and its size.
    pub(super) fn pool_of(&self, kind: &Name) -> Option<&(Name, usize)> {
        self.total.as_ref().or_else(|| self.by_kind.iter().find(|(known, _)| known == kind))
    }
}
