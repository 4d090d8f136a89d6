//! The few bodies that matter to one body's next second.

use crate::agent::Agent;
use crate::def::Avoidance;
use crate::pilot::Course;
use crate::presence::Presence;
use crate::scene::Scene;

/// More than surround a body in a packed crowd on its forward side, with the row behind them.
pub(super) const MOST: usize = 8;
/// How far ahead it looks, in seconds of its own travel, and within these bounds in radii.
const LOOK_SECONDS: f64 = 1.4;
const LOOK_RADII: (f64, f64) = (5.0, 30.0);
/// A reflex notices nothing outside this many radii.
const PERSONAL_RADII: f64 = 5.0;

#[derive(Default)]
pub(super) struct Neighbours {
    /// Gap and slot.
    nearest: [(f32, u32); MOST],
    count: usize,
}

impl Neighbours {
    pub(super) fn gather(&mut self, agent: &Agent, me: &Presence, course: &Course, scene: &Scene) {
        let (centre, reach) = if agent.def.avoidance == Avoidance::Reflex {
            (me.at, PERSONAL_RADII * me.radius)
        } else {
            let look = (LOOK_SECONDS * course.speed)
                .clamp(LOOK_RADII.0 * me.radius, LOOK_RADII.1 * me.radius);
            (me.at + course.direction * 0.4 * look, 0.6 * look + me.radius)
        };
        let ahead = me.at + course.direction * me.radius;
        scene.grid.near(centre, reach, |entry| {
            let other = &scene.presences[entry.slot as usize];
            if other.id != me.id && other.level_with(me) {
                self.offer((other.at - ahead).as_vec2().length() - entry.radius, entry.slot);
            }
        });
        if agent.def.avoidance == Avoidance::Reflex {
            // A reflex answers only the nearest.
            self.nearest[..self.count]
                .sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        }
    }

    fn offer(&mut self, gap: f32, slot: u32) {
        if self.count < MOST {
            self.nearest[self.count] = (gap, slot);
            self.count += 1;
        } else if let Some(furthest) = self.nearest.iter_mut().max_by(|a, b| a.0.total_cmp(&b.0))
            && gap < furthest.0
        {
            *furthest = (gap, slot);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// From the front of the body to the edge of the nearest other.
    pub(super) fn least_gap(&self) -> f64 {
        self.nearest[..self.count].iter().fold(f32::MAX, |least, near| near.0.min(least)).into()
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        self.nearest[..self.count].iter().map(|&(_, slot)| slot as usize)
    }
}
