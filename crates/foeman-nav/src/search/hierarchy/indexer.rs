//! Builds the graph of a surface in small steps.

use std::sync::Arc;

use super::landmarks::Landmarks;
use super::table::TableBuilder;
use crate::Surface;
use crate::search::wave::Wave;
use crate::surface::gates::Graph;

/// A node's worth of work joins up this many ports, or measures them from one landmark.
const PORTS_FOR_A_NODE: u64 = 2;
/// A node's worth of work files this many ways from a face to a gate in their table.
const APPROACHES_FOR_A_NODE: u64 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Indexer {
    edition: u64,
    /// Those that have no table yet.
    clusters: Vec<u32>,
    table: Option<TableBuilder>,
    wave: Wave,
    graph: Option<(Graph, Landmarks)>,
}

impl Indexer {
    pub(crate) fn new(surface: &Surface) -> Self {
        let lacks_table = |&it: &u32| surface.clusters[it as usize].table.get().is_none();
        let clusters = surface.live_clusters().filter(lacks_table).collect();
        Self { edition: surface.edition, clusters, table: None, wave: Wave::default(), graph: None }
    }

    /// Whether it was begun on this surface as it now is.
    pub(crate) fn is_for(&self, surface: &Surface) -> bool {
        self.edition == surface.edition
    }

    /// Says what the step cost in nodes, or `None` once the surface has its graph.
    pub(crate) fn take_step(&mut self, surface: &Surface) -> Option<u64> {
        if surface.graph.get().is_some() {
            return None;
        }
        if self.table.is_none() {
            self.table = self.clusters.pop().map(|cluster| TableBuilder::new(surface, cluster));
        }
        if let Some(nodes) = self.table.as_mut().and_then(|it| it.add_gate(surface, &mut self.wave))
        {
            // With no goal, a node takes about two thirds of the time.
            return Some((2 * u64::from(nodes)).div_ceil(3));
        }
        if let Some(builder) = self.table.take() {
            let cluster = &surface.clusters[builder.cluster as usize];
            let table = cluster.table.get_or_init(|| Arc::new(builder.finish()));
            return Some(table.approaches.len() as u64 / APPROACHES_FOR_A_NODE);
        }
        let Some((graph, landmarks)) = &mut self.graph else {
            surface.zones();
            let graph = Graph::new(surface);
            let (ports, landmarks) = (graph.ports.len() as u64, Landmarks::new(&graph));
            self.graph = Some((graph, landmarks));
            return Some(ports / PORTS_FOR_A_NODE);
        };
        if surface.has_landmarks && landmarks.measure_next(surface, graph) {
            return Some(graph.ports.len() as u64 / PORTS_FOR_A_NODE);
        }
        let (graph, measured) = self.graph.take()?;
        let landmarks = if surface.has_landmarks { measured.distances } else { Vec::new() };
        surface.graph.get_or_init(|| Arc::new(Graph { landmarks, ..graph }));
        None
    }
}
