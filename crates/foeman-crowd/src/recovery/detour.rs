//! Ways past something that will not move: round it, or by a route that avoids the passage that it plugs.

use foeman_nav::Spot;
use glam::{DVec2, DVec3};

use super::flood::{Flood, Verdict};
use super::obstruction::{FAR_RADII, Obstruction};
use crate::agent::{Agent, Purpose};
use crate::place::Terrain;
use crate::plane::{flat, raised, rotation, split};
use crate::presence::Presence;
use crate::route::Waypoint;
use crate::scene::Scene;

/// A passage wider than this many radii is not taken to be plugged.
const WIDEST_PLUG_RADII: f64 = 40.0;
const DETOUR_NODES: usize = 600;
/// A place in a gathering is worth a walk if it is this many radii nearer, and found in so many nodes.
const CLOSE_UP_RADII: f64 = 3.0;
const CLOSE_UP_NODES: usize = 120;
/// Beyond this many radii from the goal tails hardly show, and searches would slow a great gathering.
const GATHERING_RADII: f64 = 14.0;
/// The most steps that one step of a detour over costly ground counts as, or the search would not end.
const MOST_TOLL: f64 = 4.0;
/// A detour is cut short only by a line that is clear of bodies by this many times their radii.
const SHORT_CUT_ROOM: f64 = 1.3;

impl Agent {
    /// Looks among the bodies that stand firm for a way back to the route beyond them.
    pub(super) fn go_round(
        &mut self,
        obstruction: &Obstruction,
        spot: Spot,
        flood: &mut Flood,
        scene: &Scene,
    ) -> bool {
        let (me, terrain) = (scene.of(self.id), self.terrain(scene.level));
        let is_closed = |point: DVec3, margin: f64| {
            let at = flat(point);
            let runs_into = |centre: DVec2, radius: f64| {
                at.distance(centre)
                    < (margin * (me.radius + radius))
                        .min(0.99 * me.at.distance(centre).max(me.radius + radius))
            };
            let spread = obstruction.spread;
            let aside = (at - obstruction.at).dot(spread) / spread.length_squared().max(1e-200);
            let mut closed = obstruction.body.is_none()
                && at.distance(obstruction.at + spread * aside.clamp(-1.0, 1.0)) < 1.95 * me.radius;
            scene.others_near(
                &Presence { y: point.y + self.altitude(), ..*me },
                at,
                1.5 * me.radius,
                |other| {
                    closed |= other.stands_firm_against(me) && runs_into(other.at, other.radius);
                },
            );
            closed
        };
        let Some((joins, target)) =
            self.beyond(obstruction, terrain, &|point| is_closed(point, 1.0))
        else {
            return false;
        };
        let judge = |spot: Spot, point: DVec3| match point.distance(target) {
            _ if is_closed(point, 1.1) => Verdict::Closed,
            near if near < me.radius && terrain.reach(spot, flat(target)).is_some() => {
                Verdict::Goal
            }
            far => {
                Verdict::Open { toll: terrain.cost(spot).min(MOST_TOLL) - 1.0, estimate: 1.2 * far }
            }
        };
        if !flood.search(terrain, spot, self.motion.facing, DETOUR_NODES, judge) {
            return false;
        }
        flood.way.push(Waypoint::pinned(target));
        self.itinerary.route.set_start(joins, &flood.way, &scene.pools.routes);
        self.itinerary.is_detour = obstruction.body.is_some();
        true
    }

    /// Looks along the edge of those who have gathered at a trip's goal for a place nearer to it. If
    /// each stopped behind the first that it met, they would stand in long tails.
    pub(super) fn close_up(&mut self, spot: Spot, flood: &mut Flood, scene: &Scene) -> bool {
        let (me, terrain) = (scene.of(self.id), self.terrain(scene.level));
        let route = &self.itinerary.route;
        let is_trip = self.task.journey().is_some_and(|it| matches!(it.purpose, Purpose::Trip(_)));
        let end = route.end().at;
        let wanted = me.at.distance(end) - CLOSE_UP_RADII * me.radius;
        let judge = |spot: Spot, point: DVec3| {
            let (at, mut is_taken) = (flat(point), false);
            scene.others_near(
                &Presence { y: point.y + self.altitude(), ..*me },
                at,
                me.radius,
                |other| {
                    is_taken |= other.stands_firm_against(me)
                        && at.distance(other.at) < me.at.distance(other.at);
                },
            );
            match at.distance(end) - wanted {
                _ if is_taken => Verdict::Closed,
                left if left <= 0.0 && terrain.reach(spot, end).is_some() => Verdict::Goal,
                left => Verdict::Open { toll: 0.0, estimate: 3.0 * left.max(0.0) },
            }
        };
        let joins = route.next_index() + route.ahead().len() - 1;
        let found = is_trip
            && (f64::from(me.within).max(me.radius)..GATHERING_RADII * me.radius).contains(&wanted)
            && terrain.reach(spot, end).is_some()
            && flood.search(terrain, spot, self.motion.facing, CLOSE_UP_NODES, judge);
        if found {
            self.itinerary.route.set_start(joins, &flood.way, &scene.pools.routes);
        }
        found
    }

