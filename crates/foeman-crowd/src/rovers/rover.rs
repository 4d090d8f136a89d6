//! One rover: what it has been asked to do, and what the game sees of it.

use foeman_base::{Key, Rng};
use foeman_nav::{Level, LinkId};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::Ball;
use super::flyer::Flyer;
use super::runner::Runner;
use crate::agent::{Journey, Kind, Purpose, Task};
use crate::checks::MOST;
use crate::def::{Mover, Space};
use crate::error::CrowdError;
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::plane::{flat, raised};
use crate::report::{Body, Controls, CrowdEvent, LinkKind, Outcome, Status};
use crate::request::{Facing, Steering, Trip};

/// Seconds in which a knock-back loses most of its speed.
const KNOCK_FADE: f64 = 0.2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rover {
    pub(crate) state: State,
    pub(super) mode: Mode,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Mode {
    Flyer(Flyer),
    Runner(Runner),
}

/// What flyers and runners have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub(super) id: BodyId,
    pub(super) def: Kind,
    pub(super) at: DVec3,
    /// Where it was when the last step began.
    pub(super) was_at: DVec3,
    /// How it really moved in the last step, and how it wanted to.
    pub(super) velocity: DVec3,
    pub(super) wanted_velocity: DVec3,
    pub(super) facing: DVec2,
    pub(super) status: Status,
    pub(super) task: Task,
    /// How the goal of a pursuit moves, upwards too.
    pub(super) goal_velocity: DVec3,
    pub(crate) look: Facing,
    pub(crate) pace: f64,
    /// How far above its goals a flyer has been asked to aim.
    pub(crate) altitude: Option<f64>,
    /// What is left of a blow, and the seconds for which that does not fade.
    pub(super) knock: DVec2,
    pub(super) lunging: f64,
    /// The corners that it has still to pass, the last first. Empty if it has no route.
    pub(super) route: Vec<DVec3>,
    pub(super) needs_route: bool,
    /// It has been put somewhere, and has not yet found its place in the level.
    pub(super) is_misplaced: bool,
    /// The link whose start it has told of.
    pub(super) link: Option<LinkId>,
    /// The goal of its last trip and how near it had to get, while it rests there.
    pub(super) sent_to: Option<(DVec3, f64)>,
    /// Seconds since it last gained on its goal.
    pub(super) stalled: f64,
    pub(super) searches: u64,
    pub(super) rng: Rng,
}

impl Rover {
    pub(crate) fn new(id: BodyId, def: Kind, (at, facing): (DVec3, DVec2), seed: u64) -> Self {
        let mode = if def.flight.is_some() {
            Mode::Flyer(Flyer::default())
        } else {
            Mode::Runner(Runner::default())
        };
        let state = State {
            id,
            def,
            at,
            was_at: at,
            velocity: DVec3::ZERO,
            wanted_velocity: DVec3::ZERO,
            facing,
            status: Status::Resting,
            task: Task::Rest,
            goal_velocity: DVec3::ZERO,
            look: Facing::Travel,
            pace: 1.0,
            altitude: None,
            knock: DVec2::ZERO,
            lunging: 0.0,
            route: Vec::new(),
            needs_route: false,
            is_misplaced: true,
            link: None,
            sent_to: None,
            stalled: 0.0,
            searches: 0,
            rng: Rng::new(seed).keyed(Key::from(id).to_bits()),
        };
        Self { state, mode }
    }

    pub(crate) fn suits(&self, space: &Space) -> bool {
        matches!(
            (&self.mode, space),
            (Mode::Flyer(_), Space::Volume(_)) | (Mode::Runner(_), Space::Ledges(_))
        )
    }

    pub(crate) fn redefine(&mut self, def: Kind) {
        (self.state.def, self.state.is_misplaced, self.state.was_at) = (def, true, self.state.at);
    }

    /// A journey to nearly the same goal carries on with the route, so that a game may send its goal
    /// again every tick.
    pub(crate) fn begin(&mut self, task: Task, outbox: &mut Outbox) {
        let state = &mut self.state;
        state.task.announce(state.id, Outcome::Cancelled, outbox);
        let carries_on = state.task.journey().zip(task.journey()).is_some_and(|(old, new)| {
            old.goal.distance(new.goal)
                <= 0.2 * old.goal.distance(state.at) + 4.0 * state.def.radius
        });
        (state.task, state.goal_velocity, state.sent_to) = (task, DVec3::ZERO, None);
        if !carries_on {
            state.forget_route();
            state.stalled = 0.0;
            if state.link.is_none() {
                state.status = if state.needs_route { Status::Planning } else { Status::Resting };
            }
        }
    }

