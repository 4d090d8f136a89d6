//! One step of the crowd.

use foeman_base::Slots;
use foeman_nav::Level;

use super::Crowd;
use crate::agent::Agent;
use crate::bodies::{Bodies, Chunk, Slot};
use crate::clock::DECISION_SECONDS;
use crate::contacts::Tick;
use crate::error::{CrowdError, not_negative};
use crate::scene::Scene;
use crate::{drive, rovers};

/// Steering is unsteady in ticks longer than this, so a longer step is cut into several.
const LONGEST_TICK: f64 = 0.05;
/// Time beyond this in one step is dropped, which bounds the work after a hitch or a breakpoint.
#[doc(hidden)]
pub const LONGEST_STEP: f64 = 1.0;
/// A step shorter than this moves nothing.
const SHORTEST_STEP: f64 = 1e-9;

impl Crowd {
    /// Moves every body on by this many seconds, of which no more than one counts.
    pub fn step(&mut self, level: &Level, seconds: f64) -> Result<(), CrowdError> {
        not_negative("seconds", seconds)?;
        if seconds >= SHORTEST_STEP {
            let seconds = seconds.min(LONGEST_STEP);
            let ticks = (seconds / LONGEST_TICK - 1e-6) as u32 + 1;
            self.open_step(level, seconds);
            for tick in 0..ticks {
                let closing_rate = (tick + 1 == ticks).then_some(1.0 / seconds);
                self.tick(level, seconds / f64::from(ticks), tick == 0, closing_rate);
            }
            self.close_step(seconds);
            self.refill_routes();
            self.keeps_rays = false;
        }
        self.events.clear();
        self.events.append(&mut self.outbox.events);
        Ok(())
    }

    /// `closing_rate` is the steps to a second, if this tick is the last of its step.
    fn tick(&mut self, level: &Level, seconds: f64, opens_step: bool, closing_rate: Option<f64>) {
        let (buffers, outbox, now) = (self.scratch_buffers.open().0, &mut self.outbox, self.now);
        let (grid, pools, widest) = (&self.grid, &buffers.pools, self.widest);
        let has_answers = opens_step && !self.keeps_rays;
        // The planner borrows all of the bodies, so their columns are put in before and after it.
        let (presences, slot_of) = (&[][..], &Slots::default());
        let empty = Scene {
            level,
            presences,
            slot_of,
            grid,
            pools,
            now,
            level_time: now + self.epoch,
            seconds,
            widest,
            far_interval: self.far_interval,
            opens_step,
            closing_rate,
            has_answers,
        };
        let has_round = empty.has_come(self.next_round);
        if has_round {
            self.next_round = (self.next_round + DECISION_SECONDS).max(now);
            let Bodies { slots, presences, update_levels, slot_of, .. } = &mut self.bodies;
            let scene = Scene { presences, slot_of, ..empty };
            buffers.traffic.hold_round(slots, update_levels, &mut self.chokes, &scene, outbox);
            self.counters.local_searches +=
                buffers.recovery.review(slots, &mut buffers.traffic, &scene, outbox);
        }
        let budget = (self.settings.search_budget, &buffers.pools.routes);
        self.planner.serve(level, &mut self.bodies, budget, outbox, &mut self.counters);

        let Bodies { slots, presences, update_levels, slot_of, .. } = &mut self.bodies;
        let scene = Scene { presences, slot_of, ..empty };
        let all = Chunk { first: 0, slots, update_levels, presences: &mut buffers.stepped };
        all.split(&mut buffers.reports, |chunk, report| drive::chunk(chunk, &scene, report));
        std::mem::swap(presences, &mut buffers.stepped);
        for report in &mut buffers.reports {
            outbox.take_from(&mut report.outbox);
            self.grid.follow(report.drift);
        }

        self.pairs.find(
            &mut self.grid,
            (presences, update_levels),
            self.fastest * seconds,
            self.fastest,
        );
        let tick = Tick { level, now, seconds, closing_rate };
        buffers.contacts.resolve(&self.pairs, &mut self.bodies, &mut self.grid, tick);
        if !self.rovers.is_empty() {
            let presences = &self.bodies.presences;
            let (grid, level_time) = (&self.grid, now + self.epoch);
            let tick = rovers::Tick {
                level,
                presences,
                grid,
                now,
                level_time,
                seconds,
                decides: has_round,
            };
            self.rovers.tick(&tick, &mut self.outbox, &mut self.counters);
        }
        self.now += seconds;
        if has_round && self.far_interval > 0.0 {
            self.mark_near_bodies();
        }
    }

