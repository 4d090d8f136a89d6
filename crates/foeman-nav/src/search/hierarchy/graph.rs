//! Joins the gates of all clusters into one graph.

use std::sync::Arc;

use glam::{DVec2, Vec4};

use super::landmarks::Landmarks;
use crate::search::wave::Wave;
use crate::surface::gates::{Block, Gate, Graph, LandmarkDistances, Places, Port};
use crate::surface::{Hop, NONE};
use crate::{Spot, Surface};

impl Surface {
    /// Brings the graph up to date, working out only the tables of clusters that have changed.
    pub(crate) fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| {
            let mut graph = Graph::new(self);
            if self.has_landmarks {
                let mut landmarks = Landmarks::new(&graph);
                while landmarks.measure_next(self, &graph) {}
                graph.landmarks = landmarks.distances;
            }
            Arc::new(graph)
        })
    }

    pub(crate) fn set_graph(&mut self, graph: Graph, landmarks: Option<Vec<LandmarkDistances>>) {
        self.reindex(landmarks.is_some());
        self.graph = Arc::new(Graph { landmarks: landmarks.unwrap_or_default(), ..graph }).into();
    }
}

impl Graph {
    /// It has no landmarks yet.
    pub(crate) fn new(surface: &Surface) -> Self {
        let mut graph = Self {
            origin: surface.ground.min,
            block_of_cluster: vec![NONE; surface.clusters.len()],
            ..Self::default()
        };
        let mut wave = Wave::default();
        for number in surface.live_clusters() {
            let cluster = &surface.clusters[number as usize];
            let table = surface.table(number, &mut wave).clone();
            let (block, first) = (graph.blocks.len() as u32, graph.ports.len() as u32);
            let beyond = |&(face, edge): &(u32, u32)| {
                &surface.face(surface.face(face).edges[edge as usize].to).mark
            };
            let mark = &surface.face(cluster.faces[0]).mark;
            let is_plain = cluster.borders.iter().all(|border| beyond(border) == mark);
            graph.block_of_cluster[number as usize] = block;
            let first_four = graph.places.len() as u32;
            for gates in table.gates.chunks(4) {
                let mut places = Places { x: Vec4::ZERO, z: Vec4::ZERO, padding: Vec4::INFINITY };
                for (lane, gate) in gates.iter().enumerate() {
                    let at = graph.local(gate.at);
                    (places.x[lane], places.z[lane], places.padding[lane]) = (at.x, at.y, 0.0);
                }
                graph.places.push(places);
            }
            graph.ports.extend(table.gates.iter().map(|_| Port { block, across: NONE }));
            let area = mark.area;
            graph.blocks.push(Block { table, first, first_four, cluster: number, area, is_plain });
        }
        for port in 0..graph.ports.len() {
            let gate = *graph.gate(port as u32);
            let edge = surface.face(gate.face).edges.get(gate.edge as usize);
            let across =
                edge.map_or(NONE, |edge| graph.nearest_port(surface, edge.to, edge.twin, gate.at));
            graph.ports[port].across = across;
        }
        let port = |end: Spot| graph.nearest_port(surface, end.face, NONE, end.at);
        let ports =
            |hop: &Hop| if hop.has_gates { [hop.from, hop.to].map(port) } else { [NONE; 2] };
        graph.hops = surface.hops.iter().map(ports).collect();
        graph
    }

    fn nearest_port(&self, surface: &Surface, face: u32, edge: u32, at: DVec2) -> u32 {
        let block = self.block_of(surface, face);
        let gates = block.table.gates.iter().zip(block.first..);
        let there = gates.filter(|(gate, _)| (gate.face, gate.edge) == (face, edge));
        let distance = |gate: &Gate| gate.at.distance_squared(at);
        let nearest = there.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
        nearest.map_or(NONE, |nearest| nearest.1)
    }
}
