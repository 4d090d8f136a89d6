//! Questions put to a recording.

use foeman::Recording;
use godot::prelude::*;
use serde_json::json;

use crate::cast::FoemanCast;
use crate::{logged, write};

/// A recording that has been opened.
#[derive(GodotClass)]
#[class(no_init)]
struct FoemanRecording {
    recording: Recording,
}

#[godot_api]
impl FoemanRecording {
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        let recording = logged(|| Ok(Recording::from_bytes(bytes.to_vec())?))?;
        if let Some(warning) = recording.warning() {
            godot_warn!("foeman: {warning}");
        }
        Some(Gd::from_object(Self { recording }))
    }

    #[func]
    fn start_time(&self) -> f64 {
        *self.recording.seconds().start()
    }

    #[func]
    fn end_time(&self) -> f64 {
        *self.recording.seconds().end()
    }

    /// What the agent of this name was doing at a time, and why, in sentences.
    #[func]
    fn why(&self, agent: String, time: f64) -> String {
        logged(|| Ok(self.recording.why(&agent, time)?.to_string())).unwrap_or_default()
    }

    #[func]
    fn why_not(&self, agent: String, time: f64, behavior: String) -> String {
        let answer = || Ok(self.recording.why(&agent, time)?.not(&behavior)?.to_string());
        logged(answer).unwrap_or_default()
    }

    /// Plays it again with another cast: `{ text, parted_at }`, the latter null if nothing changes.
    #[func]
    fn what_if(&self, cast: Gd<FoemanCast>) -> Variant {
        logged(|| Ok(self.recording.what_if(&cast.bind().cast)?)).map_or_else(Variant::nil, |it| {
            write::plain(&json!({ "text": it.to_string(), "parted_at": it.parted_at }))
        })
    }
}
