//! Every name that the formulas of a cast may use, numbered.

use std::collections::BTreeSet;

use foeman_base::Name;
use foeman_text::{Located, Result, Table, quote, suggest};

use crate::behavior_types::built_in_types;
use crate::formula::{StandIn, compile_stand_in};
use crate::inputs::Input;
use crate::task::PLAYER_TAG;
use crate::vocabulary::{About, Vocabulary};

/// `health` is the first stat of every cast, because damage lowers it.
pub const HEALTH: usize = 0;
/// What any body can be said to be doing. foeman itself knows the last three of an agent.
const ACTIVITIES: [&str; 6] =
    ["blocking", "dodging", "healing", "attacking", "reloading", "staggered"];
/// A game-controlled body with this tag is a thing to fight over; directors see no player in it.
pub const PROP_TAG: &str = "prop";

#[derive(Debug)]
pub struct SymbolTable {
    pub stats: Vec<Name>,
    pub tags: BTreeSet<Name>,
    /// The names and the types of behaviors.
    pub behaviors: BTreeSet<Name>,
    /// What a target can be doing: the above, those that the game declared, and the built-in ones.
    pub activities: BTreeSet<Name>,
    /// The names of all but templates.
    pub personalities: Vec<Name>,
    pub facts: Vec<(Name, f64)>,
    pub inputs: Vec<(Name, (f64, About))>,
    pub functions: Vec<(Name, StandIn)>,
    /// Only what the game declared.
    pub vocabulary: Vocabulary,
}

impl SymbolTable {
    /// Gathers names leniently: what is malformed in a table is reported when that is read.
    pub fn gather<'a>(
        vocabulary: Vocabulary,
        tables: impl Iterator<Item = (&'a Name, &'a Table)>,
    ) -> Result<Self> {
        let mut all = vocabulary.clone();
        let mut behaviors: BTreeSet<Name> = built_in_types().map(Name::from).collect();
        for (name, kind) in &vocabulary.behavior_types {
            kind.check(name)?;
            behaviors.insert(name.clone());
        }
        let mut personalities = Vec::new();
        for (name, table) in tables {
            if !table.get("template").is_some_and(|it| it.flag() == Ok(true)) {
                personalities.push(name.clone());
            }
            all.stats.extend(keys_under(table, "stats"));
            behaviors.extend(keys_under(table, "behaviors"));
            let listed = table.get("tags").map_or(&[][..], |value| value.one_or_many());
            all.tags.extend(listed.iter().filter_map(|tag| tag.text().ok()).map(Name::from));
            all.check_counts().map_err(|error| error.in_file(table.span().source().name()))?;
        }
        all.check_counts()?;
        all.tag(PLAYER_TAG).tag(PROP_TAG).stat("armor").stats.remove("health");
        let functions = all.functions.into_iter().map(|(name, function)| {
            compile_stand_in(&name, &function.arguments, &function.stand_in)
                .map(|stand_in| (name, stand_in))
        });
        Ok(Self {
            stats: [Name::from("health")].into_iter().chain(all.stats).collect(),
            tags: all.tags,
            activities: ACTIVITIES
                .map(Name::from)
                .into_iter()
                .chain(all.activities)
                .chain(behaviors.clone())
                .collect(),
            behaviors,
            personalities,
            facts: all.facts.into_iter().collect(),
            inputs: all.inputs.into_iter().collect(),
            functions: functions.collect::<Result<_>>()?,
            vocabulary,
        })
    }

    /// Whom or what an input is about, such as `target`.
    pub fn subject_of<'a>(&self, name: &'a str, input: Input) -> &'a str {
        match input {
            Input::Game(index) => match self.inputs[usize::from(index)].1.1 {
                About::Agent => "self",
                About::Target => "target",
                About::Place => "place",
            },
            Input::SinceUsedOf(_)
            | Input::SinceFailedOf(_)
            | Input::FailuresOf(_)
            | Input::RunningOf(_) => "self",
            _ => name.split('.').next().unwrap_or(name),
        }
    }

    pub fn check_tag(&self, tag: &Located<Name>) -> Result<()> {
        let message = || format!("nobody has the tag {}", quote(tag));
        let unknown = || tag.error(message()).with_help(suggest(tag, &self.tags));
        if self.tags.contains(&tag.value) { Ok(()) } else { Err(unknown()) }
    }

    pub fn stat(&self, name: &str) -> Option<usize> {
        self.stats.iter().position(|stat| stat == name)
    }
}

/// The index of a name in a list of named things.
pub fn position<T>(list: &[(Name, T)], name: &str) -> Option<usize> {
    list.iter().position(|(known, _)| known == name)
}

fn keys_under<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = Name> + use<'a> {
    let inner = table.get(key).and_then(|value| value.table().ok());
    inner.into_iter().flat_map(Table::entries).map(|entry| entry.name().into())
}
