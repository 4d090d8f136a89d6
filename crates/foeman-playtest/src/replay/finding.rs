//! Mistakes that were found in a run.

use glam::DVec3;
use serde::{Serialize, Serializer};

use super::ActorId;

/// A stretch of a run in which something went wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// A word or two for the kind of mistake.
    pub kind: String,
    /// Who made it.
    pub actor: Option<ActorId>,
    /// Its first tick.
    pub from: u64,
    /// Its last tick.
    pub to: u64,
    /// Where it happened.
    #[serde(serialize_with = "point")]
    pub at: DVec3,
    /// What was measured.
    pub evidence: String,
    /// What is likely to help.
    pub cure: String,
}

fn point<S: Serializer>(point: &DVec3, out: S) -> Result<S::Ok, S::Error> {
    point.to_array().serialize(out)
}
