//! Building the surface for a size of body away from its level: a little at a time, or on another thread.

use std::sync::Arc;

use crate::build::{self, Drafts, Layout, TileKey};
use crate::scene::Scene;
use crate::search::Indexer;
use crate::{BodySize, Bounds, Surface};

/// What drafting costs for each face that it makes, counted in nodes of search. An empty tile counts as one face.
const COST_OF_DRAFTING: u64 = 16;
/// What one pass of joining costs for each face, counted in nodes.
const COST_OF_JOINING: u64 = 1;
/// What a whole surface usually costs, for each corner of the level and for each tile.
const COST_OF_A_CORNER: u64 = 50;
const COST_OF_A_TILE: u64 = 100;
/// What a whole surface usually costs, as a multiple of drafting it.
const DRAFTS_IN_A_SURFACE: u64 = 3;

/// A surface that is being built. It holds the level as it was at the start, and borrows nothing.
///
/// ```
/// # use foeman_nav::*;
/// # let room = [(0.0, 0.0), (20.0, 0.0), (20.0, 10.0), (0.0, 10.0)].map(DVec2::from);
/// # let mut level = Level::from_plan(&Plan::new([room]))?;
/// let mut preparation = level.begin_preparing(BodySize::new(1.2, 4.0))?;
/// while !preparation.advance(2000) {
///     // A frame of the game goes here.
/// }
/// let giant = level.finish_preparing(preparation)?;
/// assert_eq!(level.surface(giant).size().radius, 1.2);
/// # Ok::<(), LevelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Preparation {
    scene: Arc<Scene>,
    surface: Surface,
    has_landmarks: bool,
    stage: Stage,
    /// Nodes so far, and how many of them went on drafting.
    spent: u64,
    spent_drafting: u64,
}

#[derive(Clone, Debug)]
enum Stage {
    Drafting {
        keys: Vec<TileKey>,
        done: usize,
    },
    Joining {
        pass: usize,
        tile: usize,
    },
    /// The level has changed since the start, inside these rectangles.
    Updating {
        changed: Vec<Bounds>,
        keys: Vec<TileKey>,
    },
    Indexing(Box<Indexer>),
    Finished,
}

/// About how many nodes it costs to build a surface.
pub(super) fn estimate(scene: &Scene, layout: &Layout) -> u64 {
    let chunks = scene.chunks.iter().map(|(_, it)| (it.corners, layout.count(it.bounds)));
    let fixtures = scene.obstacles.len() + scene.doors.len() + scene.areas.len();
    let cost = |(corners, tiles)| COST_OF_A_CORNER * corners as u64 + COST_OF_A_TILE * tiles as u64;
    chunks.chain([(4 * fixtures, 0)]).map(cost).sum()
}

impl Preparation {
    pub(super) fn new(
        scene: &Arc<Scene>,
        size: BodySize,
        layout: Layout,
        has_landmarks: bool,
    ) -> Self {
        let surface = Surface::empty(scene, size, layout, 0);
        let keys = Vec::from_iter(surface.keys_near(scene, &scene.chunk_bounds()));
        let stage = Stage::Drafting { keys, done: 0 };
        Self { scene: scene.clone(), surface, has_landmarks, stage, spent: 0, spent_drafting: 0 }
    }

    /// One with nothing to do, for a size that its level has already.
    pub(super) fn needless(size: BodySize, layout: Layout) -> Self {
        Self { stage: Stage::Finished, ..Self::new(&Arc::default(), size, layout, true) }
    }

    pub(super) fn size(&self) -> BodySize {
        self.surface.size
    }

    /// Works on until about `budget` nodes of search could have been expanded, and says whether the
    /// surface is ready. It drafts a tile in one go, however small the budget.
    pub fn advance(&mut self, budget: u64) -> bool {
        let (limit, mut dearest) = (self.spent.saturating_add(budget), 0);
        loop {
            let cost = self.take_step();
            (self.spent, dearest) = (self.spent + cost, cost.max(dearest));
            if self.is_ready() || self.spent + dearest >= limit {
                return self.is_ready();
            }
        }
    }

