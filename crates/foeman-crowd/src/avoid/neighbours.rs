//! The few bodies that matter to one body's next second.

use crate::agent::Agent;
use crate::def::Avoidance;
use crate::pilot::Course;
use crate::presence::Presence;
use crate::scene::Scene;

/// More than surround a body in a packed crowd on its forward side, with the row behind them.
const MOST: usize = 8;
/// How far ahead it looks, in seconds of its own travel, and within these bounds in radii.
const LOOK_SECONDS: f64 = 1.4;
const LOOK_RADII: (f64, f64) = (5.0, 30.0);
/// A reflex notices nothing outside this many radii.
const PERSONAL_RADII: f64 = 5.0;

#[derive(Default)]
pub(super) struct Neighbours {
    /// Gap and slot, nearest first.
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
            let gap = (entry.at - ahead).as_vec2().length() - entry.radius;
            if self.count == MOST && gap >= self.nearest[MOST - 1].0 {
                return;
            }
            let other = &scene.presences[entry.slot as usize];
            if other.id != me.id && other.level_with(me) {
                self.insert(gap, entry.slot);
            }
        });
    }

    fn insert(&mut self, gap: f32, slot: u32) {
        self.count = (self.count + 1).min(MOST);
        let mut index = self.count - 1;
        while index > 0 && self.nearest[index - 1].0 > gap {
            self.nearest[index] = self.nearest[index - 1];
            index -= 1;
        }
        self.nearest[index] = (gap, slot);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// From the front of the body to the edge of the nearest other.
    pub(super) fn least_gap(&self) -> f64 {
        self.nearest[..self.count].first().map_or(f64::INFINITY, |nearest| nearest.0.into())
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        self.nearest[..self.count].iter().map(|&(_, slot)| slot as usize)
    }
}
