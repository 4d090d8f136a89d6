//! The only place where a mind's questions about the ground become navigation queries.

use foeman_base::Rng;
use foeman_cast::{Personality, flat, level};
use foeman_nav::{Access, Flood, Query, Search, Spot, Surface};
use glam::{DVec2, DVec3};

use super::{AgentView, Scene};

/// A random walk stops this far along a leg that meets a wall, so as not to end flat against it.
const SHORT_OF_WALL: f64 = 0.8;

/// The ground as one body can use it.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    surface: &'a Surface,
    access: &'a Access,
    here: Spot,
    /// How far off the ground a point may be and still stand for the ground beneath it.
    slack: f64,
    /// The surface is still being built, and has only the ground nearby. Any point may be in reach.
    is_partial: bool,
}

impl Scene {
    /// None while the body is off the ground altogether.
    pub fn ground<'a>(&'a self, me: &AgentView<'a>) -> Option<Ground<'a>> {
        let (surface, here) = self.crowd.spot(me.agent.body?)?;
        let is_partial = surface.is_stand_in();
        let (surface, access) = (self.level.surface(surface), &me.personality.body.access);
        let slack = me.body.height + me.body.radius + me.cruising_altitude();
        Some(Ground { surface, access, here, slack, is_partial })
    }

    /// The ground nearest a point, for a body that is not there yet.
    pub fn ground_at<'a>(&'a self, kind: &'a Personality, point: DVec3) -> Option<Ground<'a>> {
        let (surface, body) = (self.level.surface_for(kind.size())?, &kind.body);
        let slack = body.height + body.radius + kind.cruising_altitude();
        let here = surface.nearest(point, slack)?;
        Some(Ground { surface, access: &body.access, here, slack, is_partial: false })
    }

    /// Where the agent would end up walking straight from `point` by `offset`, stopping at walls.
    pub fn beside(&self, me: &AgentView<'_>, point: DVec3, offset: DVec2) -> DVec3 {
        let (ground, to) =
            (self.ground(me).and_then(|it| it.moved_to(point)), point + level(offset));
        ground.map_or(to, |ground| ground.walk(to).0.here())
    }

    /// Whether a body put on this ground would be clear of all others.
    pub fn has_room_for(&self, kind: &Personality, at: DVec3) -> bool {
        /// The largest body radius that the search allows for, in metres.
        const WIDEST: f64 = 8.0;
        let reach = kind.cruising_altitude() + kind.body.height + ELBOW_ROOM * kind.body.radius;
        let mut is_free = true;
        self.around(at, reach + WIDEST * self.cast.units_per_meter(), |_, _, other, _| {
            is_free &= is_clear_of(kind, other.at - at, other.radius, other.height);
        });
        is_free
    }
}

/// A new body keeps this many times the summed radii from any other.
const ELBOW_ROOM: f64 = 1.25;

/// Whether a new body is clear of another of this size, whose feet are `offset` from its ground.
pub fn is_clear_of(kind: &Personality, offset: DVec3, radius: f64, height: f64) -> bool {
    flat(offset).length() >= ELBOW_ROOM * (kind.body.radius + radius)
        || !(-height..kind.cruising_altitude() + kind.body.height).contains(&offset.y)
}

