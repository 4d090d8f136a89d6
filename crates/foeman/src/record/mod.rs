//! Writing recordings: what happened, for any later release to show, and the inputs to rerun it.

mod format;
mod options;
pub(crate) mod poses;
mod recorder;
mod sink;

pub use self::format::Member;
pub(crate) use self::format::{Clock, Keyframe, RECORDING, frame, kind, put_record, take_record};
pub use self::options::{Detail, RecordOptions};
pub use self::poses::RecordedPose;
pub(crate) use self::recorder::Recorder;

pub(crate) use self::poses::{StoredPose, StoredPoses};
