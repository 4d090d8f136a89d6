//! What all behavior types share: their common keys, and the traits that describe each.

use std::collections::BTreeMap;
use std::sync::Arc;

use foeman_base::{Interval, Name};
use foeman_text::{
    Amount, Bounds, Distance, List, Located, Seconds, Times, Whole, kinds, settings,
};
use glam::DVec3;
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use crate::assets::Assets;
use crate::clip::Animations;
use crate::score::Score;

/// Every player has this tag.
pub const PLAYER_TAG: &str = "player";

kinds! {
    /// A share above zero.
    Pacing: number, Bounds::POSITIVE.up_to(1.0), "";
}

settings! {
    /// The keys of a behavior, and of each step of a sequence.
    pub(crate) struct StepKeys {
        /// One of the types below, or one of the game's.
        r#type: Located<Name> = Name::from("idle").into(),
        /// It finishes after this long. Default: no limit.
        seconds: Option<Interval> as "Times",
        /// The share of its top speed to use. Default: by type.
        pace: Option<f64> as "Pacing",
        /// The height at which a flyer does it. Default: cruising.
        altitude: Option<f64> as "Distance",
        /// The weapon that `weapon.*` reads. With one, any type attacks whenever a target is in reach.
        /// Default: the only one, for types that need one.
        weapon: Option<Located<Name>>,
        /// How far away its start is heard.
        noise: f64 as "Distance",
        /// Clips, of which one is played at random. They need not be listed under `[clips]`.
        animations: Option<Animations>,
        assets: Assets,
    }

    /// The keys by which a behavior is chosen.
    pub(crate) struct ChoiceKeys {
        /// Factors, each kept between 0 and 1, and multiplied. Default: 1.
        score: Score,
        /// Multiplies the score. It may be more than 1.
        weight: f64 as "Amount" = 1.0,
        /// A higher rank that scores at all wins.
        rank: i32 as "Whole::<-1000, 1000>",
        /// As under `[think]`, for this behavior. Default: as there.
        compensate: Option<bool>,
        /// How long it runs before another may win.
        interrupt_after: f64 as "Seconds" = 0.5,
        /// It keeps the score that it started with until it ends. Default: by type.
        commit: Option<bool>,
        /// It gives way to a command from a director or a squad. Default: by type: fighting and idling
        /// do; saving itself or others does not.
        yields: Option<bool>,
        /// From its end until it can be chosen again.
        cooldown: f64 as "Seconds",
        /// The wait after a failure, times the failures in a row (up to 4).
        retry_after: f64 as "Seconds" = 2.0,
        /// The phases in which it can be chosen. Default: all.
        phases: List<Located<Name>>,
    }
}

/// The properties of a behavior type. Other code checks these, never the type's name.
#[derive(Clone, Debug)]
pub struct Traits {
    pub purpose: Purpose,
    pub(crate) availability: Availability,
    /// What the behavior is directed at. With [`Anchor::Target`], it needs a target.
    pub about: Anchor,
    /// Keeps the score that it started with until it ends.
    pub(crate) commits: bool,
    /// Gives way to a command.
    pub(crate) yields: bool,
    /// Seeks out its target or stays with it, so moving away is only ever a detour.
    pub(crate) approaches: bool,
    /// Heads straight for its target, and so can trail in a herd or be crowded out.
    pub charges: bool,
    /// Stays at its `range` from its target, and fails only where any other of its type would.
    pub(crate) holds_range: bool,
    /// Runs from its target, and keeps it in sight whichever way the agent faces.
    pub runs_away: bool,
    /// Times its own attacks, and so needs a weapon. Other types strike whenever they can.
    pub wields: bool,
    /// Never ends by itself.
    pub(crate) is_endless: bool,
    /// Needs a target or else some sign of trouble, as an alarm does.
    pub(crate) needs_cause: bool,
    /// The default share of top speed.
    pub(crate) pace: f64,
    /// `Some` if the type needs an ally, holding the tag that the ally must have, if any.
    pub(crate) ally: Option<Option<Located<Name>>>,
    /// A player of its team is a candidate for its ally at any distance.
    pub knows_its_players: bool,
    /// `Some` if the type needs an object: its kind, which the file must give, and search radius.
    pub(crate) object: Option<(Option<Located<Name>>, f64)>,
    pub places: Option<PlaceSearch>,
    /// The patrol route given in the behavior's settings.
    pub route: Vec<DVec3>,
    /// A built-in factor added to the designer's, so that it shows wherever scores do.
    pub(crate) factor: Option<String>,
}

