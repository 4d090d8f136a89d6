//! The ways across one cluster, between each two of its gates.

use glam::DVec2;

use crate::search::wave::{Rules, Wave};
use crate::surface::NONE;
use crate::{Access, Surface};

/// Gates along one whole side of a tile. More choose better between routes, and take longer to.
const GATES_ON_A_SIDE: f64 = 5.0;

/// A point at which long trips enter or leave a cluster: on its border, or at the end of a link.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    pub(super) at: DVec2,
    pub(super) face: u32,
    /// `NONE` at the end of a link.
    pub(super) edge: u32,
}

#[derive(Debug)]
pub(crate) struct Table {
    pub(super) gates: Vec<Gate>,
    /// From each gate, a row of lengths to every gate.
    lengths: Vec<f32>,
    /// Likewise, the first of the steps.
    ways: Vec<u32>,
    /// The edge by which to leave a face, and the next step.
    steps: Vec<(u32, u32)>,
}

impl Table {
    pub(super) fn new(surface: &Surface, cluster: u32, wave: &mut Wave) -> Self {
        let gates = gates(surface, cluster);
        let count = gates.len();
        let (mut lengths, mut ways) =
            (vec![f32::INFINITY; count * count], vec![NONE; count * count]);
        let (mut steps, mut step_of_label) = (Vec::new(), Vec::new());
        let rules = Rules {
            cluster: Some(cluster),
            backward: true,
            ..Rules::new(surface, &Access::ORDINARY)
        };
        for (to, end) in gates.iter().enumerate() {
            wave.begin(&rules, end.face, end.at);
            wave.spread(&rules, u32::MAX, f64::INFINITY);
            step_of_label.clear();
            step_of_label.resize(wave.labels.len(), NONE);
            for (from, start) in gates.iter().enumerate() {
                let Some((length, first)) = wave.best_at(&rules, start.face, start.at) else {
                    continue;
                };
                let mut label = first as usize;
                while label != 0 && step_of_label[label] == NONE {
                    let (edge, parent) =
                        (wave.labels[label].entry, wave.labels[label].parent as usize);
                    step_of_label[label] = steps.len() as u32;
                    let is_known = parent == 0 || step_of_label[parent] != NONE;
                    steps.push((
                        edge,
                        if is_known { step_of_label[parent] } else { steps.len() as u32 + 1 },
                    ));
                    label = parent;
                }
                lengths[from * count + to] = length as f32;
                ways[from * count + to] = step_of_label[first as usize];
            }
        }
        Self { gates, lengths, ways, steps }
    }

    #[inline]
    pub(super) fn lengths_from(&self, gate: usize) -> &[f32] {
        &self.lengths[gate * self.gates.len()..][..self.gates.len()]
    }

    /// The edges by which to leave each face in turn, starting in that of the first gate.
    pub(super) fn way(&self, from: usize, to: usize) -> impl Iterator<Item = u32> {
        let step = |step: u32| self.steps.get(step as usize);
        std::iter::successors(step(self.ways[from * self.gates.len() + to]), move |last| {
            step(last.1)
        })
        .map(|step| step.0)
    }
}

fn gates(surface: &Surface, cluster: u32) -> Vec<Gate> {
    let cluster = &surface.clusters[cluster as usize];
    let mut gates = Vec::new();
    for &(face, edge) in &cluster.borders {
        let [a, b] = surface.face(face).ends(edge as usize);
        // The odd number keeps round lengths off the threshold, where the two sides might disagree.
        let count =
            (a.distance(b) / surface.layout.width * GATES_ON_A_SIDE - 0.0137).ceil().max(1.0);
        let place = |i: u32| a + (b - a) * ((f64::from(i) + 0.5) / count);
        gates.extend((0..count as u32).map(|i| Gate { at: place(i), face, edge }));
    }
    for &face in cluster.faces.iter().filter(|&&face| surface.face(face).has_links) {
        for end in surface.hops_at(face).flat_map(|(_, hop)| [hop.from, hop.to]) {
            if end.face == face
                && !gates.iter().any(|gate| (gate.face, gate.edge, gate.at) == (face, NONE, end.at))
            {
                gates.push(Gate { at: end.at, face, edge: NONE });
            }
        }
    }
    gates
}
