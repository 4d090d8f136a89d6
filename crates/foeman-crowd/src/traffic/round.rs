//! Grants or refuses each want in turn, and marks the ground that is granted.

use super::claims::{Claim, GRANT_RADII, Part, Refusal, Standing, Want};
use super::marks::{Kind, Marks, Owner, STRIP};
use super::narrows::Stretch;
use super::oncoming::{Survey, Usage};
use crate::agent::Agent;
use crate::plane::raised;
use crate::presence::Stance;
use crate::scene::Scene;

/// Distances along a route, in radii: a body that is refused stops this far short, ...
const HOLD_RADII: f64 = 6.5;
/// ... and a grant covers this much beyond the stretch, and keeps a lane open this far.
const BEYOND_RADII: f64 = 5.0;
const LANE_RADII: f64 = 10.0;
/// How far ahead a stuck body claims.
const SHOVE_RADII: f64 = 6.0;
/// Seconds stuck after which a body's claim on the ground ahead turns back those who oppose it.
const INSIST_AFTER: f64 = 2.5;
/// Seconds that one side may keep a stretch while the other waits, before the time to cross it.
const TURN_SECONDS: f64 = 5.0;

/// One round of grants.
pub(super) struct Round<'a> {
    pub(super) marks: &'a mut Marks,
    pub(super) wants: &'a [Want],
    pub(super) tickets: &'a mut u64,
    pub(super) scene: &'a Scene<'a>,
}

