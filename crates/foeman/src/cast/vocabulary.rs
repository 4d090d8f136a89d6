//! The names that a game adds to foeman's own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use foeman_pack::Pack;
use foeman_text::{Bounds, Error, Key, Kind, Result, Source, Table};
use serde_json::Value as Json;

use super::section::{ANY_NUMBER, NAMES, NOT_NEGATIVE, Section};
use crate::scoring::compile_stand_in;
use crate::{Name, limits};

const INPUT: &[Key] = &[
    Key::new("default", ANY_NUMBER, "The value wherever the game has not bound the input.")
        .default("0"),
    Key::new(
        "about",
        Kind::Choice(&["self", "target", "place"]),
        "What it describes. A behavior that reads an input about the target needs a target, and \
         one about a place belongs in `place_score`.",
    )
    .default("`self`"),
];

const FUNCTION: &[Key] = &[
    Key::new("arguments", NAMES, "The names of its arguments."),
    Key::new("stand_in", Kind::Text, "A formula of the arguments, used wherever it is not bound.")
        .default("`1`"),
];

const BEHAVIOR_TYPE: &[Key] = &[
    Key::new("about", Kind::Text, "What it does, for editors to show."),
    Key::new("needs_target", Kind::Flag, "Whether it is done to a target.").default("`false`"),
    Key::new("seconds", NOT_NEGATIVE, "How long the sandbox pretends that it takes.")
        .default("1 s"),
    Key::new(
        "parameters",
        Kind::Named(&Kind::Any),
        "The keys that it takes, each with its default, which also fixes its kind.",
    ),
];

pub(crate) const KEYS: &[Key] = &[
    Key::new("stats", NAMES, "Stats that no personality declares, such as those of players."),
    Key::new("tags", NAMES, "Tags that no personality has."),
    Key::new("door_keys", NAMES, "Names for the keys of doors, from bit 0 on."),
    Key::new("areas", NAMES, "Names for the kinds of ground, from kind 1 on."),
    Key::new("link_kinds", NAMES, "Names for the kinds of link, from kind 0 on."),
    Key::new(
        "facts",
        Kind::Named(&ANY_NUMBER),
        "Numbers that the game sets for the whole world, read as `fact.NAME`, with first values.",
    ),
    Key::new(
        "inputs",
        Kind::Named(&Kind::Table(INPUT)),
        "Numbers that the game works out when asked, read as `game.NAME`.",
    ),
    Key::new("functions", Kind::Named(&Kind::Table(FUNCTION)), "Functions for formulas to call."),
    Key::new(
        "behavior_types",
        Kind::Named(&Kind::Table(BEHAVIOR_TYPE)),
        "Behavior types that the game carries out.",
    )
    .aliases(&["behaviour_types"]),
];

/// What one of the game's inputs describes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pack)]
#[non_exhaustive]
pub enum About {
    /// The agent that is thinking, or the world at large.
    #[default]
    Agent,
    /// A target. A behavior that reads the input is scored once for each.
    Target,
    /// A place that is being scored.
    Place,
}

/// A behavior type that the game carries out. See [`Event::GameBehavior`](crate::Event).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BehaviorType {
    /// What it does, for editors to show.
    pub about: String,
    /// Whether it is done to a target.
    pub needs_target: bool,
    /// How long a tool that has no game should pretend that it takes.
    pub seconds: f64,
    /// The keys that it takes, each with its default, which also fixes its kind.
    pub parameters: BTreeMap<String, Json>,
}

impl BehaviorType {
    /// Sets [`about`](field@Self::about).
    #[must_use]
    pub fn with_about(self, about: impl Into<String>) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Sets [`needs_target`](field@Self::needs_target).
    #[must_use]
    pub fn with_needs_target(self, needs_target: bool) -> Self {
        Self { needs_target, ..self }
    }

    /// Sets [`seconds`](field@Self::seconds).
    #[must_use]
    pub fn with_seconds(self, seconds: f64) -> Self {
        Self { seconds, ..self }
    }

