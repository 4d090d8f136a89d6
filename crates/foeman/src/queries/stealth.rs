//! Light, and how near agents are to noticing.

use foeman_base::{AgentId, ObjectId};
use foeman_minds::earshot;
use foeman_nav::Sound;
use foeman_scene::{Known, Lamp};
use glam::DVec3;

use crate::error::{self, Accepted, WorldError};
use crate::why::{Names, WhySeen};
use crate::world::World;

impl World {
    /// An agent's detection meter for a target: from 0, unaware, to 1, sure. It moves smoothly
    /// between looks.
    pub fn awareness(&self, id: AgentId, target: AgentId) -> Accepted<f64> {
        self.sim.body_of(id)?;
        Ok(self.sim.minds.awareness(id, target, self.time()))
    }

    /// The highest [`awareness`](Self::awareness) that any agent has of a target.
    pub fn awareness_of(&self, target: AgentId) -> f64 {
        self.sim.minds.awareness_of(target, self.time())
    }

    /// Why an agent sees a living body now, or does not, with each factor.
    pub fn why_seen(&self, id: AgentId, target: AgentId) -> Accepted<WhySeen> {
        self.sim.require_mind(id)?;
        self.sim.body_of(target)?;
        let sighting =
            self.sim.minds.sighting(id, target, &self.sim.scene).ok_or(WorldError::NoMind)?;
        let names = Names([(id, self.name(id)?), (target, self.name(target)?)].into());
        Ok(WhySeen { agent: id, time: self.time(), sighting, names })
    }

    /// The light everywhere, from 0 to 1.
    pub fn ambient_light(&self) -> f64 {
        self.sim.scene.lighting.ambient
    }

    /// The light at a point, from 0 to 1.
    pub fn light_at(&self, point: DVec3) -> Accepted<f64> {
        error::point("point", point)?;
        Ok(self.sim.scene.light_at(point))
    }

    /// The light by which a living body is seen, from 0 to 1.
    pub fn light_on(&self, id: AgentId) -> Accepted<f64> {
        self.sim.agent(id)?;
        let (_, body) = self.sim.scene.living(id).ok_or(WorldError::Dead)?;
        Ok(self.sim.scene.light_on(id, body.eyes()))
    }

    /// Whether an object is a lamp that shines.
    pub fn is_lit(&self, id: ObjectId) -> bool {
        self.lamps().iter().any(|lamp| lamp.object == id && lamp.is_lit)
    }

    /// Every lamp, lit or not.
    pub fn lamps(&self) -> &[Lamp] {
        &self.sim.scene.lighting.lamps
    }
}

/// These are for foeman's own crates, and are not promised.
#[doc(hidden)]
impl World {
    /// An agent's highest awareness of any target.
    pub fn alertness(&self, id: AgentId) -> f64 {
        self.sim.minds.alertness(id, self.time())
    }

    /// The seconds in which an agent that stood `from` a place, facing a point, would be sure of a body that
    /// stood still `at` another, crouched to a height or not. None if it could not see it.
    pub fn time_to_notice(
        &self,
        (id, from, faces): (AgentId, DVec3, DVec3),
        target: AgentId,
        at: DVec3,
        crouch: Option<f64>,
    ) -> Option<f64> {
        let scene = &self.sim.scene;
        let (me, (agent, body)) = (scene.me(id)?.as_if_at(from, faces), scene.living(target)?);
        let height = crouch.unwrap_or(scene.crowd.outward(agent.body?)?.height);
        let still =
            Known { at, height, speed: 0.0, ..Known::seen(target, agent, &body, scene.now) };
        self.sim.minds.time_to_notice(&me, &still, crouch.is_some(), scene)
    }

    /// The way by which a noise at a place would best reach an agent, from the agent on.
    pub fn way_of_sound(&self, id: AgentId, source: DVec3) -> Option<Vec<DVec3>> {
        /// Far more than any way round is likely to need, as a multiple of the straight line.
        const CARRIES: f64 = 16.0;
        let (scene, mut sound) = (&self.sim.scene, Sound::default());
        let me = scene.me(id)?;
        let carries = CARRIES * source.distance(me.body.at);
        sound.make(&scene.level, source, carries, scene.cast.units_per_meter());
        let arrival = earshot(&mut sound, scene, &me, carries / me.personality.senses.hearing)?;
        Some(sound.corners(&scene.level, me.body.at, arrival))
    }

    /// Where each piece of evidence lies.
    pub fn evidence(&self) -> impl Iterator<Item = DVec3> {
        self.sim.scene.evidence.all().iter().map(|clue| clue.at)
    }
}
