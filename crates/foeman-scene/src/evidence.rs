//! What an agent can come upon and be alarmed by: the dead, and objects that the game has marked.

use foeman_base::{AgentId, ObjectId};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// What a clue is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Subject {
    /// It concerns only the team of the dead.
    Body(AgentId),
    Object(ObjectId),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Clue {
    /// Never used again, so that a lamp which is put out twice is found twice.
    pub serial: u64,
    pub subject: Subject,
    pub at: DVec3,
    /// How alarming it is, above 0 and up to 1.
    pub weight: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// In order of x.
    clues: Vec<Clue>,
    /// The last serial that was given.
    pub serial: u64,
}

impl Evidence {
    #[inline]
    pub fn all(&self) -> &[Clue] {
        &self.clues
    }

    /// All that are within `radius` of a point, and some others.
    pub fn about(&self, at: DVec3, radius: f64) -> &[Clue] {
        let first = self.clues.partition_point(|clue| clue.at.x < at.x - radius);
        let near = &self.clues[first..];
        &near[..near.partition_point(|clue| clue.at.x <= at.x + radius)]
    }

    pub fn add(&mut self, subject: Subject, at: DVec3, weight: f64) {
        self.serial = self.serial.wrapping_add(1);
        self.put(Clue { serial: self.serial, subject, at, weight });
    }

    pub fn put(&mut self, clue: Clue) {
        self.clues.insert(self.clues.partition_point(|it| it.at.x <= clue.at.x), clue);
    }

    pub fn take(&mut self, subject: Subject) -> Option<Clue> {
        let index = self.clues.iter().position(|clue| clue.subject == subject)?;
        Some(self.clues.remove(index))
    }

    pub fn place(&mut self, subject: Subject, at: DVec3) -> Option<()> {
        self.take(subject).map(|clue| self.put(Clue { at, ..clue }))
    }
}