    pub(crate) fn steer(&mut self, steering: Steering, outbox: &mut Outbox) {
        match (steering, self.state.task) {
            (Steering::Pursue { at, velocity, within }, _) => {
                let (drift, within) = (flat(velocity), within.max(self.state.def.arrival()));
                self.begin(
                    Task::Travel(Journey { purpose: Purpose::Pursuit, goal: at, drift, within }),
                    outbox,
                );
                self.state.goal_velocity = velocity;
            }
            (_, Task::Roam(_)) => self.state.task = Task::Roam(steering),
            _ => self.begin(Task::Roam(steering), outbox),
        }
    }

    pub(crate) fn lunge(&mut self, velocity: DVec2, seconds: f64) {
        if seconds > 0.0 || self.state.lunging > 0.0 {
            (self.state.knock, self.state.lunging) =
                (if seconds > 0.0 { velocity } else { DVec2::ZERO }, seconds);
        }
    }

    pub(crate) fn knock_back(&mut self, velocity: DVec2) {
        self.lunge(DVec2::ZERO, 0.0);
        self.state.knock += velocity;
    }

    fn is_on_placed_link(&self) -> bool {
        self.state.link.is_some_and(|link| !link.is_found())
    }

    pub(crate) fn report(&mut self, at: DVec3) -> Result<(), CrowdError> {
        if self.state.def.mover != Mover::Game && !self.is_on_placed_link() {
            return Err(CrowdError::MovedByCrowd);
        }
        self.state.at = at;
        Ok(())
    }

    pub(crate) fn teleport(&mut self, at: DVec3, outbox: &mut Outbox) {
        let state = &mut self.state;
        state.end_link(outbox);
        (state.at, state.was_at, state.is_misplaced) = (at, at, true);
        (state.knock, state.lunging) = (DVec2::ZERO, 0.0);
        state.forget_route();
        match &mut self.mode {
            Mode::Flyer(flyer) => *flyer = Flyer::default(),
            Mode::Runner(runner) => *runner = Runner::default(),
        }
    }

    pub(crate) fn finish_link(&mut self, outbox: &mut Outbox) -> Result<(), CrowdError> {
        let landing =
            self.landing().filter(|_| self.is_on_placed_link()).ok_or(CrowdError::NotOnLink)?;
        self.teleport(landing, outbox);
        Ok(())
    }

    pub(crate) fn landing(&self) -> Option<DVec3> {
        if let Mode::Runner(runner) = &self.mode { runner.landing() } else { None }
    }

    pub(crate) fn route(&self) -> &[DVec3] {
        &self.state.route
    }

    pub(crate) fn controls(&self) -> Controls {
        let run = flat(self.state.wanted_velocity);
        match &self.mode {
            Mode::Runner(runner) => runner.controls(&self.state),
            Mode::Flyer(_) => {
                Controls { run, climb: Some(self.state.wanted_velocity.y), ..Controls::default() }
            }
        }
    }

    #[inline]
    pub(crate) fn body(&self) -> Body {
        let State { at, facing, velocity, wanted_velocity, status, searches, ref def, .. } =
            self.state;
        let (radius, height) =
            (def.radius, if def.flight.is_some() { def.radius } else { def.height });
        let mass = if status == Status::Resting { 1.0 } else { 4.0 };
        Body {
            at,
            altitude: 0.0,
            facing,
            velocity,
            wanted_velocity,
            radius,
            height,
            mass,
            status,
            stride: None,
            searches,
        }
    }

    pub(super) fn ball(&self) -> Ball {
        let State { id, at, ref def, .. } = self.state;
        let (velocity, standing, is_flyer) = match &self.mode {
            Mode::Flyer(flyer) => (flyer.heading, flyer.standing(&self.state), true),
            Mode::Runner(_) => (self.state.velocity, 0, false),
        };
        Ball {
            at,
            velocity,
            radius: def.radius,
            rank: (standing << 32) + i64::from(def.priority),
            id,
            is_flyer,
        }
    }

    pub(super) fn is_sound(&self, level: &Level) -> bool {
        let state = &self.state;
        let is_asked_well = match state.task {
            Task::Rest => true,
            Task::Travel(journey) => {
                Trip::to(journey.goal).within(journey.within).validate().is_ok()
            }
            Task::Roam(steering) => steering.validate().is_ok(),
        };
        let is_in_its_space = || match (state.def.space(level), &self.mode) {
            (Ok(Space::Volume(_)), Mode::Flyer(flyer)) => flyer.is_sound(),
            (Ok(Space::Ledges(_)), Mode::Runner(_)) => true,
            _ => false,
        };
        state.def.validate().is_ok()
            && is_asked_well
            && state
                .route
                .iter()
                .chain([&state.at, &state.was_at])
                .all(|point| point.abs().max_element() < 1e13)
            && (0.0..=1.0).contains(&state.pace)
            && state.searches < MOST
            && is_in_its_space()
    }
}

