//! A runner's route over the ledges, and how that follows a goal which moves or jumps.

use foeman_nav::{Foothold, LedgeSearch, Ledges, MoveKind};
use glam::DVec3;

use super::{Posture, Runner, air};
use crate::agent::{Journey, Purpose};
use crate::rovers::state::State;

/// A goal is looked at again once it has moved by this share of the distance to it.
const DRIFT_SHARE: f64 = 0.15;
/// A jump that the game's physics has failed to make so many times is not tried again.
const TRIES: usize = 2;

/// The place that stands for a goal. For a target in the air, that is where it will land.
fn place_of(state: &State, journey: &Journey, ledges: &Ledges) -> Option<Foothold> {
    let (goal, height) = (journey.goal.with_z(0.0), state.def.height);
    let near = ledges.nearest(goal, height);
    let is_borne = |it: &Foothold| {
        ledges.point(*it).distance(goal) <= 0.1 * height
            && (state.goal_velocity.y == 0.0 || ledges.is_ladder(*it))
    };
    // The target's gravity is a guess, so a floor counts only once the target has risen above it.
    let landing = || match ledges.landing(goal, state.goal_velocity, air::gravity(&state.def)) {
        Some(floor) if ledges.point(floor).y > goal.y + 0.1 * height => ledges.below(goal),
        landing => landing,
    };
    let place = if journey.purpose == Purpose::Pursuit {
        near.filter(is_borne).or_else(landing).or(near)
    } else {
        near
    };
    place.map(|it| ledges.firm(it))
}

impl Runner {
    /// Gives the nodes searched; none if it must first be back on its feet.
    pub(in crate::rovers) fn plan(
        &mut self,
        state: &mut State,
        ledges: &Ledges,
        search: &mut LedgeSearch,
    ) -> Option<u64> {
        let Posture::On { hold, .. } = self.posture else { return None };
        state.needs_route = false;
        let journey = *state.task.journey().filter(|_| ledges.holds(hold))?;
        let is_shunned = |it: &&_| self.misses.iter().filter(|other| other == it).count() >= TRIES;
        let shunned = Vec::from_iter(self.misses.iter().filter(is_shunned).copied());
        let route = search.find_without(
            ledges,
            hold,
            (place_of(state, &journey, ledges), journey.goal),
            &shunned,
        );
        self.is_running_up &= self.moves.last() == route.moves.first();
        (self.moves, self.end, self.planned_for) =
            (route.moves, Some((route.end, route.is_complete)), journey.goal);
        self.moves.reverse();
        state.route.clear();
        state.route.push(ledges.point(route.end));
        state
            .route
            .extend(self.moves.iter().flat_map(|it| [it.to, it.from]).map(|it| ledges.point(it)));
        Some(route.nodes.into())
    }

    pub(super) fn follow_goal(&mut self, state: &mut State, ledges: &Ledges) {
        let (Some(&journey), Some((end, is_complete))) = (state.task.journey(), self.end) else {
            return;
        };
        let (drift, distance) =
            (journey.goal.distance(self.planned_for), journey.goal.distance(state.at));
        let is_near = is_complete && self.moves.is_empty();
        if drift <= if is_near { 0.0 } else { (DRIFT_SHARE * distance).max(state.def.radius) }
            || state.route.is_empty()
        {
            return;
        }
        match place_of(state, &journey, ledges) {
            Some(place) if place.track == end.track && is_complete => {
                (self.end, state.route[0], self.planned_for) =
                    (Some((place, true)), ledges.point(place), journey.goal);
            }
            // It keeps on after a target that is over a pit, which has to come down somewhere.
            None if is_complete && state.goal_velocity != DVec3::ZERO => {}
            _ => state.needs_route = true,
        }
    }

    /// It is at the take-off of its next move, with so many seconds of the tick left.
    pub(super) fn begin_move(
        &mut self,
        state: &mut State,
        ledges: &Ledges,
        seconds: f64,
        outbox: &mut crate::outbox::Outbox,
    ) {
        let Some(by) = self.moves.pop().filter(|it| ledges.holds(it.to)) else { return };
        state.route.truncate(2 * self.moves.len() + 1);
        self.is_running_up = false;
        let to = ledges.point(by.to);
        match by.kind {
            MoveKind::Air(flight) => self.take_off(state, (flight, by), ledges, seconds, outbox),
            MoveKind::Link(link) => {
                state.start_link(link, None, to, outbox);
                self.posture = Posture::OnLink(to);
            }
            MoveKind::Ride { platform, end } => {
                self.posture =
                    Posture::Riding { platform, offset: f64::MAX, exit: Some((1 - end, to)) }
            }
            _ if to.distance(state.at) <= 0.05 * state.def.radius => {
                let keeps_on = matches!(self.posture, Posture::On { is_ladder, .. } if is_ladder == ledges.is_ladder(by.to));
                self.speed *= f64::from(keeps_on);
                self.stand(state, ledges, by.to);
            }
            _ => (self.posture, self.speed) = (Posture::Stepping(to), 0.0),
        }
    }

    /// The floor or ladder that its route goes on from.
    pub(super) fn next_track(&self) -> Option<Foothold> {
        self.moves.last().map(|it| it.from).or(self.end.map(|it| it.0))
    }
}
