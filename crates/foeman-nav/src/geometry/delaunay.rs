//! The constrained Delaunay triangulation of a polygon with holes, exact on whole numbers.
//!
//! The corners go one by one into a box round them all. Each side of the polygon is then made an edge,
//! by flipping the edges that cross it.

use std::collections::VecDeque;

use glam::I64Vec2;

const NONE: u32 = u32::MAX;

/// A triangle's corners, and for each side the side that lies against it, numbered `3 * triangle + side`.
pub(crate) type Triangle<Point> = ([Point; 3], [Option<u32>; 3]);

/// The triangles inside rings that may touch but do not cross, and that span less than 2^30.
pub(crate) fn triangulate(rings: &[Vec<I64Vec2>]) -> Vec<Triangle<I64Vec2>> {
    let corners = rings.concat();
    let mut mesh = Mesh::around(&corners);
    // Coarse to fine along the rings: in their own order, each corner of an arc would flip all before it.
    let mut vertices = vec![NONE; corners.len()];
    for stride in (0..=corners.len().max(1).ilog2()).rev().map(|power| 1 << power) {
        for corner in (stride - 1..corners.len()).step_by(2 * stride) {
            let before = corner.checked_sub(stride).map_or(0, |before| vertices[before]);
            vertices[corner] = mesh.insert(corners[corner], before);
        }
    }
    let mut rest = &vertices[..];
    for ring in rings {
        let own;
        (own, rest) = rest.split_at(ring.len());
        for (&from, &to) in own.iter().zip(own.iter().cycle().skip(1)) {
            mesh.add_outline(from, to);
        }
    }
    mesh.inner_triangles()
}

/// One direction of an edge, with its triangle on the left. Its twin's number differs in the last bit.
#[derive(Clone, Copy)]
struct HalfEdge {
    start: u32,
    /// Round the triangle; `NONE` outside the box.
    next: u32,
}

struct Mesh {
    points: Vec<I64Vec2>,
    /// For each point, a half-edge that starts there.
    leaving: Vec<u32>,
    halves: Vec<HalfEdge>,
    /// For each edge: it is part of the box or of a ring, and is never flipped.
    is_fixed: Vec<bool>,
    /// Half-edges that may not be Delaunay.
    suspects: Vec<u32>,
}

impl Mesh {
    /// A box of two triangles, which none of the corners touches.
    fn around(corners: &[I64Vec2]) -> Self {
        let min = corners.iter().copied().reduce(I64Vec2::min).unwrap_or_default() - 1;
        let max = corners.iter().copied().reduce(I64Vec2::max).unwrap_or_default() + 1;
        let count = corners.len() + 4;
        let mut mesh = Self {
            points: Vec::with_capacity(count),
            leaving: Vec::with_capacity(count),
            halves: Vec::with_capacity(6 * count),
            is_fixed: Vec::with_capacity(3 * count),
            suspects: Vec::new(),
        };
        mesh.points.extend([min, min.with_x(max.x), max, min.with_y(max.y)]);
        let sides = [0, 1, 2, 3].map(|corner| mesh.add_edge(corner, (corner + 1) % 4));
        mesh.is_fixed.fill(true);
        mesh.leaving.extend(sides);
        let diagonal = mesh.add_edge(2, 0);
        mesh.link([sides[0], sides[1], diagonal]);
        mesh.link([sides[2], sides[3], diagonal ^ 1]);
        mesh
    }

    fn start(&self, half: u32) -> u32 {
        self.halves[half as usize].start
    }

    fn next(&self, half: u32) -> u32 {
        self.halves[half as usize].next
    }

    fn point(&self, half: u32) -> I64Vec2 {
        self.points[self.start(half) as usize]
    }

    fn triangle(&self, half: u32) -> [u32; 3] {
        let second = self.next(half);
        [half, second, self.next(second)]
    }

    fn add_edge(&mut self, from: u32, to: u32) -> u32 {
        self.halves.extend([from, to].map(|start| HalfEdge { start, next: NONE }));
        self.is_fixed.push(false);
        self.halves.len() as u32 - 2
    }

    fn link(&mut self, [a, b, c]: [u32; 3]) {
        for (half, next) in [(a, b), (b, c), (c, a)] {
            self.halves[half as usize].next = next;
        }
    }

