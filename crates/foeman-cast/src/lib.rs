//! What the designer wrote: personalities, director files, formulas, lints and schemas. It knows
//! nothing of a running world. Only what `foeman` re-exports is part of foeman's interface.

#![allow(missing_docs, reason = "most of it is public only for foeman's other crates")]

mod assets;
mod behavior;
mod behavior_types;
mod cast;
mod clip;
mod difference;
mod director;
mod effects;
mod formula;
mod geometry;
mod inputs;
pub mod limits;
mod lint;
pub mod pairing;
mod personality;
mod reference;
mod resolver;
mod score;
mod score_bound;
mod scores;
mod standalone;
mod stored;
mod symbols;
mod tagged;
mod task;
mod trigger;
mod turns;
mod vocabulary;
mod words;

pub use assets::*;
pub use behavior::*;
pub use behavior_types::*;
pub use cast::*;
pub use clip::*;
pub use difference::*;
pub use director::*;
pub use effects::*;
pub use formula::*;
pub use geometry::*;
pub use inputs::*;
pub use lint::*;
pub use personality::*;
pub use score::*;
pub use score_bound::*;
pub use scores::*;
pub use standalone::*;
pub use stored::*;
pub use symbols::*;
pub use task::*;
pub use trigger::*;
pub use turns::*;
pub use vocabulary::*;
pub use words::*;
