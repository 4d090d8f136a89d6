//! The crowd, and what a game may tell it and ask of it.

use foeman_nav::{Level, Spot, SurfaceId};
use foeman_pack::Pack;
use glam::{DVec2, DVec3};

use crate::agent::Agent;
use crate::bodies::{Bodies, BodyId, Player, Slot, push_snugly};
use crate::def::{BodyDef, Mover, Navigation};
use crate::error::{CrowdError, finite, not_negative, require};
use crate::grid::Grid;
use crate::kind::Kind;
use crate::locomotion::Locomotion;
use crate::order::Order;
use crate::pairs::Pairs;
use crate::pilot::flight::Wings;
use crate::pilot::task::{Journey, Purpose, Task};
use crate::pilot::whiskers::{Whisker, WhiskerHit, WhiskerId};
use crate::plane::{flat, raised};
use crate::presence::{Presence, Stance};
use crate::report::{Body, Counters, CrowdEvent};
use crate::request::{Facing, Steering, Trip, TripId};
use crate::route::{Changes, Planner};
use crate::scene::Outbox;
use crate::scratch::Scratch;
use crate::step::Bench;
use crate::traffic::Tally;

/// Settings for a whole crowd.
#[derive(Clone, Copy, Debug, PartialEq, Pack)]
#[non_exhaustive]
pub struct CrowdSettings {
    /// The same seed and calls give the same movement.
    pub seed: u64,
    /// Nodes of route search in a step. A search that it cuts short goes on in the next step, and
    /// other requests wait their turn.
    pub search_budget: u64,
}

impl Default for CrowdSettings {
    fn default() -> Self {
        Self { seed: 0, search_budget: 16_000 }
    }
}

/// Bodies that move through one level among each other.
///
/// Pass the same level to every call. With the `threads` feature, a step runs on rayon's current
/// pool and gives the same bits as on one thread.
#[derive(Clone, Default, Pack)]
pub struct Crowd {
    pub(crate) settings: CrowdSettings,
    pub(crate) now: f64,
    pub(crate) next_round: f64,
    pub(crate) trips: u64,

    pub(crate) bodies: Bodies,
    /// By slot, as of the last tick.
    pub(crate) presences: Vec<Presence>,
    #[pack(skip)]
    pub(crate) bench: Scratch<Bench>,
    pub(crate) order: Order,
    pub(crate) grid: Grid,
    pub(crate) grid_is_stale: bool,

    /// The three below follow from the bodies, and are worked out again when this is set.
    pub(crate) roster_changed: bool,
    pub(crate) widest: f64,
    pub(crate) fastest: f64,
    /// The slots of players, and of agents that the game moves.
    pub(crate) reported: Vec<usize>,

    pub(crate) changes: Changes,
    pub(crate) planner: Planner,
    pub(crate) traffic: Tally,
    pub(crate) pairs: Pairs,
    pub(crate) outbox: Outbox,
    pub(crate) events: Vec<CrowdEvent>,
    pub(crate) counters: Counters,
}

impl std::fmt::Debug for Crowd {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Crowd").field("seconds", &self.now).finish_non_exhaustive()
    }
}

/// Adding and removing.
impl Crowd {
    /// An empty crowd.
    pub fn new(settings: CrowdSettings) -> Self {
        let search_budget = settings.search_budget.max(1);
        Self { settings: CrowdSettings { search_budget, ..settings }, ..Self::default() }
    }

