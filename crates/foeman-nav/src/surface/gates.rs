//! The abstract graph of hierarchical path search: gates on the borders of clusters, and the ways
//! between them.
//!
//! A surface caches this data and drops it when its faces change. `search::hierarchy` builds it.

use std::hint::select_unpredictable;
use std::sync::Arc;

use glam::{DVec2, Vec2, Vec4};

use super::{NONE, Spot, Surface};

/// Landmarks on each island.
pub(crate) const LANDMARKS: usize = 8;

/// The distances of four ports from each landmark of their island.
pub(crate) type LandmarkDistances = [Vec4; LANDMARKS];

/// A point at which long trips enter or leave a cluster: on its border, or at the end of a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    pub(crate) at: DVec2,
    pub(crate) face: u32,
    /// `NONE` at the end of a link.
    pub(crate) edge: u32,
}

/// One way from a face to a gate, with enough of its funnel to cost it from any point of the face.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    pub(crate) gate: u32,
    /// The first step; `NONE` in the gate's own face.
    pub(crate) step: u32,
    /// Where the ways from the two ends of the step's edge meet, from the face's first corner.
    pub(crate) apex: Vec2,
    /// To the gate: from the apex, and from the start and the end of the edge.
    pub(crate) lengths: [f32; 3],
}

/// The ways across one cluster: between each two of its gates, and from each face to each gate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub(crate) gates: Vec<Gate>,
    /// From each gate, a row of lengths to every gate. A row is padded to a multiple of four.
    pub(crate) lengths: Vec<f32>,
    /// From each gate, a row with the first step towards every gate.
    pub(crate) ways: Vec<u32>,
    /// The edge by which to leave a face, and the next step.
    pub(crate) steps: Vec<(u32, u32)>,
    /// Sorted by face.
    pub(crate) approaches: Vec<Approach>,
    /// Each face, and where its approaches start, in order.
    pub(crate) faces: Vec<(u32, u32)>,
}

/// The ways between one end of a trip and each gate of its cluster.
#[derive(Clone, Debug, Default)]
pub(crate) struct EndWays {
    /// Padded to a multiple of four.
    pub(crate) lengths: Vec<f32>,
    /// The first step of each, from that end.
    pub(crate) steps: Vec<u32>,
}

impl Table {
    #[inline]
    pub(crate) fn lengths_from(&self, gate: usize) -> &[f32] {
        let row = self.gates.len().next_multiple_of(4);
        &self.lengths[gate * row..][..row]
    }

    #[inline]
    pub(crate) fn approaches_from(&self, face: u32) -> &[Approach] {
        let Ok(row) = self.faces.binary_search_by_key(&face, |face| face.0) else { return &[] };
        let end = self.faces.get(row + 1).map_or(self.approaches.len(), |next| next.1 as usize);
        &self.approaches[self.faces[row].1 as usize..end]
    }

    pub(crate) fn approach(&self, surface: &Surface, spot: Spot, ways: &mut EndWays) {
        ways.lengths.clear();
        ways.lengths.resize(self.gates.len().next_multiple_of(4), f32::INFINITY);
        ways.steps.clear();
        ways.steps.resize(self.gates.len(), NONE);
        let face = surface.face(spot.face);
        let from_spot = |at: DVec2| (at - spot.at).as_vec2();
        let corner = from_spot(face.edges[0].start);
        for approach in self.approaches_from(spot.face) {
            let apex = approach.apex + corner;
            // In the gate's own face, the way is straight.
            let ends = self.steps.get(approach.step as usize).map(|it| face.ends(it.0 as usize));
            let [start, end] = ends.map_or([apex; 2], |ends| ends.map(from_spot));
            // With no branches, which could not be predicted.
            let by_end = 2 * usize::from(end.perp_dot(apex) > 0.0);
            let bend = select_unpredictable(start.perp_dot(apex) < 0.0, 1, by_end);
            let length = [apex, start, end][bend].length() + approach.lengths[bend];
            let gate = approach.gate as usize;
            if length < ways.lengths[gate] {
                (ways.lengths[gate], ways.steps[gate]) = (length, approach.step);
            }
        }
    }

    /// The first step from one gate towards another.
    pub(crate) fn first_step(&self, from: usize, to: usize) -> u32 {
        self.ways[from * self.gates.len() + to]
    }

    /// The edges by which to leave each face in turn, as far as the face of a gate.
    pub(crate) fn way(&self, first_step: u32) -> impl Iterator<Item = u32> {
        let step = |step: u32| self.steps.get(step as usize);
        std::iter::successors(step(first_step), move |last| step(last.1)).map(|step| step.0)
    }

