//! The library, played as a game would play it.

mod assets;
mod attacks;
mod bestiary;
mod bodies;
mod casts;
mod chaos;
mod decisions;
mod editing;
mod fighting;
mod kit;
mod manual;
mod peacetime;
mod senses;
mod steady;
mod stored;
mod vocabulary;