impl State {
    #[inline]
    pub(super) fn cruise(&self) -> f64 {
        self.pace * self.def.limits.forward
    }

    pub(super) fn is_moved_by_game(&self) -> bool {
        self.def.mover == Mover::Game
    }

    pub(super) fn forget_route(&mut self) {
        self.route.clear();
        self.needs_route = self.task.journey().is_some();
    }

    /// Where it is bound or was sent, and how near it means to get.
    pub(super) fn destination(&self) -> Option<(DVec3, f64)> {
        self.task.journey().map(|journey| (journey.goal, journey.within)).or(self.sent_to)
    }

    /// Ends a trip. A pursuit has no ending, and only shows this status.
    pub(super) fn end_trip(&mut self, outcome: Outcome, outbox: &mut Outbox) {
        let Some(&journey) = self.task.journey() else { return };
        self.status = match outcome {
            _ if journey.purpose != Purpose::Pursuit => Status::Resting,
            Outcome::Arrived => Status::There,
            Outcome::Blocked { by } => Status::Blocked { by },
            Outcome::OffMesh => Status::OffMesh,
            _ => Status::Unreachable,
        };
        if journey.purpose != Purpose::Pursuit {
            self.task.announce(self.id, outcome, outbox);
            (self.task, self.sent_to) = (Task::Rest, Some((journey.goal, journey.within)));
            self.forget_route();
        }
    }

    /// Whether it is within a journey's distance of a point, with a clear line between. One that is
    /// not there yet goes a little further in, so that it does not hover at the edge.
    pub(super) fn is_there(&self, journey: &Journey, goal: DVec3, level: &Level) -> bool {
        let within = journey.within * if self.status == Status::There { 1.0 } else { 0.95 };
        let lift = DVec3::Y * if self.def.flight.is_some() { 0.0 } else { 0.5 * self.def.height };
        self.at.distance_squared(goal) <= within * within
            && level
                .ray(goal + lift.max(DVec3::Y * (0.5 * self.def.radius)), self.at + lift)
                .is_none()
    }

    pub(super) fn start_link(
        &mut self,
        link: LinkId,
        kind: Option<LinkKind>,
        to: DVec3,
        outbox: &mut Outbox,
    ) {
        self.end_link(outbox);
        outbox.events.push(CrowdEvent::LinkStarted {
            body: self.id,
            link,
            kind,
            from: self.at,
            to,
        });
        (self.link, self.status) =
            (Some(link), if kind.is_some() { Status::InAir } else { Status::OnLink });
    }

    pub(super) fn end_link(&mut self, outbox: &mut Outbox) {
        if let Some(link) = self.link.take() {
            outbox.events.push(CrowdEvent::LinkEnded { body: self.id, link });
            self.status = Status::Moving;
        }
    }

    /// How far a blow or a lunge moves it in a tick.
    #[inline]
    pub(super) fn take_knock(&mut self, seconds: f64) -> DVec3 {
        if self.knock == DVec2::ZERO {
            return DVec3::ZERO;
        }
        let step =
            self.knock * if self.lunging > 0.0 { seconds.min(self.lunging) } else { seconds };
        self.knock *= if self.lunging > 0.0 {
            f64::from(self.lunging > seconds)
        } else {
            KNOCK_FADE / (KNOCK_FADE + seconds)
        };
        self.lunging = (self.lunging - seconds).max(0.0);
        if self.knock.length() < 0.1 * self.def.radius {
            self.knock = DVec2::ZERO;
        }
        raised(step, 0.0)
    }

    /// The way that it has been asked to look, or else that of a velocity; none to keep its facing.
    #[inline]
    pub(super) fn wanted_facing(&self, velocity: DVec3) -> Option<DVec2> {
        let (way, least) = match self.look {
            Facing::Travel => (flat(velocity), 0.15 * self.cruise()),
            Facing::Direction(direction) => (direction, 0.0),
            Facing::Point(point) => (flat(point - self.at), 0.5 * self.def.radius),
        };
        (way.length_squared() > least * least).then(|| way.normalize())
    }

    /// Returns whether the game has said where it is.
    #[inline]
    pub(super) fn begin_step(&mut self, seconds: f64) -> bool {
        if self.is_moved_by_game() {
            self.velocity = (self.at - self.was_at) / seconds;
        }
        self.was_at = self.at;
        self.is_moved_by_game()
    }

    /// For a body that the game moves, a step only predicts its motion, and the body is then put back.
    #[inline]
    pub(super) fn end_step(&mut self, seconds: f64) {
        self.wanted_velocity = (self.at - self.was_at) / seconds;
        if self.is_moved_by_game() {
            self.at = self.was_at;
        } else {
            self.velocity = self.wanted_velocity;
        }
    }
}
