//! Finds a gap to descend into, for a flyer that must come down to strike in a crowd.

use foeman_cast::{flat, level, towards, turned};
use foeman_scene::{Known, Station, Way};
use glam::DVec2;

use super::Actor;
use crate::reach::Reach;

/// A flyer's striking position, as shares of its striking distance: horizontal, and vertical.
const OUT: f64 = 0.85;
pub(crate) const UP: f64 = 0.3;
/// Bearings round the target to try for a gap, in order, in degrees from the flyer's own.
const BEARINGS: [f64; 12] =
    [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 120.0, -120.0, 150.0, -150.0, 180.0];

impl Actor<'_> {
    /// Steers a flyer that is too high to strike into a gap by the target. Returns whether it did.
    pub(crate) fn swoops(&mut self, target: &Known, reach: Reach) -> bool {
        let (body, progress) = (&self.me.body, &mut self.mind.progress);
        let held = std::mem::take(&mut progress.is_swooping).then_some(flat(progress.anchor));
        if self.me.personality.body.flight.is_none_or(|it| it.free)
            || self.view.level.is_side_view()
            || reach.is_ranged()
            || !target.visible
            || reach.is_settled(self.distance_to(target))
        {
            return false;
        }
        let offset = body.at - target.at;
        let is_overhead =
            offset.y > reach.stand() && flat(offset).length() < reach.stand() + 2.0 * body.radius;
        let own = towards(target.at, body.at, -body.facing) * (OUT * reach.stand());
        let gaps = BEARINGS.into_iter().map(|degrees| turned(own, degrees));
        let mut gaps = held.into_iter().chain(gaps).take_while(|_| is_overhead || held.is_some());
        let Some(gap) = gaps.find(|&gap| self.has_room_beside(target, gap)) else { return false };
        (self.mind.progress.is_swooping, self.mind.progress.anchor) = (true, level(gap));
        let at = self.view.beside(self.me, target.at, gap);
        self.keep_station(&Station {
            way: Way::Near(body.radius / 2.0),
            velocity: target.velocity,
            altitude: Some(UP * reach.stand()),
            ..Station::at(self.view, self.me, at)
        });
        self.face(target.at);
        true
    }

    fn has_room_beside(&self, target: &Known, offset: DVec2) -> bool {
        let (at, radius) = (self.view.beside(self.me, target.at, offset), self.me.body.radius);
        let mut is_free = flat(at - target.at).distance(offset) < radius;
        let reach = offset.length() + target.height;
        self.view.around(at, reach, |id, _, other, _| {
            is_free &= id == self.me.id || flat(other.at - at).length() >= radius + other.radius;
        });
        is_free
    }
}
