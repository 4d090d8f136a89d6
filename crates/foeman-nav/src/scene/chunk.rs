use glam::DVec2;

use super::View;
use super::solid::{Section, Solid, untangle};
use super::terrain::Terrain;
use crate::geometry::flat;
use crate::geometry::lattice::Lattice;
use crate::geometry::ring::{self, Ring};
use crate::geometry::{Bounds, Tree};
use crate::limits::{
    MAX_CORNERS, MAX_PLATFORM_POINTS, MAX_SIDE_CORNERS, MAX_VOXEL_SIDE, MAX_VOXELS,
};
use crate::{Chunk, LevelError, Pillar, Plan, Platform, SideView, Voxels, Wall, check};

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
            Chunk::Side(side) => side_bounds(side)?,
            Chunk::Voxels(voxels) => voxel_bounds(voxels)?,
            Chunk::Platform(platform) => platform_bounds(platform)?,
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

    /// None for a platform, which suits any.
    pub(crate) fn view(&self) -> Option<View> {
        match self.source {
            Chunk::Plan(_) | Chunk::Grid(_) => Some(View::Flat),
            Chunk::Walkable(_) => Some(View::Meshes),
            Chunk::Side(_) => Some(View::Side),
            Chunk::Voxels(_) => Some(View::Voxels),
            Chunk::Platform(_) => None,
        }
    }

    pub(crate) fn platform(&self) -> Option<&Platform> {
        if let Chunk::Platform(platform) = &self.source { Some(platform) } else { None }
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

/// From above, a side view is a strip along x.
fn side_bounds(side: &SideView) -> Result<Bounds, LevelError> {
    let outlines = || side.solids.iter().chain(&side.one_way).chain(&side.hazards);
    let corners = outlines().map(Vec::len).sum::<usize>() + 4 * side.ladders.len();
    check::count("corners in its side view", corners, MAX_SIDE_CORNERS)?;
    outlines().try_for_each(|outline| check::outline("a shape of the side view", outline, 2))?;
    for (what, Bounds { min, max }) in
        side.ladders.iter().map(|it| ("a ladder", *it)).chain([("the side view", side.bounds)])
    {
        check::places(what, &[min, max])?;
        if !min.cmplt(max).all() {
            return Err(check::shape(what, "has no area"));
        }
    }
    let (Bounds { min, max }, depth) = (side.bounds, 0.01 * side.bounds.size().x);
    Ok(Bounds { min: min.with_y(-depth), max: max.with_y(depth) })
}

fn voxel_bounds(voxels: &Voxels) -> Result<Bounds, LevelError> {
    let longest = voxels.size.into_iter().max().unwrap_or(0);
    check::count("voxels along a side", longest as usize, MAX_VOXEL_SIDE)?;
    check::count("solid voxels", voxels.solid.len(), MAX_VOXELS)?;
    check::positive("a voxel's size", voxels.cell)?;
    let corners = [voxels.origin, voxels.corner(voxels.size)];
    check::points("the voxel map", &corners)?;
    if voxels.size.contains(&0) {
        return Err(check::shape("the voxel map", "has no volume"));
    }
    match voxels.solid.iter().find(|cube| (0..3).any(|axis| cube[axis] >= voxels.size[axis])) {
        Some(cube) => {
            Err(check::shape("the voxel map", format!("does not reach to the voxel {cube:?}")))
        }
        None => Ok(Bounds::around(corners.map(flat))),
    }
}

fn platform_bounds(platform: &Platform) -> Result<Bounds, LevelError> {
    check::count("points in a platform's route", platform.route.len(), MAX_PLATFORM_POINTS)?;
    check::points("a platform's route", &platform.route)?;
    platform
        .size
        .to_array()
        .into_iter()
        .try_for_each(|it| check::positive("a platform's size", it))?;
    check::positive("a platform's speed", platform.speed)?;
    check::length("a platform's pause", platform.pause)?;
    if platform.route.windows(2).all(|leg| leg[0].distance(leg[1]) == 0.0) {
        return Err(check::shape("a platform's route", "needs two different points"));
    }
    let Bounds { min, max } = Bounds::around(platform.route.iter().copied().map(flat));
    Ok(Bounds { min: min - platform.size / 2.0, max: max + platform.size / 2.0 })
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
