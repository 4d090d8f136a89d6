//! Adding agents and players, where they are, and where they are sent.

use foeman::{DVec3, Player, Spawn, Status, Trip, World};
use godot::prelude::*;
use serde_json::json;

use super::FoemanCore;
use crate::read::{self, agent, field};

#[godot_api(secondary)]
impl FoemanCore {
    /// `options` may have `facing`, `team`, `route` and `game_moves_it`.
    #[func]
    fn spawn(&self, personality: String, at: Variant, options: VarDictionary) -> i64 {
        self.add(|world| {
            let mut spawn = Spawn::new(personality, self.point(&at)?);
            let route = field(&options, "route", |it| read::list(it, |it| self.point(it)))?;
            spawn.facing = field(&options, "facing", |it| self.flat(it))?.unwrap_or(spawn.facing);
            spawn.team = field(&options, "team", read::name)?;
            spawn.route = route.unwrap_or_default();
            spawn.game_moves_it = options.get("game_moves_it").is_some_and(|it| it.booleanize());
            Ok(world.spawn(&spawn)?.to_bits())
        })
    }

    /// `options` may have `facing`, `radius`, `height`, `team`, `tags` and `stats`.
    #[func]
    fn add_player(&self, at: Variant, options: VarDictionary) -> i64 {
        self.add(|world| {
            let mut player = Player::new(self.point(&at)?);
            let tags = field(&options, "tags", |it| read::list(it, read::name))?;
            let stats = field(&options, "stats", |it| read::table(it, read::number))?;
            player.facing = field(&options, "facing", |it| self.flat(it))?.unwrap_or(player.facing);
            player.radius = field(&options, "radius", read::number)?;
            player.height = field(&options, "height", read::number)?;
            player.team = field(&options, "team", read::name)?.unwrap_or(player.team);
            player.tags = tags.unwrap_or_default();
            player.stats = stats.unwrap_or_default();
            Ok(world.add_player(&player)?.to_bits())
        })
    }

    /// The handle of every agent and player, the dead too.
    #[func]
    fn agents(&self) -> PackedInt64Array {
        let all = self.look(|world| Ok(world.agents().map(|it| it.to_bits() as i64).collect()));
        all.unwrap_or_default()
    }

    /// Its personality's name: empty for a player, and null for one that has been removed.
    #[func]
    fn personality_of(&self, id: i64) -> Variant {
        self.describe(|world| {
            let found = world.personality_of(agent(id)).ok();
            Ok(json!(found.map(|it| it.map_or("", |kind| kind.name().as_str()))))
        })
    }

    #[func]
    fn position_of(&self, id: i64) -> Variant {
        self.ask(|world| Ok(self.writer.point(world.body(agent(id))?.at)))
    }

    /// Empty if it has none.
    #[func]
    fn behavior_of(&self, id: i64) -> GString {
        let name =
            |world: &World| world.pose(agent(id)).ok()?.behavior.map(|it| it.as_str().into());
        self.look(|world| Ok(name(world))).flatten().unwrap_or_default()
    }

    /// The handle of whom its behavior is aimed at, or 0.
    #[func]
    fn target_of(&self, id: i64) -> i64 {
        let target = self.look(|world| Ok(world.pose(agent(id)).ok().and_then(|it| it.target)));
        target.flatten().map_or(0, |it| it.to_bits().cast_signed())
    }

    #[func]
    fn velocity_of(&self, id: i64) -> Variant {
        self.ask(|world| Ok(self.writer.point(world.pose(agent(id))?.velocity)))
    }

    #[func]
    fn facing_of(&self, id: i64) -> Variant {
        self.ask(|world| {
            let facing = world.body(agent(id))?.facing;
            Ok(self.writer.point(DVec3::new(facing.x, 0.0, facing.y)))
        })
    }

    #[func]
    fn wanted_velocity_of(&self, id: i64) -> Variant {
        self.ask(|world| Ok(self.writer.point(world.body(agent(id))?.wanted_velocity)))
    }

    /// What a player would press to move as it wants to: `{ run, jump, drop, climb, is_in_air }`.
    #[func]
    fn controls(&self, id: i64) -> Variant {
        self.ask(|world| {
            let it = world.controls(agent(id))?;
            Ok(vdict! {
                "run" => &self.writer.point(DVec3::new(it.run.x, 0.0, it.run.y)),
                "jump" => it.jump,
                "drop" => it.drop,
                "climb" => &it.climb.map_or_else(Variant::nil, |speed| speed.to_variant()),
                "is_in_air" => world.body(agent(id))?.status == Status::InAir,
            })
        })
    }

    #[func]
    fn body(&self, id: i64) -> Variant {
        self.describe(|world| {
            let (body, pose) = (world.body(agent(id))?, world.pose(agent(id))?);
            Ok(json!({
                "at": body.at.to_array(),
                "velocity": body.velocity.to_array(),
                "altitude": body.altitude,
                "radius": body.radius,
                "height": body.height,
                "mass": body.mass,
                "stride": body.stride.map(|it| {
                    json!({ "phase": it.phase, "rate": it.rate, "scale": it.scale })
                }),
                "movement": world.movement(agent(id)),
                "behavior": pose.behavior,
                "target": pose.target,
            }))
        })
    }

    #[func]
    fn route_ahead(&self, id: i64) -> Variant {
        self.ask(|world| Ok(self.writer.points(world.route_ahead(agent(id))?)))
    }

    /// The living whose feet are within `radius` of a point.
    #[func]
    fn near(&self, at: Variant, radius: f64) -> Variant {
        self.describe(|world| {
            let mut found = Vec::new();
            world.near(self.point(&at)?, radius, |id| found.push(id))?;
            Ok(json!(found))
        })
    }

    /// The same as handles.
    #[func]
    fn handles_near(&self, at: Variant, radius: f64) -> PackedInt64Array {
        let mut found = PackedInt64Array::new();
        self.look(|world| {
            Ok(world.near(self.point(&at)?, radius, |id| found.push(id.to_bits().cast_signed()))?)
        });
        found
    }

    #[func]
    fn order(&self, id: i64, goal: Variant, within: f64) -> i64 {
        self.add(|world| {
            Ok(world.order(agent(id), Trip::to(self.point(&goal)?).within(within))?.to_bits())
        })
    }

    #[func]
    fn order_of(&self, id: i64) -> Variant {
        self.describe(|world| Ok(json!(world.order_of(agent(id))?)))
    }
}
