//! Root motion: keeps a walk cycle in step with the ground, and ends it with a stop clip that
//! lands on the goal.

use serde::{Deserialize, Serialize};

use crate::error::{CrowdError, positive, require};

/// The clips that move a body. The defaults are a person's, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gait {
    /// The looping walk.
    pub walk: Cycle,
    /// The stop that starts as the left foot falls.
    pub stop_left: Stop,
    /// The stop that starts as the right foot falls.
    pub stop_right: Stop,
    /// The share by which a stride may be stretched or shortened, from 0 to 0.5.
    pub stride_limit: f64,
}

/// A looping clip of two steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cycle {
    /// Its length at rate 1.
    pub seconds: f64,
    /// How far one loop moves the root.
    pub distance: f64,
    /// The phase, from 0 up to 1, at which the left foot falls.
    pub left: f64,
    /// The phase at which the right foot falls.
    pub right: f64,
}

/// A clip that slows evenly to a stand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stop {
    /// Its length at rate 1.
    pub seconds: f64,
    /// How far it moves the root.
    pub distance: f64,
}

/// One of a gait's clips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GaitClip {
    /// [`Gait::walk`].
    Walk,
    /// [`Gait::stop_left`].
    StopLeft,
    /// [`Gait::stop_right`].
    StopRight,
}

/// Where a body is in its gait.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stride {
    /// The clip to play.
    pub clip: GaitClip,
    /// How far through it, from 0 to 1.
    pub phase: f64,
    /// How fast to play it so that the feet keep to the ground.
    pub rate: f64,
    /// What to multiply the clip's root motion by.
    pub scale: f64,
}

impl Default for Gait {
    fn default() -> Self {
        let stop = Stop { seconds: 0.6, distance: 0.9 };
        let walk = Cycle { seconds: 0.5, distance: 1.4, left: 0.0, right: 0.5 };
        Self { walk, stop_left: stop, stop_right: stop, stride_limit: 0.1 }
    }
}

/// The footfall on which the walk gives way to a stop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    clip: GaitClip,
    stop: Stop,
    /// Loops of the walk still to go.
    loops: f64,
    scale: f64,
}

impl Gait {
    pub(crate) fn validate(&self) -> Result<(), CrowdError> {
        positive("walk.seconds", self.walk.seconds)?;
        positive("walk.distance", self.walk.distance)?;
        for (name, phase) in [("walk.left", self.walk.left), ("walk.right", self.walk.right)] {
            require((0.0..=1.0).contains(&phase), name, phase, "from 0 to 1")?;
        }
        for stop in [self.stop_left, self.stop_right] {
            positive("stop.seconds", stop.seconds)?;
            positive("stop.distance", stop.distance)?;
        }
        let limit = self.stride_limit;
        require((0.0..=0.5).contains(&limit), "stride_limit", limit, "from 0 to 0.5")
    }

    /// The footfall that needs the least change of stride, for a goal this far off. The stop is
    /// scaled with the walk, so that it shares the correction.
    fn landing(&self, phase: f64, distance: f64) -> Landing {
        let on = |clip, footfall: f64, stop: Stop| {
            let first = (footfall - phase + 1.0).fract();
            let whole = ((distance - stop.distance) / self.walk.distance - first).round();
            let loops = first + whole.max(0.0);
            let scale = distance / (loops * self.walk.distance + stop.distance);
            Landing { clip, stop, loops, scale }
        };
        let left = on(GaitClip::StopLeft, self.walk.left, self.stop_left);
        let right = on(GaitClip::StopRight, self.walk.right, self.stop_right);
        if (left.scale - 1.0).abs() <= (right.scale - 1.0).abs() { left } else { right }
    }

    fn limited(&self, scale: f64) -> f64 {
        scale.clamp(1.0 - self.stride_limit, 1.0 + self.stride_limit)
    }
}

/// A body's place in its gait.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GaitState {
    pub(crate) stride: Option<Stride>,
    /// While stopping: how far the scaled clip moves, and its length at rate 1.
    stopping: Option<Stop>,
}

impl GaitState {
    /// The braking that the stop clip shows when it is entered at this speed.
    pub(crate) fn deceleration(&self, gait: &Gait, speed: f64, distance: f64) -> f64 {
        let length = self.stopping.map_or_else(
            || {
                let landing = gait.landing(self.walk_phase(gait), distance);
                landing.stop.distance * gait.limited(landing.scale)
            },
            |stop| stop.distance,
        );
        speed * speed / (2.0 * length)
    }

    fn walk_phase(&self, gait: &Gait) -> f64 {
        self.stride.filter(|s| s.clip == GaitClip::Walk).map_or(gait.walk.left, |s| s.phase)
    }

    /// Follows a step of this length, which left the body `distance` from where it will stop.
    /// Returns whether a clip started.
    pub(crate) fn advance(
        &mut self,
        gait: &Gait,
        step: f64,
        distance: Option<f64>,
        seconds: f64,
    ) -> bool {
        let before = self.stride.map(|stride| stride.clip);
        self.stopping = self.stopping.filter(|stop| distance.is_some_and(|d| d <= stop.distance));
        self.stride = match (self.stride, self.stopping.zip(distance)) {
            _ if step <= 0.0 => None,
            (Some(stride), Some((stop, left))) => Some(stop_at(stride, stop, left, step, seconds)),
            _ => Some(self.walk(gait, step, distance, seconds)),
        };
        self.stopping = self.stopping.filter(|_| self.stride.is_some());
        self.stride.is_some_and(|stride| Some(stride.clip) != before)
    }

    fn walk(&mut self, gait: &Gait, step: f64, distance: Option<f64>, seconds: f64) -> Stride {
        let phase = self.walk_phase(gait);
        let landing = distance.map(|left| (gait.landing(phase, left + step), left));
        let scale = landing.map_or(1.0, |(landing, _)| gait.limited(landing.scale));
        let loops = step / (gait.walk.distance * scale);
        let rate = loops * gait.walk.seconds / seconds;
        let stride = Stride { clip: GaitClip::Walk, phase: (phase + loops).fract(), rate, scale };
        match landing {
            // A trip too short to bring a foot down in the right place stops off the beat.
            Some((landing, left)) if left < landing.stop.distance * scale => {
                let stop = Stop { distance: landing.stop.distance * scale, ..landing.stop };
                let on_the_beat = loops >= landing.loops;
                let clip = if on_the_beat { landing.clip } else { last_footfall(gait, phase) };
                self.stopping = Some(stop);
                stop_at(Stride { clip, ..stride }, stop, left, step, seconds)
            }
            _ => stride,
        }
    }
}

fn last_footfall(gait: &Gait, phase: f64) -> GaitClip {
    let since = |footfall: f64| (phase - footfall + 1.0).fract();
    if since(gait.walk.left) <= since(gait.walk.right) {
        GaitClip::StopLeft
    } else {
        GaitClip::StopRight
    }
}

/// Slowing evenly, the distance left goes with the square of the time left.
fn stop_at(stride: Stride, stop: Stop, left: f64, step: f64, seconds: f64) -> Stride {
    let time_left = |distance: f64| (distance / stop.distance).sqrt();
    let rate = (time_left(left + step) - time_left(left)) * stop.seconds / seconds;
    Stride { phase: 1.0 - time_left(left), rate, ..stride }
}
