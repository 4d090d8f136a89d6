//! Taking out every vertex that neither the outline nor the heights need.

use glam::{DVec2, DVec3, IVec2};

use super::fabric::{Fabric, NONE, Star, Vertex, previous, turn};

/// A vertex with more triangles waits until its neighbours have gone.
const MOST_TRIANGLES: usize = 32;
/// Cells by which a slope or a step may lie to one side of its place, as its outline does.
const SIDEWAYS: f64 = 1.5;
/// Fans tried for a hole that its best-shaped filling does not fit.
const MOST_FANS: usize = 3;
/// Each round takes out about a quarter of what can go, so this is never reached in practice.
const MOST_ROUNDS: u32 = 200;
/// Heights within this share of the tolerance of one plane are on it.
const PLANAR: f64 = 0.01;
/// A crease of at least this many cells is held to its height at its middle as well as at its ends.
const LONG_CREASE: i32 = 8;

struct Thinner<'a> {
    fabric: &'a mut Fabric,
    star: Star,
    /// Whether the ground bends at each vertex. Those that do are remembered after they have gone,
    /// in the triangle that covers them, and hold all later triangles to their height.
    bends: Vec<bool>,
    first_in_triangle: Vec<u32>,
    next_in_triangle: Vec<u32>,
    /// The vertices to which the hole's filling is held, each with the triangle that covers it.
    held: Vec<(u32, usize)>,
    filling: Vec<[u32; 3]>,
    planes: Vec<Plane>,
}

/// Works in rounds, leaving the neighbours of a vertex that went until the next, which keeps the
/// triangles even in size.
pub(super) fn thin(fabric: &mut Fabric, is_corner: &[bool]) {
    let count = fabric.vertices.len();
    let mut thinner = Thinner {
        first_in_triangle: vec![NONE; fabric.side_count() as usize / 3],
        next_in_triangle: vec![NONE; count],
        bends: vec![false; count],
        fabric,
        star: Star::default(),
        held: Vec::new(),
        filling: Vec::new(),
        planes: Vec::new(),
    };
    thinner.find_bends();
    let mut waiting: Vec<u32> =
        (0..count as u32).filter(|&vertex| !is_corner[vertex as usize]).collect();
    let mut changed_in = vec![0; count];
    for round in 1..=MOST_ROUNDS {
        for vertex in std::mem::take(&mut waiting) {
            if changed_in[vertex as usize] < round && thinner.take_out(vertex) {
                let ring = thinner.star.ring.iter().filter(|&&other| !is_corner[other as usize]);
                waiting.extend(ring.filter(|&&other| {
                    std::mem::replace(&mut changed_in[other as usize], round) < round
                }));
            }
        }
        waiting.sort_unstable();
    }
}

