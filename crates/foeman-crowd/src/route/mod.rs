//! A line of waypoints, and a body's place along it.
//!
//! The first leg always starts where the body is now, so a body that is pushed aside heads for its
//! next corner and not back to a line.

mod itinerary;
mod pool;

use foeman_nav::{LinkId, fetch};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::checks::are_finite;
use crate::def::BodyDef;
use crate::plane::{flat, raised, split};

pub(crate) use itinerary::{CHECK_RADII, Itinerary, Need};
pub(crate) use pool::RoutePool;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Waypoint {
    pub(crate) at: DVec2,
    pub(crate) y: f64,
    /// The distance along the route. Changes to the route's start leave it as it is.
    pub(crate) along: f64,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    Corner,
    /// It goes round something that a ray does not see, so it may not be skipped.
    Pinned,
    /// The leg that starts here is this link.
    Link(LinkId),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Route {
    points: Vec<Waypoint>,
    /// The waypoint that the body is heading for. Those before it are kept to turn back to.
    next: usize,
    /// The first waypoint from `next` on where the body must stand: a link's start, or the end.
    halt: usize,
}

/// A straight piece of the route ahead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub(crate) from: Waypoint,
    pub(crate) to: Waypoint,
}

impl Waypoint {
    pub(crate) fn new(point: DVec3) -> Self {
        Self { at: flat(point), y: point.y, along: 0.0, role: Role::Corner }
    }

    pub(crate) fn pinned(point: DVec3) -> Self {
        Self { role: Role::Pinned, ..Self::new(point) }
    }

    pub(crate) fn is_pinned(&self) -> bool {
        self.role == Role::Pinned
    }

    pub(crate) fn link(&self) -> Option<LinkId> {
        if let Role::Link(link) = self.role { Some(link) } else { None }
    }

    pub(crate) fn point(&self) -> DVec3 {
        raised(self.at, self.y)
    }
}

impl Leg {
    pub(crate) fn direction(&self) -> DVec2 {
        split(self.to.at - self.from.at, DVec2::X).0
    }

    /// Its direction, if it is long enough to tell which way the body is really going. The leg to
    /// a corner that a body has almost reached may point anywhere.
    pub(crate) fn bearing(&self, radius: f64) -> Option<DVec2> {
        (self.to.along - self.from.along > radius).then(|| self.direction())
    }

    pub(crate) fn point_at(&self, along: f64) -> DVec3 {
        let length = (self.to.along - self.from.along).max(1e-100);
        let share = ((along - self.from.along) / length).clamp(0.0, 1.0);
        self.from.point() + (self.to.point() - self.from.point()) * share
    }
}

impl Route {
    pub(crate) const EMPTY: Self = Self { points: Vec::new(), next: 0, halt: 0 };

    pub(crate) fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// Leaves it as [`Route::EMPTY`], so that a spare one shows nothing of who had it last.
    pub(crate) fn clear(&mut self) {
        self.points.clear();
        (self.next, self.halt) = (0, 0);
    }

    /// Takes a new line, whose first point is where the body is, at distance `along`.
    pub(crate) fn set(&mut self, points: &[Waypoint], along: f64, pool: &RoutePool) {
        self.points.clear();
        pool.fit(&mut self.points, points.len() + 1);
        self.points.extend(points);
        if let [only] = self.points[..] {
            self.points.push(only);
        }
        let mut along = along;
        for i in 0..self.points.len() {
            along += self.points[i].at.distance(self.points[i.saturating_sub(1)].at);
            self.points[i].along = along;
        }
        self.head_for(usize::from(self.points.first().is_some_and(|p| p.link().is_none())));
    }

    /// Replaces everything before waypoint `index` with a line from where the body is.
    pub(crate) fn set_start(&mut self, index: usize, points: &[Waypoint], pool: &RoutePool) {
        let kept = self.points.len() - index;
        self.points.drain(..index);
        pool.fit(&mut self.points, points.len());
        self.points.extend(points);
        self.points.rotate_left(kept);
        for i in (0..self.points.len() - kept).rev() {
            let after = self.points[i + 1];
            self.points[i].along = after.along - after.at.distance(self.points[i].at);
        }
        self.head_for(usize::from(self.points[0].link().is_none()).min(self.points.len() - 1));
    }

    /// Moves the end; with `keep`, the old end stays as a corner. The body is at `at`.
    pub(crate) fn set_end(&mut self, at: DVec2, end: DVec3, keep: bool, pool: &RoutePool) {
        let here = self.along(at);
        if keep {
            pool.fit(&mut self.points, 1);
        } else {
            self.points.pop();
        }
        let (from, along) = match self.points.last() {
            Some(last) if self.next < self.points.len() => (last.at, last.along),
            _ => (at, here),
        };
        self.points
            .push(Waypoint { along: along + from.distance(flat(end)), ..Waypoint::new(end) });
        self.head_for(self.next);
    }

    pub(crate) fn head_for(&mut self, index: usize) {
        self.next = index;
        let link = self.points.iter().skip(index).position(|point| point.link().is_some());
        self.halt = link.map_or(self.points.len().saturating_sub(1), |ahead| index + ahead);
    }

    /// Heads for the waypoint behind again. It is measured anew, since an end that has moved
    /// meanwhile was measured from the body.
    pub(crate) fn head_back(&mut self) {
        let after = *self.next();
        let corner = &mut self.points[self.next - 1];
        corner.along = after.along - after.at.distance(corner.at);
        self.head_for(self.next - 1);
    }

    pub(crate) fn next_index(&self) -> usize {
        self.next
    }

    pub(crate) fn next(&self) -> &Waypoint {
        &self.points[self.next]
    }

