//! A scenario's `[[cues]]`: what the game does, and when.

use std::ops::Range;

use foeman::{DVec2, DVec3, Name};
use foeman_text::{Bounds, Fields, Key, Kind, Result, Span, Variant, quote, suggest};

use super::{NOT_NEGATIVE, Names, POSITIVE, SECONDS, check_count};
use crate::{
    Stage,
    stage::{
        OUTLINE, PLACE,
        fixtures::{Form, STATE},
    },
};

pub(super) const KIND: Kind = Kind::Tagged { tag: "do", common: COMMON, variants: VARIANTS };

const COMMON: &[Key] = &[
    Key::new("do", Kind::Text, "What happens: one of the kinds below."),
    Key::new("time", SECONDS, "When it happens.").default("0"),
    Key::new("zone", OUTLINE, "From `time` on, it waits for a player to stand in this outline."),
];

const AGENT: Key = Key::new("agent", Kind::Text, "An agent, or a group.");
const VALUE: Key = Key::new("value", Kind::Number(Bounds::ANY), "The new value.").default("1");
const STAGGER: Key = Key::new("stagger", SECONDS, "How long it stuns.").default("0");
const DAMAGE: Key = Key::new("damage", NOT_NEGATIVE, "Health taken, less `armor`.").default("10");

const VARIANTS: &[Variant] = &[
    Variant {
        name: "order",
        about: "Gives a move order, which cancels a running one.",
        keys: &[AGENT, Key::new("goal", PLACE, "Where to.")],
    },
    Variant { name: "cancel", about: "Cancels a move order.", keys: &[AGENT] },
    Variant {
        name: "teleport",
        about: "Moves an agent at once.",
        keys: &[AGENT, Key::new("to", PLACE, "Where to.")],
    },
    Variant {
        name: "knock_back",
        about: "Throws an agent along the ground.",
        keys: &[AGENT, Key::new("velocity", Kind::Point, "Its direction and speed.")],
    },
    Variant { name: "hurt", about: "Damages an agent or player.", keys: &[AGENT, DAMAGE, STAGGER] },
    Variant { name: "kill", about: "Kills an agent or player.", keys: &[AGENT] },
    Variant {
        name: "stat",
        about: "Sets a stat of an agent or player.",
        keys: &[AGENT, Key::new("stat", Kind::Text, "Which."), VALUE],
    },
    Variant {
        name: "fact",
        about: "Sets a fact.",
        keys: &[Key::new("fact", Kind::Text, "One from `[facts]` or the declarations."), VALUE],
    },
    Variant {
        name: "signal",
        about: "Sends the directors a signal.",
        keys: &[Key::new("signal", Kind::Text, "One that a wave's `on` or a formula names.")],
    },
    Variant {
        name: "door",
        about: "Opens, shuts or locks every door of a name.",
        keys: &[
            Key::new("door", Kind::Text, "Its name.").default("`door`"),
            Key::new("state", STATE, "What it becomes.").default("`open`"),
        ],
    },
    Variant {
        name: "noise",
        about: "Makes a noise.",
        keys: &[
            Key::new("at", PLACE, "Where."),
            Key::new("radius", POSITIVE, "How far it is heard.").default("15 m"),
        ],
    },
    Variant {
        name: "grenade",
        about: "Drops a grenade. One who dives on it takes the whole blast.",
        keys: &[
            Key::new("at", PLACE, "Where."),
            Key::new("radius", POSITIVE, "How far the blast reaches.").default("4 m"),
            Key::new("fuse", SECONDS, "Until the blast.").default("3"),
            DAMAGE,
            STAGGER,
        ],
    },
];

#[derive(Clone)]
pub(crate) struct Cue {
    pub(crate) time: f64,
    /// Outlines, of which a player must stand in one; none if time alone decides.
    pub(crate) zones: Vec<Vec<DVec3>>,
    pub(crate) action: Action,
    pub(crate) written: Span,
}

#[derive(Clone)]
pub(crate) enum Action {
    /// Done to each of these roles that is alive at the time.
    To(Range<usize>, Deed),
    Signal(Name),
    Fact {
        fact: Name,
        value: f64,
    },
    Door {
        door: Name,
        state: &'static str,
    },
    Noise {
        at: DVec3,
        radius: f64,
    },
    Grenade {
        at: DVec3,
        radius: f64,
        fuse: f64,
        harm: Harm,
    },
}

