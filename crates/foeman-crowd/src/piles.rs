//! Bodies that were put on one spot in great numbers.
//!
//! Contacts would cost the square of their number, and would part them slowly. So a piled body is not
//! solid: no other body meets it or looks at it. It [scatters](crate::follow::scatter), and is solid
//! again from the first place where it has room.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::agent::UpdateLevel;
use crate::bodies::{Bodies, Slot};
use crate::grid::{Grid, cell_of};
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::presence::Presence;

/// A body that is put inside more than this many others is piled. Contacts part fewer well enough.
const MOST_OVERLAPS: usize = 16;
/// In a cell of the grid with more bodies than this, overlaps are not even counted.
const MOST_IN_A_CELL: usize = 256;
/// A body that has found no room squeezes in where those within this many of its radii have not been
/// pushed for these seconds, and no other has just done so. A room thus fills no further than it can.
const SQUEEZE_RADII: f64 = 4.0;
const AT_EASE_SECONDS: f64 = 0.3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Piles {
    /// Bodies that were added or teleported since the last step.
    pub(crate) arrivals: Vec<BodyId>,
    piled: Vec<BodyId>,
    /// Of the piled bodies alone, for the game's queries.
    pub(crate) grid: Grid,
}

/// The bodies that have become solid in this step, in a spatial hash: the grid lacks them still.
#[derive(Default)]
pub(crate) struct Settled {
    /// The last entry of each bucket, and then each entry's slot and the entry before it.
    heads: Vec<u32>,
    entries: Vec<(usize, u32)>,
    per_unit: f64,
}

impl Piles {
    pub(crate) fn is_empty(&self) -> bool {
        self.piled.is_empty()
    }

    /// Piles the arrivals that are inside many others. Returns whether there were any.
    pub(crate) fn take_arrivals(&mut self, bodies: &mut Bodies, grid: &Grid) -> bool {
        let before = self.piled.len();
        for id in self.arrivals.drain(..) {
            let Ok(slot) = bodies.find(id) else { continue };
            let Bodies { slots, presences, update_levels, .. } = bodies;
            let Some(agent) = slots[slot].agent_mut() else { continue };
            let me = agent.presence();
            let is_crowded = || {
                let mut overlaps = 0;
                grid.near(me.at, me.radius, &mut |slot| {
                    overlaps += usize::from(is_near(&me, &presences[slot], 1.0));
                });
                overlaps > MOST_OVERLAPS
            };
            if !me.is_piled
                && grid.count() > 0
                && (grid.count_in_cell(me.at) > MOST_IN_A_CELL || is_crowded())
            {
                agent.start_scattering();
                (presences[slot].is_piled, update_levels[slot]) = (true, UpdateLevel::Full);
                self.piled.push(id);
            }
        }
        self.piled.len() > before
    }

    /// Makes solid those that have room. Returns whether there were any.
    pub(crate) fn settle(
        &mut self,
        bodies: &mut Bodies,
        (grid, settled): (&Grid, &mut Settled),
        now: f64,
        outbox: &mut Outbox,
    ) -> bool {
        self.piled.retain(|&id| bodies.get(id).is_ok());
        let Bodies { slots, presences, update_levels, slot_of, .. } = bodies;
        let widest = self
            .piled
            .iter()
            .fold(0.0, |most, &id| presences[slot_of[id] as usize].radius.max(most));
        settled.clear(self.piled.len(), (SQUEEZE_RADII + 1.0) * widest);
        self.piled.retain(|&id| {
            let slot = slot_of[id] as usize;
            let Some(agent) = slots[slot].agent() else { return false };
            let (me, squeezes) = (&presences[slot], agent.has_scattered_in_vain(now));
            let radii = if squeezes { SQUEEZE_RADII } else { 1.0 };
            let (mut has_room, mut may_squeeze) = (true, squeezes);
            grid.near(me.at, radii * me.radius, &mut |slot| {
                let other = &presences[slot];
                has_room &= !is_near(me, other, 1.0);
                may_squeeze =
                    may_squeeze && (!is_near(me, other, radii) || is_at_ease(&slots[slot], now));
            });
            let radii = if has_room { 1.0 } else { radii };
            if !(has_room || may_squeeze)
                || settled.around(me.at).any(|other| is_near(me, &presences[other], radii))
            {
                return true;
            }
            settled.add(slot, me.at);
            if let Some(agent) = slots[slot].agent_mut() {
                agent.stop_scattering(now, outbox);
                (presences[slot], update_levels[slot]) = (agent.presence(), UpdateLevel::Full);
            }
            false
        });
        !settled.entries.is_empty()
    }

    /// Brings the grid up to date with the piled bodies.
    pub(crate) fn reindex(&mut self, presences: &[Presence]) {
        if self.piled.is_empty() {
            self.grid = Grid::default();
        } else {
            self.grid.rebuild_with(presences, |body| body.is_piled);
        }
    }
}

/// Whether another body's edge is within so many of this one's radii of its centre.
fn is_near(me: &Presence, other: &Presence, radii: f64) -> bool {
    let limit = radii * me.radius + other.radius;
    other.id != me.id && me.at.distance_squared(other.at) < limit * limit && other.could_touch(me)
}

fn is_at_ease(body: &Slot, now: f64) -> bool {
    body.agent().is_none_or(|agent| now - agent.home.disturbed > AT_EASE_SECONDS)
}

impl Settled {
    fn clear(&mut self, bodies: usize, cell: f64) {
        self.entries.clear();
        self.heads.clear();
        self.heads.resize(bodies.next_power_of_two(), u32::MAX);
        self.per_unit = 1.0 / cell;
    }

    fn bucket(&self, at: DVec2, [dx, dz]: [i64; 2]) -> usize {
        let [x, z] = at.to_array().map(|v| cell_of(v, self.per_unit));
        let mixed = x.wrapping_add(dx).wrapping_add(z.wrapping_add(dz).wrapping_mul(0x9e37_79b9));
        mixed as usize & (self.heads.len() - 1)
    }

    fn add(&mut self, slot: usize, at: DVec2) {
        let bucket = self.bucket(at, [0, 0]);
        let before = std::mem::replace(&mut self.heads[bucket], self.entries.len() as u32);
        self.entries.push((slot, before));
    }

    /// The slots of those within a cell's width of a point, and of some others.
    fn around(&self, at: DVec2) -> impl Iterator<Item = usize> {
        let entry = |index: u32| self.entries.get(index as usize);
        (0..9).flat_map(move |cell| {
            let head = self.heads[self.bucket(at, [cell % 3 - 1, cell / 3 - 1])];
            std::iter::successors(entry(head), move |last| entry(last.1)).map(|found| found.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use foeman_nav::{Level, Plan};
    use glam::{DVec3, dvec2};

    use crate::{BodyDef, Crowd};

    #[test]
    fn a_body_in_a_pile_of_any_size_has_few_contacts() {
        for (half, count) in [(100.0, 2000), (3.0, 2000)] {
            let floor = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
            let mut level = Level::from_plan(&Plan::new([floor.map(|at| at * half)])).unwrap();
            let mut crowd = Crowd::default();
            for _ in 0..count {
                crowd.add(&mut level, &BodyDef::default(), DVec3::ZERO, dvec2(1.0, 0.0)).unwrap();
            }
            for _ in 0..60 {
                crowd.step(&level, 0.05).unwrap();
                assert!(crowd.pairs.close().count() < 3 * count);
            }
        }
    }
}
