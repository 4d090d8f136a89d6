//! Standing room for a group.

use std::collections::{BTreeSet, VecDeque};

use foeman::{
    DVec2, DVec3,
    nav::{Access, Surface},
};

/// A square lattice on the floor of a level.
pub(super) struct Block<'a> {
    pub(super) surface: &'a Surface,
    pub(super) spacing: f64,
}

impl Block<'_> {
    /// The `count` lattice points that are reached first on foot from `centre`, so that a group
    /// fills its room and never stands behind a wall.
    pub(super) fn about(&self, centre: DVec3, count: usize) -> Result<Vec<DVec3>, String> {
        if count == 1 {
            return Ok(vec![centre]);
        }
        let surface = self.surface;
        let start = surface.nearest(centre, surface.size().height.max(self.spacing));
        let start = start.ok_or("there is no floor here for a group to stand on")?;

        let access = Access::default();
        let mut points = Vec::with_capacity(count);
        let mut reached = BTreeSet::from([(0, 0)]);
        let mut frontier = VecDeque::from([((0, 0), start)]);
        while let Some(((x, z), spot)) = frontier.pop_front() {
            points.push(surface.point(spot));
            if points.len() == count {
                return Ok(points);
            }
            for (dx, dz) in [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
                let cell: (i32, i32) = (x + dx, z + dz);
                let to = start.at() + DVec2::new(cell.0.into(), cell.1.into()) * self.spacing;
                let ray = surface.ray(spot, to, &access);
                if ray.wall.is_none() && reached.insert(cell) {
                    frontier.push_back((cell, ray.end));
                }
            }
        }
        Err(format!("there is room here for {} of the {count} at this `spacing`", points.len()))
    }
}
