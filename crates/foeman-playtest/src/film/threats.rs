//! Telegraphed blows and reserved lines of fire, as props.

use foeman::{AgentId, DVec3, World};

use super::props::PropSet;
use crate::replay::{Prop, PropKind, Replay};

#[derive(Debug, Default)]
pub(super) struct Threats(PropSet);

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
        self.0.show(replay, tick, world.agents().flat_map(of_agent));
    }
}
