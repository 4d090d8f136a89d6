//! Follows the level's log of changes: finds the ground under each body again, and asks for new
//! routes only where a change makes a difference.

use foeman_nav::{Change, Level, Search, Spot};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::LARGE_CROWD;
use crate::agent::{Agent, UpdateLevel};
use crate::bodies::{Bodies, Report, Slot};
use crate::outbox::Outbox;
use crate::place::Terrain;
use crate::plane::flat;
use crate::report::Status;
use crate::route::{Leg, Route};

/// Least seconds between looks for ways that have opened. An obstacle that moves opens one in every
/// step, and a body that took a new route as often would keep losing its turn at doors.
const RETRY_SECONDS: f64 = 0.5;
/// A complete route is given up only for a new way that could be as short as this share of it.
const WORTH_SHARE: f64 = 0.8;

/// How far the crowd has read the level's log.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Changes {
    read: u64,
    /// The same for checking routes, which a large crowd leaves to the step after tiles were built again.
    checked: u64,
    /// The same for changes that open a way, which are heeded less often.
    retried: u64,
    next_retry: f64,
    #[serde(skip)]
    recent: Vec<Change>,
    #[serde(skip)]
    closings: Vec<Change>,
    #[serde(skip)]
    openings: Vec<Change>,
}

impl Changes {
    /// Returns whether any body may have been moved.
    pub(crate) fn follow(
        &mut self,
        level: &Level,
        now: f64,
        bodies: &mut Bodies,
        reports: &mut Vec<Report>,
    ) -> bool {
        self.recent.clear();
        self.closings.clear();
        self.openings.clear();
        self.recent.extend(level.changes_since(self.read));
        let rebuilt = self.recent.iter().any(|change| change.rebuilt);
        if !(rebuilt && self.checked == self.read && bodies.slots.len() >= LARGE_CROWD) {
            self.closings.extend(level.changes_since(self.checked).filter(|change| change.closes));
            self.checked = level.revision();
        }
        self.read = level.revision();
        if now >= self.next_retry {
            self.openings.extend(level.changes_since(self.retried).filter(|change| change.opens));
            self.retried = level.revision();
        }
        if !self.openings.is_empty() {
            self.next_retry = now + RETRY_SECONDS;
        } else if self.recent.is_empty() && self.closings.is_empty() {
            return false;
        }
        let may_displace = rebuilt || self.recent.iter().any(|change| change.closes);
        bodies.all().split(reports, |chunk, Report { outbox, .. }| {
            let mut search = Search::default();
            let rows = chunk.slots.iter_mut().zip(chunk.update_levels).zip(chunk.presences);
            for ((slot, update_level), presence) in rows {
                let Slot::Agent(agent) = slot else { continue };
                if may_displace && agent.find_footing(level, &self.recent, outbox) {
                    agent.leave_forbidden_ground(level, &mut search, outbox);
                    (*presence, *update_level) = (agent.presence(), UpdateLevel::Full);
                }
                agent.heed_closings(level, &self.closings, outbox);
                agent.heed_openings(level, &self.openings, outbox);
            }
        });
        rebuilt
    }
}

impl Agent {
    fn heed_closings(&mut self, level: &Level, changes: &[Change], outbox: &mut Outbox) {
        let (terrain, body) = (self.def.terrain(level, self.surface), self.place.point());
        let is_spoilt = |route: &Route| {
            let spoils = |leg: Leg| {
                changes.iter().any(|change| may_spoil(change, &leg, terrain))
                    && !is_sound(level, terrain, &leg)
            };
            !changes.is_empty() && !route.is_empty() && route.legs(body).any(spoils)
        };
        let is_cut = self.follows_routes() && is_spoilt(&self.itinerary.route);
        if is_spoilt(&self.escape.route) {
            self.end_escape();
        }
        if is_cut {
            self.itinerary.was_cut |= self.itinerary.complete;
            self.replan(outbox);
        }
    }

    fn heed_openings(&mut self, level: &Level, changes: &[Change], outbox: &mut Outbox) {
        let keys = self.def.access.keys;
        let is_for_it = |change: &&Change| {
            let door = change.door.and_then(|door| level.door(door));
            door.is_none_or(|door| door.state.admits(keys))
        };
        let mut changes = changes.iter().filter(is_for_it).peekable();
        if changes.peek().is_none() || self.task.journey().is_none() {
            return;
        }
        let is_blocked = matches!(self.status, Status::Blocked { .. });
        if is_blocked {
            self.progress.restart();
        }
        if is_blocked
            || !self.itinerary.complete
            || self.itinerary.route.is_empty()
            || changes.any(|change| self.may_gain_by(level, change))
        {
            self.replan(outbox);
        }
    }

    /// Whether an opening could make its route much shorter, or frees what the route bends round.
    fn may_gain_by(&self, level: &Level, change: &Change) -> bool {
        let (route, at) = (&self.itinerary.route, self.place.at);
        let beside = change.bounds.grown(2.0 * self.def.radius);
        let corners = route.ahead().split_last().map_or(&[][..], |(_, corners)| corners);
        if change.door.is_none() && corners.iter().any(|corner| beside.contains(corner.at)) {
            return true;
        }
        let has_only_moved = change.obstacle.is_some_and(|id| level.obstacle(id).is_some());
        let gap = |point: DVec2| point.distance(point.clamp(change.bounds.min, change.bounds.max));
        let through = gap(at) + gap(route.end().at);
        let least = match change.link.and_then(|link| level.link(link)) {
            Some(link) => through + link.cost,
            None => through.max(at.distance(route.end().at)),
        };
        !has_only_moved && least < WORTH_SHARE * (route.end().along - route.along(at))
    }
}

fn may_spoil(change: &Change, leg: &Leg, terrain: Terrain) -> bool {
    match change.link {
        Some(_) => change.link == leg.from.link(),
        None => change.touches(leg.from.at, leg.to.at, terrain.radius),
    }
}

/// Whether a leg can still be taken, over ground that costs no more than its length.
fn is_sound(level: &Level, terrain: Terrain, leg: &Leg) -> bool {
    let stand = |point: DVec3| {
        let near = |spot: &Spot| spot.at().distance(flat(point)) <= 0.1 * terrain.radius;
        terrain.nearest(point, 0.1).filter(near)
    };
    let Some(from) = stand(leg.from.point()) else { return false };
    match leg.from.link() {
        Some(link) if link.is_found() => terrain.surface.found_link(link, from.point()).is_some(),
        Some(link) => level.link(link).is_some() && stand(leg.to.point()).is_some(),
        None => terrain.cut_to(from, leg.to.point()).is_some(),
    }
}
