//! Ground in three dimensions, as plates: pieces that are convex when seen from above.
//!
//! Being convex, a plate cannot pass over itself. So all of the work on one plate is flat work, and
//! floors above one another are simply different plates.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::weld::{Welded, weld};
use crate::geometry::ring::{self, Ring};
use crate::geometry::{Bounds, Tree, convex, flat, raised};
use crate::limits::MAX_TRIANGLES;
use crate::{LevelError, Mesh, Walkable, check};

#[derive(Debug)]
pub(crate) struct Plate {
    /// Its place among the plates of its chunk.
    pub(crate) number: u32,
    pub(crate) outline: Ring,
    /// The plate across each side of the outline, within the chunk.
    pub(crate) neighbours: Vec<Option<u32>>,
    pub(crate) triangles: Vec<[DVec3; 3]>,
    pub(crate) bounds: Bounds,
    /// The greatest difference in height across which it joins other ground.
    pub(crate) step: f64,
    /// How far its rim already is from the walls.
    pub(crate) margin: f64,
    /// The clear height that it is known to have.
    pub(crate) head_room: f64,
    /// Its height, if it is level.
    level: Option<f64>,
}

impl Plate {
    /// The height of the triangle that the place is deepest inside, or least outside.
    pub(crate) fn height(&self, at: DVec2) -> f64 {
        if let Some(height) = self.level {
            return height;
        }
        let mut best = (f64::NEG_INFINITY, 0.0);
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|corner| flat(corner) - at);
            let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let depth = weights.min_element() / weights.element_sum();
            if depth > best.0 {
                let weights = weights.max(DVec3::ZERO);
                let heights = corners.map(|corner| corner.y);
                best = (depth, weights.dot(heights.into()) / weights.element_sum());
            }
            if depth >= 0.0 {
                break;
            }
        }
        best.1
    }

    /// The lowest and highest of its ground in or near a rectangle.
    pub(crate) fn heights_near(&self, near: Bounds) -> [f64; 2] {
        let height_near = |at: DVec2| self.height(at.clamp(self.bounds.min, self.bounds.max));
        let heights = near.ring().into_iter().map(height_near);
        heights.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], y| [low.min(y), high.max(y)])
    }

    /// The ends of a side of the outline, at their heights.
    pub(crate) fn side(&self, side: usize) -> [DVec3; 2] {
        [side, (side + 1) % self.outline.len()]
            .map(|i| raised(self.outline[i], self.height(self.outline[i])))
    }
}

/// A walkable mesh that has been checked and indexed.
#[derive(Debug)]
pub(crate) struct Terrain {
    pub(crate) plates: Vec<Arc<Plate>>,
    pub(crate) plate_tree: Tree,
    /// What blocks sight.
    seen: Vec<[DVec3; 3]>,
    seen_tree: Tree,
    /// How high a wall sight takes the rim for, when the real walls are not known.
    pub(crate) rim_height: Option<f64>,
}

impl Terrain {
    pub(crate) fn new(walkable: &Walkable) -> Result<Self, LevelError> {
        check_mesh("the walkable mesh", &walkable.ground)?;
        check_mesh("the solid mesh", &walkable.solid)?;
        let margin = walkable.margin;
        check::number("the margin of a walkable mesh", margin, margin >= 0.0, "at least 0")?;
        check::length("the step of a walkable mesh", walkable.step)?;
        check::height("the head room of a walkable mesh", walkable.head_room)?;
        check::length("the rim height of a walkable mesh", walkable.rim_height)?;
        let welded = weld(&walkable.ground, walkable.step);
        if welded.triangles.is_empty() {
            return Err(LevelError::NoFloor);
        }
        let plates = plates(&welded, walkable);
        let Mesh { vertices, triangles } = &walkable.solid;
        let mut seen: Vec<_> =
            triangles.iter().map(|corners| corners.map(|i| vertices[i as usize])).collect();
        let rim_height = seen.is_empty().then_some(walkable.rim_height);
        if seen.is_empty() {
            seen = welded.triangles;
        }
        let seen_tree = Tree::new(seen.iter().map(|corners| Bounds::around(corners.map(flat))));
        Ok(Self {
            plate_tree: Tree::new(plates.iter().map(|plate| plate.bounds)),
            plates,
            seen,
            seen_tree,
            rim_height,
        })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.plate_tree.bounds()
    }

    pub(crate) fn seen_bounds(&self) -> Bounds {
        self.seen_tree.bounds()
    }

    pub(crate) fn corners(&self) -> usize {
        self.plates.len()
    }

    /// The heights of the ground at a place.
    pub(crate) fn floors_at(&self, at: DVec2) -> impl Iterator<Item = f64> {
        let near =
            self.plate_tree.select(move |bounds| bounds.contains(at)).map(|i| &self.plates[i]);
        let under = near.filter(move |plate| {
            ring::sides(&plate.outline).all(|(a, b)| (b - a).perp_dot(at - a) >= 0.0)
        });
        under.map(move |plate| plate.height(at))
    }

    /// The triangles that block sight and whose rectangles pass a test.
    pub(crate) fn seen(&self, test: impl Fn(&Bounds) -> bool) -> impl Iterator<Item = [DVec3; 3]> {
        self.seen_tree.select(test).map(|i| self.seen[i])
    }
}

pub(crate) fn check_mesh(what: &str, mesh: &Mesh) -> Result<(), LevelError> {
    check::count("triangles", mesh.triangles.len(), MAX_TRIANGLES)?;
    check::count("vertices", mesh.vertices.len(), 3 * MAX_TRIANGLES)?;
    check::points(what, &mesh.vertices)?;
    let count = mesh.vertices.len();
    match mesh.triangles.iter().flatten().find(|&&corner| corner as usize >= count) {
        Some(corner) => {
            Err(check::shape(what, format!("refers to vertex {corner}, but has only {count}")))
        }
        None => Ok(()),
    }
}

fn plates(welded: &Welded, walkable: &Walkable) -> Vec<Arc<Plate>> {
    let outlines = welded.triangles.iter().map(|corners| corners.map(flat));
    let linked: Vec<_> = outlines.zip(welded.twins.iter().copied()).collect();
    let (polygons, owners) = convex::merge(&linked);
    let mut members = vec![Vec::new(); polygons.len()];
    for (&owner, &corners) in owners.iter().zip(&welded.triangles) {
        members[owner as usize].push(corners);
    }
    let plate = |((polygon, triangles), number): ((convex::Polygon, Vec<[DVec3; 3]>), u32)| {
        let (outline, neighbours): (Ring, _) = polygon.into_iter().unzip();
        let level = Some(triangles[0][0].y)
            .filter(|&y| triangles.iter().flatten().all(|corner| corner.y == y));
        let bounds = Bounds::around(outline.iter().copied());
        let &Walkable { step, margin, head_room, .. } = walkable;
        Arc::new(Plate {
            number,
            outline,
            neighbours,
            triangles,
            bounds,
            step,
            margin,
            head_room,
            level,
        })
    };
    polygons.into_iter().zip(members).zip(0..).map(plate).collect()
}
