//! Opening a recording, and asking it questions.

use std::ffi::c_char;
use std::fmt::Write;

use foeman::{Detail, Moment, Name, RecordedPose, Recording};

use crate::abi::*;
use crate::cast::{CASTS, FoemanCast};
use crate::ids::FoemanAgentId;
use crate::vectors::{FoemanVec2, FoemanVec3};
use crate::world::why::{FoemanWhyOptions, in_words};

static RECORDINGS: Registry<Recording> = Registry::of("recording");

/// A recording that has been opened.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanRecording {
    /// Zero for none.
    pub bits: u64,
}

/// What a recording covers.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanRecordingSummary {
    /// The time of its first moment.
    pub start: f64,
    /// That of its last.
    pub end: f64,
    /// The release of foeman that made it.
    pub release: FoemanName,
    /// Whether it was cut short or damaged. All before that place can be read.
    pub is_damaged: bool,
}

impl Growable for FoemanRecordingSummary {}

/// A living agent or player, as a recording shows it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanRecordedPose {
    /// Its handle in the world that was recorded.
    pub agent: FoemanAgentId,
    /// When it was so.
    pub time: f64,
    /// Its feet, to about seven digits.
    pub at: FoemanVec3,
    /// A unit vector on the ground.
    pub facing: FoemanVec2,
    /// Its health as a share of what it began with, to within 1%.
    pub health_share: f64,
    /// Whom its behavior is aimed at.
    pub target: FoemanAgentId,
    /// What `foeman_recording_why` calls it.
    pub name: FoemanName,
    /// Empty for a player.
    pub personality: FoemanName,
    /// The running behavior.
    pub behavior: FoemanName,
}

impl Growable for FoemanRecordedPose {}

/// Reads a recording from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_recording_open(
    path: *const c_char,
    recording: *mut FoemanRecording,
) -> FoemanStatus {
    answer(recording, || {
        Ok(FoemanRecording { bits: RECORDINGS.add(Recording::open(text(path, "path")?)?) })
    })
}

/// The same, from memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_recording_from_bytes(
    data: *const u8,
    size: usize,
    recording: *mut FoemanRecording,
) -> FoemanStatus {
    answer(recording, || {
        let recording = Recording::from_bytes(slice(data, size, "data")?.to_vec())?;
        Ok(FoemanRecording { bits: RECORDINGS.add(recording) })
    })
}

/// Frees a recording.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_recording_free(recording: FoemanRecording) -> FoemanStatus {
    call(|| RECORDINGS.free(recording.bits))
}

impl FoemanRecording {
    /// Some questions run the recording again, which must start no threads.
    fn read<T>(self, work: impl FnOnce(&Recording) -> Result<T>) -> Result<T> {
        foeman::on_this_thread(|| RECORDINGS.read(self.bits, work))
    }
}

/// What it covers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_recording_summary(
    recording: FoemanRecording,
    summary: *mut FoemanRecordingSummary,
    summary_size: usize,
) -> FoemanStatus {
    answer_grown(summary, summary_size, || {
        recording.read(|it| {
            let ((start, end), release) = (it.seconds().into_inner(), FoemanName::of(it.release()));
            Ok(FoemanRecordingSummary { start, end, release, is_damaged: it.warning().is_some() })
        })
    })
}

/// What happened between two times, a line to an event, each starting with its time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_recording_log(
    recording: FoemanRecording,
    start: f64,
    end: f64,
    lines: *mut *const c_char,
) -> FoemanStatus {
    answer(lines, || {
        recording.read(|recording| {
            let mut lines = String::new();
            for moment in recording.moments_from(start).without_thoughts() {
                let moment = moment?;
                if moment.time > end {
                    break;
                }
                moment
                    .entries
                    .iter()
                    .for_each(|entry| _ = writeln!(lines, "{:.3} {entry}", moment.time));
            }
            Ok(lend_text(lines))
        })
    })
}

/// Everybody at the first moment from `time` on that has poses; nobody if there is no such moment.
/// A recording of events alone is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_recording_poses(
    recording: FoemanRecording,
    time: f64,
    poses: *mut FoemanRecordedPose,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(poses, item_size, capacity, count)?;
        recording.read(|recording| {
            if time.is_nan() {
                return Err(Fault::bad_value("`time` is not a number"));
            }
            if recording.detail() == Detail::Events {
                return Err(Fault::new(
                    FoemanStatus::Refused,
                    "a recording of events holds no poses",
                ));
            }
            for moment in recording.moments_from(time).without_thoughts() {
                let Moment { time, poses, .. } = moment?;
                if !poses.is_empty() {
                    return list.fill(poses.iter().map(|pose| describe(pose, time, recording)));
                }
            }
            Ok(())
        })
    })
}

fn describe(pose: &RecordedPose, time: f64, recording: &Recording) -> FoemanRecordedPose {
    let member = recording.member(pose.agent, time);
    let name = |name: Option<&Name>| FoemanName::of(name.map_or("", |name| name));
    FoemanRecordedPose {
        agent: pose.agent.into(),
        time,
        at: pose.at.into(),
        facing: pose.facing.into(),
        health_share: pose.health_share,
        target: pose.doing.target.into(),
        name: name(member.map(|it| &it.name)),
        personality: name(member.and_then(|it| it.personality.as_ref())),
        behavior: name(pose.doing.behavior.as_ref()),
    }
}

/// Why the agent of this name did what it did at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_recording_why(
    recording: FoemanRecording,
    agent: *const c_char,
    time: f64,
    options: *const FoemanWhyOptions,
    options_size: usize,
    words: *mut *const c_char,
) -> FoemanStatus {
    answer(words, || {
        recording.read(|it| in_words(&it.why(text(agent, "agent")?, time)?, options, options_size))
    })
}

/// Runs the recorded calls again with an edited cast, and says what changes, in sentences or JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_recording_what_if(
    recording: FoemanRecording,
    edited: FoemanCast,
    as_json: bool,
    words: *mut *const c_char,
) -> FoemanStatus {
    answer(words, || {
        let comparison =
            CASTS.read(edited.bits, |cast| recording.read(|it| Ok(it.what_if(cast)?)))?;
        Ok(if as_json { lend_text(comparison.to_json()) } else { lend_text(comparison) })
    })
}