impl Traits {
    pub(crate) fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            availability: Availability::Often,
            about: Anchor::Here,
            commits: false,
            yields: false,
            approaches: false,
            charges: false,
            holds_range: false,
            runs_away: false,
            wields: false,
            is_endless: false,
            needs_cause: false,
            pace: 1.0,
            ally: None,
            knows_its_players: false,
            object: None,
            places: None,
            route: Vec::new(),
            factor: None,
        }
    }

    /// The traits of a type that needs a target, and approaches it.
    pub(crate) fn approaching(purpose: Purpose) -> Self {
        Self { about: Anchor::Target, approaches: true, ..Self::new(purpose) }
    }
}

/// The families of behavior types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// `use_weapon`, `fire_from_cover` and `suppress`.
    Fight,
    /// `chase` and `circle_strafe`.
    Pursue,
    /// `search` and `investigate`.
    Search,
    /// `flee`, `fall_back` and `take_cover`.
    Withdraw,
    /// `guard`, `protect`, `follow`, `accompany`, and an `idle` with a weapon.
    Guard,
    /// `wander`, `patrol` and `flock`.
    Roam,
    /// Any other `idle`.
    Idle,
    /// `use_object`, `flank`, `summon`, and the game's own types.
    Task,
    /// Any other type, such as `side_step` or `raise_alarm`.
    React,
}

/// How often a type can be started, its score aside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Availability {
    /// Nothing rules the type out for long.
    Always,
    Often,
    /// The type needs cover, an ally, an object, a route or a noise.
    Seldom,
}

/// The point that a behavior is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Target,
    Noise,
    Danger,
    Here,
}

/// Declares the words that a key takes, of which the first is its default.
macro_rules! choices {
    ($($name:ident: $first:ident $(, $other:ident)* $(=> $wider:ident)?;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            #[default]
            $first,
            $($other,)*
        }

        choices!(@widen $name [$first $($other)*] $($wider)?);
    )*};
    (@widen $name:ident $words:tt) => {};
    (@widen $name:ident [$($word:ident)*] $wider:ident) => {
        impl From<$name> for $wider {
            fn from(word: $name) -> Self {
                match word {
                    $($name::$word => Self::$word,)*
                }
            }
        }
    };
}

pub(crate) use choices;

choices! {
    Threat: Target, Danger, Noise => Anchor;
    SearchCentre: Target, Noise, Here => Anchor;
    StrafeSide: Either, Left, Right;
    CompanionPlace: Beside, Ahead, Behind;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlaceGoal {
    Cover,
    /// Cover, with a spot to look from if there is one.
    Lookout,
    /// Cover with a firing spot beside it.
    Firing,
    Escape,
}

/// How a type looks for places to go.
#[derive(Clone, Debug)]
pub struct PlaceSearch {
    pub goal: PlaceGoal,
    pub threat: Anchor,
    pub radius: f64,
    /// The kind of object that marks the places, if the game does.
    pub markers: Option<Name>,
    pub score: Score,
}

impl PlaceSearch {
    pub(crate) fn new(
        goal: PlaceGoal,
        threat: impl Into<Anchor>,
        radius: f64,
        markers: &Option<Name>,
        score: &Score,
    ) -> Option<Self> {
        let threat = threat.into();
        Some(Self { goal, threat, radius, markers: markers.clone(), score: score.clone() })
    }
}

/// A behavior type that the game carries out.
#[derive(Clone, Debug)]
pub struct GameTask {
    pub parameters: Parameters,
    /// How long a tool that has no game should pretend that it takes.
    pub seconds: f64,
    pub(crate) needs_target: bool,
}

/// The keys of one of the game's own behaviors, with the declared defaults filled in.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters(pub(crate) Arc<BTreeMap<String, Json>>);

impl Parameters {
    /// The value of a key.
    pub fn get(&self, name: &str) -> Option<&Json> {
        self.0.get(name)
    }

    /// The value of a key that holds a number.
    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name)?.as_f64()
    }

    /// The value of a key that holds a string.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// Every key with its value, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Json)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

impl Serialize for Parameters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
