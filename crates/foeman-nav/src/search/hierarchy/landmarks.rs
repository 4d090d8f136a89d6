//! Distances from a few far-flung gates, which give lower bounds that know about walls.
//!
//! They are measured with every door open and every link two-way, so they hold for any agent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec4;

use crate::Surface;
use crate::surface::NONE;
use crate::surface::gates::{Graph, LANDMARKS, LandmarkDistances, Port};

/// The least that the ways from four ports to another place can cost.
#[inline]
pub(super) fn bound(ports: &LandmarkDistances, other: &[f32; LANDMARKS]) -> Vec4 {
    ports.iter().zip(other).fold(Vec4::ZERO, |most, (&own, &other)| most.max((own - other).abs()))
}

/// Landmarks that are being chosen and measured, one on each island in each round.
#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    pub(super) distances: Vec<LandmarkDistances>,
    /// For each port, its node: the lower of it and the port across from it.
    nodes: Vec<u32>,
    /// For each node, how far it is from the nearest landmark so far.
    remoteness: Vec<f32>,
    rounds: usize,
}

impl Landmarks {
    pub(super) fn new(graph: &Graph) -> Self {
        let node = |(own, port): (&Port, u32)| {
            let is_paired =
                graph.ports.get(own.across as usize).is_some_and(|it| it.across == port);
            if is_paired { port.min(own.across) } else { port }
        };
        let nodes = graph.ports.iter().zip(0..).map(node).collect();
        let distances = vec![LandmarkDistances::default(); graph.places.len()];
        Self { distances, nodes, remoteness: vec![f32::MAX; graph.ports.len()], rounds: 0 }
    }

    /// Each landmark is the gate of its island that is furthest from those before it. False if there
    /// was none left to measure.
    pub(super) fn measure_next(&mut self, surface: &Surface, graph: &Graph) -> bool {
        if self.rounds > LANDMARKS {
            return false;
        }
        let island = |port: u32| {
            let zone = surface.zone_of_cluster(graph.locate(port).0.cluster);
            surface.zones()[zone as usize].island as usize
        };
        let mut furthest = vec![(-1.0, NONE); surface.zones().len()];
        for (&node, port) in self.nodes.iter().zip(0..) {
            let best = &mut furthest[island(port)];
            if self.remoteness[node as usize] > best.0 {
                *best = (self.remoteness[node as usize], port);
            }
        }
        let sources = furthest.iter().map(|best| best.1).filter(|&port| port != NONE);
        // The first round starts anywhere, and serves only to find an outlying gate.
        let landmark = self.rounds.saturating_sub(1);
        let distances = spread(surface, graph, &self.nodes, sources);
        for (&node, port) in self.nodes.iter().zip(0..) {
            let (distance, remoteness) =
                (distances[node as usize], &mut self.remoteness[node as usize]);
            *remoteness = if landmark == 0 { distance } else { remoteness.min(distance) };
            let (block, gate) = graph.locate(port);
            self.distances[block.first_four as usize + gate / 4][landmark][gate % 4] = distance;
        }
        self.rounds += 1;
        true
    }
}

fn spread(
    surface: &Surface,
    graph: &Graph,
    nodes: &[u32],
    sources: impl Iterator<Item = u32>,
) -> Vec<f32> {
    let mut distances = vec![f32::INFINITY; nodes.len()];
    let mut open = BinaryHeap::new();
    for port in sources {
        distances[nodes[port as usize] as usize] = 0.0;
        open.push(Reverse((0, port)));
    }
    while let Some(Reverse((bits, port))) = open.pop() {
        let distance = f32::from_bits(bits);
        if distance > distances[nodes[port as usize] as usize] {
            continue;
        }
        let mut reach = |port: u32, distance: f32| {
            let known = &mut distances[nodes[port as usize] as usize];
            if distance < *known {
                *known = distance;
                open.push(Reverse((distance.to_bits(), port)));
            }
        };
        for side in
            [port, graph.ports[port as usize].across].into_iter().filter(|&side| side != NONE)
        {
            let (block, gate) = graph.locate(side);
            let lengths = &block.table.lengths_from(gate)[..block.table.gates.len()];
            for (length, other) in lengths.iter().zip(block.first..) {
                reach(other, distance + length);
            }
        }
        if graph.ports[port as usize].across == NONE {
            for (number, hop) in surface.hops_at(graph.gate(port).face) {
                let ends = graph.hops[number as usize];
                if ends.contains(&port) {
                    ends.into_iter().for_each(|end| reach(end, distance + hop.cost as f32));
                }
            }
        }
    }
    distances
}
