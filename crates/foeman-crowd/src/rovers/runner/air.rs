//! A runner's jumps, drops and falls.

use foeman_nav::{Ledges, LinkId, Move, Trajectory};
use glam::DVec3;

use super::{Posture, Runner};
use crate::def::BodyDef;
use crate::outbox::Outbox;
use crate::report::LinkKind;
use crate::rovers::state::State;

/// A body that cannot jump falls by this many of its heights a second, each second.
const HEIGHTS_OF_GRAVITY: f64 = 12.0;
/// Stands for the link of any jump or fall.
const IN_THE_AIR: u32 = u32::MAX;

pub(super) fn gravity(def: &BodyDef) -> f64 {
    def.jump.map_or(HEIGHTS_OF_GRAVITY * def.height, |jump| jump.gravity)
}

impl Runner {
    pub(super) fn take_off(
        &mut self,
        state: &mut State,
        (flight, by): (Trajectory, Move),
        ledges: &Ledges,
        seconds: f64,
        outbox: &mut Outbox,
    ) {
        state.start_link(LinkId::from_bits(IN_THE_AIR), LinkKind::of(&flight), flight.to, outbox);
        (self.posture, self.take_off) = (Posture::Flying { flight, flown: 0.0, by }, flight.lift);
        self.fly(state, ledges, seconds, outbox);
    }

    pub(super) fn fly(
        &mut self,
        state: &mut State,
        ledges: &Ledges,
        seconds: f64,
        outbox: &mut Outbox,
    ) {
        let Posture::Flying { flight, flown, .. } = &mut self.posture else { return };
        *flown += seconds;
        let (flight, flown) = (*flight, *flown);
        if state.is_moved_by_game() {
            // It steers for where it should be, and the game says when it has landed.
            let most = state.def.jump.map_or(0.0, |jump| jump.speed) * seconds;
            let rise = flight.lift - flight.gravity * (flown - seconds / 2.0);
            let planned = flight.at(flown) - state.at;
            let up = if flown <= flight.seconds { planned.y } else { rise * seconds };
            state.at += DVec3::new(planned.x.clamp(-most, most), up, 0.0);
            return;
        }
        self.speed = ((flight.at(flown).x - state.at.x) / seconds.max(f64::MIN_POSITIVE))
            .clamp(-state.cruise(), state.cruise());
        state.at = flight.at(flown);
        if flown >= flight.seconds {
            self.settle(state, ledges, outbox);
        }
    }

    pub(super) fn begin_fall(&mut self, state: &mut State, ledges: &Ledges, outbox: &mut Outbox) {
        let landing = ledges.below(state.at).map(|hold| ledges.point(hold));
        state.start_link(
            LinkId::from_bits(IN_THE_AIR),
            Some(LinkKind::Drop),
            landing.unwrap_or(state.at),
            outbox,
        );
        (self.posture, self.speed) = (Posture::Falling { velocity: DVec3::ZERO, landing }, 0.0);
        state.forget_route();
    }

    pub(super) fn fall(
        &mut self,
        state: &mut State,
        ledges: &Ledges,
        mut velocity: DVec3,
        seconds: f64,
        outbox: &mut Outbox,
    ) {
        let gain = DVec3::NEG_Y * (gravity(&state.def) * seconds);
        let to = state.at + (velocity + gain / 2.0) * seconds;
        let (at, hold) = ledges.fall(state.at, to);
        velocity += gain;
        (state.at, self.posture) = (at, Posture::Falling { velocity, landing: self.landing() });
        if ledges.is_lost(at) {
            state.end_link(outbox);
            self.posture = Posture::Lost;
        } else if let Some(hold) = hold.filter(|_| !state.is_moved_by_game()) {
            state.end_link(outbox);
            self.stand(state, ledges, hold);
        }
    }
}
