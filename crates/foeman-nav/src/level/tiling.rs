//! Makes the tiles smaller when fixtures crowd them.
//!
//! The work on a tile, and its table of ways across, grow with the square of what is in it. With a
//! bounded number of fixtures in each tile, the whole level costs in proportion to their number.

use std::sync::Arc;

use glam::DVec2;

use super::{Change, Level};
use crate::build::Layout;
use crate::geometry::{Bounds, flat, power_of_two_above};
use crate::limits::MAX_TILES;
use crate::scene::{Scene, Spread};

/// The most fixtures that a fixture shares its tile with, on average.
const FIXTURES_IN_A_TILE: usize = 12;
/// An empty tile takes about as much work as this many pairs of fixtures in one tile.
const PAIRS_FOR_A_TILE: usize = 4;
/// Smaller tiles use no more than this many, which leaves room for chunks that are added later.
const MOST_TILES: usize = MAX_TILES / 16;

impl Level {
    /// Called after a fixture is added. It looks eight times for each doubling of their number.
    pub(super) fn fit_tiles(&mut self) {
        let Scene { obstacles, doors, areas, links, .. } = &*self.scene;
        let count = obstacles.len() + doors.len() + areas.len() + links.len();
        if !count.is_multiple_of((count.next_power_of_two() / 16).max(1)) {
            return;
        }
        let widest =
            power_of_two_above(self.scale.tile_width().min(self.bounds().size().max_element()));
        let (fixtures, mut width) = (self.scene.fixture_bounds(), widest);
        while self.is_worth_halving(&fixtures, width) {
            width /= 2.0;
        }
        if width == widest {
            return;
        }
        self.scale = self.scale.with_tile_width(width);
        self.log_change(Change::new(self.bounds(), false, false));
        self.stand_ins = Arc::default();
        for surface in self.surfaces.iter_mut().filter_map(|slot| slot.edit(false)) {
            let layout = Layout::new(self.scale, surface.size.radius);
            if layout != surface.layout {
                *surface = surface.with_layout(&self.scene, layout);
            }
        }
    }

    fn is_worth_halving(&self, fixtures: &[Bounds], width: f64) -> bool {
        let tiles_of =
            |bounds: Bounds| ((bounds.size() * 2.0 / width).ceil() + 1.0).element_product();
        let tiles = self.scene.chunks.iter().map(|(_, chunk)| tiles_of(chunk.bounds)).sum::<f64>();
        // A fixture that is larger than the tiles would be in more of them, and not in emptier ones.
        let small = fixtures.iter().filter(|bounds| bounds.size().max_element() < width / 2.0);
        let tile_of =
            |at: DVec2| ((at - self.scale.bounds.min) / width).floor().as_i64vec2().to_array();
        let mut keys: Vec<_> = small.map(|bounds| tile_of(bounds.min)).collect();
        keys.sort_unstable();
        let pairs = keys.chunk_by(|a, b| a == b).map(|run| (run.len() as u64).pow(2)).sum::<u64>();
        (1.0..=MOST_TILES as f64).contains(&tiles)
            && pairs > (FIXTURES_IN_A_TILE * keys.len() + PAIRS_FOR_A_TILE * tiles as usize) as u64
    }
}

impl Scene {
    /// The rectangles round the obstacles, doors and areas, and round each end of each link.
    fn fixture_bounds(&self) -> Vec<Bounds> {
        let ends = self.links.values().flat_map(|link| [link.from, link.to]);
        (self.obstacles.iter().map(|(_, obstacle)| obstacle.spread()))
            .chain(self.doors.iter().map(|(_, door)| door.spread()))
            .chain(self.areas.iter().map(|(_, area)| area.spread()))
            .chain(ends.map(|end| Bounds::around([flat(end)])))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use foeman_base::Rng;
    use glam::{DVec3, dvec2};

    use crate::{Area, BodySize, Bounds, Door, DoorState, Level, Link, Obstacle, Plan, SurfaceId};

    /// The sum over the tiles of the square of the faces and ends of links in each.
    fn work(level: &Level) -> usize {
        let surface = level.surface(SurfaceId(0));
        let faces = surface.live_faces().map(|(_, face)| face.middle());
        let ends = surface.hops.iter().flat_map(|hop| [hop.from.at, hop.to.at]);
        let mut keys: Vec<_> = faces.chain(ends).map(|at| surface.layout.key(at)).collect();
        keys.sort_unstable();
        keys.chunk_by(|a, b| a == b).map(|run| run.len().pow(2)).sum()
    }

    fn furnished(kind: usize, count: usize, is_in_play: bool) -> Level {
        let floor = Bounds { min: dvec2(0.0, 0.0), max: dvec2(200.0, 200.0) };
        let mut level = Level::from_plan(&Plan::new([floor.ring()])).unwrap();
        if is_in_play {
            level.prepare(BodySize::default()).unwrap();
        }
        let mut random = Rng::new(1);
        for _ in 0..count {
            let [x, z] = [(); 2].map(|()| f64::from(random.bits() as u32 % 19_000) / 100.0 + 5.0);
            let ends = [DVec3::new(x, 0.0, z), DVec3::new(x + 1.0, 0.0, z)];
            let square = Bounds::around([dvec2(x, z)]).grown(1.0).ring();
            match kind {
                0 => level.add_door(&Door::new(ends, 2.0, DoorState::Open)).map(drop),
                1 => level.add_obstacle(&Obstacle::disc(ends[0], 0.5, 2.0)).map(drop),
                2 => level.add_area(&Area::new(square, 1)).map(drop),
                _ => level.add_link(&Link::new(ends[0], ends[1])).map(drop),
            }
            .unwrap();
        }
        level.prepare(BodySize::default()).unwrap();
        level
    }

    #[test]
    fn sixteen_times_the_fixtures_make_about_sixteen_times_the_work() {
        for kind in 0..4 {
            let [few, many] = [50, 800].map(|count| work(&furnished(kind, count, false)));
            assert!(many < 32 * few, "kind {kind}: {few} and {many}");
        }
    }

    #[test]
    fn fixtures_added_in_play_give_the_level_that_they_give_from_the_start_or_from_a_save() {
        for kind in 0..4 {
            let in_play = furnished(kind, 70, true);
            let shape = |level: &Level| {
                let surface = level.surface(SurfaceId(0));
                let hops = surface.hops.iter().map(|hop| (hop.from.at, surface.island(hop.to)));
                (surface.polygons().collect::<Vec<_>>(), hops.collect::<Vec<_>>())
            };
            assert!(shape(&in_play) == shape(&furnished(kind, 70, false)));
            assert!(shape(&in_play) == shape(&Level::from_bytes(&in_play.to_bytes()).unwrap()));
        }
    }
}
