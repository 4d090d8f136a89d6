//! A run written out for other programs.

mod events;
mod poses;

pub use events::write_events;
pub use poses::PoseLog;
