//! A body that is carried straight ahead, outside its limits.

use glam::DVec2;

use crate::agent::Agent;
use crate::plane::{split, time_to_touch};
use crate::scene::Scene;

/// A wall that leaves less than this share of a step stops a lunge. One that is only grazed turns it.
const GRAZE: f64 = 0.9;
/// A body stops a lunge if the cosine between the lunge and the way to it is above this.
const IN_FRONT: f64 = 0.2;

impl Agent {
    /// A step can be longer than a body is wide, so it is swept against the others.
    #[cold]
    pub(super) fn lunge_on(&mut self, scene: &Scene) {
        let Some(spot) = self.place.spot() else { return self.end_lunge() };
        let (me, (direction, speed)) = (self.presence(), split(self.knock, DVec2::X));
        let wanted = speed * scene.seconds.min(self.lunging.into());
        let mut free = wanted;
        scene.grid.near(me.at, wanted + me.radius, &mut |slot| {
            let other = &scene.presences[slot];
            let offset = other.at - me.at;
            if other.id != me.id
                && other.could_touch(&me)
                && offset.dot(direction) > IN_FRONT * offset.length()
            {
                free = free.min(
                    time_to_touch(offset, direction, me.radius + other.radius).unwrap_or(free),
                );
            }
        });
        let end = self.slide(scene.level, spot, spot.at() + direction * free);
        self.place = self.terrain(scene.level).place(end);
        self.lunging -= scene.seconds as f32;
        if self.lunging <= 0.0 || (end.at() - spot.at()).dot(direction) < GRAZE * wanted {
            (self.knock, self.lunging) = (DVec2::ZERO, 0.0);
        }
    }

    pub(crate) fn end_lunge(&mut self) {
        if std::mem::take(&mut self.lunging) > 0.0 {
            self.knock = DVec2::ZERO;
        }
    }
}
