//! Navigation meshes, any-angle paths and rays for bodies of any size.

mod bake;
mod error;
mod input;
pub mod limits;

pub use bake::BakeSettings;
pub use error::LevelError;
pub use glam::{DVec2, DVec3};
pub use input::{BodySize, Grid, Mesh, Pillar, Plan, Wall};
