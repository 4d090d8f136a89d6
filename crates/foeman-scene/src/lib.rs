//! Who and what is where: the tables that the phases of a tick share. It knows nothing of how any
//! of them is decided. Only what `foeman` re-exports is part of foeman's interface.

#![allow(missing_docs, reason = "most of it is public only for foeman's other crates")]

mod agents;
mod answer_log;
mod attack;
mod clock;
mod conduct;
mod duty;
mod event;
mod evidence;
mod game;
mod lighting;

mod body_state;
mod inbox;
mod nearest;
mod not_cloned;
mod objects;
mod outcome;
mod percepts;
mod ruling;
mod scene;
mod station;
mod stats;
mod stimulus;
mod targets;
mod teams;
mod telegraph;

pub use agents::*;
pub use answer_log::*;
pub use attack::*;
pub use clock::*;
pub use conduct::*;
pub use duty::*;
pub use event::*;
pub use evidence::*;
pub use game::*;
pub use lighting::*;

pub use body_state::*;
pub use inbox::*;
pub use nearest::*;
pub use not_cloned::*;
pub use objects::*;
pub use outcome::*;
pub use percepts::*;
pub use ruling::*;
pub use scene::*;
pub use station::*;
pub use stats::*;
pub use stimulus::*;
pub use targets::*;
pub use teams::*;
pub use telegraph::*;
