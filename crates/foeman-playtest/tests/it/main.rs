//! Scenarios read, played and written out, through the public API.

mod combat;
mod cues;
mod detectors;
mod directors;
mod examples;
mod fixtures;
mod formats;
mod limits;
mod lints;
mod live;
mod live_editor;
mod logs;
mod queries;
mod reading;
mod run;

mod stealth;
