//! What every version of the format holds: the level as it was described, and nothing that was derived.

use super::bytes::{Stored, damaged, fields};
use crate::build::Scale;
use crate::{
    Area, BodySize, Bounds, Change, Chunk, Door, DoorId, DoorState, Footprint, Grid, Jump,
    LevelError, Link, LinkId, Mesh, Obstacle, ObstacleId, Pillar, Plan, Platform, SideView, Voxels,
    Walkable, Wall,
};

pub(super) struct Contents {
    pub(super) scale: Scale,
    pub(super) has_heights: bool,
    pub(super) next_id: u32,
    pub(super) chunks: Vec<(u32, Chunk)>,
    pub(super) obstacles: Vec<(u32, Obstacle)>,
    pub(super) doors: Vec<(u32, Door)>,
    pub(super) areas: Vec<(u32, Area)>,
    pub(super) links: Vec<(u32, Link)>,
    /// Each with whether its surface is optimized.
    pub(super) sizes: Vec<(BodySize, bool)>,
    pub(super) revision: u64,
    pub(super) changes: Vec<Change>,
}

fields! {
    Contents { scale, has_heights, next_id, chunks, obstacles, doors, areas, links, sizes, revision, changes }
    Scale { bounds, corners }
    Bounds { min, max }
    Plan { floors, walls, pillars }
    Wall { outline, height }
    Pillar { at, radius, height }
    Grid { columns, rows, cell, origin, open, walls, pillars }
    Walkable { ground, margin, step, head_room, solid, rim_height }
    Mesh { vertices, triangles }
    Obstacle { footprint, at, facing, height }
    Door { ends, height, state }
    Area { outline, kind, heights }
    Link { from, to, two_way, kind, cost }
    SideView { bounds, solids, one_way, ladders, hazards }
    Voxels { size, cell, origin, solid }
    Platform { size, route, speed, pause }
    Jump { height, speed, drop, gravity, needs_run_up }
    Change { bounds, closes, opens, rebuilt, obstacle, door, link }
    ObstacleId { 0 }
    DoorId { 0 }
    LinkId { 0 }
}

fn tagged(tag: u8, value: &impl Stored, out: &mut Vec<u8>) {
    out.push(tag);
    value.write(out);
}

impl Stored for Chunk {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Plan(plan) => tagged(0, plan, out),
            Self::Grid(grid) => tagged(1, grid, out),
            Self::Walkable(walkable) => tagged(2, walkable, out),
            Self::Side(side) => tagged(3, side, out),
            Self::Voxels(voxels) => tagged(4, voxels, out),
            Self::Platform(platform) => tagged(5, platform, out),
        }
    }

    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        match u8::read(input)? {
            0 => Stored::read(input).map(Self::Plan),
            1 => Stored::read(input).map(Self::Grid),
            2 => Stored::read(input).map(Self::Walkable),
            3 => Stored::read(input).map(Self::Side),
            4 => Stored::read(input).map(Self::Voxels),
            5 => Stored::read(input).map(Self::Platform),
            _ => Err(damaged("it has an unknown kind of chunk")),
        }
    }
}

/// Stands before a size that has a jump, where any other has its radius.
const HAS_JUMP: f64 = -1.0;

impl Stored for BodySize {
    fn write(&self, out: &mut Vec<u8>) {
        self.jump.iter().for_each(|jump| (HAS_JUMP, *jump).write(out));
        (self.radius, self.height, self.altitude).write(out);
    }

    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        let has_jump = input.starts_with(&HAS_JUMP.to_le_bytes());
        let jump = has_jump.then(|| <(f64, Jump)>::read(input)).transpose()?.map(|it| it.1);
        let (radius, height, altitude) = Stored::read(input)?;
        Ok(Self { radius, height, altitude, jump })
    }
}

impl Stored for Footprint {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Disc(radius) => tagged(0, radius, out),
            Self::Polygon(corners) => tagged(1, corners, out),
        }
    }

    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        match u8::read(input)? {
            0 => Stored::read(input).map(Self::Disc),
            1 => Stored::read(input).map(Self::Polygon),
            _ => Err(damaged("it has an unknown kind of obstacle")),
        }
    }
}

impl Stored for DoorState {
    fn write(&self, out: &mut Vec<u8>) {
        match self {
            Self::Open => out.push(0),
            Self::Shut => out.push(1),
            Self::Locked { keys } => tagged(2, keys, out),
        }
    }

    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        match u8::read(input)? {
            0 => Ok(Self::Open),
            1 => Ok(Self::Shut),
            2 => Ok(Self::Locked { keys: Stored::read(input)? }),
            _ => Err(damaged("it has a door in an unknown state")),
        }
    }
}
