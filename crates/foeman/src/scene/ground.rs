//! The only place where a mind's questions about the ground become navigation queries.

use foeman_nav::{Access, Spot, Surface};
use glam::DVec3;

use super::{Me, Scene};
use crate::geometry::flat;
use crate::random::Random;

/// A random walk stops this far along a leg that meets a wall, so as not to end flat against it.
const SHORT_OF_WALL: f64 = 0.8;

/// The ground as one body can use it.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    surface: &'a Surface,
    access: &'a Access,
    here: Spot,
    /// How far off the ground a point may be and still stand for the ground beneath it.
    slack: f64,
}

impl Scene {
    /// None while the body is off the ground altogether.
    pub(crate) fn ground<'a>(&'a self, me: &Me<'a>) -> Option<Ground<'a>> {
        let (surface, here) = self.crowd.spot(me.agent.body?)?;
        let (surface, access) = (self.level.surface(surface), &me.personality.body.access);
        let slack = me.body.height + me.body.radius + me.cruising_altitude();
        Some(Ground { surface, access, here, slack })
    }
}

impl Ground<'_> {
    /// The ground under the body.
    pub(crate) fn here(&self) -> DVec3 {
        self.surface.point(self.here)
    }

    /// The same ground, from the spot nearest a point, if a path could join them.
    pub(crate) fn moved_to(&self, point: DVec3) -> Option<Self> {
        let here = self.surface.nearest(point, self.slack)?;
        self.surface.connected(self.here, here).then_some(Self { here, ..*self })
    }

    /// Where a straight walk towards a point ends, and whether it got there.
    pub(crate) fn walk(&self, to: DVec3) -> (Self, bool) {
        let ray = self.surface.ray(self.here, flat(to), self.access);
        (Self { here: ray.end, ..*self }, ray.wall.is_none())
    }

    pub(crate) fn walk_from(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        Some(self.moved_to(from)?.walk(to).0.here())
    }

    /// A point within `radius` of `centre` that can be walked to from there. Two straight legs
    /// take it round corners, but never through a locked door or the long way round a wall.
    pub(crate) fn random_point(
        &self,
        centre: DVec3,
        radius: f64,
        random: &mut Random,
    ) -> Option<DVec3> {
        let mut ground = self.moved_to(centre)?;
        for _ in 0..2 {
            let (end, is_clear) =
                ground.walk(centre + crate::geometry::level(random.in_disc(radius)));
            let short = || ground.walk(ground.here().lerp(end.here(), SHORT_OF_WALL)).0;
            ground = if is_clear { end } else { short() };
        }
        Some(ground.here())
    }
}
