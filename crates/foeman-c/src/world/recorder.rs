//! Making a recording.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use foeman::{Detail, RecordOptions};

use super::FoemanWorld;
use crate::abi::*;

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
