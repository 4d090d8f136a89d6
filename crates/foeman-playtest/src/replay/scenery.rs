//! The level, and the things in it that are not bodies.

use glam::DVec3;
use serde::{Serialize, Serializer};

use super::changes::Cost;

/// A map's corners are rounded to about a millionth of its size, which halves a page of a 3D level.
const MAP_DIGITS: f64 = 6.0;

/// A level seen from above.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Map {
    /// The ground, as polygons: each is an outer ring and then its holes. An edge that two polygons
    /// share is not drawn, so a triangle mesh serves too.
    #[serde(serialize_with = "polygons")]
    pub floors: Vec<Vec<Vec<DVec3>>>,
    /// The feet of walls that can be seen and flown over. Two corners make a fence.
    #[serde(serialize_with = "rings")]
    pub low_walls: Vec<Vec<DVec3>>,
    /// The level is seen from the side. The page then draws every point's y upwards, and the map's
    /// rings are [as it draws them](Self::drawn): its `floors` are the solids, and its `low_walls` the
    /// one-way platforms.
    pub is_side_view: bool,
    /// A side view's ladders and hazards.
    #[serde(serialize_with = "rings")]
    pub ladders: Vec<Vec<DVec3>>,
    /// As `ladders`.
    #[serde(serialize_with = "rings")]
    pub hazards: Vec<Vec<DVec3>>,
    /// The solids of a voxel map: the least and then the greatest corner of each box. The page draws
    /// them in place of the `floors`.
    #[serde(serialize_with = "points")]
    pub blocks: Vec<DVec3>,
    /// The corners of what the page shows at first, if that is more than the floors.
    #[serde(serialize_with = "points")]
    pub frame: Vec<DVec3>,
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
    /// The ground on which a blow is about to fall.
    Telegraph,
    /// A line that an agent has reserved to fire along.
    LineOfFire,
    /// The night over the whole level. Its radius is how dark, from 0 to 1.
    Darkness,
    /// A lamp, with the reach of its light.
    Lamp,
    /// One that has been put out.
    UnlitLamp,
    /// A body or another thing that agents can find.
    Evidence,
    /// The way by which a noise came to an agent, from its source.
    Sound,
    /// The deck of a moving platform.
    Platform,
    /// A box of the space that a free flyer searches.
    Cell,
}

/// Something in the level that is not a body.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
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
    /// A point of a side view, laid on the ground as the page shows it.
    pub fn drawn(point: DVec3) -> DVec3 {
        DVec3::new(point.x, 0.0, -point.y)
    }

    /// The map without what cannot be drawn, and without digits that cannot be seen.
    pub(super) fn tidied(mut self) -> Self {
        let is_ring = |ring: &[DVec3]| ring.len() >= 2 && ring.iter().all(|p| p.is_finite());
        self.floors.retain(|rings| !rings.is_empty() && rings.iter().all(|ring| is_ring(ring)));
        if !self.blocks.is_empty() {
            self.floors.clear();
        }
        self.low_walls.retain(|wall| is_ring(wall));

        let widen = |(low, high): (DVec3, DVec3), &p| (low.min(p), high.max(p));
        let (low, high) = self.rings().flatten().fold((DVec3::MAX, DVec3::MIN), widen);
        let scale = libm::exp10(MAP_DIGITS - libm::log10((high - low).max_element()).floor());
        if scale.is_normal() {
            for point in self.floors.iter_mut().flatten().chain(&mut self.low_walls).flatten() {
                *point = (*point * scale).round() / scale;
            }
        }
        self
    }

    fn rings(&self) -> impl Iterator<Item = &Vec<DVec3>> {
        self.floors.iter().flatten().chain(&self.low_walls)
    }
}

impl Prop {
    pub(super) fn is_drawable(&self) -> bool {
        !self.points.is_empty()
            && self.points.iter().all(|p| p.is_finite())
            && self.radius.is_finite()
    }
}

impl Cost for Map {
    fn cost(&self) -> usize {
        1 + self.blocks.len() + self.rings().map(Vec::len).sum::<usize>()
    }
}

impl Cost for Option<Prop> {
    fn cost(&self) -> usize {
        /// Its keys, label and unrounded numbers take far more room than a pose.
        const POINT: usize = 8;
        POINT * self.as_ref().map_or(1, |prop| prop.points.len())
    }
}

/// Points as `[x, y, z, x, y, z, ...]`.
fn flat(points: &[DVec3]) -> Vec<f64> {
    points.iter().flat_map(DVec3::to_array).collect()
}

fn points<S: Serializer>(points: &[DVec3], out: S) -> Result<S::Ok, S::Error> {
    flat(points).serialize(out)
}

fn rings<S: Serializer>(rings: &[Vec<DVec3>], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(rings.iter().map(|ring| flat(ring)))
}

fn polygons<S: Serializer>(polygons: &[Vec<Vec<DVec3>>], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(
        polygons.iter().map(|rings| rings.iter().map(|ring| flat(ring)).collect::<Vec<_>>()),
    )
}
