//! What a ball meets in the scene. The shapes are made when they are first asked for.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use glam::DVec3;

use super::Scene;
use super::shapes::Barrier;
use crate::space::{Cuboid, Shape, ShapeTree};

type Shapes = OnceLock<Arc<ShapeTree<Barrier>>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeCache {
    /// Copies of a scene share it until their chunks differ.
    pub(crate) fixed: Arc<Shapes>,
    pub(crate) loose: Shapes,
}

/// The shapes that stop one kind of body.
#[derive(Clone, Copy)]
pub(crate) struct Solids<'a> {
    scene: &'a Scene,
    pub(crate) fixed: &'a ShapeTree<Barrier>,
    loose: &'a ShapeTree<Barrier>,
    /// The keys that it holds; none if every door stops it, however that stands.
    keys: Option<u64>,
    /// The kinds of area whose border it does not cross, one to a bit.
    fenced: u16,
}

impl Scene {
    #[inline]
    pub(crate) fn fixed_tree(&self) -> &ShapeTree<Barrier> {
        self.shapes.fixed.get_or_init(|| Arc::new(ShapeTree::new(self.fixed_shapes())))
    }

    #[inline]
    pub(crate) fn solids_for(&self, keys: Option<u64>, fenced: u16) -> Solids<'_> {
        let loose = self.shapes.loose.get_or_init(|| Arc::new(ShapeTree::new(self.loose_shapes())));
        Solids { scene: self, fixed: self.fixed_tree(), loose, keys, fenced }
    }
}

impl Solids<'_> {
    /// Visits the shapes in boxes that pass a test, until a visit gives true. Says whether one did.
    #[inline]
    pub(crate) fn any(
        &self,
        test: impl Fn(&Cuboid) -> bool,
        mut visit: impl FnMut(&Shape) -> bool,
    ) -> bool {
        self.fixed.any(&test, |shape, _| visit(shape)) || self.any_loose(&test, visit)
    }

    #[inline]
    pub(crate) fn any_loose(
        &self,
        test: impl Fn(&Cuboid) -> bool,
        mut visit: impl FnMut(&Shape) -> bool,
    ) -> bool {
        self.loose.any(test, |shape, barrier| self.is_stopped_by(barrier) && visit(shape))
    }

    pub(crate) fn has_loose(&self) -> bool {
        !self.loose.shapes.is_empty()
    }

    fn is_stopped_by(&self, barrier: Barrier) -> bool {
        match barrier {
            Barrier::Solid | Barrier::Hazard => true,
            Barrier::Door(id) => {
                let door = self.scene.doors.get(id).zip(self.keys);
                door.is_none_or(|(door, keys)| !door.state.admits(keys))
            }
            Barrier::Area(kind) => self.fenced >> kind & 1 == 1,
        }
    }

    pub(crate) fn is_free(&self, at: DVec3, radius: f64) -> bool {
        let is_near = |point: DVec3| point.distance_squared(at) < radius * radius;
        !self.any(|cuboid| is_near(cuboid.closest(at)), |shape| is_near(shape.closest(at)))
    }

    /// The nearest point of any shape, if that is within a distance.
    pub(crate) fn nearest(&self, at: DVec3, within: f64) -> Option<DVec3> {
        let (least, mut best) = (Cell::new(within * within), None);
        let is_nearer = |point: DVec3| point.distance_squared(at) < least.get();
        self.any(
            |cuboid| is_nearer(cuboid.closest(at)),
            |shape| {
                let point = shape.closest(at);
                if is_nearer(point) {
                    least.set(point.distance_squared(at));
                    best = Some(point);
                }
                false
            },
        );
        best
    }

    pub(crate) fn is_clear(&self, from: DVec3, to: DVec3, radius: f64) -> bool {
        let is_near = Cuboid::near_segment(from, to, radius);
        !self.any(is_near, |shape| {
            is_near(&shape.bounds()) && shape.sweep(from, to - from, radius).is_some()
        })
    }

    /// The share of the way after which a ball first touches a shape, and the normal there.
    pub(crate) fn sweep(&self, from: DVec3, to: DVec3, radius: f64) -> Option<(f64, DVec3)> {
        let mut first: Option<(f64, DVec3)> = None;
        self.any(Cuboid::near_segment(from, to, radius), |shape| {
            let touch = shape.sweep(from, to - from, radius);
            first = touch.filter(|it| first.is_none_or(|first| it.0 < first.0)).or(first);
            false
        });
        first
    }
}
