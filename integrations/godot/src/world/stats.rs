//! Stats, wounds, death and ammo.

use foeman::Hurt;
use godot::prelude::*;
use serde_json::json;

use super::FoemanCore;
use crate::read::{agent, anybody};

#[godot_api(secondary)]
impl FoemanCore {
    #[func]
    fn is_alive(&self, id: i64) -> bool {
        self.look(|world| Ok(world.is_alive(agent(id)))) == Some(true)
    }

    #[func]
    fn is_dead(&self, id: i64) -> bool {
        self.look(|world| Ok(world.is_dead(agent(id)))) == Some(true)
    }

    #[func]
    fn is_asleep(&self, id: i64) -> bool {
        self.look(|world| Ok(world.is_asleep(agent(id)))) == Some(true)
    }

    /// Every stat that the cast names, with its value.
    #[func]
    fn stats(&self, id: i64) -> Variant {
        self.describe(|world| {
            Ok(world.stats(agent(id))?.map(|(name, value)| (name.to_string(), value)).collect())
        })
    }

    #[func]
    fn is_targetable(&self, id: i64) -> bool {
        self.look(|world| Ok(world.is_targetable(agent(id)))) == Some(true)
    }

    #[func]
    fn stat(&self, id: i64, name: String) -> f64 {
        self.look(|world| Ok(world.stat(agent(id), &name)?)).unwrap_or_default()
    }

    #[func]
    fn hurt(&self, id: i64, amount: f64, by: i64, stagger: f64) -> bool {
        self.tell(|world| {
            Ok(world.hurt(agent(id), &Hurt::new(amount).by(anybody(by)).with_stagger(stagger))?)
        })
    }

    #[func]
    fn ammo(&self, id: i64, weapon: String) -> Variant {
        self.describe(|world| Ok(json!(world.ammo(agent(id), &weapon)?)))
    }

    #[func]
    fn phase(&self, id: i64) -> Variant {
        self.describe(|world| Ok(json!(world.phase(agent(id))?)))
    }
}
