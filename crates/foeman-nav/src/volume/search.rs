//! Weighted A* over the leaves of the octree, from both ends by turns.
//!
//! An end that lies in a pocket is the cheap one to search from, and nobody knows beforehand which
//! that is. It is also how a goal that is sealed in is soon known to be out of reach.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use glam::DVec3;

use super::Volume;
use super::leaves::Leaf;
use super::smooth;
use crate::{Corner, Method, Path, PathStatus, Work};

/// How much more the distance left counts than the distance flown. Smoothing takes out most of the
/// length that this adds.
const GREED: f64 = 1.5;
/// Nodes that are spent on coming near a goal that is known to be out of reach.
const APPROACH: u32 = 2000;
const NONE: u32 = u32::MAX;

/// Room to search a [`Volume`] in. No result depends on what it was used for before.
#[derive(Clone, Debug, Default)]
pub struct VolumeSearch {
    sides: [Side; 2],
    points: Vec<DVec3>,
    spare: Vec<DVec3>,
}

/// The search from one end.
#[derive(Clone, Debug, Default)]
struct Side {
    start: DVec3,
    aim: DVec3,
    nodes: Vec<Node>,
    /// The bits of an estimate, which order as it does, and a node.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    /// The best node of each leaf. It is only ever looked up, so its order does not matter.
    best: HashMap<u64, u32, BuildHasherDefault<KeyHasher>>,
    /// The closed node that is nearest to the aim.
    nearest: u32,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    leaf: Leaf,
    at: DVec3,
    flown: f64,
    parent: u32,
    is_closed: bool,
}

#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = foeman_base::digest(bytes);
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = foeman_base::mix(0, key);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl VolumeSearch {
    /// Finds a path between two centres, however much work that takes.
    pub fn find(&mut self, volume: &Volume, from: DVec3, to: DVec3, path: &mut Path) -> Work {
        self.find_within(volume, [from, to], 0.0, u32::MAX, path)
    }

    /// As [`find`](Self::find), keeping `margin` from the walls where there is room. If `budget` nodes
    /// are too few, the path is [`PathStatus::Pending`] and leads as near as the search got.
    pub fn find_within(
        &mut self,
        volume: &Volume,
        [from, to]: [DVec3; 2],
        margin: f64,
        budget: u32,
        path: &mut Path,
    ) -> Work {
        path.status = PathStatus::OffMesh;
        path.corners.clear();
        let reach = 4.0 * (volume.radius() + volume.cell());
        let (Some(start), Some(goal)) =
            (volume.nearest(from, reach), volume.nearest(to, f64::INFINITY))
        else {
            return Work::default();
        };
        let mut work = Work::default();
        self.points.clear();
        path.status = if volume.is_clear(start, goal) {
            self.points.extend([start, goal]);
            PathStatus::Complete
        } else {
            let status = self.search(volume, [start, goal], budget, &mut work);
            smooth::shorten(volume, margin, &mut self.points, &mut self.spare);
            status
        };
        if path.status == PathStatus::Complete && goal.distance(to) > 0.01 * volume.radius() {
            path.status = PathStatus::Partial;
        }
        path.corners.extend(self.points.iter().map(|&at| Corner { at, link: None }));
        work
    }

    fn search(
        &mut self,
        volume: &Volume,
        [start, goal]: [DVec3; 2],
        budget: u32,
        work: &mut Work,
    ) -> PathStatus {
        let ([forward, backward], room) = (&mut self.sides, volume.octree.room);
        forward.begin(volume, room.closest(start), room.closest(goal));
        backward.begin(volume, room.closest(goal), room.closest(start));
        work.method = Method::Octree;
        self.points.push(start);
        let mut limit = budget;
        while work.nodes < limit {
            work.nodes += 1;
            let is_forward = work.unreachable || work.nodes % 2 == 1;
            let (side, other) =
                if is_forward { (&mut *forward, &*backward) } else { (&mut *backward, &*forward) };
            let Some(node) = side.expand(volume) else {
                work.unreachable = true;
                limit = if is_forward { 0 } else { limit.min(work.nodes.saturating_add(APPROACH)) };
                continue;
            };
            let met = other.best.get(&side.nodes[node as usize].leaf.cube.key());
            if let Some(&met) = met.filter(|&&met| other.nodes[met as usize].is_closed) {
                let [ahead, behind] = if is_forward { [node, met] } else { [met, node] };
                forward.trace(volume, ahead, &mut self.points);
                self.points[1..].reverse();
                backward.trace(volume, behind, &mut self.points);
                self.points.push(goal);
                return PathStatus::Complete;
            }
        }
        if let Some(last) = forward.nodes.get(forward.nearest as usize) {
            self.points.push(volume.ray(volume.point_in(last.leaf, goal), goal).0);
            self.points.push(volume.point_in(last.leaf, goal));
        }
        forward.trace(volume, forward.nearest, &mut self.points);
        self.points[1..].reverse();
        if work.unreachable { PathStatus::Partial } else { PathStatus::Pending }
    }
}

