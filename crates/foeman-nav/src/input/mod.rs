//! The plain descriptions from which levels are built.

mod body_size;
mod fixtures;
mod grid;
mod jump;
mod mesh;
mod plan;
mod platform;
mod side_view;
mod voxels;
mod walkable;

pub use body_size::BodySize;
pub use fixtures::{Area, Door, DoorState, Footprint, Link, Obstacle};
pub use grid::Grid;
pub use jump::Jump;
pub use mesh::Mesh;
pub use plan::{Pillar, Plan, Wall};
pub use platform::Platform;
pub use side_view::SideView;
pub use voxels::Voxels;
pub use walkable::Walkable;

/// A piece of a level, such as a room. Chunks join where their ground abuts or overlaps.
///
/// Plans and grids lie at height 0 and can be mixed. Walkable meshes, side views and voxels
/// mix only with their own kind. A platform can be added to any level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Chunk {
    /// Drawn polygons.
    Plan(Plan),
    /// A tile map.
    Grid(Grid),
    /// Ground in three dimensions.
    Walkable(Walkable),
    /// A level seen from the side.
    Side(SideView),
    /// Space for free flyers.
    Voxels(Voxels),
    /// Ground that moves.
    Platform(Platform),
}
