//! Everything that a moving body keeps from tick to tick. The stages of a tick work on it.

mod claim;
mod course;
mod escape;
mod footing;
mod glance;
mod kind;
mod modes;
mod progress;
mod relocate;
mod sway;
mod task;
mod trace;
mod update_level;

use foeman_base::{Key, Rng};
use foeman_nav::{Level, Spot, SurfaceId};
use glam::{DVec2, DVec3, Vec2};
use serde::{Deserialize, Serialize};

pub(crate) use claim::{Claim, Precedence, Refusal, Standing, Turn};
pub(crate) use course::{Course, Dodge};
pub(crate) use escape::Escape;
use glance::Glance;
pub(crate) use kind::{Kind, Kinds};
pub(crate) use modes::{Crossing, FlightState, Ride, Roam, Scatter, Transit, TransitWay};
pub(crate) use progress::{Progress, Recovery};
use sway::Sway;
pub(crate) use task::{Home, Journey, Purpose, SHUFFLE_RADII, Task};
use trace::{Prediction, Trace};
pub(crate) use update_level::UpdateLevel;

use crate::clock::{DECISION_SECONDS, NEAR_SECONDS};
use crate::def::{BodyDef, Navigation};
use crate::gait::{GaitState, Stride};
use crate::id::BodyId;
use crate::locomotion::{Locomotion, braking_speed};
use crate::memory::{Pool, Pooled};
use crate::narrows::{Found, Narrows};
use crate::place::{Footing, Place, Terrain};
use crate::plane::{flat, raised};
use crate::presence::{Group, Presence, Stance};
use crate::report::{Body, Status};
use crate::request::{Facing, Steering};
use crate::route::{Itinerary, RoutePool};
use crate::whiskers::Feelers;

/// The fields are in the order of use: by the game, in every tick, at each decision, and seldom.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Agent {
    pub(crate) id: BodyId,
    pub(crate) def: Kind,
    pub(crate) trace: Trace,
    pub(crate) motion: Locomotion,
    pub(crate) status: Status,
    /// It is far from every player after this time, if the game has set a level of detail.
    pub(crate) near_until: f64,
    pub(crate) prediction: Option<Box<Prediction>>,
    pub(crate) flying: Option<Box<FlightState>>,
    pub(crate) gait_state: Option<Box<GaitState>>,
    pub(crate) feelers: Option<Box<Feelers>>,
    pub(crate) claim: Pooled<Claim>,
    pub(crate) escape: Pooled<Escape>,
    /// Present while it is piled, and for a moment after.
    pub(crate) scatter: Option<Box<Scatter>>,
    pub(crate) crossing: Option<Crossing>,

    pub(crate) surface: SurfaceId,
    /// Set at every other decision.
    pub(crate) is_odd_decision: bool,
    /// The seconds left of a lunge, in which `knock` does not fade.
    pub(crate) lunging: f32,
    pub(crate) place: Place,
    /// Where it was when this tick began.
    pub(crate) from: Place,
    /// See [`Presence::way`].
    pub(crate) way: Vec2,
    /// What is left of a blow, which moves it outside its limits.
    pub(crate) knock: DVec2,
    pub(crate) next_decision: f64,
    pub(crate) task: Task,
    pub(crate) facing: Facing,
    pub(crate) glance: Glance,
    pub(crate) sway: Sway,
    /// The share of its top speed that it uses.
    pub(crate) pace: f64,
    pub(crate) dodge: Dodge,
    /// The last course, and until when nothing ahead can change it. A decision ends it sooner.
    pub(crate) held_course: Option<(Course, f64)>,

    pub(crate) narrows: Narrows,
    pub(crate) itinerary: Itinerary,
    /// The most that the corners ahead allow, as of the last decision.
    pub(crate) corner_speed: f64,
    /// How its goal has moved of late.
    pub(crate) trend: Vec2,
    pub(crate) progress: Progress,

    pub(crate) home: Home,
    pub(crate) roam: Roam,
    pub(crate) rng: Rng,
    /// Present only with a `crossing`.
    pub(crate) transit: Option<Box<Transit>>,
}

