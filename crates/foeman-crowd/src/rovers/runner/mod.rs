//! A walker in a side view. It runs along floors, climbs ladders, and makes the moves between them.

mod air;
mod line;
mod place;
mod ride;
mod route;

use foeman_nav::{ChunkId, Foothold, Ledges, Move, MoveKind, Trajectory};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

pub(super) use self::line::line_up;
use super::state::State;
use super::{Ball, Tick};
use crate::agent::{Journey, Task};
use crate::locomotion::braking_speed;
use crate::outbox::Outbox;
use crate::report::{Controls, Outcome, Status};
use crate::request::Steering;

/// Seconds for which the game's physics may hold a body still before it gives up.
const BLOCKED_SECONDS: f64 = 2.0;
/// Below this share of its speed a body only makes up for the rounding of the game's positions.
const CREEP: f64 = 0.01;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Runner {
    posture: Posture,
    /// Along its floor to the right, or up its ladder.
    speed: f64,
    /// The moves still to make, the last first.
    moves: Vec<Move>,
    /// Where the route ends, and whether that is its goal.
    end: Option<(Foothold, bool)>,
    /// The goal when its place was last found.
    planned_for: DVec3,
    /// It has got to the start of the next move, and is running up to the take-off.
    is_running_up: bool,
    /// The one that it lines up behind, by its place among the rovers, and whether that has stopped for good.
    leader: Option<(u32, bool)>,
    /// The jumps that the game's physics has failed to make, once for each time.
    misses: Vec<Move>,
    /// Its speed upwards, in the step in which it takes off.
    take_off: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
enum Posture {
    /// It has not found its place yet, or is below the map.
    #[default]
    Lost,
    On {
        hold: Foothold,
        is_ladder: bool,
    },
    /// Going straight to a point of another floor or ladder.
    Stepping(DVec3),
    Flying {
        flight: Trajectory,
        flown: f64,
        by: Move,
    },
    /// In the air with no plan.
    Falling {
        velocity: DVec3,
        landing: Option<DVec3>,
    },
    /// The game is taking it to this point.
    OnLink(DVec3),
    /// So far to the right of the deck's middle, with the end and the point at which it steps off.
    Riding {
        platform: ChunkId,
        offset: f64,
        exit: Option<(u8, DVec3)>,
    },
}

impl Runner {
    pub(super) fn begin_step(&mut self) {
        self.take_off = 0.0;
    }

    pub(super) fn landing(&self) -> Option<DVec3> {
        match self.posture {
            Posture::Flying { flight, .. } => Some(flight.to),
            Posture::Falling { landing, .. } => landing,
            Posture::OnLink(to) => Some(to),
            _ => None,
        }
    }

    pub(super) fn controls(&self, state: &State) -> Controls {
        let wanted = state.wanted_velocity;
        let (run, drop, climb) = match self.posture {
            Posture::On { is_ladder, .. } => (wanted.x, false, is_ladder.then_some(wanted.y)),
            Posture::Stepping(_) => (wanted.x, false, Some(wanted.y)),
            Posture::Flying { flight, .. } => (
                wanted.x,
                flight.is_drop() && state.at.y > flight.from.y - 0.25 * state.def.height,
                None,
            ),
            Posture::Riding { .. } => (self.speed, false, None),
            _ => (wanted.x, false, None),
        };
        Controls { run: DVec2::X * run, jump: self.take_off, drop, climb }
    }

    pub(super) fn tick(
        &mut self,
        state: &mut State,
        ledges: &Ledges,
        balls: &[Ball],
        tick: &Tick,
        outbox: &mut Outbox,
    ) {
        let before = state.at;
        if tick.decides {
            self.follow_goal(state, ledges);
        }
        match self.posture {
            Posture::On { hold, .. } if ledges.holds(hold) => {
                self.run(state, (ledges, hold), balls, tick, outbox)
            }
            Posture::Stepping(to) => {
                state.at = state.at.move_towards(
                    to,
                    state.def.limits.forward.max(state.def.radius) * tick.seconds,
                );
                if state.at == to {
                    self.settle(state, ledges, outbox);
                }
            }
            Posture::Flying { .. } => self.fly(state, ledges, tick.seconds, outbox),
            Posture::Falling { velocity, .. } => {
                self.fall(state, ledges, velocity, tick.seconds, outbox)
            }
            Posture::Riding { .. } => self.ride(state, ledges, tick, outbox),
            Posture::OnLink(_) => {}
            Posture::Lost | Posture::On { .. } => {
                state.end_trip(Outcome::OffMesh, outbox);
                state.status = Status::OffMesh;
            }
        }
        let going = if matches!(self.posture, Posture::Riding { .. }) {
            self.speed
        } else {
            (state.at.x - before.x) / tick.seconds
        };
        if let Some(facing) = state.wanted_facing(DVec3::X * going).filter(|it| it.x != 0.0) {
            state.facing = DVec2::X * facing.x.signum();
        }
    }

    fn stand(&mut self, state: &mut State, ledges: &Ledges, hold: Foothold) {
        (self.posture, state.at) =
            (Posture::On { hold, is_ladder: ledges.is_ladder(hold) }, ledges.point(hold));
    }

    /// A tick on a floor or a ladder.
    fn run(
        &mut self,
        state: &mut State,
        (ledges, hold): (&Ledges, Foothold),
        balls: &[Ball],
        tick: &Tick,
        outbox: &mut Outbox,
    ) {
        let (target, mut stops) = match state.task {
            Task::Travel(journey) => self.travel(state, &journey, (ledges, hold), tick, outbox),
            Task::Roam(steering) => (self.roam(state, steering, ledges, hold), true),
            Task::Rest => {
                state.status = Status::Resting;
                (None, true)
            }
        };
        let (acceleration, seconds) = (state.def.limits.acceleration, tick.seconds);
        let offset = target.map_or(0.0, |along| along - hold.along);
        let (way, mut room) = (offset.signum(), offset.abs());
        let mut speed = state.cruise() * ledges.pace(hold);
        if let Task::Roam(Steering::Velocity(velocity)) = state.task {
            speed = speed.min(velocity.x.abs());
        }
        if stops && 2.0 * acceleration * (room - speed * seconds) < speed * speed {
            speed = speed.min(braking_speed(room, acceleration, seconds));
        }
        if let Some(behind) =
            self.keep_in_line(state, balls, tick, outbox).filter(|&behind| behind < speed)
        {
            (speed, stops) = (behind, true);
        }
        let gain = acceleration * seconds;
        self.speed += (way * speed - self.speed).clamp(-gain, gain);
        let knock = state.take_knock(seconds).x * f64::from(!ledges.is_ladder(hold));
        let step = if state.lunging > 0.0 { knock } else { self.speed * seconds + knock };
        // A goal at a brink is left to the route, and nothing else takes it past firm ground.
        let (free, firm) = (ledges.moved(hold, step), ledges.firm(ledges.moved(hold, step)));
        let is_bound_there = target.is_some() && !stops && step * way > 0.0;
        let is_coming_back = (firm.along - free.along) * step > 0.0;
        let reached = if is_bound_there || is_coming_back {
            free
        } else if (firm.along - hold.along) * step >= 0.0 {
            firm
        } else {
            hold
        };
        room -= step * way;
        if !stops && room <= 0.0 && target.is_some() {
            let left =
                if self.speed == 0.0 { seconds } else { (-room / self.speed.abs()).min(seconds) };
            self.stand(state, ledges, ledges.moved(hold, offset));
            return self.begin_move(state, ledges, left, outbox);
        }
        if reached.along != hold.along + step {
            self.speed = 0.0;
        }
        if reached != hold {
            self.stand(state, ledges, reached);
        }
    }

    /// The distance along its track that it makes for, and whether it stops there.
    fn travel(
        &mut self,
        state: &mut State,
        journey: &Journey,
        (ledges, hold): (&Ledges, Foothold),
        tick: &Tick,
        outbox: &mut Outbox,
    ) -> (Option<f64>, bool) {
        if journey.within > 0.0 && state.is_there(journey, journey.goal, tick.level) {
            state.end_trip(Outcome::Arrived, outbox);
            return (None, true);
        }
        let next = self.moves.last().copied();
        let is_on_route = |end: &(Foothold, bool)| {
            next.map_or(end.0, |it| it.from).track == hold.track && ledges.holds(end.0)
        };
        let Some((end, is_complete)) =
            self.end.filter(|end| !state.route.is_empty() && is_on_route(end))
        else {
            (state.needs_route, state.status) = (true, Status::Planning);
            return (None, true);
        };
        state.status = Status::Moving;
        if state.is_moved_by_game() {
            let is_held = state.wanted_velocity.length() > CREEP * state.cruise()
                && state.velocity.length() < 0.1 * state.wanted_velocity.length();
            state.stalled = if is_held { state.stalled + tick.seconds } else { 0.0 };
            if state.stalled > BLOCKED_SECONDS {
                state.end_trip(Outcome::Blocked { by: None }, outbox);
            }
        }
        match next {
            Some(Move { kind: MoveKind::Ride { platform, end }, from, .. })
                if !self.may_board(
                    state,
                    (platform, end),
                    (from.along - hold.along).abs(),
                    tick,
                ) =>
            {
                if self.speed.abs() <= CREEP * state.cruise() {
                    state.status = Status::AwaitingPlatform;
                }
                (Some(from.along), true)
            }
            Some(next) => {
                // One that comes from behind its start has run far enough already.
                let (way, past) =
                    ((next.take_off - next.from.along).signum(), hold.along - next.from.along);
                self.is_running_up |=
                    next.take_off == next.from.along || past * way <= 0.1 * state.def.radius;
                if self.is_running_up {
                    (Some(next.take_off), false)
                } else {
                    (Some(next.from.along), true)
                }
            }
            None => {
                let is_slow =
                    self.speed.abs() <= 1.001 * state.def.limits.acceleration * tick.seconds;
                if (end.along - hold.along).abs() <= 0.5 * state.def.arrival()
                    && is_slow
                    && !state.needs_route
                {
                    let offset = (journey.goal - state.at).abs();
                    let is_on_goal = is_complete
                        && offset.x <= state.def.arrival()
                        && offset.y <= state.def.height;
                    // A target in the air is waited for where it will land.
                    if is_on_goal || !is_complete || state.goal_velocity.y == 0.0 {
                        state.end_trip(
                            if is_on_goal { Outcome::Arrived } else { Outcome::Partial },
                            outbox,
                        );
                    }
                    return (None, true);
                }
                (Some(end.along), true)
            }
        }
    }

    /// Steering keeps it to its floor: it turns, or stops, at a brink.
    fn roam(
        &mut self,
        state: &mut State,
        steering: Steering,
        ledges: &Ledges,
        hold: Foothold,
    ) -> Option<f64> {
        let towards = |x: f64| ledges.firm(ledges.abreast(hold, state.at.with_x(x))).along;
        let side = |x: f64| {
            if state.at.x == x { state.facing.x.signum() } else { (state.at.x - x).signum() }
        };
        let is_near = |along: f64| (along - hold.along).abs() <= state.def.arrival();
        let (target, must_move) = match steering {
            Steering::Flee { from } => (towards(side(from.x) * f64::MAX), true),
            Steering::Velocity(velocity) if velocity.x != 0.0 => {
                (towards(velocity.x.signum() * f64::MAX), true)
            }
            Steering::Wander { centre, radius } => {
                let going = if self.speed == 0.0 { state.facing.x } else { self.speed }.signum();
                let [ahead, behind] = [going, -going].map(|way| towards(centre.x + way * radius));
                (
                    if (ahead - hold.along) * going > state.def.arrival() { ahead } else { behind },
                    false,
                )
            }
            Steering::Orbit { centre, radius, .. } => {
                (towards(centre.x + side(centre.x) * radius), false)
            }
            Steering::Flock { towards: Some(lure), .. } => (towards(lure.x), false),
            _ => (hold.along, false),
        };
        state.status = match is_near(target) {
            true if must_move => Status::Blocked { by: None },
            true => Status::There,
            false => Status::Moving,
        };
        Some(target).filter(|_| !ledges.is_ladder(hold))
    }
}
