//! What the game sees of a body's movement over a whole step.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Agent, TransitWay};
use crate::place::Place;
use crate::plane::raised;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trace {
    /// Where it was last reported, if the game moves it.
    pub(crate) at: DVec3,
    pub(crate) velocity: DVec3,
}

/// For a body that the game moves, a step only predicts its motion, and the body is then put back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Prediction {
    /// Where it was reported before the last step.
    was_at: DVec3,
    wanted_velocity: DVec3,
    pub(crate) start: Place,
    pub(crate) start_altitude: f64,
}

impl Agent {
    pub(crate) fn new_prediction(&self) -> Prediction {
        let Trace { at: was_at, velocity: wanted_velocity } = self.trace;
        Prediction { was_at, wanted_velocity, start: self.place, start_altitude: self.altitude() }
    }

    #[inline]
    pub(crate) fn wanted_velocity(&self) -> DVec3 {
        self.prediction.as_ref().map_or(self.trace.velocity, |it| it.wanted_velocity)
    }

    /// It did not walk to where it is, so that move counts for no speed.
    pub(crate) fn appear(&mut self) {
        if let Some(prediction) = &mut self.prediction {
            prediction.was_at = self.trace.at;
        }
    }

    pub(crate) fn begin_prediction(&mut self, seconds: f64) {
        let (altitude, trace) = (self.altitude(), &mut self.trace);
        let Some(it) = &mut self.prediction else { return };
        trace.velocity = (trace.at - it.was_at) / seconds;
        (it.was_at, it.start, it.start_altitude) = (trace.at, self.place, altitude);
    }

    pub(crate) fn end_prediction(&mut self, seconds: f64) {
        let position = self.position();
        let Some(it) = &mut self.prediction else { return };
        if let Some(transit) = &self.transit {
            // The game's physics carries a rider.
            it.wanted_velocity = match transit.way {
                TransitWay::Ride(ride) => raised(ride.velocity, 0.0),
                _ => (transit.at - self.trace.at) / seconds,
            };
            return;
        }
        if self.crossing.is_some() {
            (self.trace.velocity, it.wanted_velocity) = (DVec3::ZERO, DVec3::ZERO);
            return;
        }
        it.wanted_velocity = (position - it.start.point() - DVec3::Y * it.start_altitude) / seconds;
        self.place = it.start;
        if let Some(flying) = &mut self.flying {
            flying.altitude = it.start_altitude;
        }
    }

    /// Shows the game where the crowd has moved a body, at the end of a step of this many to a second.
    #[inline]
    pub(crate) fn show_step(&mut self, rate: f64) {
        if self.prediction.is_none() {
            self.trace.velocity = DVec3::ZERO;
            self.show_push(rate);
        }
    }

    /// Adds what has moved it since [`show_step`](Self::show_step).
    #[inline]
    pub(crate) fn show_push(&mut self, rate: f64) {
        if self.prediction.is_none() && !self.is_on_placed_link() {
            let transit = if self.crossing.is_some() { self.transit.as_ref() } else { None };
            let position = transit.map_or_else(|| self.position(), |it| it.at);
            self.trace.velocity += (position - self.trace.at) * rate;
            self.trace.at = position;
        }
    }
}
