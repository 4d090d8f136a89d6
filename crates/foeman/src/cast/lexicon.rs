//! Every name that the formulas of a cast may use, numbered.

use std::collections::BTreeSet;

use foeman_text::{Result, Table};

use super::vocabulary::{About, Vocabulary};
use crate::Name;
use crate::behaviors::{self, VARIANTS};
use crate::scoring::{StandIn, compile_stand_in};

/// `health` is the first stat of every cast, because damage lowers it.
pub(crate) const HEALTH: usize = 0;
/// Every player has this tag.
pub(crate) const PLAYER_TAG: &str = "player";
/// A body of the game's with this tag is a thing to be fought over, and no player to a director.
pub(crate) const PROP_TAG: &str = "prop";

#[derive(Debug)]
pub(crate) struct Lexicon {
    pub(crate) stats: Vec<Name>,
    pub(crate) tags: BTreeSet<Name>,
    /// The names and the types of behaviors.
    pub(crate) doings: BTreeSet<Name>,
    pub(crate) facts: Vec<(Name, f64)>,
    pub(crate) inputs: Vec<(Name, (f64, About))>,
    pub(crate) functions: Vec<(Name, StandIn)>,
    /// Only what the game declared.
    pub(crate) vocabulary: Vocabulary,
}

impl Lexicon {
    /// Gathers names leniently: what is malformed in a table is reported when that is read.
    pub(crate) fn gather<'a>(
        vocabulary: Vocabulary,
        tables: impl Iterator<Item = &'a Table>,
    ) -> Result<Self> {
        let mut all = vocabulary.clone();
        let mut doings: BTreeSet<Name> = VARIANTS.iter().map(|kind| kind.name.into()).collect();
        for (name, kind) in &vocabulary.behavior_types {
            behaviors::check_game_type(name, kind)?;
            doings.insert(name.clone());
        }
        for table in tables {
            all.stats.extend(keys_under(table, "stats"));
            doings.extend(keys_under(table, "behaviors"));
            let listed = table.get("tags").map_or(&[][..], |value| value.one_or_many());
            all.tags.extend(listed.iter().filter_map(|tag| tag.text().ok()).map(Name::from));
            all.check_counts().map_err(|error| error.in_file(table.span().source().name()))?;
        }
        all.check_counts()?;
        all.tag(PLAYER_TAG).tag(PROP_TAG).stat("armor").stats.remove("health");
        let functions = all.functions.into_iter().map(|(name, function)| {
            compile_stand_in(&name, &function).map(|stand_in| (name, stand_in))
        });
        Ok(Self {
            stats: [Name::from("health")].into_iter().chain(all.stats).collect(),
            tags: all.tags,
            doings,
            facts: all.facts.into_iter().collect(),
            inputs: all.inputs.into_iter().collect(),
            functions: functions.collect::<Result<_>>()?,
            vocabulary,
        })
    }

    pub(crate) fn stat(&self, name: &str) -> Option<usize> {
        self.stats.iter().position(|stat| stat == name)
    }
}

/// Where a name stands in a list of named things.
pub(crate) fn position<T>(list: &[(Name, T)], name: &str) -> Option<usize> {
    list.iter().position(|(known, _)| known == name)
}

fn keys_under<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = Name> + use<'a> {
    let inner = table.get(key).and_then(|value| value.table().ok());
    inner.into_iter().flat_map(Table::entries).map(|entry| entry.name().into())
}
