//! From raw triangles to the ground that can be walked.
//!
//! Like Recast, this reduces the triangles to columns of solid and free space, so cracks, overlaps
//! and loose faces do no harm. Unlike it, the columns are rectangles of any size that are fine only
//! where something changes, so edges are exact to a few centimetres and open ground is free.

mod budget;
mod column;
mod cracks;
mod fabric;
mod facet;
mod floor;
mod joints;
mod ledges;
mod outline;
mod piece;
mod rect;
mod rules;
mod settings;
mod steps;
mod survey;
#[cfg(test)]
mod tests;
mod thin;
mod weave;

pub use settings::BakeSettings;

use self::budget::{Budget, OverBudget};
use self::fabric::Fabric;
use self::facet::{Facet, Frame, Kind};
use self::joints::Joints;
use self::rect::Rect;
use self::rules::Rules;
use crate::{LevelError, Mesh, Walkable};

/// The ground that [`bake`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Baked {
    /// Its `ground` is triangles that face up and share their corners. They reach to the walls and
    /// ledges, for no body's radius is taken off yet, and a step is a narrow, steep strip of them.
    /// Its `solid` is the geometry as it was given.
    pub walkable: Walkable,
    /// The cell that was used: the one asked for, or a multiple if that was too much work.
    pub cell: f64,
}

/// Finds the ground in raw triangles: what is level enough, has head room, and how it joins up.
///
/// The result is the same on every platform. Time and memory are bounded whatever the input.
///
/// ```
/// use foeman_nav::*;
///
/// let floor = [(0.0, 0.0, 0.0), (0.0, 0.0, 8.0), (8.0, 0.0, 8.0), (8.0, 0.0, 0.0)];
/// let vertices = floor.map(DVec3::from).to_vec();
/// let geometry = Mesh { vertices, triangles: vec![[0, 1, 2], [0, 2, 3]] };
/// let level = Level::new(Chunk::Walkable(bake(&geometry, &BakeSettings::default())?.walkable))?;
/// assert_eq!(level.ground(DVec2::new(4.0, 4.0)), Some(0.0));
/// # Ok::<(), LevelError>(())
/// ```
pub fn bake(geometry: &Mesh, settings: &BakeSettings) -> Result<Baked, LevelError> {
    settings.check()?;
    let mut rules = Rules::new(settings, 1.0);
    let (frame, facets, mut fabric) = loop {
        let frame = Frame::around(geometry, rules.cell)?;
        let facets = Facet::all(geometry, &frame, settings);
        if let Ok(fabric) = fine_mesh(&facets, frame.plan, &rules) {
            break (frame, facets, fabric);
        }
        if !rules.may_coarsen {
            return Err(refusal(
                "is too large or too intricate to bake in one piece; check its scale, or leave out its details",
            ));
        }
        rules = Rules::new(settings, 2.0 * rules.coarsening);
    };

    fabric.drop_strips(rules.narrowest_island / rules.cell);
    let corners = outline::corners(&fabric);
    thin::thin(&mut fabric, &corners);

    let mesh = fabric.to_mesh(|at, height| frame.to_world(at, height));
    if mesh.triangles.is_empty() {
        return Err(no_ground(&facets));
    }
    // Ground that joins already shares its corners, so `step` serves only to join other chunks.
    let &BakeSettings { step, head_room, .. } = settings;
    let walkable = Walkable { step, head_room, solid: geometry.clone(), ..Walkable::new(mesh) };
    Ok(Baked { walkable, cell: rules.cell })
}

/// The ground as a mesh whose edges follow the cells.
fn fine_mesh(facets: &[Facet], plan: Rect, rules: &Rules) -> Result<Fabric, OverBudget> {
    let budget = &mut Budget::new(facets.len(), rules);
    let mut floors = survey::floors(facets, plan, rules, budget)?;
    let mut joints = Joints::new(&floors, rules, budget)?;
    if cracks::bridge(&mut floors, &joints, facets, rules, budget)? {
        joints = Joints::new(&floors, rules, budget)?;
    }
    if ledges::remove(&mut floors, &joints, rules, budget)? {
        joints = Joints::new(&floors, rules, budget)?;
    }
    if steps::isolate(&mut floors, &joints, rules) {
        joints = Joints::new(&floors, rules, budget)?;
    }
    Ok(weave::weave(floors, joints, rules))
}

fn no_ground(facets: &[Facet]) -> LevelError {
    let has = |kind| facets.iter().any(|facet| facet.kind == kind);
    refusal(match (has(Kind::Ground), has(Kind::Ceiling)) {
        (true, _) => "has no ground with room to stand on; check its scale, and `head_room`",
        (false, true) => {
            "has level triangles, but they all face down; turn them or set `two_sided`"
        }
        (false, false) => "has no triangle that is level enough to walk on; check its up axis",
    })
}

fn refusal(problem: impl Into<String>) -> LevelError {
    LevelError::BadShape { what: "the geometry".into(), problem: problem.into() }
}
