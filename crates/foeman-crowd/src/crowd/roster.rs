//! Adding bodies, changing what they are, and removing them.

use foeman_nav::{Level, SurfaceId};
use glam::{DVec2, DVec3};

use super::Crowd;
use super::preparing::{Preparing, Wait};
use crate::agent::{Agent, FlightState, Kind, Task};
use crate::bodies::{Player, Slot};
use crate::def::{BodyDef, Mover, Navigation, Space};
use crate::error::{CrowdError, finite};
use crate::id::BodyId;
use crate::locomotion::Locomotion;
use crate::plane::{flat, raised};
use crate::report::Outcome;
use crate::rovers::Rover;

impl Crowd {
    /// Adds a body at rest, and prepares the level for its size if it is the first of that size.
    /// After the crowd's first second, a large level is prepared over the steps that follow, and the
    /// body's routes wait for that.
    ///
    /// One that is put just off the ground that it can stand on moves on to it. A flyer that is
    /// put on the ground takes off.
    pub fn add(
        &mut self,
        level: &mut Level,
        def: &BodyDef,
        at: DVec3,
        facing: DVec2,
    ) -> Result<BodyId, CrowdError> {
        def.validate()?;
        finite("at", at)?;
        finite("facing", raised(facing, 0.0))?;
        let facing = facing.normalize_or(DVec2::X);
        let id = if def.mover == Mover::Player {
            let (radius, height, velocity) = (def.radius, def.height, DVec3::ZERO);
            self.bodies.insert(|id| {
                Slot::Player(Player { id, at, was_at: at, velocity, facing, radius, height })
            })
        } else {
            let surfaces = self.prepare(level, def, at, self.building_budget())?;
            let id = self.bodies.slot_of.insert(0);
            self.enter(level, (id, def), surfaces, (at, facing));
            id
        };
        (self.roster_changed, self.grid_is_stale) = (true, true);
        Ok(id)
    }

    /// The surfaces that a kind of body needs; none if it moves in another space.
    fn prepare(
        &mut self,
        level: &mut Level,
        def: &BodyDef,
        at: DVec3,
        budget: Option<u64>,
    ) -> Result<Option<Surfaces>, CrowdError> {
        let is_on_surface = matches!(def.space(level)?, Space::Surface(_));
        is_on_surface
            .then(|| Surfaces::prepare(level, def, flat(at), &mut self.preparing, budget))
            .transpose()
    }

    /// Gives a body to a handle that has none.
    fn enter(
        &mut self,
        level: &Level,
        (id, def): (BodyId, &BodyDef),
        surfaces: Option<Surfaces>,
        (at, facing): (DVec3, DVec2),
    ) {
        let kind = self.bodies.kinds.of(def);
        let Some(surfaces) = surfaces else {
            self.bodies.set_rover(id, self.rovers.all().len());
            return self.rovers.push(Rover::new(id, kind, (at, facing), self.settings.seed));
        };
        let mut agent = Agent::new(id, kind.clone(), surfaces.own, self.settings.seed, self.now);
        agent.equip(kind, surfaces);
        agent.motion = Locomotion::standing(facing);
        agent.put(level, at);
        agent.appear();
        self.bodies.attach(id, Slot::Agent(agent));
        self.preparing.watch(id, [surfaces.own, surfaces.low]);
        self.piles.arrivals.push(id);
    }

    /// Takes a handle's body away, and gives what that was doing.
    fn leave(&mut self, id: BodyId) -> Result<Task, CrowdError> {
        let task = match self.bodies.rover(id) {
            Some(index) => self.rovers.remove(index, &mut self.bodies, &mut self.outbox),
            None => match self.bodies.detach(id)? {
                Slot::Agent(mut agent) => {
                    agent.leave_link(&mut self.outbox);
                    agent.task
                }
                Slot::Player(_) => Task::Rest,
            },
        };
        (self.roster_changed, self.grid_is_stale) = (true, true);
        Ok(task)
    }

    /// Makes anew a body that is a rover, or is to become one.
    fn change_space(
        &mut self,
        level: &mut Level,
        id: BodyId,
        def: &BodyDef,
    ) -> Result<(), CrowdError> {
        let body = self.body(id)?;
        let at = self.landing(id).unwrap_or(body.at);
        let surfaces = self.prepare(level, def, at, None)?;
        let task = self.leave(id)?;
        self.enter(level, (id, def), surfaces, (at, body.facing));
        match (self.rover_mut(id), task) {
            (Some((rover, outbox)), _) => rover.begin(task, outbox),
            (None, Task::Travel(journey)) => {
                self.bodies.agent_mut(id)?.travel(journey, &mut self.outbox)
            }
            (None, Task::Roam(steering)) => self.steer(id, steering)?,
            (None, Task::Rest) => {}
        }
        Ok(())
    }

