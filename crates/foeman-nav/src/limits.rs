//! The largest inputs that are accepted. Anything larger is refused before any work is done.

/// How far from the origin a point may lie. Here an `f64` still resolves a ten-millionth of a unit.
pub const MAX_COORDINATE: f64 = 1e9;

/// Cells in one [`Grid`](crate::Grid): 4,096 by 4,096.
pub const MAX_GRID_CELLS: usize = 1 << 24;

/// Corners in the outlines of one plan or grid, a pillar counting as 16.
pub const MAX_CORNERS: usize = 1_000_000;

/// Triangles in one [`Mesh`](crate::Mesh).
pub const MAX_TRIANGLES: usize = 2_000_000;

/// Body sizes prepared on one level.
pub const MAX_SURFACES: usize = 256;

/// Tiles in one surface. A level as first built needs at most a sixteenth of this.
pub const MAX_TILES: usize = 1 << 18;

/// Kinds of ground, numbered from 0.
pub const AREA_KINDS: usize = 16;

/// The greatest finite cost of a unit of length.
pub const MAX_AREA_COST: f64 = 1000.0;

/// Kinds of link, numbered from 0.
pub const LINK_KINDS: usize = 32;

/// Chunks in one level, and likewise its obstacles, doors, areas and links.
pub const MAX_FIXTURES: usize = 65_536;

/// Cubes along one side of [`Voxels`](crate::Voxels).
pub const MAX_VOXEL_SIDE: usize = 4096;

/// Solid cubes in one of those.
pub const MAX_VOXELS: usize = 2_000_000;

/// Corners in the outlines of one [`SideView`](crate::SideView), a ladder counting as 4.
pub const MAX_SIDE_CORNERS: usize = 100_000;

/// Points in the route of a [`Platform`](crate::Platform).
pub const MAX_PLATFORM_POINTS: usize = 256;