impl Agent {
    pub(crate) fn new(id: BodyId, def: Kind, surface: SurfaceId, seed: u64, now: f64) -> Self {
        let place = Place { at: DVec2::ZERO, y: 0.0, footing: Footing::Lost };
        let mut rng = Rng::new(seed).keyed(Key::from(id).to_bits());
        Self {
            id,
            def,
            surface,
            place,
            from: place,
            motion: Locomotion::standing(DVec2::X),
            way: Vec2::ZERO,
            knock: DVec2::ZERO,
            lunging: 0.0,
            trace: Trace::default(),
            prediction: None,
            status: Status::Resting,
            near_until: now + NEAR_SECONDS,
            next_decision: now + DECISION_SECONDS * rng.share(),
            task: Task::Rest,
            home: Home::default(),
            facing: Facing::Travel,
            glance: Glance::default(),
            sway: Sway::default(),
            pace: 1.0,
            itinerary: Itinerary::default(),
            corner_speed: f64::INFINITY,
            trend: Vec2::ZERO,
            progress: Progress::default(),
            dodge: Dodge::NONE,
            held_course: None,
            is_odd_decision: false,
            narrows: Narrows::NONE,
            claim: Pooled::ABSENT,
            escape: Pooled::ABSENT,
            scatter: None,
            crossing: None,
            roam: Roam::default(),
            feelers: None,
            flying: None,
            gait_state: None,
            transit: None,
            rng,
        }
    }

    #[inline]
    pub(crate) fn terrain<'a>(&'a self, level: &'a Level) -> Terrain<'a> {
        self.def.terrain(level, self.surface)
    }

    /// Moves it over the ground. With nothing to do, it treats much dearer ground as a wall.
    #[inline]
    pub(crate) fn slide(&self, level: &Level, from: Spot, to: DVec2) -> Spot {
        let terrain = self.terrain(level);
        let is_wary = terrain.access.has_costs()
            && matches!(self.task, Task::Rest)
            && self.knock == DVec2::ZERO
            && self.scatter.is_none()
            && !(self.escape.is_active() && self.escape.is_costly);
        if is_wary {
            terrain.surface.slide(from, to, &terrain.surface.wary(from, terrain.access))
        } else {
            terrain.slide(from, to)
        }
    }

    pub(crate) fn start_of_search(&self) -> Option<Spot> {
        self.place.nearest_spot()
    }

    pub(crate) fn follows_routes(&self) -> bool {
        self.def.navigation == Navigation::Path
    }

    pub(crate) fn walks_its_route(&self) -> bool {
        self.follows_routes() && !self.escape.is_active() && !self.itinerary.route.is_empty()
    }

    /// Infinite if it walks no route.
    pub(crate) fn distance_to_corner(&self) -> f64 {
        let corner = self.walks_its_route().then(|| self.itinerary.route.next().at);
        corner.map_or(f64::INFINITY, |corner| corner.distance(self.place.at))
    }

    #[inline]
    pub(crate) fn altitude(&self) -> f64 {
        self.flying.as_ref().map_or(0.0, |flying| flying.altitude)
    }

    /// The middle of its underside.
    pub(crate) fn position(&self) -> DVec3 {
        raised(self.place.at, self.place.y + self.altitude())
    }

    /// The speed that it travels at when nothing is in its way.
    #[inline]
    pub(crate) fn cruise(&self) -> f64 {
        let limits = &self.def.limits;
        self.pace * if self.facing == Facing::Travel { limits.forward } else { limits.top() }
    }

    /// The ground distance from the goal at which it aims to stand: a little inside the distance
    /// asked for, so that standing there implies being within it.
    pub(crate) fn stopping_distance(&self, journey: &Journey) -> f64 {
        let inside = journey.within - (0.02 * journey.within).min(0.1 * self.def.radius);
        let rise = self.position().y - journey.goal.y;
        (inside * inside - rise * rise).max(0.0).sqrt()
    }

    pub(crate) fn speed_to_stop_in(&self, distance: f64, seconds: f64) -> f64 {
        let mut braking = self.def.limits.acceleration;
        if let (Some(gait_state), Some(gait)) = (&self.gait_state, &self.def.gait)
            && distance.is_finite()
        {
            braking = braking.min(gait_state.deceleration(gait, self.cruise(), distance));
        }
        let cruise = self.cruise();
        if 2.0 * braking * (distance - cruise * seconds) >= cruise * cruise {
            return cruise.max(self.def.limits.top());
        }
        braking_speed(distance, braking, seconds)
    }

    #[inline]
    pub(crate) fn is_piled(&self) -> bool {
        self.scatter.as_ref().is_some_and(|scatter| scatter.stands_until.is_none())
    }

    /// Where a journey will take it: its goal, or the end of a route that falls well short of that.
    #[inline]
    pub(crate) fn destination(&self, journey: &Journey) -> DVec2 {
        let (goal, route) = (flat(journey.goal), &self.itinerary.route);
        let end = (!self.itinerary.complete && !route.is_empty()).then(|| route.end().at);
        end.filter(|end| end.distance(goal) > journey.within + 2.0 * self.def.radius)
            .unwrap_or(goal)
    }

