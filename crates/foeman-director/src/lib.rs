//! Group AI: waves, objectives, tactics, squads and tokens. It reads the scene and writes duties,
//! never touches a mind, and names no kind of enemy. Only what `foeman` re-exports is public API.

#![allow(missing_docs, reason = "most of it is public only for foeman's other crates")]

mod active;
mod blackboard;
mod context;
mod directors;
mod drops;
mod edit;
mod herds;
mod inputs;
mod lanes;
mod objectives;
mod pacing;
mod precedence;
mod recruiting;
mod recycling;
mod ring;
mod saved;
mod spawning;
mod squads;
mod tactics;
mod token_passing;
mod tokens;
pub mod view;
mod waves;

pub use active::DirectorProgress;
pub use context::Context;
pub use directors::{Directors, Request};
pub use saved::SavedDirectors;
pub use spawning::PendingSpawn;
pub use squads::SquadCommand;