impl Thinner<'_> {
    fn find_bends(&mut self) {
        for (bends, vertex) in self.bends.iter_mut().zip(&self.fabric.vertices) {
            *bends = vertex.high - vertex.low > PLANAR * vertex.tolerance;
        }
        for side in 0..self.fabric.side_count() {
            let (fabric, twin) = (&*self.fabric, self.fabric.twin(side));
            if twin == NONE || twin < side || fabric.start(side) == NONE {
                continue;
            }
            let corners =
                [side, twin, previous(side), previous(twin)].map(|side| fabric.start(side));
            let [a, b, c, d] = corners.map(|vertex| &fabric.vertices[vertex as usize]);
            if !is_crease([a, b], [c, d]) {
                continue;
            }
            (self.bends[corners[0] as usize], self.bends[corners[1] as usize]) = (true, true);
            let run = (b.at - a.at).abs();
            if run.min_element() == 0 && run.max_element() >= LONG_CREASE {
                let middle = a.halfway_to(b);
                let first = &mut self.first_in_triangle[side as usize / 3];
                self.next_in_triangle.push(std::mem::replace(first, self.bends.len() as u32));
                self.bends.push(true);
                self.fabric.vertices.push(middle);
            }
        }
    }

    fn take_out(&mut self, vertex: u32) -> bool {
        if !self.fabric.gather(vertex, MOST_TRIANGLES, &mut self.star) {
            return false;
        }
        if self.star.is_at_edge() && !self.can_straighten(vertex) {
            return false;
        }
        self.held.clear();
        self.held.push((vertex, 0));
        for &spoke in &self.star.spokes {
            let mut gone = self.first_in_triangle[spoke as usize / 3];
            while gone != NONE {
                self.held.push((gone, 0));
                gone = self.next_in_triangle[gone as usize];
            }
        }
        if self.star.ring.len() == 2 {
            return self.clip_tip();
        }
        if !self.find_filling(vertex) {
            return false;
        }
        self.fabric.refill(&mut self.star, &self.filling);
        for &spoke in &self.star.spokes {
            self.first_in_triangle[spoke as usize / 3] = NONE;
        }
        for &(gone, place) in self.held.iter().filter(|(gone, _)| self.bends[*gone as usize]) {
            let first = &mut self.first_in_triangle[self.star.spokes[place] as usize / 3];
            self.next_in_triangle[gone as usize] = std::mem::replace(first, gone);
        }
        true
    }

    /// Whether the edge can run straight from the neighbour before a vertex to the one after it.
    fn can_straighten(&self, vertex: u32) -> bool {
        let (fabric, ring) = (&*self.fabric, &self.star.ring);
        let [before, own, after] =
            [ring[ring.len() - 1], vertex, ring[0]].map(|vertex| fabric.at(vertex));
        let is_last_of_its_outline =
            fabric.end(fabric.next_edge(self.star.spokes[0])) == ring[ring.len() - 1];
        let is_clear = |&other: &u32| turn(before, after, fabric.at(other)) > 0;
        !is_last_of_its_outline
            && (turn(before, own, after) < 0 || ring[1..ring.len() - 1].iter().all(is_clear))
    }

    /// Takes out a vertex that has just one triangle, unless that is all there is of its island.
    fn clip_tip(&mut self) -> bool {
        let spoke = self.star.spokes[0];
        if self.fabric.is_edge(spoke - spoke % 3 + (spoke + 1) % 3) {
            return false;
        }
        self.fabric.refill(&mut self.star, &[]);
        true
    }

    /// Tries the best-shaped triangles, then fans from the neighbours that are nearest in height,
    /// which keep a crease through the vertex.
    fn find_filling(&mut self, vertex: u32) -> bool {
        self.filling.clear();
        if fill_evenly(self.fabric, &self.star.ring, &mut self.filling) && self.keeps_heights() {
            return true;
        }
        let (count, height) =
            (self.star.ring.len(), |vertex: u32| self.fabric.vertices[vertex as usize].height());
        let rise = |&place: &usize| (height(self.star.ring[place]) - height(vertex)).abs();
        let mut hubs: Vec<usize> = (0..count).collect();
        hubs.sort_by(|a, b| rise(a).total_cmp(&rise(b)));
        let mut tried = 0;
        for hub in hubs {
            let around = |ahead: usize| self.star.ring[(hub + ahead) % count];
            self.filling.clear();
            self.filling.extend((2..count).map(|last| [around(0), around(last - 1), around(last)]));
            let has_area = |&[a, b, c]: &[u32; 3]| {
                turn(self.fabric.at(a), self.fabric.at(b), self.fabric.at(c)) > 0
            };
            if tried < MOST_FANS && self.filling.iter().all(has_area) {
                if self.keeps_heights() {
                    return true;
                }
                tried += 1;
            }
        }
        false
    }

    fn keeps_heights(&mut self) -> bool {
        let height = |vertex: u32| self.fabric.vertices[vertex as usize].height();
        if let [(own, _)] = self.held[..]
            && !self.bends[own as usize]
            && self.star.ring.iter().all(|&other| height(other) == height(own))
        {
            return true;
        }
        self.planes.clear();
        self.planes
            .extend(self.filling.iter().map(|&corners| Plane::through(self.fabric, corners)));
        let mut last = 0;
        for (gone, place) in &mut self.held {
            let vertex = &self.fabric.vertices[*gone as usize];
            if !self.planes[last].covers(vertex.at) {
                let covering = self.planes.iter().position(|plane| plane.covers(vertex.at));
                last = covering.unwrap_or_else(|| {
                    let outside = self.planes.iter().map(|it| it.outside(vertex.at)).enumerate();
                    outside.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
                });
            }
            let plane = &self.planes[last];
            let (height, slack) =
                (plane.height_at(vertex.at), vertex.tolerance + SIDEWAYS * plane.steepness);
            let height = height.clamp(plane.heights.min_element(), plane.heights.max_element());
            if height < vertex.low - slack || height > vertex.high + slack {
                return false;
            }
            *place = last;
        }
        true
    }
}

