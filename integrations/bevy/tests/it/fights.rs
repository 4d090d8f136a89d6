//! Summons, shots at places and companions.

use bevy_foeman::{Agent, AttackedPlace, GameMoved, Space};
use bevy_math::Vec3;
use bevy_transform::components::Transform;

use crate::stage::Stage;

#[test]
fn a_summon_gets_an_entity_and_loses_it_after_its_death() {
    let witch = "behaviors.call = { type = 'summon', spawn.imp = 2, cooldown = 99 }";
    let mut stage = Stage::new(Space::ThreeD, &[("cast/witch.toml", witch), ("cast/imp.toml", "")]);
    let witch = stage.spawn(Agent::new("witch"), Vec3::ZERO);
    stage.play(2.0);
    let imps: Vec<_> = stage.agents().into_iter().filter(|&it| it != witch).collect();
    let id = stage.id(imps[0]);
    stage.foeman().kill(id).unwrap();
    stage.play(6.0);
    assert_eq!(Vec::from_iter(imps.iter().map(|&it| stage.exists(it))), [false, true]);
}

#[test]
fn a_shot_at_a_place_is_a_message() {
    let gunner = "senses = { sight = 12, field_of_view = 360 }\nweapons.gun.range = 30\nbehaviors.pin.type = 'suppress'";
    let mut stage = Stage::new(Space::ThreeD, &[("cast/gunner.toml", gunner)]);
    let (gunner, hero) =
        (stage.spawn(Agent::new("gunner"), Vec3::ZERO), stage.add_hero(Vec3::X * 8.0));
    stage.play(1.0);
    stage.entity(hero).insert(Transform::from_xyz(-18.0, 0.0, 0.0));
    let shot = stage.gather::<AttackedPlace>(4.0).remove(0);
    assert!(shot.agent == gunner && shot.aim.with_y(0.0).distance(Vec3::X * 8.0) < 1.0);
}

#[test]
fn a_companion_that_the_game_moves_is_put_where_it_catches_up() {
    let squire = "team = 'players'\nbehaviors.walk = { type = 'accompany', warp_beyond = 10 }";
    let mut stage = Stage::new(Space::ThreeD, &[("cast/squire.toml", squire)]);
    let squire = stage.spawn((Agent::new("squire"), GameMoved), Vec3::Z * 18.0);
    stage.add_hero(Vec3::ZERO);
    stage.play(2.0);
    assert!(stage.at(squire).length() < 7.0);
}
