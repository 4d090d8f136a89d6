//! One actor's poses and states over a run.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::changes::{Changes, Cost};
use super::decision::Decisions;
use super::insight::{Insight, Insights};
use super::words::Words;
use super::{Actor, ActorId, Pose};

/// Positions are rounded to at most this share of the body's radius: under a pixel until one body
/// fills a quarter of the screen.
const STEPS_IN_A_RADIUS: f64 = 128.0;

/// A pose in whole numbers: x, y, z and altitude in quanta, then the facing in degrees.
type Sample = [i64; 5];

/// Behavior, status, whom the status is about, target, goal in quanta, and health in percent.
#[derive(Debug, PartialEq, Serialize)]
struct State(usize, usize, Option<usize>, Option<usize>, Option<[i64; 3]>, Option<u8>);

impl Cost for Option<State> {
    fn cost(&self) -> usize {
        2
    }
}

#[derive(Debug)]
pub(super) struct Track {
    id: ActorId,
    pub(super) actor: Actor,
    /// The length that positions are counted in. A power of two, so that counting is exact however
    /// far the level lies from the origin.
    quantum: f64,
    /// The kept frame that `samples` starts with.
    first_frame: u64,
    samples: Vec<Sample>,
    /// The last tick that had a pose.
    last_tick: Option<u64>,
    /// `None` while the actor is away.
    states: Changes<Option<State>>,
    /// The last facing, with whole turns counted on, so that the page blends the short way round.
    facing: i64,
    pub(super) decisions: Decisions,
    pub(super) insights: Insights,
    /// A live page has been told of the actor.
    is_known: bool,
}

impl Track {
    pub(super) fn new(id: ActorId, mut actor: Actor) -> Self {
        if !(actor.radius.is_normal() && actor.radius > 0.0) {
            actor.radius = 0.5;
        }
        let quantum = libm::exp2(libm::log2(actor.radius / STEPS_IN_A_RADIUS).floor());
        Self {
            id,
            actor,
            quantum,
            first_frame: 0,
            samples: Vec::new(),
            last_tick: None,
            states: Changes::default(),
            facing: 0,
            decisions: Decisions::default(),
            insights: Insights::default(),
            is_known: false,
        }
    }

    /// Takes the pose of one tick, and returns the cost that this adds.
    pub(super) fn record(
        &mut self,
        tick: u64,
        stride: u64,
        pose: &Pose<'_>,
        words: &mut Words,
    ) -> usize {
        let mut cost = 0;
        match self.last_tick {
            Some(last) if tick <= last => return 0,
            Some(last) if tick > last + 1 => cost += self.states.set(last + 1, stride, None),
            Some(_) => {}
            None => self.first_frame = tick / stride,
        }
        self.last_tick = Some(tick);

        let before = self.samples.len();
        let frames = (tick / stride - self.first_frame) as usize + 1;
        if frames > before {
            // The frames that it was away for show where it comes back.
            let sample = self.sample(pose);
            self.samples.resize(frames, sample);
        }
        let state = State(
            words.number(pose.behavior),
            words.number(pose.status),
            pose.status_of.map(|id| id.0),
            pose.target.map(|id| id.0),
            pose.goal.map(|goal| goal.to_array().map(|length| count(length, self.quantum))),
            pose.health.map(|share| (share.clamp(0.0, 1.0) * 100.0).ceil() as u8),
        );
        cost + self.samples.len() - before + self.states.set(tick, stride, Some(state))
    }

    /// Goes over to a stride twice as wide as before, and returns the cost that is left.
    pub(super) fn thin(&mut self, stride: u64) -> usize {
        // The first sample always stays: it stands for the kept frame at or before it.
        let first = self.first_frame;
        let mut frames = first..;
        self.samples.retain(|_| frames.next().is_some_and(|f| f == first || f % 2 == 0));
        self.first_frame /= 2;
        self.samples.len() + self.states.thin(stride)
    }

    /// Returns the cost of detail that this adds.
    pub(super) fn set_insight(
        &mut self,
        tick: u64,
        stride: u64,
        insight: &Insight,
        words: &mut Words,
    ) -> usize {
        let quantum = self.quantum;
        self.insights.set(tick, stride, insight, words, |length| count(length, quantum))
    }

    /// Goes over to a wider stride for decisions and insights, and returns the cost that is left.
    pub(super) fn thin_detail(&mut self, stride: u64) -> usize {
        self.decisions.thin(stride) + self.insights.thin(stride)
    }

    pub(super) fn has_updates(&self) -> bool {
        !self.is_known || !self.samples.is_empty()
    }

    pub(super) fn mark_sent(&mut self) {
        self.first_frame += self.samples.len() as u64;
        self.samples.clear();
        self.states.mark_sent();
        self.decisions.mark_sent();
        self.insights.mark_sent();
        self.is_known = true;
    }

    fn sample(&mut self, pose: &Pose<'_>) -> Sample {
        let degrees = libm::atan2(pose.facing.y, pose.facing.x).to_degrees().round() as i64;
        self.facing += (degrees - self.facing + 180).rem_euclid(360) - 180;
        let [x, y, z] = pose.at.to_array().map(|length| count(length, self.quantum));
        [x, y, z, count(pose.altitude, self.quantum), self.facing]
    }

    /// One number of each sample, as the change of its change: mostly 0 and ±1, which packs well.
    /// The page takes the numbers after the last to be 0.
    fn channel(&self, index: usize) -> Vec<i64> {
        let (mut value, mut slope) = (0, 0);
        let mut bends = Vec::with_capacity(self.samples.len());
        for sample in &self.samples {
            let step = sample[index] - value;
            bends.push(step - slope);
            (value, slope) = (sample[index], step);
        }
        bends.truncate(bends.iter().rposition(|&bend| bend != 0).map_or(0, |last| last + 1));
        bends
    }
}

/// A length in quanta.
fn count(length: f64, quantum: f64) -> i64 {
    /// Keeps second differences within the whole numbers that JavaScript holds exactly.
    const LIMIT: f64 = (1u64 << 50) as f64;
    (length / quantum).round().clamp(-LIMIT, LIMIT) as i64
}

impl Serialize for Track {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut track = out.serialize_struct("Track", 14)?;
        track.serialize_field("id", &self.id)?;
        track.serialize_field("actor", &self.actor)?;
        track.serialize_field("quantum", &self.quantum)?;
        track.serialize_field("firstFrame", &self.first_frame)?;
        track.serialize_field("frames", &self.samples.len())?;
        track.serialize_field("lastTick", &self.last_tick)?;
        for (index, name) in ["x", "y", "z", "altitude", "facing"].into_iter().enumerate() {
            track.serialize_field(name, &self.channel(index))?;
        }
        track.serialize_field("states", &self.states)?;
        track.serialize_field("decisions", &self.decisions)?;
        track.serialize_field("insights", &self.insights)?;
        track.end()
    }
}
