//! Light, and how near agents are to noticing.

use foeman::ObjectId;
use godot::prelude::*;

use super::FoemanCore;
use crate::read::agent;

#[godot_api(secondary)]
impl FoemanCore {
    #[func]
    fn add_lamp(&self, at: Variant, radius: f64) -> i64 {
        self.add(|world| Ok(world.add_lamp(self.point(&at)?, radius)?.to_bits()))
    }

    #[func]
    fn is_lit(&self, id: i64) -> bool {
        self.look(|world| Ok(world.is_lit(ObjectId::from_bits(id as u64)))) == Some(true)
    }

    #[func]
    fn light_at(&self, point: Variant) -> Variant {
        self.ask(|world| Ok(world.light_at(self.point(&point)?)?))
    }

    #[func]
    fn light_on(&self, id: i64) -> Variant {
        self.ask(|world| Ok(world.light_on(agent(id))?))
    }

    #[func]
    fn awareness(&self, id: i64, target: i64) -> Variant {
        self.ask(|world| Ok(world.awareness(agent(id), agent(target))?))
    }

    #[func]
    fn awareness_of(&self, target: i64) -> Variant {
        self.ask(|world| Ok(world.awareness_of(agent(target))))
    }

    #[func]
    fn why_seen(&self, id: i64, target: i64) -> String {
        self.look(|world| Ok(world.why_seen(agent(id), agent(target))?.to_string()))
            .unwrap_or_default()
    }
}
