//! What a level holds for bodies that are on no surface: volumes, ledges and platforms.

use std::sync::Arc;

use glam::DVec3;

use super::Level;
use crate::limits::AREA_KINDS;
use crate::memo::Memo;
use crate::scene::View;
use crate::side::{Ledges, Walker};
use crate::volume::{Octree, Volume};
use crate::{Access, ChunkId, LevelError, Platform, SideView, check};

/// Each is built when it is first asked for. Copies of a level share them until they differ.
#[derive(Clone, Debug, Default)]
pub(super) struct Spaces {
    /// By radius. They depend only on the chunks.
    pub(super) octrees: Arc<Memo<f64, Octree>>,
    pub(super) ledges: Arc<Memo<Walker, Ledges>>,
}

impl Level {
    /// The space that a ball can fly through. It passes no door that stops `access`, keeps out of the
    /// areas that this may not enter, and does not leave an area of the kind `within`.
    ///
    /// The first call for a radius builds its octree, as does the first after a change of chunks.
    #[inline]
    pub fn volume(
        &self,
        radius: f64,
        access: &Access,
        within: Option<u8>,
    ) -> Result<Volume<'_>, LevelError> {
        check::positive("a flyer's radius", radius)?;
        let kinds = (0..AREA_KINDS as u8).filter(|_| access.has_costs() || within.is_some());
        let fenced = kinds
            .filter(|&it| access.forbids(it) || within == Some(it))
            .fold(0, |all, it| all | 1 << it);
        let octree = self.spaces.octrees.get(&radius, || Octree::new(&self.scene, radius));
        Ok(Volume { octree, solids: self.scene.solids_for(Some(access.keys), fenced) })
    }

    /// The floors and ladders of a side view for a kind of walker. Any other level has none.
    ///
    /// The first call for a walker finds them, as does the first after any change.
    pub fn ledges(&self, walker: &Walker) -> Result<&Ledges, LevelError> {
        check::positive("a walker's radius", walker.radius)?;
        check::positive("a walker's height", walker.height)?;
        check::positive("a walker's speed", walker.speed)?;
        check::positive("a walker's acceleration", walker.acceleration)?;
        walker.jump.iter().try_for_each(crate::Jump::check)?;
        Ok(self.spaces.ledges.get(walker, || Ledges::new(&self.scene, *walker)))
    }

    /// Whether it is seen from the side.
    #[inline]
    pub fn is_side_view(&self) -> bool {
        self.scene.view == View::Side
    }

    /// Whether it is a voxel map, which has no ground.
    pub fn is_voxel_map(&self) -> bool {
        self.scene.view == View::Voxels
    }

    /// If it is a voxel map: its solids as boxes, each by its least and its greatest corner.
    pub fn voxel_boxes(&self) -> Vec<[DVec3; 2]> {
        let shapes = self.is_voxel_map().then(|| &self.scene.fixed_tree().shapes);
        shapes.into_iter().flatten().map(|it| it.0.bounds()).map(|it| [it.min, it.max]).collect()
    }

    /// Its chunks, if it is seen from the side.
    pub fn side_views(&self) -> impl Iterator<Item = &SideView> {
        self.scene.side_views()
    }

    /// The chunks that are platforms, oldest first.
    pub fn platforms(&self) -> impl Iterator<Item = (ChunkId, &Platform)> {
        self.scene.platforms().map(|(id, platform)| (ChunkId(id), platform))
    }

    /// One of those.
    pub fn platform(&self, id: ChunkId) -> Option<&Platform> {
        self.scene.chunks.get(id.0)?.platform()
    }

    /// The point that two numbers stand for: x and y in a side view, and else x and z on the lowest
    /// floor there.
    pub fn point_at(&self, first: f64, second: f64) -> DVec3 {
        if self.is_side_view() {
            return DVec3::new(first, second, 0.0);
        }
        DVec3::new(first, self.ground(glam::DVec2::new(first, second)).unwrap_or(0.0), second)
    }

    /// Call it once the chunks have changed.
    pub(super) fn forget_shapes(&mut self) {
        (Arc::make_mut(&mut self.scene).shapes.fixed, self.spaces.octrees) = Default::default();
    }
}