    /// The triangle that a point is in or on, found by walking from a vertex.
    fn locate(&self, point: I64Vec2, near: u32) -> [u32; 3] {
        let is_beyond = |half: u32| turn(self.point(half), self.point(half ^ 1), point) < 0;
        let first = self.leaving[near as usize];
        let mut entry = if is_beyond(first) { first ^ 1 } else { first };
        loop {
            let sides = self.triangle(entry);
            match sides[1..].iter().find(|&&side| is_beyond(side)) {
                Some(side) => entry = side ^ 1,
                None => return sides,
            }
        }
    }

    /// Gives the point's vertex, which is an old one where rings touch.
    fn insert(&mut self, point: I64Vec2, near: u32) -> u32 {
        let sides = self.locate(point, near);
        if let Some(&side) = sides.iter().find(|&&side| self.point(side) == point) {
            return self.start(side);
        }
        let vertex = self.points.len() as u32;
        let spokes = sides.map(|side| self.add_edge(vertex, self.start(side)));
        self.points.push(point);
        self.leaving.push(spokes[0]);
        // A point on an edge leaves a flat triangle, which the first flip of that edge removes.
        for i in 0..3 {
            self.link([spokes[i], sides[i], spokes[(i + 1) % 3] ^ 1]);
        }
        self.suspects.extend(sides);
        while let Some(half) = self.suspects.pop() {
            if self.should_flip(half) {
                let [.., far_one, far_other] = self.flip(half);
                self.suspects.extend([far_one, far_other]);
            }
        }
        vertex
    }

    /// An edge's ends, and the far corners of its own triangle and of its twin's.
    #[inline]
    fn quad(&self, half: u32) -> [I64Vec2; 4] {
        [half, half ^ 1, self.next(half) ^ 1, self.next(half ^ 1) ^ 1].map(|it| self.point(it))
    }

    #[inline]
    fn should_flip(&self, half: u32) -> bool {
        !self.is_fixed[half as usize / 2] && is_in_circle(self.quad(half))
    }

    /// Makes an edge the other diagonal of its quad. Gives the quad's sides: those that were of the
    /// half-edge's triangle, and then those of its twin's.
    #[inline]
    fn flip(&mut self, half: u32) -> [u32; 4] {
        let ([_, a, b], [twin, c, d]) = (self.triangle(half), self.triangle(half ^ 1));
        for side in [a, c] {
            let vertex = self.start(side);
            self.leaving[vertex as usize] = side;
        }
        self.halves[half as usize].start = self.start(d);
        self.halves[twin as usize].start = self.start(b);
        self.link([half, b, c]);
        self.link([twin, d, a]);
        [a, b, c, d]
    }

    /// Fixes edges all the way along a side of a ring, which may pass through other vertices.
    fn add_outline(&mut self, mut from: u32, to: u32) {
        while from != to {
            let end = self.points[to as usize];
            let mut edge = self.towards(from, end);
            let line = [self.point(edge), end];
            if turn(line[0], line[1], self.point(edge ^ 1)) != 0 {
                if !self.clear_line(line, self.next(edge)) {
                    return;
                }
                edge = self.towards(from, end);
            }
            self.is_fixed[edge as usize / 2] = true;
            from = self.start(edge ^ 1);
            while let Some(half) = self.suspects.pop() {
                if self.should_flip(half) {
                    let sides = self.flip(half);
                    self.suspects.extend(sides);
                }
            }
        }
    }

    /// The half-edge from a vertex that leads straight at a point, or else the first to the right of that.
    fn towards(&self, vertex: u32, point: I64Vec2) -> u32 {
        let (mut edge, at) = (self.leaving[vertex as usize], self.points[vertex as usize]);
        let mut aside = turn(at, point, self.point(edge ^ 1));
        loop {
            let after = self.triangle(edge)[2] ^ 1;
            let after_aside = turn(at, point, self.point(after ^ 1));
            if aside <= 0 && after_aside > 0 {
                return edge;
            }
            (edge, aside) = (after, after_aside);
        }
    }

