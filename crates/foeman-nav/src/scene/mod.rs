//! What a level is made of, before any body's size is taken into account.

mod cells;
mod chunk;
pub(crate) mod shapes;
mod shelf;
mod sight;
pub(crate) mod solid;
mod solids;
pub(crate) mod terrain;
mod weld;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use chunk::Placed;
use glam::DVec2;
pub(crate) use shelf::{Shelf, Spread};
pub use sight::Hit;
use solid::Solid;
use solids::ShapeCache;
pub(crate) use solids::Solids;

use crate::geometry::ring::Ring;
use crate::geometry::{Bounds, flat};
use crate::{Area, Chunk, Door, Link, Obstacle, Platform, SideView};

/// What kind of chunks a scene has, platforms aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum View {
    /// Plans and grids.
    #[default]
    Flat,
    Meshes,
    Side,
    Voxels,
}

/// Everything in a level, by the numbers of the handles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) chunks: Shelf<Arc<Placed>>,
    pub(crate) obstacles: Shelf<(Obstacle, Solid)>,
    pub(crate) doors: Shelf<Door>,
    /// Each with its outline untangled.
    pub(crate) areas: Shelf<(Area, Vec<Ring>)>,
    pub(crate) links: BTreeMap<u32, Link>,
    pub(crate) view: View,
    pub(crate) shapes: ShapeCache,
}

impl Scene {
    pub(crate) fn has_heights(&self) -> bool {
        self.view != View::Flat
    }

    pub(crate) fn side_views(&self) -> impl Iterator<Item = &SideView> {
        self.chunks.iter().filter_map(|(_, it)| {
            if let Chunk::Side(side) = &it.source { Some(side) } else { None }
        })
    }

    pub(crate) fn platforms(&self) -> impl Iterator<Item = (u32, &Platform)> {
        self.chunks.iter().filter_map(|(id, chunk)| Some((id, chunk.platform()?)))
    }

    /// The rectangle round all of the ground.
    pub(crate) fn bounds(&self) -> Bounds {
        self.chunks.iter().fold(Bounds::EMPTY, |all, (_, chunk)| all.union(chunk.bounds))
    }

    pub(crate) fn chunk_bounds(&self) -> Vec<Bounds> {
        self.chunks.iter().map(|(_, chunk)| chunk.bounds).collect()
    }

    /// The rectangles inside which another scene would give other faces.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Bounds> {
        [
            self.chunks.differences(&other.chunks, Arc::ptr_eq),
            self.obstacles.differences(&other.obstacles, |a, b| a.0 == b.0),
            self.doors.differences(&other.doors, |a, b| (a.ends, a.height) == (b.ends, b.height)),
            self.areas.differences(&other.areas, |a, b| a.0 == b.0),
        ]
        .concat()
    }

    /// The stretches of the edge of flat ground whose rectangles reach into a window.
    pub(crate) fn rim_within(&self, window: Bounds) -> impl Iterator<Item = [DVec2; 2]> {
        let chunks = self.chunks.select(move |bounds| bounds.overlaps(&window));
        chunks.flat_map(move |(_, it)| it.rim_tree.overlapping(window).map(|i| it.rim[i]))
    }

    /// The heights of the walkable meshes at a place.
    pub(crate) fn floors_at(&self, at: DVec2) -> impl Iterator<Item = f64> {
        let chunks = self.chunks.select(move |bounds| bounds.contains(at));
        let terrains = chunks.filter_map(|chunk| chunk.1.terrain.as_ref());
        terrains.flat_map(move |terrain| terrain.floors_at(at))
    }

    /// The walls, pillars and obstacles whose rectangles pass a test.
    pub(crate) fn solids(
        &self,
        test: impl Fn(&Bounds) -> bool + Copy,
    ) -> impl Iterator<Item = &Solid> {
        let chunks = self.chunks.select(test);
        let fixed = chunks
            .flat_map(move |(_, chunk)| chunk.solid_tree.select(test).map(|i| &chunk.solids[i]));
        fixed.chain(self.obstacles.select(test).map(|(_, obstacle)| &obstacle.1))
    }
}

impl Spread for Arc<Placed> {
    fn spread(&self) -> Bounds {
        self.reach()
    }
}

impl Spread for (Obstacle, Solid) {
    fn spread(&self) -> Bounds {
        self.1.bounds
    }
}

impl Spread for Door {
    fn spread(&self) -> Bounds {
        Bounds::around(self.ends.map(flat))
    }
}

impl Spread for (Area, Vec<Ring>) {
    fn spread(&self) -> Bounds {
        Bounds::around(self.0.outline.iter().copied())
    }
}
