//! Sends a body by another way when that is likely to be quicker than waiting for its turn.

use crate::agent::Agent;
use crate::narrows::Stretch;
use crate::outbox::Outbox;
use crate::plane::raised;
use crate::route::Need;
use crate::scene::Scene;

/// A wait that is expected to be shorter than these seconds is not worth a search.
const SHORT_WAIT: f64 = 1.0;
/// The share of the expected wait that a body will spend on a longer walk.
pub(crate) const WALK_SHARE: f64 = 0.7;
/// Busy places that it keeps in mind, so that it does not go back and forth between two.
const MOST_BUSY: u8 = 3;

/// Asks for a route that avoids the stretch which it was refused. If that proves too long, it
/// asks again only when the wait has grown enough to pay for it.
pub(super) fn consider(agent: &mut Agent, scene: &Scene, outbox: &mut Outbox) {
    let (itinerary, cruise) = (&agent.itinerary, agent.cruise());
    let (Some(refusal), Some(stretch)) =
        (agent.claim.refusal, agent.narrows.stretches().get(agent.claim.granted))
    else {
        return;
    };
    let wait = match agent.claim.turn.and_then(|turn| turn.time).filter(|_| !refusal.is_opposed) {
        Some(time) => {
            time - scene.now - (stretch.enter - itinerary.route.along(agent.place.at)) / cruise
        }
        // Nobody knows how long the other side will take. The longer it has, the longer it may.
        None => 0.5 * (stretch.leave - stretch.enter) / cruise + refusal.waited(scene.now),
    };
    if wait > SHORT_WAIT.max(agent.claim.bypass_after)
        && agent.walks_its_route()
        && itinerary.complete
        && itinerary.need == Need::Nothing
        && itinerary.barriers.len() == usize::from(itinerary.busy.min(MOST_BUSY - 1))
        && let Some(barrier) = barrier_across(agent, stretch)
    {
        let itinerary = &mut agent.itinerary;
        itinerary.barriers.push(barrier);
        (itinerary.busy, itinerary.bypass) =
            (itinerary.busy + 1, Some((WALK_SHARE * wait * cruise) as f32));
        itinerary.queue(Need::Plan, agent.id, outbox);
        agent.claim.bypass_after = 2.0 * wait;
    }
}

fn barrier_across(agent: &Agent, stretch: &Stretch) -> Option<[glam::DVec3; 2]> {
    let (route, radius) = (&agent.itinerary.route, agent.def.radius);
    let along = (stretch.enter + 2.0 * radius).min(0.5 * (stretch.enter + stretch.leave));
    let (point, way) = route.point_at(agent.place.point(), along);
    let across = raised(stretch.door_axis(radius).unwrap_or(way).perp(), 0.0);
    let half = across * (stretch.width - radius);
    (stretch.link.is_none() && along > route.along(agent.place.at))
        .then_some([point - half, point + half])
}
