//! Choosing among enemies by what they are and can do, never by name.

use foeman_text::{Key, Kind, Result, quote, suggest};

use super::reader::Reader;
use crate::cast::section::{NAMES, Section};
use crate::{Cast, Name, Personality};

const KEYS: &[Key] = &[
    Key::new("tags", NAMES, "It has all of these tags."),
    Key::new("lacks", NAMES, "It has none of these tags."),
    Key::new("can", NAMES, "It has all of these abilities."),
    Key::new("cannot", NAMES, "It has none of these abilities."),
];

pub(super) const fn who(about: &'static str) -> Key {
    Key::new("who", Kind::Table(KEYS), about).default("anyone")
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Selector {
    tags: Vec<Name>,
    lacks: Vec<Name>,
    can: Vec<Name>,
    cannot: Vec<Name>,
}

impl Selector {
    pub(super) fn read(parent: &Section<'_>, reader: &Reader<'_>) -> Result<Self> {
        let keys = parent.section("who")?;
        let tags =
            |key| keys.list(key)?.iter().map(|value| reader.tag(value)).collect::<Result<_>>();
        let abilities = |key| -> Result<Vec<Name>> {
            let known = abilities(reader.cast);
            let read = |value: &foeman_text::Value| {
                let word = Name::from(value.text()?);
                if known.contains(&word) {
                    return Ok(word);
                }
                let error = value.error(format!("unknown ability {}", quote(&word)));
                Err(error.with_help(suggest(&word, &known)))
            };
            keys.list(key)?.iter().map(read).collect()
        };
        Ok(Self {
            tags: tags("tags")?,
            lacks: tags("lacks")?,
            can: abilities("can")?,
            cannot: abilities("cannot")?,
        })
    }

    pub(crate) fn admits(&self, kind: &Personality) -> bool {
        self.tags.iter().all(|tag| kind.tags.contains(tag))
            && !self.lacks.iter().any(|tag| kind.tags.contains(tag))
            && self.can.iter().all(|ability| can(kind, ability))
            && !self.cannot.iter().any(|ability| can(kind, ability))
    }
}

/// The kinds of weapon that a cast has, with the two that any may have.
pub(super) fn weapon_kinds(cast: &Cast) -> Vec<Name> {
    let kinds = cast.personalities().flat_map(|it| &it.weapons).map(|weapon| weapon.kind.clone());
    let mut kinds: Vec<Name> = kinds.chain(["melee", "ranged"].map(Name::from)).collect();
    kinds.sort();
    kinds.dedup();
    kinds
}

pub(super) fn abilities(cast: &Cast) -> Vec<Name> {
    let moves = ["fly", "walk"].map(Name::from).into_iter();
    moves.chain(weapon_kinds(cast)).chain(cast.lexicon().doings.iter().cloned()).collect()
}

/// An ability is a way of moving, a kind of weapon, or the name or type of a behavior.
pub(super) fn can(kind: &Personality, ability: &str) -> bool {
    match ability {
        "fly" => kind.body.flight.is_some(),
        "walk" => kind.body.flight.is_none() && kind.body.limits.forward > 0.0,
        _ => {
            kind.weapons.iter().any(|weapon| weapon.kind == ability)
                || kind.own_behaviors().iter().any(|it| it.name == ability || it.kind == ability)
        }
    }
}
