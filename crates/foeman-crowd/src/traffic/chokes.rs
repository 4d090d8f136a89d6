//! The mouths of choke points. Each is measured once, when the first route leads into it, and is
//! kept for as long as anybody queues there. A door has one on each side.

use foeman_nav::Level;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::memory::reserve_total;
use crate::narrows::NECK_RADII;
use crate::place::Terrain;
use crate::plane::{flat, in_frame, raised};

/// Routes are sampled once a radius and may come in aslant, so they meet one mouth up to this many
/// radii apart along its axis.
const DEPTH_RADII: f64 = 3.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Choke {
    /// Half way between the walls.
    pub(super) mouth: DVec3,
    /// The way in.
    pub(super) axis: DVec2,
    /// From wall to wall.
    pub(super) width: f64,
    /// Of the body that it was measured with.
    pub(super) radius: f64,
    /// Whether its queue was last let through or stopped, and when.
    pub(super) is_open: bool,
    pub(super) since: f64,
    /// Somebody queued here in the last round.
    pub(super) is_used: bool,
}

/// All that traffic keeps from one round to the next, beside what the bodies hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chokes {
    /// In order of their mouths' x.
    pub(super) list: Vec<Choke>,
    /// No point further than this from a mouth belongs to it.
    reach: f64,
    revision: u64,
    /// The last place in the order of arrival that was given out.
    pub(crate) tickets: u64,
}

impl Choke {
    /// Measures the passage a step inside the point at which a route enters it.
    pub(super) fn measure(
        terrain: Terrain,
        entrance: DVec3,
        way: DVec2,
        width: f64,
        now: f64,
    ) -> Self {
        let radius = terrain.radius;
        let middle = || {
            let inside =
                terrain.slide(terrain.nearest(entrance, 1.0)?, flat(entrance) + way * radius);
            let (play, axis) = terrain.passage(inside, way, width.max(NECK_RADII * radius))?;
            let right = terrain.room(inside, way.perp(), play);
            Some((inside.at() + way.perp() * (right - 0.5 * play), axis))
        };
        let (middle, axis) = middle().unwrap_or((flat(entrance), way));
        let mouth = raised(middle - axis * axis.dot(middle - flat(entrance)), entrance.y);
        Self { mouth, axis, width, radius, is_open: false, since: now, is_used: true }
    }

    /// A point in the mouth's frame: how far inside, and how far to the right.
    pub(super) fn local(&self, point: DVec2) -> DVec2 {
        in_frame(self.axis, point - flat(self.mouth))
    }

    fn is_entered_at(&self, entrance: DVec3, way: DVec2) -> bool {
        let local = self.local(flat(entrance)).abs();
        self.axis.dot(way) > 0.0
            && local.x < DEPTH_RADII * self.radius
            && local.y < 0.5 * self.width + self.radius
            && (entrance.y - self.mouth.y).abs() < DEPTH_RADII * self.radius
    }
}

impl Chokes {
    pub(crate) fn reserve(&mut self, count: usize) {
        reserve_total(&mut self.list, count);
    }

    /// Forgets those that nobody used in the last round, and those near a change to the level.
    pub(super) fn forget_unused(&mut self, level: &Level) {
        self.list.retain_mut(|choke| std::mem::take(&mut choke.is_used));
        for change in level.changes_since(std::mem::replace(&mut self.revision, level.revision())) {
            self.list.retain(|choke| {
                let measured = choke.width + (DEPTH_RADII + NECK_RADII) * choke.radius;
                !change.bounds.grown(measured).contains(flat(choke.mouth))
            });
        }
    }

    pub(super) fn find(&self, entrance: DVec3, way: DVec2) -> Option<usize> {
        let first = self.list.partition_point(|choke| choke.mouth.x < entrance.x - self.reach);
        let mut near =
            self.list[first..].iter().take_while(|it| it.mouth.x <= entrance.x + self.reach);
        Some(first + near.position(|choke| choke.is_entered_at(entrance, way))?)
    }

    pub(super) fn insert(&mut self, choke: Choke) {
        self.reach = self.reach.max(0.5 * choke.width + (DEPTH_RADII + 1.0) * choke.radius);
        self.list.insert(self.list.partition_point(|it| it.mouth.x < choke.mouth.x), choke);
    }
}
