//! The largest inputs that are accepted. Anything larger is refused before any work is done.

/// How far from the origin a point may lie. Here an `f64` still resolves a ten-millionth of a unit.
pub const MAX_COORDINATE: f64 = 1e9;

/// Cells in one [`Grid`](crate::Grid): 4,096 by 4,096.
pub const MAX_GRID_CELLS: usize = 1 << 24;

/// Corners in the outlines of one plan or grid, a pillar counting as 16.
pub const MAX_CORNERS: usize = 1_000_000;

/// Triangles in one [`Mesh`](crate::Mesh).
pub const MAX_TRIANGLES: usize = 2_000_000;
