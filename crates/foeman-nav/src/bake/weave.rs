//! From floors to one fine mesh, in which floors share corners where one can step between them.

use glam::IVec2;

use super::fabric::{Fabric, NONE, Vertex};
use super::floor::Floor;
use super::joints::{Joint, Joints};
use super::rect::{Rect, point};
use super::rules::Rules;

/// Ground that rises less than this over its run is held closer to its true height.
const LEVEL_GRADE: f64 = 0.02;
const LEVEL_TOLERANCE_SHARE: f64 = 0.25;

/// The sides of a floor, anticlockwise from its least corner: the axis across each, and whether it is
/// the far one.
const SIDES: [(usize, bool); 4] = [(1, false), (0, true), (1, true), (0, false)];

/// The points round each floor, anticlockwise: its corners, and the ends of its joints.
struct Rims {
    points: Vec<IVec2>,
    /// For each floor and one past the last: its first point.
    starts: Vec<u32>,
    /// Sets of points that are one vertex.
    unions: Unions,
}

impl Rims {
    fn of(floors: &[Floor], joints: &Joints) -> Self {
        let (mut points, mut starts) = (Vec::with_capacity(5 * floors.len()), vec![0]);
        // For each joint, the points at its ends on the floor before it and on the floor after.
        let mut ends = vec![[[NONE; 2]; 2]; joints.all.len()];
        for (floor, number) in floors.iter().zip(0..) {
            let first = points.len() as u32;
            for (side, (axis, is_far)) in SIDES.into_iter().enumerate() {
                let (line, is_backward) = (floor.rect.span(axis)[usize::from(is_far)], side >= 2);
                let travelled =
                    |[from, to]: [i32; 2]| if is_backward { [to, from] } else { [from, to] };
                let [mut reached, last] = travelled(floor.rect.span(1 - axis));
                points.push(point(axis, line, reached));
                let add = |(index, joint): (usize, &Joint)| {
                    let mut places = travelled(joint.span).map(|along| {
                        if along != reached && along != last {
                            points.push(point(axis, line, along));
                        }
                        reached = along;
                        match along == last {
                            true if side == 3 => first,
                            is_next_corner => points.len() as u32 - u32::from(!is_next_corner),
                        }
                    });
                    if is_backward {
                        places.reverse();
                    }
                    ends[index][usize::from(!is_far)] = places;
                };
                match joints.on(number, axis, is_far) {
                    own if is_backward => own.rev().for_each(add),
                    own => own.for_each(add),
                }
            }
            starts.push(points.len() as u32);
        }
        let mut quarters = Vec::with_capacity(points.len());
        for (floor, ends) in floors.iter().zip(starts.windows(2)) {
            let rim = &points[ends[0] as usize..ends[1] as usize];
            quarters.extend(rim.iter().map(|&at| quarters_in(floor.rect, at)));
        }
        let mut unions = Unions { parents: (0..points.len() as u32).collect(), quarters };
        ends.into_iter().for_each(|[before, after]| unions.join(before, after));
        Self { points, starts, unions }
    }
}

/// Which of the four cells round a point on the rim of a rectangle are inside it, as bits.
fn quarters_in(rect: Rect, at: IVec2) -> u8 {
    let row = u8::from(at.x > rect.min.x) | u8::from(at.x < rect.max.x) << 1;
    (row * u8::from(at.y > rect.min.y)) | (row * u8::from(at.y < rect.max.y)) << 2
}

/// Sets of points, each named by its lowest.
struct Unions {
    parents: Vec<u32>,
    /// For each set, the cells round it that its floors fill.
    quarters: Vec<u8>,
}

impl Unions {
    fn root(&mut self, mut point: usize) -> usize {
        while self.parents[point] as usize != point {
            self.parents[point] = self.parents[self.parents[point] as usize];
            point = self.parents[point] as usize;
        }
        point
    }

    /// Joins the two ends of a joint, unless steps would then wind more than once round either.
    fn join(&mut self, before: [u32; 2], after: [u32; 2]) {
        let pairs = [0, 1].map(|end| [before[end], after[end]].map(|it| self.root(it as usize)));
        if pairs.iter().all(|&[a, b]| a == b || self.quarters[a] & self.quarters[b] == 0) {
            for [a, b] in pairs {
                self.parents[a.max(b)] = a.min(b) as u32;
                self.quarters[a.min(b)] |= self.quarters[a.max(b)];
            }
        }
    }
}

pub(super) fn weave(floors: Vec<Floor>, joints: Joints, rules: &Rules) -> Fabric {
    let Rims { points, starts, mut unions } = Rims::of(&floors, &joints);
    drop(joints);
    let mut vertices = Vec::<Vertex>::new();
    let mut triangles = Vec::with_capacity(points.len() - 2 * floors.len());
    let mut vertex_of_point: Vec<u32> = Vec::with_capacity(points.len());
    for (floor, ends) in floors.into_iter().zip(starts.windows(2)) {
        let ([a, b, _, d], run) = (floor.heights, floor.rect.size().as_dvec2() * rules.cell);
        let is_level = (b - a).abs() <= LEVEL_GRADE * run.x && (d - a).abs() <= LEVEL_GRADE * run.y;
        let tolerance = rules.tolerance * if is_level { LEVEL_TOLERANCE_SHARE } else { 1.0 };
        let rim = &points[ends[0] as usize..ends[1] as usize];
        for &at in rim {
            let vertex = Vertex::new(at, floor.height_on(at), tolerance);
            match vertex_of_point.get(unions.root(vertex_of_point.len())) {
                Some(&known) => {
                    vertices[known as usize].absorb(&vertex);
                    vertex_of_point.push(known);
                }
                None => {
                    vertex_of_point.push(vertices.len() as u32);
                    vertices.push(vertex);
                }
            }
        }
        let own = &vertex_of_point[ends[0] as usize..];
        zip(rim, floor.rect.max, |corners| triangles.push(corners.map(|point| own[point])));
    }
    drop((points, unions, vertex_of_point));
    Fabric::new(vertices, triangles)
}

/// Fills a rim with triangles, going up both ways round from its least corner to its `greatest`.
fn zip(rim: &[IVec2], greatest: IVec2, mut add: impl FnMut([usize; 3])) {
    let (mut right, mut left) = (1, rim.len() - 1);
    add([0, right, left]);
    // The greatest corner comes last, so that no triangle has all its corners on one side.
    let progress = |at: IVec2| if at == greatest { i32::MAX } else { at.element_sum() };
    while left - right > 1 {
        if progress(rim[right + 1]) <= progress(rim[left - 1]) {
            add([right, right + 1, left]);
            right += 1;
        } else {
            add([right, left - 1, left]);
            left -= 1;
        }
    }
}
