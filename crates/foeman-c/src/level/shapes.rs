//! Levels from the game's own geometry.

use foeman::nav::{Chunk, Grid, Mesh, Pillar, Walkable, Wall, bake};
use foeman::{Level, Plan};

use super::file::{FoemanLevelOptions, level_options};
use super::{FoemanLevel, Site};
use crate::abi::*;
use crate::vectors::{FoemanVec2, FoemanVec3, converted};

/// A floor or a wall, seen from above.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanPolygon {
    /// Its corners, in either winding. A wall with two is a fence.
    pub corners: *const FoemanVec2,
    /// How many of those there are.
    pub corner_count: usize,
    /// Sight and flyers pass over a wall above this. By default they never do.
    pub height: f64,
}

/// A solid disc.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanPillar {
    /// Its centre.
    pub at: FoemanVec2,
    /// Its radius.
    pub radius: f64,
    /// Sight and flyers pass above this. By default they never do.
    pub height: f64,
}

/// A flat level, drawn from above. Its shapes may overlap.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanPlan {
    /// The ground is the union of these. Its edge blocks movement and sight.
    pub floors: *const FoemanPolygon,
    /// How many of those there are.
    pub floor_count: usize,
    /// Polygons that stand on the ground.
    pub walls: *const FoemanPolygon,
    /// How many of those there are.
    pub wall_count: usize,
    /// Discs that stand on the ground.
    pub pillars: *const FoemanPillar,
    /// How many of those there are.
    pub pillar_count: usize,
}

impl Growable for FoemanPlan {}

/// A tile map. Columns run along +X and rows along +Z.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanTiles {
    /// A byte for each cell, row by row, which is not zero for floor.
    pub open: *const u8,
    /// How many cells there are.
    pub cell_count: usize,
    /// How many are in a row.
    pub columns: u32,
    /// The size of one. The default is 1 by 1.
    pub cell: FoemanVec2,
    /// The corner of the first that has the least x and z.
    pub origin: FoemanVec2,
}

impl Growable for FoemanTiles {}

/// Triangles in space.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanTriangles {
    /// Their corners.
    pub vertices: *const FoemanVec3,
    /// How many of those there are.
    pub vertex_count: usize,
    /// Three for each triangle, anticlockwise from its front in a right-handed space, and so
    /// clockwise in a left-handed one.
    pub indices: *const u32,
    /// How many of those there are.
    pub index_count: usize,
}

impl Growable for FoemanTriangles {}

pub(super) fn level_of(chunk: Chunk) -> Result<FoemanLevel> {
    Ok(Site::bare(Level::new(chunk)?).into_handle())
}

/// Makes a flat level of polygons.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_level_from_plan(
    plan: *const FoemanPlan,
    plan_size: usize,
    level: *mut FoemanLevel,
) -> FoemanStatus {
    let corners = |it: &FoemanPolygon| converted(it.corners, it.corner_count, "corners");
    let top = |height| given(height).unwrap_or(f64::INFINITY);
    let wall = |it: &FoemanPolygon| Ok(Wall::new(corners(it)?).with_height(top(it.height)));
    let pillar =
        |it: &FoemanPillar| Pillar::new(it.at.into(), it.radius).with_height(top(it.height));
    answer(level, || {
        let plan = grown(plan, plan_size, "plan")?;
        level_of(Chunk::Plan(
            Plan::new(
                slice(plan.floors, plan.floor_count, "floors")?
                    .iter()
                    .map(corners)
                    .collect::<Result<Vec<_>>>()?,
            )
            .with_walls(
                slice(plan.walls, plan.wall_count, "walls")?
                    .iter()
                    .map(wall)
                    .collect::<Result<Vec<_>>>()?,
            )
            .with_pillars(slice(plan.pillars, plan.pillar_count, "pillars")?.iter().map(pillar)),
        ))
    })
}

/// Makes a flat level of tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_level_from_tiles(
    tiles: *const FoemanTiles,
    tiles_size: usize,
    level: *mut FoemanLevel,
) -> FoemanStatus {
    answer(level, || {
        let tiles = grown(tiles, tiles_size, "tiles")?;
        let columns = tiles.columns as usize;
        let rows = tiles.cell_count.checked_div(columns).unwrap_or(0);
        let cell = given(tiles.cell).map_or(foeman::DVec2::ONE, Into::into);
        let open = slice(tiles.open, tiles.cell_count, "open")?.iter().map(|&it| it != 0).collect();
        level_of(Chunk::Grid(Grid::new(columns, rows, cell, tiles.origin.into(), open)))
    })
}

/// Makes a level of raw triangles, which are baked, or of an engine's navigation mesh. Of the
/// options, those about layers and files do not apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_level_from_triangles(
    triangles: *const FoemanTriangles,
    triangles_size: usize,
    options: *const FoemanLevelOptions,
    options_size: usize,
    level: *mut FoemanLevel,
) -> FoemanStatus {
    answer(level, || {
        let it = grown(triangles, triangles_size, "triangles")?;
        let options = level_options(options, options_size)?;
        let (triangles, []) = slice(it.indices, it.index_count, "indices")?.as_chunks() else {
            return Err(Fault::bad_value("`index_count` is not a multiple of three"));
        };
        let vertices = slice(it.vertices, it.vertex_count, "vertices")?.iter();
        let vertices = vertices.map(|&at| options.to_world(at.into())).collect();
        let mesh = Mesh { vertices, triangles: triangles.to_vec() };
        level_of(Chunk::Walkable(match options.navmesh {
            Some(true) => Walkable::new(mesh)
                .with_margin(options.margin.unwrap_or(f64::INFINITY))
                .with_step(options.bake.step)
                .with_rim_height(options.bake.head_room),
            _ => bake(&mesh, &options.bake)?.walkable,
        }))
    })
}
