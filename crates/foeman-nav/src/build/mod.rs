//! Turns the scene inside one tile into convex faces for one body size.
//!
//! A tile depends on nothing but the scene, so a level that has been edited has the same faces as
//! one that was built that way.

mod erode;
mod layout;
mod marks;
mod overhead;
mod slopes;

use std::sync::Arc;

pub(crate) use erode::{BULGE, INFLUENCE};
use erode::{Eroder, Feature};
use glam::DVec2;
pub(crate) use layout::{Layout, Scale, TileKey, with_neighbours};
pub(crate) use marks::Mark;

use crate::BodySize;
use crate::geometry::Bounds;
use crate::geometry::convex::{self, Polygon};
use crate::geometry::lattice::{Lattice, Rule, Shape};
use crate::geometry::ring::{self, Ring};
use crate::scene::Scene;
use crate::scene::solid::{Section, Solid};
use crate::scene::terrain::Plate;

/// The share of its radius that a body keeps from walls, so that it fits a gap of exactly its width.
const SNUG: f64 = 0.999;

/// A tile with more corners of wall than this is drafted in quarters, of which a change needs only some.
/// The seams between quarters make paths about a sixth slower to find.
const CORNERS_IN_A_WHOLE_TILE: usize = 160;

/// A face before it is joined to those of other parts and tiles.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    /// Neighbours are numbered within the part.
    pub(crate) polygon: Polygon,
    pub(crate) mark: Mark,
    /// The ground under it, unless that is flat.
    pub(crate) plate: Option<Arc<Plate>>,
}

impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        (&self.polygon, &self.mark) == (&other.polygon, &other.mark)
            && self.plate.as_ref().map(Arc::as_ptr) == other.plate.as_ref().map(Arc::as_ptr)
    }
}

/// The faces of one part of a tile: the whole, or a quarter.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Drafts {
    pub(crate) faces: Vec<Draft>,
    /// Whether faces may abut inside the part without knowing it.
    pub(crate) has_inner_seams: bool,
}

/// The work on one part of a tile.
struct Site<'a> {
    scene: &'a Scene,
    size: BodySize,
    layout: &'a Layout,
    lattice: Lattice,
    square: Bounds,
    /// The square, and everything near enough to affect it.
    window: Bounds,
    radius: f64,
}

/// The parts of a tile; none if it has no faces.
pub(crate) fn tile(scene: &Scene, size: BodySize, layout: &Layout, key: TileKey) -> Vec<Drafts> {
    redraft(scene, size, layout, key, &[], &[])
}

/// As [`tile`], given the parts that it had before the scene changed inside some rectangles.
pub(crate) fn redraft(
    scene: &Scene,
    size: BodySize,
    layout: &Layout,
    key: TileKey,
    old: &[Drafts],
    changed: &[Bounds],
) -> Vec<Drafts> {
    let (radius, lattice) = (clearance(size.radius, layout), layout.lattice(key));
    let is_intricate = scene.rim_within(layout.square(key)).nth(CORNERS_IN_A_WHOLE_TILE).is_some();
    let count = if is_intricate { 4 } else { 1 };
    let draft = |(number, square): (usize, Bounds)| {
        let window = square.grown(INFLUENCE * radius);
        if old.len() == count && !changed.iter().any(|bounds| bounds.overlaps(&window)) {
            return old[number].clone();
        }
        let site = Site { scene, size, layout, lattice, square, window, radius };
        let mut drafts = Drafts::default();
        if scene.has_heights() {
            site.draft_plates(&mut drafts);
        } else {
            site.draft_flat(&mut drafts);
        }
        drafts
    };
    let parts: Vec<Drafts> = layout.parts(key, count).enumerate().map(draft).collect();
    if parts.iter().all(|part| part.faces.is_empty()) { Vec::new() } else { parts }
}

/// How far from walls the surface of a body with this radius keeps.
pub(crate) fn clearance(radius: f64, layout: &Layout) -> f64 {
    (radius * SNUG).max(layout.least_radius())
}

