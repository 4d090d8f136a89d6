//! Geometry in three dimensions, for bodies that leave the ground. It knows nothing of levels.

mod cuboid;
mod shape;
mod tree;

pub(crate) use cuboid::Cuboid;
pub(crate) use shape::Shape;
pub(crate) use tree::ShapeTree;
