//! Grants or refuses each want in turn, and marks the ground that is granted.

use super::marks::{Kind, Marks, Owner};
use super::oncoming::{Survey, Usage};
use super::queue::lost_in_speeding_up;
use super::wants::{GRANT_RADII, Part, Want};
use crate::agent::{Agent, Claim, Recovery, Standing};

use crate::narrows::{MOUTH_RADII, Stretch};
use crate::plane::raised;

use crate::scene::Scene;

/// A grant covers this many radii beyond the stretch, and keeps a lane open this far.
const BEYOND_RADII: f64 = 5.0;
const LANE_RADII: f64 = 10.0;
/// How far ahead a stuck body claims.
const ROOM_RADII: f64 = 6.0;

/// Seconds between the last body of one side being clear and the first of the other arriving.
const HANDOVER_SECONDS: f64 = 0.05;

/// One round of grants.
pub(super) struct Round<'a> {
    pub(super) marks: &'a mut Marks,
    pub(super) wants: &'a [Want],
    pub(super) tickets: &'a mut u64,
    pub(super) scene: &'a Scene<'a>,
}

impl Round<'_> {
    pub(super) fn decide(&mut self, index: usize, agent: &mut Agent) {
        let owner = Owner::new(self.scene.of(agent.id), index);
        match self.wants[index].part {
            Part::Escape => {
                agent.claim.rank = Some(-(index as i32));
                self.marks.stamp_escape(owner, agent);
                if let (Some(_), [stretch, ..]) = (agent.claim.due, agent.narrows.stretches()) {
                    self.reserve(agent, stretch, owner);
                }
            }
            _ if agent.claim.refused_this_round => {}
            Part::Stretch(k) if k != agent.claim.granted => {}
            Part::Stretch(k) => self.decide_stretch(agent, agent.narrows.stretches()[k], owner),
            Part::Room => self.decide_room(agent, owner),
        }
    }

    /// A body that is stuck first only asks for room. Turning others back is the last resort.
    fn decide_room(&mut self, agent: &mut Agent, owner: Owner) {
        let here = agent.itinerary.route.along(agent.place.at);
        let ahead = Stretch::open(here, here + ROOM_RADII * owner.radius);
        let insists =
            matches!(agent.progress.recovery, Recovery::AskingForRoom { insists: true, .. });
        if insists && let Some(against) = self.usage(agent, &ahead, here).against {
            return self.turn_away(agent, &ahead, against, here);
        }
        self.give_rank(&mut agent.claim, owner);
        let kind = if insists { Kind::Strip } else { Kind::Request };
        self.marks.stamp(
            owner,
            kind,
            &agent.itinerary.route,
            agent.place.point(),
            (here, ahead.leave),
        );
    }

    fn decide_stretch(&mut self, agent: &mut Agent, stretch: Stretch, owner: Owner) {
        let (here, radius) = (agent.itinerary.route.along(agent.place.at), owner.radius);
        let owner = Owner { axis: stretch.door_axis(radius), ..owner };
        let is_near = stretch.enter - here <= GRANT_RADII * radius;
        let early = agent.claim.turn.filter(|turn| {
            turn.is_early && turn.stretch == agent.claim.granted && stretch.enter > here + radius
        });
        // The back of a queue need not look at the stretch: it waits for those in front in any case.
        let usage = if early.is_some() && !is_near {
            Usage::default()
        } else {
            self.usage(agent, &stretch, here)
        };
        let standing = self.wants[owner.want].precedence.standing;
        agent.claim.meets_oncoming = usage.has_passers;
        if let Some(against) = usage.against {
            // It sets off while the last of the other side is still leaving, if that will be gone in time.
            let (clears_in, followers) = usage.clearing;
            let arrives_in = (stretch.enter - here
                + lost_in_speeding_up(agent, agent.motion.speed))
                / agent.cruise();
            let is_in_time = arrives_in > f64::from(clears_in) + HANDOVER_SECONDS
                && (standing == Standing::Due || followers == 0);
            if !is_in_time || early.is_some() {
                self.turn_away(agent, &stretch, against, here);
            }
        } else if let Some(turn) = early {
            agent.claim.due.take_if(|_| !is_near);
            return self.hold(agent, &stretch, turn.after, here);
        } else if is_near {
            if matches!(standing, Standing::Asking | Standing::Due) {
                let claim = &mut *agent.claim;
                claim.borrowed = claim.due.take().or(claim.borrowed.filter(|_| claim.granted > 0));
                // A gap in a batch does not start its turn anew.
                let open_since = claim.turn.filter(|turn| turn.is_open).map(|turn| turn.since);
                claim.flow_since = usage.with_since.or(open_since).unwrap_or(self.scene.now);
                if agent.itinerary.bypass.is_none() {
                    agent.itinerary.forget_busy_places();
                }
            }
            let flow_since = Some(agent.claim.flow_since);
            let speed = agent.motion.speed.max(0.1 * agent.cruise());
            let clears_in = (stretch.leave + MOUTH_RADII * radius - here) / speed;
            let clearing = (clears_in as f32, agent.claim.turn.map_or(0, |turn| turn.followers));
            return self.grant(agent, &stretch, Owner { flow_since, clearing, ..owner }, here);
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

    pub(super) fn take_ticket(&mut self, claim: &mut Claim) {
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
            self.marks.take_link(link, stretch.link_ends(), owner);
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
}
