//! The scene as convex shapes in three dimensions.

use glam::{DVec2, DVec3};

use super::solid::{Section, Solid};
use super::{Scene, View};
use crate::geometry::lattice::{Lattice, Rule};
use crate::geometry::ring::{self, Ring};
use crate::geometry::{Bounds, convex, flat, raised};
use crate::limits::MAX_COORDINATE;
use crate::space::{Cuboid, Shape};
use crate::{Chunk, Voxels};

/// Stands for an endless height or depth.
pub(crate) const ENDLESS: f64 = 4.0 * MAX_COORDINATE;

/// Whom a shape stops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Barrier {
    Solid,
    /// It does not block sight.
    Hazard,
    /// Those whom this door does not admit.
    Door(u32),
    /// Those who keep out of this kind of area, or inside it.
    Area(u8),
}

impl Scene {
    /// The shapes of its chunks.
    pub(super) fn fixed_shapes(&self) -> Vec<(Shape, Barrier)> {
        let (mut solids, mut hazards, mut ground) = (Vec::new(), Vec::new(), Vec::new());
        for (_, chunk) in self.chunks.iter() {
            chunk.solids.iter().for_each(|solid| prism(solid, &mut solids));
            solids
                .extend(chunk.terrain.iter().flat_map(|it| it.seen(|_| true)).map(Shape::Triangle));
            chunk.floor_within(chunk.bounds, &mut ground);
            match &chunk.source {
                Chunk::Side(side) => {
                    let depth = side.bounds.size().max_element();
                    side.solids.iter().for_each(|outline| extruded(outline, depth, &mut solids));
                    side.hazards.iter().for_each(|outline| extruded(outline, depth, &mut hazards));
                }
                Chunk::Voxels(voxels) => solids.extend(blocks(voxels)),
                _ => {}
            }
        }
        if self.view == View::Flat {
            let bounds = self.bounds();
            let (min, max) = (raised(bounds.min, -ENDLESS), raised(bounds.max, 0.0));
            solids.push(Shape::Block(Cuboid { min, max }));
            walls(&Lattice::spanning(bounds).weld(&ground), [-ENDLESS, ENDLESS], &mut solids);
        }
        let hazards = hazards.into_iter().map(|shape| (shape, Barrier::Hazard));
        solids.into_iter().map(|shape| (shape, Barrier::Solid)).chain(hazards).collect()
    }

    /// The shapes of its obstacles, doors and areas.
    pub(super) fn loose_shapes(&self) -> Vec<(Shape, Barrier)> {
        let (mut all, mut shapes) = (Vec::new(), Vec::new());
        self.obstacles.iter().for_each(|(_, (_, solid))| prism(solid, &mut shapes));
        all.extend(shapes.drain(..).map(|shape| (shape, Barrier::Solid)));
        for (id, door) in self.doors.iter() {
            let [a, b] = door.ends;
            let heights = finite([a.y.min(b.y), a.y.max(b.y) + door.height]);
            all.push((
                Shape::Upright { ends: door.ends.map(flat), radius: 0.0, heights },
                Barrier::Door(id),
            ));
        }
        // Areas of one kind and the same heights are joined, so that no wall parts two pools.
        let mut areas: Vec<_> =
            self.areas.iter().map(|(_, (it, rings))| ((it.kind, it.heights), rings)).collect();
        areas.sort_by_key(|((kind, heights), _)| (*kind, heights.map(f64::to_bits)));
        for alike in areas.chunk_by(|a, b| a.0 == b.0) {
            let ((kind, heights), rings) =
                (alike[0].0, Vec::from_iter(alike.iter().flat_map(|it| it.1.clone())));
            if !rings.is_empty() {
                hollow(
                    &Lattice::spanning(ring::bounds(&rings)).weld(&rings),
                    finite(heights),
                    &mut shapes,
                );
                all.extend(shapes.drain(..).map(|shape| (shape, Barrier::Area(kind))));
            }
        }
        all
    }
}

fn finite(heights: [f64; 2]) -> [f64; 2] {
    heights.map(|height| height.clamp(-ENDLESS, ENDLESS))
}

fn prism(solid: &Solid, out: &mut Vec<Shape>) {
    let heights = finite([solid.base, solid.top]);
    match &solid.section {
        Section::Rings(rings) => hollow(rings, heights, out),
        &Section::Disc { at, radius } => {
            out.push(Shape::Upright { ends: [at; 2], radius, heights })
        }
    }
}

fn walls(rings: &[Ring], heights: [f64; 2], out: &mut Vec<Shape>) {
    let sides = rings.iter().flat_map(|ring| ring::sides(ring));
    out.extend(sides.map(|(a, b)| Shape::Upright { ends: [a, b], radius: 0.0, heights }));
}

/// The sides, the top and the base of a prism.
fn hollow(rings: &[Ring], heights: [f64; 2], out: &mut Vec<Shape>) {
    walls(rings, heights, out);
    for height in heights.into_iter().filter(|height| height.abs() < ENDLESS && !rings.is_empty()) {
        let lattice = Lattice::spanning(ring::bounds(rings));
        let shapes = lattice.combine(rings, &[], Rule::Subject);
        for polygon in shapes.iter().flat_map(|shape| convex::divide(shape, &lattice)) {
            let corner = |index: usize| raised(polygon[index].0, height);
            out.extend(
                (2..polygon.len()).map(|last| Shape::Triangle([0, last - 1, last].map(corner))),
            );
        }
    }
}

/// A polygon of a side view, reaching `depth` to either side of its plane.
fn extruded(outline: &[DVec2], depth: f64, out: &mut Vec<Shape>) {
    if let Some(Bounds { min, max }) = ring::upright_rectangle(outline) {
        return out.push(Shape::Block(Cuboid { min: min.extend(-depth), max: max.extend(depth) }));
    }
    for (a, b) in ring::sides(outline) {
        let corners: [DVec3; 4] =
            [a.extend(-depth), b.extend(-depth), b.extend(depth), a.extend(depth)];
        out.extend([[0, 1, 2], [0, 2, 3]].map(|three| Shape::Triangle(three.map(|i| corners[i]))));
    }
}

/// The solid cubes, joined into boxes along each axis in turn.
fn blocks(voxels: &Voxels) -> impl Iterator<Item = Shape> {
    let mut boxes: Vec<_> =
        voxels.solid.iter().map(|&cube| (cube, cube.map(|low| low + 1))).collect();
    for axis in 0..3 {
        let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
        let section = |(min, max): &([u32; 3], [u32; 3])| (min[u], min[v], max[u], max[v]);
        boxes.sort_unstable_by_key(|it| (section(it), it.0[axis]));
        boxes.dedup_by(|next, last| {
            let joins = section(next) == section(last) && next.0[axis] <= last.1[axis];
            if joins {
                last.1[axis] = next.1[axis];
            }
            joins
        });
    }
    boxes
        .into_iter()
        .map(|(min, max)| Shape::Block(Cuboid { min: voxels.corner(min), max: voxels.corner(max) }))
}
