//! Sends a body by another way when that is likely to be quicker than waiting for its turn.

use foeman_nav::{FoundLink, LinkId, Traversal};

use crate::agent::Agent;
use crate::narrows::Stretch;
use crate::outbox::Outbox;
use crate::plane::{flat, raised};
use crate::route::{Need, Role, Waypoint};
use crate::scene::Scene;

/// A wait that is expected to be shorter than these seconds is not worth a search.
const SHORT_WAIT: f64 = 1.0;
/// The share of the expected wait that a body will spend on a longer walk.
pub(crate) const WALK_SHARE: f64 = 0.7;
/// Busy places that it keeps in mind, so that it does not go back and forth between two.
const MOST_BUSY: u8 = 3;

/// How far along an edge, in radii, a body looks for a jump that nobody is at.
const BESIDE_RADII: f64 = 13.0;

/// Asks for a route that avoids the stretch which it was refused. If that proves too long, it
/// asks again only when the wait has grown enough to pay for it.
pub(super) fn consider(agent: &mut Agent, scene: &Scene, outbox: &mut Outbox) {
    let (itinerary, cruise) = (&agent.itinerary, agent.cruise());
    let (Some(refusal), Some(stretch)) =
        (agent.claim.refusal, agent.narrows.stretches().get(agent.claim.granted))
    else {
        return;
    };
    if stretch.link.is_some_and(LinkId::is_found) {
        if refusal.waited(scene.now) >= agent.claim.bypass_after {
            agent.claim.bypass_after = refusal.waited(scene.now) + SHORT_WAIT / 2.0;
            take_link_beside(agent, scene);
        }
        return;
    }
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

/// Goes over to the nearest jump along the same edge that nobody is at. None if there is none.
fn take_link_beside(agent: &mut Agent, scene: &Scene) -> Option<()> {
    let route = Some(&agent.itinerary.route).filter(|_| agent.walks_its_route())?;
    let [start, end, after, ref rest @ ..] = *route.ahead_from_halt() else { return None };
    let (terrain, me, spot) = (agent.terrain(scene.level), agent.presence(), agent.place.spot()?);
    let reach = BESIDE_RADII * terrain.radius;
    let is_vacant = |link: &FoundLink| {
        let mut is_vacant = true;
        let middle = flat(link.from).lerp(me.at, 0.25);
        scene.others_near(&me, middle, 1.5 * terrain.radius, |_| is_vacant = false);
        is_vacant
    };
    let serves = |link: &&FoundLink| {
        link.from.distance(start.point()).max(link.to.distance(end.point())) < reach
            && Some(link.id) != start.link()
            && !matches!(link.traversal, Traversal::Ride { .. })
            && is_vacant(link)
            && terrain.cut_to(spot, link.from).is_some()
            && terrain
                .nearest(link.to, 0.1)
                .and_then(|it| terrain.cut_to(it, after.point()))
                .is_some()
    };
    let distance = |link: &&FoundLink| flat(link.from).distance_squared(me.at);
    let link = terrain
        .surface
        .found_links()
        .iter()
        .filter(serves)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let take_off = Waypoint { role: Role::Link(link.id), ..Waypoint::new(link.from) };
    let points =
        [&[Waypoint::new(spot.point()), take_off, Waypoint::new(link.to), after], rest].concat();
    agent.itinerary.route.set(&points, 0.0, &scene.pools.routes);
    agent.claim.clear();
    agent.progress.restart();
    agent.route_changed();
    Some(())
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