    /// Adds a body at rest, and prepares the level for its size if it is the first of that size.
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
        let (id, facing) = (self.bodies.next_id(), facing.normalize_or(DVec2::X));
        let slot = if def.mover == Mover::Player {
            let (radius, height) = (def.radius, def.height);
            Slot::Player(Player {
                id,
                at,
                was_at: at,
                velocity: DVec3::ZERO,
                facing,
                radius,
                height,
            })
        } else {
            let surfaces = Surfaces::prepare(level, def)?;
            let kind = self.bodies.kinds.of(def);
            let mut agent =
                Agent::new(id, kind.clone(), surfaces.own, self.settings.seed, self.now);
            agent.equip(kind, surfaces);
            agent.motion = Locomotion::standing(facing);
            agent.put(level, at);
            agent.appear();
            Slot::Agent(agent)
        };
        self.bodies.insert(slot);
        if self.presences.len() < self.bodies.slots.len() {
            push_snugly(&mut self.presences, Presence::ABSENT);
        }
        self.changed(id);
        Ok(id)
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
        let kind = self.bodies.kinds.of(def);
        match (self.bodies.get_mut(id)?, def.mover == Mover::Player) {
            (Slot::Player(player), true) => {
                (player.radius, player.height) = (def.radius, def.height)
            }
            (Slot::Agent(agent), false) => {
                let surfaces = Surfaces::prepare(level, def)?;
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
        self.changed(id);
        Ok(())
    }

    /// Removes a body. Its trip ends as cancelled, and the ground that it had claimed is freed.
    pub fn remove(&mut self, id: BodyId) -> Result<(), CrowdError> {
        if let Slot::Agent(mut agent) = self.bodies.remove(id)? {
            agent.leave_link(&mut self.outbox);
            agent.begin(Task::Rest, &mut self.outbox);
        }
        self.changed(id);
        Ok(())
    }

    fn changed(&mut self, id: BodyId) {
        self.roster_changed = true;
        self.moved(id);
    }

    fn moved(&mut self, id: BodyId) {
        let slot = self.bodies.slot(id);
        let (old, new) = (self.presences[slot], self.bodies.slots[slot].presence());
        self.grid_is_stale |=
            old.radius != new.radius || old.at.distance(new.at) > 4.0 * new.radius;
        self.grid.follow_one(slot, new.at);
        self.presences[slot] = new;
    }
}

/// Orders.
impl Crowd {
    /// Sends a body on a trip. Any trip that it was on ends as cancelled.
    pub fn go(&mut self, id: BodyId, trip: Trip) -> Result<TripId, CrowdError> {
        trip.validate()?;
        let agent = self.bodies.agent_mut(id)?;
        self.trips += 1;
        let purpose = Purpose::Trip(TripId(self.trips));
        agent.travel(
            Journey { purpose, goal: trip.goal, drift: DVec2::ZERO, within: trip.within },
            &mut self.outbox,
        );
        Ok(TripId(self.trips))
    }

    /// Sets a body steering. Any trip that it was on ends as cancelled.
    pub fn steer(&mut self, id: BodyId, steering: Steering) -> Result<(), CrowdError> {
        steering.validate()?;
        let agent = self.bodies.agent_mut(id)?;
        match (steering, agent.task) {
            (Steering::Pursue { at, velocity, within }, _) => {
                let (drift, within) = (flat(velocity), within.max(agent.def.arrival()));
                agent.travel(
                    Journey { purpose: Purpose::Pursuit, goal: at, drift, within },
                    &mut self.outbox,
                );
            }
            (_, Task::Roam(old))
                if std::mem::discriminant(&old) == std::mem::discriminant(&steering) =>
            {
                agent.task = Task::Roam(steering);
            }
            _ => {
                agent.begin(Task::Roam(steering), &mut self.outbox);
                agent.start_roaming(self.now);
            }
        }
        Ok(())
    }

    /// Brakes a body to rest. From there it steps aside for others, and then goes back.
    pub fn stop(&mut self, id: BodyId) -> Result<(), CrowdError> {
        let agent = self.bodies.agent_mut(id)?;
        // It no longer keeps its last goal from others that are sent there.
        agent.home.sent_to = None;
        if !matches!(agent.task, Task::Rest)
            && !agent.task.journey().is_some_and(Journey::is_return)
        {
            agent.begin(Task::Rest, &mut self.outbox);
        }
        Ok(())
    }

    /// Sets which way a body looks, until this is called again.
    pub fn face(&mut self, id: BodyId, facing: Facing) -> Result<(), CrowdError> {
        facing.validate()?;
        self.bodies.agent_mut(id)?.facing = facing;
        Ok(())
    }