    /// Adds one of its [`parameters`](field@Self::parameters).
    #[must_use]
    pub fn with_parameter(mut self, key: impl Into<String>, default: impl Into<Json>) -> Self {
        self.parameters.insert(key.into(), default.into());
        self
    }
}

#[derive(Clone, Debug, Pack)]
#[pack(growing)]
pub(crate) struct GameFunction {
    pub(crate) arguments: Vec<Name>,
    pub(crate) stand_in: Name,
}

/// The stats, tags, facts, inputs, functions and behavior types that a game adds.
///
/// Put them in `_declarations.toml` beside the personalities, where the tools find them too, or
/// declare them here. A later declaration of a name replaces an earlier one.
#[derive(Clone, Debug, Default, Pack)]
#[pack(growing)]
pub struct Vocabulary {
    pub(crate) stats: BTreeSet<Name>,
    pub(crate) tags: BTreeSet<Name>,
    pub(crate) door_keys: Vec<Name>,
    pub(crate) areas: Vec<Name>,
    pub(crate) link_kinds: Vec<Name>,
    pub(crate) facts: BTreeMap<Name, f64>,
    pub(crate) inputs: BTreeMap<Name, (f64, About)>,
    pub(crate) functions: BTreeMap<Name, GameFunction>,
    pub(crate) behavior_types: BTreeMap<Name, BehaviorType>,
}

impl Vocabulary {
    /// Reads a declarations file.
    pub fn load(file: impl AsRef<Path>) -> Result<Self> {
        let mut vocabulary = Self::default();
        vocabulary.read(&Source::read(file, limits::FILE_SIZE)?)?;
        Ok(vocabulary)
    }

    /// Declares a stat that no personality has, such as a player's.
    pub fn stat(&mut self, name: impl Into<Name>) -> &mut Self {
        self.stats.insert(name.into());
        self
    }

    /// Declares a tag that no personality has.
    pub fn tag(&mut self, name: impl Into<Name>) -> &mut Self {
        self.tags.insert(name.into());
        self
    }

    /// Names the next bit of a door's keys, unless the name is declared already.
    pub fn door_key(&mut self, name: impl Into<Name>) -> &mut Self {
        append(&mut self.door_keys, [name.into()]);
        self
    }

    /// Names the next kind of ground, unless the name is declared already.
    pub fn area(&mut self, name: impl Into<Name>) -> &mut Self {
        append(&mut self.areas, [name.into()]);
        self
    }

    /// Names the next kind of link, unless the name is declared already.
    pub fn link_kind(&mut self, name: impl Into<Name>) -> &mut Self {
        append(&mut self.link_kinds, [name.into()]);
        self
    }

    /// The bit that locks a door with this key.
    pub fn key_bit(&self, name: &str) -> Option<u64> {
        1u64.checked_shl(number(&self.door_keys, name)?.into())
    }

    /// The level's number for this kind of ground. Plain ground is 0.
    pub fn area_number(&self, name: &str) -> Option<u8> {
        number(&self.areas, name)?.checked_add(1)
    }

    /// The level's number for this kind of link.
    pub fn link_number(&self, name: &str) -> Option<u8> {
        number(&self.link_kinds, name)
    }

    /// Declares `fact.NAME`, with its value until [`World::set_fact`](crate::World::set_fact).
    pub fn fact(&mut self, name: impl Into<Name>, first: f64) -> &mut Self {
        self.facts.insert(name.into(), first);
        self
    }

    /// Declares `game.NAME`, with its value until [`World::bind_input`](crate::World::bind_input).
    pub fn input(&mut self, name: impl Into<Name>, about: About, default: f64) -> &mut Self {
        self.inputs.insert(name.into(), (default, about));
        self
    }

    /// What a declared input is about, and its default.
    pub fn input_of(&self, name: &str) -> Option<(About, f64)> {
        self.inputs.get(name).map(|&(default, about)| (about, default))
    }