/// Whether the triangles on the two sides of the line from `a` to `b` lie in different planes.
fn is_crease([a, b]: [&Vertex; 2], [left, right]: [&Vertex; 2]) -> bool {
    let [to_b, to_left, to_right] = [b, left, right].map(|it| it.height() - a.height());
    let area = |p: &Vertex, q: &Vertex| turn(a.at, p.at, q.at) as f64;
    let volume = to_b * area(left, right) + to_left * area(right, b) + to_right * area(b, left);
    volume.abs() > PLANAR * a.tolerance * area(b, left).min(area(right, b))
}

/// Fills a polygon with the triangles that have the widest angles. False if one would turn over.
fn fill_evenly(fabric: &Fabric, polygon: &[u32], filling: &mut Vec<[u32; 3]>) -> bool {
    let &[first, ref between @ .., last] = polygon else { return false };
    if between.is_empty() {
        return true;
    }
    let (a, c) = (fabric.at(first), fabric.at(last));
    let cotangent = |(place, &vertex): (usize, &u32)| {
        let b = fabric.at(vertex);
        let area = turn(a, b, c);
        (area > 0).then(|| (place + 1, (a - b).as_dvec2().dot((c - b).as_dvec2()) / area as f64))
    };
    let widest =
        between.iter().enumerate().filter_map(cotangent).min_by(|a, b| a.1.total_cmp(&b.1));
    widest.is_some_and(|(apex, _)| {
        filling.push([first, polygon[apex], last]);
        fill_evenly(fabric, &polygon[..=apex], filling)
            && fill_evenly(fabric, &polygon[apex..], filling)
    })
}

/// A triangle, made ready for many points.
struct Plane {
    corners: [IVec2; 3],
    heights: DVec3,
    gradient: DVec2,
    steepness: f64,
}

impl Plane {
    fn through(fabric: &Fabric, corners: [u32; 3]) -> Self {
        let heights = DVec3::from(corners.map(|corner| fabric.vertices[corner as usize].height()));
        let corners = corners.map(|corner| fabric.at(corner));
        let [a, b, c] = corners.map(|corner| corner.as_dvec2());
        let rises =
            (b - a).perp() * (heights.z - heights.x) - (c - a).perp() * (heights.y - heights.x);
        let gradient = rises / (b - a).perp_dot(c - a);
        Self { corners, heights, gradient, steepness: gradient.length() }
    }

    fn height_at(&self, at: IVec2) -> f64 {
        self.heights.x + self.gradient.dot((at - self.corners[0]).as_dvec2())
    }

    fn covers(&self, at: IVec2) -> bool {
        let [a, b, c] = self.corners;
        (turn(a, b, at) | turn(b, c, at) | turn(c, a, at)) >= 0
    }

    /// How far a point is beyond the side that it is farthest beyond; not above zero inside.
    fn outside(&self, at: IVec2) -> f64 {
        let [a, b, c] = self.corners;
        let beyond = |from, to: IVec2| turn(to, from, at) as f64 / (to - from).as_dvec2().length();
        beyond(a, b).max(beyond(b, c)).max(beyond(c, a))
    }
}
