use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::LinkId;

/// A way over a surface, as straight legs.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Whether it gets there.
    pub status: PathStatus,
    /// At least its start and its end, or none if it is off the mesh or a [`Search`](crate::Search) is pending.
    pub corners: Vec<Corner>,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PathStatus {
    /// The path ends at the goal.
    Complete,
    /// The goal cannot be reached. The path ends at the nearest point that can.
    Partial,
    /// The start or the goal is far from any floor, or is not finite.
    #[default]
    OffMesh,
    /// The budget ran out. That says nothing about whether there is a way.
    Pending,
}

/// A point at which a path starts, turns or ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// Where, with the height of the ground.
    pub at: DVec3,
    /// The link that leads to the next corner, if that leg is not walked.
    pub link: Option<LinkId>,
}

impl Corner {
    /// One from which no link leads.
    pub fn new(at: DVec3) -> Self {
        Self { at, link: None }
    }
}

impl Path {
    /// The sum of the straight distances between its corners.
    pub fn length(&self) -> f64 {
        self.corners.windows(2).fold(0.0, |sum, leg| sum + leg[0].at.distance(leg[1].at))
    }

    pub(super) fn reset(&mut self, status: PathStatus) {
        self.status = status;
        self.corners.clear();
    }

    /// A trip of no length still has a start and an end.
    pub(super) fn close(&mut self, end: DVec3) {
        if self.corners.len() == 1 {
            self.corners.push(Corner { at: end, link: None });
        }
    }
}

/// What one call did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Work {
    /// Faces and gates expanded. Budgets are counted in these.
    pub nodes: u32,
    /// What found the path.
    pub method: Method,
    /// The goal was known to be out of reach without a search. The path leads as near as it can.
    pub unreachable: bool,
}

/// The means by which a path was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// No search: a straight line served, or there was nothing to look for.
    #[default]
    Line,
    /// A search from face to face.
    Faces,
    /// A search from tile to tile, over distances that were worked out beforehand.
    Hierarchy,
    /// Read from a [`Field`](crate::Field).
    Field,
    /// A search of a [`Volume`](crate::Volume).
    Octree,
}