    /// Leaves out the corners of a detour that lead round bodies which have gone.
    #[cold]
    pub(crate) fn shorten_detour(&mut self, spot: Spot, scene: &Scene) {
        let (me, terrain) = (scene.of(self.id), self.terrain(scene.level));
        let is_free = |to: DVec2| {
            let ((way, length), mut is_free) = (split(to - me.at, DVec2::X), true);
            scene.others_near(me, me.at.midpoint(to), 0.5 * length + 2.0 * me.radius, |other| {
                let nearest = me.at + way * way.dot(other.at - me.at).clamp(0.0, length);
                is_free &= !other.stands_firm_against(me)
                    || nearest.distance(other.at) > SHORT_CUT_ROOM * (me.radius + other.radius);
            });
            is_free
        };
        let is_needless = |legs: &[Waypoint]| {
            legs.iter().all(Waypoint::is_pinned)
                && is_free(legs[1].at)
                && terrain.may_cut_corner(spot, legs[0].point(), legs[1].point())
        };
        let route = &self.itinerary.route;
        let needless = route.ahead_on_foot().windows(2).take_while(|it| is_needless(it)).count();
        self.itinerary.is_detour = route.next().is_pinned();
        if needless > 0 {
            self.itinerary.route.head_for(self.itinerary.route.next_index() + needless);
            self.route_changed();
        }
    }

    /// The first free point of the route past the obstruction, or else the nearest free place
    /// within the journey's distance of its goal; with the waypoint that follows it.
    fn beyond(
        &self,
        obstruction: &Obstruction,
        terrain: Terrain,
        is_closed: &dyn Fn(DVec3) -> bool,
    ) -> Option<(usize, DVec3)> {
        let (route, journey, body) =
            (&self.itinerary.route, self.task.journey()?, self.place.point());
        let last = route.halt().along.min(route.end().along - journey.within);
        let first = obstruction.along + obstruction.radius + terrain.radius;
        let alongs = (0..FAR_RADII as u32).map(|i| first + f64::from(i) * terrain.radius);
        let mut points =
            alongs.map(|along| along.min(last)).map(|along| (along, route.point_at(body, along).0));
        if let Some((along, point)) =
            points.find(|(along, point)| *along > obstruction.along && !is_closed(*point))
        {
            let passed = route.ahead().iter().take_while(|waypoint| waypoint.along < along).count();
            return Some((route.next_index() + passed, point));
        }
        let goal = terrain.nearest(route.end().point(), 1.0).filter(|_| journey.within > 0.0)?;
        let distance = self.stopping_distance(journey);
        let towards_me = (self.place.at - goal.at()).normalize_or(DVec2::X);
        let turns = (1..=12)
            .flat_map(|i| [i, -i])
            .map(|i| rotation(std::f64::consts::PI * f64::from(i) / 12.0));
        let ring = turns.map(|turn| flat(journey.goal) + towards_me.rotate(turn) * distance);
        let mut places =
            ring.filter_map(|at| terrain.reach(goal, at)).map(|spot| terrain.surface.point(spot));
        Some((
            route.next_index() + route.ahead().len() - 1,
            places.find(|point| !is_closed(*point))?,
        ))
    }

    /// A line from wall to wall across the narrowest place that the obstruction covers.
    pub(super) fn barrier_at(
        &self,
        obstruction: &Obstruction,
        terrain: Terrain,
    ) -> Option<[DVec3; 2]> {
        let (route, radius) = (&self.itinerary.route, terrain.radius);
        let across = |step: u32| {
            let along =
                obstruction.along + (obstruction.radius + 2.0 * radius) * f64::from(step) / 4.0;
            let (point, way) = route.point_at(self.place.point(), along);
            let spot = terrain.nearest(point, 1.0).filter(|_| along < route.end().along)?;
            let end = |side: DVec2| {
                let (distance, _) = terrain.wall(spot, side, WIDEST_PLUG_RADII * radius)?;
                Some(raised(spot.at() + side * (distance + 0.5 * radius), point.y))
            };
            Some([end(way.perp())?, end(-way.perp())?])
        };
        let width = |[a, b]: &[DVec3; 2]| a.distance_squared(*b);
        (0..=8).filter_map(across).min_by(|a, b| width(a).total_cmp(&width(b)))
    }
}
