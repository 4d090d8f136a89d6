//! Finds a runner's place among the ledges: when it is put somewhere, when the level changes, and in
//! every step if the game moves it.

use foeman_nav::{Foothold, Ledges, Level};

use super::{Posture, Runner};
use crate::outbox::Outbox;
use crate::rovers::state::State;

/// A body is on a floor if it is within this share of its radius of that.
const TOLERANCE: f64 = 0.05;
/// A physics engine rests a body up to this many radii off the floor.
const PHYSICS_TOLERANCE: f64 = 0.3;
/// The seconds after a take-off in which a body that has not moved may be about to.
const LEAVING_SECONDS: f64 = 0.2;
/// The most missed jumps that a body remembers.
const MOST_MISSES: usize = 16;

impl Runner {
    pub(in crate::rovers) fn find_place(
        &mut self,
        state: &mut State,
        (level, ledges): (&Level, &Ledges),
        time: f64,
        has_changed: bool,
        outbox: &mut Outbox,
    ) {
        let (reported, is_new) = (state.at, has_changed || state.is_misplaced);

        if is_new {
            (self.end, self.leader) = (None, None);
            self.moves.clear();
            self.misses.clear();
            state.forget_route();
        }
        let hold = self.hold_under(state, ledges);
        let is_rising = state.velocity.y > 0.1 * state.def.radius;
        match self.posture {
            Posture::OnLink(_) | Posture::Riding { .. } => {}
            Posture::Flying { .. } | Posture::Falling { .. } if !state.is_moved_by_game() => {}
            Posture::Stepping(to) if !is_new && to.distance(reported) < 3.0 * state.def.radius => {}
            Posture::Flying { flight, flown, by } => {
                let is_meant = hold.is_some_and(|it| it.track == by.to.track) && !is_new;
                let rests =
                    flown > LEAVING_SECONDS && state.velocity.y.abs() <= 0.1 * state.def.radius;
                let is_floor = hold.is_some_and(|it| !ledges.is_ladder(it));
                let is_down = flown > flight.lift / flight.gravity && !is_rising;
                if is_meant && is_down
                    || is_floor
                        && rests
                        && (flown > flight.seconds || reported.y < flight.from.y.max(flight.to.y))
                    || ledges.is_lost(reported)
                {
                    if !is_meant {
                        self.misses.truncate(MOST_MISSES - 1);
                        self.misses.insert(0, by);
                    }
                    self.settle(state, ledges, outbox);
                }
            }
            Posture::Falling { .. } if hold.is_none() || is_rising => {}
            _ => {
                let slack = 0.25 * state.def.height;
                match level.platforms().find(|it| {
                    hold.is_none() && it.1.bears(reported.with_z(it.1.at(time).z), time, slack)
                }) {
                    Some((platform, _)) => {
                        self.posture = Posture::Riding { platform, offset: f64::MAX, exit: None }
                    }
                    None => self.settle(state, ledges, outbox),
                }
            }
        }
        if state.is_moved_by_game() {
            state.at = reported;
        }
    }

    /// The place that it stands on, by preference on the track that it was on or is bound for.
    fn hold_under(&self, state: &State, ledges: &Ledges) -> Option<Foothold> {
        let tolerance =
            state.def.radius * if state.is_moved_by_game() { PHYSICS_TOLERANCE } else { TOLERANCE };
        let (at, own) = (
            state.at.with_z(0.0),
            if let Posture::On { hold, .. } = self.posture { Some(hold) } else { None },
        );
        let known = own.into_iter().chain(self.next_track());
        let mut known = known.filter(|it| ledges.holds(*it)).map(|it| ledges.abreast(it, at));
        known
            .find(|it| ledges.point(*it).distance(at) <= tolerance)
            .or_else(|| ledges.nearest(at, tolerance))
    }

    /// Stands on what is under it, or else makes for the nearest floor, or falls.
    pub(super) fn settle(&mut self, state: &mut State, ledges: &Ledges, outbox: &mut Outbox) {
        state.at.z = 0.0;
        let nearest =
            || ledges.nearest(state.at, 2.0 * state.def.height).filter(|_| !ledges.fits(state.at));
        if let Some(hold) = self.hold_under(state, ledges) {
            state.end_link(outbox);
            self.stand(state, ledges, hold);
        } else if let Some(hold) = nearest() {
            state.end_link(outbox);
            self.posture = Posture::Stepping(ledges.point(hold));
        } else if ledges.is_lost(state.at) {
            state.end_link(outbox);
            self.posture = Posture::Lost;
        } else {
            self.begin_fall(state, ledges, outbox);
        }
    }
}
