//! What each agent knows, wants and gets to do. Minds read the scene, their duties and their inbox,
//! and write intents; the gate admits or refuses those. Only what `foeman` re-exports is part of
//! foeman's interface.

#![allow(missing_docs, reason = "most of it is public only for foeman's other crates")]

mod action;
mod actor;
mod aim;
mod behaviors;
mod edit;
mod effects;
mod flow;
mod gate;
mod me;
mod messages;
mod mind;
mod outbox;
mod place_candidate;
mod places;
mod reach;
mod react;
mod saved;
mod searches;
mod senses;
mod sighting;
mod situation;
mod table;
mod think;
mod thought;
mod timer_wheel;

pub use gate::{Gate, steer};
pub use outbox::{Outbox, Request};
pub use saved::{SavedMind, SavedMoment, restored_moment, saved_moment};
pub use sighting::{NoticeFactors, Sighting, Unseen};
pub use table::{Minds, earshot};
pub use thought::{Belief, Difficulty, Directive, Reacted, Thought, TraceLevel};
