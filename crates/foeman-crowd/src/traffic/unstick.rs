//! What a stuck body tries: to have the others make way, to go round, or to take another route.

use foeman_nav::Spot;
use glam::{DVec2, DVec3, Vec2};

use super::flood::{Flood, Verdict};
use crate::agent::Agent;
use crate::bodies::BodyId;
use crate::pilot::progress::MOST_TRIES;
use crate::place::Terrain;
use crate::plane::{flat, raised, rotation};
use crate::presence::{Presence, Stance};
use crate::route::{Need, Waypoint};
use crate::scene::{Outbox, Scene};

/// Seconds for which a stuck body claims the ground ahead.
const SHOVE_SECONDS: f64 = 1.5;
/// Seconds stuck in a press of bodies after which the game's physics is taken to be the cause.
const PRESSED_SECONDS: f64 = 4.0;
/// How far ahead, in radii, it looks for the cause: at first, and then.
const NEAR_RADII: f64 = 3.0;
const FAR_RADII: f64 = 40.0;
/// A passage wider than this many radii is not taken to be plugged.
const WIDEST_PLUG_RADII: f64 = 40.0;
/// Tries at something that moves which count as one.
const LIGHT_TRIES: u8 = 4;
/// Seconds of waiting for its turn after which a body looks whether the way is plugged.
const WAITED_SECONDS: f64 = 1.5;
const MOST_BARRIERS: usize = 8;
const DETOUR_NODES: usize = 600;

/// Something on the route that will not move.
#[derive(Clone, Copy)]
struct Obstruction {
    at: DVec2,
    radius: f64,
    /// It reaches this far to either side, as a wall does.
    spread: DVec2,
    /// Where the route first meets it.
    along: f64,
    /// None for something that only the game's physics knows of.
    body: Option<BodyId>,
    /// It is a body that was sent to the same place.
    rival: bool,
    is_moving: bool,
}

impl Agent {
    pub(super) fn wants_unsticking(&self, scene: &Scene) -> bool {
        let progress = &self.progress;
        let by = self.dodge.by.and_then(|id| scene.presence(id));
        let has_waited = self.has_waited(scene);
        let slowed = self.dodge.most_speed < 0.5 * self.cruise();
        let is_return = self.task.journey().is_some_and(|journey| journey.is_return());
        // There is no need to wait and see whether one who stands will go on standing.
        let by_one_who_stands =
            slowed && !is_return && by.is_some_and(|by| by.stance == Stance::Parked)
                || progress.is_hindered()
                    && by.is_some_and(|by| by.was_there_before(&scene.presences[self.id.index()]));
        (progress.is_crowded()
            || !progress.is_paused()
                && (progress.is_stalled()
                    || progress.is_held_long()
                    || by_one_who_stands
                    || has_waited))
            && scene.has_come(progress.next_try)
            && self.task.journey().is_some()
            && !self.itinerary.route.is_empty()
            && (progress.is_plugged
                || has_waited
                || !self.escape.is_active() && !self.claim.is_waiting())
            && self.crossing.is_none()
    }

    fn has_waited(&self, scene: &Scene) -> bool {
        self.claim.refusal.is_some_and(|refusal| refusal.waited(scene.now) > WAITED_SECONDS)
    }

    pub(super) fn unstick(&mut self, flood: &mut Flood, scene: &Scene, outbox: &mut Outbox) {
        let Some(spot) = self.place.spot() else { return };
        let me = &scene.presences[self.id.index()];
        self.progress.next_try = scene.now + 0.5;
        let mut in_a_press = false;
        scene.others_near(me, me.at, 1.75 * me.radius, |other| {
            in_a_press |= !other.stands_firm_against(me)
        });
        let unseen =
            || (self.is_moved_by_game() && self.progress.is_stalled()).then(|| self.phantom());
        let pressed_long = self.progress.stalled_for() > PRESSED_SECONDS;
        let ahead = self
            .firm_body_ahead(me, scene)
            .or_else(|| unseen().filter(|_| !in_a_press || pressed_long));
        self.progress.is_plugged = false;
        match ahead {
            Some(obstruction) => self.get_past(obstruction, spot, flood, scene, outbox),
            None if self.claim.is_waiting() || self.escape.is_active() => {}
            None if self.progress.is_crowded() => self.progress.rest(),
            None if self.dodge.queues && !self.progress.is_stalled() => {}
            None if in_a_press || self.dodge.by.is_some() => {
                self.claim.shove_until = scene.now + SHOVE_SECONDS
            }
            None if self.follows_routes() => self.itinerary.ask(Need::Repair, self.id, outbox),
            None => {}
        }
    }

