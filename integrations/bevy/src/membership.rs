//! Entities join the world and leave it, as the game spawns and despawns them.

use std::collections::BTreeSet;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use foeman::{AgentId, Spawn, WorldError};

use crate::messages::Reports;
use crate::places::Places;
use crate::roster::Member;
use crate::{Agent, Dead, Foeman, GameBehavior, GameMoved, Player};

pub(crate) type Actor = Or<(With<Agent>, With<Player>)>;
pub(crate) type Role<'a> = (Entity, Option<&'a Agent>, Option<&'a Player>, Option<&'a Name>);

/// Adds to the world the entities that are not in it. One that is refused waits until it is given
/// another component, or the cast is edited. One that is both an agent and a player is a player.
pub(crate) fn join(
    mut foeman: ResMut<Foeman>,
    actors: Query<(Role, Has<GameMoved>), (Actor, Without<Dead>)>,
    places: Places,
    mut reports: Reports,
) {
    let Foeman { world, roster, is_new, .. } = &mut *foeman;
    *is_new = false;
    let mut newcomers: Vec<_> = actors
        .iter()
        .filter(|((entity, _, player, _), _)| match roster.member(*entity) {
            Some(member) => member.is_player != player.is_some(),
            None => !roster.refused.contains(entity),
        })
        .collect();
    newcomers.sort_by_key(|((entity, ..), _)| entity.index_u32());

    let mut names_in_use = None;
    for ((entity, agent, player, name), game_moves_it) in newcomers {
        let Some((at, facing)) = places.read(entity) else { continue };
        if let Some(former) = roster.unbind(entity) {
            world.remove(former).ok();
        }
        let joined = match (player, agent) {
            (Some(Player(player)), _) => {
                let mut player = player.clone();
                (player.at, player.facing) = (at, facing.unwrap_or(player.facing));
                world.add_player(&player)
            }
            (None, Some(agent)) => {
                let mut spawn = Spawn::new(&agent.personality, at)
                    .with_route(agent.route.iter().map(|&corner| places.space.to_foeman(corner)))
                    .with_game_moves_it(game_moves_it);
                (spawn.team, spawn.facing) = (agent.team.clone(), facing.unwrap_or(spawn.facing));
                world.spawn(&spawn)
            }
            (None, None) => continue,
        };
        let named = joined.and_then(|id| {
            roster.bind(entity, Member::new(id, player.is_some()));
            name.map_or(Ok(()), |name| christen(world, id, name, &mut names_in_use))
        });
        if let Err(error) = named {
            roster.refused.insert(entity);
            reports.refused(entity, error);
        }
    }
}

/// A name that is taken is not used, since recordings and saves tell agents apart by it.
fn christen(
    world: &mut foeman::World,
    id: AgentId,
    name: &str,
    in_use: &mut Option<BTreeSet<foeman::Name>>,
) -> Result<(), WorldError> {
    let present = || world.agents().filter_map(|id| world.name(id).ok()).collect();
    let is_free = !name.is_empty() && in_use.get_or_insert_with(present).insert(name.into());
    if is_free { world.set_name(id, name) } else { Ok(()) }
}

/// Takes an entity's agent out of the world, as its component is replaced or removed.
pub(crate) fn leave(
    discarded: On<Discard, (Agent, Player)>,
    foeman: Option<ResMut<Foeman>>,
    mut commands: Commands,
) {
    if let Some(mut foeman) = foeman {
        withdraw(discarded.entity, &mut foeman);
    }
    commands.entity(discarded.entity).try_remove::<(Dead, GameBehavior)>();
}

/// No system sees a disabled entity, so its agent or director would otherwise haunt the world.
pub(crate) fn sit_out(disabled: On<Add, Disabled>, foeman: Option<ResMut<Foeman>>) {
    if let Some(mut foeman) = foeman {
        let Foeman { world, seats, roster, .. } = &mut *foeman;
        if let Some(member) = roster.member(disabled.entity) {
            world.sleep(member.id).ok();
            roster.disabled.insert(disabled.entity);
        }
        seats.vacate(disabled.entity, world);
    }
}

/// Wakes those whose entities are enabled again, and keeps the rest asleep through a load.
pub(crate) fn wake(mut foeman: ResMut<Foeman>, places: Places, mut reports: Reports) {
    let Foeman { world, roster, .. } = &mut *foeman;
    for entity in roster.disabled.clone() {
        match (roster.member(entity), places.read(entity)) {
            (Some(member), None) => _ = world.sleep(member.id),
            (member, place) => {
                roster.disabled.remove(&entity);
                if let Some((member, (at, facing))) = member.zip(place)
                    && let Err(error) =
                        world.wake(member.id, at, facing.unwrap_or(foeman::DVec2::X))
                {
                    reports.refused(entity, error);
                }
            }
        }
    }
}

fn withdraw(entity: Entity, foeman: &mut Foeman) {
    if let Some(id) = foeman.roster.unbind(entity) {
        // It fails only if the game has removed the agent itself.
        foeman.remove(id).ok();
    }
}
