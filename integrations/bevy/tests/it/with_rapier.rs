//! Wanted velocity out, real position in: rapier has the last word on where a body goes.

use bevy_ecs::prelude::*;
use bevy_foeman::foeman::{DVec2, Event, OrderOutcome};
use bevy_foeman::{MoveTo, Player};
use bevy_math::{Vec2, Vec3, vec2};
use bevy_transform::components::Transform;

use crate::game::{Game, Owner, SPEED, TWO_ROOMS, on_ground};
use crate::physics::{Driven, GLIDE, RADIUS};

fn swap_rooms(owner: Owner, each_side: usize, seconds: f32) {
    let mut game = Game::new(TWO_ROOMS);
    let mut goals = Vec::new();
    for i in 0..each_side {
        let west = vec2(12.0 - 1.5 * (i / 5) as f32, 7.0 + 1.5 * ((i + 2) % 5) as f32);
        let east = vec2(46.0 - west.x, west.y);
        goals.extend([(game.send(owner, west, east), east), (game.send(owner, east, west), west)]);
    }
    game.finish(seconds);
    assert_eq!(game.outcomes(), vec![OrderOutcome::Arrived; 2 * each_side]);

    // Those who stepped aside for latecomers go back, and then everybody is still.
    game.play(8.0);
    for (agent, goal) in goals {
        assert!(game.at(agent).distance(goal) <= 0.5, "it rests at {}, not {goal}", game.at(agent));
        assert_eq!(game.motion(agent).velocity, Vec3::ZERO);
    }
}

#[test]
fn two_character_controllers_swap_rooms() {
    swap_rooms(Owner::Controller, 1, 16.0);
}

#[test]
fn ten_character_controllers_swap_rooms() {
    swap_rooms(Owner::Controller, 5, 25.0);
}

#[test]
fn forty_character_controllers_swap_rooms() {
    swap_rooms(Owner::Controller, 20, 60.0);
}

#[test]
fn ten_rigid_bodies_swap_rooms() {
    swap_rooms(Owner::RigidBody, 5, 25.0);
}

#[test]
fn the_rigid_body_with_right_of_way_is_heavier_and_gives_no_ground() {
    let mut game = Game::new(TWO_ROOMS);
    let boss = game.spawn(Owner::RigidBody, "boss", vec2(21.0, 10.0));
    game.entity(boss).insert(MoveTo(on_ground(vec2(34.0, 5.0))));
    let walker = game.send(Owner::RigidBody, vec2(23.0, 10.0), vec2(12.0, 5.0));
    let mut furthest = 0.0_f32;
    game.watch(2.0, |game| {
        furthest = furthest.max(game.at(boss).x);
        assert!(game.at(boss).x > furthest - 0.1);
        assert!(game.motion(boss).mass > game.motion(walker).mass);
    });
    game.finish(15.0);
    assert_eq!(game.outcomes(), [OrderOutcome::Arrived; 2]);
}

#[test]
fn a_teleported_body_finds_a_new_way_whether_or_not_foeman_is_told() {
    for is_told in [true, false] {
        let mut game = Game::new(TWO_ROOMS);
        let walker = game.send(Owner::Controller, vec2(24.0, 10.0), vec2(40.0, 10.0));
        game.play(2.0);
        let (id, behind_the_wall) = (game.id(walker), Vec3::new(19.0, GLIDE, 3.0));
        game.entity(walker).get_mut::<Transform>().unwrap().translation = behind_the_wall;
        if is_told {
            game.foeman().teleport(id, behind_the_wall.as_dvec3()).unwrap();
        }
        game.watch(1.0, |game| assert!(game.motion(walker).velocity.length() <= SPEED * 1.01));
        assert!(game.at(walker).y > 4.0, "it has only reached {}", game.at(walker));
        game.finish(10.0);
        assert_eq!(game.outcomes(), [OrderOutcome::Arrived], "told: {is_told}");
    }
}

