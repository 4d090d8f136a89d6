//! Gets a body that stands on claimed ground out of the way.

use std::cmp::Reverse;

use foeman_nav::Spot;
use glam::{DVec2, DVec3};

use super::flood::{Flood, MOST_NODES, Verdict};
use super::machine;
use crate::agent::{Agent, Course, Precedence, SHUFFLE_RADII, Task};
use crate::clock::DECISION_SECONDS;
use crate::id::BodyId;
use crate::narrows::passing_width;
use crate::outbox::Outbox;
use crate::place::Terrain;
use crate::plane::{flat, rotation};
use crate::presence::{Presence, Stance};
use crate::report::Status;
use crate::route::Need;
use crate::scene::Scene;
use crate::traffic::{CLEAR_OF_STRIP, Kind, Mark, Marks, Owner, STRIP, Want};

/// Seconds without a way out, or without gain on one, before it thinks again.
const RETHINK_SECONDS: f64 = 0.5;
/// Seconds after which it gives up an escape that gets nowhere.
const HOPELESS_SECONDS: f64 = 4.0;
/// The cost, in steps, of each step through a body that will have to move too.
const JOSTLE_TOLL: f64 = 3.0;
/// After an escape of this many radii, the next corners of the old route may lie behind it.
const FAR_RADII: f64 = 10.0;
/// A body that has reached what it pursues keeps its place when one this many times smaller asks for room.
const GIANT: f64 = 2.0;
/// The furthest, in radii, that a body goes when it is only asked to make room.
const SIDESTEP_RADII: f64 = 4.0;

/// A claim that a body is in the way of.
#[derive(Clone, Copy, Debug)]
pub(super) struct GiveWay {
    precedence: Precedence,
    by: BodyId,
    /// It need only step aside if there is room close by.
    is_request: bool,
}

impl Agent {
    pub(crate) fn escape_course(
        &mut self,
        spot: Spot,
        scene: &Scene,
        outbox: &mut Outbox,
    ) -> Course {
        let (at, radius, route) = (spot.at(), self.def.radius, &mut self.escape.route);
        route.pass_corners(at, radius);
        let (direction, left) = route.aim(at, radius, self.motion.heading);
        let (along, length) = (route.along(at), route.end().along);
        if along > self.escape.best.0 + 0.25 * radius {
            self.escape.best = (along, scene.now);
        }
        if left < 0.25 * radius || scene.now - self.escape.best.1 > HOPELESS_SECONDS {
            self.finish_escape(scene.now, outbox);
            return Course::HALT;
        }
        self.status = self.escape.to.map_or(Status::Moving, |to| Status::Yielding { to });
        let corners = self.escape.route.corner_speed(at, &self.def, DECISION_SECONDS);
        let speed =
            self.speed_to_stop_in(left, scene.seconds).min(self.def.limits.top()).min(corners);
        let shuffle = length < SHUFFLE_RADII * radius || left < radius;
        Course { shuffle, ..Course::new(direction, speed, left) }
    }

    fn finish_escape(&mut self, now: f64, outbox: &mut Outbox) {
        let radii = self.escape.route.along(self.place.at) / self.def.radius;
        self.end_escape();
        self.home.disturbed = now;
        self.status =
            if matches!(self.task, Task::Rest) { Status::Resting } else { Status::Moving };
        if let Some(claim) = self.claim.present_mut() {
            claim.rank = None;
        }
        self.progress.restart();
        self.dodge.expire();
        if self.task.journey().is_none() {
            return;
        }
        if let Some(on) = self.escape.to.filter(|_| self.claim.refusal.is_none()) {
            machine::let_pass(self, on, now);
        }
        if radii > SHUFFLE_RADII && self.walks_its_route() {
            let need = if radii > FAR_RADII { Need::Plan } else { Need::Repair };
            self.itinerary.ask(need, self.id, outbox);
        }
    }

    fn heeds(&self, mark: &Mark, me: &Presence, scene: &Scene) -> bool {
        let heeds = match mark.kind {
            Kind::Apron => !me.queues_with(scene.of(mark.owner.body)),
            Kind::Strip => true,
            Kind::Request => me.stance != Stance::Holding || me.radius < GIANT * mark.owner.radius,
            Kind::Lane => self.claim.refusal.is_some(),
            Kind::PlayerPath => me.stance <= Stance::Waiting || self.escape.is_active(),
            Kind::Reservation | Kind::Sidestep => false,
        };
        heeds && mark.owner.body != me.id && !me.was_there_before(scene.of(mark.owner.body))
    }