    /// Whether each way leads from face to face, and ends at its gate. For a table from a file.
    pub(crate) fn is_sound(&self, surface: &Surface) -> bool {
        let count = self.gates.len();
        let approaches = || {
            self.faces
                .iter()
                .flat_map(|&(face, _)| self.approaches_from(face).iter().map(move |it| (face, it)))
        };
        // The face that each step leaves, and the gate that it leads to.
        let mut purposes = vec![(NONE, NONE); self.steps.len()];
        for (face, approach) in approaches() {
            if let Some(purpose) = purposes.get_mut(approach.step as usize) {
                *purpose = (face, approach.gate);
            }
        }
        let leads = |step: u32, face: u32, gate: u32| {
            self.gates.get(gate as usize).is_some_and(|end| match step {
                NONE => end.face == face,
                _ => purposes.get(step as usize) == Some(&(face, gate)),
            })
        };
        let is_step = |step: usize| {
            let ((edge, next), (face, gate)) = (self.steps[step], purposes[step]);
            let edge = surface.faces.get(face as usize).and_then(|it| it.edges.get(edge as usize));
            (next == NONE || (next as usize) < step)
                && edge.is_some_and(|edge| leads(next, edge.to, gate))
        };
        let has_ways = |from: usize| {
            let mut ways =
                self.lengths_from(from)[..count].iter().zip(&self.ways[from * count..]).zip(0..);
            ways.all(|((&length, &step), to)| {
                length == f32::INFINITY || leads(step, self.gates[from].face, to)
            })
        };
        Some(self.lengths.len()) == count.checked_mul(count.next_multiple_of(4))
            && self.ways.len() == count * count
            && self.lengths.iter().all(|&length| length >= 0.0)
            && (0..self.steps.len()).all(is_step)
            && (0..count).all(has_ways)
            && approaches().all(|(face, it)| {
                leads(it.step, face, it.gate) && it.lengths.iter().all(|&length| length >= 0.0)
            })
    }
}

/// One gate of one cluster. Ports are numbered cluster by cluster.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Port {
    /// Which of the graph's blocks it is in.
    pub(crate) block: u32,
    /// The port of the same gate in the neighbouring cluster; `NONE` at the end of a link.
    pub(crate) across: u32,
}

/// Where four ports of one block are, relative to the graph's origin, which keeps an `f32` precise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Places {
    pub(crate) x: Vec4,
    pub(crate) z: Vec4,
    /// Infinite in the lanes beyond the block's last port, and otherwise zero.
    pub(crate) padding: Vec4,
}

/// A cluster's table, and where its ports start.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) table: Arc<Table>,
    pub(crate) first: u32,
    /// Where its ports start in the lists that hold them by fours.
    pub(crate) first_four: u32,
    pub(crate) cluster: u32,
    pub(crate) area: u8,
    /// Whether any agent may leave the cluster by any border.
    pub(crate) is_plain: bool,
}

impl Block {
    #[inline]
    pub(crate) fn fours(&self) -> std::ops::Range<usize> {
        self.first_four as usize..self.first_four as usize + self.table.gates.len().div_ceil(4)
    }
}

/// The gates of all clusters, joined up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub(crate) origin: DVec2,
    pub(crate) blocks: Vec<Block>,
    pub(crate) block_of_cluster: Vec<u32>,
    pub(crate) ports: Vec<Port>,
    pub(crate) places: Vec<Places>,
    /// The ports at which each hop starts and ends.
    pub(crate) hops: Vec<[u32; 2]>,
    /// For each of `places`. Empty if the surface has no landmarks.
    pub(crate) landmarks: Vec<LandmarkDistances>,
}

impl Graph {
    pub(crate) fn local(&self, at: DVec2) -> Vec2 {
        (at - self.origin).as_vec2()
    }

    #[inline]
    pub(crate) fn landmarks_of(&self, block: &Block) -> &[LandmarkDistances] {
        self.landmarks.get(block.fours()).unwrap_or_default()
    }

    pub(crate) fn block_of(&self, surface: &Surface, face: u32) -> &Block {
        &self.blocks[self.block_of_cluster[surface.face(face).cluster as usize] as usize]
    }

    /// A port's block, and its number there.
    #[inline]
    pub(crate) fn locate(&self, port: u32) -> (&Block, usize) {
        let block = &self.blocks[self.ports[port as usize].block as usize];
        (block, (port - block.first) as usize)
    }

    pub(crate) fn gate(&self, port: u32) -> &Gate {
        let (block, gate) = self.locate(port);
        &block.table.gates[gate]
    }
}