impl Site<'_> {
    fn draft_flat(&self, drafts: &mut Drafts) {
        let chunks = self.scene.chunks.within(self.window);
        let mut floor = Vec::new();
        for (_, chunk) in &chunks {
            let mut own = Vec::new();
            chunk.floor_within(self.window, &mut own);
            floor.extend(self.lattice.combine(&own, &[], Rule::Subject).into_iter().flatten());
        }
        if chunks.len() > 1 {
            floor = self.lattice.weld(&floor);
        }
        if floor.is_empty() {
            return;
        }
        let solids = self.solids_on(self.window, None);
        let eroder = self.eroder(floor.iter().flat_map(|ring| ring::sides(ring)), &solids);
        let mut free: Vec<Ring> = floor.iter().map(|ring| eroder.ring(ring, self.radius)).collect();
        self.take_solids(&eroder, &solids, &mut free);
        self.draft(&free, self.square.ring(), None, drafts);
    }

    /// Whether something that spans these heights is in the way of the body on this ground.
    fn is_in_the_way(&self, bounds: Bounds, [base, top]: [f64; 2], plate: Option<&Plate>) -> bool {
        let [low, high] = plate.map_or([0.0; 2], |plate| plate.heights_near(bounds));
        top > low + self.size.altitude && base <= high + self.size.altitude + self.size.height
    }

    fn solids_on(&self, window: Bounds, plate: Option<&Plate>) -> Vec<&Solid> {
        let near = self.scene.solids(move |bounds| bounds.overlaps(&window));
        near.filter(|solid| self.is_in_the_way(solid.bounds, [solid.base, solid.top], plate))
            .collect()
    }

    fn eroder(&self, rim: impl Iterator<Item = (DVec2, DVec2)>, solids: &[&Solid]) -> Eroder {
        let side = |(a, b)| Feature { ends: [a, b], radius: 0.0 };
        let mut features: Vec<Feature> = rim.map(side).collect();
        for solid in solids {
            match &solid.section {
                Section::Rings(rings) => {
                    let sides = rings.iter().flat_map(|ring| ring::sides(ring));
                    let in_window = sides.filter(|&(a, b)| self.window.touches_segment(a, b));
                    features.extend(in_window.map(side));
                }
                Section::Disc { at, radius } => {
                    features.push(Feature { ends: [*at; 2], radius: *radius })
                }
            }
        }
        Eroder::new(features)
    }

    fn take_solids(&self, eroder: &Eroder, solids: &[&Solid], free: &mut Vec<Ring>) {
        for solid in solids {
            match &solid.section {
                Section::Rings(rings) => {
                    for ring in rings {
                        let moved = eroder.ring(&ring::reversed(ring.clone()), self.radius);
                        free.push(ring::clip(&moved, self.window));
                    }
                }
                Section::Disc { at, radius } => {
                    free.push(ring::clip(&eroder.disc(*at, *radius, self.radius), self.window));
                }
            }
        }
    }

    /// Makes faces of the part of `within` round which `free` winds positively.
    fn draft(&self, free: &[Ring], within: Ring, plate: Option<&Arc<Plate>>, drafts: &mut Drafts) {
        let shapes = self.tidy(self.lattice.combine(free, &[within], Rule::Intersect));
        let parts = self.mark(shapes, plate.map(Arc::as_ref));
        drafts.has_inner_seams |= plate.is_some() || parts.len() > 1;
        for (mark, shapes) in parts {
            for shape in shapes.iter().filter(|shape| !self.is_hairline(&shape[0])) {
                let first = drafts.faces.len() as u32;
                for mut polygon in convex::divide(shape, &self.lattice) {
                    polygon.iter_mut().for_each(|side| side.1 = side.1.map(|face| first + face));
                    drafts.faces.push(Draft { polygon, mark: mark.clone(), plate: plate.cloned() });
                }
            }
        }
    }

    /// Removes the corners and holes that are only rounding.
    fn tidy(&self, mut shapes: Vec<Shape>) -> Vec<Shape> {
        let mut changed = false;
        for ring in shapes.iter_mut().flatten() {
            changed |= ring::simplify(ring, 2.0 * self.lattice.step);
        }
        if changed { self.lattice.combine(&shapes.concat(), &[], Rule::Subject) } else { shapes }
    }

    fn is_hairline(&self, ring: &[DVec2]) -> bool {
        ring::area(ring) < ring::perimeter(ring) * self.lattice.step
    }
}
