//! Drop tables that answer to what the players need.

use foeman_pack::Pack;
use foeman_text::{Entry, Key, Kind, Result};

use super::input::{Brief, Input};
use super::reader::{FORMULAS, Reader};
use super::select::{Selector, who};
use crate::cast::section::{NOT_NEGATIVE, Section};
use crate::duty::Dispatch;
use crate::random::Random;
use crate::scene::{Me, is_due};
use crate::scoring::Score;
use crate::{Act, Event, Name, limits};

pub(super) const KEY: Key = Key::new(
    "drops",
    Kind::Named(&Kind::Table(KEYS)),
    "Tables rolled at each death, besides the personality's own `drops`. `player` is the nearest.",
);

const CHANCE: Key =
    Key::new("chance", FORMULAS, "Factors of the chance that it gives anything.").default("`1`");

const KEYS: &[Key] = &[
    who("Whose deaths it is rolled for."),
    CHANCE,
    Key::new(
        "items",
        Kind::Named(&FORMULAS),
        "Factors for each item. One is drawn, with odds as their scores.",
    )
    .default("the table's own name"),
    Key::new("cooldown", NOT_NEGATIVE, "The least time between two of its drops.").default("0 s"),
];

#[derive(Debug)]
pub(super) struct Table {
    pub(super) name: Name,
    who: Selector,
    chance: Score<Input>,
    items: Vec<(Name, Score<Input>)>,
    cooldown: f64,
}

pub(super) fn read(file: &Section<'_>, reader: &mut Reader<'_>) -> Result<Vec<Table>> {
    file.named("drops")?.iter().map(|entry| read_table(entry, file, reader)).collect()
}

fn read_table(entry: &Entry, file: &Section<'_>, reader: &mut Reader<'_>) -> Result<Table> {
    let keys = file.inner(entry.value(), KEYS)?;
    let mut items = Vec::new();
    for item in keys.named("items")? {
        let written = keys.at_most("items", item.value().one_or_many(), limits::FACTORS)?;
        let factors =
            written.iter().map(|it| reader.formula(it, &["self"])).collect::<Result<_>>()?;
        items.push((item.name().into(), Score { factors, compensate: false }));
    }
    if items.is_empty() {
        items.push((entry.name().into(), Score::default()));
    }
    Ok(Table {
        name: entry.name().into(),
        who: Selector::read(&keys, reader)?,
        chance: reader.score(&keys, &CHANCE, &["self"])?,
        items,
        cooldown: keys.number("cooldown")?,
    })
}

/// When each table that has a cooldown may give again, by the world's time.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, Pack)]
pub(super) struct Drops(Vec<(String, f64)>);

impl Drops {
    pub(super) fn roll(
        &mut self,
        brief: Brief<'_>,
        dead: &Me<'_>,
        random: &mut Random,
        out: &mut Dispatch<'_>,
    ) {
        let (at, now) = (dead.body.footing(), brief.scene.now);
        let player = brief.watch.nearest_player(at);
        let brief =
            brief.of_agent(dead, player.map_or(0.0, |it| it.mark.at.distance(at))).against(player);
        self.0.retain(|(_, ready_at)| !is_due(*ready_at, now));
        for table in brief.plan.drops.iter().filter(|table| table.who.admits(dead.personality)) {
            if self.0.iter().any(|(name, _)| table.name == name.as_str())
                || !random.chance(brief.score(&table.chance))
            {
                continue;
            }
            let odds = table.items.iter().map(|(_, score)| brief.score(score));
            let Some((item, score)) = random.weighted(odds).map(|index| &table.items[index]) else {
                continue;
            };
            if table.cooldown > 0.0 {
                self.0.push((table.name.to_string(), now + table.cooldown));
            }
            let factors = table.chance.factors.iter().chain(&score.factors).cloned().collect();
            out.events.push(Event::Dropped { agent: dead.id, item: item.clone(), at });
            out.rule(
                Act::DropChosen { agent: dead.id, table: table.name.clone(), item: item.clone() },
                brief.account(&Score { factors, compensate: false }, 1.0),
            );
        }
    }
}
