//! Saves, checkpoints, recordings and why.

use bevy_ecs::prelude::*;
use bevy_foeman::foeman::{self, RecordOptions, Recording};
use bevy_foeman::{Agent, Dead, Director, Foeman, FoemanEvent, MoveTo, Player, Restored};
use bevy_math::{Vec3, vec3};
use bevy_time::{Time, Virtual};
use bevy_transform::components::Transform;

use crate::stage::Stage;

const GOAL: Vec3 = vec3(18.0, 0.0, -18.0);

/// A director's two orcs and a named one under orders, with a hero.
fn siege() -> (Stage, Entity, Entity) {
    let mut stage = Stage::usual();
    let hero = stage.add_hero(Vec3::ZERO);
    stage.direct(Director::new("waves.toml"));
    let boss = stage.spawn((Agent::new("orc"), Name::new("Grok"), MoveTo(GOAL)), -GOAL);
    stage.play(2.0);
    (stage, hero, boss)
}

fn future(stage: &mut Stage) -> Vec<String> {
    let events = stage.gather::<FoemanEvent>(6.0);
    let lines: Vec<_> = events.iter().map(|it| format!("{:?}", it.event)).collect();
    assert!(lines.iter().any(|it| it.starts_with("Attack(")));
    lines
}

fn places(stage: &mut Stage) -> Vec<(foeman::AgentId, Vec3)> {
    let mut all: Vec<_> = stage.agents().iter().map(|&it| (stage.id(it), stage.at(it))).collect();
    all.sort_by_key(|(id, _)| *id);
    all
}

#[test]
fn a_load_puts_every_entity_back_and_the_same_things_happen() {
    let (mut stage, hero, boss) = siege();
    let (save, before) = (stage.foeman().save(), places(&mut stage));
    let gone = stage.agents().into_iter().find(|&it| it != boss).unwrap();
    let expected = future(&mut stage);

    let id = stage.id(boss);
    stage.foeman().kill(id).unwrap();
    stage.entity(gone).despawn();
    stage.entity(hero).insert(Transform::from_xyz(9.0, 0.0, 9.0));
    let latecomer = stage.spawn(Agent::new("orc"), Vec3::Z * 15.0);
    stage.tick();
    assert!(stage.get::<Dead>(boss).is_some() && stage.get::<MoveTo>(boss).is_none());

    // As from a menu.
    stage.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert!(stage.foeman().load(&save).unwrap().is_exact);
    assert_eq!(stage.gather::<Restored>(0.1).len(), 1);
    assert_eq!((places(&mut stage), stage.at(hero)), (before, Vec3::ZERO));
    assert!(!stage.exists(latecomer) && stage.get::<Dead>(boss).is_none());
    assert_eq!(stage.get(boss), Some(&MoveTo(GOAL)));

    stage.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    assert_eq!(future(&mut stage), expected);
}

#[test]
fn another_run_finds_its_entities_by_name_whatever_their_handles() {
    let (mut first, _, boss) = siege();
    let (save, saved_id) = (first.foeman().save(), first.id(boss));
    let expected = future(&mut first);

    let mut stage = Stage::usual();
    let boss = stage.spawn((Agent::new("orc"), Name::new("Grok")), Vec3::X * 5.0);
    let hero = stage.add_hero(Vec3::Z * 5.0);
    let director = stage.direct(Director::new("waves.toml"));
    stage.foeman().load(&save).unwrap();
    assert_eq!(stage.id(boss), saved_id);
    assert_eq!(future(&mut stage), expected);
    assert_eq!((stage.at(hero), stage.agents().len()), (Vec3::ZERO, 3));
    assert!(stage.foeman().director_id(director).is_ok());
    assert_eq!(stage.foeman().directors().count(), 1);
}

#[test]
fn a_world_made_from_a_save_takes_up_the_entities_that_wait_for_it() {
    let (mut first, ..) = siege();
    let (save, cast) = (first.foeman().save(), first.foeman().cast().clone());
    let before = places(&mut first);

    let mut stage = Stage::usual();
    let boss = stage.spawn((Agent::new("orc"), Name::new("Grok")), Vec3::X * 5.0);
    let hero = stage.spawn(Player::default(), Vec3::Z * 5.0);
    stage.app.insert_resource(Foeman::new(foeman::World::from_save(&save, cast).unwrap().0));
    stage.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    stage.tick();
    assert_eq!((places(&mut stage), stage.at(hero)), (before, Vec3::ZERO));
    assert_eq!(stage.get(boss), Some(&MoveTo(GOAL)));

    stage.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    stage.direct(Director::new("waves.toml"));
    assert_eq!(stage.foeman().directors().count(), 1);
}

#[test]
fn a_damaged_save_changes_nothing() {
    let (mut stage, _, boss) = siege();
    let (save, id, agents) = (stage.foeman().save(), stage.id(boss), stage.agents());
    assert!(stage.foeman().load(&save[..save.len() / 2]).is_err());
    assert!(stage.gather::<Restored>(0.1).is_empty());
    assert_eq!((stage.id(boss), stage.agents()), (id, agents));
}

#[test]
fn what_the_game_does_straight_after_a_rollback_counts() {
    let (mut stage, hero, boss) = siege();
    let checkpoint = stage.foeman().checkpoint();
    let latecomer = stage.spawn(Agent::new("orc"), Vec3::Z * 15.0);
    stage.play(1.0);
    let id = stage.id(latecomer);

    stage.foeman().restore(&checkpoint);
    stage.foeman().restore(&checkpoint);
    // It takes the latecomer's handle, and must not go with that entity.
    let heir = stage.foeman().spawn(&foeman::Spawn::new("orc", foeman::DVec3::X * 9.0)).unwrap();
    stage.entity(boss).insert(MoveTo(-GOAL));
    stage.entity(hero).despawn();
    stage.tick();
    assert_eq!(heir, id);
    assert!(!stage.exists(latecomer) && stage.foeman().entity(heir).is_some());
    let boss = stage.id(boss);
    assert_eq!(stage.foeman().order_goal(boss).unwrap(), Some(-GOAL.as_dvec3()));
    assert_eq!((stage.foeman().agents().count(), stage.agents().len()), (4, 4));
}

#[test]
fn a_recording_plays_again_exactly_and_tells_why_by_the_entities_names() {
    let mut stage = Stage::usual();
    stage.foeman().record(&RecordOptions::default().with_detail(foeman::Detail::Full)).unwrap();
    let orcs = [4.0, 8.0].map(|x| stage.spawn((Agent::new("orc"), Name::new("Grok")), Vec3::X * x));
    stage.spawn((Player::default(), Name::new("Ada")), Vec3::ZERO);
    stage.play(3.0);
    let names = orcs.map(|orc| {
        let id = stage.id(orc);
        assert!(stage.foeman().why(id).unwrap().to_string().contains("Ada"));
        stage.foeman().name(id).unwrap()
    });
    assert_eq!(names, ["Grok", "orc#1"]);

    let recording = Recording::from_bytes(stage.foeman().stop_recording().unwrap()).unwrap();
    assert!(recording.why("Grok", 2.0).unwrap().to_string().contains("`hack`"));
    let (mut rerun, mut ticks) = (recording.rerun(None).unwrap(), 0);
    while rerun.advance().unwrap().is_some() {
        ticks += 1;
    }
    assert!(ticks >= 96 && rerun.parted_at().is_none());
}
