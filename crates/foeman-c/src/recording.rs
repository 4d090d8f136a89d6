//! Making recordings, and asking them questions.

use std::ffi::c_char;
use std::fmt::Write;
use std::mem::MaybeUninit;

use foeman::{Detail, RecordOptions, Recording};

use crate::abi::*;
use crate::cast::{CASTS, FoemanCast};
use crate::world::FoemanWorld;
use crate::world::why::{FoemanWhyOptions, in_words};

static RECORDINGS: Registry<Recording> = Registry::of("recording");

/// A recording that has been opened.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanRecording {
    /// Zero for none.
    pub bits: u64,
}

/// How much a recording holds.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum FoemanDetail {
    /// Poses five times a second, and the account of each think that started a behavior.
    Testers = 0,
    /// The events, and the game's calls. The rest is found by running it again.
    Events = 1,
    /// Poses at every step, and the account of every think.
    Full = 2,
}

/// How to record.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanRecordOptions {
    /// The file to write to, once a second of game time. By default it is held in memory.
    pub file: *const c_char,
    /// Keep only about the last so many seconds. By default all is kept.
    pub keep_last: f64,
    /// How much to keep.
    pub detail: MaybeUninit<FoemanDetail>,
}

impl Growable for FoemanRecordOptions {}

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

/// Starts to record. The `foeman` command reads the result, and so do the calls on a recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_record(
    world: FoemanWorld,
    options: *const FoemanRecordOptions,
    options_size: usize,
) -> FoemanStatus {
    call(|| {
        let it = grown_or_zero(options, options_size, "options")?;
        let mut options = RecordOptions::default();
        options.detail =
            choice(it.detail, "detail", &[Detail::Testers, Detail::Events, Detail::Full])?;
        options.file = maybe_text(it.file, "file")?.map(Into::into);
        options.keep_last = given(it.keep_last);
        world.change(|world| Ok(world.record(&options)?))
    })
}

/// Adds an event of the game's own to the recording, if there is one: a JSON object with its kind
/// under `event`. Each `{"agent_id": BITS}` in it is shown as a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_record_event(
    world: FoemanWorld,
    json: *const c_char,
) -> FoemanStatus {
    call(|| {
        let event = text(json, "json")?.parse::<serde_json::Value>();
        let event =
            event.map_err(|error| Fault::bad_value(format!("`json` is not JSON: {error}")))?;
        world.change(|world| Ok(world.record_event(&event)?))
    })
}

/// A recording that is held in memory, up to this moment, as for a bug report. It goes on. One that
/// has a file is written out instead, and gives no bytes; this fails if the file cannot be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_recorded(
    world: FoemanWorld,
    bytes: *mut FoemanBytes,
) -> FoemanStatus {
    answer(bytes, || {
        world.change(|world| {
            let recorded = world.recorded();
            world
                .recording_error()
                .map_or_else(|| Ok(lend_bytes(recorded)), |error| Err(error.clone().into()))
        })
    })
}

/// Ends the recording, and gives what memory holds of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_stop_recording(
    world: FoemanWorld,
    bytes: *mut FoemanBytes,
) -> FoemanStatus {
    answer(bytes, || world.change(|world| Ok(lend_bytes(world.stop_recording()?))))
}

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
