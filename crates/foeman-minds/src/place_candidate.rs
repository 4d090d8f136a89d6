//! A place while it is scored: what formulas read as `place.*`.

use foeman_cast::{as_factor, towards};
use foeman_scene::{AgentView, Ground, Scene};
use glam::DVec3;

/// In radii: the least that an escape must gain on the threat, and the area a failed place spoils.
pub(crate) const WORTHWHILE: f64 = 5.0;

/// Where a search for places starts, and what it is to get away from.
pub(crate) struct SearchOrigin<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) me: &'a AgentView<'a>,
    pub(crate) ground: Ground<'a>,
    pub(crate) here: DVec3,
    pub(crate) threat: DVec3,
    pub(crate) threat_eyes: DVec3,
    pub(crate) radius: f64,
}

impl SearchOrigin<'_> {
    pub(crate) fn radii(&self, count: f64) -> f64 {
        count * self.me.body.radius
    }

    /// Whether the threat would see the agent there, even crouched if it can.
    pub(crate) fn is_seen(&self, at: DVec3) -> bool {
        self.scene.is_clear(self.threat_eyes, self.me.lowest_eyes_at(at))
    }

    pub(crate) fn is_seen_standing(&self, at: DVec3) -> bool {
        self.scene.is_clear(self.threat_eyes, self.me.eyes_at(at))
    }

    /// From 1 straight away from the threat to 0 straight at it.
    pub(crate) fn away(&self, at: DVec3) -> f64 {
        let away = towards(self.threat, self.here, -self.me.body.facing);
        (1.0 + away.dot(towards(self.here, at, away))) / 2.0
    }
}

pub(crate) struct PlaceCandidate<'a> {
    pub(crate) at: DVec3,
    pub(crate) origin: &'a SearchOrigin<'a>,
}

impl PlaceCandidate<'_> {
    pub(crate) fn distance(&self) -> f64 {
        self.at.distance(self.origin.here)
    }

    pub(crate) fn nearness(&self) -> f64 {
        as_factor(1.0 - self.distance() / self.origin.radius)
    }

    pub(crate) fn threat_distance(&self) -> f64 {
        self.at.distance(self.origin.threat)
    }

    /// `place.away`. A place right beside the agent counts as 1, whatever its direction.
    pub(crate) fn away(&self) -> f64 {
        if self.distance() < self.origin.radii(WORTHWHILE) {
            1.0
        } else {
            self.origin.away(self.at)
        }
    }

    pub(crate) fn is_hidden(&self) -> bool {
        !self.origin.is_seen(self.at)
    }

    pub(crate) fn is_direct(&self) -> bool {
        self.origin.ground.walk(self.at).1
    }
}