impl Side {
    fn begin(&mut self, volume: &Volume, start: DVec3, aim: DVec3) {
        (self.start, self.aim, self.nearest) = (start, aim, NONE);
        self.nodes.clear();
        self.open.clear();
        self.best.clear();
        volume.leaves_round(start, 1, &mut |leaf| {
            let at = volume.point_in(leaf, start);
            if volume.is_clear(start, at) {
                self.offer(Node {
                    leaf,
                    at,
                    flown: start.distance(at),
                    parent: NONE,
                    is_closed: false,
                });
            }
        });
    }

    #[inline]
    fn offer(&mut self, node: Node) {
        let index = self.nodes.len() as u32;
        let estimate = |node: &Node| node.flown + GREED * node.at.distance(self.aim);
        let (best, own) = (self.best.entry(node.leaf.cube.key()).or_insert(index), estimate(&node));
        if self.nodes.get(*best as usize).is_none_or(|old| !old.is_closed && own < estimate(old)) {
            *best = index;
            self.open.push(Reverse(((own as f32).to_bits(), index)));
            self.nodes.push(node);
        }
    }

    /// Closes the best open node. None if there is none.
    fn expand(&mut self, volume: &Volume) -> Option<u32> {
        let is_current =
            |it: &u32| self.best.get(&self.nodes[*it as usize].leaf.cube.key()) == Some(it);
        let index = std::iter::from_fn(|| Some(self.open.pop()?.0.1)).find(is_current)?;
        self.nodes[index as usize].is_closed = true;
        let node = self.nodes[index as usize];
        let short_by =
            |node: &Node| volume.point_in(node.leaf, self.aim).distance_squared(self.aim);
        if self.nodes.get(self.nearest as usize).is_none_or(|it| short_by(&node) < short_by(it)) {
            self.nearest = index;
        }
        // Counted from the node before, a staircase of cells costs about what its slope does.
        let (before, flown) =
            self.nodes.get(node.parent as usize).map_or((self.start, 0.0), |it| (it.at, it.flown));
        let is_proven = volume.octree.is_lattice && !volume.solids.has_loose();
        let may_graze = node.leaf.is_tight && !is_proven;
        volume.neighbours(node.leaf.cube, &mut |leaf| {
            let at = self.entrance(volume, &node, leaf);
            let is_doubtful = may_graze || leaf.is_tight && !is_proven;
            if is_doubtful {
                let known = self.best.get(&leaf.cube.key());
                if known.is_some_and(|&it| self.nodes[it as usize].is_closed)
                    || !volume.is_clear(volume.point_in(node.leaf, at), at)
                {
                    return;
                }
            }
            let (stepped, cut) = (node.flown + node.at.distance(at), flown + before.distance(at));
            let flown = if node.leaf.is_tight { cut } else { stepped };
            self.offer(Node { leaf, at, flown, parent: index, is_closed: false });
        });
        Some(index)
    }

    /// Where a leaf is entered from a node: between free ones, as near the line to the aim as may be.
    #[inline]
    fn entrance(&self, volume: &Volume, node: &Node, leaf: Leaf) -> DVec3 {
        if node.leaf.is_tight || leaf.is_tight {
            return volume.point_in(leaf, node.at);
        }
        let face = volume
            .octree
            .bounds(node.leaf.cube)
            .within(volume.octree.bounds(leaf.cube).grown(1e-9 * volume.cell()));
        let near = face.closest(node.at);
        let (behind, ahead) = (near.distance(node.at), face.closest(self.aim).distance(self.aim));
        face.closest(node.at.lerp(self.aim, behind / (behind + ahead).max(f64::MIN_POSITIVE)))
    }

    /// Adds the points from a node back to the start.
    fn trace(&self, volume: &Volume, mut index: u32, points: &mut Vec<DVec3>) {
        let mut left: Option<DVec3> = None;
        while let Some(node) = self.nodes.get(index as usize) {
            points.extend(left.map(|left| volume.point_in(node.leaf, left)));
            points.push(node.at);
            (index, left) = (node.parent, Some(node.at));
        }
        points.push(self.start);
    }
}
