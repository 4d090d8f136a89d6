//! Stations (places where an agent is told to stand), and ways to place them round a target.

use foeman_base::AgentId;
use foeman_cast::{flat, heading, level, sunflower, towards};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::body_state::BodyState;
use crate::scene::{AgentView, Scene};

/// An agent going round a target aims at least this many radians further on.
const STRIDE_ROUND: f64 = 0.8;
/// An agent whose station is on the far side keeps going round the way that it faces, until the
/// other way is shorter by about twice this many radians.
const HABIT: f64 = 0.6;

/// A place on the ground, which may be moving.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Station {
    pub at: DVec3,
    pub velocity: DVec3,
    /// The time at which the station was at `at`.
    pub time: f64,
    pub way: Way,
    /// What to face, once there.
    pub look: Option<DVec3>,
    pub pace: f64,
    /// For a flyer. With none, it descends onto the station.
    pub altitude: Option<f64>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Way {
    /// Come within this distance, measured along the ground.
    Near(f64),
    /// Circle the station at this distance.
    Round(f64),
    Still,
}

/// A target's true position and motion. Directors are not limited by senses.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TargetState {
    pub id: AgentId,
    /// The point on the ground beneath the target.
    pub at: DVec3,
    pub velocity: DVec3,
    pub radius: f64,
}

impl Station {
    pub fn at(scene: &Scene, me: &AgentView<'_>, at: DVec3) -> Self {
        Self {
            at,
            velocity: DVec3::ZERO,
            time: scene.now,
            way: Way::Near(me.body.radius),
            look: None,
            pace: 1.0,
            altitude: Some(me.personality.body.flight.map_or(0.0, |flight| flight.altitude)),
        }
    }

    /// The `nth` place of a huddle round a point, short of any wall.
    pub fn in_huddle(scene: &Scene, me: &AgentView<'_>, centre: DVec3, nth: usize) -> Self {
        let offset = sunflower(nth) * 2.2 * me.body.radius;
        Self::at(scene, me, scene.beside(me, centre, offset))
    }

    pub fn position(&self, now: f64) -> DVec3 {
        self.at + self.velocity * (now - self.time)
    }

    pub fn looking_at(self, point: DVec3) -> Self {
        Self { look: Some(point), ..self }
    }

    /// Turns this into "stand still". A flyer hovers at its current height.
    pub fn still(self, body: &BodyState) -> Self {
        Self { way: Way::Still, velocity: DVec3::ZERO, altitude: Some(body.altitude), ..self }
    }

    /// Whether a body is at the station, allowing for jostling.
    pub fn is_kept_by(&self, body: &BodyState) -> bool {
        match self.way {
            Way::Near(near) | Way::Round(near) => {
                flat(self.at - body.at).length() <= near + 2.5 * body.radius
            }
            Way::Still => true,
        }
    }
}

impl TargetState {
    /// None if it is dead, gone or not to be attacked.
    pub fn of(scene: &Scene, id: AgentId) -> Option<Self> {
        let (_, body) = scene.living(id).filter(|(agent, _)| agent.is_targetable)?;
        let velocity = level(flat(body.velocity));
        Some(Self { id, at: body.footing(), velocity, radius: body.radius })
    }

    /// The direction from the target to an agent.
    pub fn bearing_of(&self, me: &AgentView<'_>) -> DVec2 {
        towards(self.at, me.body.at, -me.body.facing)
    }

    pub fn distance_to(&self, me: &AgentView<'_>) -> f64 {
        flat(me.body.at - self.at).length()
    }

    /// A station at `offset` that moves with the target, short of any wall.
    pub fn beside(&self, scene: &Scene, me: &AgentView<'_>, offset: DVec2) -> Station {
        let at = scene.beside(me, self.at, offset);
        Station { velocity: self.velocity, ..Station::at(scene, me, at).looking_at(self.at) }
    }

    /// A station anywhere within `distance` of the target.
    pub fn within(&self, scene: &Scene, me: &AgentView<'_>, distance: f64) -> Station {
        let way = Way::Near(distance.max(1.5 * (self.radius + me.body.radius)));
        let station = Station::at(scene, me, self.at).looking_at(self.at);
        Station { velocity: self.velocity, way, ..station }
    }

    /// The next waypoint round the target to a bearing, never across it. `side` is 1 to go round to
    /// the right, -1 to the left, and 0 for the shorter way.
    pub fn round_to(
        &self,
        scene: &Scene,
        me: &AgentView<'_>,
        (bearing, distance): (DVec2, f64),
        side: f64,
    ) -> Station {
        let from = self.bearing_of(me);
        let tangent = libm::acos((distance / self.distance_to(me)).min(1.0));
        let stride = heading(tangent.max(STRIDE_ROUND));
        if from.dot(bearing) >= stride.x {
            return self.beside(scene, me, bearing * distance);
        }
        let habit = HABIT * (-from.dot(bearing)).max(0.0) * from.perp_dot(me.body.facing);
        let side = if side == 0.0 { (from.perp_dot(bearing) + habit).signum() } else { side };
        let next = DVec2::new(stride.x, side * stride.y).rotate(from);
        Station { look: None, ..self.beside(scene, me, next * distance) }
    }

    /// A rush along `line` to a place `beyond` the target. A flyer keeps `rise` above its cruising
    /// height until it is over the target. Also returns whether the agent has arrived.
    pub fn dart(
        &self,
        scene: &Scene,
        me: &AgentView<'_>,
        line: DVec2,
        (beyond, rise): (f64, f64),
    ) -> (Station, bool) {
        if beyond == 0.0 {
            let station = Station { altitude: None, ..self.within(scene, me, 0.0) };
            return (station, station.is_kept_by(&me.body));
        }
        let mut station = self.beside(scene, me, line * beyond);
        let is_over = flat(me.body.at - self.at).dot(line) > 0.0;
        station.altitude = station.altitude.filter(|_| !is_over).map(|cruising| cruising + rise);
        (station, station.is_kept_by(&me.body))
    }
}
