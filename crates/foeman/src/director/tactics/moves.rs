//! The moves that a phase of a tactic can give a role.

use foeman_text::{Bounds, Key, Kind, Point, Result, Source, Value, Variant, suggest};

use crate::Name;
use crate::cast::section::{NOT_NEGATIVE, POSITIVE, Section};
use crate::director::markers::PLACE;
use crate::director::reader::Reader;
use crate::squads::{Drill, FORMATION, SPACING};

pub(super) const COMMON: &[Key] = &[
    Key::new("move", Kind::Text, "One of the moves below."),
    Key::new("pace", Kind::Number(Bounds::POSITIVE.up_to(1.0)), "The share of top speed to use.")
        .default("1"),
    Key::new("altitude", NOT_NEGATIVE, "The height at which flyers do it.").default("by move"),
    Key::new("fires", Kind::Flag, "Whether they attack what comes in reach on the way.")
        .default("`true`"),
    Key::new("tokens", Kind::Flag, "With `false`, they need no attack tokens.").default("`true`"),
];

const fn distance(about: &'static str, default: &'static str) -> Key {
    Key::new("distance", POSITIVE, about).default(default)
}

pub(super) const MOVES: &[Variant] = &[
    Variant { name: "attack", about: "They fight the player in their own ways.", keys: &[] },
    Variant { name: "hold", about: "They keep still, facing the player.", keys: &[] },
    Variant {
        name: "gather",
        about: "They come together, on their own side of the player or at a given place.",
        keys: &[
            distance("How far from the player.", "8 m"),
            Key::new("at", PLACE, "Where, instead."),
        ],
    },
    Variant {
        name: "retreat",
        about: "They come together further from the player, out of its sight if they can.",
        keys: &[distance("How far they go.", "10 m")],
    },
    Variant {
        name: "mill",
        about: "They circle the point where they last gathered, or else their own middle.",
        keys: &[Key::new("radius", POSITIVE, "The widest of their circles.").default("2.5 m")],
    },
    Variant {
        name: "dart",
        about: "They rush straight past the player. Flyers go over it and come down.",
        keys: &[
            Key::new(
                "beyond",
                NOT_NEGATIVE,
                "How far past. With 0 they dive at the player itself.",
            )
            .default("4 m"),
            Key::new("rise", NOT_NEGATIVE, "How far above its cruising height a flyer passes.")
                .default("2 m"),
        ],
    },
    Variant {
        name: "flank",
        about: "They go round the player to one side.",
        keys: &[
            Key::new(
                "angle",
                Kind::Number(Bounds::between(-180.0, 180.0)),
                "How far round from where the tactic came from; 180 is behind.",
            )
            .default("90°"),
            distance("How far from the player.", "5 m"),
        ],
    },
    Variant {
        name: "surround",
        about: "They spread evenly round the player.",
        keys: &[distance("How far from it.", "4 m")],
    },
    Variant {
        name: "advance",
        about: "They march on the player in formation.",
        keys: &[FORMATION, SPACING, distance("How near they come.", "5 m")],
    },
    Variant {
        name: "perform",
        about: "They are asked for a behavior of their own, which may be of the game's own type. Its \
                score can read `command.asks`.",
        keys: &[Key::new("behavior", Kind::Text, "Its name or type.").aliases(&["behaviour"])],
    },
];

#[derive(Clone, Debug)]
pub(super) enum Figure {
    Attack,
    Hold,
    Gather { distance: f64, at: Option<Point> },
    Retreat { distance: f64 },
    Mill { radius: f64 },
    Dart { beyond: f64, rise: f64 },
    Flank { angle: f64, distance: f64 },
    Surround { distance: f64 },
    Advance(Drill),
    Perform(Name),
}

#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) figure: Figure,
    pub(super) pace: f64,
    pub(super) altitude: Option<f64>,
    pub(super) fires: bool,
    pub(super) needs_tokens: bool,
}

impl Move {
    pub(super) fn read(
        value: &Value,
        phase: &Section<'_>,
        recipes: &Source,
        reader: &mut Reader<'_>,
    ) -> Result<Self> {
        let names: Vec<&str> = MOVES.iter().map(|variant| variant.name).collect();
        let (variant, keys) = if value.is_text() {
            let variant = &MOVES[value.choice("move", &names)?];
            (variant, phase.defaults_with([COMMON, variant.keys]))
        } else {
            let missing = || value.error("`move` is missing").with_help(suggest("", &names));
            let variant =
                &MOVES[value.table()?.get("move").ok_or_else(missing)?.choice("move", &names)?];
            (
                variant,
                Section::open_with(value.table()?, [COMMON, variant.keys], &[], phase.meter())?,
            )
        };
        let length = |name: &str| -> Result<f64> {
            let is_in_metres = keys.get(name).is_some_and(|value| value.span().source() == recipes);
            Ok(keys.number(name)? * if is_in_metres { keys.meter() } else { 1.0 })
        };
        let figure = match variant.name {
            "attack" => Figure::Attack,
            "hold" => Figure::Hold,
            "gather" => {
                let at = keys.get("at").map(|value| reader.place(value)).transpose()?;
                Figure::Gather {
                    distance: length("distance")?,
                    at: at.and_then(|all| all.first().copied()),
                }
            }
            "retreat" => Figure::Retreat { distance: length("distance")? },
            "mill" => Figure::Mill { radius: length("radius")? },
            "dart" => Figure::Dart { beyond: length("beyond")?, rise: length("rise")? },
            "flank" => {
                Figure::Flank { angle: keys.number("angle")?, distance: length("distance")? }
            }
            "surround" => Figure::Surround { distance: length("distance")? },
            "advance" => Figure::Advance(Drill::read(&keys, length("distance")?)?),
            _ => Figure::Perform(keys.require("behavior").and_then(|_| reader.behavior(&keys))?),
        };
        Ok(Self {
            figure,
            pace: keys.number("pace")?,
            altitude: keys.maybe_number("altitude")?,
            fires: keys.flag("fires")?,
            needs_tokens: keys.flag("tokens")?,
        })
    }
}
