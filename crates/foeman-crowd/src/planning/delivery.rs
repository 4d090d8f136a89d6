//! What a body does with the route that a search has found.

use foeman_nav::PathStatus;

use crate::agent::Agent;
use crate::outbox::Outbox;
use crate::report::Outcome;
use crate::route::{Need, RoutePool, Waypoint};
use crate::traffic::WALK_SHARE;

impl Agent {
    pub(super) fn take_plan(
        &mut self,
        points: &[Waypoint],
        status: PathStatus,
        pool: &RoutePool,
        outbox: &mut Outbox,
    ) {
        self.itinerary.need = Need::Nothing;
        let Some(&journey) = self.task.journey() else { return };
        if let Some(extra) = self.itinerary.bypass.take()
            && !self.takes_bypass(points, status == PathStatus::Complete, extra)
        {
            return;
        }
        let itinerary = &mut self.itinerary;
        (itinerary.leads_to, itinerary.planned_for) = (journey.goal, journey.goal);
        let Some(end) = points.last().filter(|_| status != PathStatus::OffMesh) else {
            itinerary.route.clear();
            self.route_changed();
            return self.end_trip(Outcome::OffMesh, outbox);
        };
        if !itinerary.barriers.is_empty() && !itinerary.route.is_empty() {
            let short_by = |end: &Waypoint| end.point().distance(journey.goal);
            if short_by(end) > short_by(itinerary.route.end()) + 2.0 * self.def.radius {
                // There is no other way round, so it keeps to the one that may yet open.
                itinerary.barriers.pop();
                self.progress.no_other_way = true;
                return;
            }
        }
        let route = &mut itinerary.route;
        let along = if route.is_empty() { 0.0 } else { route.along(self.place.at) };
        route.set(points, along, pool);
        itinerary.complete = status == PathStatus::Complete;
        self.progress.nearest = None;
        if self.progress.tries > 0.0 {
            self.progress.restart();
        }
        self.route_changed();
    }

    pub(super) fn take_repair(
        &mut self,
        joins: usize,
        points: &[Waypoint],
        status: PathStatus,
        pool: &RoutePool,
        outbox: &mut Outbox,
    ) {
        self.itinerary.need = Need::Nothing;
        match points {
            [start @ .., _] if status == PathStatus::Complete && !start.is_empty() => {
                self.itinerary.route.set_start(joins, start, pool);
                self.route_changed();
            }
            _ => self.itinerary.ask(Need::Plan, self.id, outbox),
        }
    }

    /// Whether a route that was asked for as a bypass is short enough to take.
    fn takes_bypass(&mut self, points: &[Waypoint], is_complete: bool, extra: f32) -> bool {
        let route = &self.itinerary.route;
        let length: f64 = points.windows(2).map(|leg| leg[0].at.distance(leg[1].at)).sum();
        let longer_by = if is_complete && !route.is_empty() {
            length - (route.end().along - route.along(self.place.at))
        } else {
            f64::INFINITY
        };
        let takes = longer_by <= extra.into();
        if takes {
            self.claim.clear();
        } else {
            let pays_after = longer_by / (WALK_SHARE * self.cruise());
            if let Some(claim) = self.claim.present_mut() {
                claim.bypass_after = claim.bypass_after.max(pays_after);
            }
            self.itinerary.barriers.pop();
            self.itinerary.busy = self.itinerary.busy.saturating_sub(1);
        }
        takes
    }
}
