//! Divides a polygon with holes into few convex faces.

use glam::{DVec2, I64Vec2};

use super::delaunay::{self, Triangle};
use super::lattice::{Lattice, Shape};

/// Each corner of a face costs a test whenever a body moves in it.
const MAX_FACE_CORNERS: usize = 10;

/// A convex polygon: for each corner, the polygon across the side that starts there.
pub(crate) type Polygon = Vec<(DVec2, Option<u32>)>;

pub(crate) type LinkedTriangle = Triangle<DVec2>;

pub(crate) fn divide(shape: &Shape, lattice: &Lattice) -> Vec<Polygon> {
    if let [ring] = &shape[..] {
        let count = ring.len();
        let convex = |i: usize| turns_left(ring[i], ring[(i + 1) % count], ring[(i + 2) % count]);
        if count <= MAX_FACE_CORNERS && (0..count).all(convex) {
            return vec![ring.iter().map(|&at| (at, None)).collect()];
        }
    }
    merge(&triangulate(shape, lattice)).0
}

/// The ends of each side, and the polygon across it.
pub(crate) fn sides(polygon: &Polygon) -> impl Iterator<Item = ([DVec2; 2], Option<u32>)> {
    let ends = polygon.iter().skip(1).chain(polygon.first());
    polygon.iter().zip(ends).map(|(&(from, across), &(to, _))| ([from, to], across))
}

/// Whether it is a polygon that [`divide`] could have given: convex, and wound once round its inside.
pub(crate) fn is_face(polygon: &Polygon) -> bool {
    let (count, at) = (polygon.len(), |corner: usize| polygon[corner % polygon.len()].0);
    (3..=MAX_FACE_CORNERS).contains(&count)
        && (0..count).all(|i| turns_left(at(i), at(i + 1), at(i + 2)))
        && (1..count - 1).all(|i| (at(i) - at(0)).perp_dot(at(i + 1) - at(0)) >= 0.0)
}

fn turns_left(a: DVec2, b: DVec2, c: DVec2) -> bool {
    let turn = (b - a).perp_dot(c - b);
    turn > 0.0 || (turn == 0.0 && (b - a).dot(c - b) > 0.0)
}

fn triangulate(shape: &Shape, lattice: &Lattice) -> Vec<LinkedTriangle> {
    let snap = |ring: &Vec<DVec2>| ring.iter().map(|&at| lattice.snap(at).as_i64vec2()).collect();
    let place = |at: I64Vec2| lattice.origin + at.as_dvec2() * lattice.step;
    let triangles = delaunay::triangulate(&Vec::from_iter(shape.iter().map(snap)));
    triangles.into_iter().map(|(corners, across)| (corners.map(place), across)).collect()
}

/// Removes the longest diagonals that leave both of their ends convex. Also gives each triangle's polygon.
pub(crate) fn merge(triangles: &[LinkedTriangle]) -> (Vec<Polygon>, Vec<u32>) {
    let count = 3 * triangles.len();
    let start = |side: usize| triangles[side / 3].0[side % 3];
    let twin = |side: usize| triangles[side / 3].1[side % 3].map(|twin| twin as usize);
    let mut next: Vec<usize> = (0..count).map(|side| side - side % 3 + (side + 1) % 3).collect();
    let mut previous: Vec<usize> =
        (0..count).map(|side| side - side % 3 + (side + 2) % 3).collect();
    let mut groups = Groups::new(triangles.len());
    let mut removed = vec![false; count];

    // The bits of a length are in the order of the lengths.
    let longest_first = |a: usize, b: usize| !start(a).distance_squared(start(b)).to_bits();
    let diagonal = |a| twin(a).filter(|&b| a < b).map(|b| (longest_first(a, b), a, b));
    let mut diagonals: Vec<_> = (0..count).filter_map(diagonal).collect();
    diagonals.sort_by_key(|diagonal| diagonal.0);
    for (_, a, b) in diagonals {
        let (one, other) = (groups.root(a / 3), groups.root(b / 3));
        let convex =
            |a: usize, b: usize| turns_left(start(previous[a]), start(a), start(next[next[b]]));
        let size = groups.sizes[one] + groups.sizes[other];
        if one != other && size <= MAX_FACE_CORNERS - 2 && convex(a, b) && convex(b, a) {
            for (from, to) in [(previous[a], next[b]), (previous[b], next[a])] {
                (next[from], previous[to]) = (to, from);
            }
            (removed[a], removed[b]) = (true, true);
            groups.join(one, other);
        }
    }

    let (mut numbers, mut first_sides) = (vec![u32::MAX; triangles.len()], Vec::new());
    for side in (0..count).filter(|&side| !removed[side]) {
        let number = &mut numbers[groups.root(side / 3)];
        if *number == u32::MAX {
            *number = first_sides.len() as u32;
            first_sides.push(side);
        }
    }
    let owners: Vec<u32> =
        (0..triangles.len()).map(|triangle| numbers[groups.root(triangle)]).collect();
    let polygon = |first: usize| {
        let sides = std::iter::successors(Some(first), |&side| {
            Some(next[side]).filter(|&side| side != first)
        });
        sides.map(|side| (start(side), twin(side).map(|twin| owners[twin / 3]))).collect()
    };
    (first_sides.into_iter().map(polygon).collect(), owners)
}

/// Union-find over triangles. Each set is one face, so small that it needs no path compression.
struct Groups {
    parents: Vec<usize>,
    sizes: Vec<usize>,
}

impl Groups {
    fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), sizes: vec![1; count] }
    }

    fn root(&self, mut item: usize) -> usize {
        while self.parents[item] != item {
            item = self.parents[item];
        }
        item
    }

    fn join(&mut self, root: usize, other_root: usize) {
        self.parents[other_root] = root;
        self.sizes[root] += self.sizes[other_root];
    }
}
