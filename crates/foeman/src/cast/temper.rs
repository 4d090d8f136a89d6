//! The small tables of a personality: how it senses, thinks, starts, flinches and dies.

use foeman_text::{Bounds, Key, Kind, Result};

use super::assets::{self, Assets};
use super::clip::{self, Clip};
use super::reader::Reader;
use super::section::{NOT_NEGATIVE, SHARE, Section, TIMES};
use crate::Name;
use crate::formula::Formula;
use crate::geometry::cone_cosine;
use crate::random::Between;
use crate::scoring::{Input, Offers};

pub(super) const SENSES: &[Key] = &[
    Key::new("sight", NOT_NEGATIVE, "How far it sees.").default("20 m"),
    Key::new(
        "field_of_view",
        Kind::Number(Bounds::between(0.0, 360.0)),
        "The whole angle it sees.",
    )
    .default("140°"),
    Key::new("touch", NOT_NEGATIVE, "How near its body it notices others whichever way it faces.")
        .default("0.5 m"),
    Key::new("hearing", Kind::Number(Bounds::between(0.0, 100.0)), "Scales how far noises carry.")
        .default("1"),
    Key::new("through_walls", SHARE, "The share of that distance left with a wall between.")
        .default("0.5"),
    Key::new("memory", NOT_NEGATIVE, "How long it remembers a target or a noise.").default("15 s"),
    Key::new("allies", NOT_NEGATIVE, "How far away it keeps track of its own team.")
        .default("15 m"),
    Key::new("every", NOT_NEGATIVE, "The time between looks. A close target is watched each tick.")
        .default("0.2 s"),
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Senses {
    pub(crate) sight: f64,
    pub(crate) field_of_view: f64,
    pub(crate) view_cosine: f64,
    pub(crate) touch: f64,
    pub(crate) hearing: f64,
    pub(crate) through_walls: f64,
    pub(crate) memory: f64,
    pub(crate) allies: f64,
    pub(crate) every: f64,
}

impl Senses {
    pub(super) fn read(keys: &Section<'_>) -> Result<Self> {
        let field_of_view = keys.number("field_of_view")?;
        Ok(Self {
            sight: keys.number("sight")?,
            field_of_view,
            view_cosine: cone_cosine(field_of_view),
            touch: keys.number("touch")?,
            hearing: keys.number("hearing")?,
            through_walls: keys.number("through_walls")?,
            memory: keys.number("memory")?,
            allies: keys.number("allies")?,
            every: keys.number("every")?,
        })
    }
}

pub(super) const THINK: &[Key] = &[
    Key::new("every", TIMES, "The time between thinks. The first comes within the lower bound.")
        .default("[0.25, 1] s"),
    Key::new(
        "reaction",
        TIMES,
        "The time from a new target, a noise, a wound or a block to a think.",
    )
    .default("[0.05, 0.3] s"),
    Key::new("noise", SHARE, "How far luck scales each behavior's score, up or down.")
        .default("0.2"),
    Key::new("momentum", NOT_NEGATIVE, "The bonus of the running choice, as a share of its score.")
        .default("0.15"),
    Key::new("no_return", NOT_NEGATIVE, "How long a choice that was outscored cannot win back.")
        .default("1.5 s"),
    Key::new("compensate", Kind::Flag, "Raises each factor so that many do not drag a score down.")
        .default("`false`"),
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Think {
    pub(crate) every: Between,
    pub(crate) reaction: Between,
    pub(crate) noise: f64,
    pub(crate) momentum: f64,
    pub(crate) no_return: f64,
}

impl Think {
    pub(super) fn read(keys: &Section<'_>) -> Result<Self> {
        Ok(Self {
            every: keys.between("every")?,
            reaction: keys.between("reaction")?,
            noise: keys.number("noise")?,
            momentum: keys.number("momentum")?,
            no_return: keys.number("no_return")?,
        })
    }
}

pub(super) const START: &[Key] = &[
    Key::new(
        "scatter",
        NOT_NEGATIVE,
        "It starts anywhere that it could walk to within this radius.",
    )
    .default("0"),
    Key::new("on_route", Kind::Flag, "It starts anywhere along its patrol route, if it has one.")
        .default("`false`"),
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    pub(crate) scatter: f64,
    pub(crate) on_route: bool,
}

impl Start {
    pub(super) fn read(keys: &Section<'_>) -> Result<Self> {
        Ok(Self { scatter: keys.number("scatter")?, on_route: keys.flag("on_route")? })
    }
}

pub(super) const HURT: &[Key] = &[
    Key::new("stagger", NOT_NEGATIVE, "Scales how long blows stagger it; 0 for one that never is.")
        .default("1"),
    Key::new("recovery", NOT_NEGATIVE, "How long after a stagger it cannot be staggered again.")
        .default("0.5 s"),
    clip::ANIMATIONS,
    assets::KEY,
];

#[derive(Clone, Debug)]
pub(crate) struct Flinch {
    pub(crate) stagger: f64,
    pub(crate) recovery: f64,
    pub(crate) animations: Vec<Clip>,
    pub(crate) assets: Assets,
}

impl Flinch {
    pub(super) fn read(keys: &Section<'_>, reader: &Reader<'_>) -> Result<Self> {
        Ok(Self {
            stagger: keys.number("stagger")?,
            recovery: keys.number("recovery")?,
            animations: reader.animations(keys)?,
            assets: Assets::read(keys)?,
        })
    }
}

pub(super) const PHASE: &[Key] = &[
    Key::new("name", Kind::Text, "What the `phases` of a behavior call it."),
    Key::new(
        "when",
        Kind::Text,
        "A formula that starts it when above 0. The first phase has none.",
    ),
    assets::KEY,
];

#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub(crate) name: Name,
    pub(crate) when: Option<Formula<Input>>,
    pub(crate) assets: Assets,
}

impl Phase {
    pub(super) fn read(keys: &Section<'_>, reader: &mut Reader<'_>) -> Result<Self> {
        let name = keys.require("name")?.text()?;
        if reader.phases.iter().any(|earlier| earlier == name) {
            return Err(keys.error("name", "two phases have this name").with_help("rename one"));
        }
        let when = match (reader.phases.is_empty(), keys.get("when")) {
            (true, None) => None,
            (true, Some(when)) => {
                let error = when.error("an agent starts in the first phase, so that has no `when`");
                return Err(error.with_help("put a phase with only a name before this one"));
            }
            (false, _) => Some(reader.formula(keys.require("when")?, Offers::NOTHING)?),
        };
        reader.phases.push(name.into());
        Ok(Self { name: name.into(), when, assets: Assets::read(keys)? })
    }
}

pub(super) const DROP: &[Key] = &[
    Key::new("item", Kind::Text, "The game's name for it."),
    Key::new("chance", SHARE, "The chance that it is dropped.").default("1"),
];

#[derive(Clone, Debug)]
pub(crate) struct Loot {
    pub(crate) item: Name,
    pub(crate) chance: f64,
}

impl Loot {
    pub(super) fn read(keys: &Section<'_>) -> Result<Self> {
        Ok(Self { item: keys.require("item")?.text()?.into(), chance: keys.number("chance")? })
    }
}
