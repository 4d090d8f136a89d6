use foeman_base::{AgentId, append};
use foeman_cast::StoredCast;
use foeman_minds::{Thought, TraceLevel};
use foeman_scene::{Event, is_due};
use foeman_text::{Error, Result};
use serde::Serialize;

use super::format::{Clock, Keyframe, Member, frame, kind, put_record};
use super::options::{Detail, RecordOptions};
use super::poses::StoredPoses;
use super::sink::Sink;
use crate::call::Call;
use crate::save;
use crate::sim::Simulation;
use crate::store::seal;

/// A frame is written after this many seconds or bytes, which is the most that a crash loses.
const FRAME_SECONDS: f64 = 1.0;
const FRAME_BYTES: usize = 1 << 20;
/// Poses a second at [`Detail::Testers`].
const POSE_RATE: f64 = 5.0;
/// With `keep_last`, there are this many keyframes per window, so old data drops in pieces.
const PIECES: f64 = 4.0;

pub(crate) struct Recorder {
    detail: Detail,
    /// Seconds between keyframes.
    piece: f64,
    pub(crate) sink: Sink,
    /// The records of the frame that is being filled.
    records: Vec<u8>,
    clock: Clock,

    has_poses: bool,
    next_frame: f64,
    next_keyframe: f64,
}

impl Recorder {
    /// Call [`Self::open`] next.
    pub(crate) fn new(options: &RecordOptions, clock: Clock) -> Result<Self> {
        Ok(Self {
            detail: options.detail,
            piece: options.keep_last.map_or(f64::INFINITY, |it| (it / PIECES).max(FRAME_SECONDS)),
            sink: Sink::new(options)?,
            records: Vec::new(),
            clock,
            has_poses: false,
            next_frame: 0.0,
            next_keyframe: 0.0,
        })
    }

    /// Validates the options, without changing any file's contents.
    pub(crate) fn check(options: &RecordOptions) -> Result<()> {
        if options.keep_last.is_some_and(|seconds| !seconds.is_finite() || seconds <= 0.0) {
            return Err(Error::new("`keep_last` must be a number of seconds above 0"));
        }
        Sink::check(options)
    }

    pub(crate) fn trace_level(&self) -> TraceLevel {
        match self.detail {
            Detail::Events => TraceLevel::None,
            Detail::Testers => TraceLevel::Changes,
            Detail::Full => TraceLevel::All,
        }
    }

    /// Writes the whole world, so that the recording can be read and run from here.
    pub(crate) fn open(&mut self, sim: &mut Simulation, is_jump: bool) {
        let (release, cast) = (env!("CARGO_PKG_VERSION").into(), StoredCast::of(&sim.scene.cast));
        let keyframe = Keyframe { release, detail: self.detail, clock: self.clock, is_jump, cast };
        self.flush();
        self.sink.open(self.clock.time);
        self.sink.write(&seal(frame::KEYFRAME, &keyframe.write(&save::write(sim, false))));
        (self.next_keyframe, self.has_poses) = (self.clock.time + self.piece, false);
        sim.scene.level.keep_edits(true);
        sim.scene.answer_log.listen(true);
        sim.scene.agents.slots.keys().for_each(|id| self.member(sim, id));
    }

    /// Writes the inputs that are not calls: the game's answers, and its changes to the level.
    pub(crate) fn catch_up(&mut self, sim: &mut Simulation) {
        if let Some(answers) = sim.scene.answer_log.take_heard() {
            self.put(kind::ANSWERS, &answers);
        }
        if let Some(edits) = sim.scene.level.take_edits() {
            put_record(&mut self.records, kind::LEVEL_EDITS, |out| out.extend(edits));
        }
        if self.records.len() > FRAME_BYTES {
            self.flush();
        }
    }

