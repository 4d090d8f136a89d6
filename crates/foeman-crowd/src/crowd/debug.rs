//! What a body has in mind, for debug drawing.

use glam::DVec3;

use super::Crowd;
use crate::bodies::Slot;
use crate::id::BodyId;
use crate::whiskers::Feeler;

impl Crowd {
    /// The rays of a body that steers by whiskers, as they were last cast.
    /// It is for the `foeman` crate, and is not promised.
    #[doc(hidden)]
    pub fn feelers(&self, id: BodyId) -> impl Iterator<Item = Feeler> {
        let agent = self.bodies.get(id).ok().and_then(Slot::agent);
        let feelers = agent.and_then(|agent| Some((agent.feelers.as_ref()?, agent.position().y)));
        feelers.into_iter().flat_map(|(feelers, y)| feelers.sketch(y))
    }

    /// The middle line of the ground on which a body has right of way; empty if it has none.
    /// It is for the `foeman` crate, and is not promised.
    #[doc(hidden)]
    pub fn claimed(&self, id: BodyId) -> Vec<DVec3> {
        let Some(agent) = self.bodies.get(id).ok().and_then(Slot::agent) else { return Vec::new() };
        let (route, here) = (&agent.itinerary.route, agent.place.point());
        let last = agent.narrows.stretches().iter().take(agent.claim.granted).next_back();
        let Some(last) = last.filter(|_| !route.is_empty()) else { return Vec::new() };
        let corners = route.ahead().iter().take_while(|corner| corner.along < last.leave);
        let end = route.point_at(here, last.leave).0;
        [here].into_iter().chain(corners.map(|corner| corner.point())).chain([end]).collect()
    }

    /// The middle of the narrow ground that a body has asked for and been refused, and whether
    /// that is as short as a doorway.
    /// It is for the `foeman` crate, and is not promised.
    #[doc(hidden)]
    pub fn choke_ahead(&self, id: BodyId) -> Option<(DVec3, bool)> {
        let agent = self.bodies.get(id).ok()?.agent().filter(|it| it.claim.refusal.is_some())?;
        let (route, radius) = (&agent.itinerary.route, agent.def.radius);
        let stretch = agent.narrows.stretches().get(agent.claim.granted)?;
        let middle = || route.point_at(agent.place.point(), 0.5 * (stretch.enter + stretch.leave));
        (!route.is_empty()).then(|| (middle().0, stretch.door_axis(radius).is_some()))
    }
}
