//! A triangle mesh on whole coordinates, from which vertices can be taken out.
//!
//! Side `3 * t + n` runs from corner `n` of triangle `t` to the next, with the triangle on its left.

use glam::{DVec3, IVec2};

use crate::Mesh;

pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) at: IVec2,
    /// The heights of the floors that meet here differ at a step.
    pub(super) low: f64,
    pub(super) high: f64,
    /// How far outside those the finished mesh may pass.
    pub(super) tolerance: f64,
}

pub(super) struct Fabric {
    pub(super) vertices: Vec<Vertex>,
    /// The vertex at which each side starts, or `NONE` in a triangle that is gone.
    starts: Vec<u32>,
    /// The same side in the triangle across it, or `NONE` at an edge.
    twins: Vec<u32>,
    /// A side that starts at each vertex, or `NONE` if it is gone.
    leaving: Vec<u32>,
}

/// The triangles round one vertex.
#[derive(Default)]
pub(super) struct Star {
    /// The side of each that starts at the vertex, anticlockwise.
    pub(super) spokes: Vec<u32>,
    /// The neighbours in the same order. At an edge there is one more of these than of spokes.
    pub(super) ring: Vec<u32>,
    /// While it is refilled: the start, the end and the twin-to-be of each side that lacks one.
    loose: Vec<[u32; 3]>,
}

impl Vertex {
    pub(super) fn new(at: IVec2, height: f64, tolerance: f64) -> Self {
        Self { at, low: height, high: height, tolerance }
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        (self.low, self.high) = (self.low.min(other.low), self.high.max(other.high));
        self.tolerance = self.tolerance.min(other.tolerance);
    }

    /// At the middle of a side that runs along an axis, to the nearest cell.
    pub(super) fn halfway_to(&self, other: &Self) -> Self {
        let at = self.at + (other.at - self.at) / 2;
        let share = f64::from(self.at.manhattan_distance(at))
            / f64::from(self.at.manhattan_distance(other.at));
        let between = |own: f64, other: f64| own + (other - own) * share;
        let (low, high) = (between(self.low, other.low), between(self.high, other.high));
        Self { at, low, high, tolerance: self.tolerance.max(other.tolerance) }
    }

    pub(super) fn height(&self) -> f64 {
        self.low.midpoint(self.high)
    }
}

impl Star {
    pub(super) fn is_at_edge(&self) -> bool {
        self.ring.len() > self.spokes.len()
    }
}

/// Twice the area of a triangle, above zero if it winds anticlockwise. Exact.
pub(super) fn turn(a: IVec2, b: IVec2, c: IVec2) -> i64 {
    (b - a).as_i64vec2().perp_dot((c - a).as_i64vec2())
}

fn next(side: u32) -> u32 {
    if side % 3 == 2 { side - 2 } else { side + 1 }
}

pub(super) fn previous(side: u32) -> u32 {
    next(next(side))
}

impl Fabric {
    pub(super) fn new(vertices: Vec<Vertex>, triangles: Vec<[u32; 3]>) -> Self {
        let starts = triangles.into_flattened();
        // The sides that leave each vertex, as chains.
        let (mut leaving, mut counts) = (vec![NONE; vertices.len()], vec![0_u32; vertices.len()]);
        let mut later = Vec::with_capacity(starts.len());
        for (side, &start) in (0..).zip(&starts) {
            later.push(std::mem::replace(&mut leaving[start as usize], side));
            counts[start as usize] += 1;
        }
        let mut fabric = Self { vertices, twins: vec![NONE; starts.len()], starts, leaving };
        for side in 0..fabric.starts.len() as u32 {
            let (start, end) = (fabric.start(side), fabric.end(side));
            // Each pair is looked for from the end that has fewer sides.
            if fabric.twin(side) != NONE || counts[end as usize] > counts[start as usize] {
                continue;
            }
            let mut other = fabric.leaving[end as usize];
            while other != NONE && (fabric.end(other) != start || fabric.twin(other) != NONE) {
                other = later[other as usize];
            }
            fabric.pair(side, other);
        }
        fabric
    }

    pub(super) fn start(&self, side: u32) -> u32 {
        self.starts[side as usize]
    }

    pub(super) fn end(&self, side: u32) -> u32 {
        self.start(next(side))
    }

    pub(super) fn twin(&self, side: u32) -> u32 {
        self.twins[side as usize]
    }

    pub(super) fn at(&self, vertex: u32) -> IVec2 {
        self.vertices[vertex as usize].at
    }

    pub(super) fn side_count(&self) -> u32 {
        self.starts.len() as u32
    }

    pub(super) fn is_edge(&self, side: u32) -> bool {
        self.start(side) != NONE && self.twin(side) == NONE
    }

