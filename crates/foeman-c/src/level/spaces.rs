//! Levels that are seen from the side, voxel maps, and moving platforms.

use foeman::nav::{Bounds, Chunk, Platform, SideView, Voxels};
use foeman::{DVec2, DVec3};

use super::FoemanLevel;
use super::shapes::level_of;
use crate::abi::*;
use crate::vectors::{FoemanVec2, FoemanVec3, converted};

/// What a shape of a side view does.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum FoemanSideKind {
    /// It blocks from every side.
    Solid = 0,
    /// Its top bears a body from above.
    OneWay = 1,
    /// The box round it can be climbed.
    Ladder = 2,
    /// No body is led to touch it.
    Hazard = 3,
}

/// A polygon of a side view.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanSideShape {
    /// Its corners, in either winding. Their z is not read.
    pub corners: *const FoemanVec3,
    /// How many of those there are.
    pub corner_count: usize,
    /// What it does.
    pub kind: std::mem::MaybeUninit<FoemanSideKind>,
}

/// A level seen from the side. X runs right and Y up, and everything lies at z = 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanSideView {
    /// The map's bottom left corner. There is no floor below it.
    pub min: FoemanVec3,
    /// Its top right corner. Nobody passes its sides.
    pub max: FoemanVec3,
    /// What is in it. They may overlap.
    pub shapes: *const FoemanSideShape,
    /// How many of those there are.
    pub shape_count: usize,
}

impl Growable for FoemanSideView {}

/// A box of cubes, for flyers only.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanVoxels {
    /// The x, y and z of each solid cube, counted from 0.
    pub solid: *const u32,
    /// How many numbers those are.
    pub solid_count: usize,
    /// How many cubes the box has along X.
    pub size_x: u32,
    /// Along Y.
    pub size_y: u32,
    /// Along Z.
    pub size_z: u32,
    /// The side of a cube. The default is 1.
    pub cell: f64,
    /// The box's least corner.
    pub origin: FoemanVec3,
}

impl Growable for FoemanVoxels {}

/// A deck that goes to and fro, such as a ferry or a lift.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanPlatformDef {
    /// Two or more points for the middle of its top. At the world's time 0 it is at the first.
    pub route: *const FoemanVec3,
    /// How many of those there are.
    pub route_count: usize,
    /// Its length along X and along Z.
    pub size: FoemanVec2,
    /// Units a second.
    pub speed: f64,
    /// The seconds for which it stands at each end. The default is 2.
    pub pause: f64,
}

impl Growable for FoemanPlatformDef {}

impl FoemanPlatformDef {
    pub(crate) unsafe fn to_chunk(self) -> Result<Chunk> {
        let route = converted(self.route, self.route_count, "route")?;
        let usual = Platform::new(self.size.into(), route, self.speed);
        let pause = given(self.pause).unwrap_or(usual.pause);
        Ok(Chunk::Platform(usual.with_pause(pause)))
    }
}

/// Makes a level that is seen from the side, as in a platform game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_level_from_side_view(
    view: *const FoemanSideView,
    view_size: usize,
    level: *mut FoemanLevel,
) -> FoemanStatus {
    use FoemanSideKind::{Hazard, Ladder, OneWay, Solid};
    let upright = |at: &FoemanVec3| DVec2::new(at.x, at.y);
    answer(level, || {
        let view = grown(view, view_size, "view")?;
        let mut side = SideView::new(Bounds { min: upright(&view.min), max: upright(&view.max) });
        for shape in slice(view.shapes, view.shape_count, "shapes")? {
            let corners = slice(shape.corners, shape.corner_count, "corners")?.iter().map(upright);
            match choice(shape.kind, "kind", &[Solid, OneWay, Ladder, Hazard])? {
                Solid => side.solids.push(corners.collect()),
                OneWay => side.one_way.push(corners.collect()),
                Ladder => side.ladders.push(Bounds::around(corners)),
                Hazard => side.hazards.push(corners.collect()),
            }
        }
        level_of(Chunk::Side(side))
    })
}

/// Makes a level of voxels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_level_from_voxels(
    voxels: *const FoemanVoxels,
    voxels_size: usize,
    level: *mut FoemanLevel,
) -> FoemanStatus {
    answer(level, || {
        let it = grown(voxels, voxels_size, "voxels")?;
        let (solid, []) = slice(it.solid, it.solid_count, "solid")?.as_chunks() else {
            return Err(Fault::bad_value("`solid_count` is not a multiple of three"));
        };
        let mut map = Voxels::new([it.size_x, it.size_y, it.size_z], solid.to_vec());
        (map.cell, map.origin) = (given(it.cell).unwrap_or(1.0), DVec3::from(it.origin));
        level_of(Chunk::Voxels(map))
    })
}
