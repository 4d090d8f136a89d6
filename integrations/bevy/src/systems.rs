//! One tick: tell the world what changed, step it, and hand back what the agents want.

use bevy_ecs::prelude::*;
use bevy_math::{DVec2, Vec3, Vec3Swizzles};
use bevy_time::Time;
use bevy_transform::components::Transform;
use foeman::{Event, Spawn, Trip};

use crate::components::Ordered;
use crate::{Agent, Foeman, FoemanEvent, GameMoved, Id, Motion, MoveTo, Player, Refused};

/// A refused entity is tried again when its component changes.
type New<Kind> = (Changed<Kind>, Without<Id>);
type MovedByGame = Or<(With<Player>, With<GameMoved>)>;
type NewOrder = Or<(Changed<MoveTo>, Added<Id>)>;

pub(crate) fn enrol(
    mut commands: Commands,
    mut foeman: ResMut<Foeman>,
    agents: Query<(Entity, &Agent, &Transform, Has<GameMoved>), New<Agent>>,
    players: Query<(Entity, &Player, &Transform), New<Player>>,
    mut refusals: MessageWriter<Refused>,
) {
    let mut admit = |foeman: &mut Foeman, entity, answer| match answer {
        Ok(id) => {
            foeman.entities.insert(id, entity);
            commands.entity(entity).insert(Id(id));
        }
        Err(error) => _ = refusals.write(Refused { entity, error }),
    };
    for (entity, agent, transform, game_moves_it) in agents {
        let mut spawn = Spawn::new(agent.personality.clone(), transform.translation.as_dvec3());
        spawn.facing = facing(transform).unwrap_or(spawn.facing);
        spawn.team.clone_from(&agent.team);
        spawn.route = agent.route.iter().map(|corner| corner.as_dvec3()).collect();
        spawn.game_moves_it = game_moves_it;
        let answer = foeman.spawn(&spawn);
        admit(&mut foeman, entity, answer);
    }
    for (entity, Player(player), transform) in players {
        let mut player = player.clone();
        player.at = transform.translation.as_dvec3();
        player.facing = facing(transform).unwrap_or(player.facing);
        let answer = foeman.add_player(&player);
        admit(&mut foeman, entity, answer);
    }
}

pub(crate) fn report(
    mut foeman: ResMut<Foeman>,
    bodies: Query<(Entity, &Id, &Transform, Has<Player>), MovedByGame>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, &Id(id), transform, is_player) in bodies {
        if !foeman.is_alive(id) {
            continue;
        }
        let mut answer = foeman.report(id, transform.translation.as_dvec3());
        if is_player && let Some(facing) = facing(transform) {
            answer = answer.and(foeman.report_facing(id, facing));
        }
        if let Err(error) = answer {
            refusals.write(Refused { entity, error });
        }
    }
}

pub(crate) fn give_orders(
    mut commands: Commands,
    mut foeman: ResMut<Foeman>,
    orders: Query<(Entity, &Id, &MoveTo), NewOrder>,
    mut refusals: MessageWriter<Refused>,
) {
    for (entity, &Id(id), MoveTo(goal)) in orders {
        match foeman.order(id, Trip::to(goal.as_dvec3())) {
            Ok(order) => _ = commands.entity(entity).insert(Ordered(order)),
            Err(error) => {
                commands.entity(entity).remove::<MoveTo>();
                refusals.write(Refused { entity, error });
            }
        }
    }
}

pub(crate) fn step(mut foeman: ResMut<Foeman>, time: Res<Time>) -> Result {
    Ok(foeman.step(time.delta_secs_f64())?)
}

pub(crate) fn pose(
    foeman: Res<Foeman>,
    agents: Query<(&Id, &mut Transform, &mut Motion, Has<GameMoved>)>,
) {
    for (&Id(id), mut transform, mut motion, game_moves_it) in agents {
        let Ok(body) = foeman.body(id) else {
            // The dead have no body, and stay where they fell.
            motion.set_if_neq(Motion::default());
            continue;
        };
        let (velocity, mass) = (body.wanted_velocity.as_vec3(), body.mass as f32);
        motion.set_if_neq(Motion { velocity, mass, status: body.status });
        let ahead = body.facing.as_vec2();
        let mut posed = transform.looking_to(Vec3::new(ahead.x, 0.0, ahead.y), Vec3::Y);
        if !game_moves_it {
            posed.translation = body.at.as_vec3();
        }
        transform.set_if_neq(posed);
    }
}

pub(crate) fn announce(
    mut commands: Commands,
    mut foeman: ResMut<Foeman>,
    running: Query<&Ordered>,
    mut events: MessageWriter<FoemanEvent>,
) {
    while let Some(event) = foeman.next_event() {
        if let Event::OrderEnded { agent, order, .. } = event
            && let Some(entity) = foeman.entity(agent)
            && running.get(entity) == Ok(&Ordered(order))
        {
            commands.entity(entity).remove::<Ordered>().remove::<MoveTo>();
        }
        events.write(FoemanEvent(event));
    }
}

pub(crate) fn cancel_order(
    removed: On<Remove, MoveTo>,
    foeman: Option<ResMut<Foeman>>,
    mut commands: Commands,
    running: Query<&Id, With<Ordered>>,
) {
    if let (Some(mut foeman), Ok(&Id(id))) = (foeman, running.get(removed.entity)) {
        // It fails only for an agent that is gone, whose order has ended already.
        foeman.cancel_order(id).ok();
        commands.entity(removed.entity).try_remove::<Ordered>();
    }
}

pub(crate) fn withdraw(removed: On<Remove, Id>, foeman: Option<ResMut<Foeman>>, ids: Query<&Id>) {
    if let (Some(mut foeman), Ok(&Id(id))) = (foeman, ids.get(removed.entity))
        // The handle may be of an earlier world, and mean somebody else in this one.
        && foeman.entity(id) == Some(removed.entity)
    {
        foeman.entities.remove(&id);
        // It fails only if the game has removed the agent itself.
        foeman.remove(id).ok();
    }
}

/// Bevy's forward, on the ground; none when it looks straight up or down.
fn facing(transform: &Transform) -> Option<DVec2> {
    (transform.rotation * Vec3::NEG_Z).xz().as_dvec2().try_normalize()
}