    pub(crate) fn begin_step(&mut self, sim: &mut Simulation, seconds: f64) {
        self.catch_up(sim);
        if is_due(self.next_keyframe, self.clock.time) {
            self.open(sim, false);
        }
        self.first_poses(sim);
        if is_due(self.next_frame, self.clock.time) {
            self.flush();
        }
        self.put(kind::STEP, &seconds);
        self.clock.advance(seconds);
    }

    pub(crate) fn end_step(&mut self, sim: &Simulation, seconds: f64) {
        let beat = |time: f64| (time * POSE_RATE + 1e-6).floor();
        if beat(self.clock.time) > beat(self.clock.time - seconds) || self.detail == Detail::Full {
            self.poses(sim, true);
        }
    }

    /// The in-memory recording so far. A recording to a file is flushed instead, and gives nothing.
    pub(crate) fn so_far(&mut self, sim: &mut Simulation) -> Vec<u8> {
        self.catch_up(sim);
        self.first_poses(sim);
        self.flush();
        if self.sink.has_file() {
            Vec::new()
        } else {
            [self.sink.held(), seal(frame::END, &[])].concat()
        }
    }

    pub(crate) fn call(&mut self, call: &Call, newcomer: Option<AgentId>) {
        self.put(kind::CALL, &(call, newcomer));
    }

    pub(crate) fn cast(&mut self, cast: &StoredCast) {
        self.put(kind::CAST, cast);
    }

    pub(crate) fn events(&mut self, events: &[Event]) {
        events.iter().for_each(|event| drop(self.put_json(kind::EVENT, event)));
    }

    pub(crate) fn thought(&mut self, thought: &Thought) {
        if self.trace_level().covers(thought.is_change) {
            put_record(&mut self.records, kind::THOUGHT, |out| {
                append(out, &thought.agent);
                append(out, thought);
            });
        }
    }

    pub(crate) fn member(&mut self, sim: &Simulation, agent: AgentId) {
        let (Ok(it), Ok(name), scene) = (sim.agent(agent), sim.name(agent), &sim.scene) else {
            return;
        };
        let (radius, height) =
            scene.living(agent).map_or((0.0, 0.0), |(_, body)| (body.radius, body.height));
        let personality = it.personality.map(|index| scene.cast.at(index).name.clone());
        let team = scene.teams.name(it.team).clone();
        let member = Member { agent, name, personality, team, radius, height, since: 0.0 };
        self.put(kind::MEMBER, &member);
    }

    /// An event that cannot be written as JSON leaves nothing.
    pub(crate) fn put_json(&mut self, kind: u8, event: &impl Serialize) -> serde_json::Result<()> {
        let (start, mut outcome) = (self.records.len(), Ok(()));
        put_record(&mut self.records, kind, |out| outcome = serde_json::to_writer(out, event));
        outcome.inspect_err(|_| self.records.truncate(start))
    }

    /// The first poses after a keyframe are those before any step.
    fn first_poses(&mut self, sim: &Simulation) {
        if !self.has_poses {
            self.poses(sim, false);
        }
    }

    fn poses(&mut self, sim: &Simulation, is_after_step: bool) {
        if self.detail > Detail::Events {
            self.put(kind::POSES, &StoredPoses::of(sim, is_after_step));
        }
        self.has_poses = true;
    }

    fn put(&mut self, kind: u8, value: &impl Serialize) {
        put_record(&mut self.records, kind, |out| append(out, value));
    }

    fn flush(&mut self) {
        if !self.records.is_empty() {
            self.sink.write(&seal(frame::RECORDS, &self.records));
            // One busy second does not leave its room taken for the rest of the game.
            self.records.shrink_to_fit();
            self.records.clear();
        }
        self.next_frame = self.clock.time + FRAME_SECONDS;
    }
}

/// After a panic the recording is flushed without an end frame, so it reads as cut short.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.flush();
        if !std::thread::panicking() {
            self.sink.write(&seal(frame::END, &[]));
        }
    }
}
