//! A runner on a platform.

use foeman_nav::{ChunkId, Ledges, MoveKind, Platform};
use glam::DVec3;

use super::{Posture, Runner};
use crate::locomotion::braking_speed;
use crate::outbox::Outbox;
use crate::report::{Outcome, Status};
use crate::rovers::Tick;
use crate::rovers::state::State;

/// Seconds to spare, in getting on.
const SPARE_SECONDS: f64 = 0.25;

impl Runner {
    /// Whether a platform stands at an end for as long as it takes to run so far and board.
    pub(super) fn may_board(
        &self,
        state: &State,
        (id, end): (ChunkId, u8),
        distance: f64,
        tick: &Tick,
    ) -> bool {
        let needed = (distance + 3.0 * state.def.radius) / state.cruise() + SPARE_SECONDS;
        tick.level.platform(id).is_some_and(|platform| {
            platform
                .standing(tick.level_time)
                .is_some_and(|(at, left)| at == end && left >= needed.min(0.6 * platform.pause))
        })
    }

    /// An `offset` of `f64::MAX` is taken from where the body is.
    pub(super) fn ride(
        &mut self,
        state: &mut State,
        ledges: &Ledges,
        tick: &Tick,
        outbox: &mut Outbox,
    ) {
        let Posture::Riding { platform: id, mut offset, mut exit } = self.posture else { return };
        let Some(platform) = tick.level.platform(id) else {
            return self.settle(state, ledges, outbox);
        };
        let (was, half) = (platform.at(tick.level_time), platform.size.x / 2.0);
        if offset == f64::MAX || state.is_moved_by_game() {
            offset = state.at.x - was.x;
        }
        let is_left_behind =
            offset.abs() > half && platform.standing(tick.level_time + tick.seconds).is_none();
        if is_left_behind || (state.at.y - was.y).abs() > state.def.height {
            return self.settle(state, ledges, outbox);
        }
        let inner = (half - state.def.radius).max(0.0);
        let (mut target, mut leaves) = (offset.clamp(-inner, inner), None);
        state.status = Status::Resting;
        if let Some(&journey) = state.task.journey() {
            if exit.is_none() || state.route.is_empty() && tick.decides {
                exit = best_exit(ledges, id, journey.goal);
            }
            let within = journey.within.max(state.def.arrival());
            match exit {
                _ if state.at.distance(journey.goal) <= within => {
                    state.end_trip(Outcome::Arrived, outbox)
                }
                _ if bears(platform, journey.goal, state, tick) => {
                    (target, state.status) =
                        ((journey.goal.x - was.x).clamp(-inner, inner), Status::Moving)
                }
                Some((end, to))
                    if platform.standing(tick.level_time).is_some_and(|it| it.0 == end) =>
                {
                    (target, leaves, state.status) = (to.x - was.x, Some(to), Status::Moving);
                }
                Some((end, to)) => {
                    (target, state.status) = (
                        (to.x - platform.end(end).x).clamp(-inner, inner),
                        Status::AwaitingPlatform,
                    )
                }
                None => state.end_trip(Outcome::Partial, outbox),
            }
        }
        let acceleration = state.def.limits.acceleration;
        let speed =
            braking_speed((target - offset).abs(), acceleration, tick.seconds).min(state.cruise());
        let gain = acceleration * tick.seconds;
        self.speed += (speed * (target - offset).signum() - self.speed).clamp(-gain, gain);
        let limit = if leaves.is_some() { f64::MAX } else { inner.max(offset.abs()) };
        offset = (offset + self.speed * tick.seconds).clamp(-limit, limit);
        state.at = (platform.at(tick.level_time + tick.seconds) + DVec3::X * offset).with_z(0.0);
        self.posture = Posture::Riding { platform: id, offset, exit };
        if let Some(to) = leaves.filter(|to| (to.x - state.at.x).abs() < 0.5 * state.def.radius) {
            self.posture = Posture::Stepping(to);
        }
    }
}

fn bears(platform: &Platform, goal: DVec3, state: &State, tick: &Tick) -> bool {
    platform.bears(goal.with_z(platform.at(tick.level_time).z), tick.level_time, state.def.height)
}

/// The landing that is nearest to a goal.
fn best_exit(ledges: &Ledges, id: ChunkId, goal: DVec3) -> Option<(u8, DVec3)> {
    let exits = ledges.moves().iter().filter_map(|it| match it.kind {
        MoveKind::Ride { platform, end } if platform == id => Some((1 - end, ledges.point(it.to))),
        _ => None,
    });
    exits.min_by(|a, b| a.1.distance_squared(goal).total_cmp(&b.1.distance_squared(goal)))
}