    /// Declares a function, with a formula of its arguments that stands in for it until
    /// [`World::bind_function`](crate::World::bind_function).
    pub fn function(
        &mut self,
        name: impl Into<Name>,
        arguments: &[&str],
        stand_in: &str,
    ) -> &mut Self {
        let arguments = arguments.iter().copied().map(Name::from).collect();
        self.functions.insert(name.into(), GameFunction { arguments, stand_in: stand_in.into() });
        self
    }

    /// Declares a behavior type.
    pub fn behavior_type(&mut self, name: impl Into<Name>, kind: BehaviorType) -> &mut Self {
        self.behavior_types.insert(name.into(), kind);
        self
    }

    pub(crate) fn check_counts(&self) -> Result<()> {
        let counts = [
            ("door keys", self.door_keys.len(), u64::BITS as usize),
            ("areas", self.areas.len(), foeman_nav::limits::AREA_KINDS - 1),
            ("link kinds", self.link_kinds.len(), foeman_nav::limits::LINK_KINDS),
            ("stats", self.stats.len(), limits::NAMES),
            ("facts", self.facts.len(), limits::NAMES),
            ("inputs", self.inputs.len(), limits::NAMES),
            ("functions", self.functions.len(), limits::NAMES),
            ("behavior types", self.behavior_types.len(), limits::NAMES),
        ];
        match counts.into_iter().find(|(_, count, limit)| count > limit) {
            Some((what, count, limit)) => {
                Err(Error::new(format!("the cast has {count} {what}; the limit is {limit}")))
            }
            None => Ok(()),
        }
    }

    pub(crate) fn read(&mut self, source: &Source) -> Result<()> {
        let table = Table::parse(source)?;
        let file = Section::open(&table, KEYS, 1.0)?;
        self.stats.extend(file.names("stats")?);
        self.tags.extend(file.names("tags")?);
        append(&mut self.door_keys, file.names("door_keys")?);
        append(&mut self.areas, file.names("areas")?);
        append(&mut self.link_kinds, file.names("link_kinds")?);
        self.check_counts().map_err(|error| error.in_file(source.name()))?;
        for entry in file.named_up_to("facts", limits::NAMES)? {
            self.fact(entry.name(), entry.value().number(Bounds::ANY)?);
        }
        for entry in file.named_up_to("inputs", limits::NAMES)? {
            let input = file.inner(entry.value(), INPUT)?;
            let about = match input.choice("about")? {
                "target" => About::Target,
                "place" => About::Place,
                _ => About::Agent,
            };
            self.input(entry.name(), about, input.number("default")?);
        }
        for entry in file.named_up_to("functions", limits::NAMES)? {
            let keys = file.inner(entry.value(), FUNCTION)?;
            let function = GameFunction {
                arguments: keys.names("arguments")?,
                stand_in: keys.name("stand_in")?,
            };
            let place = keys.get("stand_in").map_or(entry.span(), |value| value.span());
            compile_stand_in(entry.name(), &function).map_err(|error| error.at(place))?;
            self.functions.insert(entry.name().into(), function);
        }
        for entry in file.named_up_to("behavior_types", limits::NAMES)? {
            let keys = file.inner(entry.value(), BEHAVIOR_TYPE)?;
            let parameters = keys.named("parameters")?.iter();
            let kind = BehaviorType {
                about: keys.name("about")?.to_string(),
                needs_target: keys.flag("needs_target")?,
                seconds: keys.number("seconds")?,
                parameters: parameters
                    .map(|p| (p.name().to_owned(), p.value().to_json()))
                    .collect(),
            };
            crate::behaviors::check_game_type(entry.name(), &kind)
                .map_err(|e| e.at(entry.span()))?;
            self.behavior_type(entry.name(), kind);
        }
        Ok(())
    }
}

fn append(list: &mut Vec<Name>, names: impl IntoIterator<Item = Name>) {
    for name in names {
        if !list.contains(&name) {
            list.push(name);
        }
    }
}

fn number(list: &[Name], name: &str) -> Option<u8> {
    list.iter().position(|known| known == name)?.try_into().ok()
}
