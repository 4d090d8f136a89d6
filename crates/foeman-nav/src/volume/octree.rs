//! The space in which the centre of a ball may be, as a sparse octree over the level's chunks.

use glam::{DVec3, UVec3};

use crate::scene::shapes::{Barrier, ENDLESS};
use crate::scene::{Scene, View};
use crate::space::{Cuboid, Shape};
use crate::{Bounds, Chunk};

/// A node is one of these, or else the index of the first of its eight children.
pub(super) const FREE: u32 = u32::MAX;
pub(super) const BLOCKED: u32 = u32::MAX - 1;
/// A cell of the smallest size, of which only the middle is known to be free.
pub(super) const TIGHT: u32 = u32::MAX - 2;

/// The smallest cells are no finer than it takes so many of them to cover every wall and floor.
const CELLS_ON_SURFACES: f64 = 400_000.0;
/// And no finer than this many to the level's length.
const CELLS_ALONG: f64 = 65_536.0;
/// The open air that is searched round a level: in radii, and as a share of its size.
const AIR: (f64, f64) = (8.0, 0.1);

#[derive(Debug)]
pub(crate) struct Octree {
    pub(super) radius: f64,
    /// Where the centre may go at all.
    pub(super) limits: Cuboid,
    /// The part of that which is searched. Beyond it is only open air.
    pub(super) room: Cuboid,
    pub(super) origin: DVec3,
    /// The side of the smallest cells, and that of the root in those.
    pub(super) cell: f64,
    pub(super) side: u32,
    /// The cells are voxels that the ball fits, so it can pass between any two that are not blocked.
    pub(super) is_lattice: bool,
    pub(super) nodes: Vec<u32>,
}

/// A cube of the octree, counted in its smallest cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cube {
    pub(super) corner: UVec3,
    pub(super) side: u32,
}

impl Cube {
    #[inline]
    pub(super) fn child(self, nth: u32) -> Self {
        let side = self.side / 2;
        Self { corner: self.corner + UVec3::new(nth & 1, nth >> 1 & 1, nth >> 2) * side, side }
    }

    /// No two leaves have the same.
    #[inline]
    pub(super) fn key(self) -> u64 {
        let [x, y, z] = self.corner.to_array().map(u64::from);
        x << 40 | y << 20 | z
    }
}

impl Octree {
    pub(crate) fn new(scene: &Scene, radius: f64) -> Self {
        let shapes = &scene.fixed_tree().shapes;
        let (limits, room) = extent(scene, radius);
        let areas = shapes
            .iter()
            .map(|it| it.0.bounds().within(room.grown(radius)).size().max(DVec3::ZERO));
        let area: f64 =
            areas.map(|size| (size * DVec3::new(size.y, size.z, size.x)).max_element()).sum();
        let length = room.size().max_element();
        let mut cell = radius.max((area / CELLS_ON_SURFACES).sqrt()).max(length / CELLS_ALONG);
        let (mut origin, mut is_lattice) = (room.min - cell / 2.0, false);
        if let [(_, chunk)] = Vec::from_iter(scene.chunks.iter())[..]
            && let Chunk::Voxels(voxels) = &chunk.source
            && radius <= voxels.cell / 2.0
        {
            (cell, origin, is_lattice) = (voxels.cell, voxels.origin, true);
        }
        let side = (((room.max - origin).max_element() / cell) as u32 + 1).next_power_of_two();
        let mut tree =
            Self { radius, limits, room, origin, cell, side, is_lattice, nodes: vec![BLOCKED] };
        tree.nodes[0] = tree.build(tree.root(), shapes, &mut (0..shapes.len() as u32).collect(), 0);
        tree.nodes.shrink_to_fit();
        tree
    }

    pub(super) fn root(&self) -> Cube {
        Cube { corner: UVec3::ZERO, side: self.side }
    }

    /// The part of a cube that is searched.
    #[inline]
    pub(super) fn bounds(&self, cube: Cube) -> Cuboid {
        let min = self.origin + cube.corner.as_dvec3() * self.cell;
        Cuboid { min, max: min + f64::from(cube.side) * self.cell }.within(self.room)
    }

    /// The point that stands for a tight cell.
    #[inline]
    pub(super) fn middle(&self, cube: Cube) -> DVec3 {
        self.room.closest(self.origin + (cube.corner.as_dvec3() + 0.5) * self.cell)
    }

    /// `near[first..]` are the shapes that are near the cube's parent.
    fn build(
        &mut self,
        cube: Cube,
        shapes: &[(Shape, Barrier)],
        near: &mut Vec<u32>,
        first: usize,
    ) -> u32 {
        let bounds = self.bounds(cube);
        if bounds.is_empty() {
            return BLOCKED;
        }
        let distance =
            |shape: u32, at: DVec3| shapes[shape as usize].0.closest(at).distance_squared(at);
        if cube.side == 1 {
            let (at, radius) = (self.middle(cube), self.radius);
            let touches = |&shape: &u32| distance(shape, at) < radius * radius;
            return if near[first..].iter().any(touches) { BLOCKED } else { TIGHT };
        }
        // Testing the ball round the cube, and not the cube, keeps neighbours of like size.
        let (middle, reach, own) =
            (bounds.middle(), bounds.size().length() / 2.0 + self.radius, near.len());
        for index in first..own {
            if distance(near[index], middle) < reach * reach {
                near.push(near[index]);
            }
        }
        let buries = |&shape: &u32| matches!(shapes[shape as usize].0, Shape::Block(it) if bounds.within(it) == bounds);
        let node = if near.len() == own {
            FREE
        } else if near[own..].iter().any(buries) {
            BLOCKED
        } else {
            let children = self.nodes.len();
            self.nodes.extend([BLOCKED; 8]);
            for nth in 0..8 {
                self.nodes[children + nth as usize] =
                    self.build(cube.child(nth), shapes, near, own);
            }
            children as u32
        };
        near.truncate(own);
        node
    }
}

/// Where the centre of a ball may go, and the part of that which is searched.
fn extent(scene: &Scene, radius: f64) -> (Cuboid, Cuboid) {
    let shrunk = |outer: Cuboid| {
        let inner = outer.grown(-radius);
        Cuboid { min: inner.min.min(outer.middle()), max: inner.max.max(outer.middle()) }
    };
    let map = |(_, chunk): (u32, &std::sync::Arc<crate::scene::Placed>)| match &chunk.source {
        Chunk::Side(side) => {
            Some(Cuboid::around([side.bounds.min, side.bounds.max].map(|it| it.extend(0.0))))
        }
        Chunk::Voxels(voxels) => Some(Cuboid::around([voxels.origin, voxels.corner(voxels.size)])),
        _ => None,
    };
    if let Some(map) = scene.chunks.iter().filter_map(map).reduce(Cuboid::union) {
        return (shrunk(map), shrunk(map));
    }
    let mut room = scene.fixed_tree().bounds();
    if room.is_empty() {
        room = Cuboid::around([DVec3::ZERO]);
    }
    if scene.view == View::Flat {
        let tops = scene.fixed_tree().shapes.iter().map(|it| it.0.bounds().max.y);
        let Bounds { min, max } = scene.bounds();
        let highest = tops.filter(|&top| top < ENDLESS).fold(0.0, f64::max);
        let top = highest + (AIR.0 * radius).max(AIR.1 * (max - min).max_element());
        room = Cuboid { min: room.min.with_y(radius), max: room.max.with_y(top) };
        return (Cuboid::EVERYWHERE, room);
    }
    (Cuboid::EVERYWHERE, room.grown((AIR.0 * radius).max(AIR.1 * room.size().max_element())))
}
