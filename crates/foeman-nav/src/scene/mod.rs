//! What a level is made of, before any body's size is taken into account.

mod cells;
mod chunk;
mod shelf;
mod sight;
pub(crate) mod solid;
pub(crate) mod terrain;
mod weld;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use chunk::Placed;
use glam::DVec2;
pub(crate) use shelf::{Shelf, Spread};
pub use sight::Hit;
use solid::Solid;

use crate::geometry::ring::Ring;
use crate::geometry::{Bounds, flat};
use crate::{Area, Door, Link, Obstacle};

/// Everything in a level, by the numbers of the handles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) chunks: Shelf<Arc<Placed>>,
    pub(crate) obstacles: Shelf<(Obstacle, Solid)>,
    pub(crate) doors: Shelf<Door>,
    /// Each with its outline untangled.
    pub(crate) areas: Shelf<(Area, Vec<Ring>)>,
    pub(crate) links: BTreeMap<u32, Link>,
    /// Whether the ground is walkable meshes rather than plans and grids.
    pub(crate) has_heights: bool,
}

impl Scene {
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