impl Ground<'_> {
    /// Points that stand for the ground `within` a path's length, each with that length, and their
    /// spacing: `spacing`, or more if it takes that to have no more than about `most`.
    pub fn samples(
        &self,
        flood: &mut Flood,
        within: f64,
        (spacing, most): (f64, usize),
    ) -> (Vec<(DVec3, f64)>, f64) {
        let Some(here) = self.surface.refresh(self.here) else { return (Vec::new(), spacing) };
        flood.spread(self.surface, here, within, self.access).samples(spacing, most)
    }

    /// The length of the path to each point; none where it is more than `within`.
    pub fn ways_to(
        &self,
        flood: &mut Flood,
        within: f64,
        points: impl Iterator<Item = DVec3>,
    ) -> Vec<Option<f64>> {
        let flooded = self
            .surface
            .refresh(self.here)
            .map(|here| flood.spread(self.surface, here, within, self.access));
        let spot = |at: DVec3| {
            (at.distance(self.here()) <= within).then(|| self.surface.nearest(at, self.slack))?
        };
        points.map(|at| flooded.as_ref()?.cost(spot(at)?)).collect()
    }

    /// The ground under the body.
    pub fn here(&self) -> DVec3 {
        self.surface.point(self.here)
    }

    /// Whether the body stands in an area that it avoids.
    pub fn is_forbidden(&self) -> bool {
        self.surface.forbids(self.here, self.access)
    }

    /// The nearest ground that the body does not avoid, and `beyond` further if there is room.
    pub fn way_off(&self, beyond: f64) -> Option<DVec3> {
        let edge = Self { here: self.surface.nearest_allowed(self.here, self.access)?, ..*self };
        let outwards = flat(edge.here() - self.here()).normalize_or_zero();
        Some(edge.walk(edge.here() + level(outwards * beyond)).0.here())
    }

    /// This ground, moved to the spot nearest a point. None if no path could join the two.
    pub fn moved_to(&self, point: DVec3) -> Option<Self> {
        let here = self.surface.nearest(point, self.slack)?;
        self.surface.connected(self.here, here).then_some(Self { here, ..*self })
    }

    /// Whether a path could join this ground to a point, with every door open.
    pub fn may_join(&self, point: DVec3) -> bool {
        self.is_partial || self.moved_to(point).is_some()
    }

    /// Whether a path leads to a point, with the doors as they are.
    pub fn leads_to(&self, search: &mut Search, point: DVec3) -> bool {
        let there = self.surface.nearest(point, self.slack);
        let reaches = |there| search.reachable(self.surface, self.here, there, self.access);
        self.is_partial || there.is_some_and(reaches)
    }

    /// The length of the path to a point.
    pub fn way_to(&self, search: &mut Search, point: DVec3) -> Option<f64> {
        let query = Query::new(self.here, point, self.access);
        self.leads_to(search, point).then(|| search.distance(self.surface, &query))?
    }

    /// A random point with a path no longer than `within`.
    pub fn draw_reachable(
        &self,
        search: &mut Search,
        within: f64,
        random: &mut Rng,
    ) -> Option<DVec3> {
        let spot =
            search.random_point(self.surface, self.here, within, self.access, random.bits())?;
        Some(self.surface.point(spot))
    }

    /// Where a straight walk towards a point ends, and whether it got there.
    pub fn walk(&self, to: DVec3) -> (Self, bool) {
        let ray = self.surface.ray(self.here, flat(to), self.access);
        (Self { here: ray.end, ..*self }, ray.wall.is_none())
    }

    /// Like [`Ground::walk`], but also stops at much costlier ground. For optional moves.
    pub fn walk_avoiding_cost(&self, to: DVec3) -> (Self, bool) {
        let ray = self.surface.wary_ray(self.here, flat(to), self.access);
        (Self { here: ray.end, ..*self }, ray.wall.is_none())
    }

    /// The path cost of a unit of length here; infinite on ground that the body avoids.
    pub fn cost(&self) -> f64 {
        self.surface.cost(self.here, self.access)
    }

    pub fn walk_from(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        Some(self.moved_to(from)?.walk(to).0.here())
    }

    /// A point within `radius` of `centre` that can be walked to from there. Two straight legs
    /// take it round corners, but never through a locked door or the long way round a wall.
    pub fn random_point(&self, centre: DVec3, radius: f64, random: &mut Rng) -> Option<DVec3> {
        let mut ground = self.moved_to(centre)?;
        for _ in 0..2 {
            let (end, is_clear) = ground.walk_avoiding_cost(centre + level(random.in_disc(radius)));
            let short = || ground.walk(ground.here().lerp(end.here(), SHORT_OF_WALL)).0;
            ground = if is_clear { end } else { short() };
        }
        Some(ground.here())
    }
}