    /// About how many nodes are left, going by the tiles that have been drafted.
    pub(super) fn work_left(&self) -> u64 {
        let drafting = match &self.stage {
            Stage::Drafting { keys, done } => {
                self.spent_drafting * keys.len() as u64 / (*done as u64).max(1)
            }
            _ => self.spent_drafting,
        };
        (DRAFTS_IN_A_SURFACE * drafting).saturating_sub(self.spent)
    }

    /// Takes on the work that a level's changes since the start call for. Changed tiles wait until
    /// the rest is ready, so call it again then.
    pub(super) fn follow(&mut self, scene: &Arc<Scene>, layout: Layout, has_landmarks: bool) {
        if layout != self.surface.layout || scene.view != self.scene.view {
            *self = Self::new(scene, self.size(), layout, has_landmarks);
        }
        self.has_landmarks = has_landmarks;
        if !self.is_ready() {
            return;
        }
        let changed = scene.differences(&self.scene);
        if changed.is_empty()
            && scene.links == self.scene.links
            && has_landmarks == self.surface.has_landmarks
        {
            scene.doors.iter().for_each(|(id, door)| self.surface.set_door(id, door.state));
        } else {
            let keys = Vec::from_iter(self.surface.keys_near(scene, &changed));
            self.stage = Stage::Updating { changed, keys };
        }
        self.scene = scene.clone();
    }

    /// Does all that is left, for a level as it is now.
    pub(super) fn finish(
        mut self,
        scene: &Arc<Scene>,
        layout: Layout,
        has_landmarks: bool,
    ) -> Surface {
        // Once for the level as it was, and once for its changes.
        for _ in 0..2 {
            self.follow(scene, layout, has_landmarks);
            self.advance(u64::MAX);
        }
        self.surface
    }

    /// Whether there is no work left to do.
    pub fn is_ready(&self) -> bool {
        matches!(self.stage, Stage::Finished)
    }

    /// Says what the step cost.
    fn take_step(&mut self) -> u64 {
        let Self { scene, surface, stage, .. } = self;
        match stage {
            Stage::Drafting { keys, done } => {
                if let Some(&key) = keys.get(*done) {
                    let parts = build::tile(scene, surface.size, &surface.layout, key);
                    let cost = cost_of_drafting(&parts);
                    surface.replace_tile(key, parts);
                    (*done, self.spent_drafting) = (*done + 1, self.spent_drafting + cost);
                    return cost;
                }
                surface.index_tiles();
                *stage = Stage::Joining { pass: 0, tile: 0 };
            }
            Stage::Joining { pass, tile } if *tile < surface.tile_count() => {
                *tile += 1;
                return COST_OF_JOINING * surface.join(*pass, *tile - 1) as u64;
            }
            Stage::Joining { pass, tile } if *pass + 1 < Surface::JOINING_PASSES => {
                (*pass, *tile) = (*pass + 1, 0);
            }
            Stage::Joining { .. } => {
                surface.take_fixtures(scene, &[]);
                surface.reindex(self.has_landmarks);
                *stage = Stage::Indexing(Box::new(Indexer::new(surface)));
            }
            Stage::Updating { changed, keys } => {
                if let Some(key) = keys.pop() {
                    let parts = surface.redraft(scene, key, changed);
                    let cost = cost_of_drafting(&parts);
                    surface.put_tiles(scene, [(key, parts)]);
                    return cost;
                }
                changed.iter().for_each(|&bounds| surface.doubt_links(bounds));
                surface.put_tiles(scene, []);
                surface.reindex(self.has_landmarks);
                *stage = Stage::Indexing(Box::new(Indexer::new(surface)));
            }
            Stage::Indexing(indexer) => match indexer.take_step(surface) {
                Some(cost) => return cost,
                None => *stage = Stage::Finished,
            },
            Stage::Finished => {}
        }
        0
    }
}

fn cost_of_drafting(parts: &[Drafts]) -> u64 {
    COST_OF_DRAFTING * (parts.iter().map(|part| part.faces.len() as u64).sum::<u64>() + 1)
}
