//! Entities follow the world, as directors, calls and saves add agents to it and take them away.

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use foeman::AgentId;

use crate::membership::{Actor, Role};
use crate::places::Places;
use crate::roster::{Member, marks};
use crate::{
    Agent, Dead, Foeman, GameBehavior, GameMoved, Motion, MoveTo, Player, Restored, Space, tick,
};

/// Despawns the agents that the world no longer has, and finds or spawns an entity for each that
/// has none. A player's entity is the game's own, and is never despawned.
pub(crate) fn match_up(
    mut commands: Commands,
    mut foeman: ResMut<Foeman>,
    actors: Query<Role, Actor>,
    space: Res<Space>,
) {
    let Foeman { world, roster, .. } = &mut *foeman;
    let left_out = std::mem::take(&mut roster.left_out);
    let mut leaving: EntityHashSet = left_out.iter().copied().collect();
    for (entity, _, player, _) in actors.iter_many(left_out) {
        match player {
            Some(_) => _ = commands.entity(entity).try_remove::<Dead>(),
            None => commands.entity(entity).try_despawn(),
        }
    }
    for (entity, member) in roster.all() {
        if world.personality_of(member.id).is_err() {
            roster.unbind(entity);
            leaving.insert(entity);
            if member.is_player {
                commands.entity(entity).try_remove::<Player>();
            } else {
                commands.entity(entity).try_despawn();
            }
        }
    }

    let strays = roster.unbound(world);
    if strays.is_empty() {
        return;
    }
    // The game may have spawned the entities of a saved world itself.
    let is_free = |entity| roster.member(entity).is_none() && !leaving.contains(&entity);
    let mut waiting = Waiting::among(actors.iter().filter(|(entity, ..)| is_free(*entity)));
    for id in strays {
        let Some((name, personality)) = marks(world, id) else { continue };
        let known = waiting.take(&name, personality.as_ref());
        if let Some(entity) = known.or_else(|| spawn_for(&mut commands, world, id, *space)) {
            roster.bind(entity, Member::new(id, personality.is_none()));
            roster.unsettled.push(entity);
        }
    }
}

/// Entities that have not joined, and so may be somebody who is in the world already.
#[derive(Default)]
struct Waiting<'a> {
    agents: BTreeMap<(foeman::Name, foeman::Name), Entity>,
    players: VecDeque<(Entity, Option<&'a str>)>,
}

impl<'a> Waiting<'a> {
    fn among(roles: impl Iterator<Item = Role<'a>>) -> Self {
        let (mut waiting, mut roles) = (Self::default(), roles.collect::<Vec<_>>());
        roles.sort_by_key(|(entity, ..)| entity.index_u32());
        for (entity, agent, player, name) in roles {
            let name = name.map(Name::as_str);
            if player.is_some() {
                waiting.players.push_back((entity, name));
            } else if let Some((agent, name)) = agent.zip(name) {
                waiting.agents.entry((name.into(), agent.personality.clone())).or_insert(entity);
            }
        }
        waiting
    }

    fn take(&mut self, name: &str, personality: Option<&foeman::Name>) -> Option<Entity> {
        let Some(personality) = personality else {
            let namesake = self.players.iter().position(|(_, own)| *own == Some(name));
            return Some(self.players.remove(namesake.unwrap_or(0))?.0);
        };
        self.agents.remove(&(name.into(), personality.clone()))
    }
}

/// It is whole from the start, for the game's observers. The dead have no place, and get none.
fn spawn_for(
    commands: &mut Commands,
    world: &foeman::World,
    id: AgentId,
    space: Space,
) -> Option<Entity> {
    let (body, team) = (world.body(id).ok()?, world.team(id).ok()?);
    let name = Name::new(world.name(id).ok()?.to_string());
    let place = (name, Transform::from_translation(space.to_bevy(body.at)));
    let Some(personality) = world.personality_of(id).ok()? else {
        let player = Player::default().0.with_radius(body.radius).with_height(body.height);
        return Some(commands.spawn((Player(player.with_team(team)), place)).id());
    };
    let mut agent = Agent::new(personality.name());
    agent.team = (*team != personality.team()).then(|| team.clone());
    Some(match world.game_moves_it(id).ok()? {
        true => commands.spawn((agent, place, GameMoved)).id(),
        false => commands.spawn((agent, place)).id(),
    })
}

/// Sets the components of entities that have just been bound to somebody who was in the world.
pub(crate) fn settle(
    mut commands: Commands,
    mut foeman: ResMut<Foeman>,
    mut actors: Query<(Option<&MoveTo>, Option<&mut Motion>), Actor>,
    mut places: Places,
    mut restored: MessageWriter<Restored>,
) {
    let (foeman, space) = (&mut *foeman, *places.space);
    for entity in std::mem::take(&mut foeman.roster.unsettled) {
        let (Some(member), Ok((move_to, motion))) =
            (foeman.roster.member(entity), actors.get_mut(entity))
        else {
            continue;
        };
        let (id, mut commands) = (member.id, commands.entity(entity));
        let body = foeman.body(id).ok();
        match body {
            Some(body) => {
                places.write(entity, Some(body.at), body.facing);
                commands.try_remove::<Dead>();
            }
            None if foeman.is_dead(id) => _ = commands.try_insert_if_new(Dead),
            None => _ = commands.try_remove::<Dead>(),
        }
        if let Some(mut motion) = motion {
            *motion = tick::motion_of(body, *motion, space);
        }
        commands.try_remove::<GameBehavior>();
        if let Some(behavior) = tick::game_behavior(foeman, id) {
            commands.try_insert(behavior);
        }
        // It is not taken away, since it goes with the entity's collider.
        if foeman.game_moves_it(id).is_ok_and(|it| it) {
            commands.try_insert_if_new(GameMoved);
        }

        let goal: Option<Vec3> = foeman.order_goal(id).ok().flatten().map(|it| space.to_bevy(it));
        let order = foeman.order_of(id).ok().flatten().zip(goal);
        // A `MoveTo` that has not been acted on is the game's latest word.
        if move_to.map(|it| it.0) == member.order.map(|(_, goal)| goal) {
            match goal {
                Some(goal) => commands.try_insert(MoveTo(goal)),
                None => commands.try_remove::<MoveTo>(),
            };
        }
        foeman.roster.bind(entity, Member { order, ..member });
    }
    if std::mem::take(&mut foeman.is_restored) {
        restored.write(Restored);
    }
}
