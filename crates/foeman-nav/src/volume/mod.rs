//! Open space, as a ball that flies or swims finds it.

mod leaves;
mod octree;
mod search;
mod smooth;

use glam::DVec3;
pub(crate) use octree::Octree;
pub use search::VolumeSearch;

use crate::scene::Solids;

/// How often a ball is pushed out of the nearest solid before it counts as wedged.
const PUSHES: usize = 6;

/// The space that a ball of one radius can move through, with the doors and obstacles as they are.
///
/// Its points are the ball's centre. [`Level::volume`](crate::Level::volume) gives one, and a
/// [`VolumeSearch`] finds paths in it.
#[derive(Clone, Copy)]
pub struct Volume<'a> {
    pub(crate) octree: &'a Octree,
    pub(crate) solids: Solids<'a>,
}

impl std::fmt::Debug for Volume<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Volume").field("radius", &self.radius()).finish_non_exhaustive()
    }
}

impl Volume<'_> {
    /// The ball's.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.octree.radius
    }

    /// The side of the smallest cells that are searched. A gap is sure to be found if it is this
    /// much wider than the ball.
    pub fn cell(&self) -> f64 {
        self.octree.cell
    }

    /// Whether the ball fits at a point. It may touch.
    pub fn is_free(&self, at: DVec3) -> bool {
        self.confined(at) == at && self.solids.is_free(at, 0.999 * self.radius())
    }

    /// Whether the ball can go straight between two points. One that starts in a wall may leave it.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        self.solids.is_clear(from, to, self.radius())
    }

    /// How far the ball at a point can go in any direction and touch nothing, up to `most`.
    pub fn clearance(&self, at: DVec3, most: f64) -> f64 {
        let nearest = self.solids.nearest(at, most + self.radius());
        nearest.map_or(most, |point| point.distance(at) - self.radius())
    }

    /// Where a straight flight towards a point ends, and the normal of the solid that ended it.
    pub fn ray(&self, from: DVec3, to: DVec3) -> (DVec3, Option<DVec3>) {
        let inside = self.confined(to);
        match self.solids.sweep(from, inside, self.radius()) {
            Some((share, normal)) => (from.lerp(inside, share), Some(normal)),
            None => (inside, (inside - to).try_normalize()),
        }
    }

    /// Moves the ball towards a point, sliding along whatever is in the way.
    pub fn slide(&self, mut from: DVec3, mut to: DVec3) -> DVec3 {
        let mut last: Option<DVec3> = None;
        for _ in 0..3 {
            let (end, Some(normal)) = self.ray(from, to) else { return to };
            let left = to - end;
            let crease = last.and_then(|last| last.cross(normal).try_normalize());
            let mut along = left.reject_from_normalized(normal);
            if let Some(crease) = crease.filter(|_| last.is_some_and(|last| along.dot(last) < 0.0))
            {
                along = left.project_onto_normalized(crease);
            }
            (from, to, last) = (end, end + along, Some(normal));
        }
        from
    }

    /// The nearest point inside the map, for a level that has one. In a side view its z is 0.
    #[inline]
    pub fn confined(&self, at: DVec3) -> DVec3 {
        self.octree.limits.closest(at)
    }

    /// A place near a point at which the ball fits, no further than `within` from it. One on a
    /// floor is lifted off that.
    pub fn nearest(&self, point: DVec3, within: f64) -> Option<DVec3> {
        if !point.is_finite() {
            return None;
        }
        let radius = self.radius();
        // A point on a floor lies on neither side of it.
        let mut at = self.confined(point);
        if !self.solids.is_free(at, 0.01 * radius) {
            at = self.confined(at + DVec3::Y * (0.05 * radius));
        }
        for _ in 0..PUSHES {
            let Some(solid) = self.solids.nearest(at, 0.9999 * radius) else {
                return Some(at).filter(|at| at.distance(point) <= within);
            };
            let Some(away) = (at - solid).try_normalize() else { break };
            at = self.confined(solid + away * (1.001 * radius));
        }
        self.nearest_leaf(point, within)
    }

    /// Whether two such balls could not pass each other at a point, going along a unit vector.
    pub fn is_narrow(&self, at: DVec3, way: DVec3) -> bool {
        let (needed, (side, up)) = (2.1 * self.radius(), across(way));
        let room = |towards: DVec3| self.ray(at, at + towards * needed).0.distance(at);
        let slants = [(side + up).normalize(), (side - up).normalize()];
        [side, up].into_iter().chain(slants).all(|it| room(it) + room(-it) < 0.99 * needed)
    }

    /// The share of a straight flight after which the ball first comes within `margin` of a solid.
    pub fn first_near(&self, from: DVec3, to: DVec3, margin: f64) -> Option<f64> {
        let wide = self.radius() + margin;
        let sweep = || self.solids.sweep(from, to, wide).map(|touch| touch.0);
        if self.solids.is_free(from, wide) { sweep() } else { Some(0.0) }
    }
}

/// Two unit vectors at right angles to a third and to each other, the first of them level.
fn across(way: DVec3) -> (DVec3, DVec3) {
    let side = way.cross(DVec3::Y).normalize_or(DVec3::Z);
    (side, side.cross(way))
}
