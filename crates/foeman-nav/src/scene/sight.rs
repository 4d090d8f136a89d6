//! Rays against the real walls and floors.

use glam::{DVec2, DVec3};

use super::shapes::Barrier;
use super::solid::{Section, Solid};
use super::terrain::Terrain;
use super::{Scene, View};
use crate::geometry::{Bounds, flat, raised, ring};
use crate::space::{Cuboid, Shape};
use crate::{Door, DoorId, DoorState, ObstacleId};

/// A ray that only touches something this near to either end, as a share of its length, is clear.
/// So a ray may start or end on a floor or a wall.
const END_SLACK: f64 = 1e-7;

/// How far past the rim of one chunk another's ground is looked for, as a share of the chunk's size.
const ABUTTING: f64 = 1e-7;

/// Where a ray was stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point that was struck.
    pub at: DVec3,
    /// The unit normal there, on the side from which the ray came.
    pub normal: DVec3,
    /// How far the ray went.
    pub distance: f64,
    /// The door that was struck, if it was one.
    pub door: Option<DoorId>,
    /// The obstacle that was struck, if it was one.
    pub obstacle: Option<ObstacleId>,
}

/// A ray, and the first thing that it has met so far.
struct Cast {
    from: DVec3,
    along: DVec3,
    share: f64,
    normal: Option<DVec3>,
}

impl Scene {
    pub(crate) fn ray(&self, from: DVec3, to: DVec3) -> Option<Hit> {
        self.ray_with(from, to, true)
    }

    /// As if every door were open.
    pub(crate) fn ray_past_doors(&self, from: DVec3, to: DVec3) -> Option<Hit> {
        self.ray_with(from, to, false)
    }

    #[inline]
    fn ray_with(&self, from: DVec3, to: DVec3, has_doors: bool) -> Option<Hit> {
        let mut cast = Cast { from, along: to - from, share: 1.0 - END_SLACK, normal: None };
        let (a, b) = (flat(from), flat(to));
        let crossed = |bounds: &Bounds| bounds.touches_segment(a, b);
        for (id, chunk) in self.chunks.select(crossed) {
            for [start, end] in chunk.rim_tree.select(crossed).map(|i| chunk.rim[i]) {
                let Some((share, normal)) = cast.meets_side(start, end) else { continue };
                let beyond =
                    flat(cast.at(share)) - normal * (ABUTTING * chunk.bounds.size().max_element());
                let mut others = self.chunks.select(|bounds| bounds.contains(beyond));
                if !others.any(|(other, chunk)| other != id && chunk.has_floor_at(beyond)) {
                    cast.stop(share, raised(normal, 0.0));
                }
            }
            for solid in chunk.solid_tree.select(crossed) {
                cast.solid(&chunk.solids[solid]);
            }
            if let Some(terrain) = &chunk.terrain {
                terrain.seen(crossed).for_each(|corners| cast.triangle(corners));
                self.cast_at_rim(terrain, &mut cast);
            }
        }
        if matches!(self.view, View::Side | View::Voxels) && from.is_finite() && to.is_finite() {
            self.fixed_tree().any(Cuboid::near_segment(from, to, 0.0), |shape, barrier| {
                match shape {
                    _ if barrier == Barrier::Hazard => {}
                    Shape::Block(cuboid) => cast.block(cuboid),
                    Shape::Triangle(corners) => cast.triangle(*corners),
                    Shape::Upright { .. } => {}
                }
                false
            });
        }
        if !self.has_heights() && from.y > 0.0 && to.y < 0.0 {
            cast.stop(from.y / (from.y - to.y), DVec3::Y);
        }
        let (mut door, mut obstacle) = (None, None);
        for (id, (_, solid)) in self.obstacles.select(crossed) {
            if cast.solid(solid) {
                obstacle = Some(ObstacleId(id));
            }
        }
        for (id, leaf) in
            self.doors.select(crossed).filter(|door| has_doors && door.1.state != DoorState::Open)
        {
            let [start, end] = leaf.ends;
            let heights = [start.y.min(end.y), start.y.max(end.y) + leaf.height];
            if cast.wall(flat(start), flat(end), heights)
                | cast.wall(flat(end), flat(start), heights)
            {
                (door, obstacle) = (Some(DoorId(id)), None);
            }
        }
        let (at, distance) = (cast.at(cast.share), cast.share * cast.along.length());
        cast.normal.map(|normal| Hit { at, normal, distance, door, obstacle })
    }

    pub(crate) fn doors_across(&self, from: DVec3, to: DVec3, head_room: f64) -> usize {
        let cast = Cast { from, along: to - from, share: 1.0 - END_SLACK, normal: None };
        let doors = self.doors.select(|bounds| bounds.touches_segment(flat(from), flat(to)));
        let is_crossed = |&Door { ends: [a, b], height, state }: &Door| {
            let met = cast.meets_side(flat(a), flat(b)).or(cast.meets_side(flat(b), flat(a)));
            let heights = a.y.min(b.y)..=a.y.max(b.y) + height.max(head_room);
            state != DoorState::Open
                && met.is_some_and(|it| !self.has_heights() || heights.contains(&cast.at(it.0).y))
        };
        doors.filter(|(_, door)| is_crossed(door)).count()
    }

