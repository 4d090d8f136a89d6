//! One step of the crowd.

use foeman_nav::Level;
use glam::DVec3;

use crate::agent::Agent;
use crate::bodies::Slot;
use crate::contacts::Press;
use crate::crowd::Crowd;
use crate::error::{CrowdError, not_negative};
use crate::parallel;
use crate::scene::{BEAT, Scene};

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
                self.tick(level, seconds / f64::from(ticks), tick == 0);
            }
            self.close_step(seconds);
        }
        self.events.clear();
        self.events.append(&mut self.outbox.events);
        Ok(())
    }

    fn tick(&mut self, level: &Level, seconds: f64, opens_step: bool) {
        let (presences, grid) = (&self.presences[..], &self.grid);
        let scene = Scene {
            level,
            presences,
            grid,
            now: self.now,
            seconds,
            widest: self.widest,
            opens_step,
        };
        let (bodies, outbox) = (&mut self.bodies, &mut self.outbox);

        if scene.has_come(self.next_round) {
            self.next_round = (self.next_round + BEAT).max(self.now);
            self.traffic.hold_round(&mut bodies.slots, &scene, outbox);
        }
        self.planner.serve(level, bodies, self.settings.search_budget, outbox, &mut self.counters);

        self.stepped.resize(presences.len(), crate::presence::Presence::ABSENT);
        parallel::each_chunk(
            &mut bodies.slots,
            &mut self.stepped,
            &mut self.outboxes,
            |slots, stepped, outbox| {
                for (slot, presence) in slots.iter_mut().zip(stepped) {
                    if let Slot::Agent(agent) = slot {
                        agent.drive(&scene, outbox);
                    }
                    *presence = slot.presence();
                }
            },
        );
        self.outboxes.iter_mut().for_each(|chunk| outbox.take_from(chunk));
        std::mem::swap(&mut self.presences, &mut self.stepped);

        self.contacts.find(&mut self.grid, &self.presences, self.fastest * seconds, self.fastest);
        let (slots, presences) = (&mut bodies.slots[..], &mut self.presences[..]);
        self.contacts.resolve(&mut Press { level, slots, presences, seconds, now: self.now });
        self.contacts
            .touched()
            .for_each(|slot| self.grid.follow_one(slot, self.presences[slot].at));
        self.now += seconds;
    }

    fn open_step(&mut self, level: &Level, seconds: f64) {
        let bodies = (&mut self.bodies.slots[..], &mut self.presences[..]);
        self.grid_is_stale |= self.changes.follow(level, self.now, bodies, &mut self.outboxes);
        self.outboxes.iter_mut().for_each(|chunk| self.outbox.take_from(chunk));
        self.planner.grant(self.settings.search_budget);
        self.outbox.rays.clear();
        if std::mem::take(&mut self.roster_changed) {
            let defs = || self.bodies.slots.iter().filter_map(Slot::agent).map(|agent| &agent.def);
            self.widest = defs().fold(0.0, |widest, def| def.radius.max(widest));
            self.fastest = defs().fold(0.0, |fastest, def| def.limits.top().max(fastest));
            self.reported.clear();
            let is_reported = |slot: &Slot| match slot {
                Slot::Agent(agent) => agent.is_moved_by_game(),
                other => matches!(other, Slot::Player(_)),
            };
            self.reported
                .extend((0..self.presences.len()).filter(|&i| is_reported(&self.bodies.slots[i])));
        }
        for &index in &self.reported {
            match &mut self.bodies.slots[index] {
                Slot::Player(player) => {
                    player.velocity = (player.at - player.was_at) / seconds;
                    player.was_at = player.at;
                    player.facing = crate::plane::flat(player.velocity).normalize_or(player.facing);
                }
                Slot::Agent(agent) => agent.open_step(seconds),
                Slot::Vacant => {}
            }
            self.presences[index] = self.bodies.slots[index].presence();
        }
        self.reindex();
    }

    fn close_step(&mut self, seconds: f64) {
        self.bodies.agents_mut().for_each(|agent| agent.close_step(seconds));
        for &index in &self.reported {
            self.presences[index] = self.bodies.slots[index].presence();
            self.grid.follow_one(index, self.presences[index].at);
        }
    }
}

impl Agent {
    fn open_step(&mut self, seconds: f64) {
        let altitude = self.altitude();
        let trace = &mut self.trace;
        trace.velocity = (trace.at - trace.was_at) / seconds;
        (trace.was_at, trace.start, trace.start_altitude) = (trace.at, self.place, altitude);
    }

    /// A body that the game moves has only rehearsed its step, and goes back to where it was.
    fn close_step(&mut self, seconds: f64) {
        let (position, by_game) = (self.position(), self.is_moved_by_game());
        let trace = &mut self.trace;
        if self.crossing.is_some() {
            (trace.velocity, trace.wanted_velocity) = (DVec3::ZERO, DVec3::ZERO);
        } else if by_game {
            let start = trace.start.point() + DVec3::Y * trace.start_altitude;
            trace.wanted_velocity = (position - start) / seconds;
            self.place = trace.start;
            if let Some(wings) = &mut self.wings {
                wings.altitude = trace.start_altitude;
            }
        } else {
            trace.velocity = (position - trace.at) / seconds;
            (trace.at, trace.wanted_velocity) = (position, trace.velocity);
        }
    }
}
