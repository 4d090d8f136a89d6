//! The names that a game adds to foeman's own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use foeman_base::Name;
use foeman_text::{
    Error, List, Located, Named, Result, Seconds, Source, Table, Value, keys_of, quote, settings,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::formula::compile_stand_in;
use crate::limits;
use crate::task::{ChoiceKeys, StepKeys};

settings! {
    pub(crate) struct DeclarationsFile {
        /// Stats that no personality declares, such as those of players.
        stats: List<Name>,
        /// Tags that no personality has.
        tags: List<Name>,
        /// What the game may say that a body is doing, besides `blocking`, `dodging`, `healing`,
        /// `attacking`, `reloading` and `staggered`.
        activities: List<Name>,
        /// Names for the keys of doors, from bit 0 on.
        door_keys: List<Name>,
        /// Names for the kinds of ground, from kind 1 on.
        areas: List<Name>,
        /// Names for the kinds of link, from kind 0 on.
        link_kinds: List<Name>,
        /// Numbers that the game sets for the whole world, read as `fact.NAME`, with first values.
        facts: Named<f64, { limits::NAMES }>,
        /// Numbers that the game works out when asked, read as `game.NAME`.
        inputs: Named<InputKeys, { limits::NAMES }>,
        /// Functions for formulas to call.
        functions: Named<FunctionKeys, { limits::NAMES }>,
        /// Behavior types that the game carries out.
        #[serde(alias = "behaviour_types")]
        #[schemars(extend("aliases" = ["behaviour_types"]))]
        behavior_types: Named<GameTypeKeys, { limits::NAMES }>,
    }

    pub(crate) struct InputKeys {
        /// The value wherever the game has not bound the input.
        default: f64,
        /// What it describes. A behavior that reads an input about the target needs a target, and one
        /// about a place belongs in `place_score`.
        about: InputSubject,
    }

    pub(crate) struct FunctionKeys {
        /// The names of its arguments.
        arguments: List<Name>,
        /// A formula of the arguments, used wherever it is not bound.
        stand_in: Located<Name> = Name::from("1").into(),
    }

    pub(crate) struct GameTypeKeys {
        /// What it does, for editors to show.
        about: String,
        /// Whether it is done to a target.
        needs_target: bool,
        /// How long the sandbox pretends that it takes.
        seconds: f64 as "Seconds" = 1.0,
        /// The keys that it takes, each with its default, which also fixes its kind.
        parameters: Named<Value>,
    }
}

/// [`About`] as files spell it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum InputSubject {
    #[default]
    #[serde(rename = "self")]
    Agent,
    Target,
    Place,
}

/// What one of the game's inputs describes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

/// A behavior type that the game carries out. See `Event::GameBehavior`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// Refuses parameters that foeman needs for itself.
    pub(crate) fn check(&self, name: &str) -> Result<()> {
        let mut common = keys_of::<StepKeys>().iter().chain(keys_of::<ChoiceKeys>());
        common.find(|key| self.parameters.contains_key(**key)).map_or(Ok(()), |key| {
            let message =
                format!("every behavior has `{key}`, so {} cannot declare it", quote(name));
            Err(Error::new(message).with_help("rename the parameter"))
        })
    }

    foeman_base::setters! {
        with_about(about: impl Into<String>) => about.into();
        with_needs_target(needs_target: bool);
        with_seconds(seconds: f64);
    }

    /// Adds one of its [`parameters`](field@Self::parameters).
    #[must_use]
    pub fn with_parameter(mut self, key: impl Into<String>, default: impl Into<Json>) -> Self {
        self.parameters.insert(key.into(), default.into());
        self
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameFunction {
    pub(crate) arguments: Vec<Name>,
    pub(crate) stand_in: Name,
}

/// The stats, tags, facts, inputs, functions and behavior types that a game adds.
///
/// Put them in `_declarations.toml` beside the personalities, where the tools find them too, or
/// declare them here. A later declaration of a name replaces an earlier one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    #[serde(default)]
    pub(crate) activities: BTreeSet<Name>,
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

    /// Declares something that a body can be doing, for `World::report_activity` and `target.doing.NAME`.
    pub fn activity(&mut self, name: impl Into<Name>) -> &mut Self {
        self.activities.insert(name.into());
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

    /// Declares `fact.NAME`, with its value until `World::set_fact`.
    pub fn fact(&mut self, name: impl Into<Name>, first: f64) -> &mut Self {
        self.facts.insert(name.into(), first);
        self
    }

    /// Declares `game.NAME`, with its value until `World::bind_input`.
    pub fn input(&mut self, name: impl Into<Name>, about: About, default: f64) -> &mut Self {
        self.inputs.insert(name.into(), (default, about));
        self
    }

    /// What a declared input is about, and its default.
    pub fn input_of(&self, name: &str) -> Option<(About, f64)> {
        self.inputs.get(name).map(|&(default, about)| (about, default))
    }

    /// Declares a function, with a formula of its arguments that stands in for it until
    /// `World::bind_function`.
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
        let file: DeclarationsFile = Table::parse(source)?.read()?;
        self.stats.extend(file.stats.0);
        self.tags.extend(file.tags.0);
        self.activities.extend(file.activities.0);
        append(&mut self.door_keys, file.door_keys.0);
        append(&mut self.areas, file.areas.0);
        append(&mut self.link_kinds, file.link_kinds.0);
        self.check_counts().map_err(|error| error.in_file(source.name()))?;
        self.facts.extend(file.facts.0.into_iter().map(|(name, first)| (name.value, first)));
        for (name, keys) in file.inputs.0 {
            let about = match keys.about {
                InputSubject::Agent => About::Agent,
                InputSubject::Target => About::Target,
                InputSubject::Place => About::Place,
            };
            self.input(name.value, about, keys.default);
        }
        for (name, FunctionKeys { arguments, stand_in }) in file.functions.0 {
            let place = stand_in.span.as_ref().or(name.span.as_ref());
            compile_stand_in(&name, &arguments, &stand_in)
                .map_err(|it| place.into_iter().fold(it, Error::at))?;
            let function = GameFunction { arguments: arguments.0, stand_in: stand_in.value };
            self.functions.insert(name.value, function);
        }
        for (name, GameTypeKeys { about, needs_target, seconds, parameters }) in
            file.behavior_types.0
        {
            let parameters =
                parameters.iter().map(|(key, it)| (key.to_string(), it.to_json())).collect();
            let kind = BehaviorType { about, needs_target, seconds, parameters };
            kind.check(&name).map_err(|error| name.span.iter().fold(error, Error::at))?;
            self.behavior_type(name.value, kind);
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
