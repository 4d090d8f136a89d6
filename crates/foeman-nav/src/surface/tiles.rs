//! Building a surface, and rebuilding the tiles that a change touches.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::stitch::Seam;
use super::{Face, Hop, NONE, Surface};
use crate::build::{self, Drafts, INFLUENCE, Layout, TileKey, with_neighbours};
use crate::geometry::{Bands, Bounds, Tree};
use crate::scene::Scene;
use crate::{BodySize, DoorState};

#[derive(Clone, Debug)]
pub(super) struct Tile {
    pub(super) faces: Vec<u32>,
    /// The faces as they were drafted, before seams divided their edges.
    pub(super) parts: Vec<Drafts>,
    pub(super) face_tree: Tree,
    pub(super) face_bands: Bands,
    pub(super) seams: Vec<Seam>,
    pub(super) seam_tree: Tree,
    pub(super) clusters: Vec<u32>,
}

impl Surface {
    /// Each pass of [`join`](Self::join) has to be over for all tiles before the next begins.
    pub(crate) const JOINING_PASSES: usize = 4;

    /// The same surface in other tiles. It holds none of this one's spots.
    pub(crate) fn with_layout(&self, scene: &Scene, layout: Layout) -> Self {
        let mut surface = Self::empty(scene, self.size, layout, self.last_stamp);
        surface.rebuild(scene, &scene.chunk_bounds());
        surface
    }

    pub(crate) fn empty(scene: &Scene, size: BodySize, layout: Layout, last_stamp: u32) -> Self {
        Self {
            size,
            layout,
            edition: 0,
            graph: OnceLock::new(),
            has_landmarks: false,
            faces: Vec::new(),
            free_faces: Vec::new(),
            last_stamp,
            tiles: Vec::new(),
            tile_tree: Tree::default(),
            clusters: Vec::new(),
            free_clusters: Vec::new(),
            zones: OnceLock::new(),
            doors: BTreeMap::new(),
            hops: Vec::new(),
            found: Default::default(),
            hop_ends: Vec::new(),
            has_heights: scene.has_heights(),
            ground: Bounds::EMPTY,
        }
    }

    /// Catches up with a scene that has changed inside these rectangles, or in its links.
    pub(crate) fn rebuild(&mut self, scene: &Scene, changed: &[Bounds]) {
        changed.iter().for_each(|&bounds| self.doubt_links(bounds));
        let keys = self.keys_near(scene, changed).into_iter();
        let tiles: Vec<_> = keys.map(|key| (key, self.redraft(scene, key, changed))).collect();
        self.put_tiles(scene, tiles);
    }

    /// The parts of a tile, once the scene has changed inside these rectangles.
    pub(crate) fn redraft(&self, scene: &Scene, key: TileKey, changed: &[Bounds]) -> Vec<Drafts> {
        build::redraft(scene, self.size, &self.layout, key, self.parts(key), changed)
    }

    /// The tiles that changes inside these rectangles can affect.
    pub(crate) fn keys_near(&self, scene: &Scene, changed: &[Bounds]) -> BTreeSet<TileKey> {
        let margin = INFLUENCE * build::clearance(self.size.radius, &self.layout);
        let mut keys = BTreeSet::new();
        for window in changed.iter().map(|bounds| bounds.grown(margin)) {
            // Only where there was ground or now is, however large the change.
            keys.extend(self.tile_tree.overlapping(window).map(|i| self.tiles[i].0));
            for (_, chunk) in scene.chunks.within(window) {
                keys.extend(self.layout.keys(chunk.bounds.within(window)));
            }
        }
        keys
    }

