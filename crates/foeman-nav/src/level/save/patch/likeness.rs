//! Tells a patched level from a different one, by the corners that the two have in common.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};

use crate::geometry::{power_of_two_above, ring};
use crate::scene::Placed;
use crate::{Bounds, Chunk};

/// Corners count as the same within this share of the level's size.
const RESOLUTION: f64 = 1.0 / 65_536.0;
/// The corners of a box, or the ends of a rectangle's sides.
const CORNERS_OF_A_BOX: usize = 8;
/// An edit of up to this many boxes is a patch even if that is most of a small level.
const SMALL_EDIT: usize = 4;

/// A place, and for the end of a side the way that the side leaves it. Two mazes on one grid share
/// half of their places, but far fewer of those.
type Corner = [i64; 5];

/// Whether the second is likely an edit of the first: it keeps two thirds of the plainer one's
/// corners and a third of the other's, or it covers much the same ground and differs by little.
pub(super) fn is_same_place(old: &[&Placed], new: &[&Placed]) -> bool {
    let [before, after] = [old, new]
        .map(|chunks| chunks.iter().fold(Bounds::EMPTY, |all, chunk| all.union(chunk.bounds)));
    let view = |chunks: &[&Placed]| chunks.iter().find_map(|chunk| chunk.view());
    if !before.overlaps(&after) || view(old) != view(new) {
        return false;
    }
    let both = before.union(after);
    let step = power_of_two_above(RESOLUTION * both.size().max_element());
    let [old, new] = [old, new].map(|chunks| corners(chunks, step));
    let (fewer, more) = (old.len().min(new.len()), old.len().max(new.len()));
    let shared = old.intersection(&new).count();

    let is_mostly_kept = 3 * shared >= 2 * fewer && 3 * shared >= more;
    let area = |bounds: Bounds| bounds.size().element_product();
    let is_small_edit = more - shared <= SMALL_EDIT * CORNERS_OF_A_BOX
        && shared >= CORNERS_OF_A_BOX / 2
        && 2.0 * area(before.within(after)) >= area(both);
    is_mostly_kept || is_small_edit
}

fn corners(chunks: &[&Placed], step: f64) -> BTreeSet<Corner> {
    let corner = |at: DVec3, way: DVec2| {
        let (at, way) = ((at / step).round(), (8.0 * way.normalize_or_zero()).round());
        [at.x, at.y, at.z, way.x, way.y].map(|number| number as i64)
    };
    let on_ground = |at: DVec2, way| corner(DVec3::new(at.x, 0.0, at.y), way);
    let mut all = BTreeSet::new();
    for chunk in chunks {
        let (walls, pillars) = match &chunk.source {
            Chunk::Plan(plan) => (&plan.walls, &plan.pillars),
            Chunk::Grid(grid) => (&grid.walls, &grid.pillars),
            Chunk::Side(side) => {
                let outlines = side.solids.iter().chain(&side.one_way).flatten();
                all.extend(outlines.map(|at| corner(at.extend(0.0), DVec2::ZERO)));
                continue;
            }
            Chunk::Voxels(it) => {
                all.extend(it.solid.iter().map(|&cube| corner(it.corner(cube), DVec2::ZERO)));
                continue;
            }
            Chunk::Platform(_) => continue,
            Chunk::Walkable(it) => {
                // Baked ground shifts with the cells of the bake, and what was modelled does not.
                let mesh = if it.solid.vertices.is_empty() { &it.ground } else { &it.solid };
                all.extend(mesh.vertices.iter().map(|&at| corner(at, DVec2::ZERO)));
                continue;
            }
        };
        let sides = walls.iter().flat_map(|wall| ring::sides(&wall.outline)).map(<[_; 2]>::from);
        for [a, b] in sides.chain(chunk.rim.iter().copied()) {
            all.extend([on_ground(a, b - a), on_ground(b, a - b)]);
        }
        for pillar in pillars {
            let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
            all.extend(ways.map(|way| on_ground(pillar.at, way)));
        }
    }
    all
}
