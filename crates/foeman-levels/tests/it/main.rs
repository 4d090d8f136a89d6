//! The readers, through the crate's public interface.

mod building;
mod choosing;
mod damage;
mod gltf;
mod godot;
mod ldtk;
mod ldtk_worlds;
mod limits;
mod moving_ai;
mod obj;
mod properties;
mod side_views;
mod support;
mod tiled_collision;
mod tiled_layouts;
mod tiled_objects;
mod tiled_tiles;
mod voxels;
