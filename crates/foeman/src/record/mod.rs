//! Recordings: what happened, for any later release to show, and the inputs to run it again.

mod answers;
mod call;
mod compare;
mod cursor;
mod entry;
mod format;
mod inquiry;
mod moment;
mod outcome;
mod poses;
mod recorder;
mod recording;
mod rerun;
mod sink;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use foeman_pack::Pack;

pub(crate) use self::answers::Tap;
pub(crate) use self::call::Call;
pub use self::compare::{Comparison, Fork};
pub use self::entry::Entry;
pub use self::format::Member;
pub use self::moment::{Moment, Moments};
pub use self::outcome::Tally;
pub use self::poses::RecordedPose;
pub(crate) use self::recorder::Recorder;
pub use self::recording::Recording;
pub use self::rerun::Rerun;

/// How much a recording holds. Each level has all that those before it have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Pack)]
#[non_exhaustive]
pub enum Detail {
    /// The events, and the game's calls. The rest is found by [running it again](Rerun).
    Events,
    /// Poses five times a second, and the account of each think that started a behavior.
    #[default]
    Testers,
    /// Poses at every step, and the account of every think.
    Full,
}

/// How to [record](crate::World::record). Write `RecordOptions::default().with_file(file)`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RecordOptions {
    /// How much to keep.
    pub detail: Detail,
    /// The file to write to, once a second of game time. With none it is held in memory.
    pub file: Option<PathBuf>,
    /// Keep only about the last so many seconds: at least that, and at most half as much again.
    pub keep_last: Option<f64>,
}

impl RecordOptions {
    /// Sets [`detail`](field@Self::detail).
    #[must_use]
    pub fn with_detail(self, detail: Detail) -> Self {
        Self { detail, ..self }
    }

    /// Sets [`file`](field@Self::file).
    #[must_use]
    pub fn with_file(self, file: impl Into<PathBuf>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// Sets [`keep_last`](field@Self::keep_last).
    #[must_use]
    pub fn with_keep_last(self, keep_last: impl Into<Option<f64>>) -> Self {
        Self { keep_last: keep_last.into(), ..self }
    }
}
