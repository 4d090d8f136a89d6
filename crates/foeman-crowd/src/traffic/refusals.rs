//! Where a body that is not granted its stretch waits, and when it is due.

use super::grants::Round;
use super::marks::{Kind, Owner, STRIP};
use crate::agent::{Agent, Refusal};
use crate::id::BodyId;
use crate::narrows::Stretch;
use crate::presence::Stance;

/// A body that is refused stops this many radii short of the stretch.
const HOLD_RADII: f64 = 6.5;
/// A body that others keep from its waiting place stays where it is, if that is this near.
const NEAR_PLACE_RADII: f64 = 6.0;
/// Seconds that one side may keep a stretch while the other waits, before the time to cross it: ...
const TURN_SECONDS: f64 = 5.0;
/// ... and more for each who waits, up to a limit, since each change of sides delays them all.
const TURN_SECONDS_EACH: f64 = 0.15;
const LONGEST_TURN: f64 = 9.35;

impl Round<'_> {
    /// Has a body wait for the other side. When that has had its turn, the body is due.
    pub(super) fn turn_away(
        &mut self,
        agent: &mut Agent,
        stretch: &Stretch,
        against: Owner,
        here: f64,
    ) {
        self.hold(agent, stretch, against.body, here);
        let crossing = (stretch.leave - stretch.enter) / agent.cruise();
        let priority = self.wants[against.want].precedence.priority.max(agent.def.priority);
        let claim = &mut *agent.claim;
        let Some(refusal) = &mut claim.refusal else { return };
        refusal.is_opposed = true;
        let waiting = f64::from(claim.turn.map_or(0, |turn| turn.queue_length));
        let turn = (TURN_SECONDS + TURN_SECONDS_EACH * waiting).min(LONGEST_TURN) + 2.0 * crossing;
        let closed_since =
            claim.turn.filter(|turn| !turn.is_open).map_or(f64::MAX, |turn| turn.since);
        let waits_since =
            if claim.due.is_some() { f64::MIN } else { closed_since.min(refusal.since) };
        let since = waits_since.max(against.flow_since.unwrap_or(waits_since));
        claim.due = (self.scene.now - since > turn).then_some(priority);
    }

    /// Has a body wait clear of a stretch until `by` has gone.
    pub(super) fn hold(&mut self, agent: &mut Agent, stretch: &Stretch, by: BodyId, here: f64) {
        let radius = agent.def.radius;
        let mut hold_at = stretch.enter - HOLD_RADII * radius;
        // It does not wait inside the stretch before, if there is any room between the two.
        if let Some(last) = agent.narrows.stretches()[..agent.claim.granted].last() {
            hold_at = hold_at.max((last.leave + 3.0 * radius).min(stretch.enter - radius));
        }
        let old = agent.claim.refusal.filter(Refusal::has_joined_the_wait);
        let place = old.and_then(|refusal| refusal.place);
        let is_there = || match place {
            Some((_, at)) if self.is_behind_a_waiter(agent) => {
                at.distance(agent.place.at) < NEAR_PLACE_RADII * radius
            }
            Some((_, at)) => at.distance(agent.place.at) < 0.5 * radius,
            None if hold_at - here < 0.5 * radius => true,
            None if agent.claim.granted > 0 => false,
            None => self.is_behind_a_waiter(agent) || self.nears_a_strip(agent, here, hold_at),
        };
        let stopped = old.is_some_and(|it| it.stopped) || agent.progress.is_stalled() || is_there();
        let since = old.map_or(self.scene.now, |refusal| refusal.since);
        let claim = &mut *agent.claim;
        claim.refusal = Some(Refusal { by, is_opposed: false, hold_at, place, stopped, since });
        claim.refused_this_round = true;
        if claim.is_waiting() {
            self.take_ticket(claim);
        }
    }

    fn is_behind_a_waiter(&self, agent: &Agent) -> bool {
        let waits = |id| self.scene.presence(id).is_some_and(|it| it.stance == Stance::Waiting);
        agent.dodge.most_speed < 0.2 * agent.cruise() && agent.dodge.by.is_some_and(waits)
    }

    /// Whether a body must brake now to keep off ground that the other side has claimed.
    fn nears_a_strip(&self, agent: &Agent, here: f64, hold_at: f64) -> bool {
        let (speed, radius) = (agent.motion.speed, agent.def.radius);
        let braking = speed * speed / (2.0 * agent.def.limits.acceleration) + radius;
        let (point, way) =
            agent.itinerary.route.point_at(agent.place.point(), (here + braking).min(hold_at));
        let mut marks = self.marks.over(point, radius, agent.def.height, STRIP);
        marks.any(|mark| {
            matches!(mark.kind, Kind::Strip | Kind::Apron | Kind::Lane) && mark.way.dot(way) < 0.0
        })
    }
}