    /// The stretch of edge that follows this one.
    pub(super) fn next_edge(&self, edge: u32) -> u32 {
        let mut side = next(edge);
        while self.twin(side) != NONE {
            side = next(self.twin(side));
        }
        side
    }

    fn pair(&mut self, a: u32, b: u32) {
        for (side, twin) in [(a, b), (b, a)] {
            if side != NONE {
                self.twins[side as usize] = twin;
            }
        }
    }

    /// False if the vertex is gone, or has more than `most` triangles.
    pub(super) fn gather(&self, vertex: u32, most: usize, star: &mut Star) -> bool {
        let any = self.leaving[vertex as usize];
        if any == NONE || self.start(any) != vertex {
            return false;
        }
        let mut first = any;
        for _ in 0..=most {
            if self.twin(first) == NONE || next(self.twin(first)) == any {
                break;
            }
            first = next(self.twin(first));
        }
        star.spokes.clear();
        star.ring.clear();
        let mut spoke = first;
        while star.spokes.len() < most {
            star.spokes.push(spoke);
            star.ring.push(self.end(spoke));
            match self.twin(previous(spoke)) {
                NONE => star.ring.push(self.start(previous(spoke))),
                further if further != first => {
                    spoke = further;
                    continue;
                }
                _ => {}
            }
            return true;
        }
        false
    }

    /// Replaces a star by triangles between its neighbours, which take the places of its first.
    pub(super) fn refill(&mut self, star: &mut Star, filling: &[[u32; 3]]) {
        self.leaving[self.starts[star.spokes[0] as usize] as usize] = NONE;
        star.loose.clear();
        for &spoke in &star.spokes {
            let (rim, outer) = (next(spoke), self.twin(next(spoke)));
            let (start, end) = (self.start(rim), self.end(rim));
            star.loose.push([end, start, outer]);
            if outer != NONE {
                self.twins[outer as usize] = NONE;
                self.leaving[end as usize] = outer;
                self.leaving[start as usize] = next(outer);
            }
        }
        for (place, &spoke) in star.spokes.iter().enumerate() {
            let (first, corners) = (spoke - spoke % 3, filling.get(place).unwrap_or(&[NONE; 3]));
            self.starts[first as usize..][..3].copy_from_slice(corners);
            self.twins[first as usize..][..3].fill(NONE);
            for side in (first..first + 3).filter(|_| place < filling.len()) {
                let (start, end) = (self.start(side), self.end(side));
                self.leaving[start as usize] = side;
                match star.loose.iter().position(|loose| loose[..2] == [end, start]) {
                    Some(found) => self.pair(side, star.loose.swap_remove(found)[2]),
                    None => star.loose.push([start, end, side]),
                }
            }
        }
    }

    /// Drops each island whose mean width is less than this.
    pub(super) fn drop_strips(&mut self, width: f64) {
        let (mut is_seen, mut island) = (vec![false; self.starts.len() / 3], Vec::new());
        for seed in 0..is_seen.len() {
            if std::mem::replace(&mut is_seen[seed], true) {
                continue;
            }
            island.clear();
            island.push(3 * seed as u32);
            let (mut twice_area, mut perimeter, mut done) = (0.0, 0.0, 0);
            while let Some(&first) = island.get(done) {
                done += 1;
                let corners = [0, 1, 2].map(|n| self.at(self.start(first + n)));
                twice_area += turn(corners[0], corners[1], corners[2]) as f64;
                for n in 0..3 {
                    match self.twin(first + n as u32) {
                        NONE => {
                            perimeter += (corners[(n + 1) % 3] - corners[n]).as_dvec2().length()
                        }
                        twin if !std::mem::replace(&mut is_seen[twin as usize / 3], true) => {
                            island.push(twin - twin % 3)
                        }
                        _ => {}
                    }
                }
            }
            if twice_area < width * perimeter {
                island.iter().for_each(|&first| self.starts[first as usize..][..3].fill(NONE));
            }
        }
    }

    /// Anticlockwise in x and z faces down when y is up, so the triangles are turned over.
    pub(super) fn to_mesh(&self, place: impl Fn(IVec2, f64) -> DVec3) -> Mesh {
        let (mut mesh, mut renumbered) = (Mesh::default(), vec![None; self.vertices.len()]);
        for &[a, b, c] in self.starts.as_chunks().0.iter().filter(|corners| corners[0] != NONE) {
            mesh.triangles.push([a, c, b].map(|old| {
                *renumbered[old as usize].get_or_insert_with(|| {
                    let vertex = &self.vertices[old as usize];
                    mesh.vertices.push(place(vertex.at, vertex.height()));
                    mesh.vertices.len() as u32 - 1
                })
            }));
        }
        mesh
    }
}
