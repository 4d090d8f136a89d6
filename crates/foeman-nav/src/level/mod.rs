//! A level: what it is made of, and a surface for each size of body.

mod changes;
mod edit;
mod outline;
mod preparation;
mod save;
mod sizes;
mod slot;
mod spaces;
mod stand_ins;
mod tiling;
mod validate;

use std::sync::{Arc, Mutex, PoisonError};

pub use changes::Change;
use changes::Log;
use glam::{DVec2, DVec3};
pub use outline::{Block, Floor, Outline};
pub use preparation::Preparation;
pub use save::{Blueprint, Patch};
use save::{Edit, Journal};
use slot::Slot;
use spaces::Spaces;
use stand_ins::StandIns;

use crate::build::{Layout, Scale};
use crate::limits::MAX_TILES;
use crate::scene::{Placed, Scene};
use crate::search::Indexer;
use crate::{
    BodySize, Bounds, Chunk, Grid, Hit, LevelError, Mesh, Plan, Surface, SurfaceId, Walkable, check,
};

/// The ground and what stands on it. Every change takes effect before its call returns.
///
/// A clone is cheap: it shares the geometry with its original until one of them is changed.
#[derive(Clone, Debug)]
pub struct Level {
    /// Shared with copies until one of them changes, as each surface is.
    scene: Arc<Scene>,
    scale: Scale,
    surfaces: Vec<Slot>,
    stand_ins: Arc<StandIns>,
    spaces: Spaces,
    /// How far [`catch_up`](Self::catch_up) has got.
    indexer: Arc<Mutex<Option<Indexer>>>,
    /// The number of the next handle, of any kind.
    next_id: u32,
    log: Log,
    journal: Journal,
}

impl Level {
    /// A level of one chunk, which has the number 0.
    pub fn new(chunk: Chunk) -> Result<Self, LevelError> {
        let placed = Placed::new(chunk)?;
        let scale = Scale { bounds: placed.bounds, corners: placed.corners as u32 };
        let mut scene =
            Scene { view: placed.view().ok_or(LevelError::NoFloor)?, ..Scene::default() };
        scene.chunks.put([(0, Arc::new(placed))]);
        Ok(Self::unprepared(scene, scale, 1, Log::default()))
    }

    fn unprepared(scene: Scene, scale: Scale, next_id: u32, log: Log) -> Self {
        let (scene, journal) = (Arc::new(scene), Journal::default());
        Self {
            scene,
            scale,
            surfaces: Vec::new(),
            stand_ins: Arc::default(),
            spaces: Spaces::default(),
            indexer: Arc::default(),
            next_id,
            log,
            journal,
        }
    }

    /// A flat level from drawn polygons.
    pub fn from_plan(plan: &Plan) -> Result<Self, LevelError> {
        Self::new(Chunk::Plan(plan.clone()))
    }

    /// A flat level from a tile map.
    pub fn from_grid(grid: &Grid) -> Result<Self, LevelError> {
        Self::new(Chunk::Grid(grid.clone()))
    }

    /// A level from a ready-made navigation mesh in metres, used as it is by bodies of every size.
    ///
    /// For a mesh that reaches right up to the walls, or is in other units, see [`Walkable`].
    pub fn from_navmesh(mesh: &Mesh) -> Result<Self, LevelError> {
        Self::new(Chunk::Walkable(Walkable::new(mesh.clone()).with_margin(f64::INFINITY)))
    }

    /// Makes long trips as quick to find as they were before the level was last changed.
    ///
    /// A new surface knows the distances from a few landmarks, which guide long searches past dead
    /// ends. Measuring them is work over the whole level, so a change drops them instead; opening and
    /// shutting doors does not. Call this when there is a millisecond or two to spare.
    /// It counts as a change that neither opens nor closes anything.
    pub fn optimize(&mut self) {
        self.journal.note(Edit::Optimize, &0u8);
        if !self.surfaces.iter().all(Slot::has_landmarks) {
            self.log_change(Change { rebuilt: false, ..Change::new(self.bounds(), false, false) });
        }
        let lacking = self.surfaces.iter_mut().filter(|slot| !slot.has_landmarks());
        for surface in lacking.filter_map(|slot| slot.edit(true)) {
            surface.reindex(true);
            surface.graph();
        }
    }

    /// Does about `budget` nodes' worth of the work that a change leaves to the next long search.
    /// No result depends on whether it was called.
    pub fn catch_up(&self, budget: u64) {
        let mut indexer = self.indexer.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut spent, ready) = (0, self.surfaces.iter().filter_map(Slot::ready));
        for surface in ready.filter(|surface| surface.graph.get().is_none()) {
            indexer.take_if(|it| !it.is_for(surface));
            let begun = indexer.get_or_insert_with(|| Indexer::new(surface));
            while let Some(cost) = begun.take_step(surface) {
                spent += cost;
                if spent >= budget {
                    return;
                }
            }
        }
        *indexer = None;
    }

    /// The surface that [`prepare`](Self::prepare) built.
    ///
    /// # Panics
    ///
    /// If the handle is from another level. [`get_surface`](Self::get_surface) does not.
    #[inline]
    pub fn surface(&self, id: SurfaceId) -> &Surface {
        self.get_surface(id).expect("the handle is of this level")
    }

    /// The surface with this handle, if there is one.
    #[inline]
    pub fn get_surface(&self, id: SurfaceId) -> Option<&Surface> {
        match self.surfaces.get(id.0 as usize).and_then(Slot::ready) {
            Some(surface) => Some(surface),
            None => self.build_surface(id),
        }
    }

    /// The surface for a size of body, if that size has been prepared.
    pub fn surface_for(&self, size: BodySize) -> Option<&Surface> {
        self.surface_id(size).map(|id| self.surface(id))
    }

    /// The first wall, floor, obstacle or closed door on the line of sight between two points.
    ///
    /// A ray may start or end on a floor or wall. One that is not finite meets nothing.
    pub fn ray(&self, from: DVec3, to: DVec3) -> Option<Hit> {
        self.scene.ray(from, to)
    }

    /// How many closed doors a line passes through or over. Among stacked floors, only those that it
    /// clears by less than `head_room`.
    pub(crate) fn doors_across(&self, from: DVec3, to: DVec3, head_room: f64) -> usize {
        self.scene.doors_across(from, to, head_room)
    }

    /// The rectangle round all of the ground.
    pub fn bounds(&self) -> Bounds {
        self.scene.bounds()
    }

    /// Whether all of the ground is at height 0.
    pub fn is_flat(&self) -> bool {
        !self.scene.has_heights()
    }

    /// The height of the lowest floor at a place, if there is one. A flat level is at 0 everywhere.
    pub fn ground(&self, at: DVec2) -> Option<f64> {
        if self.is_flat() { Some(0.0) } else { self.scene.floors_at(at).min_by(f64::total_cmp) }
    }

    fn check_tiles(&self, layout: &Layout, added: Option<Bounds>) -> Result<(), LevelError> {
        let all = self.scene.chunks.iter().map(|(_, chunk)| chunk.bounds).chain(added);
        let tiles = all.map(|bounds| layout.count(bounds)).fold(0, usize::saturating_add);
        check::count("tiles", tiles, MAX_TILES)
    }
}