    fn cast_at_rim(&self, terrain: &Terrain, cast: &mut Cast) {
        let Some(rim_height) = terrain.rim_height else { return };
        let (a, b) = (flat(cast.from), flat(cast.at(1.0)));
        for index in terrain.plate_tree.select(|bounds| bounds.touches_segment(a, b)) {
            let plate = &terrain.plates[index];
            for ((start, end), _) in
                ring::sides(&plate.outline).zip(&plate.neighbours).filter(|side| side.1.is_none())
            {
                let Some((share, normal)) = cast.meets_side(start, end) else { continue };
                let at = flat(cast.at(share));
                let ground = plate.height(at);
                let beyond = at - normal * (ABUTTING * terrain.bounds().size().max_element());
                if !self.floors_at(beyond).any(|height| (height - ground).abs() <= plate.step) {
                    cast.stop_between(share, normal, [ground - plate.step, ground + rim_height]);
                }
            }
        }
    }
}

impl Cast {
    fn at(&self, share: f64) -> DVec3 {
        self.from + self.along * share
    }

    /// Says whether this is the first thing met so far.
    fn stop(&mut self, share: f64, normal: DVec3) -> bool {
        let first = (-END_SLACK..self.share).contains(&share);
        if first {
            (self.share, self.normal) = (share.max(0.0), Some(normal));
        }
        first
    }

    /// Where the ray, seen from above, crosses a side from its left to its right.
    fn meets_side(&self, start: DVec2, end: DVec2) -> Option<(f64, DVec2)> {
        let (from, along, side) = (flat(self.from), flat(self.along), end - start);
        // Two sides judge the corner that they share alike, so no ray slips between them.
        let between = along.perp_dot(start - from) <= 0.0 && along.perp_dot(end - from) >= 0.0;
        let closing = along.perp_dot(side);
        let share = (start - from).perp_dot(side) / closing;
        let met = between && closing > 0.0 && (-END_SLACK..self.share).contains(&share);
        met.then(|| (share, side.perp().normalize()))
    }

    fn stop_between(&mut self, share: f64, normal: DVec2, [base, top]: [f64; 2]) -> bool {
        (base..=top).contains(&self.at(share).y) && self.stop(share, raised(normal, 0.0))
    }

    fn wall(&mut self, start: DVec2, end: DVec2, heights: [f64; 2]) -> bool {
        self.meets_side(start, end)
            .is_some_and(|(share, normal)| self.stop_between(share, normal, heights))
    }

    fn solid(&mut self, solid: &Solid) -> bool {
        let heights = [solid.base, solid.top];
        let mut struck = false;
        match &solid.section {
            Section::Rings(rings) => {
                for (start, end) in rings.iter().flat_map(|ring| ring::sides(ring)) {
                    struck |= self.wall(end, start, heights);
                }
            }
            Section::Disc { at, radius } => {
                let (offset, along) = (flat(self.from) - *at, flat(self.along));
                let (aside, closing) = (along.perp_dot(offset), -along.dot(offset));
                let depth = radius * radius * along.length_squared() - aside * aside;
                if depth > 0.0 && closing > 0.0 {
                    let share = (closing - depth.sqrt()) / along.length_squared();
                    let outward = (offset + along * share).normalize_or_zero();
                    struck |= self.stop_between(share, outward, heights);
                }
            }
        }
        let (cap, normal) =
            if self.along.y < 0.0 { (solid.top, DVec3::Y) } else { (solid.base, DVec3::NEG_Y) };
        let share = (cap - self.from.y) / self.along.y;
        struck
            | (share.is_finite() && solid.covers(flat(self.at(share))) && self.stop(share, normal))
    }

    fn block(&mut self, cuboid: &Cuboid) {
        let (mut enters, mut leaves, mut normal) = (f64::NEG_INFINITY, f64::INFINITY, DVec3::ZERO);
        for axis in 0..3 {
            let (from, along, low, high) =
                (self.from[axis], self.along[axis], cuboid.min[axis], cuboid.max[axis]);
            if along == 0.0 {
                // Open above, so that a ray passes along a floor but not between two blocks.
                if (low..high).contains(&from) {
                    continue;
                }
                return;
            }
            let [near, far] = if along > 0.0 { [low, high] } else { [high, low] }
                .map(|face| (face - from) / along);
            if near > enters {
                (enters, normal) = (near, DVec3::AXES[axis] * -along.signum());
            }
            leaves = leaves.min(far);
        }
        if enters <= leaves && leaves > END_SLACK {
            self.stop(enters, normal);
        }
    }

    fn triangle(&mut self, corners: [DVec3; 3]) {
        let [a, b, c] = corners.map(|corner| corner - self.from);
        // As with sides, the same product is formed on both sides of a shared edge.
        let turn = |from: DVec3, to: DVec3| self.along.dot(from.cross(to));
        let turns = DVec3::new(turn(a, b), turn(b, c), turn(c, a));
        if turns.min_element() < 0.0 && turns.max_element() > 0.0 {
            return;
        }
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let closing = normal.dot(self.along);
        let share = normal.dot(a) / closing;
        if closing.abs() > END_SLACK * self.along.length() && share > END_SLACK {
            self.stop(share, normal * -closing.signum());
        }
    }
}
