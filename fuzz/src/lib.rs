//! What the fuzz targets share.

mod changes;
pub mod levels;
pub mod scenes;
mod sealed;
pub mod stored;