    fn open_step(&mut self, level: &Level, seconds: f64) {
        let (scratch_buffers, is_new) = self.scratch_buffers.open();
        self.grid_is_stale |=
            self.changes.follow(level, self.now, &mut self.bodies, &mut scratch_buffers.reports);
        scratch_buffers
            .reports
            .iter_mut()
            .for_each(|report| self.outbox.take_from(&mut report.outbox));
        self.build_surfaces(level);
        self.planner.grant(self.settings.search_budget);
        let time = self.time();
        self.rovers.open_step(
            level,
            (time, seconds),
            self.settings.search_budget,
            &mut self.outbox,
        );
        if !self.keeps_rays {
            self.outbox.rays.clear();
        }

        self.keep_in_order();
        if std::mem::take(&mut self.roster_changed) || is_new {
            self.reserve();
            self.survey_bodies();
        }
        for &index in &self.reported {
            match &mut self.bodies.slots[index] {
                Slot::Player(player) => player.begin_step(seconds),
                Slot::Agent(agent) => agent.begin_prediction(seconds),
            }
            self.bodies.presences[index] = self.bodies.slots[index].presence();
        }
        self.reindex();
        self.sort_out_piles();
    }

    fn sort_out_piles(&mut self) {
        self.grid_is_stale = self.piles.take_arrivals(&mut self.bodies, &self.grid);
        if self.piles.is_empty() {
            return;
        }
        self.reindex();
        let solid = (&self.grid, &mut self.scratch_buffers.open().0.settled);
        self.grid_is_stale = self.piles.settle(&mut self.bodies, solid, self.now, &mut self.outbox);
        self.reindex();
    }

    fn keep_in_order(&mut self) {
        if !self.sort.is_due(&self.bodies, self.now) {
            return;
        }
        self.reindex();
        let keys = &mut self.scratch_buffers.open().0.keys;
        if self.sort.sort(&mut self.bodies, keys, self.now, self.grid.mean_radius()) {
            (self.grid_is_stale, self.roster_changed) = (true, true);
            // Moving a body costs about as much as a node of search, and the two share a budget.
            self.planner
                .charge(self.settings.search_budget.min(self.bodies.presences.len() as u64));
        }
    }

    fn survey_bodies(&mut self) {
        (self.widest, self.fastest) = (0.0, 0.0);
        self.reported.clear();
        for (index, slot) in self.bodies.slots.iter().enumerate() {
            if let Slot::Agent(agent) = slot {
                self.widest = self.widest.max(agent.def.radius);
                self.fastest = self.fastest.max(agent.def.limits.top());
            }
            if matches!(slot, Slot::Player(_)) || slot.agent().is_some_and(Agent::is_moved_by_game)
            {
                self.reported.push(index);
            }
        }
    }

    fn close_step(&mut self, seconds: f64) {
        self.rovers.close_step(seconds);
        for &index in &self.reported {
            if let Slot::Agent(agent) = &mut self.bodies.slots[index] {
                agent.end_prediction(seconds);
            }
            self.bodies.presences[index] = self.bodies.slots[index].presence();
            self.grid.follow_one(index, self.bodies.presences[index].at);
        }
        self.piles.reindex(&self.bodies.presences);
    }
}
