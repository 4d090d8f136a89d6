//! The tables that become a crowd body: `[body]`, `[movement]`, `[flight]`, `[gait]`, `[access]`.

use foeman_crowd::{Avoidance, BodyDef, Flight, Gait, GaitClip, Limits, Navigation};
use foeman_text::{Bounds, Key, Kind, Result};

use super::access;
use super::section::{NOT_NEGATIVE, POSITIVE, SHARE, Section};
use crate::{Name, Vocabulary};

pub(super) const BODY: &[Key] = &[
    Key::new("radius", POSITIVE, "Half its width.").default("0.4 m"),
    Key::new("height", POSITIVE, "From its feet to the top of its head.").default("1.8 m"),
    Key::new("priority", Kind::Whole(-1_000_000, 1_000_000), "The lower one gives way.")
        .default("0"),
];

pub(super) const MOVEMENT: &[Key] = &[
    Key::new("forward", NOT_NEGATIVE, "Its top speed the way it faces.").default("3.5 m/s"),
    Key::new("sideways", NOT_NEGATIVE, "Its top speed to either side.")
        .default("half of `forward`"),
    Key::new("backward", NOT_NEGATIVE, "Its top speed backwards.").default("half of `forward`"),
    Key::new("acceleration", POSITIVE, "The limit on its change of speed, up and down.")
        .default("8 m/s²"),
    Key::new("turn_standing", NOT_NEGATIVE, "Degrees a second when standing.").default("540"),
    Key::new("turn_running", NOT_NEGATIVE, "Degrees a second at top speed; linear in between.")
        .default("240"),
    Key::new("arrival", NOT_NEGATIVE, "An order has arrived within this distance.")
        .default("0.1 m"),
    Key::new(
        "steering",
        Kind::Choice(&["path", "whiskers", "game_whiskers"]),
        "By searched routes, by short rays alone, or by rays that the game also casts.",
    )
    .default("`path`"),
    Key::new(
        "avoidance",
        Kind::Choice(&["anticipate", "reflex"]),
        "Bending its course early, or dodging at the last moment, inside five radii.",
    )
    .default("`anticipate`"),
];

pub(super) const FLIGHT: &[Key] = &[
    Key::new(
        "altitude",
        NOT_NEGATIVE,
        "Its cruising height. It passes over lower walls and bodies.",
    )
    .default("2.5 m"),
    Key::new("climb", POSITIVE, "Its speed upwards.").default("2 m/s"),
    Key::new("dive", POSITIVE, "Its speed downwards.").default("4 m/s"),
];

const CLIP: Key =
    Key::new("clip", Kind::Text, "Its name in `animation` events.").default("this table's name");

const WALK: &[Key] = &[
    CLIP,
    Key::new("seconds", POSITIVE, "The length of one loop of two steps.").default("0.5 s"),
    Key::new("distance", POSITIVE, "How far one loop moves the root.").default("1.4 m"),
    Key::new("left", SHARE, "The phase at which the left foot falls.").default("0"),
    Key::new("right", SHARE, "The phase at which the right foot falls.").default("0.5"),
];

const STOP: &[Key] = &[
    CLIP,
    Key::new("seconds", POSITIVE, "Its length.").default("0.6 s"),
    Key::new("distance", POSITIVE, "How far it moves the root.").default("0.9 m"),
];

pub(super) const GAIT: &[Key] = &[
    Key::new("walk", Kind::Table(WALK), "The looping walk."),
    Key::new("stop_left", Kind::Table(STOP), "The stop that starts as the left foot falls."),
    Key::new("stop_right", Kind::Table(STOP), "The stop that starts as the right foot falls."),
    Key::new(
        "stride_limit",
        Kind::Number(Bounds::between(0.0, 0.5)),
        "The share by which a stride may be stretched or shortened to end on the goal.",
    )
    .default("0.1"),
];

/// The game's names for the clips of a gait.
#[derive(Clone, Debug)]
pub(crate) struct GaitClips {
    walk: Name,
    stop_left: Name,
    stop_right: Name,
}

impl GaitClips {
    pub(crate) fn name(&self, clip: GaitClip) -> &Name {
        match clip {
            GaitClip::StopLeft => &self.stop_left,
            GaitClip::StopRight => &self.stop_right,
            _ => &self.walk,
        }
    }
}

pub(super) fn read(
    file: &Section<'_>,
    vocabulary: &Vocabulary,
) -> Result<(BodyDef, Option<GaitClips>)> {
    let (size, movement) = (file.section("body")?, file.section("movement")?);
    let (flight, gait) = (file.section("flight")?, file.section("gait")?);
    let (gait, clips) = gait.is_given().then(|| read_gait(&gait)).transpose()?.unzip();
    let mut body = BodyDef::default();
    body.radius = size.number("radius")?;
    body.height = size.number("height")?;
    body.priority = size.whole("priority")?;
    body.limits = read_limits(&movement)?;
    body.navigation = match movement.choice("steering")? {
        "whiskers" => Navigation::Whiskers,
        "game_whiskers" => Navigation::GameWhiskers,
        _ => Navigation::Path,
    };
    body.avoidance = match movement.choice("avoidance")? {
        "reflex" => Avoidance::Reflex,
        _ => Avoidance::Anticipate,
    };
    body.flight = flight.is_given().then(|| read_flight(&flight)).transpose()?;
    body.gait = gait;
    body.access = access::read(&file.section("access")?, vocabulary)?;
    Ok((body, clips))
}

fn read_limits(keys: &Section<'_>) -> Result<Limits> {
    let mut limits = Limits::default();
    limits.forward = keys.number("forward")?;
    limits.sideways = keys.maybe_number("sideways")?.unwrap_or(limits.forward / 2.0);
    limits.backward = keys.maybe_number("backward")?.unwrap_or(limits.forward / 2.0);
    limits.acceleration = keys.number("acceleration")?;
    limits.turn_standing = keys.number("turn_standing")?;
    limits.turn_running = keys.number("turn_running")?;
    limits.arrival = keys.number("arrival")?;
    Ok(limits)
}

fn read_flight(keys: &Section<'_>) -> Result<Flight> {
    let mut flight = Flight::default();
    flight.altitude = keys.number("altitude")?;
    flight.climb = keys.number("climb")?;
    flight.dive = keys.number("dive")?;
    Ok(flight)
}

fn read_gait(keys: &Section<'_>) -> Result<(Gait, GaitClips)> {
    let clip = |name: &str| -> Result<Name> {
        Ok(keys.section(name)?.maybe_name("clip")?.unwrap_or_else(|| name.into()))
    };
    let walk = keys.section("walk")?;
    let mut gait = Gait::default();
    gait.walk.seconds = walk.number("seconds")?;
    gait.walk.distance = walk.number("distance")?;
    gait.walk.left = walk.number("left")?;
    gait.walk.right = walk.number("right")?;
    for (name, stop) in [("stop_left", &mut gait.stop_left), ("stop_right", &mut gait.stop_right)] {
        let given = keys.section(name)?;
        (stop.seconds, stop.distance) = (given.number("seconds")?, given.number("distance")?);
    }
    gait.stride_limit = keys.number("stride_limit")?;
    let (stop_left, stop_right) = (clip("stop_left")?, clip("stop_right")?);
    Ok((gait, GaitClips { walk: clip("walk")?, stop_left, stop_right }))
}
