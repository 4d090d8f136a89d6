//! Saves, checkpoints and recording.

use foeman::{Checkpoint, Detail, LoadedLevel, RecordOptions};
use godot::prelude::*;
use serde_json::json;

use super::FoemanCore;
use crate::{choose, read, write};

/// A world as it was, in memory.
#[derive(GodotClass)]
#[class(no_init)]
struct FoemanCheckpoint {
    checkpoint: Checkpoint,
}

#[godot_api(secondary)]
impl FoemanCore {
    #[func]
    fn save(&self) -> PackedByteArray {
        self.look(|world| Ok(world.save())).unwrap_or_default().into()
    }

    /// Gives `{ is_exact, level, moved, renumbered, dropped }`: the fields of [`foeman::Loaded`], with
    /// a count for `moved`, and for `dropped` the personalities that the cast no longer has.
    #[func]
    fn load(&self, save: PackedByteArray) -> Variant {
        self.change(|world| Ok(world.load(save.as_slice())?)).map_or_else(Variant::nil, |loaded| {
            let dropped: Vec<_> = loaded.dropped.iter().map(|(_, name)| name).collect();
            let level = match loaded.level {
                LoadedLevel::Patched => "patched",
                LoadedLevel::Replaced => "replaced",
                _ => "same",
            };
            write::plain(&json!({
                "is_exact": loaded.is_exact,
                "level": level,
                "moved": loaded.moved.len(),
                "renumbered": loaded.renumbered,
                "dropped": dropped,
            }))
        })
    }

    #[func]
    fn checkpoint(&self) -> Option<Gd<FoemanCheckpoint>> {
        self.look(|world| Ok(Gd::from_object(FoemanCheckpoint { checkpoint: world.checkpoint() })))
    }

    #[func]
    fn restore(&self, checkpoint: Gd<FoemanCheckpoint>) -> bool {
        self.tell(|world| {
            world.restore(&checkpoint.bind().checkpoint);
            Ok(())
        })
    }

    /// With no `file` it is held in memory, and with a `keep_last` of 0 all of it is kept.
    #[func]
    fn record(&self, detail: String, file: String, keep_last: f64) -> bool {
        self.tell(|world| {
            let details =
                [("events", Detail::Events), ("testers", Detail::Testers), ("full", Detail::Full)];
            let mut options = RecordOptions::default();
            options.detail = choose("detail", &detail, &details)?;
            options.file = (!file.is_empty()).then(|| file.into());
            options.keep_last = (keep_last != 0.0).then_some(keep_last);
            Ok(world.record(&options)?)
        })
    }

    #[func]
    fn is_recording(&self) -> bool {
        self.look(|world| Ok(world.is_recording())) == Some(true)
    }

    #[func]
    fn record_event(&self, event: Variant) -> bool {
        self.tell(|world| Ok(world.record_event(&read::json(&event, self.writer.axes)?)?))
    }

    #[func]
    fn recorded(&self) -> PackedByteArray {
        self.change(|world| Ok(world.recorded())).unwrap_or_default().into()
    }

    #[func]
    fn stop_recording(&self) -> PackedByteArray {
        self.change(|world| Ok(world.stop_recording()?)).unwrap_or_default().into()
    }
}
