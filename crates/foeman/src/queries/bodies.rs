//! Where bodies are, and where they are going.

use foeman_base::{AgentId, Name, OrderId};
use foeman_crowd::{Body, BodyId, Controls, Whisker};
use foeman_scene::BodyState;
use glam::{DVec2, DVec3};

use crate::error::{self, Accepted, WorldError};
use crate::record::RecordedPose;
use crate::why::{Doing, Movement};
use crate::world::World;

/// How many agents ahead a walk over all of them asks for their memory.
const FETCH_AHEAD: usize = 8;

/// What a game needs to draw one agent or player. [`World::body`] has the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose<'a> {
    /// Who it is.
    pub agent: AgentId,
    /// Its feet.
    pub at: DVec3,
    /// A unit vector on the ground.
    pub facing: DVec2,
    /// How it moved in the last step.
    pub velocity: DVec3,
    /// The running behavior.
    pub behavior: Option<&'a Name>,
    /// Whom that behavior is aimed at. Under a command: whom it is sent against, or else fights.
    pub target: Option<AgentId>,
}

impl World {
    /// Every living agent and player.
    pub fn poses(&self) -> impl Iterator<Item = Pose<'_>> {
        // Bodies lie in the order of the ground, not of their handles.
        let mut ahead = self.agents().skip(FETCH_AHEAD);
        self.agents().filter_map(move |agent| {
            ahead.next().into_iter().for_each(|soon| self.sim.scene.fetch_body(soon, false));
            self.pose(agent).ok()
        })
    }

    /// Asks the processor for all of one agent's body and for the end of another's route, which it
    /// should have asked for the body of before. It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    #[inline]
    pub fn fetch(&self, later: Option<AgentId>, sooner: Option<AgentId>) {
        later.into_iter().for_each(|id| self.sim.scene.fetch_body(id, true));
        if let Some(body) = sooner.and_then(|id| self.sim.body_of(id).ok()) {
            self.sim.scene.crowd.fetch_route(body);
        }
    }

    /// One living agent or player.
    pub fn pose(&self, id: AgentId) -> Accepted<Pose<'_>> {
        self.sim.body_of(id)?;
        let (_, BodyState { at, facing, velocity, .. }) =
            self.sim.scene.living(id).ok_or(WorldError::Dead)?;
        let (behavior, target) = self.sim.running(id).unzip();
        Ok(Pose { agent: id, at, facing, velocity, behavior, target: target.flatten() })
    }

    /// A living body in full: its wanted velocity, its mass, its stride, and whom it waits for.
    pub fn body(&self, id: AgentId) -> Accepted<Body> {
        let mut body = self.sim.scene.crowd.body(self.sim.body_of(id)?)?;
        let agent = self.sim.agent(id)?;
        body.facing = agent.reported_facing.unwrap_or(body.facing);
        body.height = agent.height(body.height);
        Ok(body)
    }

    /// What a player would press to move as an agent wanted to in the last step: run, jump, drop and
    /// climb. It is for a game that moves the body under its own gravity.
    pub fn controls(&self, id: AgentId) -> Accepted<Controls> {
        Ok(self.sim.scene.crowd.controls(self.sim.body_of(id)?)?)
    }

    /// Where the middle of a platform's top is now. None if the chunk is gone, or is no platform.
    pub fn platform_at(&self, id: foeman_nav::ChunkId) -> Option<DVec3> {
        Some(self.level().platform(id)?.at(self.sim.scene.crowd.time()))
    }

    /// Whether an agent or a player is crouched.
    pub fn is_crouched(&self, id: AgentId) -> bool {
        self.sim.agent(id).is_ok_and(|agent| agent.is_crouched())
    }

    /// What an agent's body is doing.
    pub fn movement(&self, id: AgentId) -> Movement {
        self.sim.movement(id)
    }

    /// Whether the [level of detail](Self::set_level_of_detail) has an agent updated less often.
    pub fn is_far(&self, id: AgentId) -> bool {
        self.sim.scene.far_interval(id).is_some()
    }

    /// Whose body a [`Status`](crate::Status) or a [`Whisker`] names.
    pub fn agent_of(&self, body: BodyId) -> Option<AgentId> {
        self.sim.agent_of(body)
    }

    /// The corners that an agent has still to pass, with its goal.
    pub fn route_ahead(&self, id: AgentId) -> Accepted<impl DoubleEndedIterator<Item = DVec3>> {
        Ok(self.sim.scene.crowd.route(self.sim.body_of(id)?))
    }

    /// Visits the living whose feet are within `radius` of a point.
    pub fn near(&self, at: DVec3, radius: f64, mut visit: impl FnMut(AgentId)) -> Accepted<()> {
        error::point("at", at)?;
        error::not_negative("radius", radius)?;
        self.sim.scene.around(at, radius, |id, _, _, _| visit(id));
        Ok(())
    }

    /// The rays that agents with `steering = "game_whiskers"` asked for in the last step. One that
    /// is not answered before the next step is taken to be clear.
    pub fn whiskers(&self) -> &[Whisker] {
        self.sim.scene.crowd.rays()
    }

    /// The order that an agent is following.
    pub fn order_of(&self, id: AgentId) -> Accepted<Option<OrderId>> {
        Ok(self.sim.agent(id)?.order.map(|order| order.id))
    }

    /// Where that order leads.
    pub fn order_goal(&self, id: AgentId) -> Accepted<Option<DVec3>> {
        Ok(self.sim.agent(id)?.order.map(|order| order.trip.goal()))
    }

    /// Whether the level leaves the line between the eyes of two living bodies open. This is the
    /// truth, whatever their senses; [`World::known`] is what an agent believes.
    pub fn can_see(&self, id: AgentId, other: AgentId) -> bool {
        let pair = self.sim.scene.living(id).zip(self.sim.scene.living(other));
        pair.is_some_and(|((_, one), (_, other))| self.sim.scene.is_clear(one.eyes(), other.eyes()))
    }
}

impl RecordedPose {
    /// The same of a world as it stands, to the last bit; none for the dead.
    #[doc(hidden)]
    pub fn of(world: &World, agent: AgentId) -> Option<Self> {
        let (pose, state) = (world.pose(agent).ok()?, world.sim.agent(agent).ok()?);
        let order = state.order.map(|order| order.trip.goal());
        let doing = Doing { behavior: pose.behavior.cloned(), target: pose.target, order };
        let (health_share, movement) = (state.health_share, world.movement(agent));
        Some(Self { agent, at: pose.at, facing: pose.facing, health_share, doing, movement })
    }
}