    /// The first claim in the round's order that this body, if it stands, must make way for.
    pub(super) fn give_way(&self, marks: &Marks, wants: &[Want], scene: &Scene) -> Option<GiveWay> {
        let stance = self.stance();
        let stands =
            matches!(stance, Stance::Parked | Stance::Waiting | Stance::Crowded | Stance::Holding);
        if !stands && !self.escape.is_active() {
            return None;
        }
        let mut over =
            marks.over(self.position(), self.def.radius, self.def.height, STRIP).peekable();
        over.peek()?;
        let me = Presence { stance, ..*scene.of(self.id) };
        let mark = over
            .filter(|mark| self.heeds(mark, &me, scene))
            .min_by_key(|mark| (mark.kind == Kind::Request, mark.owner.want))?;
        let mut precedence =
            wants.get(mark.owner.want).map_or(Precedence::PLAIN, |want| want.precedence);
        precedence.removes = Reverse(precedence.removes.0.saturating_add(1));
        let is_request = mark.kind == Kind::Request;
        Some(GiveWay { precedence, by: mark.owner.body, is_request })
    }

    /// Follows an escape through a round. Returns the claim that it needs a new way out from.
    pub(super) fn review_escape(
        &mut self,
        give_way: Option<GiveWay>,
        marks: &Marks,
        scene: &Scene,
        outbox: &mut Outbox,
    ) -> Option<GiveWay> {
        if give_way.is_some() {
            self.home.disturbed = scene.now;
        }
        if !self.escape.is_active() {
            if let Some(escape) = self.escape.present_mut() {
                escape.trapped &= give_way.is_some();
            }
            return give_way.filter(|_| scene.has_come(self.escape.next_search));
        }
        let (route, radius) = (&self.escape.route, self.def.radius);
        let cornered = self.escape.precedence.cornered && self.escape.precedence.removes.0 == 0;
        let left = route.end().along - route.along(self.place.at);
        let stalled = scene.now - self.escape.best.1 > RETHINK_SECONDS + 0.3;
        if give_way.is_none() && !cornered && (left > SHUFFLE_RADII * radius || stalled) {
            self.finish_escape(scene.now, outbox);
            return None;
        }
        let me = scene.of(self.id);
        let mut over_refuge = marks.over(route.end().point(), radius, self.def.height, STRIP);
        let first =
            |mark: &Mark| self.claim.rank.is_some_and(|rank| mark.owner.want < -rank as usize);
        let spoiled = over_refuge.any(|mark| first(mark) && self.heeds(mark, me, scene));
        let own = self.escape.to.map(|by| GiveWay {
            precedence: self.escape.precedence,
            by,
            is_request: false,
        });
        let is_driven_back = route.along(self.place.at) < self.escape.best.0 - 0.5 * radius;
        let rethink =
            (stalled || spoiled || is_driven_back) && scene.has_come(self.escape.next_search);
        if cornered { own } else { give_way }.filter(|_| rethink)
    }

    /// Looks for the nearest free place outside all claims. With none to be had short of going
    /// through the claimant, the body is cornered, and the claimant must make way for it instead.
    pub(super) fn find_refuge(
        &mut self,
        give_way: GiveWay,
        marks: &mut Marks,
        flood: &mut Flood,
        scene: &Scene,
    ) {
        scene.pools.escapes.provide(&mut self.escape);
        self.escape.next_search = scene.now + RETHINK_SECONDS;
        let Some(start) = self.place.spot() else { return };
        let terrain = self.terrain(scene.level);
        let (me, Some(by)) = (scene.of(self.id), scene.presence(give_way.by)) else { return };
        let was_cornered = give_way.precedence.cornered && give_way.precedence.removes.0 == 0;
        let may_corner = self.escape.trapped
            && !give_way.is_request
            && by.stance != Stance::Fixed
            && !give_way.precedence.cornered;
        let cornered = was_cornered || may_corner;
        let stops_at = by.choke().filter(|choke| choke.is_end && by.within == 0.0);
        let plug = stops_at.map(|choke| by.at + choke.exit.as_dvec2());
        let refuge = Refuge {
            agent: self,
            me,
            by,
            marks,
            scene,
            terrain,
            cornered,
            plug,
            is_request: give_way.is_request,
        };
        let axis = (me.at - by.at).normalize_or(DVec2::X);
        let mut search = |terrain: Terrain| {
            flood.search(terrain, start, axis, MOST_NODES, |spot, point| refuge.judge(spot, point))
        };
        // It waits on costly ground only if it must make way, and has no other place.
        let is_cheap =
            search(Terrain { access: &terrain.surface.wary(start, terrain.access), ..terrain });
        let found =
            is_cheap || terrain.access.has_costs() && !give_way.is_request && search(terrain);
        self.escape.trapped = !found && !cornered && !give_way.is_request;
        if !found {
            self.escape.next_search += if cornered || give_way.is_request {
                RETHINK_SECONDS
            } else {
                -0.5 * RETHINK_SECONDS
            };
            return;
        }
        let escape = &mut *self.escape;
        escape.best =
            (0.0, if escape.is_active() { escape.best.1.max(scene.now - 2.0) } else { scene.now });
        escape.route.set(&flood.way, 0.0, &scene.pools.routes);
        (escape.precedence, escape.to) = (give_way.precedence, Some(give_way.by));
        if cornered {
            (escape.precedence.cornered, escape.precedence.removes) = (true, Reverse(0));
        }
        if give_way.precedence.ordered {
            self.home.returns = 0;
        }
        self.status = Status::Yielding { to: give_way.by };
        self.dodge.expire();
        // Marked at once, so that the next to look for a place picks another.
        (self.escape.is_sidestep, self.escape.is_costly) = (give_way.is_request, !is_cheap);
        marks.stamp_escape(Owner::new(me, usize::MAX), self);
    }
}