    pub(crate) fn end(&self) -> &Waypoint {
        &self.points[self.points.len() - 1]
    }

    pub(crate) fn halt(&self) -> &Waypoint {
        &self.points[self.halt]
    }

    /// The waypoints still to come.
    pub(crate) fn ahead(&self) -> &[Waypoint] {
        self.points.get(self.next..).unwrap_or_default()
    }

    /// Those of them that the body reaches before it must stand, the halt included.
    pub(crate) fn ahead_on_foot(&self) -> &[Waypoint] {
        &self.points[self.next..=self.halt]
    }

    pub(crate) fn ahead_from_halt(&self) -> &[Waypoint] {
        &self.points[self.halt..]
    }

    /// Asks for the waypoints that a decision reads.
    #[inline]
    pub(crate) fn fetch(&self) {
        fetch::lines_from(&self.points, self.next.wrapping_sub(1), 3);
        fetch::lines_from(&self.points, self.points.len().wrapping_sub(1), 1);
    }

    pub(crate) fn behind(&self) -> Option<&Waypoint> {
        self.points.get(self.next.checked_sub(1)?)
    }

    pub(crate) fn on_last_leg(&self) -> bool {
        self.next + 1 == self.points.len()
    }

    #[inline]
    pub(crate) fn along(&self, at: DVec2) -> f64 {
        self.next().along - self.next().at.distance(at)
    }

    /// The legs ahead of a body at this point.
    pub(crate) fn legs(&self, body: DVec3) -> impl Iterator<Item = Leg> {
        let start = Waypoint { along: self.along(flat(body)), ..Waypoint::new(body) };
        self.ahead()
            .iter()
            .scan(start, |from, &to| Some(Leg { from: std::mem::replace(from, to), to }))
    }

    /// The point at a distance along the route, and the direction there.
    pub(crate) fn point_at(&self, body: DVec3, along: f64) -> (DVec3, DVec2) {
        let along = along.min(self.end().along);
        let (direction, distance) = split(self.next().at - flat(body), DVec2::X);
        if along <= self.next().along {
            let share = (1.0 - (self.next().along - along) / distance.max(1e-100)).max(0.0);
            return (body + (self.next().point() - body) * share, direction);
        }
        let leg = self.legs(body).find(|leg| leg.to.along >= along);
        leg.map_or((body, DVec2::X), |leg| (leg.point_at(along), leg.direction()))
    }

    /// Moves on past each corner that the body has rounded.
    pub(crate) fn pass_corners(&mut self, at: DVec2, radius: f64) {
        while self.next < self.halt {
            let (corner, after) = (self.points[self.next], self.points[self.next + 1]);
            let (to_corner, onward) = (corner.at - at, after.at - corner.at);
            let distance = to_corner.length();
            // Within a radius the body already aims beyond the corner, and is round it once it is
            // level with it. Further off, it is round when it is nearly in line beyond it.
            let beyond = -to_corner.dot(onward);
            let needed = if distance < radius { 0.0 } else { 0.9 * distance };
            if distance > 0.25 * radius && beyond < needed * (after.along - corner.along) {
                break;
            }
            self.next += 1;
        }
    }

    /// The direction to the point `look` ahead along the route, and the distance to the halt.
    pub(crate) fn aim(&self, at: DVec2, look: f64, otherwise: DVec2) -> (DVec2, f64) {
        let (direction, distance) = split(self.next().at - at, otherwise);
        let here = self.next().along - distance;
        let to_halt = distance + (self.halt().along - self.next().along);
        if distance >= look || self.next == self.halt {
            return (direction, to_halt);
        }
        let (point, _) = self.point_at(raised(at, 0.0), (here + look).min(self.halt().along));
        (split(flat(point) - at, direction).0, to_halt)
    }

    /// The speed from which the body can still slow enough for each turn ahead, if it keeps to
    /// that for so many seconds.
    pub(crate) fn corner_speed(&self, at: DVec2, def: &BodyDef, seconds: f64) -> f64 {
        let (radius, limits, top) = (def.radius, &def.limits, def.limits.top());
        let braking = top * top / (2.0 * limits.acceleration) + top * seconds;
        let (here, mut from, mut speed) = (self.along(at), at, top);
        for corner in
            self.points[self.next..self.halt].iter().take_while(|c| c.along < here + braking)
        {
            // The corners of one rounded wall end make a single turn.
            let onward = |radii: f64| {
                let along = (corner.along + radii * radius).min(self.halt().along);
                self.point_at(raised(at, 0.0), along).1
            };
            let incoming = split(corner.at - from, onward(0.0)).0;
            let sharpness = 1.0 - incoming.dot(onward(1.0)).min(incoming.dot(onward(3.0)));
            let round = limits.speed_round(SWING_RADII * radius / sharpness.max(0.01));
            let room = (corner.along - here - 0.5 * top * seconds).max(0.0);
            speed = speed.min((round * round + 2.0 * limits.acceleration * room).sqrt());
            from = corner.at;
        }
        speed
    }
}

/// How far, in radii, a body may swing wide of its route in a turn.
const SWING_RADII: f64 = 2.0;

impl Route {
    pub(crate) fn is_sound(&self) -> bool {
        let is_measured = |leg: &[Waypoint]| {
            let length = leg[0].at.distance(leg[1].at);
            (leg[1].along - leg[0].along - length).abs()
                <= 1e-6 * (length + leg[0].along.abs() + 1.0)
        };
        self.is_empty()
            || self.next <= self.halt
                && self.halt < self.points.len()
                && self.points.iter().all(|point| are_finite([point.y, point.along]))
                && self.ahead().windows(2).all(is_measured)
    }
}
