//! Everything that a moving body keeps from tick to tick.

use foeman_nav::{Level, LinkId, Spot, SurfaceId};
use foeman_pack::Pack;
use glam::{DVec2, DVec3, Vec2};

use crate::avoid::Dodge;
use crate::bodies::BodyId;
use crate::def::{BodyDef, Mover, Navigation};
use crate::dice::Dice;
use crate::gait::Footwork;
use crate::locomotion::Locomotion;
use crate::pilot::Course;
use crate::pilot::flight::Wings;
use crate::pilot::progress::Progress;
use crate::pilot::roam::Roam;
use crate::pilot::task::{Home, Journey, Task};
use crate::pilot::whiskers::Feelers;
use crate::place::{Footing, Place, Terrain};
use crate::plane::{flat, raised};
use crate::presence::{Presence, Stance};
use crate::report::{Body, Status};
use crate::request::{Facing, Steering};
use crate::route::Itinerary;
use crate::scene::BEAT;
use crate::traffic::{Claim, Escape, Narrows};

#[derive(Clone, Debug, Pack)]
pub(crate) struct Agent {
    pub(crate) id: BodyId,
    pub(crate) def: BodyDef,
    pub(crate) surface: SurfaceId,
    pub(crate) place: Place,
    /// Where it was when this tick began.
    pub(crate) from: Place,
    pub(crate) motion: Locomotion,
    /// See [`Presence::way`].
    pub(crate) way: Vec2,
    /// What is left of a blow, which moves it outside its limits.
    pub(crate) knock: DVec2,
    pub(crate) trace: Trace,
    pub(crate) status: Status,
    pub(crate) next_beat: f64,

    pub(crate) task: Task,
    pub(crate) home: Home,
    pub(crate) facing: Facing,
    /// The share of its top speed that it uses.
    pub(crate) pace: f64,
    pub(crate) itinerary: Itinerary,
    /// The most that the corners ahead allow, as of the last beat.
    pub(crate) corner_speed: f64,
    pub(crate) progress: Progress,
    pub(crate) dodge: Dodge,
    /// The course of the last beat, if nothing ahead can change it before the next.
    pub(crate) held_course: Option<Course>,
    /// Set at every other beat.
    pub(crate) is_off_beat: bool,

    pub(crate) narrows: Narrows,
    pub(crate) claim: Claim,
    pub(crate) escape: Escape,
    pub(crate) crossing: Option<Crossing>,

    pub(crate) roam: Roam,
    pub(crate) feelers: Option<Box<Feelers>>,
    pub(crate) wings: Option<Wings>,
    pub(crate) footwork: Footwork,
    pub(crate) dice: Dice,
}

/// What the game sees of a body's movement over a whole step.
#[derive(Clone, Copy, Debug, Pack)]
pub(crate) struct Trace {
    /// Where the game sees it: where it was last reported, if the game moves it.
    pub(crate) at: DVec3,
    /// Where that was at the last step.
    pub(crate) was_at: DVec3,
    pub(crate) velocity: DVec3,
    pub(crate) wanted_velocity: DVec3,
    /// For a body that the game moves: where the step began, to go back to.
    pub(crate) start: Place,
    pub(crate) start_altitude: f64,
}

/// A link in use. The body's place is already at the far end, which keeps others off it.
#[derive(Clone, Copy, Debug, Pack)]
pub(crate) struct Crossing {
    pub(crate) link: LinkId,
}

impl Agent {
    pub(crate) fn new(id: BodyId, def: &BodyDef, surface: SurfaceId, seed: u64, now: f64) -> Self {
        let place = Place { at: DVec2::ZERO, y: 0.0, footing: Footing::Lost };
        let zero = DVec3::ZERO;
        let mut dice = Dice::new(seed, id.bits());
        Self {
            id,
            def: def.clone(),
            surface,
            place,
            from: place,
            motion: Locomotion::standing(DVec2::X),
            way: Vec2::ZERO,
            knock: DVec2::ZERO,
            trace: Trace {
                at: zero,
                was_at: zero,
                velocity: zero,
                wanted_velocity: zero,
                start: place,
                start_altitude: 0.0,
            },
            status: Status::Resting,
            next_beat: now + BEAT * dice.share(),
            task: Task::Rest,
            home: Home::default(),
            facing: Facing::Travel,
            pace: 1.0,
            itinerary: Itinerary::default(),
            corner_speed: f64::INFINITY,
            progress: Progress::default(),
            dodge: Dodge::NONE,
            held_course: None,
            is_off_beat: false,
            narrows: Narrows::default(),
            claim: Claim::default(),
            escape: Escape::default(),
            crossing: None,
            roam: Roam::default(),
            feelers: None,
            wings: None,
            footwork: Footwork::default(),
            dice,
        }
    }

