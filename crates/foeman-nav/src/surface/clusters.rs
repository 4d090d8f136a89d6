//! Clusters: joined faces of one sort within a tile.

use std::sync::{Arc, OnceLock};

use super::gates::Table;
use super::open::Rim;
use super::{NONE, Surface};

#[derive(Clone, Debug, Default)]
pub(crate) struct Cluster {
    pub(crate) faces: Vec<u32>,
    /// The faces and edges by which it is left.
    pub(crate) borders: Vec<(u32, u32)>,
    /// Made when it is first needed, and dropped when any face's edges change.
    pub(crate) table: OnceLock<Arc<Table>>,
    pub(crate) rim: Option<Arc<Rim>>,
}

impl Cluster {
    /// Drops what was worked out from the edges of its faces.
    pub(super) fn forget_shape(&mut self) {
        (self.table, self.rim) = (OnceLock::new(), None);
    }
}

impl Surface {
    /// Groups the faces of a tile that is new. Those of an old one stay as they were.
    pub(super) fn find_clusters(&mut self, position: usize) {
        let tile = &mut self.tiles[position].1;
        let mut own = tile.faces.clone();
        own.sort_unstable();
        for &first in &tile.faces {
            if self.faces[first as usize].cluster != NONE {
                continue;
            }
            let cluster = self.free_clusters.pop().unwrap_or(self.clusters.len() as u32);
            self.faces[first as usize].cluster = cluster;
            let (mut faces, mut done) = (vec![first], 0);
            while let Some(&face) = faces.get(done) {
                done += 1;
                for edge in 0..self.faces[face as usize].edges.len() {
                    let to = self.faces[face as usize].edges[edge].to;
                    let joins = |other: &super::Face| {
                        other.cluster == NONE && other.mark == self.faces[first as usize].mark
                    };
                    if own.binary_search(&to).is_ok() && joins(&self.faces[to as usize]) {
                        self.faces[to as usize].cluster = cluster;
                        faces.push(to);
                    }
                }
            }
            self.clusters
                .resize_with(self.clusters.len().max(cluster as usize + 1), Cluster::default);
            self.clusters[cluster as usize] = Cluster { faces, ..Cluster::default() };
            tile.clusters.push(cluster);
        }
    }

    pub(super) fn find_borders(&mut self, position: usize) {
        let (key, tile) = &self.tiles[position];
        for &number in &tile.clusters {
            if self.clusters[number as usize].rim.is_none() {
                let rim = Rim::new(self, number, self.layout.square(*key));
                self.clusters[number as usize].rim = rim.map(Arc::new);
            }
            let cluster = &mut self.clusters[number as usize];
            cluster.borders.clear();
            for &face in &cluster.faces {
                let edges = self.faces[face as usize].edges.iter().zip(0..);
                let leaving = edges.filter(|(edge, _)| {
                    edge.to != NONE && self.faces[edge.to as usize].cluster != number
                });
                cluster.borders.extend(leaving.map(|(_, edge)| (face, edge)));
            }
        }
    }

    /// In an order that does not depend on how the level came to be as it is.
    pub(crate) fn live_clusters(&self) -> impl Iterator<Item = u32> {
        self.tiles.iter().flat_map(|(_, tile)| &tile.clusters).copied()
    }
}
