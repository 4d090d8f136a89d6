//! Decides who may use each narrow stretch, in one order for the whole crowd.

use std::cmp::Reverse;

use super::marks::{Kind, Marks, Owner, STRIP};
use super::narrows::{NECK_RADII, Stretch, passing_width};
use crate::agent::Agent;
use crate::bodies::BodyId;
use crate::presence::Stance;
use crate::scene::Scene;

/// Distances along a route, in radii: a stretch is granted to a body this near it, ...
const GRANT_RADII: f64 = 8.0;
/// ... a body that is refused stops this far short, ...
const HOLD_RADII: f64 = 6.5;
/// ... and a grant covers this much beyond the stretch, and keeps a lane open this far.
const BEYOND_RADII: f64 = 5.0;
const LANE_RADII: f64 = 14.0;
/// How far ahead a stuck body claims.
const SHOVE_RADII: f64 = 6.0;
/// Seconds stuck after which a body's claim on the ground ahead turns back those who oppose it.
const INSIST_AFTER: f64 = 2.5;
/// Seconds that one side may keep a stretch while the other waits, before the time to cross it.
const TURN_SECONDS: f64 = 5.0;
/// Seconds that a body may stand still and keep its grant against those who came earlier.
const IDLE_SECONDS: f64 = 2.5;
/// Two ways oppose each other when the cosine between them is below this.
const OPPOSED: f64 = -0.2;
const CROWD: f64 = 3.0;

/// Who goes first. The fields are in the order in which they count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Precedence {
    /// It cannot get out of the way, or is on a link.
    pub(super) cornered: bool,
    /// It has somewhere to go, and is not only going back to its place.
    pub(super) ordered: bool,
    priority: i32,
    standing: Standing,
    ticket: Reverse<u64>,
    /// How many others stand between this body and the one that it makes way for.
    pub(super) removes: Reverse<u8>,
    distance: Reverse<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    #[default]
    Asking,
    /// It has waited out the other side's turn.
    Due,
    /// It has the stretch, and is getting on.
    Holding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    /// The ground just ahead of a body that is stuck.
    Shove,
    Stretch(usize),
    /// The way out of somebody's way.
    Escape,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Want {
    pub(super) precedence: Precedence,
    pub(super) slot: usize,
    pub(super) part: Part,
}

/// A body's standing in the traffic.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Claim {
    /// How many of the stretches ahead it has been granted.
    pub(crate) granted: usize,
    /// Its place among all who hold ground; the higher goes first.
    pub(crate) rank: Option<i32>,
    pub(crate) refusal: Option<Refusal>,
    pub(super) shove_until: f64,
    /// Its claim on the ground ahead is no longer a request.
    insists: bool,
    /// The wait that it expected when it last looked for another way.
    pub(super) weighed_wait: f64,
    /// Its place in the order of arrival.
    ticket: Option<u64>,
    /// Once it is due: the priority of those that it waited for, which it borrows.
    due: Option<i32>,
    borrowed: Option<i32>,
    flow_since: f64,
    moved_at: f64,
    refused_this_round: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Refusal {
    pub(crate) by: BodyId,
    /// The distance along the route at which it stops.
    pub(crate) hold_at: f64,
    /// It has found its place to wait, and stays there.
    pub(crate) stopped: bool,
    since: f64,
}

impl Refusal {
    pub(super) fn waited(&self, now: f64) -> f64 {
        now - self.since
    }
}

impl Claim {
    pub(crate) fn is_waiting(&self) -> bool {
        self.refusal.is_some_and(|refusal| refusal.stopped)
    }

    pub(crate) fn pass(&mut self, stretches: usize) {
        self.granted = self.granted.saturating_sub(stretches);
    }

    /// Ends a round: a refusal that was not repeated is lifted.
    pub(super) fn close_round(&mut self) {
        if !std::mem::take(&mut self.refused_this_round) {
            (self.refusal, self.weighed_wait) = (None, 0.0);
        }
    }
}

