//! Components in, transforms and messages out.

use bevy_ecs::prelude::*;
use bevy_foeman::foeman::{Event, OrderOutcome};
use bevy_foeman::{Agent, MoveTo, Player, Refused};
use bevy_math::{Vec3, vec2};
use bevy_transform::components::Transform;

use crate::game::{Game, Owner, TWO_ROOMS, on_ground};

#[test]
fn an_ordered_agent_walks_there_looking_where_it_goes() {
    let mut game = Game::new(TWO_ROOMS);
    let walker = game.send(Owner::Foeman, vec2(12.0, 10.0), vec2(34.0, 10.0));
    game.play(3.0);
    assert!(game.entity(walker).get::<Transform>().unwrap().forward().dot(Vec3::X) > 0.99);
    game.finish(6.0);
    assert_eq!(game.outcomes(), [OrderOutcome::Arrived]);
    assert!(game.at(walker).distance(vec2(34.0, 10.0)) <= 0.1);
}

#[test]
fn a_changed_order_replaces_the_old_one_and_a_removed_one_is_cancelled() {
    let mut game = Game::new(&[]);
    let walker = game.send(Owner::Foeman, vec2(5.0, 5.0), vec2(40.0, 5.0));
    game.play(1.0);
    game.entity(walker).insert(MoveTo(on_ground(vec2(5.0, 15.0))));
    game.finish(6.0);
    assert!(game.at(walker).distance(vec2(5.0, 15.0)) <= 0.1);

    game.entity(walker).insert(MoveTo(on_ground(vec2(40.0, 15.0))));
    game.play(1.0);
    game.entity(walker).remove::<MoveTo>();
    game.play(1.0);
    assert_eq!(game.motion(walker).velocity, Vec3::ZERO);
    assert_eq!(
        game.outcomes(),
        [OrderOutcome::Cancelled, OrderOutcome::Arrived, OrderOutcome::Cancelled]
    );
}

#[test]
fn a_despawned_agent_leaves_the_world_and_its_order_ends_once() {
    let mut game = Game::new(&[]);
    let walker = game.send(Owner::Foeman, vec2(5.0, 5.0), vec2(40.0, 5.0));
    game.play(1.0);
    let id = game.id(walker);
    game.entity(walker).despawn();
    game.play(0.5);
    assert_eq!(game.foeman().poses().count(), 0);
    assert_eq!(game.foeman().entity(id), None);
    assert_eq!(game.outcomes(), [OrderOutcome::Cancelled]);
}

#[test]
fn a_killed_agent_lies_still_and_causes_no_refusals() {
    let mut game = Game::new(&[]);
    let walker = game.send(Owner::Controller, vec2(5.0, 5.0), vec2(40.0, 5.0));
    game.play(1.0);
    let (id, fell) = (game.id(walker), game.at(walker));
    game.foeman().kill(id).unwrap();
    game.play(1.0);
    assert!(game.at(walker).distance(fell) < 0.01);
    assert!(
        game.events.iter().any(|event| matches!(event, Event::Died { agent, .. } if *agent == id))
    );
    assert!(game.app.world().resource::<Messages<Refused>>().is_empty());
}

#[test]
fn an_unknown_personality_is_refused_once_and_can_be_put_right() {
    let mut game = Game::new(&[]);
    let typo = game.spawn(Owner::Foeman, "wlaker", vec2(5.0, 5.0));
    let mut refusals = Vec::new();
    game.watch(0.5, |game| {
        refusals.extend(game.app.world_mut().resource_mut::<Messages<Refused>>().drain())
    });
    assert_eq!(refusals.iter().map(|refusal| refusal.entity).collect::<Vec<_>>(), [typo]);
    assert!(refusals[0].error.to_string().contains("wlaker"));

    game.entity(typo).insert(Agent::new("walker"));
    game.tick();
    assert!(game.foeman().id(typo).is_ok());
}

#[test]
fn an_orc_follows_the_players_transform_and_attacks_that_entity() {
    for owner in [Owner::Foeman, Owner::Controller] {
        let mut game = Game::new(&[]);
        let orc = game.spawn(owner, "orc", vec2(5.0, 5.0));
        let hero = game
            .app
            .world_mut()
            .spawn((Player::default(), Transform::from_xyz(30.0, 0.0, 5.0)))
            .id();
        game.play(1.0);
        game.entity(hero).insert(Transform::from_xyz(10.0, 0.0, 15.0));
        game.play(6.0);
        let blow = game.events.iter().find_map(|event| match event {
            Event::Attack(blow) => Some([blow.agent, blow.target]),
            _ => None,
        });
        assert_eq!(blow.unwrap().map(|id| game.foeman().entity(id)), [Some(orc), Some(hero)]);
        assert!(game.at(orc).distance(game.at(hero)) <= 1.2, "{owner:?}");
    }
}
