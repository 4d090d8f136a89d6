//! One rover: what it has been asked to do, and what the game sees of it.

use foeman_base::{Key, Rng};
use foeman_nav::Level;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::Ball;
use super::flyer::Flyer;
use super::runner::Runner;
use super::state::{Moves, State};
use crate::agent::{Journey, Kind, Purpose, Task};
use crate::checks::MOST;
use crate::def::{Mover, Space};
use crate::error::CrowdError;
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::plane::flat;
use crate::report::{Body, Controls, Outcome, Status};
use crate::request::{Facing, Steering, Trip};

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

impl Moves<Flyer> for Rover {
    fn state(&self) -> &State {
        &self.state
    }

    fn manner(&self) -> Option<&Flyer> {
        if let Mode::Flyer(it) = &self.mode { Some(it) } else { None }
    }

    fn parts(&mut self) -> Option<(&State, &mut Flyer)> {
        if let Mode::Flyer(it) = &mut self.mode { Some((&self.state, it)) } else { None }
    }
}

impl Moves<Runner> for Rover {
    fn state(&self) -> &State {
        &self.state
    }

    fn manner(&self) -> Option<&Runner> {
        if let Mode::Runner(it) = &self.mode { Some(it) } else { None }
    }

    fn parts(&mut self) -> Option<(&State, &mut Runner)> {
        if let Mode::Runner(it) = &mut self.mode { Some((&self.state, it)) } else { None }
    }
}
