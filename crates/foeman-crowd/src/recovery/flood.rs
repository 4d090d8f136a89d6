//! A short search over the ground round one body, for what a route cannot know: where other bodies
//! stand. It steps by sliding on the surface, so it follows a passage of any width at any angle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foeman_nav::Spot;
use glam::{DVec2, DVec3};

use crate::memory::reserve_total;
use crate::place::Terrain;
use crate::plane::{flat, in_frame};
use crate::route::Waypoint;

/// The length of a step, in radii.
const STEP_RADII: f64 = 0.75;
/// Entries in the table of visited cells: several times the most that a search visits.
const TABLE: usize = 4096;
pub(super) const MOST_NODES: usize = 900;

pub(super) enum Verdict {
    Closed,
    /// Passing here costs `toll` more steps, and the goal is about `estimate` further.
    Open {
        toll: f64,
        estimate: f64,
    },
    Goal,
}

#[derive(Clone, Copy)]
struct Node {
    spot: Spot,
    point: DVec3,
    parent: usize,
    /// In steps.
    cost: f64,
    is_goal: bool,
}

#[derive(Default)]
pub(super) struct Flood {
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<(u32, u32)>>,
    visited: Vec<u32>,
    trail: Vec<usize>,
    /// The way found, from the start, with its needless corners taken out.
    pub(super) way: Vec<Waypoint>,
    /// Nodes that may still be visited in this round.
    pub(super) budget: isize,
    pub(super) searches: u64,
}

impl Flood {
    pub(super) fn reserve(&mut self) {
        reserve_total(&mut self.nodes, MOST_NODES + 1);
        reserve_total(&mut self.visited, TABLE);
        reserve_total(&mut self.trail, MOST_NODES + 1);
        reserve_total(&mut self.way, 32);
        self.open.reserve(MOST_NODES.saturating_sub(self.open.len()));
    }

    /// Searches outwards in a lattice along `axis`, for at most `limit` nodes.
    pub(super) fn search(
        &mut self,
        terrain: Terrain,
        start: Spot,
        axis: DVec2,
        limit: usize,
        judge: impl Fn(Spot, DVec3) -> Verdict,
    ) -> bool {
        let (step, origin) = (STEP_RADII * terrain.radius, terrain.surface.point(start));
        let cell = |point: DVec3| {
            let local = in_frame(axis, flat(point - origin)) / step;
            [local.x, local.y, (point.y - origin.y) / terrain.height]
                .map(|v| (v + 1024.5) as i32 - 1024)
        };
        self.searches += 1;
        self.budget -= 16;
        self.nodes.clear();
        self.open.clear();
        self.visited.clear();
        self.visited.resize(TABLE, 0);
        self.visit([0; 3]);
        self.nodes.push(Node { spot: start, point: origin, parent: 0, cost: 0.0, is_goal: false });
        self.open.push(Reverse((0, 0)));

        let mut judged = 0;
        while let Some(Reverse((_, index))) = self.open.pop() {
            let (parent, node) = (index as usize, self.nodes[index as usize]);
            if node.is_goal {
                self.trace(parent, terrain, &judge);
                return true;
            }
            let [x, z, floor] = cell(node.point);
            for (dx, dz) in [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
                if judged >= limit.min(MOST_NODES) || self.is_visited([x + dx, z + dz, floor]) {
                    continue;
                }
                let to = axis.rotate(DVec2::new((x + dx).into(), (z + dz).into())) * step;
                let spot = terrain.slide(node.spot, flat(origin) + to);
                let point = terrain.surface.point(spot);
                if !self.visit(cell(point)) {
                    continue;
                }
                (judged, self.budget) = (judged + 1, self.budget - 1);
                let (toll, estimate, is_goal) = match judge(spot, point) {
                    Verdict::Closed => continue,
                    Verdict::Open { toll, estimate } => (toll, estimate, false),
                    Verdict::Goal => (0.0, 0.0, true),
                };
                let cost = node.cost + toll + point.distance(node.point) / step;
                self.open.push(Reverse((
                    ((cost + estimate / step) * 64.0) as u32,
                    self.nodes.len() as u32,
                )));
                self.nodes.push(Node { spot, point, parent, cost, is_goal });
            }
        }
        false
    }

    /// Where a cell is, or would go, in the table, and its key.
    fn probe(&self, cell: [i32; 3]) -> (usize, u32) {
        let [x, z, floor] = cell.map(|v| v as u32);
        let key = 1 << 31 | (floor & 0x7f) << 24 | (x & 0xfff) << 12 | z & 0xfff;
        let mut index = (key.wrapping_mul(0x9e37_79b9) >> 16) as usize % TABLE;
        while self.visited[index] != 0 && self.visited[index] != key {
            index = (index + 1) % TABLE;
        }
        (index, key)
    }

    fn is_visited(&self, cell: [i32; 3]) -> bool {
        self.visited[self.probe(cell).0] != 0
    }

    /// Returns whether the cell is new.
    fn visit(&mut self, cell: [i32; 3]) -> bool {
        let (index, key) = self.probe(cell);
        std::mem::replace(&mut self.visited[index], key) == 0
    }

    fn trace(&mut self, goal: usize, terrain: Terrain, judge: &impl Fn(Spot, DVec3) -> Verdict) {
        let nodes = &self.nodes;
        self.trail.clear();
        self.trail
            .extend(std::iter::successors(Some(goal), |&i| (i != 0).then(|| nodes[i].parent)));
        self.trail.reverse();
        let is_straight = |from: &Node, to: &Node| {
            let steps = (from.point.distance(to.point) / terrain.radius) as usize + 1;
            let open = |i: usize| {
                let point = from.point.lerp(to.point, i as f64 / steps as f64);
                !matches!(judge(from.spot, point), Verdict::Closed)
            };
            terrain.reach(from.spot, to.spot.at()).is_some() && (1..steps).all(open)
        };
        self.way.clear();
        let mut from = 0;
        loop {
            let node = &nodes[self.trail[from]];
            self.way.push(Waypoint::pinned(node.point));
            let later = &self.trail[from + 1..];
            if later.is_empty() {
                return;
            }
            from += 1 + later
                .iter()
                .skip(1)
                .take(16)
                .take_while(|&&i| is_straight(node, &nodes[i]))
                .count();
        }
    }
}