impl Agent {
    /// Adds what this body wants in the coming round.
    pub(super) fn state_wants(&mut self, now: f64, wants: &mut Vec<Want>) {
        let slot = self.id.index();
        let mut want = |precedence, part| wants.push(Want { precedence, slot, part });
        self.claim.rank = None;
        if self.escape.is_active() {
            (self.claim.granted, self.claim.refused_this_round) = (0, true);
            return want(self.escape.precedence, Part::Escape);
        }
        let Some(journey) = self.task.journey().filter(|_| !self.itinerary.route.is_empty()) else {
            self.claim = Claim::default();
            return;
        };
        if self.follows_routes() && !self.narrows.is_fresh() {
            self.claim.refused_this_round = true;
            return;
        }
        let stands = self.progress.is_paused() || self.stance() == Stance::Holding;
        let shoves = now < self.claim.shove_until;
        if stands || self.narrows.stretches().is_empty() && !shoves {
            self.claim = Claim::default();
            return;
        }
        let (here, radius) = (self.itinerary.route.along(self.place.at), self.def.radius);
        let (cruise, claim) = (self.cruise(), &mut self.claim);
        if self.motion.speed > 0.15 * cruise || claim.granted == 0 {
            claim.moved_at = now;
        }
        claim.insists &= shoves;
        let held = std::mem::take(&mut claim.granted);
        let precedence = |index: usize, distance: f64| Precedence {
            cornered: self.crossing.is_some(),
            ordered: !journey.is_return(),
            priority: claim
                .due
                .or(claim.borrowed.filter(|_| index < held))
                .unwrap_or(self.def.priority),
            standing: match claim.due {
                _ if index < held && now - claim.moved_at < IDLE_SECONDS => Standing::Holding,
                Some(_) => Standing::Due,
                None => Standing::Asking,
            },
            ticket: Reverse(claim.ticket.unwrap_or(u64::MAX)),
            removes: Reverse(0),
            distance: Reverse((16.0 * distance / radius) as u32),
        };
        if shoves {
            want(precedence(0, 0.0), Part::Shove);
        }
        for (index, stretch) in self.narrows.stretches().iter().enumerate() {
            want(precedence(index, stretch.enter - here), Part::Stretch(index));
            if stretch.enter - here > GRANT_RADII * radius {
                break;
            }
        }
    }
}

/// One round of grants.
pub(super) struct Round<'a> {
    pub(super) marks: &'a mut Marks,
    pub(super) wants: &'a [Want],
    pub(super) tickets: &'a mut u64,
    pub(super) scene: &'a Scene<'a>,
}

/// What is already on a stretch.
#[derive(Default)]
struct Traffic {
    against: Option<Owner>,
    /// When those going the same way began to.
    with_since: Option<f64>,
}

