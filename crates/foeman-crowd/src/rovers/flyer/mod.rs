//! A ball that flies or swims through a volume.

mod avoid;
mod holes;
mod journey;
mod roam;

use foeman_nav::{Change, Volume};
use glam::DVec3;
use serde::{Deserialize, Serialize};

pub(super) use self::avoid::{find_neighbours, reach};
pub(super) use self::holes::take_turns;
use self::holes::{Hole, Turn};
use super::state::State;
use super::{Ball, Tick};
use crate::agent::Task;
use crate::locomotion::braking_speed;
use crate::outbox::Outbox;
use crate::plane::{flat, turn_towards};
use crate::report::Status;

/// How far, in radii, a flyer measures the open space round it. It tests no wall until that is used up.
const CLEARANCE_RADII: f64 = 8.0;
/// The share of its acceleration with which it plans to brake. The rest is for steering.
const BRAKING: f64 = 0.75;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Flyer {
    velocity: DVec3,
    /// What it adds to its course to miss others, as of the last decision.
    dodge: DVec3,
    /// The nearest body that is in its way.
    blocker: Option<crate::id::BodyId>,
    /// How far it can go in any direction and touch nothing.
    clearance: f64,
    /// The nearest others, by their places among the rovers.
    neighbours: smallvec::SmallVec<[u32; avoid::NEIGHBOURS]>,
    /// For each corner of its route: the distance from it to the end, and the speed to round it at.
    corners: Vec<(f64, f64)>,
    /// The holes ahead, the last first, and its turn at the first.
    holes: Vec<Hole>,
    turn: Option<Turn>,
    /// The goal that the route was searched for, when, and whether the route gets there.
    planned: (DVec3, f64, Reach),
    /// The least distance left that it has had on this route.
    least_left: f64,
    /// The place that it hovers at.
    home: Option<DVec3>,
    /// Its course as of the last decision, which is what the others make way for.
    pub(super) heading: DVec3,
    /// The nearest free place, while it is in a wall.
    exit: Option<DVec3>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Reach {
    #[default]
    Whole,
    /// The search ran out, so it looks again from the route's end.
    Unfinished,
    Short,
}

impl Flyer {
    /// The higher keeps its course.
    pub(super) fn standing(&self, state: &State) -> i64 {
        match (self.turn, state.status) {
            (Some(Turn { is_granted: true, .. }), _) => 4,
            (_, Status::There) => 3,
            (
                _,
                Status::Resting
                | Status::Waiting { .. }
                | Status::Blocked { .. }
                | Status::Unreachable,
            ) => 1,
            _ => 2,
        }
    }

    /// After it has been put somewhere, or the level has changed.
    pub(super) fn find_place(&mut self, state: &mut State, volume: &Volume, changes: &[Change]) {
        self.clearance = 0.0;
        self.exit =
            if volume.is_free(state.at) { None } else { volume.nearest(state.at, f64::INFINITY) };
        let legs = || state.route.iter().zip(state.route.iter().skip(1).chain([&state.at]));
        let is_cut = |change: &Change| {
            change.closes
                && legs().any(|(&to, &from)| {
                    change.touches(flat(from), flat(to), state.def.radius)
                        && !volume.is_clear(from, to)
                })
        };
        let may_gain = |change: &Change| change.opens && self.planned.2 != Reach::Whole;
        if state.is_misplaced || changes.iter().any(|change| is_cut(change) || may_gain(change)) {
            state.needs_route = state.task.journey().is_some();
        }
    }

    pub(super) fn tick(
        &mut self,
        state: &mut State,
        volume: &Volume,
        balls: &[Ball],
        tick: &Tick,
        outbox: &mut Outbox,
    ) {
        if let Some(exit) = self.exit {
            state.at = state
                .at
                .move_towards(exit, state.def.limits.top().max(state.def.radius) * tick.seconds);
            self.exit = self.exit.filter(|&exit| exit != state.at);
            return;
        }
        let course = match state.task {
            Task::Rest => self.hover(state, tick),
            Task::Travel(journey) => self.journey_course(state, &journey, volume, tick, outbox),
            Task::Roam(steering) => self.roam_course(state, steering, volume, balls, tick),
        };
        if tick.decides {
            self.heading = course;
            (self.dodge, self.blocker) = self.choose_dodge(state, course, balls, tick);
        }
        let wanted = course + self.dodge;
        let top = if state.pace > 0.0 && course != DVec3::ZERO {
            state.cruise()
        } else {
            state.def.limits.forward
        };
        self.accelerate(
            state,
            if self.dodge == DVec3::ZERO { wanted } else { wanted.clamp_length_max(top) },
            tick.seconds,
        );
        let knock = state.take_knock(tick.seconds);
        let step = if state.lunging > 0.0 { knock } else { self.velocity * tick.seconds + knock };
        if step != DVec3::ZERO {
            self.fly(state, step, volume, balls, tick.seconds);
        }
        if let Some(facing) = state.wanted_facing(course) {
            let turn = state.def.limits.turn_standing.to_radians() * tick.seconds;
            state.facing = if tick.level.is_side_view() {
                glam::DVec2::X * facing.x.signum()
            } else {
                turn_towards(state.facing, facing, turn)
            };
        }
    }

    /// It goes back to where it came to rest, after making way.
    fn hover(&mut self, state: &mut State, tick: &Tick) -> DVec3 {
        (state.status, self.turn) = (Status::Resting, None);
        if self.velocity == DVec3::ZERO && self.home.is_none() {
            self.home = Some(state.at);
        }
        self.home.take_if(|_| state.knock != glam::DVec2::ZERO);
        let offset = self.home.map_or(DVec3::ZERO, |home| home - state.at);
        if offset.length_squared() <= 0.25 * state.def.arrival() * state.def.arrival()
            || self.dodge != DVec3::ZERO
        {
            return DVec3::ZERO;
        }
        offset.normalize()
            * speed_to_stop_in(state, offset.length(), tick).min(0.5 * state.def.limits.forward)
    }

    /// Changes its velocity within its acceleration, and its heading within its rate of turn.
    #[inline]
    fn accelerate(&mut self, state: &State, wanted: DVec3, seconds: f64) {
        let (limits, mut change) = (&state.def.limits, wanted - self.velocity);
        let (gain, speed) = (limits.acceleration * seconds, self.velocity.length());
        if speed > gain {
            let along = self.velocity * (change.dot(self.velocity) / (speed * speed));
            change = along
                + (change - along).clamp_length_max(speed * limits.turn_rate(speed) * seconds);
        }
        self.velocity += change.clamp_length_max(gain);
    }

    /// Takes a step, so far as other flyers and the walls let it.
    #[inline]
    fn fly(
        &mut self,
        state: &mut State,
        wanted: DVec3,
        volume: &Volume,
        balls: &[Ball],
        seconds: f64,
    ) {
        let mut to = volume.confined(state.at + self.clear_of_others(state, wanted, balls));
        let length = to.distance(state.at);
        if length >= self.clearance {
            self.clearance = volume.clearance(state.at, CLEARANCE_RADII * state.def.radius);
        }
        if length >= self.clearance {
            let slid = volume.slide(state.at, to) - state.at;
            // A slide along a wall may lead into another flyer.
            to = if self.clear_of_others(state, slid, balls) == slid {
                state.at + slid
            } else {
                state.at
            };
        }
        self.clearance -= length;
        if to.distance_squared(state.at + wanted) > 1e-9 * wanted.length_squared() {
            self.velocity = ((to - state.at) / seconds).clamp_length_max(self.velocity.length());
        }
        state.at = to;
    }

    pub(super) fn is_sound(&self) -> bool {
        self.velocity.is_finite()
            && self.dodge.is_finite()
            && self.exit.is_none_or(|exit| exit.is_finite())
    }
}

#[inline]
fn speed_to_stop_in(state: &State, distance: f64, tick: &Tick) -> f64 {
    let (braking, cruise) = (BRAKING * state.def.limits.acceleration, state.def.limits.forward);
    if 2.0 * braking * (distance - cruise * tick.seconds) >= cruise * cruise {
        return cruise;
    }
    braking_speed(distance, braking, tick.seconds)
}
