//! A scenario's `[[doors]]`, `[[obstacles]]`, `[[areas]]` and `[[links]]`.

use std::ops::Range;

use foeman::{
    DVec2, DVec3, Name,
    nav::{AreaId, DoorId, Footprint, LinkId, Obstacle, ObstacleId},
};
use foeman_text::{Point, Result, Section, Span, Speed, meters, required, settings};

use super::{OutlineRef, PlaceRef, RouteRef, Stage};
use crate::format::{Array, Distance, Facing, Label, Length, Seconds};

/// Metres: above a person's head, and below any floor above.
const HEIGHT: f64 = 2.0;

settings! {
    pub(crate) struct DoorKeys {
        /// What the replay and cues call it. Default: its marker's name, else `door`.
        name: Option<Label>,
        /// Its foot, from wall to wall. A name makes one at each marker.
        ends: Option<OutlineRef>,
        /// Sight and flyers pass over it.
        height: f64 as "Length" = meters(HEIGHT),
        /// How it starts. Default: `locked` if it has `keys`, else `open`.
        state: Option<DoorPosition>,
        /// When locked, it admits those with one in `access.keys`.
        keys: Array<Label>,
    }

    pub(crate) struct ObstacleKeys {
        /// What the replay and cues call it.
        name: Label = Label(Name::default()),
        /// Its centre. A name makes one at each marker. Default: the start of its route.
        at: Option<PlaceRef>,
        /// Makes it a disc.
        radius: f64 as "Length" = meters(0.5),
        /// Makes it a box this long and wide.
        size: Option<Point>,
        /// Where its length points. Default: +X.
        facing: Option<Facing>,
        /// Makes it this polygon, in place of `at`.
        outline: Option<OutlineRef>,
        /// Sight and flyers pass over it.
        height: f64 as "Length" = meters(HEIGHT),
        /// Points that it drifts through in a loop.
        route: Option<RouteRef>,
        /// How fast it drifts.
        speed: f64 as "Speed" = meters(1.0),
        /// When it appears.
        from: f64 as "Seconds",
        /// When it goes. Default: never.
        until: f64 as "Seconds" = f64::INFINITY,
    }

    pub(crate) struct AreaKeys {
        /// What personalities put a price on in `access.costs`.
        kind: Option<Label>,
        /// Its corners. A name makes one at each marker.
        outline: Option<OutlineRef>,
        /// How far it reaches above its highest corner, as water does for a swimmer. Default: 1 m, or in
        /// a side view not at all.
        height: Option<f64> as "Distance",
        /// When it appears.
        from: f64 as "Seconds",
        /// When it goes. Default: never.
        until: f64 as "Seconds" = f64::INFINITY,
    }

    pub(crate) struct LinkKeys {
        /// What personalities list in `access.links`.
        kind: Label = Label("jump".into()),
        /// Where it starts and ends. A name makes one at each marker.
        ends: Option<OutlineRef>,
        /// Whether it can be taken backwards.
        two_way: bool,
        /// The length of walk that it is worth. Default: its length.
        cost: Option<f64> as "Distance",
        /// How long the game takes to play it.
        seconds: f64 as "Seconds" = 1.0,
        /// When it appears.
        from: f64 as "Seconds",
        /// When it goes. Default: never.
        until: f64 as "Seconds" = f64::INFINITY,
    }
}

/// A door's state as a file writes it, without the keys that a lock takes.
#[derive(Clone, Copy, Debug, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DoorPosition {
    Open,
    Shut,
    Locked,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Handle {
    Door(DoorId),
    Obstacle(ObstacleId),
    Area(AreaId),
    Link(LinkId),
}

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
    Door { ends: [DVec3; 2], height: f64, state: DoorPosition, keys: Vec<Name> },
    Obstacle { obstacle: Obstacle, route: Vec<DVec3>, speed: f64 },
    Area { outline: Vec<DVec3>, heights: [f64; 2] },
    Link { ends: [DVec3; 2], two_way: bool, cost: Option<f64>, seconds: f64 },
}

