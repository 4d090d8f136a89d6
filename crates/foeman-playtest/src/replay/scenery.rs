//! The level, and the things in it that are not bodies.

use glam::DVec3;
use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::changes::Load;

/// A map's corners are rounded to about a millionth of its size, which halves a page of a 3D level.
const MAP_DIGITS: f64 = 6.0;

/// A level seen from above.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Map {
    /// The ground, as polygons: each is an outer ring and then its holes. An edge that two polygons
    /// share is not drawn, so a triangle mesh serves too.
    #[serde(serialize_with = "polygons")]
    pub floors: Vec<Vec<Vec<DVec3>>>,
    /// Walls that can be seen and flown over.
    pub low_walls: Vec<LowWall>,
}

/// A wall of limited height.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct LowWall {
    /// Its foot.
    #[serde(serialize_with = "points")]
    pub outline: Vec<DVec3>,
    /// How far it rises above its foot.
    pub height: f64,
}

/// How the page draws a prop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum PropKind {
    /// A named place or zone.
    #[default]
    Marker,
    /// A door that lets everybody through.
    OpenDoor,
    /// A door that lets nobody through.
    ShutDoor,
    /// A door for those who hold its key.
    LockedDoor,
    /// Something solid that was not part of the level.
    Obstacle,
    /// Ground with a cost of its own.
    Area,
    /// A jump, ladder or teleport from the first point to the last.
    Link,
    /// A link that can be taken both ways.
    TwoWayLink,
    /// A line through the points, such as a patrol.
    Route,
    /// A measured gap between two points.
    Passage,
    /// A projectile in flight.
    Shot,
    /// The reach of an explosion.
    Blast,
}

/// Something in the level that is not a body.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Prop {
    /// What it is.
    pub kind: PropKind,
    /// The text beside it.
    pub label: String,
    /// One point is a disc, two are a segment, and more are a polygon or the corners of a route.
    #[serde(serialize_with = "points")]
    pub points: Vec<DVec3>,
    /// How far the shape reaches beyond its points.
    pub radius: f64,
}

impl Map {
    /// The map without what cannot be drawn, and without digits that cannot be seen.
    pub(super) fn tidied(mut self) -> Self {
        let is_ring = |ring: &[DVec3]| ring.len() >= 3 && ring.iter().all(|p| p.is_finite());
        self.floors.retain(|rings| !rings.is_empty() && rings.iter().all(|ring| is_ring(ring)));
        self.low_walls.retain(|wall| is_ring(&wall.outline));

        let (low, high) = self
            .rings()
            .flatten()
            .fold((DVec3::MAX, DVec3::MIN), |(low, high), &p| (low.min(p), high.max(p)));
        let scale = libm::exp10(MAP_DIGITS - libm::log10((high - low).max_element()).floor());
        if scale.is_normal() {
            let walls = self.low_walls.iter_mut().map(|wall| &mut wall.outline);
            for point in self.floors.iter_mut().flatten().chain(walls).flatten() {
                *point = (*point * scale).round() / scale;
            }
        }
        self
    }

    fn rings(&self) -> impl Iterator<Item = &Vec<DVec3>> {
        self.floors.iter().flatten().chain(self.low_walls.iter().map(|wall| &wall.outline))
    }
}

impl Prop {
    pub(super) fn is_drawable(&self) -> bool {
        !self.points.is_empty()
            && self.points.iter().all(|p| p.is_finite())
            && self.radius.is_finite()
    }
}

impl Load for Map {
    fn load(&self) -> usize {
        1 + self.rings().map(Vec::len).sum::<usize>()
    }
}

impl Load for Option<Prop> {
    fn load(&self) -> usize {
        /// Its keys, label and unrounded numbers take far more room than a pose.
        const POINT: usize = 8;
        POINT * self.as_ref().map_or(1, |prop| prop.points.len())
    }
}

/// Points as `[x, y, z, x, y, z, ...]`.
struct Flat<'a>(&'a [DVec3]);

impl Serialize for Flat<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().flat_map(DVec3::to_array))
    }
}

fn points<S: Serializer>(points: &[DVec3], out: S) -> Result<S::Ok, S::Error> {
    Flat(points).serialize(out)
}

fn polygons<S: Serializer>(polygons: &[Vec<Vec<DVec3>>], out: S) -> Result<S::Ok, S::Error> {
    let mut list = out.serialize_seq(Some(polygons.len()))?;
    for rings in polygons {
        list.serialize_element(&rings.iter().map(|ring| Flat(ring)).collect::<Vec<_>>())?;
    }
    list.end()
}
