//! Standing room for a group.

use std::collections::{BTreeSet, VecDeque};

use foeman::{
    DVec3, Level,
    crowd::Space,
    nav::{Access, Spot},
};
use glam::{IVec3, Vec3Swizzles};

/// A square lattice on the floor of a level, or a cubic one in its air.
pub(super) struct Block<'a> {
    pub(super) level: &'a Level,
    pub(super) space: Space<'a>,
    pub(super) spacing: f64,
}

const NO_FLOOR: &str = "there is no floor here for a group to stand on";

impl Block<'_> {
    /// The `count` lattice points that are reached first from `centre`, so that a group fills its
    /// room and never stands behind a wall.
    pub(super) fn about(&self, centre: DVec3, count: usize) -> Result<Vec<DVec3>, String> {
        if count == 1 {
            return Ok(vec![centre]);
        }
        let is_at = |at: DVec3, to: DVec3| at.distance(to) < 1e-6 * self.spacing;
        match self.space {
            Space::Surface(size) => {
                let (surface, access) =
                    (self.level.surface_for(size).ok_or(NO_FLOOR)?, Access::default());
                let start =
                    surface.nearest(centre, size.height.max(self.spacing)).ok_or(NO_FLOOR)?;
                let ways = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
                let step = |spot, to: DVec3| {
                    Some(surface.ray(spot, to.xz(), &access))
                        .filter(|it| it.wall.is_none())
                        .map(|it| it.end)
                };
                self.fill(start, &ways.map(|(x, z)| IVec3::new(x, 0, z)), count, Spot::point, step)
            }
            Space::Volume(volume) => {
                let start = volume
                    .nearest(centre, self.spacing)
                    .ok_or("there is no room here for a group to fly in")?;
                let ways = IVec3::AXES.map(|axis| [axis, -axis]);
                self.fill(
                    start,
                    ways.as_flattened(),
                    count,
                    |at| at,
                    |at, to| is_at(volume.ray(at, to).0, to).then_some(to),
                )
            }
            Space::Ledges(ledges) => {
                let start = ledges
                    .nearest(centre, self.spacing)
                    .or_else(|| ledges.below(centre))
                    .ok_or(NO_FLOOR)?;
                let step = |hold, to: DVec3| {
                    Some(ledges.firm(ledges.abreast(hold, to)))
                        .filter(|&it| is_at(ledges.point(it).with_y(to.y), to))
                };
                self.fill(start, &[IVec3::X, IVec3::NEG_X], count, |hold| ledges.point(hold), step)
            }
        }
    }

    fn fill<T: Copy>(
        &self,
        start: T,
        ways: &[IVec3],
        count: usize,
        point: impl Fn(T) -> DVec3,
        step: impl Fn(T, DVec3) -> Option<T>,
    ) -> Result<Vec<DVec3>, String> {
        let mut points = Vec::with_capacity(count);
        let mut reached = BTreeSet::from([[0; 3]]);
        let mut frontier = VecDeque::from([(IVec3::ZERO, start)]);
        while let Some((cell, place)) = frontier.pop_front() {
            points.push(point(place));
            if points.len() == count {
                return Ok(points);
            }
            for cell in ways.iter().map(|&way| cell + way) {
                let next = step(place, point(start) + cell.as_dvec3() * self.spacing);
                frontier.extend(
                    next.filter(|_| reached.insert(cell.to_array())).map(|next| (cell, next)),
                );
            }
        }
        Err(format!("there is room here for {} of the {count} at this `spacing`", points.len()))
    }
}
