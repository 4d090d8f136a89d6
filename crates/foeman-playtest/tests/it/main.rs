//! Scenarios read, played and written out, through the public API.

mod combat;
mod cues;
mod fixtures;
mod logs;
mod queries;
mod reading;
mod run;
