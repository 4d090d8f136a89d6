//! What the page needs to work a personality's scores out again, for "why not?".

use std::collections::BTreeMap;

use serde::Serialize;

use super::changes::Cost;

/// All that a personality's formulas mean, beyond their text.
#[derive(Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Scoring {
    /// The points of each named curve.
    pub(crate) curves: serde_json::Value,
    pub(crate) compensates: bool,
    /// For each behavior: how many factors are its own, and the number of the weapon that they read.
    pub(crate) behaviors: BTreeMap<String, (usize, Option<usize>)>,
    /// For each input: its least and greatest value, and whether it is a whole number.
    pub(crate) ranges: BTreeMap<String, (f64, f64, bool)>,
}

impl Cost for Option<Scoring> {
    fn cost(&self) -> usize {
        1 + self.as_ref().map_or(0, |it| it.behaviors.len() + it.ranges.len())
    }
}
