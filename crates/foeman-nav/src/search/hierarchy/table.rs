//! Places the gates of one cluster, and finds the ways to each of them.

use std::sync::Arc;

use crate::search::funnel::Funnel;
use crate::search::wave::{Rules, Wave};
use crate::surface::NONE;
use crate::surface::gates::{Approach, Gate, Table};
use crate::{Access, Surface};

/// Gates along one whole side of a tile. More gates give shorter routes and slower searches.
const GATES_ON_A_SIDE: f64 = 4.0;

/// Gates to a tile's width on short borders, where walls are near and a gate out of line costs more.
const DENSEST_GATES: f64 = 6.0;

impl Surface {
    /// Works out a cluster's table, unless it has one.
    pub(super) fn table(&self, cluster: u32, wave: &mut Wave) -> &Arc<Table> {
        let table = &self.clusters[cluster as usize].table;
        table.get_or_init(|| {
            let mut builder = TableBuilder::new(self, cluster);
            while builder.add_gate(self, wave).is_some() {}
            Arc::new(builder.finish())
        })
    }

    pub(crate) fn gates(&self, cluster: u32) -> Vec<Gate> {
        let cluster = &self.clusters[cluster as usize];
        let mut gates = Vec::new();
        for &(face, edge) in &cluster.borders {
            let [a, b] = self.face(face).ends(edge as usize);
            let share = a.distance(b) / self.layout.width;
            let wanted = (share * DENSEST_GATES).min(share.sqrt() * GATES_ON_A_SIDE);
            // The odd number keeps round lengths off the threshold, where the two sides might disagree.
            let count = (wanted - 0.0137).ceil().max(1.0);
            let place = |i: u32| a + (b - a) * ((f64::from(i) + 0.5) / count);
            gates.extend((0..count as u32).map(|i| Gate { at: place(i), face, edge }));
        }
        for &face in cluster.faces.iter().filter(|&&face| self.face(face).has_links) {
            let hops = self.hops_at(face).filter(|(_, hop)| hop.has_gates);
            for end in hops.flat_map(|(_, hop)| [hop.from, hop.to]) {
                if end.face == face
                    && !gates
                        .iter()
                        .any(|gate| (gate.face, gate.edge, gate.at) == (face, NONE, end.at))
                {
                    gates.push(Gate { at: end.at, face, edge: NONE });
                }
            }
        }
        gates
    }
}

/// A table that is being worked out, one gate at a time.
#[derive(Clone, Debug)]
pub(super) struct TableBuilder {
    pub(super) cluster: u32,
    table: Table,
    /// The gates that are done.
    done: usize,
    /// Each with its face.
    approaches: Vec<(u32, Approach)>,
}

impl TableBuilder {
    pub(super) fn new(surface: &Surface, cluster: u32) -> Self {
        let gates = surface.gates(cluster);
        let count = gates.len();
        let lengths = vec![f32::INFINITY; count * count.next_multiple_of(4)];
        let table = Table { gates, lengths, ways: vec![NONE; count * count], ..Table::default() };
        Self { cluster, table, done: 0, approaches: Vec::new() }
    }

    /// Finds the ways to the next gate, and says how many nodes that took. None if all are done.
    pub(super) fn add_gate(&mut self, surface: &Surface, wave: &mut Wave) -> Option<u32> {
        let (to, Table { gates, lengths, ways, steps, .. }) = (self.done, &mut self.table);
        let (end, count) = (gates.get(to)?, gates.len());
        let ordinary = Rules::new(surface, &Access::ORDINARY);
        let rules = Rules { cluster: Some(self.cluster), backward: true, ..ordinary };
        wave.begin(&rules, end.face, end.at);
        let nodes = wave.spread(&rules, u32::MAX, f64::INFINITY);
        let first = steps.len() as u32;
        let step_of = |label: u32| if label == 0 { NONE } else { first + label - 1 };
        steps.extend(wave.labels[1..].iter().map(|label| (label.entry, step_of(label.parent))));
        for (label, number) in wave.labels.iter().zip(0..) {
            let Funnel { apex, left, right } = label.funnel;
            let knots = [apex, left, right].map(|knot| wave.knots[knot]);
            let apex = (knots[0].at - surface.face(label.face).edges[0].start).as_vec2();
            let (step, lengths) = (step_of(number), knots.map(|knot| knot.cost as f32));
            self.approaches.push((label.face, Approach { gate: to as u32, step, apex, lengths }));
        }
        for (from, start) in gates.iter().enumerate() {
            if let Some((length, label)) = wave.best_at(&rules, start.face, start.at) {
                lengths[from * count.next_multiple_of(4) + to] = length as f32;
                ways[from * count + to] = step_of(label);
            }
        }
        self.done += 1;
        Some(nodes)
    }

    pub(super) fn finish(self) -> Table {
        // Sorting the numbers moves less than sorting the approaches would.
        let key = |((face, _), number): (&(u32, _), u64)| u64::from(*face) << 32 | number;
        let mut order: Vec<u64> = self.approaches.iter().zip(0..).map(key).collect();
        order.sort_unstable();
        let mut faces: Vec<_> = order.iter().map(|key| (key >> 32) as u32).zip(0..).collect();
        faces.dedup_by_key(|(face, _)| *face);
        faces.shrink_to_fit();
        let approaches = order.iter().map(|&key| self.approaches[key as u32 as usize].1).collect();
        Table { approaches, faces, ..self.table }
    }
}
