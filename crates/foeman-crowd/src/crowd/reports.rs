//! What a game tells the crowd that it has done or seen.

use foeman_nav::Level;
use glam::{DVec2, DVec3};

use super::Crowd;
use crate::agent::Agent;
use crate::bodies::Slot;
use crate::error::{CrowdError, finite, not_negative};
use crate::id::BodyId;
use crate::plane::raised;
use crate::whiskers::{Whisker, WhiskerHit, WhiskerId};

impl Crowd {
    /// Says where a player, a body that the game moves, or a body on a link really is.
    pub fn report(&mut self, level: &Level, id: BodyId, at: DVec3) -> Result<(), CrowdError> {
        finite("at", at)?;
        if let Some((rover, _)) = self.rover_mut(id) {
            return rover.report(at);
        }
        let is_ours = |agent: &Agent| !agent.is_moved_by_game() && !agent.is_on_placed_link();
        if self.bodies.get(id)?.agent().is_some_and(is_ours) {
            return Err(CrowdError::MovedByCrowd);
        }
        match self.bodies.get_mut(id)? {
            Slot::Player(player) => player.at = at,
            Slot::Agent(agent) => agent.report(level, at, &mut self.outbox),
        }
        self.moved(id);
        Ok(())
    }

    /// Puts any body somewhere else, standing. It plans its way anew from there.
    pub fn teleport(&mut self, level: &Level, id: BodyId, at: DVec3) -> Result<(), CrowdError> {
        finite("at", at)?;
        if let Some((rover, outbox)) = self.rover_mut(id) {
            rover.teleport(at, outbox);
            self.rovers.unsettle();
            return Ok(());
        }
        match self.bodies.get_mut(id)? {
            Slot::Player(player) => (player.at, player.was_at) = (at, at),
            Slot::Agent(agent) => {
                agent.teleport(level, at, &mut self.outbox);
                self.piles.arrivals.push(id);
            }
        }
        self.moved(id);
        Ok(())
    }

    /// Throws a body at this velocity, which fades so that it goes a fifth as far. Walls and other
    /// bodies stop it.
    pub fn knock_back(&mut self, id: BodyId, velocity: DVec2) -> Result<(), CrowdError> {
        finite("velocity", raised(velocity, 0.0))?;
        if let Some((rover, _)) = self.rover_mut(id) {
            rover.knock_back(velocity);
            return Ok(());
        }
        let agent = self.bodies.agent_mut(id)?;
        agent.end_lunge();
        (agent.knock, agent.motion.speed, agent.home.at) = (agent.knock + velocity, 0.0, None);
        Ok(())
    }

    /// Says that a body has reached the far end of a link that the game placed.
    pub fn finish_link(&mut self, level: &Level, id: BodyId) -> Result<(), CrowdError> {
        if let Some((rover, outbox)) = self.rover_mut(id) {
            return rover.finish_link(outbox);
        }
        if !self.bodies.agent(id)?.is_on_placed_link() {
            return Err(CrowdError::NotOnLink);
        }
        let agent = self.bodies.agent_mut(id)?;
        agent.leave_link(&mut self.outbox);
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
            self.grid.rebuild(&self.bodies.presences);
            self.piles.reindex(&self.bodies.presences);
            self.pairs.forget();
        }
    }

    /// The rays that bodies with [`GameWhiskers`](crate::Navigation::GameWhiskers) asked for in the last step. One that
    /// is not answered before the next step is taken to be clear.
    pub fn rays(&self) -> &[Whisker] {
        &self.outbox.rays
    }

    /// Keeps the [`rays`](Self::rays) open through the next step, which adds its own to them.
    pub fn keep_rays(&mut self) {
        self.keeps_rays = true;
    }

    /// Whether the next step [keeps](Self::keep_rays) the rays.
    pub fn keeps_rays(&self) -> bool {
        self.keeps_rays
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
        if !self.bodies.agent(ray.body)?.feelers.as_ref().is_some_and(|it| it.has_cast(ray)) {
            return Err(CrowdError::NoSuchRay);
        }
        self.bodies.agent_mut(ray.body)?.feelers.iter_mut().for_each(|it| it.answer(ray, hit));
        Ok(())
    }
}
