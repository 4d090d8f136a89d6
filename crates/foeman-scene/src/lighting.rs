//! How light it is: everywhere, round each lamp, and where the game says so.

use foeman_base::{AgentId, ObjectId};
use foeman_cast::flat;
use foeman_nav::Level;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Metres. A lamp on the ground of a flat level shines from this height.
const LAMP_HEIGHT: f64 = 1.8;
/// Metres above or below a lamp that do not count towards its radius.
const SAME_FLOOR: f64 = 2.0;

/// A light, which is also an object of the kind `lamp`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lamp {
    /// Its handle.
    pub object: ObjectId,
    /// Where it is.
    pub at: DVec3,
    /// It gives full light within half of this, fading to none at it.
    pub radius: f64,
    /// Whether it shines.
    pub is_lit: bool,
}

#[doc(hidden)]
impl Lamp {
    pub const KIND: &str = "lamp";

    pub fn new(object: ObjectId, at: DVec3, radius: f64) -> Self {
        Self { object, at, radius, is_lit: true }
    }

    pub fn flame(&self, level: &Level, meter: f64) -> DVec3 {
        let is_on_ground = level.is_flat() && self.at.y <= 0.0;
        if is_on_ground { self.at.with_y(LAMP_HEIGHT * meter) } else { self.at }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lighting {
    /// The light everywhere, from 0 to 1.
    pub ambient: f64,
    pub lamps: Vec<Lamp>,
    /// The game's own figure for some bodies, in order of handle.
    reported: Vec<(AgentId, f64)>,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: 1.0, lamps: Vec::new(), reported: Vec::new() }
    }
}

impl Lighting {
    /// Whether all is in full light.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.ambient >= 1.0 && self.reported.is_empty()
    }

    /// Whether any body can be in no light at all.
    #[inline]
    pub fn may_be_black(&self) -> bool {
        self.ambient == 0.0 || !self.reported.is_empty()
    }

    /// From 0 to 1.
    pub fn at(&self, level: &Level, point: DVec3, meter: f64) -> f64 {
        let mut light = self.ambient;
        let is_near =
            |lamp: &&Lamp| flat(lamp.at - point).length_squared() < lamp.radius * lamp.radius;
        for lamp in self.lamps.iter().filter(|lamp| lamp.is_lit).filter(is_near) {
            if light >= 1.0 {
                break;
            }
            let flame = lamp.flame(level, meter);
            let rise = ((flame.y - point.y).abs() - SAME_FLOOR * meter).max(0.0);
            let share = 2.0 * (1.0 - (flame - point).with_y(rise).length() / lamp.radius);
            if share > 0.0 && level.ray(flame, point).is_none() {
                light += share;
            }
        }
        light.min(1.0)
    }

    pub fn reported(&self, id: AgentId) -> Option<f64> {
        self.reported.binary_search_by_key(&id, |it| it.0).ok().map(|index| self.reported[index].1)
    }

    pub fn report(&mut self, id: AgentId, light: Option<f64>) {
        match (self.reported.binary_search_by_key(&id, |it| it.0), light) {
            (Ok(index), Some(light)) => self.reported[index].1 = light,
            (Ok(index), None) => _ = self.reported.remove(index),
            (Err(index), Some(light)) => self.reported.insert(index, (id, light)),
            (Err(_), None) => {}
        }
    }

    pub fn lamp_mut(&mut self, id: ObjectId) -> Option<&mut Lamp> {
        self.lamps.iter_mut().find(|lamp| lamp.object == id)
    }
}
