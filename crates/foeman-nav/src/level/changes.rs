use std::collections::VecDeque;
use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Level;
use crate::{Bounds, DoorId, LinkId, ObstacleId};

/// A reader that falls further behind than this is told that everything has changed.
const REMEMBERED: usize = 1024;

/// One change to a level, for deciding which routes need planning again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// The rectangle round what changed. It affects bodies that come within 1.1 radii of it.
    pub bounds: Bounds,
    /// A route through `bounds` may be blocked now, or cost more.
    pub closes: bool,
    /// There may be a new or cheaper way, so a trip that could not be completed is worth trying again.
    pub opens: bool,
    /// Surfaces were built again in the tiles round `bounds`, so spots there may be stale.
    pub rebuilt: bool,
    /// The obstacle, if one changed. A move is two changes: it opens one place, and closes another.
    pub obstacle: Option<ObstacleId>,
    /// The door, if one changed.
    pub door: Option<DoorId>,
    /// The link, if one changed.
    pub link: Option<LinkId>,
}

impl Change {
    pub(super) fn new(bounds: Bounds, closes: bool, opens: bool) -> Self {
        Self { bounds, closes, opens, rebuilt: true, obstacle: None, door: None, link: None }
    }

    /// Whether a body of this radius, walking from `a` to `b`, comes near enough to be affected.
    pub fn touches(&self, a: DVec2, b: DVec2, radius: f64) -> bool {
        self.bounds.grown(1.1 * radius).touches_segment(a, b)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub(super) revision: u64,
    pub(super) recent: VecDeque<Change>,
}

impl Log {
    pub(super) fn restore(revision: u64, recent: Vec<Change>) -> Option<Self> {
        let is_possible =
            recent.len() <= REMEMBERED && (recent.len() as u64..u64::MAX / 2).contains(&revision);
        is_possible.then(|| Self { revision, recent: recent.into() })
    }

    fn add(&mut self, change: Change) {
        if self.recent.len() == REMEMBERED {
            self.recent.pop_front();
        }
        self.recent.push_back(change);
        self.revision += 1;
    }
}

impl Level {
    /// Call it once the scene has changed. It also drops the stand-ins that the change makes stale.
    pub(super) fn log_change(&mut self, change: Change) {
        self.log.add(change);
        if self.is_side_view() {
            self.spaces.ledges = Arc::default();
        }
        self.stand_ins = Arc::new(self.stand_ins.filtered(|it| {
            let near = it.layout.square((0, 0)).grown(it.layout.width);
            !near.overlaps(&change.bounds) && it.ground == self.scene.bounds()
        }));
    }

    /// How many changes there have been.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.log.revision
    }

    /// The changes after a revision, oldest first. If they are not all remembered, the first covers everything.
    pub fn changes_since(&self, revision: u64) -> impl Iterator<Item = Change> {
        let recent = &self.log.recent;
        let missed =
            self.revision().checked_sub(revision).filter(|&missed| missed <= recent.len() as u64);
        let everywhere = Bounds::around([DVec2::ZERO]).grown(4.0 * crate::limits::MAX_COORDINATE);
        let everything = missed.is_none().then(|| Change::new(everywhere, true, true));
        everything
            .into_iter()
            .chain(recent.range(recent.len() - missed.unwrap_or(0) as usize..).copied())
    }
}