impl Round<'_> {
    pub(super) fn hear(&mut self, index: usize, agent: &mut Agent) {
        let owner = Owner::new(self.scene.of(agent.id), index);
        match self.wants[index].part {
            Part::Escape => {
                agent.claim.rank = Some(-(index as i32));
                agent.mark_escape(owner, self.marks);
                if let (Some(_), [stretch, ..]) = (agent.claim.due, agent.narrows.stretches()) {
                    self.reserve(agent, stretch, owner);
                }
            }
            _ if agent.claim.refused_this_round => {}
            Part::Stretch(k) if k != agent.claim.granted => {}
            Part::Stretch(k) => self.hear_stretch(agent, agent.narrows.stretches()[k], owner),
            Part::Shove => self.hear_shove(agent, owner),
        }
    }

    /// A body that is stuck first only asks for room. Turning others back is the last resort.
    fn hear_shove(&mut self, agent: &mut Agent, owner: Owner) {
        let here = agent.itinerary.route.along(agent.place.at);
        let ahead = Stretch::open(here, here + SHOVE_RADII * owner.radius);
        agent.claim.insists |= agent.progress.stalled_for() >= INSIST_AFTER;
        if agent.claim.insists
            && let Some(against) = self.usage(agent, &ahead, here).against
        {
            return self.refuse(agent, &ahead, against, here);
        }
        self.give_rank(&mut agent.claim, owner);
        let kind = if agent.claim.insists { Kind::Strip } else { Kind::Request };
        self.marks.stamp(
            owner,
            kind,
            &agent.itinerary.route,
            agent.place.point(),
            (here, ahead.leave),
        );
    }

    fn hear_stretch(&mut self, agent: &mut Agent, stretch: Stretch, owner: Owner) {
        let (here, radius) = (agent.itinerary.route.along(agent.place.at), owner.radius);
        let owner = Owner { axis: stretch.door_axis(radius), ..owner };
        let (usage, standing) =
            (self.usage(agent, &stretch, here), self.wants[owner.want].precedence.standing);
        if let Some(against) = usage.against {
            self.refuse(agent, &stretch, against, here);
        } else if stretch.enter - here <= GRANT_RADII * radius {
            if matches!(standing, Standing::Asking | Standing::Due) {
                let claim = &mut *agent.claim;
                claim.borrowed = claim.due.take().or(claim.borrowed.filter(|_| claim.granted > 0));
                claim.flow_since = usage.with_since.unwrap_or(self.scene.now);
                if agent.itinerary.bypass.is_none() {
                    agent.itinerary.forget_busy_places();
                }
            }
            let flow_since = Some(agent.claim.flow_since);
            return self.grant(agent, &stretch, Owner { flow_since, ..owner }, here);
        } else if usage.with_since.is_some() {
            agent.claim.due = None;
            return;
        }
        if standing == Standing::Due {
            self.reserve(agent, &stretch, owner);
        }
    }

    fn reserve(&mut self, agent: &Agent, stretch: &Stretch, owner: Owner) {
        let (route, radius) = (&agent.itinerary.route, owner.radius);
        if stretch.link.is_none() && !route.is_empty() {
            let (flow_since, axis) = (Some(self.scene.now), stretch.door_axis(radius));
            let span = (stretch.enter - radius, stretch.leave + radius);
            let owner = Owner { flow_since, axis, ..owner };
            self.marks.stamp(owner, Kind::Reservation, route, agent.place.point(), span);
        }
    }

    fn usage(&self, agent: &Agent, stretch: &Stretch, here: f64) -> Usage {
        Survey { agent, stretch, here, wants: self.wants, scene: self.scene }.usage(self.marks)
    }

    fn give_rank(&mut self, claim: &mut Claim, owner: Owner) {
        self.take_ticket(claim);
        claim.rank = claim.rank.or(Some(-(owner.want as i32)));
    }

    fn take_ticket(&mut self, claim: &mut Claim) {
        if claim.ticket.is_none() {
            *self.tickets += 1;
            claim.ticket = Some(*self.tickets);
        }
    }

    fn grant(&mut self, agent: &mut Agent, stretch: &Stretch, owner: Owner, here: f64) {
        let (route, body, radius) = (&agent.itinerary.route, agent.place.point(), owner.radius);
        let index = agent.claim.granted;
        agent.claim.granted += 1;
        self.give_rank(&mut agent.claim, owner);
        if let Some(link) = stretch.link {
            self.marks.take_link(link, owner);
        }
        let stretches = agent.narrows.stretches();
        let from = if index == 0 { here } else { stretches[index - 1].leave };
        // It stops short of the next stretch, which is a matter of its own.
        let limit =
            stretches.get(index + 1).map_or(f64::INFINITY, |next| next.enter - 2.5 * radius);
        let beyond = |radii: f64| {
            (stretch.leave + radii * radius).min(limit).max(stretch.leave + 0.5 * radius)
        };
        let (enter, leave) =
            ((stretch.enter - 0.5 * radius).max(from), stretch.leave + 0.5 * radius);
        if here > stretch.leave && stretch.link.is_none() {
            let [from, to] =
                [radius, 0.0].map(|back| raised(stretch.exit - stretch.way * back, body.y));
            self.marks.stamp_line(owner, Kind::Strip, from, to, false);
        }
        self.marks.stamp(owner, Kind::Apron, route, body, (from, enter));
        self.marks.stamp(owner, Kind::Strip, route, body, (enter, leave));
        self.marks.stamp(owner, Kind::Apron, route, body, (leave, beyond(BEYOND_RADII)));
        self.marks.stamp(
            owner,
            Kind::Lane,
            route,
            body,
            (beyond(BEYOND_RADII), beyond(LANE_RADII)),
        );
    }

    fn refuse(&mut self, agent: &mut Agent, stretch: &Stretch, against: Owner, here: f64) {
        let (now, radius) = (self.scene.now, agent.def.radius);
        let mut hold_at = stretch.enter - HOLD_RADII * radius;
        // It does not wait inside the stretch before, if there is any room between the two.
        if let Some(last) = agent.narrows.stretches()[..agent.claim.granted].last() {
            hold_at = hold_at.max((last.leave + 3.0 * radius).min(stretch.enter - radius));
        }
        let old = agent.claim.refusal.filter(|refusal| refusal.stopped);
        let stopped = old.is_some()
            || agent.claim.granted == 0 && self.must_stop(agent, here, hold_at)
            || hold_at - here < 0.5 * radius;
        let since = old.map_or(now, |refusal| refusal.since);
        let by = against.body;
        let crossing = (stretch.leave - stretch.enter) / agent.cruise();
        let claim = &mut *agent.claim;
        (claim.refusal, claim.refused_this_round) =
            (Some(Refusal { by, hold_at, stopped, since }), true);
        if stopped {
            self.take_ticket(claim);
        }
        let is_due =
            now - since.max(against.flow_since.unwrap_or(since)) > TURN_SECONDS + 2.0 * crossing;
        let priority = self.wants[against.want].precedence.priority.max(agent.def.priority);
        claim.due = is_due.then_some(priority);
    }

    /// Whether a refused body has come up behind one that waits, or to the edge of a strip.
    fn must_stop(&self, agent: &Agent, here: f64, hold_at: f64) -> bool {
        let waits =
            |id| self.scene.presence(id).is_some_and(|other| other.stance == Stance::Waiting);
        if agent.dodge.most_speed < 0.2 * agent.cruise() && agent.dodge.by.is_some_and(waits) {
            return true;
        }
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
