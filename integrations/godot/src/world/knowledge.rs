//! Teams, and what agents see, hear and are told.

use foeman::Noise;
use godot::prelude::*;
use serde_json::json;

use super::FoemanCore;
use crate::read::{agent, anybody};

#[godot_api(secondary)]
impl FoemanCore {
    #[func]
    fn team(&self, id: i64) -> String {
        self.look(|world| Ok(world.team(agent(id))?.to_string())).unwrap_or_default()
    }

    #[func]
    fn is_hostile(&self, id: i64, other: i64) -> bool {
        self.look(|world| Ok(world.is_hostile(agent(id), agent(other)))) == Some(true)
    }

    #[func]
    fn can_see(&self, id: i64, other: i64) -> bool {
        self.look(|world| Ok(world.can_see(agent(id), agent(other)))) == Some(true)
    }

    #[func]
    fn known(&self, id: i64) -> Variant {
        self.describe(|world| {
            let all = world.known(agent(id))?.map(|it| {
                json!({
                    "agent": it.agent,
                    "at": it.at.to_array(),
                    "velocity": it.velocity.to_array(),
                    "visible": it.visible,
                    "lost": it.lost,
                    "known_at": it.known_at,
                })
            });
            Ok(all.collect())
        })
    }

    #[func]
    fn attitude(&self, id: i64, target: i64, name: String) -> Variant {
        self.ask(|world| Ok(world.attitude(agent(id), agent(target), &name)?))
    }

    #[func]
    fn telegraph(&self, id: i64) -> Variant {
        self.describe(|world| Ok(json!(world.telegraph(agent(id)))))
    }

    #[func]
    fn is_far(&self, id: i64) -> bool {
        self.look(|world| Ok(world.is_far(agent(id)))) == Some(true)
    }

    #[func]
    fn is_crouched(&self, id: i64) -> bool {
        self.look(|world| Ok(world.is_crouched(agent(id)))) == Some(true)
    }

    #[func]
    fn noise(&self, at: Variant, radius: f64, by: i64) -> bool {
        self.tell(|world| Ok(world.noise(&Noise::new(self.point(&at)?, radius).by(anybody(by)))?))
    }
}
