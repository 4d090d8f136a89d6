//! Light and evidence as the game tells of them, and the surface that sounds spread over.

use foeman_base::{AgentId, ObjectId};
use foeman_cast::limits;
use foeman_nav::{Sound, SurfaceId};
use foeman_scene::{Clue, Lamp, Object, Subject};
use glam::DVec3;

use super::Simulation;
use crate::error::{self, Accepted, WorldError};

/// How alarming a lamp is that has been put out.
const LAMP_OUT: f64 = 0.4;
impl Simulation {
    pub(crate) fn set_ambient_light(&mut self, light: f64) -> Accepted<()> {
        error::share("light", light)?;
        self.scene.lighting.ambient = light;
        Ok(())
    }

    pub(crate) fn add_lamp(&mut self, at: DVec3, radius: f64) -> Accepted<ObjectId> {
        error::positive("radius", radius)?;
        if self.scene.lighting.lamps.len() >= limits::LAMPS {
            return Err(WorldError::TooManyLamps);
        }
        let id = self.add_object(&Object::new(Lamp::KIND, at))?;
        self.scene.lighting.lamps.push(Lamp::new(id, at, radius));
        Ok(id)
    }

    pub(crate) fn set_lamp(&mut self, id: ObjectId, is_lit: bool) -> Accepted<()> {
        self.scene.objects.get(id).ok_or(WorldError::NoSuchObject)?;
        let lamp = self.scene.lighting.lamp_mut(id).ok_or(WorldError::NotALamp)?;
        if std::mem::replace(&mut lamp.is_lit, is_lit) == is_lit {
            return Ok(());
        }
        self.set_evidence(id, if is_lit { 0.0 } else { LAMP_OUT })
    }

    pub(crate) fn report_light(&mut self, id: AgentId, light: f64) -> Accepted<()> {
        error::require((-1.0..=1.0).contains(&light), "light", light, "from 0 to 1, or -1")?;
        self.agent(id)?;
        self.scene.lighting.report(id, (light >= 0.0).then_some(light));
        Ok(())
    }

    pub(crate) fn set_evidence(&mut self, id: ObjectId, weight: f64) -> Accepted<()> {
        error::share("weight", weight)?;
        let at = self.scene.objects.get(id).ok_or(WorldError::NoSuchObject)?.at;
        let evidence = &mut self.scene.evidence;
        match evidence.take(Subject::Object(id)) {
            _ if weight == 0.0 => {}
            Some(clue) => evidence.put(Clue { weight, ..clue }),
            None => evidence.add(Subject::Object(id), at, weight),
        }
        Ok(())
    }

    pub(crate) fn move_corpse(&mut self, id: AgentId, at: DVec3) -> Accepted<()> {
        error::point("at", at)?;
        if self.agent(id)?.body.is_some() {
            return Err(WorldError::Alive);
        }
        self.scene.evidence.place(Subject::Body(id), at);
        Ok(())
    }

    /// The surface that sounds spread over. A level that has none gets one, which is built when it is first
    /// needed. None if the level can take no more, and then sounds only go straight.
    pub(super) fn sound_surface(&mut self) -> Option<SurfaceId> {
        let size = Sound::size(&self.scene.level, self.scene.cast.units_per_meter());
        self.scene.level.prepare_later(size, 1).ok().map(|(id, _)| id)
    }
}
