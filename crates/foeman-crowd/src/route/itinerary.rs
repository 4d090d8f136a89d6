//! Keeps a route true while the body is pushed about and its goal moves, and asks for a search
//! only when a ray cannot do it.

use foeman_nav::Spot;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Route, RoutePool, Waypoint};
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::place::Terrain;
use crate::plane::{flat, split};

/// How far ahead, in radii, the way to the next corner is checked.
pub(crate) const CHECK_RADII: f64 = 8.0;
/// A goal that has moved by this share of the way left may be better reached another way.
const DRIFT_SHARE: f64 = 0.3;

/// The search that a route is waiting for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Need {
    #[default]
    Nothing,
    /// A way back to the route.
    Repair,
    /// A whole route.
    Plan,
}

/// A route to a goal, and what is known of how good it still is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Itinerary {
    pub(crate) route: Route,
    pub(crate) need: Need,
    /// The planner is at work on that need. Clearing this tells it to start over.
    pub(crate) searching: bool,
    /// Whole routes that took a search, since the body was added.
    pub(crate) searches: u64,
    /// A change to the level has spoilt a route that was complete.
    pub(crate) was_cut: bool,
    /// The pinned corners at the head of the route lead round other bodies.
    pub(crate) is_detour: bool,
    /// Whether the route ends at its goal.
    pub(crate) complete: bool,
    /// Places that are plugged, which no search may cross.
    pub(crate) barriers: Vec<[DVec3; 2]>,
    /// How many of the barriers are only busy, and are forgotten when it next gets its turn.
    pub(crate) busy: u8,
    /// The route asked for is wanted only if it is longer than this one by no more than this.
    pub(crate) bypass: Option<f32>,
    /// The goal that the route's end stands for.
    pub(crate) leads_to: DVec3,
    /// The goal when the route was last searched.
    pub(crate) planned_for: DVec3,
}

impl Itinerary {
    /// A body that is already in the queue keeps its place there.
    pub(crate) fn ask(&mut self, need: Need, id: BodyId, outbox: &mut Outbox) {
        if need == Need::Plan {
            self.forget_busy_places();
        }
        self.queue(need, id, outbox);
    }

    pub(crate) fn forget_busy_places(&mut self) {
        let busy = usize::from(std::mem::take(&mut self.busy));
        self.barriers.drain(..busy.min(self.barriers.len()));
        self.bypass = None;
    }

