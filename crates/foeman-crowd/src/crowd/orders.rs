//! What a game may ask of a body.

use glam::DVec2;

use super::Crowd;
use crate::agent::{Journey, Purpose, Task};
use crate::error::{CrowdError, finite, not_negative, require};
use crate::id::BodyId;
use crate::plane::{flat, raised};
use crate::request::{Facing, Steering, Trip, TripId};
use crate::rovers::Rover;

impl Crowd {
    #[inline]
    pub(super) fn rover_mut(
        &mut self,
        id: BodyId,
    ) -> Option<(&mut Rover, &mut crate::outbox::Outbox)> {
        Some((self.rovers.get_mut(self.bodies.rover(id)?), &mut self.outbox))
    }

    /// Sends a body on a trip. Any trip that it was on ends as cancelled.
    pub fn go(&mut self, id: BodyId, trip: Trip) -> Result<TripId, CrowdError> {
        trip.validate()?;
        let purpose = Purpose::Trip(TripId(self.trips + 1));
        let journey = Journey { purpose, goal: trip.goal, drift: DVec2::ZERO, within: trip.within };
        match self.rover_mut(id) {
            Some((rover, outbox)) => rover.begin(Task::Travel(journey), outbox),
            None => self.bodies.agent_mut(id)?.travel(journey, &mut self.outbox),
        }
        self.trips += 1;
        Ok(TripId(self.trips))
    }

    /// Sets a body steering. Any trip that it was on ends as cancelled.
    pub fn steer(&mut self, id: BodyId, steering: Steering) -> Result<(), CrowdError> {
        steering.validate()?;
        if let Some((rover, outbox)) = self.rover_mut(id) {
            rover.steer(steering, outbox);
            return Ok(());
        }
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
        if let Some((rover, outbox)) = self.rover_mut(id) {
            rover.begin(Task::Rest, outbox);
            return Ok(());
        }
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

    /// Carries a body straight on at this velocity for so many seconds, whatever its limits, until a
    /// wall or a body stops it. With no seconds, it ends a lunge.
    pub fn lunge(&mut self, id: BodyId, velocity: DVec2, seconds: f64) -> Result<(), CrowdError> {
        finite("velocity", raised(velocity, 0.0))?;
        not_negative("seconds", seconds)?;
        if let Some((rover, _)) = self.rover_mut(id) {
            rover.lunge(velocity, seconds);
            return Ok(());
        }
        let agent = self.bodies.agent_mut(id)?;
        agent.end_lunge();
        if seconds as f32 > 0.0 {
            (agent.knock, agent.lunging) = (velocity, seconds as f32);
            (agent.motion.speed, agent.home.at) = (0.0, None);
        }
        Ok(())
    }

    /// Sets which way a body looks, until this is called again. A look away from its way lasts at
    /// least 0.2 s.
    pub fn face(&mut self, id: BodyId, facing: Facing) -> Result<(), CrowdError> {
        facing.validate()?;
        match self.rover_mut(id) {
            Some((rover, _)) => rover.state.look = facing,
            None => self.bodies.agent_mut(id)?.face(facing, self.now),
        }
        Ok(())
    }

    /// Sets the share of its top speed, from 0 to 1, at which a body travels.
    pub fn set_pace(&mut self, id: BodyId, share: f64) -> Result<(), CrowdError> {
        require((0.0..=1.0).contains(&share), "pace", share, "from 0 to 1")?;
        if let Some((rover, _)) = self.rover_mut(id) {
            rover.state.pace = share;
            return Ok(());
        }
        let agent = self.bodies.agent_mut(id)?;
        agent.held_course.take_if(|_| agent.pace != share);
        agent.pace = share;
        Ok(())
    }

    /// Has a flyer rise or dive to a height above the ground. With none it cruises, and swoops on
    /// what it pursues. It comes down only where there is room. One in a volume aims so far above its
    /// goals. A walker takes no notice.
    pub fn set_altitude(&mut self, id: BodyId, altitude: Option<f64>) -> Result<(), CrowdError> {
        not_negative("altitude", altitude.unwrap_or_default())?;
        if let Some((rover, _)) = self.rover_mut(id) {
            rover.state.altitude = altitude;
        } else if let Some(flying) = &mut self.bodies.agent_mut(id)?.flying {
            flying.asked = altitude;
        }
        Ok(())
    }
}
