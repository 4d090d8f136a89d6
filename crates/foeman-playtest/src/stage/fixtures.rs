//! A scenario's `[[doors]]`, `[[obstacles]]`, `[[areas]]` and `[[links]]`.

use std::ops::Range;

use foeman::{
    DVec2, DVec3, Name,
    nav::{Footprint, Obstacle},
};
use foeman_text::{Bounds, Fields, Key, Kind, Result, Span};

use super::{OUTLINE, PLACE, ROUTE, Stage, install::Handle};
use crate::scenario::{NOT_NEGATIVE, POSITIVE, SECONDS, entries, facing, names::checked};

const NAME: Key = Key::new("name", Kind::Text, "What the replay and cues call it.");
const FROM: Key = Key::new("from", SECONDS, "When it appears.").default("0");
const UNTIL: Key = Key::new("until", SECONDS, "When it goes.").default("never");
pub(crate) const STATE: Kind = Kind::Choice(&["open", "shut", "locked"]);

/// Metres: above a person's head, and below any floor above.
const HEIGHT: f64 = 2.0;

pub(crate) const DOOR: &[Key] = &[
    NAME.default("its marker's name, else `door`"),
    Key::new("ends", OUTLINE, "Its foot, from wall to wall. A name makes one at each marker."),
    Key::new("height", POSITIVE, "Sight and flyers pass over it.").default("2 m"),
    Key::new("state", STATE, "How it starts.").default("`locked` if it has `keys`, else `open`"),
    Key::new(
        "keys",
        Kind::List(&Kind::Text),
        "When locked, it admits those with one in `access.keys`.",
    ),
];

pub(crate) const OBSTACLE: &[Key] = &[
    NAME,
    Key::new("at", PLACE, "Its centre. A name makes one at each marker.")
        .default("the start of its route"),
    Key::new("radius", POSITIVE, "Makes it a disc.").default("0.5 m"),
    Key::new("size", Kind::Point, "Makes it a box this long and wide."),
    Key::new("facing", Kind::Point, "Where its length points.").default("+X"),
    Key::new("outline", OUTLINE, "Makes it this polygon, in place of `at`."),
    Key::new("height", POSITIVE, "Sight and flyers pass over it.").default("2 m"),
    Key::new("route", ROUTE, "Points that it drifts through in a loop."),
    Key::new("speed", Kind::Number(Bounds::between(0.0, 1e9)), "How fast it drifts.")
        .default("1 m/s"),
    FROM,
    UNTIL,
];

pub(crate) const AREA: &[Key] = &[
    Key::new("kind", Kind::Text, "What personalities put a price on in `access.costs`."),
    Key::new("outline", OUTLINE, "Its corners. A name makes one at each marker."),
    FROM,
    UNTIL,
];

pub(crate) const LINK: &[Key] = &[
    Key::new("kind", Kind::Text, "What personalities list in `access.links`.").default("`jump`"),
    Key::new("ends", OUTLINE, "Where it starts and ends. A name makes one at each marker."),
    Key::new("two_way", Kind::Flag, "Whether it can be taken backwards.").default("`false`"),
    Key::new("cost", NOT_NEGATIVE, "The length of walk that it is worth.").default("its length"),
    Key::new("seconds", SECONDS, "How long the game takes to play it.").default("1"),
    FROM,
    UNTIL,
];

/// Something that the game puts into the level.
#[derive(Clone)]
pub(crate) struct Fixture {
    /// A door's or an obstacle's name, or an area's or a link's kind.
    pub(crate) name: Name,
    pub(crate) form: Form,
    /// The seconds between which it is there.
    pub(crate) life: Range<f64>,
    pub(crate) written: Span,
    /// Its handle, while it is in the level.
    pub(crate) handle: Option<Handle>,
}

