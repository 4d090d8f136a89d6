//! What the readers of 2D files share.

mod canvas;
mod lattice;

use foeman_nav::{DVec2, Wall};

pub(crate) use canvas::Canvas;
pub(crate) use lattice::{Block, Lattice, Layout};

use crate::{Geometry, LevelFile};

/// Multiplies the lengths of a 2D file. Those of a 3D file were scaled as they were read.
pub(crate) fn scale(file: &mut LevelFile, scale: f64) {
    let (floors, walls): (&mut [Vec<DVec2>], &mut [Wall]) = match &mut file.geometry {
        Geometry::Grid(grid) => {
            grid.cell *= scale;
            grid.origin *= scale;
            (&mut [], &mut grid.walls)
        }
        Geometry::Plan(plan) => (&mut plan.floors, &mut plan.walls),
        Geometry::Voxels(voxels) => {
            voxels.cell *= scale;
            (&mut [], &mut [])
        }
        Geometry::Navmesh(_) | Geometry::Triangles(..) | Geometry::Side(_) => return,
    };
    let outlines = floors.iter_mut().chain(walls.iter_mut().map(|wall| &mut wall.outline));
    outlines.flatten().for_each(|corner| *corner *= scale);
    file.tile_size = file.tile_size.map(|size| size * scale);
    file.markers.iter_mut().for_each(|marker| marker.move_points(|point| point * scale));
}

/// The corners of the rectangle between two opposite ones.
pub(crate) fn rectangle(min: DVec2, max: DVec2) -> Vec<DVec2> {
    vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

/// The least and the greatest coordinates.
pub(crate) fn bounds(points: &[DVec2]) -> (DVec2, DVec2) {
    let widen = |(min, max): (DVec2, DVec2), &point| (min.min(point), max.max(point));
    points.iter().fold((DVec2::INFINITY, DVec2::NEG_INFINITY), widen)
}
