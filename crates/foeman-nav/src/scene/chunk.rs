use glam::DVec2;

use super::solid::{Section, Solid, untangle};
use super::terrain::Terrain;
use crate::geometry::lattice::Lattice;
use crate::geometry::ring::{self, Ring};
use crate::geometry::{Bounds, Tree};
use crate::limits::MAX_CORNERS;
use crate::{Chunk, LevelError, Pillar, Plan, Wall, check};

/// What a pillar counts as, among corners.
const PILLAR_CORNERS: usize = 16;

/// A chunk that has been checked and indexed.
#[derive(Debug)]
pub(crate) struct Placed {
    pub(crate) source: Chunk,
    pub(crate) bounds: Bounds,
    /// How intricate it is, in corners.
    pub(crate) corners: usize,
    /// The ground of a plan.
    floor: Vec<Ring>,
    /// The edge of flat ground, which is on the left of each stretch.
    pub(crate) rim: Vec<[DVec2; 2]>,
    pub(crate) rim_tree: Tree,
    pub(crate) solids: Vec<Solid>,
    pub(crate) solid_tree: Tree,
    pub(crate) terrain: Option<Terrain>,
}

impl Placed {
    pub(crate) fn new(source: Chunk) -> Result<Self, LevelError> {
        let (mut floor, mut rim, mut solids, mut terrain) =
            (Vec::new(), Vec::new(), Vec::new(), None);
        let bounds = match &source {
            Chunk::Plan(plan) => {
                let corners = plan.floors.iter().map(Vec::len).sum();
                solids = stand(&plan.walls, &plan.pillars, corners)?;
                floor = join_floors(plan)?;
                rim.extend(floor.iter().flat_map(|ring| ring::sides(ring)).map(<[_; 2]>::from));
                ring::bounds(&floor)
            }
            Chunk::Grid(grid) => {
                grid.check()?;
                rim = grid.rim()?;
                solids = stand(&grid.walls, &grid.pillars, rim.len())?;
                grid.bounds()
            }
            Chunk::Walkable(walkable) => terrain.insert(Terrain::new(walkable)?).bounds(),
        };
        let solid_corners = solids.iter().map(|solid| match &solid.section {
            Section::Rings(rings) => rings.iter().map(Vec::len).sum(),
            Section::Disc { .. } => PILLAR_CORNERS / 2,
        });
        let corners =
            rim.len() + solid_corners.sum::<usize>() + terrain.as_ref().map_or(0, Terrain::corners);
        let rim_tree = Tree::new(rim.iter().map(|&ends| Bounds::around(ends)));
        let solid_tree = Tree::new(solids.iter().map(|solid| solid.bounds));
        Ok(Self { source, bounds, corners, floor, rim, rim_tree, solids, solid_tree, terrain })
    }

    /// The rectangle round its ground and everything that stands on it or hangs over it.
    pub(crate) fn reach(&self) -> Bounds {
        let seen = self.terrain.as_ref().map_or(Bounds::EMPTY, Terrain::seen_bounds);
        self.bounds.union(self.solid_tree.bounds()).union(seen)
    }

    /// Adds rings that wind round its flat ground inside a window.
    pub(crate) fn floor_within(&self, window: Bounds, rings: &mut Vec<Ring>) {
        match &self.source {
            Chunk::Grid(grid) => grid.floor_within(window, rings),
            _ => rings.extend(
                self.floor.iter().map(|ring| ring::clip(ring, window)).filter(|r| r.len() >= 3),
            ),
        }
    }

    pub(crate) fn has_floor_at(&self, point: DVec2) -> bool {
        match &self.source {
            Chunk::Grid(grid) => grid.is_open_at(point),
            _ => ring::contain(&self.floor, point),
        }
    }
}

fn stand(
    walls: &[Wall],
    pillars: &[Pillar],
    other_corners: usize,
) -> Result<Vec<Solid>, LevelError> {
    let corners =
        walls.iter().map(|wall| wall.outline.len()).sum::<usize>() + PILLAR_CORNERS * pillars.len();
    check::count("corners", corners + other_corners, MAX_CORNERS)?;
    let walls = walls.iter().zip(1..).map(|(wall, n)| Solid::wall(&format!("wall {n}"), wall));
    let pillars =
        pillars.iter().zip(1..).map(|(pillar, n)| Solid::pillar(&format!("pillar {n}"), pillar));
    walls.chain(pillars).collect()
}

fn join_floors(plan: &Plan) -> Result<Vec<Ring>, LevelError> {
    let mut rings = Vec::new();
    for (floor, n) in plan.floors.iter().zip(1..) {
        check::outline(&format!("floor {n}"), floor, 3)?;
        rings.extend(untangle(floor));
    }
    if rings.len() > 1 {
        rings = Lattice::spanning(ring::bounds(&rings)).weld(&rings);
    }
    if rings.is_empty() { Err(LevelError::NoFloor) } else { Ok(rings) }
}
