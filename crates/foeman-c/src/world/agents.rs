//! Adding and listing agents and players.

use std::ffi::c_char;

use foeman::{Player, Spawn};

use super::FoemanWorld;
use crate::abi::*;
use crate::ids::FoemanAgentId;
use crate::vectors::{FoemanVec2, FoemanVec3, converted};

/// An agent to be added.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanSpawn {
    /// Its name in the cast.
    pub personality: *const c_char,
    /// Its feet. This is also its home, which `guard` and `wander` keep to.
    pub at: FoemanVec3,
    /// The way that it looks. The default is +X.
    pub facing: FoemanVec2,
    /// Its side, if not its personality's.
    pub team: *const c_char,
    /// The points of its patrol.
    pub route: *const FoemanVec3,
    /// How many of those there are.
    pub route_count: usize,
    /// Whether the game's physics moves it by its `wanted_velocity`, and reports where it went.
    pub game_moves_it: bool,
}

impl Growable for FoemanSpawn {}

/// A number that formulas can read.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanStat {
    /// Such as `health`.
    pub name: *const c_char,
    /// Its value.
    pub value: f64,
}

/// A body that the game controls. Agents can neither push it nor pass through it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanPlayerDef {
    /// Its feet.
    pub at: FoemanVec3,
    /// The way that it looks. The default is +X.
    pub facing: FoemanVec2,
    /// Half its width. The default is 0.4 m.
    pub radius: f64,
    /// From its feet. The default is 1.8 m.
    pub height: f64,
    /// Its side. The default is `players`.
    pub team: *const c_char,
    /// What formulas read as `target.is.TAG`.
    pub tags: *const *const c_char,
    /// How many of those there are.
    pub tag_count: usize,
    /// What formulas read as `target.NAME`. One that is left out is 0.
    pub stats: *const FoemanStat,
    /// How many of those there are.
    pub stat_count: usize,
}

impl Growable for FoemanPlayerDef {}

/// Adds an agent. The first of each size has the level prepared for it, which can take time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_spawn(
    world: FoemanWorld,
    spawn: *const FoemanSpawn,
    spawn_size: usize,
    agent: *mut FoemanAgentId,
) -> FoemanStatus {
    answer(agent, || {
        let it = grown(spawn, spawn_size, "spawn")?;
        let mut spawn = Spawn::new(text(it.personality, "personality")?, it.at.into());
        spawn.facing = it.facing.as_facing();
        spawn.team = maybe_text(it.team, "team")?.map(Into::into);
        spawn.route = converted(it.route, it.route_count, "route")?;
        spawn.game_moves_it = it.game_moves_it;
        world.change(|world| {
            let kind = world.cast().personality(&spawn.personality);
            if kind.is_some_and(|it| it.body().flight.is_none()) {
                check_axes(world, spawn.at)?;
            }
            Ok(world.spawn(&spawn)?.into())
        })
    })
}

/// Adds a player. Report where it is before each step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_add_player(
    world: FoemanWorld,
    player: *const FoemanPlayerDef,
    player_size: usize,
    agent: *mut FoemanAgentId,
) -> FoemanStatus {
    answer(agent, || {
        let it = grown(player, player_size, "player")?;
        let mut player = Player::new(it.at.into());
        let stats = slice(it.stats, it.stat_count, "stats")?.iter();
        let stats = stats.map(|stat| Ok((text(stat.name, "name")?.into(), stat.value)));
        player.facing = it.facing.as_facing();
        player.radius = given(it.radius);
        player.height = given(it.height);
        player.team = maybe_text(it.team, "team")?.map_or(player.team, Into::into);
        player.tags = texts(it.tags, it.tag_count, "tags")?;
        player.stats = stats.collect::<Result<_>>()?;
        world.change(|world| {
            check_axes(world, player.at)?;
            Ok(world.add_player(&player)?.into())
        })
    })
}

/// Refuses what can only be a 2D game's (x, y, 0), whose y a flat level would drop.
fn check_axes(world: &foeman::World, at: foeman::DVec3) -> Result<()> {
    /// Metres. A game may well give a body's middle or its head in place of its feet.
    const ABOVE_ANY_HEAD: f64 = 3.0;
    let is_aloft = at.y.abs() > ABOVE_ANY_HEAD * world.cast().units_per_meter();
    if is_aloft && at.z == 0.0 && world.level().is_flat() && !world.level().is_side_view() {
        return Err(Fault::bad_value(format!(
            "{at} is far off a flat level's floor: a 2D game that is seen from above puts its y in z"
        )));
    }
    Ok(())
}

/// Every agent and player that has not been removed, the dead too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_agents(
    world: FoemanWorld,
    agents: *mut FoemanAgentId,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(agents, item_size, capacity, count)?;
        world.read(|world| list.fill(world.agents().map(Into::into)))
    })
}

/// An agent's personality; empty for a player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_personality_of(
    world: FoemanWorld,
    agent: FoemanAgentId,
    personality: *mut FoemanName,
) -> FoemanStatus {
    answer(personality, || {
        world.read(|world| {
            Ok(FoemanName::of(world.personality_of(agent.into())?.map_or("", |it| it.name())))
        })
    })
}

/// The phase that an agent is in; empty if its personality has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_phase_of(
    world: FoemanWorld,
    agent: FoemanAgentId,
    phase: *mut FoemanName,
) -> FoemanStatus {
    answer(phase, || {
        world.read(|world| Ok(FoemanName::of(world.phase(agent.into())?.map_or("", |name| name))))
    })
}