    /// Gives a body another definition. It carries on with what it was doing. A player cannot
    /// become an agent, nor an agent a player.
    pub fn redefine(
        &mut self,
        level: &mut Level,
        id: BodyId,
        def: &BodyDef,
    ) -> Result<(), CrowdError> {
        def.validate()?;
        let is_player = matches!(self.bodies.get(id), Ok(Slot::Player(_)));
        if (def.mover == Mover::Player) != is_player {
            return self.body(id).and(Err(CrowdError::IsPlayer));
        }
        let kind = self.bodies.kinds.of(def);
        if !is_player {
            let space = def.space(level)?;
            match self.rover_mut(id) {
                Some((rover, _)) if rover.suits(&space) => {
                    rover.redefine(kind);
                    self.rovers.unsettle();
                    return Ok(());
                }
                None if matches!(space, Space::Surface(_)) => {}
                _ => return self.change_space(level, id, def),
            }
        }
        match (self.bodies.get_mut(id)?, def.mover == Mover::Player) {
            (Slot::Player(player), true) => {
                (player.radius, player.height) = (def.radius, def.height)
            }
            (Slot::Agent(agent), false) => {
                // With no budget, since a body that is under way should not stop for a new surface.
                let surfaces =
                    Surfaces::prepare(level, def, agent.place.at, &mut self.preparing, None)?;
                self.preparing.watch(id, [surfaces.own, surfaces.low]);
                let old = &agent.def;
                let same_ways = surfaces.own == agent.surface
                    && def.access == old.access
                    && def.navigation == old.navigation;
                let at = agent.position();
                agent.equip(kind, surfaces);
                if !same_ways {
                    let shown = agent.trace.at;
                    agent.put(level, at);
                    agent.trace.at = shown;
                    agent.forget_route(&mut self.outbox);
                }
            }
            _ => return Err(CrowdError::IsPlayer),
        }
        self.roster_changed = true;
        self.moved(id);
        Ok(())
    }

    /// Removes a body. Its trip ends as cancelled, and the ground that it had claimed is freed.
    pub fn remove(&mut self, id: BodyId) -> Result<(), CrowdError> {
        self.leave(id)?.announce(id, Outcome::Cancelled, &mut self.outbox);
        self.bodies.slot_of.remove(id);
        Ok(())
    }

    pub(super) fn moved(&mut self, id: BodyId) {
        let slot = self.bodies.slot_of[id] as usize;
        let (old, new) = (self.bodies.presences[slot], self.bodies.slots[slot].presence());
        self.grid_is_stale |=
            old.radius != new.radius || old.at.distance(new.at) > 4.0 * new.radius;
        let grid = if old.is_piled { &mut self.piles.grid } else { &mut self.grid };
        grid.follow_one(slot, new.at);
        self.bodies.presences[slot] = new;
    }
}

/// The surfaces that a kind of body needs.
#[derive(Clone, Copy)]
struct Surfaces {
    own: SurfaceId,
    /// A walker's, for a flyer.
    low: SurfaceId,
}

impl Surfaces {
    fn prepare(
        level: &mut Level,
        def: &BodyDef,
        at: DVec2,
        preparing: &mut Preparing,
        budget: Option<u64>,
    ) -> Result<Self, CrowdError> {
        let waits = level.all_or_none(|level| {
            let own = Wait::begin(level, def.size_at(def.cruising_altitude()), budget)?;
            Wait::begin(level, def.size_at(0.0), budget).map(|low| [own, low])
        })?;
        preparing.add(waits);
        let [own, low] = waits.map(|wait| preparing.ground(level, wait.surface, at));
        Ok(Self { own, low })
    }
}

impl Agent {
    fn equip(&mut self, def: Kind, surfaces: Surfaces) {
        let (altitude, asked) = (self.altitude(), self.flying.as_ref().and_then(|it| it.asked));
        self.flying = def.flight.map(|flight| {
            let (cruising, low) = (flight.altitude, surfaces.low);
            Box::new(FlightState { altitude, cruising, asked, low, is_perched: false })
        });
        let prediction = self.prediction.take();
        self.prediction = (def.mover == Mover::Game)
            .then(|| prediction.unwrap_or_else(|| Box::new(self.new_prediction())));
        if def.navigation == Navigation::Path {
            self.feelers = None;
        } else {
            self.feelers.get_or_insert_default();
        }
        let gait_state = self.gait_state.take().filter(|_| def.gait == self.def.gait);
        self.gait_state = def.gait.map(|_| gait_state.unwrap_or_default());
        (self.def, self.surface) = (def, surfaces.own);
    }
}
