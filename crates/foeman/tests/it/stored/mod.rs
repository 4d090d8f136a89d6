//! Saves, checkpoints, recordings and the answers to why.

mod any_state;
mod damage;
mod edits;
mod fixtures;
mod new_sizes;
mod pacing;
mod patches;
mod random_game;
mod recordings;
mod saves;
mod skirmish;
mod what_if;
mod why;

pub(crate) use fixtures::from_elsewhere;
