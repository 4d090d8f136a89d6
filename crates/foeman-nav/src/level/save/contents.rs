//! What every version of the format holds: the level as it was described, and nothing that was derived.

use super::bytes::{Stored, damaged, fields};
use crate::build::Scale;
use crate::{
    Area, BodySize, Bounds, Change, Chunk, Door, DoorId, DoorState, Footprint, Grid, LevelError,
    Link, LinkId, Mesh, Obstacle, ObstacleId, Pillar, Plan, Walkable, Wall,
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
    BodySize { radius, height, altitude }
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
        }
    }

    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        match u8::read(input)? {
            0 => Stored::read(input).map(Self::Plan),
            1 => Stored::read(input).map(Self::Grid),
            2 => Stored::read(input).map(Self::Walkable),
            _ => Err(damaged("it has an unknown kind of chunk")),
        }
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