    pub(crate) fn queue(&mut self, need: Need, id: BodyId, outbox: &mut Outbox) {
        if need > self.need {
            self.need = need;
            if need == Need::Plan { &mut outbox.plans } else { &mut outbox.repairs }.push(id);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.route.clear();
        self.is_detour = false;
        self.barriers.clear();
        self.forget_busy_places();
        (self.need, self.searching, self.was_cut) = (Need::Nothing, false, false);
    }

    /// The body is somewhere else now, so a search that has begun is of no use.
    pub(crate) fn ask_again(&mut self, id: BodyId, outbox: &mut Outbox) {
        self.searching = false;
        let need = std::mem::take(&mut self.need);
        self.ask(need, id, outbox);
    }

    /// Skips corners that are no longer in the way, and notices a wall that now is.
    pub(crate) fn check(&mut self, terrain: Terrain, spot: Spot) -> Need {
        let at = spot.at();
        while let [corner, after, ..] = *self.route.ahead_on_foot()
            && self.may_skip(at, &corner, &after, terrain.radius)
            && terrain.may_cut_corner(spot, corner.point(), after.point())
        {
            self.route.head_for(self.route.next_index() + 1);
        }
        let (direction, distance) = split(self.route.next().at - at, glam::DVec2::X);
        let look = distance.min(CHECK_RADII * terrain.radius);
        match terrain.wall(spot, direction, look) {
            // A wall that is only grazed, close by the corner, is slid along.
            Some((hit, normal))
                if normal.dot(direction) < -0.5 || distance - hit > 2.0 * terrain.radius =>
            {
                self.turn_back(terrain, spot)
            }
            _ => Need::Nothing,
        }
    }

    /// A corner is worth a ray once the body has come round to where the route bends the other
    /// way at it, or not at all.
    fn may_skip(&self, at: glam::DVec2, corner: &Waypoint, after: &Waypoint, radius: f64) -> bool {
        let onward = after.at - corner.at;
        let bend_now = (corner.at - at).perp_dot(onward);
        let bend = self.route.behind().map_or(0.0, |p| (corner.at - p.at).perp_dot(onward));
        let slight = 1e-3 * radius * onward.length();
        !corner.is_pinned()
            && self.barriers.len() <= self.busy.into()
            && (bend * bend_now < 0.0 || bend.abs() < slight)
    }

    fn turn_back(&mut self, terrain: Terrain, spot: Spot) -> Need {
        let near = |p: &&Waypoint| p.at.distance(spot.at()) < 3.0 * terrain.radius;
        let behind = self.route.behind().filter(|p| p.link().is_none()).filter(near);
        let wide = |p: &&Waypoint| (p.at - spot.at()).dot(self.route.next().at - p.at) > 0.0;
        match behind.filter(wide).and_then(|p| terrain.reach_point(spot, p.point())) {
            Some(corner) if corner.at().distance(spot.at()) > 0.5 * terrain.radius => {
                self.route.head_back();
                Need::Nothing
            }
            _ => Need::Repair,
        }
    }

    /// Moves the route's end after a goal that has moved. The rest is left alone, so a goal that
    /// sways behind a block does not send the body first one way round it and then the other.
    pub(crate) fn follow_goal(
        &mut self,
        terrain: Terrain,
        spot: Spot,
        goal: DVec3,
        pool: &RoutePool,
    ) -> Need {
        let (at, radius) = (spot.at(), terrain.radius);
        let left = self.route.end().along - self.route.along(at);
        let drift = goal.distance(self.planned_for);
        if goal.distance(self.leads_to) < 0.02 * (left - 8.0 * radius) + 1e-9 * radius {
            return Need::Nothing;
        }
        if !self.move_end(terrain, spot, goal, pool) {
            // A goal that has crossed a wall may be far nearer than it was, however little it moved.
            let far_enough =
                drift > (0.25 * radius).max(if self.complete { 0.0 } else { 0.1 * left });
            return if far_enough { Need::Plan } else { Need::Nothing };
        }
        self.leads_to = goal;
        let is_plain = || !terrain.access.has_costs() || terrain.cut_to(spot, goal).is_some();
        if self.route.on_last_leg() && is_plain() {
            self.planned_for = goal;
            return Need::Nothing;
        }
        if drift > (DRIFT_SHARE * left).max(4.0 * radius) { Need::Plan } else { Need::Nothing }
    }

    fn move_end(&mut self, terrain: Terrain, spot: Spot, goal: DVec3, pool: &RoutePool) -> bool {
        // A thinner body can stand nearer a wall than this one can.
        let close = |end: &Spot| end.at().distance(flat(goal)) <= 1.5 * terrain.radius;
        let Some(end) = terrain.nearest(goal, 1.5).filter(close) else { return false };
        let sees = |point: DVec3| terrain.reach_point(end, point).is_some();
        let last_corner = match self.route.ahead() {
            [.., corner, _] if corner.link().is_some() => None,
            [.., corner, _] => Some(corner.point()),
            _ => Some(terrain.surface.point(spot)),
        };
        let old_end = self.route.end().point();
        let keep = !last_corner.is_some_and(|corner| terrain.may_cut_corner(end, old_end, corner));
        if keep && !sees(old_end) || !self.barriers.is_empty() && !self.complete {
            return false;
        }
        self.route.set_end(spot.at(), terrain.surface.point(end), keep, pool);
        self.complete = end.at().distance(flat(goal)) <= 1e-3 * terrain.radius;
        true
    }

    /// The waypoint that a repair leads back to: past the corner that was lost, so that the repair
    /// may go round it the other way.
    pub(crate) fn repair_target(&self, radius: f64) -> (usize, DVec3) {
        let ahead = self.route.ahead_on_foot();
        let past = ahead.iter().position(|p| p.along > ahead[0].along + 4.0 * radius);
        let index = past.unwrap_or(ahead.len() - 1);
        (self.route.next_index() + index, ahead[index].point())
    }
}