impl Round<'_> {
    pub(super) fn hear(&mut self, index: usize, agent: &mut Agent) {
        let (want, now, radius) = (self.wants[index], self.scene.now, agent.def.radius);
        let owner = Owner {
            slot: want.slot,
            want: index,
            radius,
            height: agent.def.height,
            flow_since: now,
            axis: None,
        };
        let body = agent.place.point();
        let stretch = match want.part {
            Part::Escape => {
                agent.claim.rank = Some(-(index as i32));
                let whole = (f64::NEG_INFINITY, f64::INFINITY);
                return self.marks.stamp(
                    owner,
                    agent.escape.kind(),
                    &agent.escape.route,
                    body,
                    whole,
                );
            }
            _ if agent.claim.refused_this_round => return,
            Part::Stretch(k) if k != agent.claim.granted => return,
            Part::Stretch(k) => agent.narrows.stretches()[k],
            Part::Shove => {
                let mut ahead = Stretch::default();
                ahead.enter = agent.itinerary.route.along(agent.place.at);
                ahead.leave = ahead.enter + SHOVE_RADII * radius;
                ahead
            }
        };
        let here = agent.itinerary.route.along(agent.place.at);
        let asks_nicely = want.part == Part::Shove
            && agent.progress.stalled_for() < INSIST_AFTER
            && !agent.claim.insists;
        if want.part == Part::Shove && !asks_nicely {
            agent.claim.insists = true;
        }
        if asks_nicely {
            self.take_ticket(&mut agent.claim);
            agent.claim.rank = agent.claim.rank.or(Some(-(index as i32)));
            return self.marks.stamp(
                owner,
                Kind::Request,
                &agent.itinerary.route,
                body,
                (here, stretch.leave),
            );
        }
        let traffic = self.traffic_on(agent, &stretch, here);
        let is_due = want.precedence.standing == Standing::Due && want.part != Part::Shove;
        if let Some(against) = traffic.against {
            self.refuse(agent, &stretch, against, here);
        } else if stretch.enter - here <= GRANT_RADII * radius {
            let kept = want.precedence.standing == Standing::Holding;
            if !kept && agent.itinerary.bypass.is_none() {
                agent.itinerary.forget_busy_places();
            }
            let flow_since =
                if kept { agent.claim.flow_since } else { traffic.with_since.unwrap_or(now) };
            return self.grant(agent, &stretch, Owner { flow_since, ..owner }, here);
        } else if traffic.with_since.is_some() {
            agent.claim.due = None;
            return;
        }
        if is_due && stretch.link.is_none() {
            let span = (stretch.enter - radius, stretch.leave + radius);
            let owner = Owner { axis: stretch.door_axis(radius), ..owner };
            self.marks.stamp(owner, Kind::Reservation, &agent.itinerary.route, body, span);
        }
    }

    fn traffic_on(&self, agent: &Agent, stretch: &Stretch, here: f64) -> Traffic {
        let (radius, slot) = (agent.def.radius, agent.id.index());
        if let Some(link) = stretch.link {
            return Traffic { against: self.marks.holder_of(link), with_since: None };
        }
        let mut traffic = Traffic::default();
        let (mut passers, mut passing) = ([0; 8], 0);
        let reach = (STRIP).max(0.5 * stretch.width.min(NECK_RADII * radius) / radius - 1.0);
        let inside = stretch.enter <= here + radius;
        let mut along = stretch.enter.max(here);
        for leg in agent.itinerary.route.legs(agent.place.point()) {
            let way = stretch.door_axis(radius).unwrap_or(leg.direction());
            while along <= leg.to.along.min(stretch.leave + 0.5 * radius) {
                for mark in self.marks.over(leg.point_at(along), radius, agent.def.height, reach) {
                    let owner = mark.owner;
                    let cosine = owner.axis.unwrap_or(mark.way).dot(way);
                    let binds =
                        mark.kind == Kind::Strip || mark.kind == Kind::Reservation && !inside;
                    if owner.slot == slot || !binds {
                        continue;
                    }
                    if cosine < OPPOSED
                        && mark.kind == Kind::Strip
                        && stretch.width >= passing_width(radius, owner.radius)
                    {
                        if !passers[..passing].contains(&owner.slot) && passing < 8 {
                            passers[passing] = owner.slot;
                            passing += 1;
                        }
                        if (passing as f64) < CROWD || stretch.width > NECK_RADII * radius {
                            continue;
                        }
                    }

                    let shoves = self.wants.get(owner.want).is_some_and(|w| w.part == Part::Shove);
                    let [me, other] = [slot, owner.slot].map(|slot| &self.scene.presences[slot]);
                    if (shoves || stretch.width == 0.0) && me.queues_with(other) {
                        continue;
                    }
                    if cosine < OPPOSED {
                        // The flow that began last sets the clock, so a new flow gets a whole turn.
                        let later = |other: &Owner| other.flow_since >= owner.flow_since;
                        traffic.against = traffic.against.filter(later).or(Some(owner));
                    } else if cosine > -OPPOSED && mark.kind == Kind::Strip {
                        traffic.with_since =
                            Some(owner.flow_since.min(traffic.with_since.unwrap_or(f64::MAX)));
                    }
                }
                along += 1.5 * radius;
            }
            if traffic.against.is_some() || leg.to.along > stretch.leave {
                break;
            }
        }
        traffic
    }

    fn take_ticket(&mut self, claim: &mut Claim) {
        if claim.ticket.is_none() {
            *self.tickets += 1;
            claim.ticket = Some(*self.tickets);
        }
    }

    fn grant(&mut self, agent: &mut Agent, stretch: &Stretch, owner: Owner, here: f64) {
        let (route, body, radius) = (&agent.itinerary.route, agent.place.point(), owner.radius);
        let claim = &mut agent.claim;
        self.take_ticket(claim);
        claim.rank = claim.rank.or(Some(-(owner.want as i32)));
        let Part::Stretch(index) = self.wants[owner.want].part else {
            let span = (here, stretch.leave);
            return self.marks.stamp(owner, Kind::Strip, route, body, span);
        };
        if self.wants[owner.want].precedence.standing != Standing::Holding {
            claim.borrowed = claim.due.take().or(claim.borrowed.filter(|_| index > 0));
        }
        (claim.granted, claim.flow_since) = (index + 1, owner.flow_since);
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
        let owner = Owner { axis: stretch.door_axis(radius), ..owner };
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
        let by = self.scene.presences[against.slot].id;
        let crossing = (stretch.leave - stretch.enter) / agent.cruise();
        let claim = &mut agent.claim;
        (claim.refusal, claim.refused_this_round) =
            (Some(Refusal { by, hold_at, stopped, since }), true);
        if stopped {
            self.take_ticket(claim);
        }
        if now - since.max(against.flow_since) > TURN_SECONDS + 2.0 * crossing {
            claim.due = Some(self.wants[against.want].precedence.priority.max(agent.def.priority));
        }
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
