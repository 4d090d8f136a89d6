//! What an edit has done to a cast.

use std::collections::BTreeMap;

use foeman_base::{Name, to_bytes};
use foeman_text::{Table, Value};
use serde_json::Value as Json;

use crate::cast::Cast;
use crate::pairing;
use crate::personality::Personality;
use crate::stored::fingerprint;

/// The tables whose order decides ties and random draws.
const ORDERED: [&str; 4] = ["behaviors", "weapons", "assets", "attitudes"];
/// The keys that hold formulas, in which spaces mean nothing.
const FORMULAS: [&str; 6] = ["score", "when", "until", "require", "accuracy", "spread"];

/// Whether two casts differ at most in how they are written: in comments, spacing, the spelling of
/// numbers and the order of keys. They then number everything alike and play alike.
pub fn means_the_same(a: &Cast, b: &Cast) -> bool {
    let setting = |cast: &Cast| {
        let names: Vec<_> = cast.personalities().map(|it| it.name.clone()).collect();
        let stats = cast.symbols().stats.clone();
        to_bytes(&(names, stats, cast.vocabulary().clone(), cast.units_per_meter()))
    };
    fingerprint(a) == fingerprint(b)
        || setting(a) == setting(b)
            && a.as_written().zip(b.as_written()).all(|(a, b)| same_table("", &a.1, &b.1))
}

/// `key` is the key under which both tables are found.
fn same_table(key: &str, a: &Table, b: &Table) -> bool {
    let [mut a, mut b] = [a, b].map(|table| table.entries().iter().collect::<Vec<_>>());
    if !ORDERED.contains(&key) {
        a.sort_by_key(|entry| entry.name());
        b.sort_by_key(|entry| entry.name());
    }
    let is_same = |(a, b): (&&foeman_text::Entry, &&foeman_text::Entry)| match key {
        _ if a.name() != b.name() => false,
        "assets" => a.value().to_json() == b.value().to_json(),
        _ => same_value(a.name(), a.value(), b.value()),
    };
    a.len() == b.len() && a.iter().zip(&b).all(is_same)
}

fn same_value(key: &str, a: &Value, b: &Value) -> bool {
    if a.is_table() && b.is_table() {
        return a.table().is_ok_and(|a| b.table().is_ok_and(|b| same_table(key, a, b)));
    }
    if a.is_list() && b.is_list() {
        let (a, b) = (a.one_or_many(), b.one_or_many());
        return a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(key, a, b));
    }
    match (a.to_json(), b.to_json()) {
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::String(a), Json::String(b)) if FORMULAS.contains(&key) => {
            a.split_whitespace().collect::<String>() == b.split_whitespace().collect::<String>()
        }
        (a, b) => a == b,
    }
}

/// A cast, and the one that is to replace it in a running world.
#[derive(Debug)]
pub struct CastEdit {
    pub old: Cast,
    pub new: Cast,
    pub steps: StepMoves,
}

/// Where the steps of each sequence have gone, by personality and behavior.
#[derive(Debug)]
pub struct StepMoves(BTreeMap<(Name, Name), Vec<Option<usize>>>);

impl StepMoves {
    pub fn between(old: &Cast, new: &Cast) -> Self {
        fn kind(step: &Json) -> &str {
            step["type"].as_str().unwrap_or("idle")
        }
        let new = sequences(new);
        let moves = sequences(old).into_iter().map(|(name, old)| {
            let new = new.get(&name).map_or(&[][..], Vec::as_slice);
            (name, pairing::places(&old, new, |a, b| kind(a) == kind(b)))
        });
        Self(moves.collect())
    }

    /// A step's index after the edit; none if it is gone. A plain behavior's only step stays.
    pub fn place(&self, personality: &Name, behavior: &Name, step: usize) -> Option<usize> {
        self.0.get(&(personality.clone(), behavior.clone())).map_or(Some(step), |all| all[step])
    }
}

fn sequences(cast: &Cast) -> BTreeMap<(Name, Name), Vec<Json>> {
    let of_kind = |kind: &Personality| {
        let written =
            kind.behaviors.iter().filter_map(|it| Some((&it.name, it.sequence.as_ref()?)));
        Vec::from_iter(
            written.map(|(name, it)| ((kind.name.clone(), name.clone()), it.written.clone())),
        )
    };
    cast.personalities().flat_map(of_kind).collect()
}