    /// Sets the share of its top speed, from 0 to 1, at which a body travels.
    pub fn set_pace(&mut self, id: BodyId, share: f64) -> Result<(), CrowdError> {
        require((0.0..=1.0).contains(&share), "pace", share, "from 0 to 1")?;
        let agent = self.bodies.agent_mut(id)?;
        agent.held_course.take_if(|_| agent.pace != share);
        agent.pace = share;
        Ok(())
    }

    /// Has a flyer rise or dive to a height above the ground. With none it cruises, and swoops on
    /// what it pursues. It comes down only where there is room. A walker takes no notice.
    pub fn set_altitude(&mut self, id: BodyId, altitude: Option<f64>) -> Result<(), CrowdError> {
        not_negative("altitude", altitude.unwrap_or_default())?;
        if let Some(wings) = &mut self.bodies.agent_mut(id)?.wings {
            wings.asked = altitude;
        }
        Ok(())
    }
}

/// What the game has done.
impl Crowd {
    /// Says where a player, a body that the game moves, or a body on a link really is.
    pub fn report(&mut self, level: &Level, id: BodyId, at: DVec3) -> Result<(), CrowdError> {
        finite("at", at)?;
        match self.bodies.get_mut(id)? {
            Slot::Player(player) => player.at = at,
            Slot::Agent(agent) if agent.is_moved_by_game() || agent.crossing.is_some() => {
                agent.report(level, at, &mut self.outbox);
            }
            _ => return Err(CrowdError::MovedByCrowd),
        }
        self.moved(id);
        Ok(())
    }

    /// Puts any body somewhere else, standing. It plans its way anew from there.
    pub fn teleport(&mut self, level: &Level, id: BodyId, at: DVec3) -> Result<(), CrowdError> {
        finite("at", at)?;
        match self.bodies.get_mut(id)? {
            Slot::Player(player) => (player.at, player.was_at) = (at, at),
            Slot::Agent(agent) => agent.teleport(level, at, &mut self.outbox),
            Slot::Vacant => {}
        }
        self.moved(id);
        Ok(())
    }

    /// Throws a body at this velocity, which fades so that it goes a fifth as far. Walls and other
    /// bodies stop it.
    pub fn knock_back(&mut self, id: BodyId, velocity: DVec2) -> Result<(), CrowdError> {
        finite("velocity", raised(velocity, 0.0))?;
        let agent = self.bodies.agent_mut(id)?;
        (agent.knock, agent.motion.speed, agent.home.at) = (agent.knock + velocity, 0.0, None);
        Ok(())
    }

    /// Says that a body has reached the far end of its link.
    pub fn finish_link(&mut self, level: &Level, id: BodyId) -> Result<(), CrowdError> {
        let agent = self.bodies.agent_mut(id)?;
        if !agent.leave_link(&mut self.outbox) {
            return Err(CrowdError::NotOnLink);
        }
        agent.put(level, agent.position());
        agent.appear();
        self.moved(id);
        Ok(())
    }

    /// Brings the index that [`near`](Self::near) uses up to date with the bodies that were added
    /// or teleported since the last step. Until then, or the next step, that call tries every body.
    /// It is for the `foeman` crate, and is not promised.
    #[doc(hidden)]
    pub fn reindex(&mut self) {
        if std::mem::take(&mut self.grid_is_stale) {
            self.grid.rebuild(&self.presences);
            self.pairs.forget();
        }
    }

    /// The rays that bodies with [`Navigation::GameWhiskers`] asked for in the last step. One that
    /// is not answered before the next step is taken to be clear.
    pub fn rays(&self) -> &[Whisker] {
        &self.outbox.rays
    }

