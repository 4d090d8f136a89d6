//! Moves a 2D level to where an engine draws it.

use foeman_nav::{DVec2, DVec3};

use crate::{Geometry, LevelFile};

impl LevelFile {
    /// Moves a 2D level and its markers in their plane: along x and z, or in a side view x and y.
    /// A 3D level stays where it is.
    pub fn shift(&mut self, by: DVec2) {
        let shift = |corner: &mut DVec2| *corner += by;
        let (walls, pillars) = match &mut self.geometry {
            Geometry::Grid(grid) => {
                shift(&mut grid.origin);
                (&mut grid.walls, &mut grid.pillars)
            }
            Geometry::Plan(plan) => {
                plan.floors.iter_mut().flatten().for_each(shift);
                (&mut plan.walls, &mut plan.pillars)
            }
            Geometry::Side(side) => {
                let boxes = side.ladders.iter_mut().chain([&mut side.bounds]);
                let shapes =
                    side.solids.iter_mut().chain(&mut side.one_way).chain(&mut side.hazards);
                boxes
                    .flat_map(|it| [&mut it.min, &mut it.max])
                    .chain(shapes.flatten())
                    .for_each(shift);
                return self.shift_markers(by.extend(0.0));
            }
            Geometry::Voxels(_) | Geometry::Navmesh(_) | Geometry::Triangles(..) => return,
        };
        let corners = walls.iter_mut().flat_map(|wall| &mut wall.outline);
        corners.chain(pillars.iter_mut().map(|pillar| &mut pillar.at)).for_each(shift);
        self.shift_markers(DVec3::new(by.x, 0.0, by.y));
    }

    fn shift_markers(&mut self, by: DVec3) {
        self.markers.iter_mut().for_each(|marker| marker.move_points(|at| at + by));
    }
}
