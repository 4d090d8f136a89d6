//! The ways across one cluster, between each two of its gates, and from each face to each gate.

use glam::{DVec2, Vec2};

use crate::search::funnel::Funnel;
use crate::search::wave::{Rules, Wave};
use crate::surface::NONE;
use crate::{Access, Spot, Surface};

/// Gates along one whole side of a tile. More choose better between routes, and take longer to.
const GATES_ON_A_SIDE: f64 = 4.0;

/// Gates to a tile's width on short borders, where walls are near and a gate out of line costs more.
const DENSEST_GATES: f64 = 6.0;

/// A point at which long trips enter or leave a cluster: on its border, or at the end of a link.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    pub(super) at: DVec2,
    pub(super) face: u32,
    /// `NONE` at the end of a link.
    pub(super) edge: u32,
}

/// One way from a face to a gate, with enough of its funnel to cost it from any point of the face.
#[derive(Clone, Copy, Debug)]
struct Approach {
    gate: u32,
    /// The first step; `NONE` in the gate's own face.
    step: u32,
    /// Where the ways from the two ends of the step's edge meet, from the face's first corner.
    apex: Vec2,
    /// To the gate: from the apex, and from the start and the end of the edge.
    lengths: [f32; 3],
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
    /// Face by face.
    approaches: Vec<Approach>,
    /// Each face, and where its approaches start, in order.
    faces: Vec<(u32, u32)>,
}

impl Table {
    pub(super) fn new(surface: &Surface, cluster: u32, wave: &mut Wave) -> Self {
        let gates = gates(surface, cluster);
        let count = gates.len();
        let (mut lengths, mut ways) =
            (vec![f32::INFINITY; count * count], vec![NONE; count * count]);
        let (mut steps, mut found) = (Vec::new(), Vec::new());
        let rules = Rules {
            cluster: Some(cluster),
            backward: true,
            ..Rules::new(surface, &Access::ORDINARY)
        };
        for (to, end) in gates.iter().enumerate() {
            wave.begin(&rules, end.face, end.at);
            wave.spread(&rules, u32::MAX, f64::INFINITY);
            let first = steps.len() as u32;
            let step_of = |label: u32| if label == 0 { NONE } else { first + label - 1 };
            steps.extend(wave.labels[1..].iter().map(|label| (label.entry, step_of(label.parent))));
            for (label, number) in wave.labels.iter().zip(0..) {
                let Funnel { apex, left, right } = label.funnel;
                let knots = [apex, left, right].map(|knot| wave.knots[knot]);
                let apex = (knots[0].at - surface.face(label.face).edges[0].start).as_vec2();
                let (step, lengths) = (step_of(number), knots.map(|knot| knot.cost as f32));
                found.push((label.face, Approach { gate: to as u32, step, apex, lengths }));
            }
            for (from, start) in gates.iter().enumerate() {
                if let Some((length, label)) = wave.best_at(&rules, start.face, start.at) {
                    lengths[from * count + to] = length as f32;
                    ways[from * count + to] = step_of(label);
                }
            }
        }
        found.sort_by_key(|(face, _)| *face);
        let mut faces: Vec<_> = found.iter().map(|(face, _)| *face).zip(0..).collect();
        faces.dedup_by_key(|(face, _)| *face);
        faces.shrink_to_fit();
        let approaches = found.iter().map(|(_, approach)| *approach).collect();
        Self { gates, lengths, ways, steps, approaches, faces }
    }

    #[inline]
    pub(super) fn lengths_from(&self, gate: usize) -> &[f32] {
        &self.lengths[gate * self.gates.len()..][..self.gates.len()]
    }

    /// For each gate, the length of the way between it and a spot, and the first step from the spot.
    pub(super) fn approach(&self, surface: &Surface, spot: Spot, ways: &mut Vec<(f32, u32)>) {
        ways.clear();
        ways.resize(self.gates.len(), (f32::INFINITY, NONE));
        let Ok(row) = self.faces.binary_search_by_key(&spot.face, |face| face.0) else { return };
        let end = self.faces.get(row + 1).map_or(self.approaches.len(), |next| next.1 as usize);
        let face = surface.face(spot.face);
        let from_spot = |at: DVec2| (at - spot.at).as_vec2();
        for approach in &self.approaches[self.faces[row].1 as usize..end] {
            let (mut bend, mut beyond) = (approach.apex + from_spot(face.edges[0].start), 0);
            if let Some(&(edge, _)) = self.steps.get(approach.step as usize) {
                let [start, end] = face.ends(edge as usize);
                let (start, end) = (from_spot(start), from_spot(end));
                if start.perp_dot(bend) < 0.0 {
                    (bend, beyond) = (start, 1);
                } else if end.perp_dot(bend) > 0.0 {
                    (bend, beyond) = (end, 2);
                }
            }
            let (length, best) =
                (bend.length() + approach.lengths[beyond], &mut ways[approach.gate as usize]);
            if length < best.0 {
                *best = (length, approach.step);
            }
        }
    }

    /// The first step from one gate towards another.
    pub(super) fn first_step(&self, from: usize, to: usize) -> u32 {
        self.ways[from * self.gates.len() + to]
    }

    /// The edges by which to leave each face in turn, as far as the face of a gate.
    pub(super) fn way(&self, first_step: u32) -> impl Iterator<Item = u32> {
        let step = |step: u32| self.steps.get(step as usize);
        std::iter::successors(step(first_step), move |last| step(last.1)).map(|step| step.0)
    }
}

fn gates(surface: &Surface, cluster: u32) -> Vec<Gate> {
    let cluster = &surface.clusters[cluster as usize];
    let mut gates = Vec::new();
    for &(face, edge) in &cluster.borders {
        let [a, b] = surface.face(face).ends(edge as usize);
        let share = a.distance(b) / surface.layout.width;
        let wanted = (share * DENSEST_GATES).min(share.sqrt() * GATES_ON_A_SIDE);
        // The odd number keeps round lengths off the threshold, where the two sides might disagree.
        let count = (wanted - 0.0137).ceil().max(1.0);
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