impl Stage {
    pub(crate) fn add_door(&mut self, door: &Section<DoorKeys>) -> Result<()> {
        let (ends, height) = (required!(door.ends)?, door.height);
        let keys: Vec<_> = door.keys.iter().map(Label::name).collect();
        let implied = if keys.is_empty() { DoorPosition::Open } else { DoorPosition::Locked };
        let state = door.state.unwrap_or(implied);
        let marker = if ends.0.is_text() { ends.0.text()? } else { "door" };
        let name = door.name.as_ref().map_or(marker.into(), Label::name);
        // In a side view its ends are its foot and its top, and it stands across the plane.
        let across = self.level.is_side_view().then_some(DVec3::Z * self.units_per_meter);
        let form = |ends: [DVec3; 2]| {
            let (low, high) = span(&ends);
            let (ends, height) =
                across.map_or((ends, height), |it| ([low - it, low + it], high.y - low.y));
            Form::Door { ends, height, state, keys: keys.clone() }
        };
        self.add(door, &name, 0.0..f64::INFINITY, self.segments(ends)?.into_iter().map(form))
    }

    pub(crate) fn add_obstacle(&mut self, keys: &Section<ObstacleKeys>) -> Result<()> {
        let exclusive =
            [["outline", "at"], ["outline", "radius"], ["outline", "size"], ["size", "radius"]];
        if let Some([one, other]) = exclusive.iter().find(|pair| pair.iter().all(|it| keys.has(it)))
        {
            let message = format!("an obstacle has `{one}` or `{other}`, not both");
            return Err(keys.error(other, message));
        }
        let route = self.route(keys.route.as_ref())?;
        let shape = |at| match keys.size {
            Some(size) => Obstacle::block(at, size.xyz().into()),
            None => Obstacle::disc(at, keys.radius, 0.0),
        };
        let shapes: Vec<_> = match (&keys.outline, &keys.at, route.first()) {
            (Some(outline), ..) => {
                self.outlines(outline, 2)?.iter().map(|it| polygon(it)).collect()
            }
            (None, None, Some(&start)) => vec![shape(start)],
            _ => {
                let places = self.places(required!(keys.at)?)?.into_iter();
                places.map(|it| shape(it.at).with_facing(it.facing.unwrap_or(DVec2::X))).collect()
            }
        };
        let forms = shapes.into_iter().map(|shape| {
            let facing = keys.facing.map_or(shape.facing, |facing| facing.0);
            let obstacle = shape.with_height(keys.height).with_facing(facing);
            Form::Obstacle { obstacle, route: route.clone(), speed: keys.speed }
        });
        self.add(keys, &keys.name.0, keys.from..keys.until, forms)
    }

    pub(crate) fn add_area(&mut self, area: &Section<AreaKeys>) -> Result<()> {
        let outlines = self.outlines(required!(area.outline)?, 3)?.into_iter();
        let (is_side_view, depth) = (self.level.is_side_view(), self.units_per_meter);
        let reach = if is_side_view { 0.0 } else { HEIGHT * self.units_per_meter / 2.0 };
        // It covers the floor of its corners, and none above or below.
        let forms = outlines.map(|mut outline| {
            let (low, high) = span(&outline);
            if is_side_view {
                let corners = [(low.x, -depth), (high.x, -depth), (high.x, depth), (low.x, depth)];
                outline = corners.map(|(x, z)| DVec3::new(x, low.y, z)).into();
            }
            Form::Area { outline, heights: [low.y - reach, high.y + area.height.unwrap_or(reach)] }
        });
        self.add(area, &required!(area.kind)?.0, area.from..area.until, forms)
    }

    pub(crate) fn add_link(&mut self, link: &Section<LinkKeys>) -> Result<()> {
        let LinkKeys { two_way, cost, seconds, .. } = **link;
        let ends = self.segments(required!(link.ends)?)?.into_iter();
        let forms = ends.map(|ends| Form::Link { ends, two_way, cost, seconds });
        self.add(link, &link.kind.0, link.from..link.until, forms)
    }

    fn add<T>(
        &mut self,
        entry: &Section<T>,
        name: &Name,
        life: Range<f64>,
        forms: impl Iterator<Item = Form>,
    ) -> Result<()> {
        if life.is_empty() {
            return Err(entry.error("until", "`until` must be later than `from`"));
        }
        self.fixtures.extend(forms.map(|form| {
            let (name, life, written) = (name.clone(), life.clone(), entry.span().clone());
            Fixture { name, form, life, written, handle: None }
        }));
        Ok(())
    }
}

/// The least and the greatest of each coordinate.
fn span(points: &[DVec3]) -> (DVec3, DVec3) {
    points.iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), &it| {
        (low.min(it), high.max(it))
    })
}

fn polygon(corners: &[DVec3]) -> Obstacle {
    let at = corners.iter().sum::<DVec3>() / corners.len() as f64;
    let corners = corners.iter().map(|corner| DVec2::new(corner.x - at.x, corner.z - at.z));
    Obstacle::new(Footprint::Polygon(corners.collect()), at, 0.0)
}
