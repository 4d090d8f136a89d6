//! `[access]`: the game's names for keys, ground and links become the level's numbers.

use foeman_nav::Access;
use foeman_text::{Bounds, Error, Key, Kind, Result, Span, quote, suggest};

use super::section::{NAMES, Section};
use super::vocabulary::Vocabulary;
use crate::Name;

const COST: Bounds = Bounds::between(1.0, foeman_nav::limits::MAX_AREA_COST);

pub(super) const KEYS: &[Key] = &[
    Key::new("keys", NAMES, "The `door_keys` that it holds."),
    Key::new("links", NAMES, "The `link_kinds` that it can take.").default("all"),
    Key::new(
        "costs",
        Kind::Named(&Kind::Number(COST)),
        "What a unit of length counts as on each of the `areas`.",
    )
    .default("1"),
    Key::new("avoids", NAMES, "The `areas` that it never enters."),
];

pub(super) fn read(keys: &Section<'_>, vocabulary: &Vocabulary) -> Result<Access> {
    let numbers = |key: &str, list: &str, declared: &[Name]| -> Result<Vec<usize>> {
        keys.list(key)?.iter().map(|v| number(v.text()?, v.span(), list, declared)).collect()
    };
    let bits = |numbers: Vec<usize>| numbers.into_iter().fold(0u64, |bits, n| bits | 1 << n);
    let mut access =
        Access::default().with_keys(bits(numbers("keys", "door_keys", &vocabulary.door_keys)?));
    if keys.get("links").is_some() {
        access =
            access.with_link_kinds(
                bits(numbers("links", "link_kinds", &vocabulary.link_kinds)?) as u32
            );
    }
    let mut costs = Vec::new();
    for entry in keys.named("costs")? {
        let area = number(entry.name(), entry.span(), "areas", &vocabulary.areas)?;
        costs.push((area, entry.value().number(COST)?));
    }
    let avoided = numbers("avoids", "areas", &vocabulary.areas)?;
    costs.extend(avoided.into_iter().map(|area| (area, f64::INFINITY)));
    costs.into_iter().try_fold(access, |access, (area, cost)| {
        access.with_cost(area as u8 + 1, cost).map_err(|cause| Error::new(cause.to_string()))
    })
}

fn number(name: &str, place: &Span, list: &str, declared: &[Name]) -> Result<usize> {
    declared.iter().position(|known| known == name).ok_or_else(|| {
        let error = place.error(format!("{} is not among the game's `{list}`", quote(name)));
        error
            .with_help(suggest(name, declared))
            .with_note("they are listed in `_declarations.toml`")
    })
}
