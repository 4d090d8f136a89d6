//! The plain descriptions from which levels are built.

mod body_size;
mod grid;
mod mesh;
mod plan;

pub use body_size::BodySize;
pub use grid::Grid;
pub use mesh::Mesh;
pub use plan::{Pillar, Plan, Wall};
