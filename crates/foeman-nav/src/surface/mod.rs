//! Where the centre of a body of one size may be.

mod clusters;
mod costs;
mod doors;
mod face;
mod forbidden;
mod found;
pub(crate) mod gates;
mod links;
mod nearest;
mod open;
mod stitch;
mod summary;
mod tiles;
mod walk;
mod zones;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub(crate) use clusters::Cluster;
pub(crate) use face::{Face, NONE};
use found::Found;
pub use found::{FoundLink, Traversal};
use gates::Graph;
use glam::{DVec2, DVec3};
pub(crate) use links::Hop;
pub use summary::{Island, Passage, Summary};
use tiles::Tile;
pub use walk::Ray;
use zones::Zones;

use crate::build::{Layout, TileKey};
use crate::geometry::{Bounds, Tree, raised};
use crate::{Access, BodySize, DoorState};

/// The ground less a body's radius all round every wall. On it, the body is a point.
///
/// Paths and collisions use this one shape, so a body that follows a path never meets a wall. A centre
/// on it is less than 1% of the radius into a wall, and a gap 2% wider than the body is open.
#[derive(Clone, Debug)]
pub struct Surface {
    pub(crate) size: BodySize,
    pub(crate) layout: Layout,
    /// Changes whenever anything does, and is shared only with exact copies. It is only ever compared.
    pub(crate) edition: u64,
    pub(crate) faces: Vec<Face>,
    free_faces: Vec<u32>,
    last_stamp: u32,
    /// Those that have any faces, in the order of their keys.
    tiles: Vec<(TileKey, Tile)>,
    tile_tree: Tree,
    pub(crate) clusters: Vec<Cluster>,
    free_clusters: Vec<u32>,
    /// Made when they are first needed after a change, so that a run of changes makes them once.
    zones: OnceLock<Arc<Zones>>,
    pub(crate) doors: BTreeMap<u32, DoorState>,
    /// Each way of taking each link that this body can use.
    pub(crate) hops: Vec<Hop>,
    found: Found,
    /// The face of each end of each hop, with the hop's number, in order.
    hop_ends: Vec<(u32, u32)>,
    /// Made when it is first needed after a change.
    pub(crate) graph: OnceLock<Arc<Graph>>,
    pub(crate) has_landmarks: bool,
    pub(crate) has_heights: bool,
    /// The rectangle round the level's ground.
    pub(crate) ground: Bounds,
}

/// A place on a [`Surface`].
///
/// It stays valid until the level changes near it. After that it is still safe to use: each call
/// first moves it to the nearest place on the new surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub(crate) at: DVec2,
    pub(crate) height: f64,
    pub(crate) face: u32,
    pub(crate) stamp: u32,
}

impl Spot {
    /// Its x and z.
    #[inline]
    pub fn at(self) -> DVec2 {
        self.at
    }

    /// Its position, with the height of the ground.
    #[inline]
    pub fn point(self) -> DVec3 {
        raised(self.at, self.height)
    }
}

impl Surface {
    /// The size of body that it is for.
    pub fn size(&self) -> BodySize {
        self.size
    }

    /// Places this close together count as one: about a ten-thousandth of the radius.
    #[inline]
    pub fn tolerance(&self) -> f64 {
        self.layout.tolerance()
    }

    /// A spot's position, with the height of the ground.
    #[inline]
    pub fn point(&self, spot: Spot) -> DVec3 {
        spot.point()
    }

    /// Whether the spot is of this surface as it is now.
    #[inline]
    pub fn holds(&self, spot: Spot) -> bool {
        self.faces.get(spot.face as usize).is_some_and(|face| face.stamp == spot.stamp)
    }

    /// The spot itself if the surface holds it, and otherwise the nearest place that is not far from it.
    #[inline]
    pub fn refresh(&self, spot: Spot) -> Option<Spot> {
        if self.holds(spot) { Some(spot) } else { self.nearest(spot.point(), self.far()) }
    }

    /// Whether two spots are on one island: joined by ground, doors and links, whoever may use them.
    ///
    /// [`Search::reachable`](crate::Search::reachable) answers for one agent and the doors as they are.
    pub fn connected(&self, one: Spot, other: Spot) -> bool {
        self.island(one).is_some_and(|island| Some(island) == self.island(other))
    }

    /// The number of a spot's island. Islands are numbered from 0, and afresh after each change.
    pub fn island(&self, spot: Spot) -> Option<usize> {
        self.refresh(spot).map(|spot| self.zones()[self.zone(spot.face) as usize].island as usize)
    }

    /// The convex polygons that make it up, for drawing.
    pub fn polygons(&self) -> impl Iterator<Item = Vec<DVec3>> {
        self.live_faces()
            .map(|(_, face)| face.corners().map(|at| raised(at, face.height(at))).collect())
    }

    /// Further than this from the surface, a point is not meant to be on it.
    pub(crate) fn far(&self) -> f64 {
        (10.0 * self.size.radius).max(0.1 * self.ground.size().length())
    }

    #[inline]
    pub(crate) fn face(&self, face: u32) -> &Face {
        &self.faces[face as usize]
    }

    /// In an order that does not depend on how the level came to be as it is.
    pub(crate) fn live_faces(&self) -> impl Iterator<Item = (u32, &Face)> {
        self.tiles.iter().flat_map(|(_, tile)| &tile.faces).map(|&face| (face, self.face(face)))
    }

    /// For each face, its place among the [live ones](Self::live_faces).
    pub(crate) fn face_places(&self) -> Vec<usize> {
        let mut places = vec![0; self.faces.len()];
        self.live_faces().enumerate().for_each(|(place, (face, _))| places[face as usize] = place);
        places
    }

    #[inline]
    pub(crate) fn spot(&self, face: u32, at: DVec2) -> Spot {
        Spot { at, height: self.face(face).height(at), face, stamp: self.face(face).stamp }
    }

    /// Whether an agent may step from one face to the next.
    #[inline]
    pub(crate) fn admits(&self, from: &Face, to: &Face, access: &Access) -> bool {
        let door_admits = |side: &(u32, bool)| {
            from.mark.doors.contains(side)
                || access.passes_doors
                || self.doors.get(&side.0).is_none_or(|door| door.admits(access.keys))
        };
        (!access.forbids(to.mark.area) || access.forbids(from.mark.area))
            && to.mark.doors.iter().all(door_admits)
    }

    /// Whether an agent could step into a cluster from ordinary ground.
    pub(crate) fn welcomes(&self, cluster: u32, access: &Access) -> bool {
        let face = self.face(self.clusters[cluster as usize].faces[0]);
        !access.forbids(face.mark.area) && self.admits(&Face::default(), face, access)
    }

    /// The face across an edge, if the agent may step into it.
    #[inline]
    pub(crate) fn across(&self, face: &Face, edge: usize, access: &Access) -> Option<u32> {
        let to = face.edges[edge].to;
        (to != NONE && self.admits(face, self.face(to), access)).then_some(to)
    }
}
