//! A coarse picture of where a cluster ends, which answers most short rays without a walk.

use glam::DVec2;

use super::{NONE, Spot, Surface};
use crate::Bounds;

/// Cells along a tile: one row is one word.
const SIDE: usize = 64;
/// In a cluster of fewer faces a walk is quick anyway.
const LEAST_FACES: usize = 6;
/// The rim is drawn this many cells thick, which is far more than any rounding.
const SLACK: f64 = 0.01;

/// The cells of a tile that a cluster's walls and borders touch.
#[derive(Debug)]
pub(crate) struct Rim {
    origin: DVec2,
    per_unit: f64,
    rows: [u64; SIDE],
}

impl Rim {
    pub(super) fn new(surface: &Surface, cluster: u32, tile: Bounds) -> Option<Self> {
        let faces = &surface.clusters[cluster as usize].faces;
        if faces.len() < LEAST_FACES {
            return None;
        }
        let mut rim =
            Self { origin: tile.min, per_unit: SIDE as f64 / tile.size().x, rows: [0; SIDE] };
        for face in faces.iter().map(|&face| surface.face(face)) {
            for (i, edge) in face.edges.iter().enumerate() {
                if edge.to == NONE || surface.face(edge.to).cluster != cluster {
                    rim.draw(face.ends(i).map(|end| rim.in_cells(end)));
                }
            }
        }
        Some(rim)
    }

    #[inline]
    fn in_cells(&self, at: DVec2) -> DVec2 {
        (at - self.origin) * self.per_unit
    }

    fn draw(&mut self, [a, b]: [DVec2; 2]) {
        let pieces = (b - a).abs().min_element() as u32 + 1;
        let point = |i: u32| a + (b - a) * (f64::from(i) / f64::from(pieces));
        for piece in 0..pieces {
            let Bounds { min, max } = Bounds::around([piece, piece + 1].map(point)).grown(SLACK);
            let within = |at: DVec2| at.clamp(DVec2::ZERO, DVec2::splat(SIDE as f64 - 1.0));
            let (rows, columns) = cells(within(min), within(max));
            self.rows[rows].iter_mut().for_each(|row| *row |= columns);
        }
    }

    #[inline]
    fn misses(&self, area: Bounds) -> bool {
        let (min, max) = (self.in_cells(area.min), self.in_cells(area.max));
        if !(min.cmpge(DVec2::ZERO) & min.cmple(max) & max.cmplt(DVec2::splat(SIDE as f64))).all() {
            return false;
        }
        let (rows, columns) = cells(min, max);
        // Six rows at a time, the last one repeated, so that short rays all take the same branches.
        let touched = |first: usize| {
            (first..first + 6)
                .fold(0, |touched, row| touched | self.rows[row.min(rows.end - 1) % SIDE])
        };
        rows.clone().step_by(6).all(|first| touched(first) & columns == 0)
    }
}

/// The rows, and the bits of each, that a rectangle inside the tile covers.
#[inline]
fn cells(min: DVec2, max: DVec2) -> (std::ops::Range<usize>, u64) {
    let (min, max) = (min.as_ivec2().as_uvec2(), max.as_ivec2().as_uvec2());
    (min.y as usize..max.y as usize + 1, (u64::MAX << min.x) & (u64::MAX >> (63 - max.x)))
}

impl Surface {
    /// Whether a rectangle round a spot is known to hold no wall, door or change of ground. It may
    /// say no of one that holds none. It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    #[inline]
    pub fn is_open(&self, from: Spot, corners: [DVec2; 2]) -> bool {
        let [a, b] = corners;
        let area = Bounds { min: from.at.min(a).min(b), max: from.at.max(a).max(b) };
        let face = self.faces.get(from.face as usize).filter(|face| face.stamp == from.stamp);
        let rim = face.and_then(|face| self.clusters[face.cluster as usize].rim.as_ref());
        rim.is_some_and(|rim| rim.misses(area))
    }
}

#[cfg(test)]
mod tests {
    use foeman_base::Rng;
    use glam::{DVec3, dvec2};

    use crate::{Access, BodySize, Door, DoorState, Level, Obstacle, Pillar, Plan};

    #[test]
    fn no_ray_over_ground_that_is_said_to_be_open_meets_anything() {
        let mut dice = Rng::new(1);
        let mut share = || dice.share();
        let mut point = || dvec2(share(), share());
        let mut plan = Plan::default();
        plan.floors.push(vec![
            dvec2(0.0, 0.0),
            dvec2(60.0, 7.0),
            dvec2(60.0, 60.0),
            dvec2(0.0, 55.0),
        ]);
        plan.pillars.extend((0..30).map(|_| Pillar::new(point() * 60.0, 0.7)));
        let mut level = Level::from_plan(&plan).unwrap();
        let id = level.prepare(BodySize::default()).unwrap();
        let ends = [DVec3::new(10.0, 0.0, 10.0), DVec3::new(50.0, 0.0, 40.0)];
        level.add_door(&Door { ends, height: 2.0, state: DoorState::Shut }).unwrap();
        level.add_obstacle(&Obstacle::disc(DVec3::new(20.0, 0.0, 40.0), 3.0, 2.0)).unwrap();

        let (surface, mut open) = (level.surface(id), 0);
        for _ in 0..20_000 {
            let from = surface.nearest(crate::plane::raised(point() * 60.0, 0.0), 99.0).unwrap();
            let to = from.at() + (point() - 0.5) * 6.0;
            if surface.is_open(from, [to; 2]) {
                open += 1;
                assert_eq!(surface.ray(from, to, &Access::default()).wall, None, "{from:?} {to}");
            }
        }
        assert!(open > 8000, "only {open} were known to be open");
    }
}
