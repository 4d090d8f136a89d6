//! One copy of a definition for all the bodies that have it.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::def::BodyDef;

/// Definitions that are remembered. With more in use, some bodies only get copies of their own.
const REMEMBERED: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Kind(Arc<BodyDef>);

/// The definitions that were last asked for, the latest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kinds(Vec<Kind>);

impl Kinds {
    pub(crate) fn of(&mut self, def: &BodyDef) -> Kind {
        let known = self.0.iter().position(|kind| **kind == *def);
        let kind = known.map_or_else(|| Kind(Arc::new(def.clone())), |index| self.0.remove(index));
        self.0.truncate(REMEMBERED - 1);
        self.0.insert(0, kind.clone());
        kind
    }
}

impl Deref for Kind {
    type Target = BodyDef;

    #[inline]
    fn deref(&self) -> &BodyDef {
        &self.0
    }
}