    #[inline]
    pub(crate) fn terrain<'a>(&'a self, level: &'a Level) -> Terrain<'a> {
        self.def.terrain(level, self.surface)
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

    #[inline]
    pub(crate) fn altitude(&self) -> f64 {
        self.wings.as_ref().map_or(0.0, |wings| wings.altitude)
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

    /// Where a journey will take it: its goal, or the end of a route that falls well short of that.
    pub(crate) fn destination(&self, journey: &Journey) -> DVec2 {
        let (goal, route) = (flat(journey.goal), &self.itinerary.route);
        let end = (!self.itinerary.complete && !route.is_empty()).then(|| route.end().at);
        end.filter(|end| end.distance(goal) > journey.within + 2.0 * self.def.radius)
            .unwrap_or(goal)
    }

    pub(crate) fn is_fixed(&self) -> bool {
        self.crossing.is_some() || self.place.spot().is_none() || self.def.limits.top() == 0.0
    }

    #[inline]
    pub(crate) fn stance(&self) -> Stance {
        match self.status {
            _ if self.is_fixed() => Stance::Fixed,
            Status::There => Stance::Holding,
            Status::Yielding { .. } => Stance::Claiming,
            _ if self.progress.is_crowded() => Stance::Crowded,
            _ if self.claim.is_waiting() => Stance::Waiting,
            Status::Resting | Status::Blocked { .. } | Status::Unreachable => Stance::Parked,
            _ if self.progress.is_paused() => Stance::Waiting,
            _ if self.claim.rank.is_some() => Stance::Claiming,
            _ => Stance::Moving,
        }
    }

    #[inline]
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
            within,
            id: self.id,
            rank: self
                .claim
                .rank
                .filter(|_| stance == Stance::Claiming)
                .unwrap_or(self.def.priority),
            stance,
            shoved: 0,
            choke: self
                .narrows
                .choke(self.place.at, self.def.radius, &self.itinerary.route)
                .filter(|_| !self.escape.is_active()),
            flock: match self.task {
                Task::Roam(Steering::Flock { group, .. }) => Some(group),
                _ => None,
            },
        }
    }

    #[inline]
    pub(crate) fn body(&self) -> Body {
        let by_stance = match self.stance() {
            Stance::Absent | Stance::Parked => 1.0,
            Stance::Waiting | Stance::Crowded => 2.0,
            Stance::Moving => 4.0,
            Stance::Holding => 8.0,
            Stance::Claiming | Stance::Fixed => 16.0,
        };
        // Never half or twice as much, so that priority orders bodies only within a stance.
        let priority = f64::from(self.def.priority);
        let by_priority = 1.0 + 0.3 * priority / (priority.abs() + 2.0);
        Body {
            at: self.trace.at,
            altitude: self.altitude(),
            facing: self.motion.facing,
            velocity: self.trace.velocity,
            wanted_velocity: self.trace.wanted_velocity,
            radius: self.def.radius,
            height: self.def.height,
            mass: by_stance * by_priority,
            status: self.status,
            stride: self.footwork.stride,
            searches: self.itinerary.searches,
        }
    }

    pub(crate) fn is_moved_by_game(&self) -> bool {
        self.def.mover == Mover::Game
    }
}

impl BodyDef {
    #[inline]
    pub(crate) fn terrain<'a>(&'a self, level: &'a Level, surface: SurfaceId) -> Terrain<'a> {
        let surface = level.surface(surface);
        Terrain { surface, access: &self.access, radius: self.radius, height: self.height }
    }
}
