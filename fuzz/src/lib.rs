//! What the fuzz targets share.

pub mod levels;
pub mod stored;