    /// Replaces some tiles, and joins them to the rest.
    pub(crate) fn put_tiles(
        &mut self,
        scene: &Scene,
        tiles: impl IntoIterator<Item = (TileKey, Vec<Drafts>)>,
    ) {
        let (old_hops, mut beside) = (self.forget_links(), Vec::new());
        let mut tiles_came_or_went = false;
        for (key, parts) in tiles {
            // Most tiles that a change only comes near have the same faces as before.
            if self.parts(key) == parts {
                continue;
            }
            tiles_came_or_went |= self.replace_tile(key, parts);
            beside.extend(with_neighbours(key));
        }
        if tiles_came_or_went {
            self.index_tiles();
        }
        let touched: BTreeSet<usize> =
            beside.into_iter().filter_map(|key| self.tile_position(key).ok()).collect();
        for pass in 0..Self::JOINING_PASSES {
            for &tile in &touched {
                self.join(pass, tile);
            }
        }
        self.take_fixtures(scene, &old_hops);
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub(crate) fn index_tiles(&mut self) {
        self.tile_tree = Tree::new(self.tiles.iter().map(|tile| self.layout.square(tile.0)));
    }

    /// Does one pass of joining a tile to those round it, and says how many faces the tile has.
    pub(crate) fn join(&mut self, pass: usize, position: usize) -> usize {
        let passes: [fn(&mut Self, usize); Self::JOINING_PASSES] =
            [Self::stitch, Self::find_twins, Self::find_clusters, Self::find_borders];
        passes[pass](self, position);
        self.tiles[position].1.faces.len()
    }

    /// The last step of a change of tiles: the doors' states and the links.
    pub(crate) fn take_fixtures(&mut self, scene: &Scene, old_hops: &[Hop]) {
        self.ground = scene.bounds();
        self.doors = scene.doors.iter().map(|(id, door)| (id, door.state)).collect();
        self.place_links(scene, old_hops);
        self.zones.take();
        self.reindex(false);
    }

    /// Drops the graph for long trips, and says whether the next is to have landmarks.
    pub(crate) fn reindex(&mut self, has_landmarks: bool) {
        (self.graph, self.has_landmarks, self.edition) =
            (OnceLock::new(), has_landmarks, new_edition());
    }

    /// Makes the surface hold none of the spots that it held.
    pub(crate) fn shift_stamps(&mut self, by: u32) {
        let shift = |stamp: &mut u32| *stamp = stamp.wrapping_add(by).max(1);
        self.faces
            .iter_mut()
            .filter(|face| face.stamp != 0)
            .for_each(|face| shift(&mut face.stamp));
        let ends = self.hops.iter_mut().flat_map(|hop| [&mut hop.from, &mut hop.to]);
        ends.for_each(|end| shift(&mut end.stamp));
        self.last_stamp = self.last_stamp.wrapping_add(by);
        self.edition = new_edition();
    }

    /// The faces of each tile as they were drafted.
    pub(crate) fn drafts(&self) -> impl Iterator<Item = (TileKey, &[Drafts])> {
        self.tiles.iter().map(|(key, tile)| (*key, &tile.parts[..]))
    }

    pub(crate) fn set_door(&mut self, door: u32, state: DoorState) {
        self.doors.insert(door, state);
        self.edition = new_edition();
    }

    pub(super) fn tile_position(&self, key: TileKey) -> Result<usize, usize> {
        self.tiles.binary_search_by_key(&key, |tile| tile.0)
    }

    fn parts(&self, key: TileKey) -> &[Drafts] {
        self.tile_position(key).map_or(&[], |position| &self.tiles[position].1.parts)
    }

    /// Says whether the tile had faces and has none, or the reverse.
    pub(crate) fn replace_tile(&mut self, key: TileKey, parts: Vec<Drafts>) -> bool {
        self.doubt_links(self.layout.square(key));
        let position = self.tile_position(key);
        if let Ok(i) = position {
            let old = &self.tiles[i].1;
            old.faces.iter().for_each(|&face| self.faces[face as usize] = Face::default());
            self.free_faces.extend(old.faces.iter().rev());
            self.free_clusters.extend(&old.clusters);
        }
        let tile = (!parts.is_empty()).then(|| self.install(key, parts));
        let came_or_went = position.is_ok() != tile.is_some();
        match (position, tile) {
            (Ok(i), Some(tile)) => self.tiles[i].1 = tile,
            (Ok(i), None) => drop(self.tiles.remove(i)),
            (Err(i), Some(tile)) => self.tiles.insert(i, (key, tile)),
            (Err(_), None) => {}
        }
        came_or_went
    }

    fn install(&mut self, key: TileKey, parts: Vec<Drafts>) -> Tile {
        let (seams, mut faces) = (Seam::all(&parts, &self.layout, key), Vec::new());
        let drafts = parts.iter().flat_map(|part| &part.faces);
        for draft in drafts.clone() {
            let slot = self.free_faces.pop().unwrap_or(self.faces.len() as u32);
            self.faces.resize_with(self.faces.len().max(slot as usize + 1), Face::default);
            self.last_stamp = self.last_stamp.wrapping_add(1).max(1);
            self.faces[slot as usize] = Face {
                stamp: self.last_stamp,
                cluster: NONE,
                plate: draft.plate.clone(),
                mark: draft.mark.clone(),
                ..Face::default()
            };
            faces.push(slot);
        }
        let bounds: Vec<Bounds> =
            drafts.map(|draft| Bounds::around(draft.polygon.iter().map(|side| side.0))).collect();
        let (face_bands, face_tree) =
            (Bands::new(self.layout.square(key), &bounds), Tree::new(bounds));
        let seam_tree = Tree::new(seams.iter().map(|seam| seam.bounds));
        Tile { faces, parts, face_tree, face_bands, seams, seam_tree, clusters: Vec::new() }
    }
}

fn new_edition() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