    /// Says what one of the [`rays`](Self::rays) touched.
    pub fn answer_ray(
        &mut self,
        ray: WhiskerId,
        hit: Option<WhiskerHit>,
    ) -> Result<(), CrowdError> {
        if let Some(hit) = hit {
            not_negative("distance", hit.distance)?;
            finite("normal", raised(hit.normal, 0.0))?;
        }
        let feelers = self.bodies.agent_mut(ray.body)?.feelers.as_mut();
        feelers
            .is_some_and(|feelers| feelers.answer(ray, hit))
            .then_some(())
            .ok_or(CrowdError::NoSuchRay)
    }
}

/// Reading.
impl Crowd {
    /// A body as it stands.
    #[inline(always)]
    pub fn body(&self, id: BodyId) -> Result<Body, CrowdError> {
        match self.bodies.get(id)? {
            Slot::Agent(agent) => Ok(agent.body()),
            Slot::Player(player) => Ok(player.body()),
            Slot::Vacant => Err(CrowdError::NoSuchBody),
        }
    }

    /// The surface that an agent walks on and its spot there, for queries of the level. None for a
    /// player, or a body that is far from any ground.
    pub fn spot(&self, id: BodyId) -> Option<(SurfaceId, Spot)> {
        let agent = self.bodies.get(id).ok()?.agent()?;
        Some((agent.surface, agent.place.nearest_spot()?))
    }

    /// The corners that a body has still to pass, with its goal; none if it is going nowhere.
    pub fn route(&self, id: BodyId) -> impl Iterator<Item = DVec3> {
        let agent = self.bodies.get(id).ok().and_then(Slot::agent);
        let route =
            agent.map(|a| if a.escape.is_active() { &a.escape.route } else { &a.itinerary.route });
        route.into_iter().flat_map(|route| route.ahead()).map(|waypoint| waypoint.point())
    }

    /// Visits each body whose centre is within `radius` of a point along the ground, on any floor.
    /// The order is the same on every machine.
    #[inline]
    pub fn near(&self, at: DVec3, radius: f64, mut visit: impl FnMut(BodyId)) {
        self.near_with(at, radius, |id, _, _| visit(id));
    }

    /// As [`near`](Self::near), with each body's place on the ground and its radius. It is for the
    /// `foeman` crate, and is not promised.
    #[doc(hidden)]
    #[inline]
    pub fn near_with(&self, at: DVec3, radius: f64, mut visit: impl FnMut(BodyId, DVec2, f64)) {
        let mut test = |body: &Presence| {
            if body.stance != Stance::Absent
                && body.at.distance_squared(flat(at)) <= radius * radius
            {
                visit(body.id, body.at, body.radius);
            }
        };
        if self.grid_is_stale {
            self.presences.iter().for_each(test);
        } else {
            self.grid.near(flat(at), radius, |entry| test(&self.presences[entry.slot as usize]));
        }
    }

    /// What happened in the last step, and in the calls before it, in order.
    pub fn events(&self) -> &[CrowdEvent] {
        &self.events
    }

    /// The work done so far.
    pub fn counters(&self) -> Counters {
        let (local_searches, queued) = (self.traffic.local_searches, self.planner.queued() as u64);
        Counters { local_searches, queued, ..self.counters }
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
    fn prepare(level: &mut Level, def: &BodyDef) -> Result<Self, CrowdError> {
        let own = level.prepare(def.size_at(def.cruising_altitude()))?;
        Ok(Self { own, low: level.prepare(def.size_at(0.0))? })
    }
}

impl Agent {
    fn equip(&mut self, def: Kind, surfaces: Surfaces) {
        let (altitude, asked) = (self.altitude(), self.wings.as_ref().and_then(|it| it.asked));
        self.wings = def.flight.map(|flight| {
            Box::new(Wings { altitude, cruising: flight.altitude, asked, low: surfaces.low })
        });
        let rehearsal = self.rehearsal.take();
        self.rehearsal = (def.mover == Mover::Game)
            .then(|| rehearsal.unwrap_or_else(|| Box::new(self.new_rehearsal())));
        if def.navigation == Navigation::Path {
            self.feelers = None;
        } else {
            self.feelers.get_or_insert_default();
        }
        let footwork = self.footwork.take().filter(|_| def.gait == self.def.gait);
        self.footwork = def.gait.map(|_| footwork.unwrap_or_default());
        (self.def, self.surface) = (def, surfaces.own);
    }
}
