//! What a crowd that was read from a save must satisfy before it may step. Each part with indices
//! of its own has an `is_sound`, and a new index or loop bound belongs in one of them.

use foeman_base::{Decoded, require};
use foeman_nav::{Level, SurfaceId};
use glam::DVec2;

use super::Crowd;
use crate::agent::{Agent, Task};
use crate::bodies::Slot;
use crate::checks::{MOST, are_finite};
use crate::def::{Mover, Navigation};
use crate::presence::Presence;
use crate::report::Counters;
use crate::request::Trip;

impl Crowd {
    /// Refuses a crowd from a damaged save, which could panic or hang when it steps.
    #[doc(hidden)]
    pub fn check_loaded(&self, level: &Level) -> Decoded<()> {
        let (slots, count) = (&self.bodies.slots, self.bodies.slots.len());
        // First, because the other checks read the agents' routes.
        require(slots.iter().filter_map(Slot::agent).all(|agent| agent.is_sound(level)), "body")?;
        require(self.bodies.is_sound(self.rovers.all().len()), "list of bodies")?;
        require(self.rovers.is_sound(level, &self.bodies), "body")?;
        require(self.roster_changed || self.reported.iter().all(|&slot| slot < count), "body")?;
        for (slot, presence) in slots.iter().zip(&self.bodies.presences) {
            require(agrees(presence, slot), "body")?;
        }
        let widest =
            slots.iter().filter_map(Slot::agent).fold(0.0, |most, it| it.def.radius.max(most));
        require(self.roster_changed || self.widest == widest, "size")?;
        require(
            self.now >= 0.0
                && self.fastest >= 0.0
                && are_finite([self.now, self.epoch, self.fastest]),
            "time",
        )?;
        require(self.near_distance >= 0.0 && (0.0..=1.0).contains(&self.far_interval), "detail")?;
        // A stale grid is built anew before it is read.
        let is_listed = |slot: u32| self.grid_is_stale || (slot as usize) < count;
        require(self.grid.is_sound(is_listed) && self.pairs.is_sound(is_listed), "neighbour")?;
        require(self.piles.grid.is_sound(is_listed), "neighbour")?;
        require(self.planner.is_sound(level, self.settings.search_budget), "search")?;
        let Counters { routes, repairs, nodes, by_line, by_faces, by_hierarchy, by_field, .. } =
            self.counters;
        let counts =
            [routes, repairs, nodes, by_line, by_faces, by_hierarchy, by_field, self.trips];
        let others = [self.counters.unreachable, self.chokes.tickets, self.counters.local_searches];
        require(counts.into_iter().chain(others).all(|count| count < MOST), "count")
    }
}

/// A presence may be a little out of date, but is of its own body.
fn agrees(presence: &Presence, slot: &Slot) -> bool {
    let fresh = slot.presence();
    (presence.id, presence.radius, presence.height) == (fresh.id, fresh.radius, fresh.height)
        && presence.radius > 0.0
        && are_finite([presence.y, presence.radius, presence.height])
        && are_finite([presence.within, presence.altitude].map(f64::from))
}

impl Agent {
    fn is_sound(&self, level: &Level) -> bool {
        let def = &self.def;
        let is_for = |surface: SurfaceId, altitude: f64| {
            level.get_surface(surface).is_some_and(|it| it.size() == def.size_at(altitude))
        };
        let is_unit = |direction: DVec2| (direction.length() - 1.0).abs() < 1e-3;
        let is_asked_well = match self.task {
            Task::Rest => true,
            Task::Travel(journey) => {
                Trip::to(journey.goal).within(journey.within).validate().is_ok()
            }
            Task::Roam(steering) => steering.validate().is_ok(),
        };
        def.validate().is_ok()
            && is_asked_well
            && is_for(self.surface, def.cruising_altitude())
            && self.flying.is_some() == def.flight.is_some()
            && self
                .flying
                .as_ref()
                .is_none_or(|it| is_for(it.low, 0.0) && are_finite([it.altitude, it.cruising]))
            && self.feelers.is_some() == (def.navigation != Navigation::Path)
            && self.gait_state.is_some() == def.gait.is_some()
            && self.prediction.is_some() == (def.mover == Mover::Game)
            && self.prediction.as_ref().is_none_or(|it| are_finite([it.start.y, it.start_altitude]))
            && self.transit.as_ref().is_none_or(|it| self.crossing.is_some() && it.is_sound())
            && is_unit(self.motion.facing)
            && are_finite([self.motion.speed, self.place.y, self.from.y])
            && (0.0..=1.0).contains(&self.pace)
            && self.itinerary.searches < MOST
            && usize::from(self.itinerary.busy) <= self.itinerary.barriers.len()
            && self.itinerary.route.is_sound()
            && self.escape.route.is_sound()
            && self.narrows.is_sound()
            && (self.narrows.stretches().is_empty() || !self.itinerary.route.is_empty())
    }
}