/// Judges places for one escape.
struct Refuge<'a> {
    agent: &'a Agent,
    me: &'a Presence,
    /// The body that it makes way for.
    by: &'a Presence,
    marks: &'a Marks,
    scene: &'a Scene<'a>,
    terrain: Terrain<'a>,
    cornered: bool,
    /// The narrow place where that body will stop, and shut in anybody who has gone past it.
    plug: Option<DVec2>,
    is_request: bool,
}

impl Refuge<'_> {
    fn judge(&self, spot: Spot, point: DVec3) -> Verdict {
        let (me, at) = (self.me, flat(point));
        let point = point + DVec3::Y * self.agent.altitude();
        // A body that already touches it is not in the way of a step that leads off.
        let runs_into = |centre: DVec2, radius: f64| {
            at.distance(centre) < 0.99 * (me.radius + radius).min(me.at.distance(centre))
        };
        let mut closed =
            !self.cornered && self.plug.is_some_and(|plug| runs_into(plug, self.by.radius));
        closed |= self.is_request && at.distance(me.at) > SIDESTEP_RADII * me.radius;
        closed |= !self.cornered && self.loses_the_race(spot, point);
        let mut taken = false;
        self.scene.others_near(
            &Presence { y: point.y, altitude: 0.0, ..*me },
            at,
            1.15 * me.radius,
            |other| {
                taken = true;
                closed |= (self.is_request || self.has_right_of_way(other))
                    && runs_into(other.at, other.radius);
            },
        );
        if closed {
            return Verdict::Closed;
        }
        let claimed = || {
            let mut marks = self.marks.over(point, me.radius, me.height, CLEAR_OF_STRIP);
            marks.any(|mark| {
                matches!(mark.kind, Kind::Reservation | Kind::Sidestep) && mark.owner.body != me.id
                    || self.agent.heeds(mark, me, self.scene)
            })
        };
        if taken || claimed() || self.cornered && !is_wide(self.terrain, spot, self.by.radius) {
            return Verdict::Open { toll: if taken { JOSTLE_TOLL } else { 0.0 }, estimate: 0.0 };
        }
        Verdict::Goal
    }

    /// Whether this is narrow ground on which the other, coming this way, would be first.
    fn loses_the_race(&self, spot: Spot, point: DVec3) -> bool {
        let (me, by, at) = (self.me, self.by, flat(point));
        let is_its = |mark: &Mark| mark.kind == Kind::Strip && mark.owner.body == by.id;
        by.choke().is_some()
            && at.distance(by.at) < at.distance(me.at)
            && by.way.as_dvec2().dot(me.at - by.at) > 0.0
            && self.marks.over(point, me.radius, me.height, STRIP).any(is_its)
            && !is_wide(self.terrain, spot, by.radius)
    }

    fn has_right_of_way(&self, other: &Presence) -> bool {
        let leaves = other.velocity.dot(other.at - self.me.at) > 0.0;
        let held_me_up = self.agent.dodge.by == Some(other.id) && other.outranks(self.me);
        match other.stance {
            Stance::Fixed => true,
            _ if self.cornered => false,
            Stance::Claiming => {
                other.id == self.by.id || !leaves && (other.choke().is_some() || held_me_up)
            }
            _ => other.id == self.by.id,
        }
    }
}

/// Whether a body at this spot and one of this radius can get past each other.
fn is_wide(terrain: Terrain, spot: Spot, other: f64) -> bool {
    let enough = passing_width(terrain.radius, other) - 2.0 * terrain.radius;
    let axes = || (0..6).map(|i| rotation(std::f64::consts::FRAC_PI_6 * f64::from(i)));
    let is_open = |axis: DVec2, play: f64| terrain.passage(spot, axis, play).is_none();
    // Aslant, a corridor seems up to 1.41 times as wide both ways. Only a junction has more.
    let is_junction =
        |axis: DVec2| [axis, axis.perp()].into_iter().all(|a| is_open(a, 1.45 * enough));
    axes().all(|axis| is_open(axis, enough)) || axes().take(3).any(is_junction)
}
