//! The level of detail: bodies far from every player decide less often.

use super::Crowd;
use crate::bodies::Slot;
use crate::clock::NEAR_SECONDS;
use crate::error::{CrowdError, not_negative, require};
use crate::id::BodyId;
use crate::plane::flat;

/// The most seconds between a far body's decisions.
const LONGEST_INTERVAL: f64 = 1.0;

impl Crowd {
    /// Has bodies that are more than `distance` from every player look at their way and their
    /// neighbours only every `interval` seconds, up to 1. With 0, the default, all are alike.
    ///
    /// They still move in every step, and stay solid. One that is held up or on narrow ground keeps
    /// the full rate.
    pub fn set_level_of_detail(&mut self, distance: f64, interval: f64) -> Result<(), CrowdError> {
        not_negative("distance", distance)?;
        require((0.0..=LONGEST_INTERVAL).contains(&interval), "interval", interval, "from 0 to 1")?;
        if self.far_interval == 0.0 && interval > 0.0 {
            // All count as near until a step has found out.
            for agent in self.bodies.slots.iter_mut().filter_map(Slot::agent_mut) {
                agent.near_until = self.now + NEAR_SECONDS;
            }
        }
        (self.near_distance, self.far_interval) = (distance, interval);
        Ok(())
    }

    /// The `distance` and `interval` that were [set](Self::set_level_of_detail).
    #[inline]
    pub fn level_of_detail(&self) -> (f64, f64) {
        (self.near_distance, self.far_interval)
    }

    /// Whether a body is beyond the [distance](Self::set_level_of_detail) from every player.
    #[inline]
    pub fn is_far(&self, id: BodyId) -> bool {
        self.far_interval > 0.0 && self.bodies.agent(id).is_ok_and(|it| it.near_until < self.now)
    }

    /// The grid must be fresh.
    pub(super) fn mark_near_bodies(&mut self) {
        let (slots, presences) = (&mut self.bodies.slots, &self.bodies.presences);
        let (distance, until) = (self.near_distance, self.now + NEAR_SECONDS);
        for &reported in &self.reported {
            let Slot::Player(player) = &slots[reported] else { continue };
            let at = flat(player.at);
            for grid in [&self.grid, &self.piles.grid] {
                grid.near(at, distance, &mut |slot| {
                    if presences[slot].at.distance_squared(at) <= distance * distance
                        && let Some(agent) = slots[slot].agent_mut()
                    {
                        agent.near_until = until;
                    }
                });
            }
        }
    }
}