    /// Flips away the edges that cross a line, from `first` up to the next vertex on the line.
    /// False if one of them is fixed.
    fn clear_line(&mut self, [from, to]: [I64Vec2; 2], first: u32) -> bool {
        let side_of = |point: I64Vec2| turn(from, to, point).signum();
        let (mut crossing, mut half) = (VecDeque::new(), first);
        loop {
            if self.is_fixed[half as usize / 2] {
                return false;
            }
            crossing.push_back(half);
            let [_, right, left] = self.triangle(half ^ 1);
            half = match side_of(self.point(left)) {
                0 => break,
                1 => right,
                _ => left,
            };
        }
        // At least one of them is always the diagonal of a convex quad.
        while let Some(half) = crossing.pop_front() {
            let [a, b, c, d] = self.quad(half);
            let is_convex = turn(d, c, a) > 0 && turn(d, c, b) < 0;
            if is_convex {
                let sides = self.flip(half);
                self.suspects.extend(sides);
            }
            if !is_convex || side_of(c) * side_of(d) < 0 {
                crossing.push_back(half);
            }
        }
        true
    }

    /// Crossing a ring leads from outside to inside or back.
    fn inner_triangles(&self) -> Vec<Triangle<I64Vec2>> {
        let mut is_seen = vec![false; self.halves.len()];
        let mut numbers = vec![None; self.halves.len()];
        let (mut kept, mut open) = (Vec::with_capacity(self.points.len()), vec![(0, false)]);
        while let Some((half, is_inside)) = open.pop() {
            if is_seen[half as usize] || self.next(half) == NONE {
                continue;
            }
            let sides = self.triangle(half);
            for (side, number) in sides.into_iter().zip(3 * kept.len() as u32..) {
                (is_seen[side as usize], numbers[side as usize]) =
                    (true, is_inside.then_some(number));
                if !is_seen[side as usize ^ 1] {
                    open.push((side ^ 1, is_inside != self.is_fixed[side as usize / 2]));
                }
            }
            kept.extend(is_inside.then_some(sides));
        }
        let link = |sides: &[u32; 3]| {
            (sides.map(|side| self.point(side)), sides.map(|side| numbers[side as usize ^ 1]))
        };
        kept.iter().map(link).collect()
    }
}

/// Positive if `point` is to the left of the line from `a` to `b`.
#[inline]
fn turn(a: I64Vec2, b: I64Vec2, point: I64Vec2) -> i64 {
    (b - a).perp_dot(point - a)
}

/// Whether the last point is strictly inside the circle through the others, which turn left.
#[inline]
fn is_in_circle([a, b, c, point]: [I64Vec2; 4]) -> bool {
    let [a, b, c] = [a - point, b - point, c - point];
    let term = |far: I64Vec2, one: I64Vec2, other: I64Vec2| {
        i128::from(far.length_squared()) * i128::from(one.perp_dot(other))
    };
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}

#[cfg(test)]
mod tests {
    use foeman_base::Rng;
    use glam::DVec2;

    use super::*;
    use crate::geometry::lattice::Lattice;

    /// On a coarse lattice most corners are in line or on one circle, and rings touch at corners and
    /// in the middle of sides.
    #[test]
    fn triangles_fill_the_rings_exactly_and_no_inner_edge_could_be_better() {
        for seed in 0..400 {
            let (mut random, span) = (Rng::new(seed), [6, 20, 1000, 1 << 28][seed as usize % 4]);
            let mut point = || DVec2::from([(); 2].map(|()| random.index(span) as f64));
            let scribbles: Vec<Vec<_>> =
                (0..6).map(|_| (0..5).map(|_| point()).collect()).collect();
            for shape in (Lattice { origin: DVec2::ZERO, step: 1.0 }).fill(&scribbles) {
                let whole = |ring: &Vec<DVec2>| ring.iter().map(|at| at.as_i64vec2()).collect();
                let rings: Vec<Vec<_>> = shape.iter().map(whole).collect();
                let area = |ring: &Vec<I64Vec2>| -> i64 {
                    ring.windows(2).map(|side| turn(ring[0], side[0], side[1])).sum()
                };
                let (triangles, mut left) =
                    (triangulate(&rings), rings.iter().map(area).sum::<i64>());
                for &(corners, across) in &triangles {
                    let [a, b, c] = corners;
                    assert!(turn(a, b, c) > 0, "seed {seed}");
                    left -= turn(a, b, c);
                    for (side, twin) in (0..3).filter_map(|i| Some((i, across[i]? as usize))) {
                        let beyond = |offset: usize| triangles[twin / 3].0[(twin + offset) % 3];
                        assert_eq!(
                            [beyond(1), beyond(0)],
                            [corners[side], corners[(side + 1) % 3]]
                        );
                        assert!(!is_in_circle([a, b, c, beyond(2)]), "seed {seed}");
                    }
                }
                assert_eq!(left, 0, "seed {seed}");
            }
        }
    }
}
