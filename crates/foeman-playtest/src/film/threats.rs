//! Telegraphed blows and reserved lines of fire, as props.

use std::collections::BTreeMap;

use foeman::{AgentId, DVec3, World};

use crate::replay::{Prop, PropKind, Replay};

/// The props on show, by their keys.
#[derive(Debug, Default)]
pub(super) struct Threats(BTreeMap<String, Prop>);

impl Threats {
    pub(super) fn film(&mut self, replay: &mut Replay, tick: u64, world: &World) {
        let prop = |kind, id: AgentId, points: Vec<DVec3>| {
            (format!("{kind:?} {}", id.index()), Prop { kind, points, ..Prop::default() })
        };
        let of_agent = |id| {
            let ground = world.threatened_ground(id).map(|it| prop(PropKind::Telegraph, id, it));
            let line = world.line_of_fire(id).map(|it| prop(PropKind::LineOfFire, id, it.into()));
            ground.into_iter().chain(line)
        };
        let before = std::mem::replace(&mut self.0, world.agents().flat_map(of_agent).collect());
        for key in before.keys().filter(|key| !self.0.contains_key(*key)) {
            replay.set_prop(tick, key, None);
        }
        for (key, prop) in self.0.iter().filter(|(key, prop)| before.get(*key) != Some(prop)) {
            replay.set_prop(tick, key, Some(prop.clone()));
        }
    }
}
