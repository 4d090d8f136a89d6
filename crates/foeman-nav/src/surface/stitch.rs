//! Joins faces that were drafted apart: in different tiles, quarters, plates or areas.
//!
//! An edge is divided wherever the faces across it change, so each edge has one face across it.

use glam::{DVec2, DVec3};

use super::face::Edge;
use super::{NONE, Surface};
use crate::build::{Draft, Drafts, Layout, TileKey, with_neighbours};
use crate::geometry::{Bounds, closest_on_segment, convex, flat, overlap, raised};

/// A side of a drafted face that may lie against another face.
#[derive(Clone, Debug)]
pub(super) struct Seam {
    /// Numbered within the tile.
    face: usize,
    side: usize,
    ends: [DVec3; 2],
    pub(super) bounds: Bounds,
    step: f64,
    on_border: bool,
}

impl Seam {
    pub(super) fn all(parts: &[Drafts], layout: &Layout, key: TileKey) -> Vec<Self> {
        let (mut seams, tile, crack) = (Vec::new(), layout.square(key), layout.crack());
        let parts = parts.iter().zip(layout.parts(key, parts.len()));
        let drafts = parts.flat_map(|part| part.0.faces.iter().map(move |draft| (part, draft)));
        for (face, ((part, square), draft)) in drafts.enumerate() {
            for (side, (ends, across)) in convex::sides(&draft.polygon).enumerate() {
                let bounds = Bounds::around(ends);
                let lies_along = |square: Bounds| {
                    (bounds.max - square.min).min(square.max - bounds.min).min_element() <= crack
                };
                if across.is_none() && (part.has_inner_seams || lies_along(square)) {
                    let on_border = lies_along(tile);
                    let plate = draft.plate.as_deref();
                    let ends =
                        ends.map(|at| raised(at, plate.map_or(0.0, |plate| plate.height(at))));
                    // On a steep plate, a crack's width makes a difference to the height.
                    let step = plate.map_or(0.0, |plate| plate.step + 1024.0 * crack);
                    let bounds = bounds.grown(crack);
                    seams.push(Self { face, side, ends, bounds, step, on_border });
                }
            }
        }
        seams
    }
}

impl Surface {
    /// Gives the faces of a tile their edges.
    pub(super) fn stitch(&mut self, position: usize) {
        let (key, tile) = &self.tiles[position];
        let crack = self.layout.crack();
        let around = with_neighbours(*key).map(|key| self.tile_position(key).ok());
        let around = around.map(|position| position.map(|i| &self.tiles[i].1));
        let mut seams = tile.seams.iter().peekable();
        let mut ways: Vec<([DVec2; 2], u32)> = Vec::new();
        let mut near = Vec::new();
        let drafts = tile.parts.iter().flat_map(|part| part.faces.iter().enumerate());
        for (number, (in_part, Draft { polygon, .. })) in drafts.enumerate() {
            let (own, part) = (tile.faces[number], &tile.faces[number - in_part..]);
            let has_seams = seams.peek().is_some_and(|seam| seam.face == number);
            if !has_seams && !self.faces[own as usize].edges.is_empty() {
                continue;
            }
            let mut edges = Vec::with_capacity(polygon.len());
            for (side, &(start, across)) in polygon.iter().enumerate() {
                let end = polygon[(side + 1) % polygon.len()].0;
                let along = (end - start).normalize_or_zero();
                let edge = |start, to| Edge { start, outward: -along.perp(), to, twin: NONE };
                let Some(seam) = seams.next_if(|seam| (seam.face, seam.side) == (number, side))
                else {
                    edges.push(edge(start, across.map_or(NONE, |face| part[face as usize])));
                    continue;
                };
                for other_tile in around.iter().take(if seam.on_border { 5 } else { 1 }).flatten() {
                    near.extend(other_tile.seam_tree.overlapping(seam.bounds));
                    near.sort_unstable();
                    ways.extend(near.drain(..).map(|i| &other_tile.seams[i]).filter_map(|other| {
                        let stretch =
                            overlap(seam.ends, other.ends, crack, seam.step.max(other.step))?;
                        Some((stretch, other_tile.faces[other.face])).filter(|way| way.1 != own)
                    }));
                }
                let distance = |at: DVec2| (at - start).dot(along);
                ways.sort_by(|a, b| distance(a.0[0]).total_cmp(&distance(b.0[0])));
                let (first, mut reached) = (edges.len(), start);
                for ([from, to], face) in ways.drain(..) {
                    if distance(from) > distance(reached) + 2.0 * crack {
                        edges.push(edge(reached, NONE));
                        reached = closest_on_segment(start, end, from);
                    }
                    if distance(to) > distance(reached) + crack / 2.0 {
                        edges.push(edge(reached, face));
                        reached = closest_on_segment(start, end, to);
                    }
                }
                if edges.len() == first
                    || distance(flat(seam.ends[1])) > distance(reached) + 2.0 * crack
                {
                    edges.push(edge(reached, NONE));
                }
            }
            let face = &mut self.faces[own as usize];
            let shape = |edge: &Edge| (edge.start, edge.to == NONE);
            if face.cluster != NONE && !face.edges.iter().map(shape).eq(edges.iter().map(shape)) {
                self.clusters[face.cluster as usize].forget_shape();
            }
            face.edges = edges.into();
        }
    }

    /// Pairs each edge of a tile with the same edge seen from the other side. One without a pair is a wall.
    pub(super) fn find_twins(&mut self, position: usize) {
        for &own in &self.tiles[position].1.faces {
            for edge in 0..self.faces[own as usize].edges.len() {
                let Edge { to: other, twin, .. } = self.faces[own as usize].edges[edge];
                if other == NONE || twin != NONE {
                    continue;
                }
                match self.twin(own, edge).filter(|&twin| self.twin(other, twin) == Some(edge)) {
                    Some(twin) => {
                        self.faces[own as usize].edges[edge].twin = twin as u32;
                        self.faces[other as usize].edges[twin].twin = edge as u32;
                    }
                    None => {
                        let face = &mut self.faces[own as usize];
                        face.edges[edge].to = NONE;
                        if face.cluster != NONE {
                            self.clusters[face.cluster as usize].forget_shape();
                        }
                    }
                }
            }
            let face = &mut self.faces[own as usize];
            face.is_pocket = face.edges.iter().filter(|edge| edge.to != NONE).count() <= 1;
        }
    }

    fn twin(&self, own: u32, edge: usize) -> Option<usize> {
        let [start, end] = self.face(own).ends(edge);
        let other = self.face(self.face(own).edges[edge].to);
        let mismatch = |&twin: &usize| {
            let [from, to] = other.ends(twin);
            from.distance_squared(end) + to.distance_squared(start)
        };
        let back = (0..other.edges.len()).filter(|&twin| other.edges[twin].to == own);
        back.min_by(|a, b| mismatch(a).total_cmp(&mismatch(b)))
    }
}