    #[inline]
    pub(crate) fn is_fixed(&self) -> bool {
        self.crossing.is_some() || self.place.spot().is_none() || self.def.limits.top() == 0.0
    }

    #[inline]
    pub(crate) fn stance(&self) -> Stance {
        match self.status {
            _ if self.is_fixed() => Stance::Fixed,
            Status::There => Stance::Holding,
            Status::AwaitingPlatform => Stance::Waiting,
            Status::Yielding { .. } => Stance::Claiming,
            _ if self.progress.is_crowded() => Stance::Crowded,
            _ if self.claim.refusal.is_some_and(|refusal| refusal.stopped) => Stance::Waiting,
            Status::Resting | Status::Blocked { .. } | Status::Unreachable => Stance::Parked,
            _ if self.progress.is_paused() => Stance::Waiting,
            _ if self.claim.rank.is_some() => Stance::Claiming,
            _ => Stance::Moving,
        }
    }

    #[inline(always)]
    pub(crate) fn presence(&self) -> Presence {
        let stance = self.stance();
        let (goal, within) = match self.task.journey() {
            Some(journey) if !journey.is_return() => (self.destination(journey), journey.within),
            _ => self.home.sent_to.unwrap_or((DVec2::INFINITY, 0.0)),
        };
        Presence {
            at: self.place.at,
            velocity: self.motion.velocity() + self.knock,
            way: self.way,
            goal,
            y: self.place.y + self.altitude(),
            radius: self.def.radius,
            height: self.def.height,
            within: within as f32,
            altitude: self.altitude() as f32,
            id: self.id,
            rank: self
                .claim
                .rank
                .filter(|_| stance == Stance::Claiming)
                .unwrap_or(self.def.priority),
            stance,

            is_piled: self.is_piled(),
            group: self.group(),
        }
    }

    #[inline]
    fn group(&self) -> Group {
        match (&self.task, self.narrows.stretches()) {
            (Task::Roam(Steering::Flock { group, .. }), _) => Group::Flock(*group),
            (_, [first, ..]) if !self.escape.is_active() => {
                let route = &self.itinerary.route;
                Group::Queue(self.narrows.choke(first, self.place.at, self.def.radius, route))
            }
            _ => Group::Nobody,
        }
    }

    #[inline(always)]
    pub(crate) fn body(&self) -> Body {
        let by_stance = match self.stance() {
            Stance::Parked => 1.0,
            Stance::Waiting | Stance::Crowded => 2.0,
            Stance::Moving => 4.0,
            Stance::Holding => 8.0,
            Stance::Claiming | Stance::Fixed => 16.0,
        };
        // Never half or twice as much, so that priority orders bodies only within a stance.
        let priority = f64::from(self.def.priority);
        let by_priority = 1.0 + 0.3 * priority / (priority.abs() + 2.0);
        Body { mass: by_stance * by_priority, searches: self.itinerary.searches, ..self.outward() }
    }

    /// See [`Crowd::outward`](crate::Crowd::outward).
    #[inline(always)]
    pub(crate) fn outward(&self) -> Body {
        Body {
            at: self.trace.at,
            altitude: self.altitude(),
            facing: self.motion.facing,
            velocity: self.trace.velocity,
            wanted_velocity: self.wanted_velocity(),
            radius: self.def.radius,
            height: self.def.height,
            mass: 1.0,
            status: self.status,
            stride: self.stride(),
            searches: 0,
        }
    }

    #[inline]
    pub(crate) fn stride(&self) -> Option<Stride> {
        self.gait_state.as_ref()?.stride
    }

    pub(crate) fn is_on_placed_link(&self) -> bool {
        self.crossing.is_some() && self.transit.is_none()
    }

    pub(crate) fn is_moved_by_game(&self) -> bool {
        self.prediction.is_some()
    }
}

impl BodyDef {
    #[inline]
    pub(crate) fn terrain<'a>(&'a self, level: &'a Level, surface: SurfaceId) -> Terrain<'a> {
        let surface = level.surface(surface);
        Terrain { surface, access: &self.access, radius: self.radius, height: self.height }
    }
}

/// What bodies borrow for as long as they need it, in place of allocating.
#[derive(Default)]
pub(crate) struct Pools {
    pub(crate) claims: Pool<Claim>,
    pub(crate) escapes: Pool<Escape>,
    pub(crate) narrows: Pool<Found>,
    pub(crate) routes: RoutePool,
}