#[derive(Clone)]
pub(crate) enum Form {
    Door { ends: [DVec3; 2], height: f64, state: &'static str, keys: Vec<Name> },
    Obstacle { obstacle: Obstacle, route: Vec<DVec3>, speed: f64 },
    Area { outline: Vec<DVec3>, head_room: f64 },
    Link { ends: [DVec3; 2], two_way: bool, cost: Option<f64>, seconds: f64 },
}

type Reader = fn(&Fields, &Stage) -> Result<(Name, Vec<Form>)>;

pub(super) fn read(scenario: &Fields, stage: &Stage) -> Result<Vec<Fixture>> {
    let readers: [(&str, Reader); 4] =
        [("doors", doors), ("obstacles", obstacles), ("areas", areas), ("links", links)];
    let mut fixtures = Vec::new();
    for (key, reader) in readers {
        for entry in &entries(scenario, key)? {
            let life = if key == "doors" { 0.0..f64::INFINITY } else { life(entry)? };
            let ((name, forms), written) = (reader(entry, stage)?, entry.table().span());
            let fixture = |form| Fixture {
                name: name.clone(),
                form,
                life: life.clone(),
                written: written.clone(),
                handle: None,
            };
            fixtures.extend(forms.into_iter().map(fixture));
        }
    }
    Ok(fixtures)
}

fn life(entry: &Fields) -> Result<Range<f64>> {
    let life =
        entry.number("from")?.unwrap_or(0.0)..entry.number("until")?.unwrap_or(f64::INFINITY);
    if life.is_empty() {
        return Err(entry.error("until", "`until` must be later than `from`"));
    }
    Ok(life)
}

fn name(entry: &Fields, key: &str, default: &str) -> Result<Name> {
    Ok(entry.get(key).map_or(Ok(default), checked)?.into())
}

fn height(entry: &Fields, stage: &Stage) -> Result<f64> {
    Ok(entry.number("height")?.unwrap_or(HEIGHT * stage.units_per_meter))
}

fn doors(entry: &Fields, stage: &Stage) -> Result<(Name, Vec<Form>)> {
    let (written, height) = (entry.require("ends")?, height(entry, stage)?);
    let keys = entry.list("keys")?.iter().map(|key| checked(key).map(Name::from));
    let keys = keys.collect::<Result<Vec<_>>>()?;
    let state = entry.choice("state")?.unwrap_or(if keys.is_empty() { "open" } else { "locked" });
    let door = |ends| Form::Door { ends, height, state, keys: keys.clone() };
    let marker = if written.is_text() { written.text()? } else { "door" };
    Ok((name(entry, "name", marker)?, stage.segments(written)?.into_iter().map(door).collect()))
}

fn obstacles(entry: &Fields, stage: &Stage) -> Result<(Name, Vec<Form>)> {
    for [one, other] in
        [["outline", "at"], ["outline", "radius"], ["outline", "size"], ["size", "radius"]]
    {
        if entry.get(one).is_some() && entry.get(other).is_some() {
            return Err(
                entry.error(other, format!("an obstacle has `{one}` or `{other}`, not both"))
            );
        }
    }
    let route = entry.get("route").map_or(Ok(Vec::new()), |route| stage.route(route))?;
    let shapes = match entry.get("outline") {
        Some(outline) => {
            stage.outlines(outline, 2)?.iter().map(|corners| polygon(corners)).collect()
        }
        None => plain_shapes(entry, stage, route.first())?,
    };
    let (height, facing) = (height(entry, stage)?, facing(entry)?);
    let speed = entry.number("speed")?.unwrap_or(stage.units_per_meter);
    let form = |shape: Obstacle| {
        let facing = facing.unwrap_or(shape.facing);
        let obstacle = shape.with_height(height).with_facing(facing);
        Form::Obstacle { obstacle, route: route.clone(), speed }
    };
    Ok((name(entry, "name", "")?, shapes.into_iter().map(form).collect()))
}

fn plain_shapes(entry: &Fields, stage: &Stage, on_route: Option<&DVec3>) -> Result<Vec<Obstacle>> {
    let radius = entry.number("radius")?.unwrap_or(0.5 * stage.units_per_meter);
    let size = entry.point("size")?.map(|size| DVec3::from(size.xyz()));
    let shape = |at| size.map_or(Obstacle::disc(at, radius, 0.0), |size| Obstacle::block(at, size));
    if let (None, Some(&at)) = (entry.get("at"), on_route) {
        return Ok(vec![shape(at)]);
    }
    let places = stage.places(entry.require("at")?)?.into_iter();
    Ok(places.map(|p| shape(p.at).with_facing(p.facing.unwrap_or(DVec2::X))).collect())
}

fn polygon(corners: &[DVec3]) -> Obstacle {
    let at = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let corners = corners.iter().map(|corner| DVec2::new(corner.x - at.x, corner.z - at.z));
    Obstacle::new(Footprint::Polygon(corners.collect()), at, 0.0)
}

fn areas(entry: &Fields, stage: &Stage) -> Result<(Name, Vec<Form>)> {
    let outlines = stage.outlines(entry.require("outline")?, 3)?.into_iter();
    let head_room = HEIGHT * stage.units_per_meter;
    let kind = checked(entry.require("kind")?)?.into();
    Ok((kind, outlines.map(|outline| Form::Area { outline, head_room }).collect()))
}

fn links(entry: &Fields, stage: &Stage) -> Result<(Name, Vec<Form>)> {
    let (two_way, cost) = (entry.flag("two_way")?.unwrap_or(false), entry.number("cost")?);
    let seconds = entry.number("seconds")?.unwrap_or(1.0);
    let ends = stage.segments(entry.require("ends")?)?.into_iter();
    let forms = ends.map(|ends| Form::Link { ends, two_way, cost, seconds });
    Ok((name(entry, "kind", "jump")?, forms.collect()))
}