#[derive(Clone)]
pub(crate) enum Deed {
    Order(DVec3),
    Cancel,
    Teleport(DVec3),
    KnockBack(DVec2),
    Hurt(Harm),
    Kill,
    Stat { stat: Name, value: f64 },
}

/// What a hit does, before armor.
#[derive(Clone, Copy)]
pub(crate) struct Harm {
    pub(crate) damage: f64,
    pub(crate) stagger: f64,
}

/// The cues in order of time, and then as written.
pub(super) fn read(scenario: &Fields, stage: &Stage, names: &Names) -> Result<Vec<Cue>> {
    check_count(scenario, "cues")?;
    let kinds: Vec<_> = VARIANTS.iter().map(|variant| variant.name).collect();
    let mut cues = Vec::new();
    for entry in scenario.list("cues")? {
        let table = entry.table()?;
        let missing = || table.error("`do` is missing").with_help(suggest("", &kinds));
        let variant = &VARIANTS[table.get("do").ok_or_else(missing)?.choice("cue", &kinds)?];
        let fields = &table.fields_with(COMMON, variant.keys, &[])?;
        cues.push(Cue {
            time: fields.number("time")?.unwrap_or(0.0),
            zones: fields.get("zone").map_or(Ok(Vec::new()), |zone| stage.outlines(zone, 3))?,
            action: action(variant.name, fields, stage, names)?,
            written: table.span().clone(),
        });
    }
    cues.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(cues)
}

fn action(kind: &str, fields: &Fields, stage: &Stage, names: &Names) -> Result<Action> {
    let place = |key| Ok(stage.place(fields.require(key)?)?.at);
    let name = |key| fields.require(key)?.text().map(Name::from);
    let value = || Ok(fields.number("value")?.unwrap_or(1.0));
    let radius =
        |metres: f64| Ok(fields.number("radius")?.unwrap_or(metres * stage.units_per_meter()));
    let to = |deed| Ok(Action::To(names.find(fields.require("agent")?)?, deed));
    match kind {
        "order" => to(Deed::Order(place("goal")?)),
        "cancel" => to(Deed::Cancel),
        "teleport" => to(Deed::Teleport(place("to")?)),
        "knock_back" => {
            let velocity = fields.require("velocity")?.point()?;
            to(Deed::KnockBack(DVec2::new(velocity.x, velocity.z)))
        }
        "hurt" => to(Deed::Hurt(harm(fields)?)),
        "kill" => to(Deed::Kill),
        "stat" => to(Deed::Stat { stat: name("stat")?, value: value()? }),
        "fact" => Ok(Action::Fact { fact: name("fact")?, value: value()? }),
        "door" => Ok(Action::Door {
            door: door(fields, stage)?,
            state: fields.choice("state")?.unwrap_or("open"),
        }),
        "signal" => Ok(Action::Signal(name("signal")?)),
        "noise" => Ok(Action::Noise { at: place("at")?, radius: radius(15.0)? }),
        _ => {
            let fuse = fields.number("fuse")?.unwrap_or(3.0);
            Ok(Action::Grenade {
                at: place("at")?,
                radius: radius(4.0)?,
                fuse,
                harm: harm(fields)?,
            })
        }
    }
}

fn door(fields: &Fields, stage: &Stage) -> Result<Name> {
    let name = fields.text("door")?.unwrap_or("door");
    let doors = stage.fixtures.iter().filter(|fixture| matches!(fixture.form, Form::Door { .. }));
    let names = doors.map(|door| &door.name);
    names.clone().find(|known| *known == name).cloned().ok_or_else(|| {
        let error = fields.error("door", format!("no door is called {}", quote(name)));
        error.with_help(suggest(name, names))
    })
}

fn harm(fields: &Fields) -> Result<Harm> {
    let damage = fields.number("damage")?.unwrap_or(10.0);
    Ok(Harm { damage, stagger: fields.number("stagger")?.unwrap_or(0.0) })
}