#[test]
fn a_knock_back_asked_of_foeman_comes_out_as_wanted_velocity() {
    let mut game = Game::new(&[]);
    let walker = game.send(Owner::Controller, vec2(10.0, 10.0), vec2(20.0, 10.0));
    game.play(1.5);
    let (id, struck) = (game.id(walker), game.at(walker));
    game.foeman().knock_back(id, DVec2::new(-10.0, 0.0)).unwrap();
    let mut thrown = 0.0_f32;
    game.watch(1.0, |game| thrown = thrown.max(struck.x - game.at(walker).x));
    assert!(thrown > 1.0, "it was thrown back {thrown} m");
    game.finish(8.0);
    assert_eq!(game.outcomes(), [OrderOutcome::Arrived]);
}

#[test]
fn a_blast_of_the_games_own_does_not_end_the_order_or_linger() {
    let mut game = Game::new(TWO_ROOMS);
    let walker = game.send(Owner::Controller, vec2(10.0, 10.0), vec2(34.0, 10.0));
    game.play(2.5);
    game.entity(walker).insert(Driven(Vec3::new(-4.0, 0.0, -12.0)));
    game.play(0.4);
    assert!(game.at(walker).y < 6.0);
    game.entity(walker).remove::<Driven>();
    game.watch(1.0, |game| assert!(game.motion(walker).velocity.length() <= SPEED * 1.01));
    game.finish(10.0);
    assert_eq!(game.outcomes(), [OrderOutcome::Arrived]);
}

#[test]
fn a_wall_that_only_the_physics_knows_ends_the_order_as_blocked() {
    for owner in [Owner::Controller, Owner::RigidBody] {
        let mut game = Game::new(TWO_ROOMS);
        game.physics().add_wall([vec2(23.0, 9.0), vec2(23.5, 11.0)]);
        let walker = game.send(owner, vec2(18.0, 10.0), vec2(34.0, 10.0));
        // It meets the wall after some 1.7 s, and has 2 s to notice.
        game.play(3.7);
        assert!(game.events.iter().any(|event| matches!(event, Event::Stuck { .. })), "{owner:?}");
        game.finish(15.0);
        assert_eq!(game.outcomes(), [OrderOutcome::Blocked], "{owner:?}");
        game.play(1.0);
        game.watch(2.0, |game| {
            assert_eq!(game.motion(walker).velocity, Vec3::ZERO, "it keeps pushing")
        });
    }
}

#[test]
fn a_door_that_only_the_physics_has_shut_is_gone_round() {
    let wall = |from, to| [vec2(20.0, from), vec2(21.0, to)];
    let mut game = Game::new(&[wall(-1.0, 9.4), wall(10.6, 16.4), wall(17.6, 21.0)]);
    game.physics().add_wall(wall(9.0, 11.0));
    game.send(Owner::Controller, vec2(14.0, 10.0), vec2(27.0, 10.0));
    game.finish(20.0);
    assert_eq!(game.outcomes(), [OrderOutcome::Arrived]);
}

#[test]
fn a_player_shoves_through_a_rank_which_then_closes_again() {
    let mut game = Game::new(&[]);
    let posts: Vec<Vec2> = (-2..=2).map(|i| vec2(20.0, 10.1 + 0.9 * i as f32)).collect();
    let guards: Vec<Entity> =
        posts.iter().map(|&post| game.spawn(Owner::Controller, "walker", post)).collect();
    let start = Vec3::new(15.0, GLIDE, 10.0);
    let body = game.physics().add_character(start);
    let hero = (Player::default(), Transform::from_translation(start), body, Driven(Vec3::X * 2.0));
    let hero = game.app.world_mut().spawn(hero).id();

    let mut nearest = f32::MAX;
    game.watch(5.0, |game| {
        nearest = guards
            .iter()
            .map(|&guard| game.at(guard).distance(game.at(hero)))
            .fold(nearest, f32::min);
    });
    assert!(game.at(hero).x > 24.0);
    assert!(
        nearest >= 0.85 * 2.0 * RADIUS,
        "the player came within {nearest} m of a guard's centre"
    );
    game.play(6.0);
    for (guard, post) in guards.into_iter().zip(posts) {
        assert!(
            game.at(guard).distance(post) <= 0.3,
            "a guard of {post} is left at {}",
            game.at(guard)
        );
    }
}
