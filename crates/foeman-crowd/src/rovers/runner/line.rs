//! Runners that are bound for one place line up behind each other. Any others pass, since a floor
//! has no room to go round.

use super::{Posture, Runner};
use crate::locomotion::braking_speed;
use crate::outbox::Outbox;
use crate::report::{Outcome, Status};
use crate::rovers::state::{Moves, State};
use crate::rovers::{Ball, Tick};

/// Centre to centre in a line, in their summed radii.
const HEADWAY: f64 = 1.1;
/// How many along its floor a runner looks at.
const LOOKS_PAST: usize = 4;

/// Gives each runner the one that it keeps behind.
pub(in crate::rovers) fn line_up<R: Moves<Runner>>(
    rovers: &mut [R],
    order: &mut Vec<(u64, u64, u32)>,
) {
    order.clear();
    for (rover, index) in rovers.iter_mut().zip(0..) {
        let Some((_, runner)) = rover.parts() else { continue };
        runner.leader = None;
        if let Posture::On { hold, .. } = runner.posture {
            order.push((hold.track.into(), hold.along.abs().to_bits(), index));
        }
    }
    order.sort_unstable();
    let way = |rover: &R| rover.manner().map_or(0.0, |runner| runner.way(rover.state()));
    for (place, &(track, _, index)) in order.iter().enumerate() {
        let (own, going) = (rovers[index as usize].state(), way(&rovers[index as usize]));
        let Some(journey) = own.task.journey().filter(|_| going != 0.0) else { continue };
        let ahead = (1..=LOOKS_PAST).filter_map(|by| {
            order.get(if going > 0.0 { place + by } else { place.wrapping_sub(by) })
        });
        let is_rival = |other: &&(u64, u64, u32)| {
            let (other, touching) = (
                &rovers[other.2 as usize],
                own.def.radius + rovers[other.2 as usize].state().def.radius,
            );
            // One that means to get much nearer, a swordsman among archers, may pass.
            let is_alike = |(goal, within): (glam::DVec3, f64)| {
                goal.distance(journey.goal) < touching && within - journey.within <= touching / 2.0
            };
            other.state().destination().is_some_and(is_alike) && way(other) * going >= 0.0
        };
        let leader = ahead.take_while(|it| it.0 == track).find(is_rival).map(|it| it.2);
        let leader =
            leader.map(|it| (it, matches!(rovers[it as usize].state().status, Status::Resting)));
        if let Some((_, runner)) = rovers[index as usize].parts() {
            runner.leader = leader;
        }
    }
}

impl Runner {
    /// The way along its track that its route leads: 1, -1, or 0 if it has nowhere to go.
    fn way(&self, state: &State) -> f64 {
        match (self.posture, self.next_track()) {
            (Posture::On { hold, .. }, Some(next))
                if !state.route.is_empty()
                    && !self.is_running_up_from(next.along, hold.along)
                    && state.status != Status::There =>
            {
                (next.along - hold.along).signum()
            }
            _ => 0.0,
        }
    }

    fn is_running_up_from(&self, start: f64, along: f64) -> bool {
        self.moves.last().is_some_and(|it| (along - start) * (it.take_off - along) > 0.0)
    }

    /// The most speed that keeps it behind its leader. A trip ends behind one that has stopped for good.
    pub(super) fn keep_in_line(
        &mut self,
        state: &mut State,
        balls: &[Ball],
        tick: &Tick,
        outbox: &mut Outbox,
    ) -> Option<f64> {
        let (leader, has_stopped) = self.leader.filter(|_| state.status == Status::Moving)?;
        let (other, to_go) = (balls.get(leader as usize)?, state.route.last()?.distance(state.at));
        let (gap, headway) =
            (other.at.distance(state.at), HEADWAY * (state.def.radius + other.radius));
        if gap - headway >= to_go {
            return None;
        }
        let speed = braking_speed(gap - headway, state.def.limits.acceleration, tick.seconds)
            + if gap > 0.9 * headway { other.velocity.length() } else { 0.0 };
        if speed < 0.05 * state.cruise() {
            state.status = Status::Waiting { on: other.id };
            if has_stopped && self.speed == 0.0 {
                state.end_trip(Outcome::Partial, outbox);
            }
            return Some(0.0);
        }
        Some(speed)
    }
}