    fn firm_body_ahead(&self, me: &Presence, scene: &Scene) -> Option<Obstruction> {
        let route = &self.itinerary.route;
        let here = route.along(me.at);
        let radii = if self.progress.is_held_long() || self.has_waited(scene) {
            FAR_RADII
        } else {
            NEAR_RADII
        };
        let last = (here + radii * me.radius)
            .min(route.halt().along)
            .min(route.end().along - me.within)
            .max(here);
        let steps = ((last - here) / me.radius) as usize + 1;
        (1..=steps).find_map(|step| {
            let along = here + (last - here) * step as f64 / steps as f64;
            let (point, _) = route.point_at(self.place.point(), along);
            let mut found = None;
            scene.others_near(
                &Presence { y: point.y + self.altitude(), ..*me },
                flat(point),
                1.05 * me.radius,
                |other| {
                    let is_quarry = me.within > 0.0 && other.at.distance(me.goal) < other.radius;
                    let is_moving = other.stance == Stance::Fixed
                        && (other.velocity != DVec2::ZERO || other.way != Vec2::ZERO);
                    // Those who were sent to the same place draw a queue in, and do not plug it.
                    let is_near = along < here + (NEAR_RADII + 1.0) * me.radius
                        || other.stance == Stance::Fixed && !is_moving
                        || self.progress.stalled_for() > 2.0;
                    let counts = other.stance == Stance::Fixed
                        || !self.claim.is_waiting() && !self.escape.is_active();
                    if other.stands_firm_against(me) && !is_quarry && is_near && counts {
                        let rival = other.stance != Stance::Fixed;
                        found = Some(Obstruction {
                            at: other.at,
                            radius: other.radius,
                            spread: DVec2::ZERO,
                            along,
                            body: Some(other.id),
                            rival,
                            is_moving,
                        });
                    }
                },
            );
            found
        })
    }

    /// The game will not let the body on, so something is taken to stand just ahead: something
    /// bigger after each try that fails.
    fn phantom(&self) -> Obstruction {
        let (radius, progress) = (self.def.radius, &self.progress);
        let (from, way) = match progress.tries {
            0 => (self.place.at, self.motion.heading),
            _ => (progress.tried_at, progress.tried_way),
        };
        let at = from + way * 2.0 * radius;
        let spread = way.perp() * radius * f64::from((progress.tries.min(MOST_TRIES) + 1).pow(2));
        let along = self.itinerary.route.along(self.place.at) + 0.5 * self.def.radius;
        Obstruction { at, radius, spread, along, body: None, rival: false, is_moving: false }
    }

    fn get_past(
        &mut self,
        obstruction: Obstruction,
        spot: Spot,
        flood: &mut Flood,
        scene: &Scene,
        outbox: &mut Outbox,
    ) {
        let progress = &mut self.progress;
        if progress.tries == 0 {
            (progress.tried_at, progress.tried_way) = (self.place.at, self.motion.heading);
        }
        progress.light_tries =
            if obstruction.is_moving { (progress.light_tries + 1) % LIGHT_TRIES } else { 0 };
        progress.tries += u8::from(progress.light_tries == 0);
        progress.blocker = obstruction.body;
        let may_try = progress.tries <= MOST_TRIES && self.follows_routes();
        if may_try && self.go_round(&obstruction, spot, flood, scene) {
            self.progress.rest();
            return self.route_changed();
        }
        if let Some(on) = obstruction.body.filter(|_| obstruction.rival) {
            return self.crowded_out(on, scene.now, outbox);
        }
        let may_try = may_try && self.itinerary.barriers.len() < MOST_BARRIERS;
        match self.barrier_at(&obstruction, self.terrain(scene.level)).filter(|_| may_try) {
            Some(barrier) => {
                self.itinerary.barriers.push(barrier);
                self.itinerary.ask(Need::Plan, self.id, outbox);
            }
            None => self.wait_at_plug(scene.now, outbox),
        }
    }

    /// Looks among the bodies that stand firm for a way back to the route beyond them.
    fn go_round(
        &mut self,
        obstruction: &Obstruction,
        spot: Spot,
        flood: &mut Flood,
        scene: &Scene,
    ) -> bool {
        let (me, terrain) = (&scene.presences[self.id.index()], self.terrain(scene.level));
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
            far => Verdict::Open { toll: 0.0, estimate: 1.2 * far },
        };
        if !flood.search(terrain, spot, self.motion.facing, DETOUR_NODES, judge) {
            return false;
        }
        flood.way.push(Waypoint { pinned: true, ..Waypoint::new(target) });
        self.itinerary.route.set_start(joins, flood.way.iter().copied());
        true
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
    fn barrier_at(&self, obstruction: &Obstruction, terrain: Terrain) -> Option<[DVec3; 2]> {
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
