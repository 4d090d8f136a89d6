//! The leaves of the octree. Those that an obstacle, a door or an area reaches into are divided as
//! they are met, so a change to those builds nothing.

use glam::{DVec3, UVec3};

use super::Volume;
use super::octree::{BLOCKED, Cube, FREE, TIGHT};

#[derive(Clone, Copy, Debug)]
pub(super) struct Leaf {
    pub(super) cube: Cube,
    /// Only its middle is known to be free.
    pub(super) is_tight: bool,
}

impl Volume<'_> {
    /// Visits the leaves that are not blocked and have any cell from `low` to `high`.
    #[inline]
    pub(super) fn leaves(&self, low: UVec3, high: UVec3, visit: &mut impl FnMut(Leaf)) {
        let (mut node, mut cube) = (self.octree.nodes[0], self.octree.root());
        // Down to the least cube that holds both, with no branching.
        let differ = (low ^ high).max_element();
        while node < TIGHT && differ < cube.side / 2 {
            let bits = (low & (cube.side / 2)).min(UVec3::ONE);
            let nth = bits.x | bits.y << 1 | bits.z << 2;
            (node, cube) = (self.octree.nodes[(node + nth) as usize], cube.child(nth));
        }
        self.descend(node, cube, [low, high], visit);
    }

    fn descend(
        &self,
        node: u32,
        cube: Cube,
        [low, high]: [UVec3; 2],
        visit: &mut impl FnMut(Leaf),
    ) {
        if node == BLOCKED {
            return;
        }
        if node >= TIGHT {
            let is_tight = node == TIGHT || cube.side == 1;
            if self.solids.has_loose() && self.octree.bounds(cube).is_empty() {
                return;
            }
            if !(self.solids.has_loose() && self.is_touched(cube, is_tight)) {
                return visit(Leaf { cube, is_tight });
            }
            if is_tight {
                return;
            }
        }
        let half = cube.corner + cube.side / 2;
        let (lower, upper) = (low.cmplt(half).bitmask(), high.cmpge(half).bitmask());
        for nth in (0..8).filter(|nth| (nth & upper | !nth & lower) == 7) {
            let child = if node == FREE { FREE } else { self.octree.nodes[(node + nth) as usize] };
            self.descend(child, cube.child(nth), [low, high], visit);
        }
    }

    fn is_touched(&self, cube: Cube, is_tight: bool) -> bool {
        let bounds = self.octree.bounds(cube);
        let (at, reach) = match is_tight {
            true => (self.octree.middle(cube), self.radius()),
            false => (bounds.middle(), bounds.size().length() / 2.0 + self.radius()),
        };
        let is_near = |point: DVec3| point.distance_squared(at) < reach * reach;
        self.solids.any_loose(|it| is_near(it.closest(at)), |it| is_near(it.closest(at)))
    }

    /// Visits the leaves that share a face with one.
    #[inline]
    pub(super) fn neighbours(&self, Cube { corner, side }: Cube, visit: &mut impl FnMut(Leaf)) {
        for axis in 0..3 {
            for layer in [corner[axis].wrapping_sub(1), corner[axis] + side] {
                let (mut low, mut high) = (corner, corner + (side - 1));
                (low[axis], high[axis]) = (layer, layer);
                if layer < self.octree.side {
                    self.leaves(low, high, visit);
                }
            }
        }
    }

    /// Visits the leaves that come within so many of the smallest cells of a point.
    pub(super) fn leaves_round(&self, at: DVec3, cells: u32, visit: &mut impl FnMut(Leaf)) {
        let last = UVec3::splat(self.octree.side - 1);
        let own = ((at - self.octree.origin) / self.octree.cell).as_uvec3().min(last);
        self.leaves(own.saturating_sub(UVec3::splat(cells)), (own + cells).min(last), visit);
    }

    /// The point of a leaf that is known to be free and is nearest to another.
    #[inline]
    pub(super) fn point_in(&self, leaf: Leaf, near: DVec3) -> DVec3 {
        match leaf.is_tight {
            true => self.octree.middle(leaf.cube),
            false => self.octree.bounds(leaf.cube).closest(near),
        }
    }

    pub(super) fn nearest_leaf(&self, point: DVec3, within: f64) -> Option<DVec3> {
        let (mut cells, mut best) = (1, None::<DVec3>);
        while best.is_none()
            && f64::from(cells / 2) * self.cell() <= within
            && cells <= self.octree.side
        {
            self.leaves_round(point, cells, &mut |leaf| {
                let at = self.point_in(leaf, point);
                if best.is_none_or(|best| at.distance_squared(point) < best.distance_squared(point))
                {
                    best = Some(at);
                }
            });
            cells *= 2;
        }
        best.filter(|best| best.distance(point) <= within)
    }

    /// The opposite corners of each free box of the octree that a height passes through, for
    /// drawing. Those of the smallest size are left out unless the ball fits their middle.
    pub fn cells_at(&self, height: f64) -> Vec<[DVec3; 2]> {
        let (tree, mut found) = (self.octree, Vec::new());
        let last = UVec3::splat(tree.side - 1);
        let layer = (((height - tree.origin.y) / tree.cell) as u32).min(last.y);
        self.leaves(UVec3::ZERO.with_y(layer), last.with_y(layer), &mut |leaf| {
            let bounds = tree.bounds(leaf.cube);
            found.push([bounds.min, bounds.max]);
        });
        found
    }

    /// The opposite corners of the space that is searched.
    pub fn bounds(&self) -> [DVec3; 2] {
        [self.octree.room.min, self.octree.room.max]
    }
}
