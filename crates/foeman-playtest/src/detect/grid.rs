//! Finds the bodies near a point. The cells wrap round, so a level of any size takes one small table.

use foeman::DVec2;

/// The width of a cell, in the largest of the bodies' radii.
const CELL_RADII: f64 = 8.0;
const NONE: u32 = u32::MAX;

pub(super) struct Grid {
    largest_radius: f64,
    /// Cells along each side; a power of two.
    side: i64,
    /// The last body in each cell, and for each body the one before it in its cell.
    last: Vec<u32>,
    before: Vec<u32>,
}

impl Grid {
    /// Of these places and radii.
    pub(super) fn new(bodies: impl ExactSizeIterator<Item = (DVec2, f64)> + Clone) -> Self {
        let largest_radius = bodies.clone().map(|(_, radius)| radius).fold(0.0, f64::max);
        let side = (bodies.len().isqrt() + 1).next_power_of_two();
        let (last, before) = (vec![NONE; side * side], Vec::with_capacity(bodies.len()));
        let mut grid = Self { largest_radius, side: side as i64, last, before };
        for ((at, _), body) in bodies.zip(0..) {
            let cell = grid.cell(grid.line(at.x), grid.line(at.y));
            grid.before.push(std::mem::replace(&mut grid.last[cell], body));
        }
        grid
    }

    /// The number of each body that reaches to within `distance` of a point, and of some others.
    pub(super) fn near(&self, at: DVec2, distance: f64) -> impl Iterator<Item = usize> {
        let reach = distance + self.largest_radius;
        let lines = move |centre: f64| {
            (self.line(centre - reach)..=self.line(centre + reach)).take(self.side as usize)
        };
        let cells = lines(at.y).flat_map(move |z| lines(at.x).map(move |x| self.cell(x, z)));
        let listed = |body: u32| (body != NONE).then_some(body as usize);
        cells.flat_map(move |cell| {
            std::iter::successors(listed(self.last[cell]), move |&body| listed(self.before[body]))
        })
    }

    /// The row or column that a coordinate lies in. Those either side of zero are one.
    fn line(&self, coordinate: f64) -> i64 {
        (coordinate / (CELL_RADII * self.largest_radius)) as i64
    }

    fn cell(&self, x: i64, z: i64) -> usize {
        ((z & (self.side - 1)) * self.side + (x & (self.side - 1))) as usize
    }
}

#[cfg(test)]
mod tests {
    use foeman_base::Rng;

    use super::*;

    #[test]
    fn it_lists_each_body_in_reach_exactly_once() {
        let mut rng = Rng::new(1);
        for (origin, spread) in [(0.0, 5.0), (0.0, 80.0), (-1e7, 3000.0)] {
            let mut point = || DVec2::new(rng.signed(), rng.signed()) * spread + origin;
            let bodies: Vec<_> = (0..200).map(|i| (point(), 0.3 + f64::from(i % 3))).collect();
            let grid = Grid::new(bodies.iter().copied());
            for distance in [0.0, 3.0, 40.0, 9000.0] {
                let at = point();
                let is_near = |&i: &usize| bodies[i].0.distance(at) <= distance + bodies[i].1;
                let mut found: Vec<_> = grid.near(at, distance).filter(is_near).collect();
                found.sort_unstable();
                assert_eq!(found, (0..200).filter(is_near).collect::<Vec<_>>());
            }
        }
    }
}
