//! The plain descriptions from which levels are built.

mod body_size;
mod fixtures;
mod grid;
mod mesh;
mod plan;
mod walkable;

pub use body_size::BodySize;
pub use fixtures::{Area, Door, DoorState, Footprint, Link, Obstacle};
pub use grid::Grid;
pub use mesh::Mesh;
pub use plan::{Pillar, Plan, Wall};
pub use walkable::Walkable;

/// A piece of a level, such as a room. Chunks join where their ground abuts or overlaps.
///
/// Plans and grids lie at height 0 and can be mixed. Walkable meshes mix only with each other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Chunk {
    /// Drawn polygons.
    Plan(Plan),
    /// A tile map.
    Grid(Grid),
    /// Ground in three dimensions.
    Walkable(Walkable),
}
