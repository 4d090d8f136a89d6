//! Sends a body by another way when that is likely to be quicker than waiting for its turn.

use super::narrows::Stretch;
use crate::agent::Agent;
use crate::plane::raised;
use crate::route::{Need, Waypoint};
use crate::scene::{Outbox, Scene};

/// A wait that is expected to be shorter than these seconds is not worth a search.
const SHORT_WAIT: f64 = 1.0;
/// The share of the expected wait that a body will spend on a longer walk.
const WALK_SHARE: f64 = 0.7;
/// Busy places that it keeps in mind, so that it does not go back and forth between two.
const MOST_BUSY: u8 = 3;

impl Agent {
    /// Asks for a route that avoids the stretch which it was refused. If that proves too long, it
    /// asks again only when the wait has grown enough to pay for it.
    pub(super) fn consider_bypass(&mut self, scene: &Scene, outbox: &mut Outbox) {
        let (itinerary, cruise) = (&self.itinerary, self.cruise());
        let (Some(refusal), Some(stretch)) =
            (self.claim.refusal, self.narrows.stretches().get(self.claim.granted))
        else {
            return;
        };
        let wait = 0.5 * (stretch.leave - stretch.enter) / cruise + refusal.waited(scene.now);
        if wait > SHORT_WAIT.max(self.claim.bypass_after)
            && self.walks_its_route()
            && itinerary.complete
            && itinerary.need == Need::Nothing
            && itinerary.barriers.len() == usize::from(itinerary.busy.min(MOST_BUSY - 1))
            && let Some(barrier) = self.barrier_across(stretch)
        {
            let itinerary = &mut self.itinerary;
            itinerary.barriers.push(barrier);
            (itinerary.busy, itinerary.bypass) =
                (itinerary.busy + 1, Some((WALK_SHARE * wait * cruise) as f32));
            itinerary.queue(Need::Plan, self.id, outbox);
            self.claim.bypass_after = 2.0 * wait;
        }
    }

    fn barrier_across(&self, stretch: &Stretch) -> Option<[glam::DVec3; 2]> {
        let (route, radius) = (&self.itinerary.route, self.def.radius);
        let along = (stretch.enter + 2.0 * radius).min(0.5 * (stretch.enter + stretch.leave));
        let (point, way) = route.point_at(self.place.point(), along);
        let across = raised(stretch.door_axis(radius).unwrap_or(way).perp(), 0.0);
        let half = across * (stretch.width - radius);
        (stretch.link.is_none() && along > route.along(self.place.at))
            .then_some([point - half, point + half])
    }

    /// Whether a route that was asked for as a bypass is short enough to take.
    pub(crate) fn takes_bypass(
        &mut self,
        points: &[Waypoint],
        is_complete: bool,
        extra: f32,
    ) -> bool {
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
