//! Questions put to a recording.

use foeman::{Entry, Moment, RecordedPose, Recording};
use godot::prelude::*;
use serde_json::json;

use crate::axes::Axes;
use crate::cast::FoemanCast;
use crate::{logged, write};

/// A recording that has been opened.
#[derive(GodotClass)]
#[class(no_init)]
struct FoemanRecording {
    recording: Recording,
    axes_2d: Axes,
}

#[godot_api]
impl FoemanRecording {
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<Self>> {
        let recording = logged(|| Ok(Recording::from_bytes(bytes.to_vec())?))?;
        if let Some(warning) = recording.warning() {
            godot_warn!("foeman: {warning}");
        }
        let axes_2d = recording.level().map_or(Axes::Above, |level| Axes::of(&level, true));
        Some(Gd::from_object(Self { recording, axes_2d }))
    }

    #[func]
    fn start_time(&self) -> f64 {
        *self.recording.seconds().start()
    }

    #[func]
    fn end_time(&self) -> f64 {
        *self.recording.seconds().end()
    }

    /// What happened between two times, as `{ time, event, text }`.
    #[func]
    fn log(&self, start: f64, end: f64) -> Variant {
        let mut lines = Vec::new();
        let read = logged(|| {
            for moment in self.recording.moments_from(start).without_thoughts() {
                let Moment { time, entries, .. } = moment?;
                if time > end {
                    break;
                }
                let line =
                    |it: &Entry| json!({ "time": time, "event": it.kind, "text": it.to_string() });
                lines.extend(entries.iter().map(line));
            }
            Ok(())
        });
        read.map_or_else(Variant::nil, |()| write::plain(&json!(lines)))
    }

    /// Everybody at the first moment from `time` on that has poses, as
    /// `{ name, time, at, facing, health_share, behavior }`. Points are `Vector2`s if `is_2d`.
    #[func]
    fn poses(&self, time: f64, is_2d: bool) -> Variant {
        let mut moments = self.recording.moments_from(time).without_thoughts();
        let found = moments.find(|it| !it.as_ref().is_ok_and(|it| it.poses.is_empty()));
        let Some(moment) = logged(|| Ok(found.transpose()?.unwrap_or_default())) else {
            return Variant::nil();
        };
        let describe = |pose: &RecordedPose| {
            json!({
                "name": self.recording.member(pose.agent, moment.time).map(|it| &it.name),
                "time": moment.time,
                "at": pose.at.to_array(),
                "facing": [pose.facing.x, 0.0, pose.facing.y],
                "health_share": pose.health_share,
                "behavior": pose.doing.behavior,
            })
        };
        write::Writer { axes: if is_2d { self.axes_2d } else { Axes::Space }, ..Default::default() }
            .value(&moment.poses.iter().map(describe).collect())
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
