//! A set of props that is given anew at each tick.

use std::collections::BTreeMap;

use crate::replay::{Prop, Replay};

/// The props on show, by their keys.
#[derive(Debug, Default)]
pub(super) struct PropSet(BTreeMap<String, Prop>);

impl PropSet {
    /// Tells the replay only what has changed.
    pub(super) fn show(
        &mut self,
        replay: &mut Replay,
        tick: u64,
        props: impl Iterator<Item = (String, Prop)>,
    ) {
        let before = std::mem::replace(&mut self.0, props.collect());
        for key in before.keys().filter(|key| !self.0.contains_key(*key)) {
            replay.set_prop(tick, key, None);
        }
        for (key, prop) in self.0.iter().filter(|(key, prop)| before.get(*key) != Some(prop)) {
            replay.set_prop(tick, key, Some(prop.clone()));
        }
    }
}
