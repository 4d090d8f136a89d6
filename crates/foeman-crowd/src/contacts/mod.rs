//! Keeps bodies solid: after all have stepped, those that overlap are pushed apart, within their
//! speed limits and never into a wall.
//!
//! It goes by Jacobi rounds. Each body works out its own push from where the others were after the
//! round before, so they can be shared among threads in any way.

mod pairs;
mod push;

use foeman_nav::Level;

pub(crate) use pairs::Pairs;
use push::{Contact, Pass, Position, Surroundings};

use crate::agent::UpdateLevel;
use crate::bodies::Bodies;
use crate::grid::Grid;
use crate::memory::reserve_total;
use crate::parallel::{self, CHUNK};

/// In the first rounds right of way decides who moves. In the rest both do.
const RANKED_ROUNDS: usize = 3;
const ROUNDS: usize = 8;
/// A body that others hold back still leans on at this share of its top speed.
const LEAN_SHARE: f64 = 0.4;
const NONE: u32 = u32::MAX;

/// The bodies that could touch another in this tick.
#[derive(Default)]
pub(crate) struct Contacts {
    bodies: Vec<Contact>,
    /// Where each was after the last round.
    positions: Vec<Position>,
    /// For each in turn, the numbers of those that it could touch.
    neighbours: Vec<u32>,
    /// By slot: each body's number among them.
    numbers: Vec<u32>,
}

/// The tick that contacts are resolved in.
#[derive(Clone, Copy)]
pub(crate) struct Tick<'a> {
    pub(crate) level: &'a Level,
    pub(crate) now: f64,
    pub(crate) seconds: f64,
    /// Steps to a second, if this tick is the last of its step.
    pub(crate) closing_rate: Option<f64>,
}

impl Contacts {
    pub(crate) fn reserve(&mut self, bodies: usize) {
        reserve_total(&mut self.bodies, bodies / 2);
        reserve_total(&mut self.positions, bodies / 2);
        reserve_total(&mut self.neighbours, bodies);
        self.numbers.resize(bodies, NONE);
    }

    /// The presences are where the bodies have just stepped to.
    pub(crate) fn resolve(
        &mut self,
        pairs: &Pairs,
        bodies: &mut Bodies,
        grid: &mut Grid,
        tick: Tick,
    ) {
        self.gather(pairs, bodies);
        for round in 0..ROUNDS {
            let pass = if round < RANKED_ROUNDS { Pass::Ranked } else { Pass::Shared };
            if !self.run(pass, bodies, tick) {
                break;
            }
        }
        // Undoing comes last: done first, it freezes a crowd. Each body is undone at most once.
        for pass in [Pass::Undo, Pass::UndoShoved] {
            while self.run(pass, bodies, tick) {}
        }
        self.scatter(bodies, grid, tick);
    }

    fn gather(&mut self, pairs: &Pairs, bodies: &Bodies) {
        self.bodies.clear();
        self.positions.clear();
        for &slot in pairs.close().flatten() {
            let number = &mut self.numbers[slot as usize];
            if *number == NONE {
                *number = self.bodies.len() as u32;
                self.bodies.push(Contact::new(slot));
                self.positions.push(Position::new(slot, &bodies.presences[slot as usize]));
            }
            self.bodies[*number as usize].neighbours.end += 1;
        }
        let mut total = 0;
        for body in &mut self.bodies {
            let count = body.neighbours.end;
            (body.neighbours, total) = (total..total, total + count);
        }
        self.neighbours.resize(total as usize, NONE);
        for pair in pairs.close() {
            let [a, b] = pair.map(|slot| self.numbers[slot as usize]);
            for (mine, its) in [(a, b), (b, a)] {
                let end = &mut self.bodies[mine as usize].neighbours.end;
                self.neighbours[*end as usize] = its;
                *end += 1;
            }
        }
    }

    /// Returns whether anybody moved.
    fn run(&mut self, pass: Pass, bodies: &Bodies, tick: Tick) -> bool {
        let (positions, neighbours) = (&self.positions[..], &self.neighbours[..]);
        let around = Surroundings {
            bodies,
            positions,
            neighbours,
            level: tick.level,
            seconds: tick.seconds,
        };
        parallel::each(
            self.bodies.chunks_mut(CHUNK).zip(positions.chunks(CHUNK)),
            |(bodies, positions)| {
                for (body, position) in bodies.iter_mut().zip(positions) {
                    body.work_out(pass, position, &around);
                }
            },
        );
        let mut has_moved = false;
        for (body, position) in self.bodies.iter().zip(&mut self.positions) {
            has_moved |= body.publish(position);
        }
        has_moved
    }

    fn scatter(&mut self, bodies: &mut Bodies, grid: &mut Grid, tick: Tick) {
        for body in &self.bodies {
            let slot = body.slot as usize;
            self.numbers[slot] = NONE;
            let (Some(spot), Some(agent)) = (body.pushed_to, bodies.slots[slot].agent_mut()) else {
                continue;
            };
            agent.place =
                if body.is_undone { agent.from } else { agent.terrain(tick.level).place(spot) };
            let leaning = agent.motion.speed.min(LEAN_SHARE * agent.def.limits.top());
            agent.motion.hindered(agent.place.at - agent.from.at, tick.seconds);
            agent.motion.speed = agent.motion.speed.max(leaning);
            agent.home.disturbed = tick.now;
            if let Some(rate) = tick.closing_rate {
                agent.show_push(rate);
            }
            (bodies.presences[slot], bodies.update_levels[slot]) =
                (agent.presence(), UpdateLevel::Full);
            grid.follow_one(slot, agent.place.at);
        }
    }
}
