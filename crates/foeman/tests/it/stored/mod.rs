//! Saves, checkpoints, recordings and the answers to why.

mod damage;
mod fixtures;
mod pacing;
mod recordings;
mod saves;
mod skirmish;
mod what_if;
mod why;
